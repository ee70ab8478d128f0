"""How a capability, or a whole system, works today, as a judge read it in the code."""

from collections.abc import Callable, Iterator
from typing import NamedTuple
from urllib.parse import quote

from whydocs.model.references import UniqueNames, phase_slug
from whydocs.model.requirements import capability_folder, capability_ref, project_of
from whydocs.model.text import counted
from whydocs.model.verification import DRIFTING, Verification, evidence_data


class Answer(NamedTuple):
    """To one question that a newcomer would ask."""

    subject: str
    anchor: str
    found: Verification  # its `why` is the answer

    @property
    def ref(self) -> str:
        return f"{capability_ref(self.subject)}#{self.anchor}"

    @property
    def url(self) -> str:
        return f"{quote(account_folder(self.subject))}#{self.anchor}"


class Account(NamedTuple):
    """Nobody vouches for a model's words but their evidence. So they are shown only while that is unchanged."""

    subject: str  # a capability's name, or a `system_name`
    overall: Verification
    replies: tuple[Verification, ...] = ()  # each with a question

    @property
    def summary(self) -> str:
        return self.overall.why if self.overall.current else ""

    @property
    def is_unused(self) -> bool:
        """Whether its code is gone, or nothing calls it."""
        return self.overall.verdict in DRIFTING and self.overall.current

    @property
    def answers(self) -> list[Answer]:
        return [answer for answer in self.all_answers if answer.found.current]

    @property
    def all_answers(self) -> list[Answer]:
        """With those that have lapsed."""
        anchors = UniqueNames("-")
        return [Answer(self.subject, anchors.claim(f"how-{phase_slug(each.question)}"), each) for each in self.replies]

    @property
    def lapsed(self) -> int:
        """How many answers are left out."""
        return sum(not each.current for each in self.replies)

    @property
    def omission(self) -> str:
        """A sentence on the answers that have lapsed, or nothing."""
        return f"Left out, since the code has changed: {counted(self.lapsed, 'answer')}." if self.lapsed else ""

    def verifications(self) -> Iterator[Verification]:
        yield self.overall
        yield from self.replies

    def each(self, change: Callable[[Verification], Verification]) -> "Account":
        return Account(self.subject, change(self.overall), tuple(map(change, self.replies)))


def system_name(project: str | None) -> str:
    """Stands where a capability's name would, for all of a project."""
    return f"{project}:" if project else ""


def is_system(subject: str) -> bool:
    return not subject.rpartition(":")[2]


def account_folder(subject: str) -> str:
    """Of the page that shows it."""
    if not is_system(subject):
        return capability_folder(subject)
    project = project_of(subject)
    return f"projects/{project}/how-it-works/" if project else "how-it-works/"


def account_data(account: Account) -> dict[str, object]:
    """Its one JSON shape."""
    return {
        "ref": capability_ref(account.subject),
        "capability": None if is_system(account.subject) else account.subject,
        "summary": account.summary or None,
        "unused": account.is_unused,
        "by": account.overall.by,
        "date": account.overall.date,
        "url": quote(account_folder(account.subject)),
        "answers": list(map(answer_data, account.answers)),
        "lapsed": account.lapsed,
    }


def answer_data(answer: Answer) -> dict[str, object]:
    found = answer.found
    return {
        "ref": answer.ref,
        "question": found.question,
        "answer": found.why,
        "evidence": evidence_data(found),
        "url": answer.url,
    }
