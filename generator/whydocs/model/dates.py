"""Dates as people type them, year first. Any other order is ambiguous and is not read."""

import re
from datetime import date

DATE = re.compile(r"(?<!\d)(\d{4})[-/.‑–](\d\d?)[-/.‑–](\d\d?)(?!\d)(?:[T ]\d\d:\d\d(?::\d\d)? ?(?:Z|UTC)?)?")
_MONTHS = "January February March April May June July August September October November December"


def month_name(day: str) -> str:
    """Such as "May 2026", whatever the locale."""
    return f"{_MONTHS.split()[int(day[5:7]) - 1]} {day[:4]}"


def find_date(text: str) -> str | None:
    match = DATE.search(text)
    try:
        return date(int(match[1]), int(match[2]), int(match[3])).isoformat() if match else None
    except ValueError:
        return None
