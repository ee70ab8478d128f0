"""What waits for an explanation, and what becomes of a judge's answers."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from itertools import groupby

from msgspec.structs import replace

from whydocs.code.evidence import with_copies
from whydocs.code.files import CodeFiles
from whydocs.model.accounts import is_system
from whydocs.model.config import Project
from whydocs.model.marks import Mark
from whydocs.model.text import counted, shorten
from whydocs.model.verification import Verification
from whydocs.project.paths import relative
from whydocs.resolve.exclusion import subjects_concerned
from whydocs.resolve.explanations import archived_changes
from whydocs.review.explain.answers import Explanation, Reply, checked_reply
from whydocs.review.explain.packets import Cutter
from whydocs.review.explain.topics import Topic, topics_in
from whydocs.review.judge.review import Packet, Question, Recorded, Scope
from whydocs.review.verify.answers import FalseEvidence, checked_finding, only_verdict
from whydocs.review.verify.code_review import CodeReview
from whydocs.system.notices import warn_once

_QUESTION_CHARACTERS = 80


class Explain(CodeReview[Explanation, Topic]):
    name = "explain"
    noun = "topic"
    waiting_word = "unexplained"
    remedy = "Where the code differs from a requirement, fix the one or the other."
    verdict_type = Explanation

    def __init__(self, project: Project, scope: Scope, *, again: bool = False) -> None:
        super().__init__(project, scope)
        self._again = again
        self._shared = shared = self._whole.shared or self._whole
        withheld = subjects_concerned(shared, shared.changes.keys() - self.catalog.changes.keys())
        if withheld:
            warn_once(
                f"an excluded change may concern {counted(len(withheld), 'topic')}, so no answers are asked for there"
            )
        self._topics = {topic.ref: topic for topic in topics_in(self.catalog, withheld)}

    def concerned(self) -> list[Topic]:
        return list(self._topics.values())

    def is_waiting(self, subject: Topic) -> bool:
        if self._again:
            return True
        if subject.requirement:
            return not subject.requirement.has_current_verdict
        account = self.catalog.accounts.get(subject.subject)
        return account is None or not all(each.current for each in account.verifications())

    def capabilities_of(self, subject: Topic) -> set[str]:
        return {subject.subject}

    def place_of(self, subject: Topic) -> str:
        return f"{subject.requirement.path}:{subject.requirement.written.line}" if subject.requirement else ""

    def topics_of(self, packet: Packet) -> Iterable[str]:
        subject = self._topics[packet.refs[0]].subject
        return [f"{subject} the whole system".strip() if is_system(subject) else subject]

    def cut(self, subjects: Sequence[Topic]) -> list[Packet]:
        return [Packet(refs, refs, text) for refs, text in self._texts(subjects, {})]

    def accepted(self, packet: Packet, verdicts: list[Explanation]) -> list[Explanation]:
        return [verdict for verdict in verdicts if verdict.ref in packet.reviewed]

    def questions(self, claims: Sequence[Explanation]) -> list[Question[Explanation]]:
        by_ref = {claim.ref: claim for claim in claims}
        reports = {ref: claim.report for ref, claim in by_ref.items()}
        texts = self._texts([self._topics[ref] for ref in by_ref], reports)
        return [Question(tuple(by_ref[ref] for ref in refs), text) for refs, text in texts]

    def record(self, packet: Packet, verdicts: Sequence[Explanation], by: str | None) -> Recorded[Explanation]:
        """A mark has the digest of the text that was judged, so an edit in the meantime only makes it lapse."""
        from whydocs.write.marks import record_marks

        files = CodeFiles(self.project.root)
        marks, kept = [], []
        left_out: list[str] = []
        for ref in packet.reviewed:
            try:
                answers = [reply for each in verdicts if each.ref == ref for reply in each.answers]
                verdict = replace(only_verdict(ref, verdicts), answers=answers)
                marks.append(self._mark(verdict, files, left_out))
                kept.append(self._as_recorded(verdict, marks[-1]))
            except FalseEvidence as fault:
                left_out.append(f"{ref}: {fault}")
        written = record_marks(self.project, self._whole, with_copies(files, marks), by=by) if marks else []
        causes = list(map(self._without_secrets, left_out))
        return Recorded(kept, causes, len(kept), [relative(self.project, file) for file in written])

    def totals(self, recorded: Sequence[Recorded[Explanation]]) -> str:
        answers = sum(len(verdict.answers) for each in recorded for verdict in each.verdicts)
        text = super().totals(recorded)
        return f"{text} They have {counted(answers, 'answer')}." if answers else text

    def _as_recorded(self, verdict: Explanation, mark: Mark) -> Explanation:
        redacted = (each.reworded(self._without_secrets) for each in mark.replies)
        answers = [Reply(each.question, each.why) for each in redacted]
        return replace(self._redacted(verdict), answers=answers)

    def _mark(self, verdict: Explanation, files: CodeFiles, left_out: list[str]) -> Mark:
        subject, requirement = self._topics[verdict.ref]
        found = checked_finding(verdict, files, self._records.holds)
        if requirement:
            return Mark("explained", subject, requirement.anchor, digest=requirement.written.digest, verification=found)
        replies = self._replies(verdict, files, left_out)
        if verdict.answers and not replies:
            raise FalseEvidence(f"none of its {counted(len(verdict.answers), 'answer')} has true evidence")
        changes = archived_changes(self._shared)[subject]
        overall = found._replace(importance=verdict.importance, amendments=changes)
        return Mark("explained", subject, verification=overall, replies=replies)

    def _replies(self, verdict: Explanation, files: CodeFiles, left_out: list[str]) -> tuple[Verification, ...]:
        """One with false evidence costs no other."""
        replies: dict[str, Verification] = {}  # by question
        for reply in verdict.answers:
            try:
                checked = checked_reply(reply, files, self._records.holds)
                if replies.setdefault(checked.question, checked) != checked:
                    raise FalseEvidence("the same question has another answer before it")
            except FalseEvidence as fault:
                question = shorten(self._without_secrets(reply.question), _QUESTION_CHARACTERS)
                left_out.append(f"{verdict.ref}, the answer to '{question}': {fault}")
        return tuple(replies.values())

    def _texts(self, topics: Sequence[Topic], reports: Mapping[str, str]) -> Iterator[tuple[tuple[str, ...], str]]:
        for _, together in groupby(topics, key=lambda topic: topic.subject):
            yield from self._cutter.cut(list(together), reports)

    @cached_property
    def _cutter(self) -> Cutter:
        return Cutter(self.catalog, self._likely_files, self.scope.max_chars)
