"""The page of each capability, and their index."""

from collections import defaultdict
from collections.abc import Iterator, Mapping

from markupsafe import Markup, escape

from whydocs.markdown.html import Surroundings, join_blocks
from whydocs.model.catalog import Capability, CatalogDecision
from whydocs.model.requirements import capability_folder
from whydocs.model.standing import STANDING_WORDS, STANDINGS, holds
from whydocs.publish.pages.accounts import Answers
from whydocs.publish.pages.chains import find_chains
from whydocs.publish.pages.changes import ChangeView
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.key_decisions import KeyDecisions
from whydocs.publish.pages.pagination import Item, Pages
from whydocs.publish.pages.parts import anchors_in, entry_block
from whydocs.publish.pages.requirements import requirements_html
from whydocs.publish.pages.site import SitePage
from whydocs.publish.pages.summaries import Summary, differs_in_a_detail
from whydocs.publish.pages.targets import Targets

_MOST_TILES_ON_A_PAGE = 300
_MOST_GROUPS_ON_A_PAGE = 200
_LONGEST_OPEN_CHAIN = 5
_MOST_IN_A_GROUP = 50
_KEY_DECISIONS = 5
_SEARCHED = ("how", "requirements")  # the search finds a decision on its change's page
_ROWS_SHOWN_AT_FIRST = 30  # about a minute's reading; later groups start folded


def capability_pages(
    context: Context, views: Mapping[str, ChangeView], summaries: list[Summary], answers: Answers
) -> Iterator[SitePage]:
    yield from _index_pages(context, summaries)
    key_decisions = KeyDecisions(context)
    for summary in summaries:
        capability = context.catalog.capabilities[summary.name]
        page = SitePage(capability_folder(summary.name), summary.name, "", "Capabilities")
        items = list(_explanation(context, capability, key_decisions, answers))
        items += _Contents(context, views, summary.name).items()
        pages = Pages(context, page, items, _MOST_GROUPS_ON_A_PAGE)
        rendered = pages.render(
            "capability.html",
            capability=capability,
            summary=summary,
            purpose=_purpose(context, capability),
            searched=_SEARCHED,
            starts=pages.starts(),
            moved=_moved(pages),
        )
        for page, own in zip(rendered, pages.items, strict=True):
            yield page._replace(searchable=own is pages.items[0] or any(item.group in _SEARCHED for item in own))


def _index_pages(context: Context, summaries: list[Summary]) -> Iterator[SitePage]:
    tile = context.macros("capability_parts.html").tile
    groups: dict[str, list[Summary]] = {
        title: [] for title in ("In the main specs", "Only in changes", "Not in use", "Retired")
    }
    for summary in summaries:
        if summary.retired:
            groups["Retired"].append(summary)
        elif summary.is_unused:
            groups["Not in use"].append(summary)
        elif summary.proposed:
            groups["Only in changes"].append(summary)
        else:
            groups["In the main specs"].append(summary)
    items = (Item(tile(summary), group) for group, members in groups.items() for summary in members)
    first = SitePage("capabilities/", "Capabilities", "", "Capabilities")
    return Pages(context, first, items, _MOST_TILES_ON_A_PAGE).render("capabilities.html")


def _surroundings(context: Context, capability: Capability, spec: str) -> Surroundings:
    targets = Targets(context, capability.project, images=context.images)
    return targets.surroundings(spec, context.catalog.specs[spec])


def _purpose(context: Context, capability: Capability) -> Markup:
    if capability.spec is None:
        return Markup()
    around = _surroundings(context, capability, capability.spec)
    return join_blocks(entry_block(entry, around) for entry in context.catalog.specs[capability.spec].preamble)


def _explanation(
    context: Context, capability: Capability, key_decisions: KeyDecisions, answers: Answers
) -> Iterator[Item]:
    """What a page opens with: the key decisions, where the code differs, how it works, and the requirements."""
    macros = context.macros("capability_parts.html")
    decisions = context.by_capability.get(capability.name, [])
    requirements = context.catalog.requirements.get(capability.name, ())
    is_list_short = not requirements and len(decisions) <= _KEY_DECISIONS  # and so all in view
    if not is_list_short and (statements := key_decisions.among(decisions, _KEY_DECISIONS, capability.name)):
        yield Item(macros.key_decisions(statements), "key")
    yield from (Item(macros.difference(each), "differs") for each in decisions if each.standing == "drifted")
    if untrue := [each for each in requirements if each.is_drifted]:
        yield Item(macros.untrue_requirements(untrue), "differs")
    inexact_decisions = list(filter(differs_in_a_detail, decisions))
    inexact_requirements = [each for each in requirements if each.differs_in_a_detail]
    if inexact_decisions or inexact_requirements:
        yield Item(macros.details_that_differ(inexact_decisions, inexact_requirements), "differs")
    if account := context.catalog.accounts.get(capability.name):
        yield from (Item(html, "how") for html in answers.html(account))
        if account.lapsed:
            yield Item("", "how")  # so that the heading can say so, even if none is left
    if capability.spec is None or not requirements:
        return
    around = _surroundings(context, capability, capability.spec)
    yield from (Item(html, "requirements") for html in requirements_html(context, capability, around))


class _Contents:
    """All of a capability's decisions. Each group's name is its anchor."""

    def __init__(self, context: Context, views: Mapping[str, ChangeView], name: str) -> None:
        self._context, self._views, self._name = context, views, name
        self._macros = context.macros("capability_row.html")
        # Below requirements, all of this starts folded.
        self._rows_so_far = _ROWS_SHOWN_AT_FIRST if context.catalog.requirements.get(name) else 0

    def items(self) -> Iterator[Item]:
        decisions = self._context.by_capability.get(self._name, [])
        is_inferred = self._context.listing.is_inferred
        holding = [decision for decision in decisions if decision.holds]
        guessed = [decision for decision in holding if is_inferred(decision)]
        yield from self._by_change([decision for decision in holding if not is_inferred(decision)], "holds")
        yield from self._by_change(guessed, "inferred")
        for position, chain in enumerate(find_chains(self._context.catalog, decisions)):
            is_open = position == 0 and len(chain.steps) <= _LONGEST_OPEN_CHAIN
            yield Item(self._macros.folded_chain(chain, is_open), "chains")
        for standing in STANDINGS:
            if not holds(standing):
                same = [decision for decision in decisions if decision.standing == standing]
                yield from self._groups(escape(STANDING_WORDS[standing]), same, "superseded")

    def _by_change(self, decisions: list[CatalogDecision], section: str) -> Iterator[Item]:
        by_change: dict[str, list[CatalogDecision]] = defaultdict(list)
        for decision in decisions:
            by_change[decision.change].append(decision)
        for change_id, together in by_change.items():
            change = self._context.catalog.changes[change_id]
            title = self._macros.change_heading(change, self._context.shown_date(together[0].phase))
            yield from self._groups(title, together, section)

    def _groups(self, title: Markup, decisions: list[CatalogDecision], section: str) -> Iterator[Item]:
        for start in range(0, len(decisions), _MOST_IN_A_GROUP):
            some = decisions[start : start + _MOST_IN_A_GROUP]
            rows = [self._views[decision.change].capability_rows[decision.ref] for decision in some]
            if section == "holds":
                phases = dict.fromkeys((decision.change, decision.phase.slug) for decision in some)
                rows += [self._views[change].weighed.get(slug, "") for change, slug in phases]
            is_open = self._rows_so_far < _ROWS_SHOWN_AT_FIRST
            self._rows_so_far += len(some)
            yield Item(self._macros.group(title, len(some), Markup("".join(rows)), is_open), section)


def _moved(pages: Pages) -> dict[str, list[str]]:
    """The anchors on each later page. Links lead to the first page, which sends them on."""
    moved: dict[str, list[str]] = {}
    for address, items in zip(pages.addresses[1:], pages.items[1:], strict=True):
        moved[address] = [anchor for item in items for anchor in anchors_in(item.html)]
    for group, address in pages.starts().items():
        if address in moved:
            moved[address].append(group)
    return moved
