"""Pairs the design decisions that a change's log states again, so that lists show each once.

A wrong pair hides a decision, and a missed one only repeats it, so doubt means no pair.
"""

import math
import re
from collections import Counter
from collections.abc import Callable, Sequence
from operator import ne
from typing import NamedTuple

from whydocs.model.catalog import Change, Phase
from whydocs.model.records import Decision
from whydocs.model.references import format_reference, parse_reference

_WORD = re.compile(r"[^\W_]{3,}")
_FILLER = re.compile(r"the|and|for|with|not|via|over|from|into|uses?|are|its|than|rather|instead|only|per|all|d\d+")
_ENDING = re.compile(r"(?<=...)(?:ed|ing|e?s|e)$")
_DENIAL = re.compile(r"(?i)(?:\b(?:no|not|never|without|cannot|avoid|stop|drop|remove|skip|disable)|n['’]t) ")
_CITATION = re.compile(r"\bD(\d{1,6})\b")
_SAME_TITLE = 0.65  # the share of their words that two titles have in common
_RELATED_TITLE = 0.25
_SAME_TEXT = 0.9  # for related titles: that share, plus the share of the log's words that the design has too
_CITED = 0.3  # added where the log cites the design's number
_MAX_PAIRS = 50_000


class _Statement(NamedTuple):
    ref: str
    decision: Decision
    title: list[str]
    words: set[str]


def find_twins(change: Change) -> dict[str, str]:
    """Each paired reference with its twin's, both ways. A decision has one twin at most."""
    design = [phase for phase in change.phases if phase.source == "design"]
    log = [phase for phase in change.phases if phase.source != "design"]
    if not 0 < _count(design) * _count(log) <= _MAX_PAIRS:
        return {}
    designed = _statements(change, design)
    uses = Counter(word for statement in designed for word in statement.words)

    def weight(words: set[str]) -> float:
        """A word that most of the design's decisions use says little."""
        return math.fsum(math.log(1 + len(designed) / (uses[word] or 1)) for word in words)

    scored = [
        (likeness, logged.ref, other.ref)
        for logged in _statements(change, log)
        for other in designed
        if (likeness := _likeness(logged, other, weight))
    ]
    twins: dict[str, str] = {}
    for _, log_ref, design_ref in sorted(scored, key=lambda pair: -pair[0]):
        if log_ref not in twins and design_ref not in twins:
            twins[log_ref], twins[design_ref] = design_ref, log_ref
    return twins


def _likeness(logged: _Statement, designed: _Statement, weight: Callable[[set[str]], float]) -> float:
    ours, theirs = set(logged.title), set(designed.title)
    shared = ours & theirs
    titles = 2 * len(shared) / (len(ours) + len(theirs) or 1)
    if titles < _RELATED_TITLE or _may_reverse(logged, designed):
        return 0
    is_cited = str(designed.decision.number) in _CITATION.findall(
        f"{logged.decision.title} {logged.decision.rationale}"
    )
    likeness = titles + weight(logged.words & designed.words) / weight(logged.words) + _CITED * is_cited
    return likeness if titles >= _SAME_TITLE or (likeness >= _SAME_TEXT and (len(shared) > 1 or is_cited)) else 0


def _may_reverse(logged: _Statement, designed: _Statement) -> bool:
    """Whether the log supersedes the design's decision, or swaps one word, as "cache on disk" for "cache in memory"."""
    targets = (parse_reference(value) for kind, value in logged.decision.tags if kind == "supersedes")
    if any(target and (target.phase, target.number) == ("design", designed.decision.number) for target in targets):
        return True
    if _denies(logged, designed) or _denies(designed, logged):
        return True
    return len(logged.title) == len(designed.title) and sum(map(ne, logged.title, designed.title)) == 1


def _denies(one: _Statement, other: _Statement) -> bool:
    """Whether one title says no to something that the other simply states."""
    denial = _DENIAL.search(one.decision.title)
    if not denial or one.decision.title[: denial.start()].endswith(", "):  # "this, not that" still states "this"
        return False
    denied = _stems(one.decision.title[denial.end() :])
    return bool(denied) and denied[0] in other.title and not _DENIAL.search(other.decision.title)


def _count(phases: Sequence[Phase]) -> int:
    return sum(len(phase.record.decisions) for phase in phases)


def _statements(change: Change, phases: Sequence[Phase]) -> list[_Statement]:
    return [
        _Statement(
            format_reference(change.id, phase.slug, decision.number),
            decision,
            _stems(decision.title),
            set(_stems(f"{decision.title} {decision.rationale}")),
        )
        for phase in phases
        for decision in phase.record.decisions
    ]


def _stems(text: str) -> list[str]:
    words = (word for word in _WORD.findall(text.lower()) if not _FILLER.fullmatch(word))
    # In a script without spaces a "word" is a whole phrase, and its opening says too little.
    return [_ENDING.sub("", word)[:6] if word.isascii() else word for word in words]
