"""The decisions behind a file or folder, as text and as JSON."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from whydocs.markdown.excerpt import text_excerpt, title_excerpt
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.decision_json import decision_data
from whydocs.model.standing import STANDING_WORDS
from whydocs.model.text import printable
from whydocs.query.why.ties import Tie, Tied
from whydocs.query.wording import remarks, standing_lines

_EXCERPT_CHARACTERS = 240
_GROUPS = ("Evidence is here", "Current", "Code differs", "Unclear", "Proposed", "Superseded", "Retired", "Rejected")


class Reason(NamedTuple):
    decision: CatalogDecision
    tie: Tie  # the strongest
    strength: float


class Explanation(NamedTuple):
    reasons: list[Reason]  # those with evidence here, then those that hold, each group with the closest first
    limits: list[str]  # what the answer could not draw on, and which lines no decision explains


def in_order(catalog: Catalog, tied: Iterable[Tied]) -> list[Reason]:
    reasons = [Reason(catalog.decisions[found.ref], found.tie, found.strength) for found in tied]
    return sorted(reasons, key=lambda reason: _GROUPS.index(_group(reason)))


def strongest(reasons: Sequence[Reason], limit: int | None) -> list[Reason]:
    """In their order. Many weak ties to what holds must not hide that a closely tied decision was superseded."""
    kept = {reason.decision.ref for reason in sorted(reasons, key=lambda reason: -reason.strength)[:limit]}
    return [reason for reason in reasons if reason.decision.ref in kept]


def reason_data(reason: Reason) -> dict[str, object]:
    decision, tie = reason.decision, reason.tie
    return decision_data(decision) | {
        "holds_now": [decision.ref] if decision.holds else decision.holds_now,
        "doubted_by": decision.doubted_by,
        "named": tie.named,
        "named_by": tie.kind,
        "tie": tie.words,
        "commit": tie.commit,
        "strength": round(reason.strength, 2),
    }


def reasons_text(catalog: Catalog, reasons: Sequence[Reason]) -> str:
    blocks = []
    for heading in _GROUPS:
        group = [reason for reason in reasons if _group(reason) == heading]
        if group:
            blocks.append(f"{heading} ({len(group)})")
            blocks += ["\n    ".join(_reason_lines(catalog, reason)) for reason in group]
    return printable("\n\n".join(blocks))


def _group(reason: Reason) -> str:
    if reason.tie.kind == "evidence" and reason.decision.is_unreversed:
        return _GROUPS[0]
    return "Current" if reason.decision.holds else STANDING_WORDS[reason.decision.standing]


def _reason_lines(catalog: Catalog, reason: Reason) -> Iterator[str]:
    decision = reason.decision
    yield f"  {title_excerpt(decision.title, _EXCERPT_CHARACTERS)}"
    yield " · ".join([decision.ref, decision.standing_words, decision.phase.date or "undated", *remarks(decision)])
    yield f"Tie: {reason.tie.words}"
    if decision.rationale:
        yield text_excerpt(decision.rationale, _EXCERPT_CHARACTERS)
    yield from standing_lines(catalog, decision)
