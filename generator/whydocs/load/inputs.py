"""What the last catalog was made from, so that a later command can check it without reading a file."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from whydocs.model.config import Project
from whydocs.model.members import Member, Siblings
from whydocs.project import paths
from whydocs.project.members import find_members, siblings_of
from whydocs.project.stores import registry_file
from whydocs.project.survey import Survey, keep_survey, survey
from whydocs.store import Shelf, key_of
from whydocs.store.snapshot import Snapshot

if TYPE_CHECKING:
    from whydocs.resolve.project_files import ProjectFiles
    from whydocs.sources.source import Depth


class Scope(NamedTuple):
    """The projects that a catalog covers, with their settings. Every command works this out anew."""

    top: Project
    members: list[Member]
    siblings: Siblings
    records: list[Survey]  # what a search finds in each project

    @classmethod
    def of(cls, top: Project) -> Scope:
        members = find_members(top)
        siblings = Siblings() if members else siblings_of(top)
        projects = [top, *(member.project for member in (*members, *siblings.members))]
        records = [survey(project.root) for project in projects if project.config.adr_folders is None]
        return cls(top, members, siblings, records)


class _Inputs(NamedTuple):
    snapshot: Snapshot
    digest: str


def current_digest(project: Project, depth: Depth = "full") -> str | None:
    """The digest that the catalog would have if it were loaded now. None if only loading it can tell."""
    inputs = Shelf(project.root).read(f"{depth}-inputs", _Inputs, key_of(Scope.of(project)))
    return inputs.digest if inputs and inputs.snapshot.is_current() else None


def snapshot_of(scope: Scope, projects: Sequence[ProjectFiles], began: int) -> Snapshot:
    pointers = [f"{scope.top.root / project.folder}/{path}" for project in projects for path in paths.POINTERS]
    return Snapshot.take(_watched(scope, projects), began, busy_folders=pointers)


def remember_inputs(scope: Scope, depth: Depth, snapshot: Snapshot, digest: str) -> None:
    Shelf(scope.top.root).write(f"{depth}-inputs", _Inputs(snapshot, digest), key_of(scope))
    keep_survey(scope.top.root)


def digest_of(scope: Scope, projects: Iterable[ProjectFiles]) -> str:
    read = [(project.layout, [document.digest for document in project.documents.values()]) for project in projects]
    return key_of(scope, read)


def _watched(scope: Scope, projects: Iterable[ProjectFiles]) -> Iterator[str]:
    """Editing, adding or removing a file changes the stamp of one of these, or of a project's pointers."""
    yield str(registry_file())
    for member in scope.siblings.members:  # one that could not be read has no files below
        yield str(member.project.root / "openspec")
        yield from (str(member.project.root / name) for name in paths.POINTERS)
    for project in projects:
        root = str(scope.top.root / project.folder)
        for path in (*project.layout.folders, *project.documents):
            yield f"{root}/{path}"
        for path in project.layout.consulted:
            yield os.path.join(root, path)
