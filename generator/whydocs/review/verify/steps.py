"""What waits for a verification, and what becomes of a judge's verdicts."""

from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import filterfalse
from typing import NamedTuple

from msgspec.structs import replace

from whydocs.code.evidence import with_copies
from whydocs.code.files import CodeFiles
from whydocs.load.kept_catalog import kept_catalog
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.config import Project
from whydocs.model.errors import UsageError, WhydocsError
from whydocs.model.marks import Mark, text_digest
from whydocs.model.text import counted, one_line, shorten
from whydocs.model.verification import DRIFTING, VERDICT_WORDS, Verification
from whydocs.project.paths import relative
from whydocs.query.inquiry import Inquiry
from whydocs.query.show import find_reference
from whydocs.query.why.path_keys import is_within
from whydocs.resolve.relevance import is_tagged
from whydocs.review.judge.review import Packet, Question, Recorded, Review, Scope
from whydocs.review.verify.answers import MOST_PLACES, FalseEvidence, Place, Verdict, verification_of
from whydocs.review.verify.likely_files import LikelyFiles
from whydocs.review.verify.packets import Cutter, entry_of
from whydocs.review.verify.records import Records
from whydocs.secrets.sanitize import sanitize
from whydocs.store import Shelf, key_of

_FEWEST_CHARS = 12_000  # the instructions take up to two thirds of this
_LONGEST_REPORT = 800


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


class Verify(Review[Verdict]):
    name = "verify"
    waiting_word = "unverified"
    reads_code = True
    verdict_type = Verdict

    def __init__(
        self, project: Project, scope: Scope, catalog: Catalog | None = None, choice: Choice = EVERYTHING
    ) -> None:
        if scope.max_chars < _FEWEST_CHARS:
            raise UsageError(f"a packet needs at least {_FEWEST_CHARS:,} characters")
        self._whole = catalog or kept_catalog(project)
        super().__init__(project, scope, self._whole)
        self._choice = choice
        self._resembled: dict[str, str] = {}  # known once `concerned` has run
        self._records = Records(project, self._whole)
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

    def is_doubtful(self, verdict: Verdict) -> bool:
        return verdict.verdict in DRIFTING

    def questions(self, claims: Sequence[Verdict]) -> list[Question[Verdict]]:
        by_ref = {claim.ref: claim for claim in claims}
        entries = []
        for ref, claim in by_ref.items():
            decision = self.catalog.decisions[ref]
            entries.append(entry_of(self.catalog, decision, self._likely_files.of(decision), _report(claim)))
        cutter = Cutter(self.catalog, self.scope.max_chars, second_asking=True)
        return [Question(tuple(by_ref[ref] for ref in refs), text) for refs, text in cutter.cut(entries)]

    def confirmed(self, question: Question[Verdict], verdicts: list[Verdict]) -> list[Verdict]:
        asked = {claim.ref for claim in question.claims}
        return [verdict for verdict in verdicts if verdict.ref in asked]

    def checked(
        self, packet: Packet, verdicts: Sequence[Verdict], files: CodeFiles
    ) -> tuple[dict[str, Verification], list[str]]:
        """The verifications whose evidence is real, by reference, and why the other verdicts are left out."""
        passed, left_out = {}, []
        for ref in packet.reviewed:
            try:
                passed[ref] = verification_of(_only_verdict(ref, verdicts), files, self._records.holds)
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
        marks = [Mark("verified", ref, verification=each) for ref, each in with_copies(files, passed).items()]
        written = [relative(self.project, file) for file in record_marks(self.project, catalog, marks, by=by)]
        kept = [self._redacted(_only_verdict(ref, verdicts)) for ref in passed]
        return Recorded(kept, left_out, len(kept), written)

    def describe(self, verdict: Verdict) -> str:
        return f"{verdict.ref}: {_report(verdict)}" if verdict.verdict in DRIFTING else ""

    def totals(self, recorded: Sequence[Recorded[Verdict]]) -> str:
        counts = Counter(verdict.verdict for each in recorded for verdict in each.verdicts)
        if not counts:
            return "Recorded nothing."
        shares = ", ".join(f"{counts[word]} {word}" for word in VERDICT_WORDS if counts[word])
        text = f"Recorded {counted(counts.total(), 'verdict')}: {shares}."
        if any(counts[word] for word in DRIFTING):
            text += " To settle where the code differs, run 'whydocs verify --walk'."
        return text

    @cached_property
    def _likely_files(self) -> LikelyFiles:
        code = [path for path in CodeFiles(self.project.root).paths if not self._records.holds(path)]
        return LikelyFiles(Inquiry(self.project, self._whole).path_index, code)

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

    def _redacted(self, verdict: Verdict) -> Verdict:
        """To be printed. Its quotes are code."""
        places = [Place(place.path, place.first, place.last, quote="") for place in verdict.evidence]
        return Verdict(verdict.ref, verdict.verdict, self._without_secrets(verdict.why), places)

    def _without_secrets(self, text: str) -> str:
        return sanitize(one_line(text), self.project.config.accepted_secrets).text


def lasting_decisions(catalog: Catalog) -> list[CatalogDecision]:
    """Those that the code should follow, with twins once."""
    listed = filterfalse(catalog.is_repeat, catalog.decisions.values())
    return [decision for decision in listed if decision.is_unreversed and not decision.routine]


def _only_verdict(ref: str, verdicts: Sequence[Verdict]) -> Verdict:
    own = [verdict for verdict in verdicts if verdict.ref == ref]
    if not own:
        raise FalseEvidence("the answer has no verdict on it")
    if any(verdict.verdict != own[0].verdict for verdict in own):
        raise FalseEvidence("the answer has different verdicts on it")
    return own[0]


def _report(verdict: Verdict) -> str:
    places = "".join(f" {place.path}:{place.first}" for place in verdict.evidence[:MOST_PLACES])
    return shorten(f"{verdict.verdict}. {verdict.why}{places}", _LONGEST_REPORT)
