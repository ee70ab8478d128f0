"""Finds a project's changes, specs, episodes, merge logs and marks."""

import os
import re
from pathlib import Path

from whydocs.model.config import Config, Project
from whydocs.model.errors import UsageError
from whydocs.model.layout import ChangeFolder, Layout
from whydocs.model.references import UniqueNames, change_name
from whydocs.project import paths
from whydocs.project.folders import FolderLister
from whydocs.project.members import find_members, siblings_of
from whydocs.project.record_places import record_places
from whydocs.project.schemas import apply_schemas

_USUAL_FILES = {
    "session-log.md": "session-log",
    "design.md": "design",
    "proposal.md": "proposal",
    "tasks.md": "tasks",
    ".openspec.yaml": "metadata",
}
_MERGE_LOG = re.compile(r".*\d{4}-\d\d-\d\d.*\.md", re.I)  # 2026-06-05.md
_LIKE_A_LOG = re.compile(r"sessions?[-_ ]?logs?\.(?:md|markdown|txt|md\.txt|md\.md)", re.I)  # session_log.md
_AREA_LEVELS = 3  # how far below an area OpenSpec looks for a change


def discover(project: Project, left_out: frozenset[str] = frozenset()) -> Layout:
    """The paths that are `left_out` count as absent."""
    _check_named_roots(project)
    layout = Layout(left_out=left_out)
    lister = FolderLister(project, layout)
    layout.changes = _ChangeFinder(project, lister).find()
    apply_schemas(project, layout, lister)
    _find_specs(layout, lister, paths.relative(project, paths.capabilities_root(project)))

    def files_in(folder: Path) -> list[tuple[str, str]]:
        start = paths.relative(project, folder)
        return [(name, f"{start}/{name}") for name in lister.list(start).files]

    for folder in paths.episode_folders(project):
        layout.episodes += [path for name, path in files_in(folder) if _may_be_episode(name)]
    for name, path in reversed(files_in(paths.merge_logs_folder(project))):
        if _MERGE_LOG.fullmatch(name):
            layout.merge_logs.append(path)
    layout.marks = _find_marks(project, lister)
    return layout


def discover_marks(top: Project, left_out: frozenset[str] = frozenset()) -> Layout:
    """For the top of several projects, which has nothing else of its own."""
    layout = Layout(left_out=left_out)
    layout.marks = _find_marks(top, FolderLister(top, layout))
    return layout


def watched_paths(project: Project) -> list[Path]:
    """The existing files and folders whose edits can change the site."""
    members = [*find_members(project), *siblings_of(project).members]
    found = set()
    for each in (project, *(member.project for member in members)):
        found.update(paths.source_folders(each))
        found.update(each.root / folder for folder in record_places(each).all)
        found.update(each.root / name for name in paths.SETTINGS_FILES)
    if project.config.templates:
        found.add(project.root / project.config.templates)
    existing = {path for path in found if path.exists()}
    return sorted(path for path in existing if existing.isdisjoint(path.parents))


def _check_named_roots(project: Project) -> None:
    """The usual folders may be missing, as in a repository with only ADRs. A named one may not."""
    config = project.config
    if config.archive_root != Config.archive_root and not paths.archive_root(project).is_dir():
        raise UsageError(f"{paths.archive_root(project)}: the archive root is not a folder")
    if config.capabilities_root != Config.capabilities_root and not paths.capabilities_root(project).is_dir():
        raise UsageError(f"{paths.capabilities_root(project)}: the capabilities root is not a folder")


def _may_be_episode(name: str) -> bool:
    name = name.lower()
    return name.endswith(".md") and not name.startswith(".") and name not in ("readme.md", "session-log.md")


def _find_marks(project: Project, lister: FolderLister) -> list[str]:
    found = []
    pending = [paths.relative(project, folder) for folder in paths.marks_folders(project)]
    while pending:
        start = pending.pop(0)
        listing = lister.list(start)
        pending += [f"{start}/{name}" for name in listing.folders if f"{start}/{name}" not in lister.links]
        for name in listing.files:
            if name.lower().endswith(".toml") and not name.startswith("."):
                found.append(f"{start}/{name}")
            elif not name.startswith(".") and name.lower() != "readme.md":
                lister.report("broken-mark", f"{start}/{name}", "is not read; a file of marks ends in .toml")
    return found


def _find_specs(layout: Layout, lister: FolderLister, top: str) -> None:
    pending = lister.list(top).folders[::-1]
    while pending:
        capability = pending.pop()
        folder = f"{top}/{capability}"
        listing = lister.list_known(folder)
        layout.specs[capability] = f"{folder}/spec.md" if "spec.md" in listing.files else None
        for name in reversed(listing.folders):
            # Links that fork below links would multiply the names.
            if folder not in lister.links or f"{folder}/{name}" not in lister.links:
                pending.append(f"{capability}/{name}")


class _ChangeFinder:
    def __init__(self, project: Project, lister: FolderLister) -> None:
        self._lister = lister
        self._top = paths.relative(project, paths.archive_root(project))
        self._real_top = Path(os.path.realpath(paths.archive_root(project)))
        self._followed: set[Path] = set()
        self._changes: list[ChangeFolder] = []
        self._strays: list[ChangeFolder] = []  # folders that hold a log, in any other place
        self._in_areas: list[ChangeFolder] = []  # changes in an area that have no log

    def find(self) -> list[ChangeFolder]:
        self._walk(self._top, None, None)
        self._changes.sort(key=lambda change: (not change.archived, change.name, change.path))
        # Ids are handed out in this order, so that no later kind of folder takes one that is in use.
        found = [*self._changes, *self._strays, *self._in_areas]
        ids = UniqueNames("--")
        for change in found:
            change.id = ids.claim(change_name(change.name))
        return found

    def _walk(self, folder: str, within: ChangeFolder | None, area: ChangeFolder | None) -> None:
        """`within` is the change that holds the folder. Failing that, `area` is the area that does."""
        listing = self._lister.list(folder) if folder == self._top else self._lister.list_known(folder)
        usual = _usual_files(folder, listing.files)
        if within is None and area is None and _is_place_of_change(folder):
            within = ChangeFolder(folder, folder.split("/")[-2] == "archive", files=usual)
            self._changes.append(within)
            if _may_be_area(listing.folders, listing.files):
                within, area = None, within
        elif within is None and area and (usual or "specs" in listing.folders) and _is_near(folder, area):
            within = self._add_to_area(folder, area, usual)
        elif "session-log" in usual and not folder.endswith("/templates"):
            archived = "archive" in folder.split("/")
            self._strays.append(ChangeFolder(folder, archived, files={"session-log": usual["session-log"]}))

        if holder := within or area:
            _add_contents(holder, folder, listing.files)
        self._report_misnamed_logs(folder, listing.files, usual.get("session-log"))
        for name in listing.folders:
            if not self._is_second_way(f"{folder}/{name}"):
                self._walk(f"{folder}/{name}", within, area)

    def _add_to_area(self, folder: str, area: ChangeFolder, usual: dict[str, str]) -> ChangeFolder:
        area.is_area = True
        change = ChangeFolder(folder, "archive" in folder.split("/"), files=usual, in_area=True)
        if "session-log" in usual:
            self._strays.append(change)
        else:
            self._in_areas.append(change)
        return change

    def _report_misnamed_logs(self, folder: str, names: list[str], log: str | None) -> None:
        for name in names:
            if name[0] in "sS" and f"{folder}/{name}" != log and _LIKE_A_LOG.fullmatch(name):
                message = "is not read; a folder has one log, session-log.md"
                self._lister.report("misnamed-log", f"{folder}/{name}", message)

    def _is_second_way(self, folder: str) -> bool:
        """Whether a link leads to changes that are read anyway, whose decisions would then count twice."""
        target = self._lister.links.get(folder)
        if target is None:
            return False
        if target.is_relative_to(self._real_top):
            is_hidden = any(part.startswith(".") for part in target.relative_to(self._real_top).parts)
            return not is_hidden
        was_followed = target in self._followed
        self._followed.add(target)
        return was_followed


def _usual_files(folder: str, names: list[str]) -> dict[str, str]:
    found = {}
    for name in names:
        if kind := _USUAL_FILES.get(name.lower()):
            found[kind] = f"{folder}/{name}"
    return found


def _is_place_of_change(folder: str) -> bool:
    parts = folder.split("/")
    if len(parts) < 2 or parts[-2] not in ("changes", "archive") or parts[-1] == "archive":
        return False
    # A capability may be named "changes" or "archive" too.
    return "specs" not in parts[-4:-2]


def _may_be_area(folders: list[str], files: list[str]) -> bool:
    """A folder that groups changes has no specs, and no files of its own but a README and hidden ones."""
    for name in files:
        is_aside = name.startswith(".") or name.lower() == "readme.md"
        if name == ".openspec.yaml" or not is_aside:
            return False
    return "specs" not in folders


def _is_near(folder: str, area: ChangeFolder) -> bool:
    levels = folder.count("/") - area.path.count("/")
    return levels <= _AREA_LEVELS and not folder.endswith("/templates")


def _add_contents(change: ChangeFolder, folder: str, names: list[str]) -> None:
    inner = folder[len(change.path) + 1 :]
    if not inner:
        change.contents += names
        return
    change.contents += [f"{inner}/{name}" for name in names]
    if inner.startswith("specs/") and "spec.md" in names:
        change.delta_specs[inner.removeprefix("specs/")] = f"{folder}/spec.md"
