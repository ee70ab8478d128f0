"""The home page."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from typing import Any

from markupsafe import Markup

from whydocs.model.catalog import CatalogDecision, Change
from whydocs.publish.pages.activity import activity, chart_unit
from whydocs.publish.pages.badges import badge_of
from whydocs.publish.pages.capabilities import Summary
from whydocs.publish.pages.changes import ChangeView
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.lists import name_for_all, question_groups
from whydocs.publish.pages.site import SitePage

_LATEST = 6
_MOST_FROM_ONE_CHANGE = 2  # or one busy change would fill the page
_REVERSALS = 5
_CAPABILITIES = 12
_QUESTIONS = 5


def home_page(context: Context, views: Mapping[str, ChangeView], summaries: list[Summary]) -> SitePage:
    decisions = context.listed
    dates = [context.date_of(decision.phase) for decision in decisions]
    days = [date.fromisoformat(day) for day in dates if day]
    body = context.render(
        "home.html",
        **digest(context, views, decisions, summaries),
        twins=len(context.catalog.decisions) - len(decisions),
        changes_name=name_for_all(context.changes),
        bars=activity(days),
        unit=chart_unit(days),
        undated=len(dates) - len(days),
        questions=list(islice(_questions(context, views), _QUESTIONS)),
        question_count=sum(len(views[change.id].questions) for change in context.changes),
    )
    return SitePage(context.to.place(""), "Overview", str(body), "Overview")


def digest(
    context: Context, views: Mapping[str, ChangeView], decisions: Sequence[CatalogDecision], summaries: list[Summary]
) -> dict[str, Any]:
    """What the home page and a project's page say of their decisions."""
    lasting = [decision for decision in decisions if not decision.routine]
    busiest = sorted(summaries, key=lambda summary: -summary.total)[:_CAPABILITIES]
    return {
        "standings": Counter(map(badge_of, decisions)),
        "checked": sum(decision.checked_on is not None for decision in decisions),
        "doubted": sum(bool(decision.doubted_by) and decision.holds for decision in decisions),
        "latest": [Markup(views[decision.change].cards[decision.ref]) for decision in _latest(lasting)],
        "reversals": list(islice(filter(context.took_effect, lasting), _REVERSALS)),
        "capabilities": [summary for summary in busiest if summary.total],
    }


def _latest(decisions: list[CatalogDecision]) -> list[CatalogDecision]:
    """What holds comes before what does not. Where there are few changes, each may give more."""
    chosen: list[CatalogDecision] = []
    spare: list[CatalogDecision] = []
    taken: Counter[str] = Counter()
    for decision in decisions:
        if decision.holds and taken[decision.change] < _MOST_FROM_ONE_CHANGE:
            chosen.append(decision)
            taken[decision.change] += 1
        else:
            spare.append(decision)
        if len(chosen) == _LATEST:
            return chosen
    refs = {decision.ref for decision in (chosen + spare)[:_LATEST]}
    return [decision for decision in decisions if decision.ref in refs]


def _questions(context: Context, views: Mapping[str, ChangeView]) -> Iterator[tuple[Change, Markup, str]]:
    for changes in question_groups(context).values():
        for change in changes:
            for question in views[change.id].questions[:_MOST_FROM_ONE_CHANGE]:
                yield change, Markup(question.html), question.anchor
