"""Finds the log of a change, whether the change is active, archived or new."""

import os
import re
from pathlib import Path
from typing import NamedTuple

from whydocs.model.config import Project
from whydocs.model.errors import UsageError, did_you_mean
from whydocs.model.layout import ChangeFolder
from whydocs.model.references import change_name
from whydocs.project import paths
from whydocs.project.config_file import read_config
from whydocs.project.discovery import discover
from whydocs.project.members import find_members
from whydocs.project.settings import find_root, open_project

_LOG = "session-log.md"
# What every file system allows: none of Windows' forbidden characters, and no dot or space at an end.
_FOLDER_NAME = re.compile(r'(?![. ])[^\0-\x1f\x7f\ud800-\udfff/\\:*?"<>|]{1,200}(?<![. ])')
_NEAR_ENOUGH = 0.8


class LogPlace(NamedTuple):
    project: Project  # the one that holds the change
    project_name: str | None  # its prefix, where there are several
    path: Path
    is_new_change: bool = False
    hint: str = ""  # for a new change, a clause that names an existing one with nearly its name

    def handoffs(self) -> Path:
        return inside(self.project, self.path.with_name("handoffs"))


def current_project() -> Project:
    """The project around the current folder. Where there is none, writing starts one here."""
    here = Path.cwd().resolve()
    try:
        return open_project(here)
    except UsageError:
        if find_root(here):
            raise  # there is a project, and its settings are wrong
        return Project(here, read_config(here))


def locate_log(top: Project, change_id: str) -> LogPlace:
    """Where the change's log is, or will be. Creates nothing."""
    check_change_id(change_id)
    project, project_name, local_id = _project_of(top, change_id)
    changes = discover(project).changes
    folder = _numbered_namesake(project, changes, local_id) or _existing_folder(project, changes, local_id)
    if folder is not None:
        return LogPlace(project, project_name, inside(project, _log_in(folder)))

    if _is_nested(local_id):
        raise UsageError(f"there is no change '{change_id}'; a new one has no '/' in its name")
    log = inside(project, paths.changes_folder(project) / local_id / _LOG)
    return LogPlace(project, project_name, log, is_new_change=True, hint=_near_change(local_id, changes))


def check_change_id(change_id: str) -> None:
    """An id is a folder's name, perhaps after a project's name or the folders above it."""
    project_name, colon, path = change_id.rpartition(":")
    names = path.split("/")
    if colon:
        names.insert(0, project_name)
    if not all(map(_FOLDER_NAME.fullmatch, names)) or names[-1].lower() == "archive":
        raise _not_a_change_id(change_id)


def inside(project: Project, path: Path) -> Path:
    """The path, unless a link takes it out of the project or into git's own files."""
    allowed = project.root
    # A store, or a folder that a setting names outright, may lie outside.
    if not Path(os.path.abspath(path)).is_relative_to(project.root):
        archive_root = paths.changes_folder(project).parent
        if path.is_relative_to(archive_root):
            allowed = archive_root.resolve()
    target = path.resolve()
    if not target.is_relative_to(allowed) or ".git" in target.relative_to(allowed).parts:
        raise UsageError(f"{path}: leads outside the project, so it is not written")
    return path


def _near_change(change_id: str, changes: list[ChangeFolder]) -> str:
    """Suggests the change whose name was mistyped, or else cut short."""
    typed = change_id.lower()
    names = [change_name(change.name) for change in changes if not change.is_area]
    hint = did_you_mean(typed, names, cutoff=_NEAR_ENOUGH)
    if hint or "-" not in typed:  # a single word is a part of too many names
        return hint
    longer_names = [name for name in names if typed in name]
    return did_you_mean(typed, longer_names, cutoff=0)


def _is_nested(change_id: str) -> bool:
    return "/" in change_id.removeprefix("archive/")


def _not_a_change_id(change_id: str) -> UsageError:
    return UsageError(f"{change_id!r} is not a change id: give the name of a folder in openspec/changes")


def _project_of(top: Project, change_id: str) -> tuple[Project, str | None, str]:
    """The project that is meant, its name, and the id without that name."""
    members = find_members(top)
    prefix, colon, local_id = change_id.rpartition(":")
    if not members:
        if colon:
            raise _not_a_change_id(change_id)
        return top, None, change_id

    if colon:
        meant = [member for member in members if member.name.casefold() == prefix.casefold()]
    else:
        meant = [member for member in members if _find(discover(member.project).changes, local_id)]
        meant = meant or [member for member in members if member.project.root == top.root]
    if len(meant) != 1:
        choices = " or ".join(f"'{member.name}:{local_id}'" for member in meant or members)
        raise UsageError(f"'{change_id}' does not say which project is meant; write {choices}")
    return meant[0].project, meant[0].name, local_id


def _numbered_namesake(project: Project, changes: list[ChangeFolder], change_id: str) -> Path | None:
    """Which folder `tune--2` is depends on the dates in the files."""
    if "--" not in change_id or any(change_name(change.name) == change_id for change in changes):
        return None
    from whydocs.load import load_catalog

    catalog = load_catalog(project, "decisions")
    for change in catalog.changes.values():
        if change.id_by_folder and change.id.rpartition(":")[2].casefold() == change_id.casefold():
            return Path(os.path.abspath(project.root / change.folder))
    return None


def _existing_folder(project: Project, changes: list[ChangeFolder], change_id: str) -> Path | None:
    direct = paths.changes_folder(project) / change_id
    if direct.is_dir():
        matches = [change for change in changes if change.path == paths.relative(project, direct)]
        if not matches and not _is_nested(change_id):
            return direct  # a change that holds no file yet
    else:
        matches = _find(changes, change_id)
    if not matches:
        return None

    in_areas = [change.path for change in matches if change.in_area and not change.archived]
    if len(in_areas) > 1:
        choices = " or ".join(f"'{path.rpartition('changes/')[2]}'" for path in in_areas)
        raise UsageError(f"'{change_id}' could mean {choices}")
    if matches[-1].is_area:
        raise UsageError(f"'{change_id}' only groups other changes; name one of those")
    return Path(os.path.abspath(project.root / matches[-1].path))


def _find(changes: list[ChangeFolder], change_id: str) -> list[ChangeFolder]:
    """By folder name, else by that name under any date, else by an id with a suffix. The latest is last."""
    name = change_id.removeprefix("archive/").casefold()
    by_folder = [change for change in changes if change.name.casefold() == name]
    by_name = [change for change in changes if change_name(change.name).casefold() == change_name(name)]
    by_id = [change for change in changes if change.id.casefold() == name]
    return by_folder or by_name or by_id


def _log_in(folder: Path) -> Path:
    """The log keeps the letter case that it has."""
    logs = sorted(file for file in folder.iterdir() if file.name.lower() == _LOG)
    return logs[-1] if logs else folder / _LOG
