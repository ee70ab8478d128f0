"""Where a project keeps its files. Paths are relative to the root, with forward slashes."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from whydocs.model.diagnostics import Diagnostic

FileKind = Literal["session-log", "design", "proposal", "metadata", "spec", "episode", "merge-log"]


class SourceFile(NamedTuple):
    kind: FileKind
    path: str
    change: str = ""


@dataclass(slots=True)
class ChangeFolder:
    path: str
    archived: bool
    id: str = ""
    files: dict[FileKind, str] = field(default_factory=dict)
    delta_specs: dict[str, str] = field(default_factory=dict)  # by capability

    @property
    def name(self) -> str:
        return self.path.rpartition("/")[2]


@dataclass(slots=True)
class Layout:
    changes: list[ChangeFolder] = field(default_factory=list)  # oldest archive first, active ones last
    specs: dict[str, str | None] = field(default_factory=dict)  # each capability's folder, with its spec.md if any
    episodes: list[str] = field(default_factory=list)
    merge_logs: list[str] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def proposed_specs(self) -> dict[str, str]:
        """The first delta spec of each capability that has no main spec."""
        deltas = (delta for change in reversed(self.changes) for delta in change.delta_specs.items())
        return {name: path for name, path in deltas if name not in self.specs}

    def source_files(self) -> list[SourceFile]:
        specs = [*self.specs.values(), *self.proposed_specs().values()]
        return [
            *(SourceFile(kind, path, change.id) for change in self.changes for kind, path in change.files.items()),
            *(SourceFile("spec", path) for path in specs if path),
            *(SourceFile("episode", path) for path in self.episodes),
            *(SourceFile("merge-log", path) for path in self.merge_logs),
        ]
