"""The list of the files that a build wrote. The next build may delete these, and no others."""

import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path

import msgspec

from whydocs.model.errors import UsageError

MANIFEST = ".whydocs-site"


def write_manifest(site: Path) -> None:
    listing = json.dumps(sorted(_contents(site)), indent=0)
    (site / MANIFEST).write_text(f"{listing}\n", encoding="ascii")


def read_manifest(site: Path) -> set[str]:
    """Raises unless the folder is missing, empty or has a manifest."""
    if not site.exists() or not any(site.iterdir()):
        return set()
    try:
        return {MANIFEST, *msgspec.json.decode((site / MANIFEST).read_bytes(), type=list[str])}
    except FileNotFoundError:
        cause = "is not empty, and whydocs did not make it"
    except msgspec.DecodeError:
        cause = f"its {MANIFEST} does not list the files that whydocs wrote, so none is deleted"
    raise UsageError(f"{site}: {cause}; choose another folder or empty it")


def carry_over(current: Path, new: Path) -> None:
    """Gives the new site all that someone else has put in the current one."""
    ours = read_manifest(current)
    for path in _contents(current):
        if path in ours:
            continue
        source, target = current / path, new / path
        try:
            _duplicate(source, target)
        except (FileExistsError, NotADirectoryError):
            raise UsageError(f"{source}: whydocs did not write this, and the site needs its name; move it") from None


def _duplicate(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    if source.is_dir() and not source.is_symlink():
        target.mkdir(exist_ok=True)
    elif os.path.lexists(target):
        raise FileExistsError(target)
    else:
        shutil.copy2(source, target, follow_symlinks=False)


def _contents(folder: Path | str, prefix: str = "") -> Iterator[str]:
    """The paths of its files, links and empty folders. A folder that cannot be read raises."""
    entries = list(os.scandir(folder)) if os.path.exists(folder) else []
    if prefix and not entries:
        yield prefix
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from _contents(entry.path, f"{prefix}{entry.name}/")
        else:
            yield f"{prefix}{entry.name}"
