"""Decisions that the first release did not find. They take no number from another."""

from collections.abc import Collection

from whydocs.model.diagnostics import Diagnostic
from whydocs.model.records import Decision


def as_late_find(decision: Decision, diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    """Marks the decision, and returns what was found in reading it."""
    decision.is_late_find = True
    decision.closing_tags = (*zip(decision.tags, decision.tag_lines, strict=True), *decision.closing_tags)
    decision.capability = decision.supersedes = None
    decision.further_tags = decision.tag_lines = ()
    return diagnostics


def number_late_finds(decisions: list[Decision], taken: Collection[int]) -> None:
    """Each keeps the number that it has, if that is free. The others count on from the highest."""
    used = set(taken)
    waiting = []
    for decision in decisions:
        if decision.number and decision.number not in used:
            used.add(decision.number)
        else:
            waiting.append(decision)
    for number, decision in enumerate(waiting, max(used, default=0) + 1):
        decision.number = number
