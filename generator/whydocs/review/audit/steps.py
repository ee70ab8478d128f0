"""The audit, as the steps that a judge is taken through."""

from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse

from msgspec.structs import replace

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.marks import text_digest
from whydocs.model.text import counted
from whydocs.query.related.history import read_history
from whydocs.query.related.pairs import Pairs
from whydocs.query.related.suspects import pairs_of
from whydocs.review.audit.answers import Verdict, about_known
from whydocs.review.audit.confirming import confirming_questions
from whydocs.review.audit.packets import cut_packets, instructions
from whydocs.review.audit.recording import is_recorded, record_packet
from whydocs.review.judge.decisions import DecisionReview
from whydocs.review.judge.review import Packet, Question, Recorded
from whydocs.review.pairing import pair
from whydocs.review.revision import open_past
from whydocs.store import Shelf, key_of
from whydocs.system.locks import locked


class Audit(DecisionReview[Verdict]):
    name = "audit"
    waiting_word = "unchecked"
    reads_code = False
    verdict_type = Verdict

    @cached_property
    def pairs(self) -> Pairs:
        return pairs_of(self.catalog, self.project)

    def concerned(self) -> list[CatalogDecision]:
        listed = list(filterfalse(self.catalog.is_repeat, self.catalog.decisions.values()))
        if self.scope.since is None:
            return listed
        with open_past(self.project) as past:
            earlier = past.catalog_at(past.commits(self.scope.since, merge_base=True), "tags")
        touched = self.catalog.decisions.keys() - _as_they_were(earlier, self.catalog)
        return [decision for decision in listed if decision.ref in touched or decision.twin in touched]

    def is_waiting(self, decision: CatalogDecision) -> bool:
        return not decision.checked_on

    def cut(self, decisions: Sequence[CatalogDecision]) -> list[Packet]:
        unchecked = {decision.ref for decision in decisions}
        size = self.scope.max_chars
        record = (self.catalog.digest, list(self.catalog.decisions), read_history(self.project, self.catalog))
        key = key_of(record, sorted(unchecked), size, instructions())
        shelf = Shelf(self.project.root)
        return shelf.get("audit-packets", key, list[Packet], lambda: cut_packets(self.pairs, unchecked, size))

    def accepted(self, packet: Packet, verdicts: list[Verdict]) -> list[Verdict]:
        known = {}
        for ref in packet.refs:
            for version in self.catalog.with_twin(self.catalog.decisions[ref]):
                known[version.ref] = ref
        return about_known(verdicts, known)

    def is_doubtful(self, verdict: Verdict) -> bool:
        return not is_recorded(self.catalog, verdict)

    def questions(self, claims: Sequence[Verdict]) -> list[Question[Verdict]]:
        """A judge may swap old and new, so each pair is asked about in the order of its dates."""
        if not claims:
            return []
        in_order = {}
        for claim in claims:
            if not self.pairs.may_precede(claim.old, claim.new):
                claim = replace(claim, old=claim.new, new=claim.old)
            in_order[claim.old, claim.new] = claim
        return confirming_questions(self.pairs, list(in_order.values()), self.scope.max_chars)

    def confirmed(self, question: Question[Verdict], verdicts: list[Verdict]) -> list[Verdict]:
        """A verdict on a pair that was not asked about has been read only once, so it does not count."""
        asked = set()
        for claim in question.claims:
            asked.add((claim.old, claim.new))
            # An answer that goes against the dates is passed on too, so that recording names it.
            if not self.pairs.may_precede(claim.new, claim.old):
                asked.add((claim.new, claim.old))
        return [verdict for verdict in verdicts if (verdict.old, verdict.new) in asked]

    def record(self, packet: Packet, verdicts: Sequence[Verdict], by: str | None) -> Recorded[Verdict]:
        # Two files of checks that were written at once would look as if they came from two branches.
        with locked(self.project.root):
            return record_packet(self.project, self.reloaded(packet), self.pairs, packet, verdicts, by)

    def describe(self, verdict: Verdict) -> str:
        words = "obsolete since" if verdict.verdict == "obsolete" else f"{verdict.verdict} by"
        return f"{verdict.old} is {words} {verdict.new}\n  {verdict.why}".rstrip()

    def totals(self, recorded: Sequence[Recorded[Verdict]]) -> str:
        reversals = counted(sum(len(each.verdicts) for each in recorded), "reversal")
        text = f"Checked {counted(sum(each.checked for each in recorded), 'decision')} and recorded {reversals}."
        if settled := sum(each.settled for each in recorded):
            text += f" A tag or a mark had already settled {counted(settled, 'other pair')}."
        return text


def _as_they_were(earlier: Catalog, now: Catalog) -> set[str]:
    """The decisions that have the same text as then, and have lost no check."""
    refs = set()
    for old_ref, ref in pair(earlier.decisions.values(), now.decisions.values()).items():
        before, after = earlier.decisions[old_ref], now.decisions[ref]
        has_lost_check = before.checked_on and not after.checked_on
        if text_digest(before) == text_digest(after) and not has_lost_check:
            refs.add(ref)
    return refs
