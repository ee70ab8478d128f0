"""All that a project has recorded, resolved. Paths are relative to the root, with forward slashes.

Where there are several projects, the ids of changes and the names of capabilities start with `<project>:`.
"""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from urllib.parse import quote

from whydocs.model.accounts import Account
from whydocs.model.diagnostics import Diagnostic
from whydocs.model.document import Document, TaskCount
from whydocs.model.marks import Mark
from whydocs.model.members import Member
from whydocs.model.records import Decision, PhaseRecord
from whydocs.model.requirements import Requirement, RequirementEdit
from whydocs.model.standing import NOTHING_RECORDED, STANDING_WORDS, VERIFIED_WORD, Standing, holds
from whydocs.model.verification import Evidence, Verification

Source = Literal["session-log", "design", "episode", "adr"]

# An area is a folder under changes/ that only groups changes.
ChangeKind = Literal["change", "episode", "adr", "area"]

# A change is "planned" while it has a proposal or tasks and shows no work.
Stage = Literal["planned", "in-progress", "archived", "abandoned"]


class Phase(NamedTuple):
    slug: str
    source: Source
    path: str
    date: str | None
    record: PhaseRecord
    former_slug: str | None = None  # the slug without its vowel signs, which older references and addresses use

    @property
    def anchor(self) -> str:
        # A phase named "Plan D1" must not take the anchor of Plan's first decision.
        last_word = self.slug.rpartition("-")[2]
        if last_word[:1] == "d" and last_word[1:].isdigit():
            return f"{self.slug}--phase"
        return self.slug


class Change(NamedTuple):
    """What has a page of its own: an OpenSpec change, an episode or an ADR."""

    id: str
    folder: str  # for an episode or an ADR, its file
    archived: bool
    date: str | None  # of its latest activity
    phases: tuple[Phase, ...]
    documents: Mapping[str, Document]  # by path
    delta_capabilities: tuple[str, ...] = ()
    proposal: str | None = None  # a key of `documents`
    episode: Mapping[str, str | list[str]] | None = None  # an episode's front matter
    kind: ChangeKind = "change"
    stage: Stage = "in-progress"
    archived_on: str | None = None
    design: str | None = None  # a key of `documents`, also where the design yields no decision
    task_files: tuple[str, ...] = ()  # keys of `documents`
    tasks: TaskCount | None = None
    delta_specs: tuple[str, ...] = ()  # paths
    marks: tuple[Mark, ...] = ()  # those that abandon it
    stated_standing: Standing | None = None  # where its proposal says that it has ended
    began: str | None = None  # as its own files say, so archiving does not change it
    sure_names: tuple[str, ...] = ()  # if it shares its name: those that fit it alone, the best last
    id_by_folder: str | None = None  # where the order of the folders gives another id, which users may have stored
    project: str | None = None

    @property
    def url(self) -> str:
        return change_url(self.id, self.project)

    def requirement_edits(self) -> Iterator[tuple[str, RequirementEdit]]:
        """Each after its capability. Only the depth "full" reads them."""
        for capability, path in zip(self.delta_capabilities, self.delta_specs, strict=True):
            if path in self.documents:
                yield from ((capability, edit) for edit in self.documents[path].edits)


class CatalogDecision(NamedTuple):
    """The one shape of a decision. Its standing is worked out in `resolve/`, and everything else only shows it."""

    ref: str
    change: str
    phase: Phase
    number: int
    title: str
    rationale: str
    line: int
    written: Decision  # as its reader found it
    capabilities: tuple[str, ...] = ()  # tagged, marked or given by its verification, and valid
    inferred_capabilities: tuple[str, ...] = ()  # what an untagged decision seems to be about
    standing: Standing = "in-force"
    reason: str = NOTHING_RECORDED  # one plain sentence that names no other decision
    authors_word: str = ""  # where its standing is unclear: its status, without any sign of markup
    supersedes: tuple[str, ...] = ()  # what it replaces or, while it is proposed, would replace
    amends: tuple[str, ...] = ()
    superseded_by: tuple[str, ...] = ()  # only decisions that took effect
    amended_by: tuple[str, ...] = ()
    proposed_changes: tuple[str, ...] = ()  # plans that would supersede or amend it
    holds_now: tuple[str, ...] = ()  # if it is superseded: the ends of its chains that still hold
    doubted_by: tuple[str, ...] = ()  # decisions whose prose says that they replace it, with no tag
    twin: str | None = None  # the same decision in the change's other file (log or design)
    routine: bool = False
    marks: tuple[Mark, ...] = ()  # about it or its twin, oldest first, without checks and verifications
    checked_on: str | None = None  # the day of the last audit that covered it or its twin
    project: str | None = None
    verification: Verification | None = None  # the latest of it or its twin

    @property
    def standing_words(self) -> str:
        return VERIFIED_WORD if self.is_verified else self.lasting_words

    @property
    def lasting_words(self) -> str:
        """Never "Verified", which an edit to the code can end."""
        return f"“{self.authors_word}”" if self.authors_word else STANDING_WORDS[self.standing]

    @property
    def is_verified(self) -> bool:
        """This depends on today's code, so committed pages never ask."""
        return self.standing == "in-force" and self.verification is not None and self.verification.confirms

    @property
    def is_placed_by_model(self) -> bool:
        """Whether its capabilities come from its verification, and not from a tag or a mark."""
        return self.verification is not None and bool(self.verification.capabilities)

    @property
    def is_unreversed(self) -> bool:
        """Whether it may hold on paper, whatever the code does."""
        return self.holds or self.standing in ("drifted", "unclear")

    @property
    def holds(self) -> bool:
        return holds(self.standing)

    @property
    def superseded(self) -> bool:
        return self.standing == "superseded"

    @property
    def label(self) -> str:
        """Its author's own label, such as `2a`, or nothing."""
        return self.written.label

    @property
    def anchor(self) -> str:
        return f"{self.phase.slug}-d{self.number}"

    @property
    def url(self) -> str:
        return f"{change_url(self.change, self.project)}#{self.anchor}"


class Capability(NamedTuple):
    name: str
    spec: str | None  # the main spec's file, else the first delta's
    proposed: bool  # only delta specs declare it, and it was never retired
    retired: bool = False
    project: str | None = None
    is_archived: bool = False  # an archived change declares it

    @property
    def remark(self) -> str:
        """Empty for one in the main specs. What an archived change declares is no mere proposal."""
        if self.retired:
            return "retired"
        if not self.proposed:
            return ""
        return "no main spec" if self.is_archived else "proposed"


@dataclass(frozen=True)
class Catalog:
    changes: Mapping[str, Change]  # by id, newest first
    decisions: Mapping[str, CatalogDecision]  # by reference, newest first; within a phase, as written
    capabilities: Mapping[str, Capability]
    diagnostics: tuple[Diagnostic, ...]
    merge_logs: Mapping[str, Document]  # by path, newest first
    specs: Mapping[str, Document]  # by path
    # By capability, and only at the depth "full".
    requirements: Mapping[str, tuple[Requirement, ...]] = field(default_factory=dict)
    accounts: Mapping[str, Account] = field(default_factory=dict)  # by subject
    marks: tuple[Mark, ...] = ()  # the valid ones, oldest first, with today's full references
    evidence_digest: str = ""  # of the verifications' evidence as it was recorded; empty if there is none
    last_audit: str = ""  # the name of the file of checks that the next audit follows
    projects: Mapping[str, Member] = field(default_factory=dict)  # empty where references have no prefix
    # Seen from inside one project of a monorepo: its siblings' decisions that links lead to. They have no page here.
    elsewhere: Mapping[str, CatalogDecision] = field(default_factory=dict)
    changes_elsewhere: Mapping[str, Change] = field(default_factory=dict)
    own_name: str | None = None  # what those siblings call this project
    excluded_by_top: frozenset[str] = frozenset()  # the changes that settings above their project exclude
    # Where some files are private, such as those that git ignores: the catalog that the other files make.
    shared: "Catalog | None" = None
    digest: str = ""  # changes whenever the files, the settings or the code that made the catalog do

    def linked(self, ref: str) -> CatalogDecision:
        """The decision at the other end of a link."""
        return self.decisions.get(ref) or self.elsewhere[ref]

    def evidence(self) -> list[Evidence]:
        """All places that a judge has cited."""
        found = [decision.verification for decision in self.decisions.values()]
        found += [each.verification for own in self.requirements.values() for each in own]
        found += [each for account in self.accounts.values() for each in account.verifications()]
        return list(dict.fromkeys(place for each in filter(None, found) for place in each.evidence))

    def with_twin(self, decision: CatalogDecision) -> list[CatalogDecision]:
        twin = self.decisions.get(decision.twin or "")
        return [decision, twin] if twin else [decision]

    def listed_form(self, decision: CatalogDecision) -> CatalogDecision:
        """The decision itself, or the twin that lists show for it."""
        return self.with_twin(decision)[-1] if self.is_repeat(decision) else decision

    def is_repeat(self, decision: CatalogDecision) -> bool:
        """Whether lists leave this decision out because its twin stands for it. Of two twins, just one is a repeat."""
        twin = self.decisions.get(decision.twin or "")
        if twin is None:
            return False
        return _claim_to_be_listed(decision) < _claim_to_be_listed(twin)


def _claim_to_be_listed(decision: CatalogDecision) -> tuple[bool, bool, bool, str]:
    has_tags = bool(decision.written.tags)
    return bool(decision.capabilities), has_tags, decision.phase.source != "design", decision.ref


def change_folder(change_id: str, *, has_prefix: bool) -> str:
    """Of its page. A project's prefix becomes a folder, and any other colon is part of the name."""
    path = change_id.replace(":", "/", 1) if has_prefix else change_id
    # The folder above has a page in a file of that name.
    parts = [f"{part}_" if part == "index.html" else part for part in path.split("/")]
    return f"sessions/{'/'.join(parts)}/"


def change_url(change_id: str, project: str | None) -> str:
    return quote(change_folder(change_id, has_prefix=project is not None))
