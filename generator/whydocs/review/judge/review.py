"""What a command must say about itself to have its decisions judged."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import ClassVar, Generic, NamedTuple

from whydocs.load.kept_catalog import kept_catalog
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.config import Project
from whydocs.model.errors import UsageError, WhydocsError
from whydocs.model.marks import text_digest
from whydocs.model.text import shorten
from whydocs.query.filters import capability_names
from whydocs.resolve.exclusion import published
from whydocs.resolve.relevance import is_tagged
from whydocs.review.judge.answers import V, verdicts_in
from whydocs.review.unread import refuse_unread

FEWEST_CHARS = 8_000  # the instructions alone take about half of this


class Scope(NamedTuple):
    """Which decisions are judged, and in packets of what size."""

    max_chars: int
    since: str | None = None
    limit: int | None = None
    capabilities: tuple[str, ...] = ()


class Packet(NamedTuple):
    refs: tuple[str, ...]  # all that it shows
    reviewed: tuple[str, ...]  # those that no longer wait once it is answered
    text: str

    @property
    def id(self) -> str:
        return sha256(self.text.encode(errors="replace")).hexdigest()[:10]


@dataclass(frozen=True)
class Question(Generic[V]):
    """Asks about some verdicts a second time."""

    claims: tuple[V, ...]
    text: str


@dataclass(frozen=True)
class Recorded(Generic[V]):
    verdicts: Sequence[V] = ()
    left_out: Sequence[str] = ()  # why a verdict did not become a mark
    checked: int = 0  # how many of the packet's reviewed decisions no longer wait; fewer than all is a failure
    files: Sequence[str] = ()
    settled: int = 0  # verdicts that the record already held


class Review(ABC, Generic[V]):
    """What waits for a judge at one moment. Changes that `exclude` hides take no part, so no judge sees them."""

    name: ClassVar[str]  # the command
    waiting_word: ClassVar[str]  # such as "unchecked"; it is a key in JSON too
    reads_code: ClassVar[bool]  # whether the judge gets reading tools
    verdict_type: type[V]  # one entry of an answer

    def __init__(self, project: Project, scope: Scope, catalog: Catalog | None = None) -> None:
        if scope.max_chars < FEWEST_CHARS:
            raise UsageError(f"a packet needs at least {FEWEST_CHARS:,} characters")
        self.project = project
        self.scope = scope
        catalog = catalog or kept_catalog(project)
        refuse_unread(catalog, f"so {self.name} would pass over decisions")
        self.catalog = published(catalog, project.config.exclude)

    @abstractmethod
    def concerned(self) -> list[CatalogDecision]:
        """All that should have been judged, with twins once. This is where `scope.since` counts."""

    @abstractmethod
    def is_waiting(self, decision: CatalogDecision) -> bool: ...

    @abstractmethod
    def cut(self, decisions: Sequence[CatalogDecision]) -> list[Packet]:
        """A packet must keep its text while the others are answered, since its id comes from that."""

    @abstractmethod
    def accepted(self, packet: Packet, verdicts: list[V]) -> list[V]:
        """An answer's verdicts, made tidy. Raises BadAnswer if they are not about this packet."""

    @abstractmethod
    def is_doubtful(self, verdict: V) -> bool:
        """Whether it counts only once a second reading has given it."""

    @abstractmethod
    def questions(self, claims: Sequence[V]) -> list[Question[V]]:
        """About these doubtful verdicts. A question does not show the first verdict."""

    @abstractmethod
    def confirmed(self, question: Question[V], verdicts: list[V]) -> list[V]:
        """Those verdicts of a second answer that take the place of the question's claims."""

    @abstractmethod
    def record(self, packet: Packet, verdicts: Sequence[V], by: str | None) -> Recorded[V]:
        """Writes the marks. Use `reloaded`, since judging takes minutes."""

    @abstractmethod
    def describe(self, verdict: V) -> str:
        """What is printed when it is recorded, or nothing."""

    @abstractmethod
    def totals(self, recorded: Sequence[Recorded[V]]) -> str:
        """A sentence on what was recorded."""

    @cached_property
    def wanted(self) -> list[CatalogDecision]:
        names = set(capability_names(self.catalog, self.project.config, self.scope.capabilities))
        if not names:
            return self.concerned()
        return [each for each in self.concerned() if names & {*each.capabilities, *each.inferred_capabilities}]

    @cached_property
    def waiting(self) -> list[CatalogDecision]:
        return [decision for decision in self.wanted if self.is_waiting(decision)]

    @property
    def owed(self) -> list[CatalogDecision]:
        """Those of the waiting that fail `--check`."""
        return self.waiting

    @cached_property
    def packets(self) -> list[Packet]:
        tagged_first = sorted(self.waiting, key=is_tagged, reverse=True)
        return self.cut(tagged_first[: self.scope.limit]) if tagged_first else []

    def packet(self, packet_id: str) -> Packet:
        for packet in self.packets:
            if packet.id == packet_id:
                return packet
        causes = "it was answered, its decisions have changed, or it was listed with other options"
        raise WhydocsError(f"no packet '{shorten(packet_id, 40)}' is waiting: {causes}. List the packets again")

    def read(self, packet: Packet, answer: object) -> list[V]:
        return self.accepted(packet, verdicts_in(answer, self.verdict_type))

    def reloaded(self, packet: Packet) -> Catalog:
        """The whole catalog as it is now. Raises if a decision is no longer as the packet shows it."""
        catalog = kept_catalog(self.project)
        for ref in packet.refs:
            for version in self.catalog.with_twin(self.catalog.decisions[ref]):
                now = catalog.decisions.get(version.ref)
                if now is None or text_digest(now) != text_digest(version):
                    raise WhydocsError(f"{version.ref} was edited while it was being judged")
        return catalog
