"""What a judge says about a requirement, a capability or a whole system."""

from collections.abc import Callable

import msgspec

from whydocs.code.files import CodeFiles
from whydocs.model.verification import Importance, Verification
from whydocs.review.verify.answers import FalseEvidence, Finding, Place, checked_finding, sentence


class Reply(msgspec.Struct):
    question: str
    answer: str
    evidence: list[Place] = []


class Explanation(Finding):
    importance: Importance | None = None
    answers: list[Reply] = msgspec.field(default_factory=list)


def checked_reply(reply: Reply, files: CodeFiles, is_record: Callable[[str], bool]) -> Verification:
    if not (reply.question.strip() and reply.answer.strip() and reply.evidence):
        raise FalseEvidence("it needs a question, an answer and evidence")
    found = checked_finding(Finding("", "holds", reply.answer, reply.evidence), files, is_record)
    return found._replace(question=sentence(reply.question))
