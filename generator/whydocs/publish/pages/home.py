"""The home page."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from datetime import date
from itertools import islice
from math import sqrt
from typing import Any, NamedTuple, get_args

from whydocs.model.catalog import CatalogDecision, Change
from whydocs.model.verification import Importance
from whydocs.publish.pages.activity import activity, chart_unit
from whydocs.publish.pages.badges import badge_of
from whydocs.publish.pages.changes import ChangeView
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.introduction import introduction
from whydocs.publish.pages.key_decisions import KeyDecisions
from whydocs.publish.pages.lists import name_for_all
from whydocs.publish.pages.proposals import what_changes
from whydocs.publish.pages.site import SitePage
from whydocs.publish.pages.summaries import Summary
from whydocs.publish.pages.titles import change_summary, change_title, subtitle, summarize

_PARTS = 9  # each with its purpose
_NAMED_PARTS = 40
_WITHOUT_PURPOSE = 0.5  # such a part explains less
_KEY_DECISIONS = 6
_LATEST_CHANGES = 5
_POINTS_OF_A_CHANGE = 2
_REVERSALS = 3
_DIFFERENCES = 3


class _Lately(NamedTuple):
    change: Change
    title: str
    points: list[str]  # plain text


def home_page(context: Context, views: Mapping[str, ChangeView], summaries: list[Summary]) -> SitePage:
    decisions = context.listed
    dates = [context.date_of(decision.phase) for decision in decisions]
    days = [date.fromisoformat(day) for day in dates if day]
    body = context.render(
        "home.html",
        digest=digest(context, decisions, context.changes, summaries),
        introduction=introduction(context),
        projects={name: introduction(context, name) for name in context.catalog.projects},
        twins=len(context.catalog.decisions) - len(decisions),
        changes_name=name_for_all(context.changes),
        bars=activity(days),
        unit=chart_unit(days),
        undated=len(dates) - len(days),
        question_count=sum(len(views[change.id].questions) for change in context.changes),
    )
    return SitePage(context.to.place(""), "Overview", str(body), "Overview")


def digest(
    context: Context, decisions: Sequence[CatalogDecision], changes: Sequence[Change], summaries: list[Summary]
) -> dict[str, Any]:
    """What the home page and a project's page have in common."""
    parts = _parts(summaries)
    lasting = [decision for decision in decisions if not decision.routine]
    drifted = [decision for decision in decisions if decision.standing == "drifted"]
    return {
        "parts": parts[:_PARTS],
        "more_parts": sorted(summary.name for summary in parts[_PARTS : _PARTS + _NAMED_PARTS]),
        "key": KeyDecisions(context).among(decisions, _KEY_DECISIONS),
        "lately": list(islice(_lately(context, changes), _LATEST_CHANGES)),
        "reversals": list(islice(filter(context.took_effect, lasting), _REVERSALS)),
        "drifted": drifted[:_DIFFERENCES],
        "untrue_specs": [summary for summary in summaries if summary.drifted_requirements],
        "is_explained": any(summary.account for summary in summaries),
        "lapsed_answers": sum(summary.account.lapsed for summary in summaries if summary.account),
        "standings": Counter(map(badge_of, decisions)),
        "checked": sum(decision.checked_on is not None for decision in decisions),
        "doubted": sum(bool(decision.doubted_by) and decision.holds for decision in decisions),
        "lapsed": sum(each.holds and bool(each.verification and each.verification.lapse) for each in decisions),
    }


def _parts(summaries: list[Summary]) -> list[Summary]:
    """What the system has today, by a judge's word and then by size. Without main specs, the changes' must do."""
    living = [summary for summary in summaries if not (summary.retired or summary.is_unused)]
    specified = [summary for summary in living if summary.today or not summary.proposed]
    described = [each for each in specified or living if _size(each) or each.purpose]
    # Namesakes, such as mobile-auth and mobile-ui, share their weight. Or one family would stand for the whole system.
    namesakes: Counter[str] = Counter()
    weights = {}
    for summary in sorted(described, key=_size, reverse=True):
        family = summary.name.partition("-")[0]
        namesakes[family] += 1
        weights[summary.name] = _size(summary) / sqrt(namesakes[family])
    return sorted(described, key=lambda summary: (_rank(summary), -weights[summary.name]))


def _size(summary: Summary) -> float:
    answers = len(summary.account.replies) if summary.account else 0
    is_described = summary.purpose or summary.today
    return (summary.requirements + summary.total + answers) * (1 if is_described else _WITHOUT_PURPOSE)


def _rank(summary: Summary) -> int:
    importance = summary.account and summary.account.overall.importance
    return get_args(Importance).index(importance or "normal")


def _lately(context: Context, changes: Sequence[Change]) -> Iterator[_Lately]:
    """A plan has changed nothing yet, and an episode only tells of work on a change."""

    def shown_date(change: Change) -> str:
        return change.archived_on or context.last_date(change) or ""

    for change in sorted(changes, key=shown_date, reverse=True):
        if change.stage in ("archived", "in-progress") and not change.stated_standing and change.kind != "episode":
            yield _Lately(change, subtitle(change) or change_title(change), _points(change))


def _points(change: Change) -> list[str]:
    if change.kind == "adr":
        return [change_summary(change)]
    points = list(map(summarize, islice(what_changes(change), _POINTS_OF_A_CHANGE)))
    if not points and change.proposal and change.documents[change.proposal].preamble:
        return [f"Why: {change_summary(change)}"]  # it tells how things were before, and must not pass for today
    return points
