"""Works out whether each decision holds. Nothing else in whydocs does."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from whydocs.model.catalog import Capability, CatalogDecision, Change, Stage
from whydocs.model.links import Link
from whydocs.model.marks import Mark, MarkKind
from whydocs.model.standing import NOTHING_RECORDED, Standing, StatedStanding, holds
from whydocs.model.verification import DRIFTING, Verification
from whydocs.resolve.supersession import chain_ends
from whydocs.resolve.team_words import team_standing
from whydocs.resolve.verifications import latest_verification

# For each project, its setting `statuses`.
TeamWords = Mapping[str | None, Mapping[str, StatedStanding]]

# What could be taken for markup, an address or a mention. Pages, badges and comments all show the word as it is.
_UNSAFE_IN_A_WORD = re.compile(r"[\s!-&(-+./:-@\[-`{-~]+")


class _Verdict(NamedTuple):
    standing: Standing
    reason: str


@dataclass
class _Record:
    """All that is recorded about one decision. Twins share one."""

    versions: list[CatalogDecision]
    stages: set[Stage]  # of their changes
    stated: dict[Standing, str]  # by their authors, each with the word
    marks: list[Mark] = field(default_factory=list)
    mark_kinds: set[MarkKind] = field(default_factory=set)
    supersedes: list[str] = field(default_factory=list)
    amends: list[str] = field(default_factory=list)
    superseded_by: list[str] = field(default_factory=list)
    amended_by: list[str] = field(default_factory=list)
    proposed_changes: list[str] = field(default_factory=list)

    @cached_property
    def verification(self) -> Verification | None:
        """Ask only once all marks and links are in."""
        return latest_verification(self.marks, self.versions, len(self.amended_by))


def with_standings(
    decisions: Mapping[str, CatalogDecision],
    changes: Mapping[str, Change],
    capabilities: Mapping[str, Capability],
    twins: Mapping[str, str],
    links: Sequence[Link],
    marks: Sequence[Mark],
    statuses: TeamWords,
) -> dict[str, CatalogDecision]:
    """The decisions, each with its twin, links, marks and standing. The links must hold no cycle."""
    judge = _Judge(decisions, changes, capabilities, twins, statuses)
    for mark in marks:
        judge.add_mark(mark)
    for link in links:
        judge.add_link(link)
    return judge.judge_all()


class _Judge:
    def __init__(
        self,
        decisions: Mapping[str, CatalogDecision],
        changes: Mapping[str, Change],
        capabilities: Mapping[str, Capability],
        twins: Mapping[str, str],
        statuses: TeamWords,
    ) -> None:
        self._decisions = decisions
        self._changes = changes
        self._retired = {name for name, capability in capabilities.items() if capability.retired}
        self._twins = twins
        self._statuses = statuses
        self._records: dict[str, _Record] = {}

    def add_mark(self, mark: Mark) -> None:
        if mark.kind == "abandoned":
            return  # it is in the stage of its change
        record = self._record(mark.ref)
        record.marks.append(mark)
        record.mark_kinds.add(mark.kind)

    def add_link(self, link: Link) -> None:
        new, old = self._record(link.new), self._record(link.old)
        self._add(new.supersedes if link.kind == "supersedes" else new.amends, link.old)
        if self._rejection(new):
            return
        if self._plan(new) and not link.is_conceded:
            self._add(old.proposed_changes, link.new)
        else:
            self._add(old.superseded_by if link.kind == "supersedes" else old.amended_by, link.new)

    def judge_all(self) -> dict[str, CatalogDecision]:
        for ref, decision in self._decisions.items():
            if self._needs_a_look(decision):
                self._record(ref)
        verdicts = {ref: self._verdict(record) for ref, record in self._records.items()}
        successors = {ref: record.superseded_by for ref, record in self._records.items() if record.superseded_by}
        ends = chain_ends(successors, lambda ref: _may_hold(verdicts[ref].standing))

        judged = dict(self._decisions)
        for ref, record in self._records.items():
            standing = verdicts[ref].standing
            holds_now = self._distinct(ends.get(ref, ())) if standing == "superseded" else ()
            # A plan that was dropped in its turn proposes nothing.
            plans = [plan for plan in record.proposed_changes if verdicts[plan].standing in ("proposed", "amended")]
            if standing == "superseded" and record.superseded_by and not holds_now:
                reason = "A later decision replaced it, and none of its successors holds today."
            elif standing == "amended" and _has_lapsed_amendment(record, verdicts):
                reason = "A later decision changed a part of it, and no longer holds itself; the rest holds."
            elif plans and verdicts[ref].reason == NOTHING_RECORDED:
                reason = "A plan proposes to change it, but no work on that has begun."
            else:
                reason = verdicts[ref].reason
            judged[ref] = judged[ref]._replace(
                standing=standing,
                reason=reason,
                authors_word=_shown(record.stated["unclear"]) if standing == "unclear" else "",
                supersedes=tuple(record.supersedes),
                amends=tuple(record.amends),
                superseded_by=tuple(record.superseded_by),
                amended_by=tuple(record.amended_by),
                proposed_changes=tuple(plans),
                holds_now=holds_now,
                twin=self._twins.get(ref),
                marks=tuple(mark for mark in record.marks if mark.kind not in ("checked", "verified")),
                verification=record.verification,
                checked_on=max((mark.date for mark in record.marks if mark.kind == "checked"), default=None),
            )
        return judged

    def _needs_a_look(self, decision: CatalogDecision) -> bool:
        """Without a link, a mark or one of these, a decision is simply in force, as most are."""
        if decision.ref in self._twins or decision.written.stated_status or decision.written.stated_standing:
            return True
        change = self._changes[decision.change]
        if change.stated_standing or change.stage in ("planned", "abandoned"):
            return True
        return not self._retired.isdisjoint(decision.capabilities)

    def _verdict(self, record: _Record) -> _Verdict:
        """The first that fits wins."""
        if reason := self._rejection(record):
            return _Verdict("rejected", reason)
        if record.superseded_by:
            return _Verdict("superseded", "A later decision replaces it.")
        if "superseded" in record.stated:
            return _Verdict("superseded", "Its author says that it was superseded, and no successor is linked.")
        if reason := self._retirement(record):
            return _Verdict("retired", reason)
        if "unclear" in record.stated:
            return _Verdict("unclear", _doubt(record))
        if reason := self._drift(record):
            return _Verdict("drifted", reason)
        if record.amended_by:
            return _Verdict("amended", "A later decision changes a part of it; the rest holds.")
        if "amended" in record.stated:
            return _Verdict("amended", "Its author says that a part of it was changed; the rest holds.")
        if reason := self._plan(record):
            return _Verdict("proposed", reason)
        return _Verdict("in-force", NOTHING_RECORDED)

    def _rejection(self, record: _Record) -> str | None:
        if "rejected" in record.stated:
            return "Its author says that it was turned down."
        if "rejected" in record.mark_kinds:
            return "A mark says that it was turned down."
        if record.stages == {"abandoned"}:
            return "Its change was abandoned."
        return None

    def _retirement(self, record: _Record) -> str | None:
        if "retired" in record.mark_kinds:
            return "A mark says that it no longer applies."
        if "retired" in record.stated:
            return "Its author says that it no longer applies."
        capabilities = {name for version in record.versions for name in version.capabilities}
        if capabilities and capabilities <= self._retired:
            return "Every capability that it belongs to was retired."
        return None

    def _drift(self, record: _Record) -> str | None:
        """An amendment that came after the verdict has settled it."""
        found = record.verification
        if found and found.verdict in DRIFTING and len(record.amended_by) <= found.amendments:
            return found.why
        return None

    def _plan(self, record: _Record) -> str | None:
        if "proposed" in record.stated:
            return "Its author has not marked it as accepted."
        if record.stages <= {"planned", "abandoned"}:
            return "Its change is a plan on which no work has begun."
        return None

    def _record(self, ref: str) -> _Record:
        if ref not in self._records:
            refs = sorted({ref, self._twins.get(ref, ref)})
            versions = [self._decisions[each] for each in refs]
            record = _Record(versions, stages=set(), stated={})
            for version in versions:
                change = self._changes[version.change]
                record.stages.add(change.stage)
                record.stated.update(self._stated(version, change))
            self._records.update(dict.fromkeys(refs, record))
        return self._records[ref]

    def _stated(self, decision: CatalogDecision, change: Change) -> Iterator[tuple[Standing, str]]:
        """What its author says of the decision, and of its whole change."""
        said = [(decision.written.stated_standing, decision.written.stated_status)]
        if change.proposal and change.stated_standing:
            said.append((change.stated_standing, str(change.documents[change.proposal].facts["status"])))
        for standing, word in said:
            if standing:
                yield team_standing(word, self._statuses.get(decision.project, {})) or standing, word

    def _add(self, refs: list[str], ref: str) -> None:
        if ref not in refs and self._twins.get(ref) not in refs:
            refs.append(ref)

    def _distinct(self, refs: Iterable[str]) -> tuple[str, ...]:
        distinct: list[str] = []
        for ref in refs:
            self._add(distinct, ref)
        return tuple(distinct)


def _may_hold(standing: Standing) -> bool:
    return holds(standing) or standing == "unclear"


def _doubt(record: _Record) -> str:
    if record.stated["unclear"]:
        return "That is its author's status, and whydocs cannot tell whether it holds."
    doubt = max(version.written.doubt for version in record.versions)
    return f"{doubt.capitalize()}."


def _shown(word: str) -> str:
    return _UNSAFE_IN_A_WORD.sub(" ", word).strip()


def _has_lapsed_amendment(record: _Record, verdicts: Mapping[str, _Verdict]) -> bool:
    return any(verdicts[later].standing in ("superseded", "retired") for later in record.amended_by)
