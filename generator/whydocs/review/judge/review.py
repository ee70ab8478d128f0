"""What a command must say about itself to have its decisions, or other subjects, judged."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from hashlib import sha256
from typing import ClassVar, Generic, NamedTuple, TypeVar

from whydocs.load.kept_catalog import kept_catalog
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.errors import UsageError, WhydocsError
from whydocs.model.text import shorten
from whydocs.query.filters import capability_names
from whydocs.resolve.exclusion import published
from whydocs.review.judge.answers import V, verdicts_in
from whydocs.review.unread import refuse_unread

S = TypeVar("S")  # what is judged; it has a `ref`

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


class Review(ABC, Generic[V, S]):
    """What waits for a judge at one moment. Changes that `exclude` hides take no part, so no judge sees them."""

    name: ClassVar[str]  # the command
    noun: ClassVar[str]  # for a subject; its plural is a key in JSON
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
    def concerned(self) -> list[S]:
        """All that should have been judged, with twins once. This is where `scope.since` counts."""

    @abstractmethod
    def is_waiting(self, subject: S) -> bool: ...

    @abstractmethod
    def cut(self, subjects: Sequence[S]) -> list[Packet]:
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
        """Writes the marks. Judging takes minutes, so the files may have changed."""

    @abstractmethod
    def describe(self, verdict: V) -> str:
        """What is printed when it is recorded, or nothing."""

    @abstractmethod
    def totals(self, recorded: Sequence[Recorded[V]]) -> str:
        """A sentence on what was recorded."""

    @abstractmethod
    def capabilities_of(self, subject: S) -> set[str]: ...

    @abstractmethod
    def place_of(self, subject: S) -> str:
        """Its file and line, or nothing."""

    @abstractmethod
    def topics_of(self, packet: Packet) -> Iterable[str]:
        """What a list of packets says that it is about."""

    def by_urgency(self, subjects: list[S]) -> list[S]:
        """`scope.limit` takes the first."""
        return subjects

    @cached_property
    def wanted(self) -> list[S]:
        names = set(capability_names(self.catalog, self.project.config, self.scope.capabilities))
        if not names:
            return self.concerned()
        return [each for each in self.concerned() if names & self.capabilities_of(each)]

    @cached_property
    def waiting(self) -> list[S]:
        return list(filter(self.is_waiting, self.wanted))

    @property
    def owed(self) -> list[S]:
        """Those of the waiting that fail `--check`."""
        return self.waiting

    @cached_property
    def packets(self) -> list[Packet]:
        return self.cut(self.by_urgency(self.waiting)[: self.scope.limit]) if self.waiting else []

    def packet(self, packet_id: str) -> Packet:
        for packet in self.packets:
            if packet.id == packet_id:
                return packet
        causes = f"it was answered, its {self.noun}s have changed, or it was listed with other options"
        raise WhydocsError(f"no packet '{shorten(packet_id, 40)}' is waiting: {causes}. List the packets again")

    def read(self, packet: Packet, answer: object) -> list[V]:
        return self.accepted(packet, verdicts_in(answer, self.verdict_type))
