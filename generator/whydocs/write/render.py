"""Writes a phase as Markdown that reads back as the same record.

The reader is the judge of that, so its rules are not repeated here. A text is written as it is
wherever the reader returns it unchanged, and otherwise with the fewest kinds of escape that it needs.
"""

import datetime
import re
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from whydocs.model.errors import UsageError
from whydocs.model.escapes import ESCAPE, escape_character
from whydocs.model.records import SECTION_TITLES, PhaseRecord
from whydocs.sources.log.reader import read_session_log
from whydocs.system.templates import render
from whydocs.text.dates import DATE, find_date
from whydocs.write.record_texts import ITEM_TYPES, map_texts, plain_record, texts_of

# Each pattern here matches single characters, which are then written as character references.
_CONTROL_CHARACTER = r"[\0-\x08\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff]"
_START_OF_ESCAPE = rf"(?={ESCAPE.pattern})&"  # a typed &#x00000A;
# Other tools take "## " for a heading even in a code block.
_AFTER_UP_TO_THREE_SPACES = r"(?:^|(?<=^ )|(?<=^  )|(?<=^   ))"
_START_OF_HEADING = rf"(?m:{_AFTER_UP_TO_THREE_SPACES}#(?=##?\s))"
_ALWAYS_ESCAPED = (_CONTROL_CHARACTER, _START_OF_ESCAPE, _START_OF_HEADING)

_EVERY_CHARACTER = r"(?s:.)"
# From the harshest to the mildest.
_MILDER_ESCAPES = (
    r"[`*_\\<\[|,()]",  # inline markup, and what parts a line into fields
    r"\n",
    r"(?m:^.)",  # the start of every line
    r"(?m:^[^\w\n])",  # the start of a line that may open a block
    r"(?m:^(?=---|===|\*\*\*|<!--).)",  # a separator or a comment
    r"\A\s|\s\Z",  # space that the reader would strip
    r"(?i:\b(?=over\b|because\b|rejected\b).)",  # the words that part a trade-off or an alternative
)

_SINGLE_TEXTS = ("phase_name", "agent_type", "session_id", "summary")
_HARMLESS_PHASE = PhaseRecord("", "Plan", "agent", "Summary.")


class _Remedy(NamedTuple):
    position: int  # of a text within its field or list item
    pattern: str


def render_phase(record: PhaseRecord, date: str | datetime.date | None = None) -> str:
    day = entry_date(date)
    return _markdown(_escaped(plain_record(record)), day)


def entry_date(date: str | datetime.date | None) -> str:
    """As YYYY-MM-DD. Today is the day in UTC, so that it is the same for everyone."""
    if date is None:
        return datetime.datetime.now(datetime.UTC).date().isoformat()
    day = find_date(str(date)) if DATE.match(str(date)) else None
    if day is None:
        raise UsageError(f"{date!r} is not a date in the form YYYY-MM-DD")
    return day


def _escaped(record: PhaseRecord) -> PhaseRecord:
    written = map_texts(record, _escape)
    if _reads_back(written, record):
        return written

    parts: dict[str, Any] = {}
    for name in _SINGLE_TEXTS:
        if text := getattr(record, name):
            parts[name] = _escaped_part(name, text)
    for name in ITEM_TYPES:
        parts[name] = [_escaped_part(name, item) for item in getattr(record, name)]
    written = replace(record, **parts)
    if _reads_back(written, record):
        return written

    # The parts are safe alone, but not side by side.
    return map_texts(record, lambda text: _escape(text, *_MILDER_ESCAPES))


def _escaped_part(name: str, part: Any) -> Any:
    """One field or list item. All remedies are applied, then each that can be spared is taken away."""

    def are_enough(remedies: list[_Remedy]) -> bool:
        return _reads_back(_phase_with(name, _treated(part, remedies)), _phase_with(name, part))

    if are_enough([]):
        return _treated(part, [])
    needed = _possible_remedies(part)
    for remedy in list(needed):
        fewer = [other for other in needed if other != remedy]
        if are_enough(fewer):
            needed = fewer
    return _treated(part, needed)


def _possible_remedies(part: Any) -> list[_Remedy]:
    remedies = []
    for pattern in (_EVERY_CHARACTER, *_MILDER_ESCAPES):
        for position, text in enumerate(texts_of(part)):
            if re.search(pattern, text):
                remedies.append(_Remedy(position, pattern))
    return remedies


def _treated(part: Any, remedies: list[_Remedy]) -> Any:
    """The part with each remedy applied to its own text."""
    positions = count()

    def escape(text: str) -> str:
        position = next(positions)
        patterns = [remedy.pattern for remedy in remedies if remedy.position == position]
        return _escape(text, *patterns)

    return map_texts(part, escape)


def _phase_with(name: str, part: Any) -> PhaseRecord:
    """A list holds the item twice, to show that it does not run into its neighbour."""
    fields: dict[str, Any] = {name: [part, part] if name in ITEM_TYPES else part}
    return replace(_HARMLESS_PHASE, **fields)


def _escape(text: str, *patterns: str) -> str:
    pattern = "|".join((*_ALWAYS_ESCAPED, *patterns))
    return re.sub(pattern, lambda match: escape_character(match[0]), text)


def _reads_back(written: PhaseRecord, meant: PhaseRecord) -> bool:
    """A second phase follows, to show that the first leaves no code fence or comment open."""
    following = replace(_HARMLESS_PHASE, change_id=meant.change_id)
    text = "\n---\n\n".join(_markdown(record, "2000-01-01") for record in (written, following))
    document = read_session_log(text, meant.change_id)
    if document.phases != [meant, following]:
        return False
    return all(found.severity == "note" for found in document.diagnostics)


def _markdown(record: PhaseRecord, date: str) -> str:
    return render("log/phase.md", record=record, date=date, titles=SECTION_TITLES)
