"""Pairs the design decisions that a change's log states again.

Twins share their standing. A wrong pair can bring down a decision that holds, and a missed
one only lists a decision twice, so doubt means no pair.
"""

import math
import re
from collections import Counter
from collections.abc import Sequence
from functools import cached_property
from itertools import product
from operator import itemgetter

from whydocs.model.catalog import Change, Phase
from whydocs.model.references import change_name, format_reference, parse_reference
from whydocs.resolve.statements import Statement, are_at_odds
from whydocs.text.rarity import rarity

# The share of their words that two titles have in common.
_SAME_TITLE = 0.65
_RELATED_TITLE = 0.25
# For related titles: that share, plus the share of the log's words that the design has too.
_SAME_TEXT = 0.9
_CITED = 0.3  # added where the log cites the design's number
_MAX_PAIRS = 50_000

_NAMED_OPTION = re.compile(r"\b(?:Option|Approach) ([A-Z1-9])\b")
# "**Decision:** Option A"
_CHOSEN_OPTION = re.compile(rf"\b(?:Decision|Chosen|Selected)[:* ]+{_NAMED_OPTION.pattern}")
_REWROTE_DESIGN = re.compile(r"(?i)\b(?:updated|rewrote|revised|corrected) (?:design )?D\d")


def find_twins(change: Change) -> dict[str, str]:
    """Each paired reference with its twin's, both ways. A decision has one twin at most."""
    design = [phase for phase in change.phases if phase.source == "design"]
    log = [phase for phase in change.phases if phase.source != "design"]
    if not 0 < _count(design) * _count(log) <= _MAX_PAIRS:
        return {}
    comparison = _Comparison(change, _statements(change, design), _statements(change, log))
    twins: dict[str, str] = {}
    for logged, designed in comparison.pairs_best_first():
        if logged.ref not in twins and designed.ref not in twins and not are_at_odds(logged, designed):
            twins[logged.ref] = designed.ref
            twins[designed.ref] = logged.ref
    return twins


class _Comparison:
    """One change's design against its log."""

    def __init__(self, change: Change, design: list[Statement], log: list[Statement]) -> None:
        self._change = change
        self._design = design
        self._log = log

    def pairs_best_first(self) -> list[tuple[Statement, Statement]]:
        """Those that look alike."""
        alike = []
        for logged, designed in product(self._log, self._design):
            if likeness := self._likeness(logged, designed):
                alike.append((likeness, (logged, designed)))
        alike.sort(key=itemgetter(0), reverse=True)
        return [pair for _, pair in alike]

    def _likeness(self, logged: Statement, designed: Statement) -> float:
        shared_words = logged.title_words & designed.title_words
        if not shared_words:
            return 0
        title_overlap = 2 * len(shared_words) / (len(logged.title_words) + len(designed.title_words))
        if title_overlap < _RELATED_TITLE:
            return 0
        if self._links_to(logged, designed) or self._links_to(designed, logged):
            return 0
        is_cited = logged.cites(designed)
        has_same_title = title_overlap >= _SAME_TITLE
        has_second_clue = len(shared_words) > 1 or is_cited
        if not (has_same_title or has_second_clue):
            return 0
        text_overlap = self._weight(logged.words & designed.words) / self._weight(logged.words)
        likeness = title_overlap + text_overlap + _CITED * is_cited
        if has_same_title or (likeness >= _SAME_TEXT and not self._is_overtaken(logged, designed)):
            return likeness
        return 0

    @cached_property
    def _uses(self) -> Counter[str]:
        uses: Counter[str] = Counter()
        for designed in self._design:
            uses.update(designed.words)
        return uses

    def _weight(self, words: set[str]) -> float:
        """A word that most of the design's decisions use says little."""
        total = len(self._design)
        return math.fsum(rarity(self._uses[word], total) for word in words)

    def _links_to(self, one: Statement, other: Statement) -> bool:
        """Whether one has a `supersedes:` or `amends:` tag that may mean the other."""
        for kind, value in one.decision.tags:
            target = parse_reference(value)
            if kind == "architectural" or target is None:
                continue
            same_change = _bare_name(target.change) == _bare_name(self._change.id)
            same_phase = target.phase in (None, other.phase.slug)
            if same_change and same_phase and target.number == other.decision.number:
                return True
        return False

    def _is_overtaken(self, logged: Statement, designed: Statement) -> bool:
        """Whether the design was rewritten after the log's entry. Designs are edited in place."""
        for later in self._log:
            is_later = later.phase.record.line > logged.phase.record.line
            if is_later and later.cites(designed) and _REWROTE_DESIGN.search(later.text):
                return True
        return _take_different_options(designed, logged)


def _take_different_options(designed: Statement, logged: Statement) -> bool:
    """Whether the log's title takes, say, Option B, and the design settles on Option A."""
    ours = _NAMED_OPTION.search(logged.decision.title)
    theirs = _CHOSEN_OPTION.search(designed.decision.rationale)
    return ours is not None and theirs is not None and ours[1] != theirs[1]


def _bare_name(change: str) -> str:
    """A change's name without its project, its date and the number of a name used again."""
    name = change.rpartition(":")[2].rpartition("/")[2]
    return change_name(name).partition("--")[0].casefold()


def _count(phases: Sequence[Phase]) -> int:
    return sum(len(phase.record.decisions) for phase in phases)


def _statements(change: Change, phases: Sequence[Phase]) -> list[Statement]:
    statements = []
    for phase in phases:
        for decision in phase.record.decisions:
            ref = format_reference(change.id, phase.slug, decision.number)
            statements.append(Statement(ref, phase, decision))
    return statements
