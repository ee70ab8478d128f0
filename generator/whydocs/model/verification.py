"""What a judge found when it read the code behind a decision, a requirement or a capability."""

import re
from collections.abc import Callable
from typing import Literal, NamedTuple

CodeVerdict = Literal["holds", "detail", "differs", "gone", "uncheckable"]
Importance = Literal["key", "normal", "routine"]

CONFIRMING: tuple[CodeVerdict, ...] = ("holds", "detail")
NEED_EVIDENCE: tuple[CodeVerdict, ...] = ("holds", "detail", "differs")
DRIFTING: tuple[CodeVerdict, ...] = ("differs", "gone")

VERDICT_WORDS: dict[CodeVerdict, str] = {
    "holds": "the code does this",
    "detail": "the code does this, but a detail differs",
    "differs": "the code differs",
    "gone": "nothing of it is in the code",
    "uncheckable": "the code gives no evidence either way",
}

# A judge is named after its program, and these say nothing about who judged.
_NO_NAME = re.compile(r"|unknown|judge(\.\w+)?|python[\d.]*|node|(ba|z)?sh|uvx?|npx", re.IGNORECASE)


class Evidence(NamedTuple):
    """Some lines of one file. It holds none of their text."""

    path: str
    first: int
    last: int
    fingerprint: str
    # How often the same lines stood in their file, and in all files. A copy must not pass for the edited original.
    copies: tuple[int, int] = (1, 1)
    is_found: bool = False  # if so, the place is today's; else it is the one that was recorded

    @property
    def place(self) -> str:
        lines = f"{self.first}" if self.first == self.last else f"{self.first}-{self.last}"
        return f"{self.path}:{lines}"


class Verification(NamedTuple):
    verdict: CodeVerdict
    why: str
    evidence: tuple[Evidence, ...] = ()
    statement: str = ""
    question: str = ""
    importance: Importance | None = None
    capabilities: tuple[str, ...] = ()
    amendments: int = 0  # how many later decisions had amended this one, or archived changes this capability
    by: str = ""
    date: str = ""
    file: str = ""  # the name of its file of marks
    is_outdated: bool = False  # the decision was edited or amended since

    def reworded(self, change: Callable[[str], str]) -> "Verification":
        """With each of the judge's sentences changed, as to redact it."""
        return self._replace(why=change(self.why), statement=change(self.statement), question=change(self.question))

    def moved(self, change: Callable[[str], str]) -> "Verification":
        """With each path of its evidence changed, as to start from another folder."""
        return self._replace(evidence=tuple(each._replace(path=change(each.path)) for each in self.evidence))

    @property
    def current(self) -> bool:
        return not self.is_outdated and all(each.is_found for each in self.evidence)

    @property
    def confirms(self) -> bool:
        """Whether today's code is known to do what was decided."""
        return self.verdict in CONFIRMING and self.current

    @property
    def places(self) -> list[Evidence]:
        """The evidence that is still in the code."""
        return [each for each in self.evidence if each.is_found]

    @property
    def judge(self) -> str:
        return "a judge" if _NO_NAME.fullmatch(self.by) else self.by

    @property
    def finding(self) -> str:
        """The verdict as a sentence, which stays true when the code changes."""
        return f"On {self.date}, {self.judge} found that {VERDICT_WORDS[self.verdict]}."

    @property
    def caveat(self) -> str:
        """What whoever follows the decision must know, where it has not drifted."""
        return f"A detail differs in the code: {self.why}" if self.verdict == "detail" else ""

    @property
    def lapse(self) -> str:
        """Why it is not current, or nothing."""
        if self.is_outdated:
            return "The decision has changed since."
        return "" if self.current else "That code has changed since."


def verification_data(verification: Verification) -> dict[str, object]:
    return {
        "verdict": verification.verdict,
        "why": verification.why,
        "by": verification.by,
        "date": verification.date,
        "current": verification.current,
        "evidence": evidence_data(verification),
    }


def evidence_data(verification: Verification) -> list[dict[str, object]]:
    return [{"path": each.path, "first": each.first, "last": each.last} for each in verification.places]
