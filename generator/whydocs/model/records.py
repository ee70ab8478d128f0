"""What one phase of work wrote down. Text fields hold Markdown.

Keyword-only fields that take no part in comparison say where and how a record stood in its file.
"""

from __future__ import annotations

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from whydocs.model.standing import Standing
from whydocs.model.stated_links import StatedLink

if TYPE_CHECKING:
    from pathlib import Path

TagKind = Literal["architectural", "supersedes", "amends"]

# PhaseRecord's field for each of the ten sections, with the heading it is written under, in order.
SECTION_TITLES = {
    "decisions": "Decisions",
    "alternatives": "Alternatives Considered",
    "trade_offs": "Trade-offs",
    "capability_gaps": "Capability Gaps Observed",
    "open_questions": "Open Questions",
    "completed_work": "Completed Work",
    "in_progress": "In Progress",
    "next_steps": "Next Steps",
    "relevant_files": "Relevant Files",
    "summary": "Context",
}


class Tag(NamedTuple):
    kind: TagKind
    value: str


@dataclass(slots=True)
class Decision:
    title: str
    rationale: str = ""
    capability: str | None = None
    supersedes: str | None = None
    further_tags: tuple[Tag, ...] = field(default=(), kw_only=True)  # beyond `capability` and `supersedes`
    line: int = field(default=0, kw_only=True, compare=False, repr=False)
    tag_lines: tuple[int, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    number: int = field(default=0, kw_only=True, compare=False, repr=False)
    # It stands in no place that the format counts. So a short reference means it only if it fits no other decision.
    is_second_round: bool = field(default=False, kw_only=True, compare=False, repr=False)
    # Its author's own label, such as "2a" or "G1", where that says more than its number.
    label: str = field(default="", kw_only=True, compare=False, repr=False)
    # Its author's word for its status, the standing that the word means, and the links that its words state.
    stated_status: str = field(default="", kw_only=True, compare=False, repr=False)
    stated_standing: Standing | None = field(default=None, kw_only=True, compare=False, repr=False)
    stated_links: tuple[StatedLink, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    # Why its standing is unclear, where its form says so and no word does.
    doubt: str = field(default="", kw_only=True, compare=False, repr=False)
    # A record's own tags, category and deciders, by their keys in `DETAILS`.
    details: dict[str, tuple[str, ...]] = field(default_factory=dict, kw_only=True, compare=False, repr=False)
    # What it turned down, where its own text lists that. A log lists alternatives for a whole phase.
    alternatives: tuple[Alternative, ...] = field(default=(), kw_only=True, compare=False, repr=False)
    # Where the decision is a whole file, as an ADR is: the digest of that file's text.
    file_digest: str = field(default="", kw_only=True, compare=False, repr=False)

    @property
    def tags(self) -> list[Tag]:
        tags = [] if self.capability is None else [Tag("architectural", self.capability)]
        if self.supersedes is not None:
            tags.append(Tag("supersedes", self.supersedes))
        return [*tags, *self.further_tags]


@dataclass(slots=True)
class Alternative:
    alternative: str
    reason: str = ""


@dataclass(slots=True)
class TradeOff:
    accepted: str
    over: str = ""
    reason: str = ""


@dataclass(slots=True)
class CapabilityGap:
    failure_type: str
    capability_gap: str
    affected_skill: str
    severity: str


@dataclass(slots=True)
class FileRef:
    path: str
    description: str = ""


if TYPE_CHECKING:
    EntryValue = Decision | Alternative | TradeOff | CapabilityGap | FileRef | str | None
else:
    EntryValue = Any  # the cache holds a position in its place


class Entry(NamedTuple):
    """One list item or other block, as its author wrote it."""

    text: str
    line: int
    form: Literal["bullet", "numbered", "prose", "comment"] = "prose"
    done: bool | None = None  # the state of a check box
    value: EntryValue = None
    number: int = 0  # as written before an item of a numbered list


class Question(NamedTuple):
    """One entry under a heading such as Open Questions."""

    text: str  # with what is nested under it, and without its check box
    line: int
    is_open: bool  # false once it is ticked, struck through or marked as resolved
    key: str  # its bare words, by which a repeat is known


class Section(NamedTuple):
    name: str | None  # a key of SECTION_TITLES, or None for any other heading
    title: str  # empty for what stands above a phase's first section
    line: int
    entries: list[Entry]


@dataclass(slots=True)
class PhaseWriteResult:
    markdown_path: Path | None = None
    sanitized: bool = False  # whether the sanitizer ran, not whether it found anything
    handoff_id: str | None = None
    handoff_local_path: Path | None = None
    warnings: list[str] = field(default_factory=list)


@dataclass(slots=True)
class PhaseRecord:
    change_id: str
    phase_name: str
    agent_type: str
    summary: str
    session_id: str | None = None
    decisions: list[Decision] = field(default_factory=list)
    alternatives: list[Alternative] = field(default_factory=list)
    trade_offs: list[TradeOff] = field(default_factory=list)
    capability_gaps: list[CapabilityGap] = field(default_factory=list)
    open_questions: list[str] = field(default_factory=list)
    completed_work: list[str] = field(default_factory=list)
    in_progress: list[str] = field(default_factory=list)
    next_steps: list[str] = field(default_factory=list)
    relevant_files: list[FileRef] = field(default_factory=list)
    date: str | None = field(default=None, kw_only=True, compare=False, repr=False)
    line: int = field(default=0, kw_only=True, compare=False, repr=False)
    remark: str = field(default="", kw_only=True, compare=False, repr=False)  # the rest of the heading
    sections: list[Section] = field(default_factory=list, kw_only=True, compare=False, repr=False)
    # Its heading is in none of the format's own forms, so the log's other phases get their slugs first.
    is_second_round: bool = field(default=False, kw_only=True, compare=False, repr=False)

    def __post_init__(self) -> None:
        if isinstance(self.session_id, str) and self.session_id.upper() == "N/A":  # how a log spells "none"
            self.session_id = None
