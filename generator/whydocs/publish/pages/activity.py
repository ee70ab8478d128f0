"""The bars of the home page's chart."""

from collections import Counter
from collections.abc import Sequence
from datetime import date, timedelta
from typing import Literal, NamedTuple

from whydocs.text.dates import month_name

Unit = Literal["week", "month", "year"]

_MOST_BARS = 24
_SHORTEST_LENGTHS: dict[Unit, int] = {"week": 7, "month": 28}  # in days


class Bar(NamedTuple):
    first_day: date
    last_day: date
    decisions: int
    label: str  # on the axis; empty for most
    name: str  # where each bar has a line of its own


def chart_unit(days: Sequence[date]) -> Unit:
    """The finest that needs no more bars than fit."""
    span = (max(days) - min(days)).days if days else 0
    for unit, length in _SHORTEST_LENGTHS.items():
        if span <= length * (_MOST_BARS - 1):
            return unit
    return "year"


def activity(days: Sequence[date]) -> list[Bar]:
    """Oldest first. Every day is in one bar."""
    if not days:
        return []
    unit = chart_unit(days)
    counts = Counter(_first_day(day, unit) for day in days)
    earliest, last_day = min(days), max(days)
    bars: list[Bar] = []
    while True:
        start = _first_day(last_day, unit)
        if start <= earliest:
            bars.append(_bar(start, last_day, counts[start], unit))
            break
        if len(bars) == _MOST_BARS - 1:
            bars.append(Bar(earliest, last_day, sum(day <= last_day for day in days), "Earlier", "Earlier"))
            break
        bars.append(_bar(start, last_day, counts[start], unit))
        last_day = start - timedelta(1)
    return bars[::-1]


def _first_day(day: date, unit: Unit) -> date:
    if unit == "week":
        return day - timedelta(day.weekday())
    if unit == "month":
        return day.replace(day=1)
    return day.replace(month=1, day=1)


def _bar(start: date, end: date, decisions: int, unit: Unit) -> Bar:
    if unit == "year":
        return Bar(start, end, decisions, str(start.year), str(start.year))
    month = month_name(start.isoformat())[:3]
    label = f"{month} {start.year}" if start.month == 1 else month
    if unit == "month":
        return Bar(start, end, decisions, label, f"{month} {start.year}")
    opens_month = start.day <= 7
    return Bar(start, end, decisions, label if opens_month else "", f"{start.day} {month}")
