"""Where a project's files are. No other module spells out these folders."""

import os
from pathlib import Path

from whydocs.model.config import Config, Project
from whydocs.project.adr_folders import POINTER_FILES
from whydocs.project.roots import folders_upward
from whydocs.project.stores import Store, find_store

MARKS = ".whydocs/marks"
EXISTING_EPISODES = ".ai/repo/sessions"  # where the tool that episodes replace kept them
SETTINGS_FILES = ("whydocs.toml", "pyproject.toml")
OPENSPEC_SETTINGS = ("openspec/config.yaml", "openspec/config.yml")
# These files, and what these folders hold, say where else to look.
POINTERS = (*OPENSPEC_SETTINGS, *POINTER_FILES, ".", "doc", "docs")

_DEFAULTS = Config()


def store_of(project: Project) -> Store | None:
    """The store that holds the project's changes. An `archive-root` setting wins over a pointer."""
    if project.config.archive_root != _DEFAULTS.archive_root:
        return None
    return find_store(project.root)


def archive_root(project: Project) -> Path:
    """The folder that holds `changes/`."""
    return _absolute(_planning_root(project) / project.config.archive_root)


def changes_folder(project: Project) -> Path:
    """Where a new change goes. `archive-root` may name the changes or their archive outright."""
    folder = archive_root(project)
    if folder.parts[-2:] == ("changes", "archive"):
        return folder.parent
    if folder.name == "changes":
        return folder
    return folder / "changes"


def capabilities_root(project: Project) -> Path:
    if project.config.capabilities_root != _DEFAULTS.capabilities_root:
        return _absolute(project.root / project.config.capabilities_root)
    return _planning_root(project) / _DEFAULTS.capabilities_root


def episode_folders(project: Project) -> list[Path]:
    names = (project.config.session.directory, EXISTING_EPISODES)
    return list(dict.fromkeys(_absolute(project.root / name) for name in names))


def merge_logs_folder(project: Project) -> Path:
    return _absolute(project.root / project.config.merge_logs)


def marks_folders(project: Project) -> list[Path]:
    """The project's own, which is the one to write in, then its store's."""
    return list(dict.fromkeys((project.root / MARKS, _planning_root(project) / MARKS)))


def source_folders(project: Project) -> list[Path]:
    """Every folder that is read for one project, whether it exists or not."""
    return [
        archive_root(project),
        capabilities_root(project),
        merge_logs_folder(project),
        *episode_folders(project),
        *marks_folders(project),
    ]


def folders_around(project: Project) -> list[Path]:
    """The other folders whose settings can hide the project's changes: those above it, and above its changes."""
    store = store_of(project)
    # A store's settings are part of the project's own already.
    own = (project.root, store.root if store else None)
    folders = dict.fromkeys((*folders_upward(project.root), *folders_upward(archive_root(project))))
    return [folder for folder in folders if folder not in own]


def settings_files_around(project: Project) -> list[Path]:
    return [folder / name for folder in folders_around(project) for name in SETTINGS_FILES]


def relative(project: Project, path: Path) -> str:
    """The path as a catalog spells it."""
    return Path(os.path.relpath(path, project.root)).as_posix()


def _planning_root(project: Project) -> Path:
    store = store_of(project)
    return store.root if store else project.root


def _absolute(path: Path) -> Path:
    """Without `..`, and with links left as they are."""
    return Path(os.path.abspath(path))
