"""A decision's card: whole on its change's page, and short in lists."""

import re
from collections.abc import Iterable

from markupsafe import Markup

from whydocs.markdown.html import Block, text_of, title_html
from whydocs.model.catalog import CatalogDecision
from whydocs.model.details import shown_details
from whydocs.model.text import shorten
from whydocs.publish.decisions.addresses import page_anchor
from whydocs.publish.pages.context import Context
from whydocs.publish.safe_markdown import escape_text, safe_blocks

_LONGEST_LEAD = 420  # characters of HTML
_SHORTENED_LEAD = 260  # characters of text

# Whatever has an id, or is an image, stays on the change's page alone.
_NOT_FOR_A_LEAD = re.compile(r'<span id="[^"]*"></span>|<img [^>]*>')


class Cards:
    """Renders the cards of one change, and keeps the short forms for the lists."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._macros = context.macros("decision.html")
        self.listed: dict[str, str] = {}  # by reference
        self.rows: dict[str, str] = {}  # for the pages of capabilities
        self.markdown: dict[str, str] = {}  # for agents

    def whole(self, decision: CatalogDecision, title: Markup, body: Markup, lead: Markup) -> Block:
        """An empty title or body is left out, as where the text around the card says it."""
        relations = self._relations(decision)
        if not self._context.catalog.is_repeat(decision):
            self._keep_short_forms(decision, lead, relations)
        return Block("prose", str(self._macros.in_phase(decision, title, body, relations)), decision.line)

    def _relations(self, decision: CatalogDecision) -> Markup:
        details = shown_details(decision.written.details)
        is_linked = decision.supersedes or decision.amends or decision.twin
        if is_linked or details or decision.marks or decision.verification:
            return Markup(self._macros.relations(decision, details))
        return Markup()

    def _keep_short_forms(self, decision: CatalogDecision, lead: Markup, relations: Markup) -> None:
        title = title_html(decision.title) or decision.ref
        self.listed[decision.ref] = str(self._macros.listed(decision, title, lead, relations))
        if self._context.pages_of(decision):
            # The anchors of docs/decisions/, so that a team's links to those pages land here too.
            anchor = page_anchor(decision)
            row = self._context.macros("capability_row.html").row(decision, anchor, title, lead, relations)
            self.rows[decision.ref] = str(row)
        if self._context.pages_of(decision) or not decision.routine:
            self.markdown[decision.ref] = self._for_agents(decision, lead)

    def _for_agents(self, decision: CatalogDecision, lead: Markup) -> str:
        """The whole rationale where an author tagged the decision as lasting, else its opening."""
        is_tagged = bool(decision.capabilities)
        rationale = safe_blocks(decision.rationale) if is_tagged else escape_text(text_of(lead))
        return str(self._context.macros("agents/decision.md").entry(decision, rationale))


def lead_of(blocks: Iterable[Block]) -> Markup:
    """The opening of a rationale. Lists show no more, since the change's page has it all."""
    shown = [block for block in blocks if block.html and block.form not in ("heading", "rule")][:4]
    if not shown:
        return Markup()
    first = _NOT_FOR_A_LEAD.sub("", shown[0].html)
    is_short_paragraph = shown[0].form == "prose" and first.startswith("<p>") and len(first) <= _LONGEST_LEAD
    introduces_more = len(shown) > 1 and text_of(first).endswith(":")
    if is_short_paragraph and not introduces_more:
        return Markup(first)
    prose = " ".join(block.html for block in shown if not block.html.startswith("<pre"))
    text = shorten(text_of(prose), _SHORTENED_LEAD)
    return Markup("<p>{}</p>").format(text) if text else Markup()
