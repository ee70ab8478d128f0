"""The home page, with its chart of activity."""

from collections import Counter
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from itertools import islice
from typing import NamedTuple

from markupsafe import Markup

from whydocs.model.dates import month_name
from whydocs.publish.pages.capabilities import Summary
from whydocs.publish.pages.changes import ChangeView
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.site import SitePage

_MOST_BARS = 36


class Bar(NamedTuple):
    first_day: date
    last_day: date
    decisions: int
    label: str  # on the axis; empty for most


def home_page(context: Context, views: Mapping[str, ChangeView], summaries: list[Summary]) -> SitePage:
    changes = sorted(context.catalog.changes.values(), key=lambda change: change.archived)
    questions = (
        (change, Markup(html), anchor) for change in changes for html, anchor in views[change.id].questions[:2]
    )
    busiest = sorted(summaries, key=lambda summary: -summary.active - summary.superseded)
    body = context.render(
        "home.html",
        latest=[Markup(views[decision.change].cards[decision.ref]) for decision in context.listed[:6]],
        reversals=list(islice((decision for decision in context.listed if decision.supersedes), 5)),
        superseded=sum(decision.superseded for decision in context.listed),
        capabilities=[summary for summary in busiest[:12] if summary.active + summary.superseded],
        bars=activity([date.fromisoformat(found.phase.date) for found in context.listed if found.phase.date]),
        questions=list(islice(questions, 5)),
        question_count=sum(len(view.questions) for view in views.values()),
    )
    return SitePage(context.to.place(""), "Overview", str(body), "Overview")


def activity(days: Sequence[date]) -> list[Bar]:
    """Decisions by week, or by month once the weeks would be too many. The latest are kept."""
    if not days:
        return []
    weekly = (max(days) - min(days)).days < 7 * (_MOST_BARS - 1)

    def first_day(day: date) -> date:
        return day - timedelta(day.weekday()) if weekly else day.replace(day=1)

    counts = Counter(map(first_day, days))
    bars: list[Bar] = []
    last = max(days)
    while len(bars) < _MOST_BARS:
        start = first_day(last)
        labelled = start.day <= 7 if weekly else start.month % 3 == 1
        label = month_name(start.isoformat())
        short = label[:3] + (label[-5:] if start.month == 1 else "")
        bars.append(Bar(start, last, counts[start], short if labelled else ""))
        if start <= min(counts):
            break
        last = start - timedelta(1)
    return bars[::-1]
