"""The list of all decisions, and the data that its filters work on."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping
from functools import lru_cache

import msgspec

from whydocs.model.catalog import CatalogDecision
from whydocs.model.details import DETAILS, shown_details
from whydocs.publish.pages.badges import badge_of
from whydocs.publish.pages.changes import ChangeView
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.packing import packed
from whydocs.publish.pages.pagination import Item, Pages
from whydocs.publish.pages.site import SitePage

_FOLDER = "decisions/"
_MOST_AGENTS = 300
_WORD_BREAK = re.compile(r"[\s_]+")


def decision_pages(context: Context, views: Mapping[str, ChangeView]) -> Iterator[SitePage]:
    agents = Counter(agent_family(decision.phase.record.agent_type) for decision in context.listed)
    choices = sorted(agent for agent, _ in agents.most_common(_MOST_AGENTS) if agent)
    twins = len(context.catalog.decisions) - len(context.listed)
    return _pages(context, views).render("decisions.html", agents=choices, twins=twins, details=_choices(context))


def _choices(context: Context) -> dict[str, list[tuple[str, str]]]:
    """Of the filter `having`, under their headings."""
    found: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for decision in context.listed:
        for heading, choice, words in _details(context, decision):
            found[heading].setdefault(choice, words)
    return {detail.heading: sorted(found[detail.heading].items()) for detail in DETAILS if detail.heading in found}


def _details(context: Context, decision: CatalogDecision) -> Iterator[tuple[str, str, str]]:
    """Each value with its heading and its choice in the filter. A listed decision stands for its twin too."""
    for version in context.catalog.with_twin(decision):
        for detail, values in shown_details(version.written.details):
            yield from ((detail.heading, f"{detail.key}:{value.lower()}", value) for value in values)


def filter_data(context: Context, views: Mapping[str, ChangeView]) -> tuple[str, str]:
    """A script and its path. A page that is opened from disk may load a script, but may fetch nothing."""
    page_numbers = [number for number, items in enumerate(_pages(context, views).items, 1) for _ in items]
    rows = [_row(context, decision, page) for decision, page in zip(context.listed, page_numbers, strict=True)]
    return (
        f"{context.to.place(_FOLDER)}filters.js",
        f"window.whydocsDecisions={packed(msgspec.json.encode(rows)).decode()}\n",
    )


def _pages(context: Context, views: Mapping[str, ChangeView]) -> Pages:
    items = (Item(views[decision.change].cards[decision.ref]) for decision in context.listed)
    return Pages(context, SitePage(_FOLDER, "Decisions", "", "Decisions"), items)


@lru_cache(maxsize=1024)
def agent_family(agent: str) -> str:
    """`claude_code (Opus)` and `Claude Code` are one choice in the filter. pages-filters.js has the same rule."""
    return _WORD_BREAK.sub("-", agent.partition("(")[0].strip().lower())


def _row(context: Context, decision: CatalogDecision, page: int) -> list[object]:
    """pages-filters.js names the columns."""
    date = context.date_of(decision.phase)
    # The choices of the filter `only`. Each has an opposite there, so the usual case takes no room.
    traits = {
        "routine": decision.routine,
        "tagged": decision.capabilities,
        "checked": decision.checked_on,
        "doubted": decision.doubted_by and decision.holds,
    }
    choices = [choice for _, choice, _ in _details(context, decision)]
    return [
        decision.ref,
        page,
        badge_of(decision),
        date or "",
        agent_family(decision.phase.record.agent_type),
        context.pages_of(decision),
        [trait for trait, applies in traits.items() if applies] + choices,
        decision.project or "",
    ]
