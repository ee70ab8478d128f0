"""The answer to a search, as lines and as JSON."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from whydocs.markdown.excerpt import text_excerpt, title_excerpt
from whydocs.model.accounts import Answer, answer_data
from whydocs.model.catalog import Catalog, Change
from whydocs.model.decision_json import decision_data
from whydocs.model.requirements import Requirement, project_of, requirement_data, subject_of
from whydocs.model.text import one_line
from whydocs.query.search.findings import Finding
from whydocs.query.search.ranking import FITTING_SHARE
from whydocs.query.wording import (
    ANSWER_WORDS,
    answer_lines,
    history_lines,
    remarks,
    requirement_words,
    standing_lines,
    statement_line,
    warning_lines,
)

_EXCERPT_CHARACTERS = 300
_JUDGED_HITS = 5
_NAMED_WORDS = 5
NAMED_GUESSES = 3
_KIND_WORDS = {"alternative": "rejected alternative", "question": "open question", "proposal": "proposal"}
_STAGE_WORDS = {"planned": "in a plan", "abandoned": "in an abandoned change"}


class Hit(NamedTuple):
    finding: Finding
    score: float  # above 0; higher is better
    share: float  # of the question's words, from 0 to 1

    @property
    def fits(self) -> bool:
        """False where it only shares a word or two with the question."""
        return self.share >= FITTING_SHARE


class Results(NamedTuple):
    hits: list[Hit]  # best first
    unknown_words: list[str]  # of the question, found nowhere in the project
    limit: str = ""  # where the search was not as asked: a word was guessed, or meaning was not available

    @property
    def fit(self) -> bool:
        return any(hit.fits for hit in self.hits[:_JUDGED_HITS])

    def warning(self) -> str:
        """What keeps a reader from taking the nearest text for an answer, or nothing."""
        if self.fit or not self.hits:
            return ""
        quoted = [f"'{word}'" for word in self.unknown_words[:_NAMED_WORDS]]
        cause = f": nothing recorded mentions {' or '.join(quoted)}" if quoted else ""
        return f"Nothing fits well{cause}. What follows is only the nearest."


def guess_remark(guessed: Mapping[str, Sequence[str]]) -> str:
    """A guess can be wrong, so the reader is always told."""
    sentences = []
    for word, meant in list(guessed.items())[:_NAMED_WORDS]:
        quoted = [f"'{guess}'" for guess in meant[:NAMED_GUESSES]]
        sentences.append(f"Nothing recorded mentions '{word}', so it was read as {' or '.join(quoted)}.")
    return " ".join(sentences)


def hit_data(catalog: Catalog, hit: Hit) -> dict[str, object]:
    return finding_data(catalog, hit.finding) | {"fits": hit.fits}


def finding_data(catalog: Catalog, finding: Finding) -> dict[str, object]:
    if not finding.change:
        if finding.kind == "requirement":
            own = requirement_data(requirement_of(catalog, finding))
        else:
            own = answer_data(answer_of(catalog, finding))
        lacking: dict[str, object] = {"change": None, "holds_now": [], "twin": None, "standing": None, "stage": None}
        return finding._asdict() | own | lacking | {"project": project_of(subject_of(finding.ref))}
    change = catalog.changes[finding.change]
    data: dict[str, object] = {"kind": finding.kind}
    if finding.kind == "decision":
        decision = catalog.decisions[finding.ref]
        data |= decision_data(decision)
        # Here `capabilities` falls back on the inferred ones, as the filter does.
        data |= {"capabilities": finding.capabilities, "holds_now": decision.holds_now}
        data["doubted_by"] = decision.doubted_by
    else:
        data |= finding._asdict()
        data |= {"holds_now": [], "twin": None, "standing": None, "project": change.project}
    return data | {"stage": change.stage}


def requirement_of(catalog: Catalog, finding: Finding) -> Requirement:
    return next(each for each in catalog.requirements[finding.capabilities[0]] if each.ref == finding.ref)


def answer_of(catalog: Catalog, finding: Finding) -> Answer:
    return next(each for each in catalog.accounts[subject_of(finding.ref)].answers if each.ref == finding.ref)


def finding_lines(catalog: Catalog, finding: Finding) -> Iterator[str]:
    yield one_line(finding.ref) + f"  ({one_line(', '.join(_facts(catalog, finding)))})"
    yield f"  {title_excerpt(finding.title, _EXCERPT_CHARACTERS)}"
    if finding.kind == "answer":
        # Whole, since its last words may be the exception.
        yield from (f"  {line}" for line in answer_lines(answer_of(catalog, finding)))
        return
    if finding.rationale:
        yield f"  {text_excerpt(finding.rationale, _EXCERPT_CHARACTERS)}"
    place = f"{finding.path}:{finding.line}"
    if finding.kind == "decision":
        decision = catalog.decisions[finding.ref]
        lines = [statement_line(decision), *standing_lines(catalog, decision)]
        yield from (f"  {line}" for line in lines if line)
        if decision.twin:
            place += f", and as {decision.twin}"
    elif finding.kind == "requirement":
        requirement = requirement_of(catalog, finding)
        yield from (f"  {line}" for line in (*warning_lines(requirement), *history_lines(requirement)))
    yield f"  {one_line(place)}"


def _facts(catalog: Catalog, finding: Finding) -> list[str]:
    if finding.kind == "decision":
        decision = catalog.decisions[finding.ref]
        facts = [decision.standing_words, finding.date, *finding.capabilities, *remarks(decision)]
    elif finding.kind == "requirement":
        facts = [finding.kind, requirement_words(requirement_of(catalog, finding))]
    elif finding.kind == "answer":
        facts = [ANSWER_WORDS, finding.date]
    else:
        facts = [_kind_words(finding, catalog.changes[finding.change]), finding.date, *finding.capabilities]
    return [fact for fact in facts if fact]


def _kind_words(finding: Finding, change: Change) -> str:
    if finding.kind == "proposal":
        return f"proposal, {change.stage.replace('-', ' ')}"
    return f"{_KIND_WORDS[finding.kind]} {_STAGE_WORDS.get(change.stage, '')}".rstrip()
