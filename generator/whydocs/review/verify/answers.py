"""A judge's verdict on the code, and the checks that its evidence must pass."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import msgspec

from whydocs.code.files import CodeFiles
from whydocs.code.fingerprints import fingerprint_of, squeezed
from whydocs.model.errors import WhydocsError
from whydocs.model.text import one_line, shorten
from whydocs.model.verification import NEED_EVIDENCE, CodeVerdict, Evidence, Importance, Verification

MOST_PLACES = 3
MOST_LINES = 12

_SHORTEST_PART_OF_A_LINE = 20  # a judge may see only the start of a long line
_LONGEST_SENTENCE = 500
_LONGEST_PATH = 200
_LONGEST_REPORT = 800


class Place(msgspec.Struct):
    path: str
    first: int
    last: int
    quote: str


class Finding(msgspec.Struct):
    ref: str
    verdict: CodeVerdict
    why: str
    evidence: list[Place] = []

    @property
    def report(self) -> str:
        places = "".join(f" {place.path}:{place.first}" for place in self.evidence[:MOST_PLACES])
        return shorten(f"{self.verdict}. {self.why}{places}", _LONGEST_REPORT)


F = TypeVar("F", bound=Finding)


class Verdict(Finding):
    """On a decision."""

    statement: str = ""
    question: str | None = None
    importance: Importance | None = None
    capabilities: list[str] | None = None


class FalseEvidence(WhydocsError):
    """Nothing is recorded for this one verdict."""


def only_verdict(ref: str, verdicts: Sequence[F]) -> F:
    own = [verdict for verdict in verdicts if verdict.ref == ref]
    if not own:
        raise FalseEvidence("the answer has no verdict on it")
    if any(verdict.verdict != own[0].verdict for verdict in own):
        raise FalseEvidence("the answer has different verdicts on it")
    return own[0]


def checked_finding(finding: Finding, files: CodeFiles, is_record: Callable[[str], bool]) -> Verification:
    if not finding.why.strip():
        raise FalseEvidence("'why' is empty")
    if not finding.evidence and finding.verdict in NEED_EVIDENCE:
        raise FalseEvidence(f"the verdict '{finding.verdict}' needs evidence")
    if len(finding.evidence) > MOST_PLACES:
        raise FalseEvidence(f"it gives more than {MOST_PLACES} places as evidence")
    evidence = [_evidence(place, files, is_record) for place in finding.evidence]
    return Verification(finding.verdict, sentence(finding.why), tuple(dict.fromkeys(evidence)))


def verification_of(verdict: Verdict, files: CodeFiles, is_record: Callable[[str], bool]) -> Verification:
    return checked_finding(verdict, files, is_record)._replace(
        statement=sentence(verdict.statement),
        question=sentence(verdict.question or ""),
        importance=verdict.importance,
        capabilities=tuple(verdict.capabilities or ()),
    )


def sentence(text: str) -> str:
    """Shortening could cut a secret so that it is no longer recognised."""
    if len(text) > _LONGEST_SENTENCE:
        raise FalseEvidence(f"one of its sentences is longer than {_LONGEST_SENTENCE} characters")
    return one_line(text)


def _evidence(place: Place, files: CodeFiles, is_record: Callable[[str], bool]) -> Evidence:
    name = shorten(place.path, _LONGEST_PATH)
    path = "" if "\0" in place.path else files.followed(place.path.replace("\\", "/"))
    if path not in files:
        raise FalseEvidence(f"'{name}' is no file of this repository, or git ignores it")
    if is_record(path):
        raise FalseEvidence(f"'{name}' is a record of decisions, and no code")
    lines = files.lines(path)
    if lines is None:
        raise FalseEvidence(f"'{name}' cannot be read as text")
    if not 1 <= place.first <= place.last <= len(lines):
        raise FalseEvidence(f"'{name}' has no lines {place.first} to {place.last}")
    if place.last - place.first >= MOST_LINES:
        raise FalseEvidence(f"{name}:{place.first}-{place.last} is more than {MOST_LINES} lines")
    cited = lines[place.first - 1 : place.last]
    if not _starts_with(cited, place.quote):
        elsewhere = [number for number, line in enumerate(lines, start=1) if _starts_with([line], place.quote)]
        hint = f", but that of line {elsewhere[0]}" if len(elsewhere) == 1 else ""
        raise FalseEvidence(f"the quote is not the text of {name}:{place.first}{hint}")
    while not cited[-1].strip():
        cited.pop()
    return Evidence(path, place.first, place.first + len(cited) - 1, fingerprint_of(cited))


def _starts_with(lines: list[str], quote: str) -> bool:
    first_line, quoted = squeezed(lines[0]), squeezed(quote)
    is_enough = len(quoted) >= min(len(first_line), _SHORTEST_PART_OF_A_LINE)
    return bool(first_line) and is_enough and squeezed("".join(lines)).startswith(quoted)
