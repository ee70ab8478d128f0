"""The little of each decision that the edit hook tells. None of it goes out of date when only the code changes."""

from typing import TYPE_CHECKING, NamedTuple

from whydocs.model.text import one_line, shorten
from whydocs.model.verification import CONFIRMING
from whydocs.query.hook.spelling import Spelling
from whydocs.query.risk.index import DecisionIndex

if TYPE_CHECKING:
    from whydocs.model.catalog import Catalog, CatalogDecision

_TITLE_CHARACTERS = 110
_RATIONALE_CHARACTERS = 200
_CAVEAT_CHARACTERS = 200
_MOST_LATER_DECISIONS = 2


class Card(NamedTuple):
    title: str
    rationale: str
    facts: str  # its standing and date
    caveat: str
    later_decisions: dict[str, str]  # a remark for each reference
    is_checked: bool  # by an audit
    has_drifted: bool

    def line(self, ref: str, spelling: Spelling) -> str:
        text = f"{self.title} [{spelling.ref(ref)}, {self.facts}]"
        if self.rationale:
            text += f": {self.rationale}"
        if self.caveat:
            text += f" ({self.caveat})"
        for later, remark in self.later_decisions.items():
            text += f" ({remark.replace(later, spelling.ref(later))})"
        return one_line(text)


def cards_of(catalog: "Catalog", index: DecisionIndex) -> dict[str, Card]:
    return {ref: _card(catalog, catalog.decisions[ref]) for ref, entry in index.entries.items() if entry.is_breakable}


def _card(catalog: "Catalog", decision: "CatalogDecision") -> Card:
    # A warm hook only reads cards.
    from whydocs.markdown.excerpt import text_excerpt, title_excerpt
    from whydocs.query.wording import later_decisions, link_line

    later = list(later_decisions(catalog, decision))[:_MOST_LATER_DECISIONS]
    return Card(
        title=title_excerpt(decision.title, _TITLE_CHARACTERS),
        rationale=text_excerpt(decision.rationale, _RATIONALE_CHARACTERS),
        facts=_facts(decision),
        caveat=shorten(_caveat(decision), _CAVEAT_CHARACTERS),
        later_decisions={found.ref: link_line(words, found, found.ref) for words, found in later},
        is_checked=decision.checked_on is not None,
        has_drifted=decision.standing == "drifted",
    )


def _facts(decision: "CatalogDecision") -> str:
    """A bare "Recorded" would tell the agent that nobody has seen it in the code."""
    facts = f"{decision.lasting_words}, {decision.phase.date or 'undated'}"
    verification = decision.verification
    if verification and verification.verdict in CONFIRMING and not verification.is_outdated:
        return f"{facts}, verified on {verification.date}"
    return facts


def _caveat(decision: "CatalogDecision") -> str:
    verification = decision.verification
    if decision.standing == "unclear":
        return "Not settled: its status is unclear."
    if decision.standing == "drifted" and verification:
        return f"Not settled: the code did not follow it on {verification.date}. {verification.why}"
    return verification.caveat if verification else ""
