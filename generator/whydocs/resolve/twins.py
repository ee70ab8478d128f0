"""Pairs the design decisions that a change's log states again, so that lists show each once."""

import re
from collections.abc import Sequence

from whydocs.model.catalog import Change, Phase
from whydocs.model.records import Decision
from whydocs.model.references import format_reference

_WORD = re.compile(r"[^\W_]{3,}")
_CITATION = re.compile(r"\bD(\d{1,6})\b")
_FILLER = re.compile(r"the|and|for|with|not|via|over|from|into|uses?|are|its|than|rather|instead|only|per|all")
_SAME_TITLE = 0.55  # the share of their words that two titles have in common
_SAME_TITLE_IF_CITED = 0.25
_MAX_PAIRS = 50_000


def find_twins(change: Change) -> dict[str, str]:
    """Each paired reference with its twin's, both ways. A decision has one twin at most."""
    designed = _described(change, [phase for phase in change.phases if phase.source == "design"])
    logged = _described(change, [phase for phase in change.phases if phase.source != "design"]) if designed else []
    if len(designed) * len(logged) > _MAX_PAIRS:
        return {}
    scored = []
    for log_ref, decision, log_words in logged:
        cited = {int(number) for number in _CITATION.findall(f"{decision.title} {decision.rationale}")}
        for design_ref, other, design_words in designed:
            likeness = 2 * len(log_words & design_words) / (len(log_words) + len(design_words) or 1)
            if likeness >= (_SAME_TITLE_IF_CITED if other.number in cited else _SAME_TITLE):
                scored.append((likeness, log_ref, design_ref))
    twins: dict[str, str] = {}
    for _, log_ref, design_ref in sorted(scored, key=lambda pair: -pair[0]):
        if log_ref not in twins and design_ref not in twins:
            twins[log_ref], twins[design_ref] = design_ref, log_ref
    return twins


def _described(change: Change, phases: Sequence[Phase]) -> list[tuple[str, Decision, set[str]]]:
    return [
        (format_reference(change.id, phase.slug, decision.number), decision, _stems(decision.title))
        for phase in phases
        for decision in phase.record.decisions
    ]


def _stems(title: str) -> set[str]:
    return {word.removesuffix("s")[:6] for word in _WORD.findall(title.lower()) if not _FILLER.fullmatch(word)}
