"""Reads the blocks of one phase into its sections, and from those fills the record's fields."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from whydocs.markdown.tree import Block, Tree
from whydocs.model.diagnostics import diagnose
from whydocs.model.escapes import unescape
from whydocs.model.records import Decision, Entry, PhaseRecord, Section
from whydocs.sources.design.openings import decision_label, explains
from whydocs.sources.fields.decision_status import add_stated_statuses
from whydocs.sources.fields.status_headings import heading_status, names_decisions
from whydocs.sources.forms.labels import read_label
from whydocs.sources.forms.late_finds import number_late_finds
from whydocs.sources.forms.tags import mentions_tag
from whydocs.sources.log import other_forms, second_look
from whydocs.sources.log.decisions_section import DECISION_LABEL, decision_entries
from whydocs.sources.log.entries import decisions_in, read_entries
from whydocs.sources.log.section_names import section_name, wider_section_name

_MOST_WORDS_IN_TITLE = 4
_ON_DECISION_PAGES = ("decisions", "alternatives", None)
# "rejected because it is slow", "was rejected; too slow"
_SAYS_REJECTED = re.compile(r"\W*(?:was |were |is )?rejected\b", re.I)


class Reading(NamedTuple):
    """How to read a log."""

    own_headings: frozenset[str] = frozenset()
    decisions_only: bool = False  # pass over the sections that docs/decisions/ does not show
    other_forms: bool = True  # also find decisions in paragraphs, tables and labelled lines


class _Part(NamedTuple):
    heading: Block | None
    body: list[Block]
    name: str | None
    is_usual: bool = True  # false if only `wider_section_name` knows its heading

    @property
    def lists_decisions(self) -> bool:
        return self.name == "decisions" and self.is_usual


def read_sections(tree: Tree, blocks: list[Block], record: PhaseRecord, reading: Reading) -> list[int]:
    """Returns the numbers that stay unused, because the items that had them are no decisions."""
    parts = _parts(blocks, reading)
    if reading.decisions_only and record.date:
        parts = [part for part in parts if part.name in _ON_DECISION_PAGES or mentions_tag(tree.source_of(part.body))]
    entries_of_parts = [_usual_entries(tree, part) for part in parts]
    listed = _listed_decisions(tree, parts, entries_of_parts)
    summary: list[str] = []
    for part, entries in zip(parts, entries_of_parts, strict=True):
        if part.name == "summary":
            summary += _runs_of_prose(tree, part.body)
        elif reading.other_forms:
            entries = _with_other_forms(tree, part, entries, phase_has_list=bool(listed))
        _add_section(record, part, _without_other_lists(part, entries))
    record.summary = unescape("\n\n".join(summary))
    record.decisions = _numbered(tree, record, listed)
    _reject_tagged_alternatives(record)
    add_stated_statuses(record.decisions, blocks, tree.diagnostics)
    in_use = {decision.number for decision in record.decisions}
    return [decision.number for decision in listed if decision.number not in in_use]


def _with_other_forms(tree: Tree, part: _Part, entries: list[Entry], *, phase_has_list: bool) -> list[Entry]:
    if part.lists_decisions and decisions_in(entries):
        return second_look.corrected(tree, part.body, entries)
    if part.name == "decisions":
        return other_forms.in_section(tree, part.body, entries)
    if part.name is None and not phase_has_list:
        return other_forms.in_labelled_lines(tree, part.body, entries)
    return entries


def _without_other_lists(part: _Part, entries: list[Entry]) -> list[Entry]:
    """After "**Decisions**" and its list, any short bold line heads something else."""
    if not part.lists_decisions or part.heading is None or part.heading.level:
        return entries
    if not part.body or not part.body[0].is_list:
        return entries
    other = next(filter(_heads_something_else, part.body), None)
    if other is None:
        return entries
    kept = []
    for entry in entries:
        is_late_find = isinstance(entry.value, Decision) and entry.value.is_late_find
        stays = entry.line < other.line or is_late_find or mentions_tag(entry.text)
        kept.append(entry if stays else entry._replace(value=None))
    return kept


def _heads_something_else(block: Block) -> bool:
    if not _is_bold_line(block) or len(block.text.split()) > _MOST_WORDS_IN_TITLE:
        return False
    if explains(block) or decision_label(block):
        return False
    return not heading_status(block.text) and not names_decisions(block.text)


def _reject_tagged_alternatives(record: PhaseRecord) -> None:
    """A tagged item among the alternatives may be a decision that was appended there, so its words must say so."""
    for section in record.sections:
        if section.name != "alternatives":
            continue
        for decision in decisions_in(section.entries):
            if "rejected" in section.title.lower() or _SAYS_REJECTED.match(decision.rationale):
                decision.stated_status, decision.stated_standing = "rejected", "rejected"


def _usual_entries(tree: Tree, part: _Part) -> list[Entry]:
    if part.lists_decisions:
        return decision_entries(tree, part.body)
    return read_entries(tree, part.body, None if part.name == "decisions" else part.name)


def _listed_decisions(tree: Tree, parts: list[_Part], entries_of_parts: list[list[Entry]]) -> list[Decision]:
    """The decisions of the phase's Decisions sections."""
    listed: list[Decision] = []
    for part, entries in zip(parts, entries_of_parts, strict=True):
        if not part.lists_decisions:
            continue
        found = decisions_in(entries)
        if listed and found and part.heading:
            message = (
                f"a second Decisions section in one phase counts on from D{len(listed) + 1}; "
                "to start a new phase, write '## Phase: Name (YYYY-MM-DD)' above it"
            )
            tree.diagnostics.append(diagnose("misnumbered-decision", part.heading.line, message))
        listed += found
    return listed


def _add_section(record: PhaseRecord, part: _Part, entries: list[Entry]) -> None:
    if part.heading:
        title = part.heading.text.strip("*:") if part.name else part.heading.text
        record.sections.append(Section(part.name, unescape(title), part.heading.line, entries))
    elif entries:
        record.sections.append(Section(None, "", entries[0].line, entries))
    if part.name is None or part.name == "decisions":
        return
    for entry in entries:
        is_answered = entry.done and part.name == "open_questions"
        if entry.value is not None and not isinstance(entry.value, Decision) and not is_answered:
            getattr(record, part.name).append(entry.value)


def _parts(blocks: list[Block], reading: Reading) -> list[_Part]:
    parts = []
    for heading, body in _split_at_usual_headings(blocks):
        if name := heading and section_name(heading.text):
            parts.append(_Part(heading, body, name))
        elif heading or body:
            parts += _split_at_wider_headings(heading, body, reading.own_headings)
    return parts


def _split_at_usual_headings(blocks: list[Block]) -> Iterator[tuple[Block | None, list[Block]]]:
    """A heading below a section's own level stays inside it, unless it names one of the ten."""
    heading: Block | None = None
    body: list[Block] = []
    in_decision = False  # under a sub-heading such as "D1: …", even "Context" is part of that decision
    for block in blocks:
        section_level = heading.level if heading else 0
        if block.level:
            is_deeper = 0 < section_level < block.level
            in_decision = is_deeper and (in_decision or bool(DECISION_LABEL.match(block.text)))
            opens = not is_deeper or (section_name(block.text) is not None and not in_decision)
        else:
            opens = not section_level and _is_bold_line(block) and section_name(block.text) is not None
        if opens:
            yield heading, body
            heading, body = block, []
        else:
            body.append(block)
    yield heading, body


def _split_at_wider_headings(heading: Block | None, body: list[Block], own_headings: frozenset[str]) -> list[_Part]:
    """Looks through a section that is none of the ten for translated or qualified headings."""
    name = wider_section_name(heading.text, own_headings) if heading else None
    parts = [_Part(heading, [], name, is_usual=False)]
    for block in body:
        is_title = block.level or (_is_bold_line(block) and block.text.count("**") == 2 and "`" not in block.text)
        name = wider_section_name(block.text, own_headings) if is_title else None
        if is_title and _opens_part(block, name, parts[-1]):
            parts.append(_Part(block, [], name, is_usual=False))
        else:
            parts[-1].body.append(block)
    return parts


def _opens_part(title: Block, name: str | None, current: _Part) -> bool:
    if current.name is None or current.heading is None:
        return name is not None
    if not current.heading.level:  # a bold line's section ends at the next such line
        return True
    return 0 < title.level <= current.heading.level


def _is_bold_line(block: Block) -> bool:
    """A paragraph such as "**Decisions:**", which stands for a heading."""
    return block.kind == "paragraph" and block.text.startswith("**") and block.text.rstrip(":").endswith("**")


def _runs_of_prose(tree: Tree, blocks: list[Block]) -> list[str]:
    """The section as written, less its comments and separators."""
    runs: list[list[Block]] = [[]]
    for block in blocks:
        if block.kind in ("hr", "html_block"):
            runs.append([])
        else:
            runs[-1].append(block)
    return [tree.source_of(run) for run in runs if run]


def _numbered(tree: Tree, record: PhaseRecord, listed: list[Decision]) -> list[Decision]:
    """The listed decisions come first, then tagged ones from other sections, then late finds."""
    found = [decision for section in record.sections for decision in decisions_in(section.entries)]
    kept_lines = {decision.line for decision in found if not decision.is_late_find}
    _number_listed(tree, listed, kept_lines)
    listed_lines = {decision.line for decision in listed}
    stranded: list[tuple[Decision, Section]] = []
    late: list[Decision] = []
    for section in record.sections:
        for decision in decisions_in(section.entries):
            if decision.is_late_find:
                late.append(decision)
            elif decision.line not in listed_lines:
                stranded.append((decision, section))
    # The first release knew no `amends:`, so an item with only that tag takes no other's number.
    stranded.sort(key=lambda pair: all(tag.kind == "amends" for tag in pair[0].tags))
    for number, (decision, section) in enumerate(stranded, len(listed) + 1):
        decision.number = number
        if section.name != "decisions":
            message = f"this tagged item is outside a Decisions section; it is read as D{number} of its phase"
            tree.diagnostics.append(diagnose("stranded-decision", decision.line, message))
        elif late and late[0].line < decision.line:
            message = f"under this heading, a tag after the title makes this D{number}; a tag at its end would not"
            tree.diagnostics.append(diagnose("misnumbered-decision", decision.line, message))
    number_late_finds(late, taken=range(1, len(listed) + len(stranded) + 1))
    kept = [decision for decision in listed if decision.line in kept_lines]
    decisions = [*kept, *(decision for decision, _ in stranded), *late]
    for decision in decisions:
        if decision.label and (label := read_label(f"{decision.label}:")):
            decision.label = label.shown_beside(decision.number)
    return decisions


def _number_listed(tree: Tree, listed: list[Decision], kept_lines: set[int]) -> None:
    has_noted = False
    for position, decision in enumerate(listed, 1):
        # A list may repeat "1." throughout.
        if decision.number not in (0, 1, position) and decision.line in kept_lines and not has_noted:
            has_noted = True
            message = f"written as {decision.number}, but references go by position: this is D{position}"
            tree.diagnostics.append(diagnose("misnumbered-decision", decision.line, message))
        decision.number = position
