"""The few decisions that a newcomer should read first, each as a plain statement."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from whydocs.markdown.excerpt import text_excerpt
from whydocs.markdown.parser import opens_block
from whydocs.model.catalog import CatalogDecision
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.titles import with_stop
from whydocs.text.sentences import sentences

_REASON_CHARACTERS = 220
_COLONS = (":", "：")
_FENCED = re.compile(r"^ *(```|~~~).*?^ *\1", re.S | re.M)
_LABELLED_LINE = re.compile(r"\n(?=\*\*)")  # "**Rationale**: " starts a sentence, also without an empty line
_RIVAL_LABEL = re.compile(r"(?:Alternative|Option|Rejected|Considered|Trade-?off)", re.I)
_FEWEST_WORDS_OF_A_STATEMENT = 4  # a shorter title names only a subject, as "Error handling" does


class Statement(NamedTuple):
    decision: CatalogDecision
    restated: str  # a model's sentence, if that is still about this text
    reason: str  # the opening of its author's own text

    @property
    def is_key(self) -> bool:
        return _is_key(self.decision)


def statement_of(decision: CatalogDecision) -> Statement:
    verification = decision.verification
    if verification and verification.statement and not verification.is_outdated:
        return Statement(decision, verification.statement, "")
    return Statement(decision, "", _opening(decision.rationale))


def _opening(rationale: str) -> str:
    """Whole sentences of plain text, up to the first that leads to something else, such as code or an alternative."""
    text = ""
    for paragraph in _FENCED.sub("", rationale).split("\n\n"):
        if opens_block(paragraph) and not paragraph.startswith(("- ", "* ", "1. ")):
            continue
        for sentence in sentences(_LABELLED_LINE.sub("\n\n", paragraph)):
            plain = _capitalized(text_excerpt(sentence, _REASON_CHARACTERS), sentence)
            is_too_long = text and len(text) + len(plain) > _REASON_CHARACTERS
            if is_too_long or _RIVAL_LABEL.match(plain) or (text and plain.endswith(_COLONS)):
                return text
            if plain:
                text = f"{text} {plain if plain.endswith(_COLONS) else with_stop(plain)}".strip()
    return text


def _capitalized(plain: str, markdown: str) -> str:
    """What follows a dash or a label often starts in lower case. A name from the code stays as it is."""
    word = plain.partition(" ")[0]
    is_ordinary = word.isalpha() and word.islower() and f"`{word}" not in markdown
    return plain[0].upper() + plain[1:] if is_ordinary else plain


class KeyDecisions:
    """A judge's word counts most. Without it, a decision weighs by how much of today's specs its change worded."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._written: Counter[tuple[str | None, str]] = Counter()  # by a capability, or None for all, and a change
        for name, own in context.catalog.requirements.items():
            for change in filter(None, (each.worded_by for each in own)):
                self._written.update([(name, change), (None, change)])

    def among(self, decisions: Iterable[CatalogDecision], most: int, capability: str | None = None) -> list[Statement]:
        candidates = sorted(filter(_is_candidate, decisions), key=lambda each: self._rank(each, capability))
        spread = sorted(self._turns(candidates, capability), key=lambda turn: turn[0])
        return [statement_of(decision) for _, decision in spread[:most]]

    def _rank(self, decision: CatalogDecision, capability: str | None) -> tuple[int | str, ...]:
        return (
            not _is_key(decision),
            not decision.is_verified,
            decision.phase.source == "session-log" and not decision.twin,  # a log also has the day's small choices
            decision.phase.source != "adr" and len(decision.title.split()) < _FEWEST_WORDS_OF_A_STATEMENT,
            -self._written[capability, decision.change],
            not decision.capabilities,
            decision.number,  # authors put the main one first
            self._context.date_of(decision.phase) or "",  # later ones build on the early ones
        )

    def _turns(
        self, ranked: list[CatalogDecision], capability: str | None
    ) -> Iterator[tuple[tuple[int, ...], CatalogDecision]]:
        """Changes take turns, and so do the capabilities of a whole system. Or one would fill the list."""
        taken: Counter[str] = Counter()
        for decision in ranked:
            groups = [decision.change, *(self._context.pages_of(decision) if capability is None else ())]
            turn = max(taken[group] for group in groups)
            # Without other grounds, a change gives no more decisions than it worded requirements.
            has_grounds = decision.is_verified or decision.capabilities
            is_surplus = not has_grounds and taken[decision.change] >= self._written[capability, decision.change]
            yield (not _is_key(decision), is_surplus, turn), decision
            taken.update(groups)


def _is_key(decision: CatalogDecision) -> bool:
    return decision.verification is not None and decision.verification.importance == "key"


def _is_candidate(decision: CatalogDecision) -> bool:
    """One that is amended or doubted, or differs in a detail, cannot be stated plainly."""
    found = decision.verification
    if found and (found.caveat or found.importance == "routine"):
        return False
    return decision.standing == "in-force" and not decision.doubted_by and not decision.routine
