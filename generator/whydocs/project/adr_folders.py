"""The usual folders for Architecture Decision Records, and those that settings name. It reads no record."""

import os
import posixpath
import re
from contextlib import suppress
from pathlib import Path

from whydocs.model.config import Config
from whydocs.model.errors import FileError, UsageError
from whydocs.system.files import read_text

POINTER_FILES = (".adr-dir", ".log4brains.yml")

# A folder with such a name holds records, at the top or in one of the parents below.
_RECORD_FOLDER = re.compile(
    r"""\.?adrs?
      | (?: (?:architecture|architectural|design|technical) [-_\ ] )? decision (?: s | [-_\ ] (?:records?|log) )""",
    re.I | re.X,
)
_ARCHITECTURE_FOLDERS = ("architecture", "arch")
USUAL_PARENTS = ("doc", "docs", "documentation", "design", "dev", "openspec", *_ARCHITECTURE_FOLDERS)
_MOST_PARENTS = 2  # as in docs/architecture/decisions
_RECORD_FILE = re.compile(r"(?:adr[-_]?\d|0\d\d\d-).*\.md", re.I)  # adr-007-cache.md, 0007-cache.md


def adr_folders(root: Path, config: Config) -> list[str]:
    """The folders that exist, relative to the root. A folder that the settings name has to exist."""
    if config.adr_folders is not None:
        return _named_folders(root, config.adr_folders)
    found = set()
    for folder in (*_pointed_to(root), *_usual_folders(root, "", _MOST_PARENTS)):
        if os.path.isdir(root / folder) and _is_inside(root, folder):
            found.add(folder)
    return sorted(found)


def _named_folders(root: Path, names: tuple[str, ...]) -> list[str]:
    folders = sorted({_tidy(name) for name in names})
    for folder in folders:
        if not _is_inside(root, folder):
            raise UsageError(
                f"{root / folder}: 'adr-folders' names this, but it is no folder or file inside the project"
            )
    return folders


def _usual_folders(root: Path, parent: str, depth_left: int) -> list[str]:
    try:
        with os.scandir(root / parent) as entries:
            names = [entry.name for entry in entries]
    except OSError:
        return []
    is_about_architecture = posixpath.basename(parent).lower() in _ARCHITECTURE_FOLDERS
    if is_about_architecture and any(map(_RECORD_FILE.fullmatch, names)):
        return [parent]
    found = []
    for name in names:
        folder = posixpath.join(parent, name)
        if _RECORD_FOLDER.fullmatch(name):
            found.append(folder)
        elif name.lower() in USUAL_PARENTS and depth_left:
            found += _usual_folders(root, folder, depth_left - 1)
    return found


def _pointed_to(root: Path) -> list[str]:
    """The folders that adr-tools' and log4brains' own settings name."""
    names = []
    if (root / ".adr-dir").is_file():
        with suppress(FileError):  # another tool's broken settings must not stop us
            names += read_text(root / ".adr-dir").strip().splitlines()[:1]
    if (root / ".log4brains.yml").is_file():
        names += _log4brains_folders(root / ".log4brains.yml")
    return [_tidy(name) for name in names]


def _log4brains_folders(file: Path) -> list[str]:
    import yaml

    try:
        settings = yaml.load(read_text(file), Loader=yaml.BaseLoader)
    except (yaml.YAMLError, FileError, RecursionError):
        return []
    project = settings.get("project") if isinstance(settings, dict) else None
    if not isinstance(project, dict):
        return []
    folders = []
    for part in (project, *project.get("packages", ())):
        if isinstance(part, dict) and isinstance(part.get("adrFolder"), str):
            folders.append(part["adrFolder"])
    return folders


def _tidy(name: str) -> str:
    return posixpath.normpath(name.strip().replace("\\", "/"))


def _is_inside(root: Path, folder: str) -> bool:
    if posixpath.isabs(folder) or not os.path.exists(root / folder):
        return False
    return (root / folder).resolve().is_relative_to(root.resolve())
