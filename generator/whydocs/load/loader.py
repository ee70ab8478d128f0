"""Finds and reads the files of one project or of several, and resolves them together."""

import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from whydocs.load.evidence import with_evidence
from whydocs.load.impressions import impressions_of_all
from whydocs.load.inputs import Scope, digest_of, remember_inputs, snapshot_of
from whydocs.load.privacy import Part, apply_exclusions, private_paths
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.diagnostics import diagnose
from whydocs.model.errors import WhydocsError
from whydocs.model.layout import Layout, SourceFile
from whydocs.project.discovery import discover, discover_marks
from whydocs.project.schemas import unknown_schemas
from whydocs.project.survey import surveying_once
from whydocs.resolve.catalog import build_catalog, changes_of
from whydocs.resolve.own_project import own_part
from whydocs.resolve.project_files import ProjectFiles
from whydocs.sources.cached_reader import CachedReader
from whydocs.sources.kinds import SOURCES
from whydocs.sources.source import Depth
from whydocs.store import Shelf, key_of
from whydocs.store.snapshot import Snapshot

_LeftOut = Mapping[Path, frozenset[str]]  # by a project's root, the paths that count as absent


class _Found(NamedTuple):
    """A project whose files are found, but not read yet."""

    project: Project
    layout: Layout
    name: str | None = None
    folder: str = "."


class Loader:
    """Loading again through the same loader reuses the documents of unchanged files.

    With `shelf_of`, a copy of a project draws on what the store has of the original.
    """

    def __init__(self, depth: Depth, *, rehash: bool = False, shelf_of: Callable[[Path, bool], Shelf] = Shelf) -> None:
        self._depth = depth
        self._shelf_of = shelf_of
        self._reader = CachedReader(depth, shelf_of, rehash=rehash)
        self._inputs: Snapshot | None = None

    def files_stood_still(self) -> bool:
        """From just before the last remembered load until now."""
        return self._inputs is not None and self._inputs.is_current()

    @surveying_once()
    def load(self, project: Project, *, remember: bool = True) -> Catalog:
        began = time.time_ns()
        scope = Scope.of(project)
        found = self._find(scope, {})
        catalog, projects = self._catalog_of(scope, found, remember)
        left_out = private_paths(project, catalog, [(each.project, each.layout) for each in found])
        digest = key_of(digest_of(scope, projects), [sorted(paths) for paths in left_out.values()])
        if any(left_out.values()):
            shared, _ = self._catalog_of(scope, self._find(scope, left_out), remember=False)
            catalog = replace(catalog, shared=replace(shared, digest=key_of(digest, "shared")))
        if remember:
            self._inputs = snapshot_of(scope, projects, began)
            remember_inputs(scope, self._depth, self._inputs, digest)
        catalog = replace(catalog, digest=digest)
        # The quickest reading is for the committed pages, which never say whether evidence is current.
        return catalog if self._depth == "tags" else with_evidence(catalog, project.root, remember=remember)

    def _catalog_of(self, scope: Scope, found: Sequence[_Found], remember: bool) -> tuple[Catalog, list[ProjectFiles]]:
        projects = self._read(found, remember)
        own_changes = [changes_of(project) for project in projects]
        parts = [Part(each.project, each.layout, own) for each, own in zip(found, own_changes, strict=True)]
        excluded_by_top = apply_exclusions(scope.top, parts)
        changes = [change for own in own_changes for change in own]
        impressions = impressions_of_all(self._shelf_of(scope.top.root, remember), changes, self._depth)
        catalog = build_catalog(projects, changes, impressions, scope.siblings.own_name)
        catalog = replace(catalog, excluded_by_top=excluded_by_top)
        if scope.siblings.own_name is not None:
            catalog = own_part(catalog, scope.siblings)
        return replace(catalog, projects={member.name: member for member in scope.members}), projects

    def _find(self, scope: Scope, left_out: _LeftOut) -> list[_Found]:
        return self._find_several(scope, left_out) if scope.members else self._find_one(scope, left_out)

    def _find_one(self, scope: Scope, left_out: _LeftOut) -> list[_Found]:
        """With its siblings, whose links may lead into it."""
        own = _Found(scope.top, self._find_files(scope.top, left_out))
        found = [own]
        for member in scope.siblings.members:
            try:
                layout = self._find_files(member.project, left_out)
            except WhydocsError:
                message = f"the project '{member.name}' cannot be read, so links from it into this one are missing"
                own.layout.diagnostics.append(diagnose("unread-sibling", 1, message, path=member.folder))
                continue
            layout.merge_logs = []
            found.append(_Found(member.project, layout, member.name, member.folder))
        return found

    def _find_several(self, scope: Scope, left_out: _LeftOut) -> list[_Found]:
        found = []
        if all(member.project.root != scope.top.root for member in scope.members):
            found.append(_Found(scope.top, _files_of_top(scope.top, left_out)))
        for member in scope.members:
            layout = self._find_files(member.project, left_out)
            found.append(_Found(member.project, layout, member.name, member.folder))
        return found

    def _find_files(self, project: Project, left_out: _LeftOut) -> Layout:
        layout = discover(project, left_out.get(project.root, frozenset()))
        files: dict[str, SourceFile] = {}
        for source in SOURCES.values():
            if self._depth in source.depths:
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


def _files_of_top(top: Project, left_out: _LeftOut) -> Layout:
    """The top is no project, but it keeps the marks on projects that lie in other repositories."""
    layout = discover_marks(top, left_out.get(top.root, frozenset()))
    layout.files = list(SOURCES["marks"].find(top, layout))
    return layout
