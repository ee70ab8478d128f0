"""The page of each capability, and their index."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import NamedTuple

from markupsafe import Markup

from whydocs.model.catalog import Capability, CatalogDecision
from whydocs.publish.decision_pages import page_anchor
from whydocs.publish.pages.addresses import capability_folder
from whydocs.publish.pages.chains import draw_chains
from whydocs.publish.pages.changes import ChangeView, summarize
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.pagination import Item, paginate
from whydocs.publish.pages.phases import join, render_entries
from whydocs.publish.pages.site import SearchRecord, Site, SitePage

_MOST_IN_A_GROUP = 25


class Summary(NamedTuple):
    name: str
    proposed: bool
    purpose: str
    latest: CatalogDecision | None  # of those that hold
    active: int
    superseded: int
    inferred: int


def summarize_capabilities(context: Context) -> list[Summary]:
    summaries = []
    for name, capability in context.catalog.capabilities.items():
        decisions = context.by_capability.get(name, [])
        opening = context.catalog.specs[capability.spec].preamble if capability.spec else []
        superseded = sum(decision.superseded for decision in decisions)
        inferred = sum(name not in decision.capabilities for decision in decisions)
        purpose = summarize(opening[0].text) if opening else ""
        latest = next((decision for decision in decisions if not decision.superseded), None)
        counts = (len(decisions) - superseded, superseded, inferred)
        summaries.append(Summary(name, capability.proposed, purpose, latest, *counts))
    return summaries


def add_capabilities(site: Site, context: Context, views: Mapping[str, ChangeView], summaries: list[Summary]) -> None:
    tile = context.macros("capability_parts.html").tile
    groups = (("With decisions", True), ("No decision yet", False))
    items = (
        Item(tile(summary), group)
        for group, wanted in groups
        for summary in summaries
        if bool(summary.active + summary.superseded) == wanted
    )
    index = SitePage("capabilities/", "Capabilities", "", "Capabilities")
    site.pages += paginate(context, index, "capabilities.html", items, 300)
    for summary in summaries:
        capability = context.catalog.capabilities[summary.name]
        purpose = _purpose(context, capability)
        first = SitePage(capability_folder(summary.name), summary.name, "", "Capabilities")
        values = {"capability": capability, "summary": summary, "purpose": purpose}
        site.pages += paginate(
            context, first, "capability.html", _items(context, views, summary.name), 60, _starts, **values
        )
        text = f"<p>Capability {summary.name}</p>{purpose}"
        site.search_records.append(SearchRecord(context.to.capability(summary.name)[1:], summary.name, text))


def _purpose(context: Context, capability: Capability) -> Markup:
    if capability.spec is None:
        return Markup()
    document = context.catalog.specs[capability.spec]
    return join(render_entries(document.preamble, context.origin(capability.spec, document)))


def _items(context: Context, views: Mapping[str, ChangeView], name: str) -> Iterator[Item]:
    decisions = context.by_capability.get(name, [])
    active = [decision for decision in decisions if not decision.superseded]
    yield from _by_phase(context, views, [found for found in active if name in found.capabilities], "holds")
    yield from _by_phase(context, views, [found for found in active if name not in found.capabilities], "inferred")
    for drawing in draw_chains(context.catalog, decisions):
        yield Item(context.macros("capability_parts.html").chain(drawing), "chains")
    yield from _by_phase(context, views, [decision for decision in decisions if decision.superseded], "superseded")


def _by_phase(
    context: Context, views: Mapping[str, ChangeView], decisions: list[CatalogDecision], group: str
) -> Iterator[Item]:
    for (change, slug), run in groupby(decisions, key=lambda decision: (decision.change, decision.phase.slug)):
        view, together = views[change], list(run)
        for start in range(0, len(together), _MOST_IN_A_GROUP):
            # The anchors of docs/decisions/, so that a team's links to those pages land here too.
            cards = (
                view.cards[decision.ref].replace("<h3>", f'<h3 id="{page_anchor(decision)}">', 1)
                for decision in together[start : start + _MOST_IN_A_GROUP]
            )
            yield Item(f'<div class="wd-group">{"".join(cards)}{view.weighed[slug]}</div>', group)


def _starts(pages: list[list[Item]], addresses: list[str]) -> dict[str, object]:
    """The page on which each group begins."""
    starts: dict[str, str] = {}
    for address, page in zip(addresses, pages, strict=True):
        for item in page:
            starts.setdefault(item.group, address)
    return {"starts": starts}
