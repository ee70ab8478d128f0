"""Finds the projects that share one catalog: those listed under `[projects]`, or those below a monorepo's top."""

import re
from collections import Counter
from pathlib import Path
from typing import NamedTuple

from whydocs.model.config import Config, Project
from whydocs.model.errors import UsageError, WhydocsError
from whydocs.model.members import Member, Siblings
from whydocs.project import paths
from whydocs.project.adr_folders import adr_folders
from whydocs.project.config_file import place_of_setting, read_config
from whydocs.project.record_places import record_places
from whydocs.project.roots import folders_upward, holds_openspec, is_not_ours
from whydocs.project.survey import survey
from whydocs.system.checkout import work_tree

_OPENSPEC_CONTENTS = ("specs", "changes", "config.yaml", "config.yml")


def find_members(top: Project) -> list[Member]:
    """Nothing, if `top` is an ordinary single project."""
    members = []
    for name, root in _member_roots(top).items():
        project = top if root == top.root else Project(root, read_config(root))
        if not has_own_records(project):
            file, line = place_of_setting(top.root, name)
            cause = "holds no openspec/ folder and no ADRs" if root.is_dir() else "is missing"
            folder = top.config.projects.get(name, root)
            raise WhydocsError(f"{top.root / file}:{line}: the project '{name}' is not there: {folder} {cause}")
        members.append(Member(name, paths.relative(top, root), project))
    return members


def has_own_records(project: Project) -> bool:
    if project.config.archive_root == Config.archive_root:
        has_changes = holds_openspec(project.root)
    else:
        has_changes = (project.root / project.config.archive_root).is_dir()
    return has_changes or bool(adr_folders(project.root, project.config) or record_places(project).others)


def siblings_of(project: Project) -> Siblings:
    """A fault in another project must not stop work on this one."""
    top = _top_around(project.root)
    if top is None:
        return Siblings()
    own_name = None
    members = []
    for name, root in top.roots.items():
        if root == project.root:
            own_name = name
        elif root.is_dir():
            # Without its settings, nobody knows what it hides. Its links count, but none of it is named.
            config = _config_or_none(root) or Config(exclude=("*",))
            members.append(Member(name, paths.relative(project, root), Project(root, config)))
    return Siblings(own_name, tuple(members))


def settings_around(project: Project) -> list[Project]:
    """Settings that cannot be read raise an error here, since nobody knows what they hide."""
    return [Project(folder, read_config(folder)) for folder in paths.folders_around(project)]


def publishes_ignored(project: Project) -> bool:
    return any(each.config.publish_ignored for each in (project, *settings_around(project)))


def member_names(top: Project) -> dict[Path, str]:
    return {root: name for name, root in _member_roots(top).items()}


class _Top(NamedTuple):
    project: Project
    roots: dict[str, Path]


def _top_around(root: Path) -> _Top | None:
    """The nearest top, within the repository, that counts this project among its own."""
    repository = work_tree(root)
    for folder in folders_upward(root)[1:]:
        config = read_config(folder)
        # Without git, only its settings show where a monorepo begins.
        is_outermost = folder == repository if repository else config != Config()
        if config.projects or is_outermost:
            top = Project(folder, config)
            roots = _member_roots(top)
            if root in roots.values():
                return _Top(top, roots)
    return None


def _config_or_none(root: Path) -> Config | None:
    try:
        return read_config(root)
    except UsageError:
        return None


def _member_roots(top: Project) -> dict[str, Path]:
    if top.config.projects:
        return _listed_roots(top)
    if top.config.archive_root != Config.archive_root:
        return {}
    if any(top.root.glob("openspec/[!.]*")) and holds_openspec(top.root):
        return {}
    folders = sorted(folder for folder in survey(top.root).openspec_roots if _is_project(top.root, folder))
    roots = _named(top.root, folders)
    has_adrs = survey(top.root).records if top.config.adr_folders is None else top.config.adr_folders
    if roots and has_adrs:
        # The top's own folder has another name in each clone.
        roots["top-level" if "top" in roots else "top"] = top.root
    return roots


def _listed_roots(top: Project) -> dict[str, Path]:
    names: dict[Path, str] = {}
    for name, folder in top.config.projects.items():
        root = (top.root / folder).resolve()
        if root.name == "openspec" and not (root / "openspec").is_dir():
            root = root.parent
        if root in names:
            file, line = place_of_setting(top.root, name)
            raise UsageError(f"{top.root / file}:{line}: the projects '{names[root]}' and '{name}' are one folder")
        names[root] = name
    return {name: root for root, name in names.items()}


def _is_passed_over(name: str) -> bool:
    return name.startswith(".") or is_not_ours(name)


def _is_project(top: Path, folder: str) -> bool:
    if any(map(_is_passed_over, folder.split("/"))):
        return False
    return any((top / folder / "openspec" / name).exists() for name in _OPENSPEC_CONTENTS)


def _named(top: Path, folders: list[str]) -> dict[str, Path]:
    """A project is named after its folder or, where two folders share a name, after its whole path."""
    short_names = {folder: _as_name(folder.rpartition("/")[2]) for folder in folders}
    uses = Counter(name.casefold() for name in short_names.values())
    roots: dict[str, Path] = {}
    for folder, short_name in short_names.items():
        name = short_name if uses[short_name.casefold()] == 1 else _as_name(folder)
        if name in roots:
            raise UsageError(f"{top}: two projects would be named '{name}'; name them under [projects] in whydocs.toml")
        roots[name] = top / folder
    return roots


def _as_name(folder: str) -> str:
    return re.sub(r"[^\w.-]+", "-", folder).strip("-.") or "project"
