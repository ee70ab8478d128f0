"""The little of each decision that the edit hook needs."""

from typing import NamedTuple

from whydocs.markdown.excerpt import text_excerpt, title_excerpt
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.text import one_line, shorten
from whydocs.query.hook.spelling import Spelling
from whydocs.query.wording import later_decisions, link_line, without_twins

_TITLE_CHARACTERS = 110
_RATIONALE_CHARACTERS = 150
_CAVEAT_CHARACTERS = 200
_KEPT_CHARACTERS = 400  # enough for an excerpt, once the markup is gone
_MOST_LATER_DECISIONS = 2


class Card(NamedTuple):
    ref: str
    title: str
    rationale: str
    facts: str  # its standing and date
    later_decisions: dict[str, str]  # a remark for each reference
    is_checked: bool  # by an audit
    caveat: str
    depends_on_code: bool  # so a kept card may be out of date

    def line(self, spelling: Spelling) -> str:
        text = f"{title_excerpt(self.title, _TITLE_CHARACTERS)} [{spelling.ref(self.ref)}, {self.facts}]"
        if self.rationale:
            text += f": {text_excerpt(self.rationale, _RATIONALE_CHARACTERS)}"
        if self.caveat:
            text += f" ({shorten(self.caveat, _CAVEAT_CHARACTERS)})"
        for ref, remark in self.later_decisions.items():
            text += f" ({remark.replace(ref, spelling.ref(ref))})"
        return one_line(text)


def holding_cards(catalog: Catalog) -> dict[str, Card]:
    """For each lasting decision that holds, or may hold."""
    decisions = [*catalog.decisions.values(), *catalog.elsewhere.values()]
    wanted = [each for each in decisions if each.holds or each.standing == "unclear"]
    return {each.ref: card_of(catalog, each) for each in wanted if not each.routine}


def card_of(catalog: Catalog, decision: CatalogDecision) -> Card:
    later = list(later_decisions(catalog, decision))[:_MOST_LATER_DECISIONS]
    verification = decision.verification
    return Card(
        ref=decision.ref,
        title=decision.title[:_KEPT_CHARACTERS],
        rationale=decision.rationale[:_KEPT_CHARACTERS],
        facts=f"{decision.standing_words}, {decision.phase.date or 'undated'}",
        later_decisions={found.ref: link_line(words, found, found.ref) for words, found in later},
        is_checked=decision.checked_on is not None,
        caveat=verification.caveat if verification else "",
        depends_on_code=verification is not None,
    )


def successors(catalog: Catalog) -> dict[str, list[str]]:
    """For each superseded decision, what holds in its place."""
    found = {}
    for decision in catalog.decisions.values():
        if decision.superseded:
            found[decision.ref] = [holder.ref for holder in without_twins(catalog, decision.holds_now)]
    return found
