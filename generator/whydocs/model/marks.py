"""A mark says something about a decision without editing the file that holds it."""

from collections.abc import Callable
from hashlib import sha256
from typing import Literal, NamedTuple, Protocol

from whydocs.model.records import Decision
from whydocs.model.text import one_line
from whydocs.model.verification import Verification

FORMAT_VERSION = 2

# Stored marks are compared by these lengths, so none may change.
_TITLE_LENGTH = 120
_OPENING_LENGTH = 60
_DIGEST_LENGTH = 12

MarkKind = Literal[
    "superseded-by",  # `other` is the later decision
    "amended-by",  # `other` is the later decision
    "not-reversed-by",  # `other` is a later decision that only looks like a reversal
    "twin",  # `other` is the same decision, written in another file
    "not-twin",  # `other` only looks like the same decision
    "capability",  # `other` is a capability's name
    "retired",
    "rejected",
    "routine",
    "lasting",
    "abandoned",  # `ref` is a change's id
    "checked",  # an audit compared it with the other decisions on its topic
    "verified",  # a judge compared it with the code
    "explained",  # a judge read the code of the capability `ref`, or of its requirement with the anchor `other`
]

PAIR_KINDS: tuple[MarkKind, ...] = ("superseded-by", "amended-by", "not-reversed-by", "twin", "not-twin")


class Mark(NamedTuple):
    kind: MarkKind
    ref: str
    other: str = ""
    why: str = ""
    by: str = ""
    date: str = ""
    # The decisions' texts as they were, to notice that a reference has come to mean another.
    title: str = ""
    opening: str = ""
    other_title: str = ""
    other_opening: str = ""
    path: str = ""
    line: int = 0
    digest: str = ""  # of the whole text that was judged; any edit ends a mark that has one
    follows: str = ""  # for "checked": the name of the last file of checks that its audit knew
    verification: Verification | None = None  # for "verified", whose `digest` is also that of the twin
    replies: tuple[Verification, ...] = ()  # for "explained": its answers to a newcomer's questions

    @property
    def file_name(self) -> str:
        return self.path.rpartition("/")[2]

    def signed(self, verification: Verification) -> Verification:
        return verification._replace(by=self.by, date=self.date, file=self.file_name)

    def each(self, change: Callable[[Verification], Verification]) -> "Mark":
        """With all that a judge found changed, as to redact it."""
        if self.verification is None:
            return self
        return self._replace(verification=change(self.verification), replies=tuple(map(change, self.replies)))


def title_of(title: str) -> str:
    """As much of a title as a mark keeps."""
    return one_line(title)[:_TITLE_LENGTH].rstrip()


def opening_of(rationale: str) -> str:
    """As much of a rationale as a mark keeps. It tells apart decisions with one title."""
    return one_line(rationale[: 10 * _OPENING_LENGTH])[:_OPENING_LENGTH].rstrip()


class _Worded(Protocol):
    """A catalog's decision. The catalog imports this module, so this cannot name its class."""

    @property
    def title(self) -> str: ...
    @property
    def rationale(self) -> str: ...
    @property
    def written(self) -> Decision: ...


def text_digest(decision: _Worded) -> str:
    """Changes with any edit to what a decision says, other than to its white space."""
    if decision.written.file_digest:
        return decision.written.file_digest
    texts = [decision.title, decision.rationale]
    for option in decision.written.alternatives:
        texts += [option.alternative, option.reason]
    return digest_of_words(" ".join(texts))


def digest_of_words(text: str) -> str:
    return sha256(" ".join(text.split()).encode(errors="replace")).hexdigest()[:_DIGEST_LENGTH]


def same_words(one: str, other: str) -> bool:
    """Emphasis, letter case and a closing full stop make no difference."""
    return one == other or _bare(one) == _bare(other)


def _bare(text: str) -> str:
    return text.translate(str.maketrans("", "", "*_` ")).rstrip(".").casefold()
