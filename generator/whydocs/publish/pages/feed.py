"""The Atom feed of the decisions that were last made, or whose standing last changed."""

import re
from datetime import datetime, timedelta
from heapq import nlargest
from typing import NamedTuple
from urllib.parse import quote

from markupsafe import escape

from whydocs.model.catalog import CatalogDecision
from whydocs.publish.pages.addresses import root_from
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.site import ROOT
from whydocs.text.dates import find_date

FEED = "feed.xml"

_ENTRIES = 50
_NOT_IN_XML = re.compile("[\x01-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_STEPS_FROM_IN_FORCE = {
    "proposed": -1,
    "in-force": 0,
    "amended": 1,
    "drifted": 0,
    "unclear": 0,
    "retired": 2,
    "superseded": 3,
    "rejected": 4,
}
_MARKS_OF_STANDING = ("superseded-by", "amended-by", "retired", "rejected", "abandoned")


class _Update(NamedTuple):
    day: str  # of the latest event whose day is known
    events: int  # that changed the decision's standing

    @property
    def timestamp(self) -> str:
        """Files give days at best. Each event adds a second, so that the time moves with every one."""
        moment = datetime.fromisoformat(self.day) + timedelta(seconds=self.events)
        return f"{moment.isoformat()}Z"


def feed(context: Context) -> str:
    updates = {}
    for decision in context.listed:
        if not decision.routine and (update := _last_update(context, decision)):
            updates[decision.ref] = update
    latest = nlargest(_ENTRIES, updates, key=lambda ref: updates[ref].day)
    text = context.render(
        "feed.xml",
        decisions=context.decisions(latest),
        updated={ref: updates[ref].timestamp for ref in latest},
        feed_updated=_of_whole_feed([updates[ref] for ref in latest]).timestamp,
        identity=f"urn:whydocs:{quote(context.name, safe='')}",
        quote=quote,
        path=FEED,
    )
    root = root_from(context.to.place(FEED), context.site_url)
    return _NOT_IN_XML.sub("\ufffd", str(text)).replace(ROOT, escape(root))


def _of_whole_feed(updates: list[_Update]) -> _Update:
    """It moves whenever an entry's time does."""
    day = max((update.day for update in updates), default="1970-01-01")
    return _Update(day, sum(update.events for update in updates))


def _last_update(context: Context, decision: CatalogDecision) -> _Update | None:
    change = context.catalog.changes[decision.change]
    days: list[str | None] = []
    for mark in decision.marks + change.marks:
        if mark.kind in _MARKS_OF_STANDING:
            days.append(find_date(mark.date))
    for later in context.decisions(decision.superseded_by + decision.amended_by + decision.holds_now):
        days.append(context.date_of(later.phase))
    if decision.standing == "drifted" and decision.verification:
        days.append(decision.verification.date)
    # No file says on which day work began, or an author changed a status.
    undated_events = _STEPS_FROM_IN_FORCE[decision.standing]
    if change.proposal or change.task_files or change.kind == "adr":  # it began as a plan
        undated_events += 1
    known_days = [day for day in (context.date_of(decision.phase), *days) if day]
    return _Update(max(known_days), len(days) + max(0, undated_events)) if known_days else None
