"""Reads a phase's heading and the line of fields below it."""

import re
from typing import NamedTuple

from whydocs.model.escapes import unescape
from whydocs.text.dates import DATE, find_date, find_spelt_date
from whydocs.text.patterns import lazy_pattern

# "Phase: ", "📋 Phase — " or "Phase ". In "Phase 2" the word is part of the name.
_PREFIX = lazy_pattern(r"(?:[^\w\0-\x7f]{1,4} ?)?phase(?:\s*[:：—–]|\s+-+(?=\s)|\s+(?![\s\d(]))\s*", re.I)
_BRACKETS = lazy_pattern(r"\(([^()]*)\)|（([^（）]*)）|\[([^\[\]]*)\]")
# A year, or the template's blank.
_DATE_LIKE = lazy_pattern(r"\b(?:19|20)\d\d\b|YYYY")
# "Plan", "Implementation Iteration 2", "Phase 3: …"
USUAL_NAME = lazy_pattern(
    r"(?:plan(?:ning)?|implement(?:ation)?|validat(?:e|ion)|clean-?up)(?: iteration)?(?: \d+)?|phase \d+\b.*", re.I
)
# "**Agent**: ", "- Session ID: ", "Date: "
_FIELD = lazy_pattern(r"(?:[-*] +)?\**(agent(?: type)?|session(?: id(?:\(s\))?)?|date(?: range)?)\**:\**(?: +|$)", re.I)
_EDGES = " \t—–-:,|"


class PhaseHeading(NamedTuple):
    name: str
    date: str | None
    remark: str
    agent: str
    certain: bool  # it says "Phase", has a date or has one of the usual names
    spelt_date: str | None = None  # such as "5 January 2026", which stays in the name or the remark


def read_phase_heading(text: str) -> PhaseHeading:
    if text.startswith("**"):
        text = text.replace("**", "", 2)
    bare = _without_prefix(text)
    place = _place_of_date(bare)
    if place is None:
        name, date, remark, agent = bare, None, "", ""
    else:
        date = find_date(place[0])
        name, after, agent = _around_date(bare, place)
        in_brackets = place[0].strip("()[]（）")
        remark = " — ".join(filter(None, ["" if in_brackets == date else in_brackets, after]))
    certain = bare != text or bool(date or USUAL_NAME.fullmatch(name))
    spelt_date = None if date else find_spelt_date(bare)
    return PhaseHeading(unescape(name), date, unescape(remark), agent, certain, spelt_date)


def _without_prefix(text: str) -> str:
    prefix = _PREFIX.match(text)
    return text[prefix.end() :] if prefix else text


def _place_of_date(text: str) -> re.Match[str] | None:
    """The last brackets with a date, else a bare date, else the last brackets with a year."""
    with_year = [brackets for brackets in _BRACKETS.finditer(text) if _DATE_LIKE.search(brackets[0])]
    for brackets in reversed(with_year):
        if DATE.search(brackets[0]):
            return brackets
    return DATE.search(text) or (with_year[-1] if with_year else None)


def _around_date(text: str, place: re.Match[str]) -> tuple[str, str, str]:
    """The name, what else follows the date, and the agent."""
    before = text[: place.start()].strip()
    after = text[place.end() :].strip(_EDGES)
    if place.re is _BRACKETS:
        return (before, after, "") if before else (after, "", "")
    before = before.strip(_EDGES)
    if not before:  # "2026-01-05 — Plan"
        return _without_prefix(after), "", ""
    if _BRACKETS.fullmatch(after):  # "Plan — 2026-01-05 (codex)"
        return before, "", after[1:-1]
    return before, after, ""


def split_header(text: str) -> tuple[dict[str, str], str]:
    """The agent, session and date in a line such as `**Agent**: x | **Session**: y`, and whatever else it holds."""
    fields: dict[str, str] = {}
    kept = []
    for line in text.split("\n"):
        others = []
        for part in line.split("|"):
            # A date stays in the text, since it may be a range.
            if _take_field(part.strip(), fields) in (None, "date"):
                others.append(part)
        kept.append("|".join(others).strip())
    if not fields:
        return fields, text
    return fields, "\n".join(filter(None, kept))


def _take_field(text: str, fields: dict[str, str]) -> str | None:
    """Adds the field unless `fields` has it, and returns its key."""
    label = _FIELD.match(text)
    if label is None:
        return None
    key = label[1].lower().split()[0]
    if key in fields:
        return None
    fields[key] = unescape(text[label.end() :].removesuffix("\\").strip())
    return key


def table_fields(table: str) -> dict[str, str]:
    """The same fields from a two-column table, as OpenSpec's log template has them."""
    lines = []
    for row in table.split("\n"):
        if "<!--" not in row:
            lines.append(row.strip("| ").replace("|", ":", 1).replace(" :", ":", 1))
    return split_header("\n".join(lines))[0]
