"""Finds and reads the files of one project or of several, and resolves them together."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from whydocs.load.impressions import impressions_of_all
from whydocs.load.inputs import Scope, digest_of, remember_inputs
from whydocs.model.catalog import Catalog, Change
from whydocs.model.config import Project
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.errors import WhydocsError, did_you_mean
from whydocs.model.layout import Layout, SourceFile
from whydocs.project.config_file import place_of_setting
from whydocs.project.discovery import discover, discover_marks
from whydocs.project.schemas import unknown_schemas
from whydocs.resolve.catalog import build_catalog, changes_of
from whydocs.resolve.exclusion import matches
from whydocs.resolve.own_project import own_part
from whydocs.resolve.project_files import ProjectFiles
from whydocs.sources.cached_reader import CachedReader
from whydocs.sources.kinds import SOURCES
from whydocs.sources.source import Depth
from whydocs.store import Shelf


class _Found(NamedTuple):
    """A project whose files are found, but not read yet."""

    project: Project
    layout: Layout
    name: str | None = None
    folder: str = "."


class Loader:
    """Loading again through the same loader reuses the documents of unchanged files."""

    def __init__(self, depth: Depth, *, rehash: bool = False) -> None:
        self._depth = depth
        self._reader = CachedReader(depth, rehash=rehash)

    def load(self, project: Project, *, remember: bool = True) -> Catalog:
        began = time.time_ns()
        scope = Scope.of(project)
        found = self._find_several(scope) if scope.members else self._find_one(scope)
        projects = self._read(found, remember)
        catalog = self._resolve(project, projects, remember, scope.siblings.own_name)
        if scope.siblings.own_name is not None:
            catalog = own_part(catalog, scope.siblings)
        digest = digest_of(scope, projects)
        if remember:
            remember_inputs(scope, self._depth, projects, digest, began)
        return replace(catalog, projects={member.name: member for member in scope.members}, digest=digest)

    def _find_one(self, scope: Scope) -> list[_Found]:
        """With its siblings, whose links may lead into it."""
        own = _Found(scope.top, self._find_files(scope.top))
        found = [own]
        for member in scope.siblings.members:
            try:
                layout = self._find_files(member.project)
            except WhydocsError:
                message = f"the project '{member.name}' cannot be read, so links from it into this one are missing"
                own.layout.diagnostics.append(diagnose("absent-project", 1, message, path=member.folder))
                continue
            layout.merge_logs = []
            found.append(_Found(member.project, layout, member.name, member.folder))
        return found

    def _find_several(self, scope: Scope) -> list[_Found]:
        top, members = scope.top, scope.members
        found = [_Found(each.project, self._find_files(each.project), each.name, each.folder) for each in members]
        if all(member.project.root != top.root for member in members):
            found.insert(0, _Found(top, _files_of_top(top)))
        return found

    def _find_files(self, project: Project) -> Layout:
        layout = discover(project)
        files: dict[str, SourceFile] = {}
        for source in SOURCES.values():
            if source.on_decision_pages or self._depth != "tags":
                for file in source.find(project, layout):
                    files.setdefault(file.path, file)
        layout.files = list(files.values())
        return layout

    def _read(self, found: Sequence[_Found], remember: bool) -> list[ProjectFiles]:
        read = self._reader.read([(each.project, each.layout) for each in found], remember=remember)
        projects = []
        for each, documents in zip(found, read, strict=True):
            each.layout.diagnostics.extend(unknown_schemas(each.layout, documents))
            projects.append(ProjectFiles(each.project.config, each.layout, documents, each.name, each.folder))
        return projects

    def _resolve(self, top: Project, projects: Sequence[ProjectFiles], remember: bool, own_name: str | None) -> Catalog:
        changes: list[Change] = []
        for project in projects:
            own = changes_of(project)
            changes += own
            if project.folder != ".":
                project.layout.diagnostics += _unused_exclusions(top, project, own)
        for project in projects:
            if project.folder == ".":  # the top's patterns cover every project
                project.layout.diagnostics += _unused_exclusions(top, project, changes)
        impressions = impressions_of_all(Shelf(top.root, remember), changes, self._depth)
        return build_catalog(projects, changes, impressions, own_name)


def _files_of_top(top: Project) -> Layout:
    """The top is no project, but it keeps the marks on projects that lie in other repositories."""
    layout = discover_marks(top)
    layout.files = list(SOURCES["marks"].find(top, layout))
    # What is listed was chosen. What was only found may leave out more than the team knows.
    if not top.config.projects and (unread := next(iter(SOURCES["adr"].find(top, layout)), None)):
        message = 'ADRs at the top are not read; list it with the others under [projects], as name = "."'
        layout.diagnostics.append(diagnose("absent-project", 1, message, path=unread.path))
    return layout


def _unused_exclusions(top: Project, project: ProjectFiles, changes: Sequence[Change]) -> Iterator[Diagnostic]:
    """A typing slip in `exclude` publishes what was meant to be hidden."""
    for pattern in project.config.exclude:
        if any(matches(change, [pattern]) for change in changes):
            continue
        path, line = place_of_setting(top.root / project.folder, "exclude")
        hint = did_you_mean(pattern, (change.id for change in changes))
        found = diagnose("unused-exclude", line, f"'{pattern}' matches no change{hint}", path=path)
        may_be_for_later = any(wildcard in pattern for wildcard in "*?[")
        yield found._replace(severity="note") if may_be_for_later else found
