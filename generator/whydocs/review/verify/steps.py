"""What waits for a verification, and what becomes of a judge's verdicts."""

from collections.abc import Sequence
from itertools import filterfalse
from typing import NamedTuple

from msgspec.structs import replace

from whydocs.code.evidence import with_copies
from whydocs.code.files import CodeFiles
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.config import Project
from whydocs.model.errors import WhydocsError
from whydocs.model.marks import Mark, text_digest
from whydocs.model.verification import Verification
from whydocs.project.paths import relative
from whydocs.query.show import find_reference
from whydocs.query.why.path_keys import is_within
from whydocs.resolve.relevance import is_tagged
from whydocs.review.judge.decisions import DecisionReview
from whydocs.review.judge.review import Packet, Question, Recorded, Scope
from whydocs.review.verify.answers import FalseEvidence, Verdict, only_verdict, verification_of
from whydocs.review.verify.code_review import CodeReview
from whydocs.review.verify.packets import Cutter, entry_of
from whydocs.store import Shelf, key_of


class Choice(NamedTuple):
    """Which decisions are meant, beyond what `Scope` says."""

    refs: tuple[str, ...] = ()
    paths: tuple[str, ...] = ()  # from the root
    again: bool = False  # also those whose verification is current


class _Issued(NamedTuple):
    """A packet that was listed. It can be answered while others are, and again for what was left out."""

    packet: Packet
    decisions: str  # their state when it was cut
    verifications: list[str]  # the file of each one's latest


EVERYTHING = Choice()


class Verify(CodeReview[Verdict, CatalogDecision], DecisionReview[Verdict]):
    name = "verify"
    waiting_word = "unverified"
    remedy = "To settle where the code differs, run 'whydocs verify --walk'."
    verdict_type = Verdict

    def __init__(
        self, project: Project, scope: Scope, catalog: Catalog | None = None, choice: Choice = EVERYTHING
    ) -> None:
        super().__init__(project, scope, catalog)
        self._choice = choice
        self._resembled: dict[str, str] = {}  # known once `concerned` has run
        self._issued = Shelf(project.root).section("verify-packets")

    def concerned(self) -> list[CatalogDecision]:
        decisions = self._named() or lasting_decisions(self.catalog)
        if self._choice.paths:
            decisions = list(filter(self._concerns_paths, decisions))
        if self.scope.since is None:
            return decisions
        from whydocs.review.verify.since import on_this_branch

        touched, self._resembled = on_this_branch(self.project, self._whole, decisions, self.scope.since)
        return [decision for decision in decisions if decision.ref in touched or decision.ref in self._resembled]

    def is_waiting(self, decision: CatalogDecision) -> bool:
        # New code can break a decision and leave its evidence alone.
        if self._choice.again or decision.ref in self._resembled:
            return True
        return not (decision.verification and decision.verification.current)

    @property
    def owed(self) -> list[CatalogDecision]:
        """Likeness never fails a build."""
        return [decision for decision in self.waiting if decision.ref not in self._resembled]

    def cut(self, decisions: Sequence[CatalogDecision]) -> list[Packet]:
        """Sorted by path, the decisions on one file or folder come together."""
        likely = {decision.ref: self._likely_files.of(decision) for decision in decisions}
        for ref in likely.keys() & self._resembled.keys():
            likely[ref] = list(dict.fromkeys([self._resembled[ref], *likely[ref]]))
        in_order = sorted(decisions, key=lambda decision: (likely[decision.ref][:1], decision.change))
        entries = [entry_of(self.catalog, decision, likely[decision.ref]) for decision in in_order]
        packets = [Packet(refs, refs, text) for refs, text in Cutter(self.catalog, self.scope.max_chars).cut(entries)]
        for packet in packets:
            self._issued.write(packet.id, self._as_issued(packet))
        return sorted(packets, key=lambda packet: -sum(is_tagged(self.catalog.decisions[ref]) for ref in packet.refs))

    def packet(self, packet_id: str) -> Packet:
        issued = self._issued.read(packet_id, _Issued) if packet_id.isalnum() else None
        if issued and all(ref in self.catalog.decisions for ref in issued.packet.refs):
            now = self._as_issued(issued.packet)
            states = zip(now.packet.refs, now.verifications, issued.verifications, strict=True)
            unanswered = tuple(ref for ref, state, then in states if state == then)
            if unanswered and now.decisions == issued.decisions:
                return issued.packet._replace(reviewed=unanswered)
        return super().packet(packet_id)

    def accepted(self, packet: Packet, verdicts: list[Verdict]) -> list[Verdict]:
        """A verdict on a twin counts for the one that the packet names. Those on other decisions are dropped."""
        listed: dict[str, str] = {}
        for ref in packet.reviewed:
            listed |= {version.ref: ref for version in self.catalog.with_twin(self.catalog.decisions[ref])}
        return [replace(verdict, ref=listed[verdict.ref]) for verdict in verdicts if verdict.ref in listed]

    def questions(self, claims: Sequence[Verdict]) -> list[Question[Verdict]]:
        by_ref = {claim.ref: claim for claim in claims}
        entries = []
        for ref, claim in by_ref.items():
            decision = self.catalog.decisions[ref]
            entries.append(entry_of(self.catalog, decision, self._likely_files.of(decision), claim.report))
        cutter = Cutter(self.catalog, self.scope.max_chars, second_asking=True)
        return [Question(tuple(by_ref[ref] for ref in refs), text) for refs, text in cutter.cut(entries)]

    def checked(
        self, packet: Packet, verdicts: Sequence[Verdict], files: CodeFiles
    ) -> tuple[dict[str, Verification], list[str]]:
        """The verifications whose evidence is real, by reference, and why the other verdicts are left out."""
        passed, left_out = {}, []
        for ref in packet.reviewed:
            try:
                passed[ref] = verification_of(only_verdict(ref, verdicts), files, self._records.holds)
            except FalseEvidence as fault:
                left_out.append(f"{ref}: {self._without_secrets(str(fault))}")
        return passed, left_out

    def record(self, packet: Packet, verdicts: Sequence[Verdict], by: str | None) -> Recorded[Verdict]:
        from whydocs.write.marks import record_marks

        catalog = self.reloaded(packet)
        files = CodeFiles(self.project.root)
        passed, left_out = self.checked(packet, verdicts, files)
        if not passed:
            return Recorded(left_out=left_out)
        marks = with_copies(files, [Mark("verified", ref, verification=each) for ref, each in passed.items()])
        written = [relative(self.project, file) for file in record_marks(self.project, catalog, marks, by=by)]
        kept = [self._redacted(only_verdict(ref, verdicts)) for ref in passed]
        return Recorded(kept, left_out, len(kept), written)

    def _named(self) -> list[CatalogDecision]:
        """Whatever their standing, since someone asked for just these."""
        named = {}
        for written in self._choice.refs:
            decision = self.catalog.decisions.get(find_reference(self.catalog, written))
            if decision is None:
                raise WhydocsError(f"{written} is in another project; verify it there")
            decision = self.catalog.listed_form(decision)
            named[decision.ref] = decision
        return list(named.values())

    def _concerns_paths(self, decision: CatalogDecision) -> bool:
        """By its likely code, or by the file that records it."""
        own = [decision.phase.path, *self._likely_files.of(decision)]
        return any(is_within(path, wanted) for path in own for wanted in self._choice.paths)

    def _as_issued(self, packet: Packet) -> _Issued:
        decisions = [self.catalog.decisions[ref] for ref in packet.refs]
        texts = [(text_digest(each), each.amended_by) for one in decisions for each in self.catalog.with_twin(one)]
        files = [each.verification.file if each.verification else "" for each in decisions]
        return _Issued(packet, key_of(texts), files)


def lasting_decisions(catalog: Catalog) -> list[CatalogDecision]:
    """Those that the code should follow, with twins once."""
    listed = filterfalse(catalog.is_repeat, catalog.decisions.values())
    return [decision for decision in listed if decision.is_unreversed and not decision.routine]
