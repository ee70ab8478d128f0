"""Tells a template that nobody filled in from a phase. In doubt it is a phase, so that no word is lost."""

from whydocs.model.records import Entry, PhaseRecord
from whydocs.text.patterns import lazy_pattern

# A line that ends in "...", "<what happened>" or a comment.
_BLANK_AT_END = lazy_pattern(r"(?:(?:^|[:|—] )(?:\.\.\.|…)|(?<!\w)<(?:[^<>@/]+|!--.*--)>)[ |)]*$")
_LONGEST_BLANK = 200
# A table's first two lines, which a template fills in itself.
_TABLE_HEAD = lazy_pattern(r"\|.*\n\|[-|: ]+\n")


def is_blank_template(record: PhaseRecord) -> bool:
    if record.date or record.decisions:
        return False
    is_unnamed = record.phase_name == "Session" or record.phase_name.startswith("<")
    has_agent = record.agent_type[:1] not in ("", "<")
    if has_agent or not is_unnamed:
        return False
    entries = [entry for section in record.sections for entry in section.entries if entry.form != "comment"]
    return len(entries) > 1 and all(map(_is_unfilled, entries))


def _is_unfilled(entry: Entry) -> bool:
    text = entry.text
    if head := _TABLE_HEAD.match(text):
        text = text[head.end() :]
    return all(_BLANK_AT_END.search(line[-_LONGEST_BLANK:]) for line in text.split("\n"))
