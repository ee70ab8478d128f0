"""All that a project has recorded, resolved. Paths are relative to the root, with forward slashes."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple
from urllib.parse import quote

from whydocs.model.diagnostics import Diagnostic
from whydocs.model.document import Document
from whydocs.model.records import PhaseRecord

Source = Literal["session-log", "design", "episode"]


class Phase(NamedTuple):
    slug: str
    source: Source
    path: str
    date: str | None
    record: PhaseRecord

    @property
    def anchor(self) -> str:
        # A phase named "Plan D1" must not take the anchor of Plan's first decision.
        last_word = self.slug.rpartition("-")[2]
        return f"{self.slug}--phase" if last_word[:1] == "d" and last_word[1:].isdigit() else self.slug


class Change(NamedTuple):
    """An OpenSpec change, or an episode."""

    id: str
    folder: str  # for an episode, its file
    archived: bool
    date: str | None  # of its latest activity
    phases: tuple[Phase, ...]
    documents: Mapping[str, Document]  # by path
    delta_capabilities: tuple[str, ...] = ()
    proposal: str | None = None  # a key of `documents`
    episode: Mapping[str, str | list[str]] | None = None  # an episode's front matter

    @property
    def url(self) -> str:
        return change_url(self.id)


class CatalogDecision(NamedTuple):
    ref: str
    change: str
    phase: Phase
    number: int
    title: str
    rationale: str
    line: int
    capabilities: tuple[str, ...] = ()  # tagged and valid
    inferred_capabilities: tuple[str, ...] = ()  # for an untagged design decision: its change's delta specs
    supersedes: tuple[str, ...] = ()
    superseded_by: tuple[str, ...] = ()
    superseded: bool = False  # stays true where `exclude` hides the successor
    holds_now: tuple[str, ...] = ()  # the ends of its chains, if it is superseded
    twin: str | None = None  # the same decision in the change's other file (log or design)

    @property
    def status(self) -> Literal["active", "superseded"]:
        return "superseded" if self.superseded else "active"

    @property
    def anchor(self) -> str:
        return f"{self.phase.slug}-d{self.number}"

    @property
    def url(self) -> str:
        return f"{change_url(self.change)}#{self.anchor}"


class Capability(NamedTuple):
    name: str
    spec: str | None  # the main spec's file, else the first delta's
    proposed: bool  # only delta specs declare it


@dataclass(frozen=True)
class Catalog:
    changes: Mapping[str, Change]  # by id, newest first
    decisions: Mapping[str, CatalogDecision]  # by reference, newest first; within a phase, as written
    capabilities: Mapping[str, Capability]
    diagnostics: tuple[Diagnostic, ...]
    merge_logs: Mapping[str, Document]  # by path, newest first
    specs: Mapping[str, Document]  # by path

    def is_echo(self, decision: CatalogDecision) -> bool:
        """Whether lists leave this design decision out because its twin in the log stands for it."""
        if decision.twin is None or decision.phase.source != "design":
            return False
        linked = decision.capabilities or decision.supersedes or decision.superseded
        return not linked


def change_url(change_id: str) -> str:
    return f"sessions/{quote(change_id)}/"
