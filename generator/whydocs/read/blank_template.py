"""Tells a template that nobody filled in from a phase."""

import re

from whydocs.model.records import Entry, PhaseRecord

_BLANK_AT_END = re.compile(r"(?:(?:^|[:|—] )(?:\.\.\.|…)|(?<!\w)<[^<>@/\n]+>|-->)[ |)]*$")


def is_blank_template(record: PhaseRecord) -> bool:
    if record.date or record.decisions:
        return False
    entries = [entry for section in record.sections for entry in section.entries]
    return bool(entries) and all(map(_is_unfilled, entries))


def _is_unfilled(entry: Entry) -> bool:
    lines = entry.text.split("\n")
    below_table_head = lines[2:] if entry.text.startswith("|") else lines
    return entry.form == "comment" or all(_BLANK_AT_END.search(line[-200:]) for line in below_table_head)
