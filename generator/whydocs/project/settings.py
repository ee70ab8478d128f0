"""Finds the project around a folder, and opens it with its settings."""

import os
from dataclasses import replace
from pathlib import Path
from typing import Any

from whydocs.model.config import Config, Project
from whydocs.model.errors import UsageError
from whydocs.project.adr_folders import POINTER_FILES, USUAL_PARENTS, adr_folders
from whydocs.project.config_file import read_config
from whydocs.project.members import find_members, has_own_records
from whydocs.project.roots import folders_upward, holds_openspec
from whydocs.system.checkout import superproject, work_tree

_ROOT_MARKERS = ("whydocs.toml", ".whydocs", *POINTER_FILES)


def find_root(start: Path) -> Path | None:
    """The root of the project around `start`, if it has `openspec/`."""
    start = start.resolve()
    if root := _nearest_with_openspec(start):
        return root
    around = _submodules_owner(start)
    return find_root(around) if around and not _other_project(start, {}) else None


def open_project(start: Path, **flags: Any) -> Project:
    """`flags` are settings from the command line, which win over the file's."""
    start = start.resolve()
    root = _nearest_with_settings_or_openspec(start)
    if root is None and "archive_root" in flags:
        root = start
    if root is not None:
        return Project(root, replace(read_config(root), **flags))
    if project := _other_project(start, flags):
        return project
    if around := _submodules_owner(start):
        return open_project(around, **flags)
    raise UsageError(
        f"{work_tree(start) or start} has no openspec/ folder, projects or decision records; pass --root DIR, "
        "name the records' folder in whydocs.toml as adr-folders = [\"DIR\"], or start with 'openspec init'"
    )


def output_folder(project: Project, name: str | Path) -> Path:
    """A folder to write in. The user may name one outside the project, but a link may not lead there unasked."""
    folder = Path(os.path.abspath(project.root / name))
    if folder.is_relative_to(project.root) and not folder.resolve().is_relative_to(project.root):
        raise UsageError(f"{folder}: a link leads outside the project; name {folder.resolve()} itself to write there")
    return folder


def _nearest_with_openspec(start: Path) -> Path | None:
    root = next(filter(holds_openspec, folders_upward(start)), None)
    if root is None or work_tree(start):
        return root
    # Without git, nothing else tells a project with only ADRs from a part of its neighbour.
    for folder in folders_upward(start):
        if folder == root or folder.relative_to(root).parts[0].lower() in USUAL_PARENTS:
            break
        if adr_folders(folder, Config()):
            return None
    return root


def _nearest_with_settings_or_openspec(start: Path) -> Path | None:
    with_openspec = _nearest_with_openspec(start)
    for folder in folders_upward(start):
        if folder == with_openspec:
            break
        if (folder / "whydocs.toml").is_file() and folder.name != "openspec":
            config = read_config(folder)
            if config.projects or (with_openspec and has_own_records(Project(folder, config))):
                return folder
    return with_openspec


def _other_project(start: Path, flags: dict[str, Any]) -> Project | None:
    """A monorepo's top, or a repository with only ADRs: marked folders first, then the repository's top."""
    top = work_tree(start)
    marked = [folder for folder in folders_upward(start) if any((folder / name).exists() for name in _ROOT_MARKERS)]
    if top is None and adr_folders(start, Config()) and start.name.lower() not in USUAL_PARENTS:
        marked.insert(0, start)
    for root in dict.fromkeys([*marked, top or start, start]):
        project = Project(root, replace(read_config(root), **flags))
        if has_own_records(project) or find_members(project):
            return project
    return None


def _submodules_owner(start: Path) -> Path | None:
    """A submodule with no decisions of its own belongs to the repository that names it."""
    top = work_tree(start)
    return top.parent if top and superproject(top) else None
