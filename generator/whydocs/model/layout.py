"""Where a project keeps its files. Paths are relative to the root, with forward slashes."""

from dataclasses import dataclass, field
from typing import NamedTuple

from whydocs.model.diagnostics import Diagnostic


class SourceFile(NamedTuple):
    kind: str  # a key of SOURCES
    path: str
    change: str = ""  # the id of the change that holds it
    page: str = ""  # for a file with a page of its own, such as an ADR: that page's id
    # A record that is not a Markdown file in a usual folder. It yields its number to one that is.
    is_secondary: bool = False


@dataclass(slots=True)
class ChangeFolder:
    path: str
    archived: bool
    id: str = ""
    files: dict[str, str] = field(default_factory=dict)  # those with the usual names, by kind
    delta_specs: dict[str, str] = field(default_factory=dict)  # by capability
    contents: list[str] = field(default_factory=list)  # every file in it or below, relative to it
    schema_designs: list[str] = field(default_factory=list)  # designs that a custom schema names otherwise
    task_files: list[str] = field(default_factory=list)
    is_area: bool = False  # it only groups other changes
    in_area: bool = False

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


@dataclass(slots=True)
class Layout:
    changes: list[ChangeFolder] = field(default_factory=list)  # oldest archive first, then the active ones
    specs: dict[str, str | None] = field(default_factory=dict)  # each capability's folder, with its spec.md if any
    episodes: list[str] = field(default_factory=list)
    merge_logs: list[str] = field(default_factory=list)
    marks: list[str] = field(default_factory=list)
    schemas: list[str] = field(default_factory=list)  # the names of the project's custom schemas
    folders: list[str] = field(default_factory=list)  # all that were looked into, missing ones too
    # Every other file that discovery read or asked about, missing ones too. A warm command checks these in its place.
    consulted: list[str] = field(default_factory=list)
    links: list[str] = field(default_factory=list)  # the symbolic links that were followed
    left_out: frozenset[str] = frozenset()  # private files and folders, which count as absent
    files: list[SourceFile] = field(default_factory=list)  # all that the sources found
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def files_of(self, kind: str) -> list[SourceFile]:
        """Each change's file of one kind."""
        changes = (change for change in self.changes if kind in change.files)
        return [SourceFile(kind, change.files[kind], change.id) for change in changes]

    def proposed_specs(self) -> dict[str, str]:
        """The first delta spec of each capability that has no main spec."""
        first_deltas: dict[str, str] = {}
        for change in self.changes:
            for name, path in change.delta_specs.items():
                if name not in self.specs:
                    first_deltas.setdefault(name, path)
        return first_deltas

    def vanished_specs(self) -> dict[str, ChangeFolder]:
        """The capabilities that only archived changes know, each with the last change that touched it."""
        last_changes: dict[str, ChangeFolder] = {}
        in_use = {name for name, spec in self.specs.items() if spec}
        for change in self.changes:
            if change.archived:
                last_changes.update(dict.fromkeys(change.delta_specs, change))
            else:
                in_use.update(change.delta_specs)
        return {name: change for name, change in last_changes.items() if name not in in_use}
