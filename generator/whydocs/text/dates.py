"""Dates as people type them. Each reader gives "2026-01-05", or None."""

import re
from datetime import date
from functools import cache

from whydocs import languages

# "2026-01-05", "2026/1/5" or "2026-01-05 09:30 UTC"
DATE = re.compile(r"(?<!\d)(\d{4})[-/.‑–](\d\d?)[-/.‑–](\d\d?)(?!\d)(?:[T ]\d\d:\d\d(?::\d\d)? ?(?:Z|UTC)?)?")

# These are left to `re` to compile on first use, since most dates have the form above.
_YEAR = r"(?P<year>\d{4})"
_MONTH = r"(?P<month>[^\W\d_]{3,12})\.?"
_DAY = r"(?P<day>\d\d?)(?:st|nd|rd|th|er|\.)?"
_SPELT_DATES = (
    rf"{_YEAR} ?[年년] ?(?P<month>\d\d?) ?[月월] ?(?P<day>\d\d?)",  # 2026年1月5日
    rf"(?i)\b{_DAY}[ -](?:of |de )?{_MONTH}[ ,-]+(?:del? )?{_YEAR}\b",  # 5 January 2026
    rf"(?i)\b{_MONTH} {_DAY},? {_YEAR}\b",  # Jan 5th, 2026
    rf"(?i)\b{_YEAR} {_MONTH} {_DAY}\b",  # 2026 Jan 5
)
_YEAR_LAST = r"\b(\d\d?)([/.-])(\d\d?)\2(\d{4})\b"  # 31/01/2026


def find_date(text: str) -> str | None:
    """A date in numbers, with the year first."""
    found = DATE.search(text)
    return _as_day(int(found[1]), int(found[2]), int(found[3])) if found else None


def find_spelt_date(text: str) -> str | None:
    """A date with the month's name, in any known language."""
    for pattern in _SPELT_DATES:
        for found in re.finditer(pattern, text):
            if day := _as_day(int(found["year"]), _month_number(found["month"]), int(found["day"])):
                return day
    return None


def read_date(text: str) -> str | None:
    """A date in any form. None where the order of day and month cannot be told, as in 03/04/2026."""
    if day := find_date(text) or find_spelt_date(text):
        return day
    readings = _readings_with_year_last(text)
    return readings.pop() if len(readings) == 1 else None


def is_ambiguous(text: str) -> bool:
    return re.search(_YEAR_LAST, text) is not None and read_date(text) is None


def month_name(day: str) -> str:
    """Such as "May 2026", whatever the locale."""
    name = languages.lists_of("en", "text")["months"][int(day[5:7]) - 1]
    return f"{name.title()} {day[:4]}"


def _readings_with_year_last(text: str) -> set[str]:
    found = re.search(_YEAR_LAST, text)
    if found is None:
        return set()
    first, second, year = int(found[1]), int(found[3]), int(found[4])
    readings = [_as_day(year, second, first)]
    if found[2] != ".":  # whoever writes dots puts the day first
        readings.append(_as_day(year, first, second))
    return set(filter(None, readings))


def _month_number(written: str) -> int:
    """For a number, a name, or the opening of just one month's name. Else 0."""
    if written.isdecimal():
        return int(written)
    word = written.lower()
    if word in _months():
        return _months()[word]
    numbers = {number for name, number in _months().items() if name.startswith(word)}
    return numbers.pop() if len(numbers) == 1 else 0


@cache
def _months() -> dict[str, int]:
    numbers = {}
    for code in languages.codes():
        for place, name in enumerate(languages.lists_of(code, "text").get("months", ())):
            numbers[name] = place % 12 + 1
    return numbers


def _as_day(year: int, month: int, day: int) -> str | None:
    try:
        return date(year, month, day).isoformat()
    except ValueError:
        return None
