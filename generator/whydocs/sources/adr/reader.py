"""Reads one record as a document with one phase and one decision."""

import re
from itertools import pairwise

from whydocs.languages import words
from whydocs.markdown.parser import parse_tree
from whydocs.markdown.tree import Tree
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.document import Document
from whydocs.model.marks import digest_of_words
from whydocs.model.record_ids import RecordId, parse_id
from whydocs.model.records import Decision, PhaseRecord
from whydocs.model.standing import ENDED
from whydocs.model.text import shorten
from whydocs.sources.adr.names import RecordName, parse_name
from whydocs.sources.adr.options import read_alternatives
from whydocs.sources.adr.record_tags import attach_record_tags, is_all_tags
from whydocs.sources.adr.title import read_title
from whydocs.sources.fields.decision_status import set_status
from whydocs.sources.fields.details import read_details
from whydocs.sources.fields.file_status import file_links, file_status
from whydocs.sources.fields.labelled import Field, fields_in, fields_of_file, read_front_matter
from whydocs.sources.fields.outline import ABOUT_OPTIONS, Outline, Section, outline_of, paragraphs
from whydocs.sources.fields.status import Status, opening_statement
from whydocs.sources.fields.wording import without_links
from whydocs.sources.metadata import Facts
from whydocs.text.dates import is_ambiguous, read_date
from whydocs.text.patterns import lazy_pattern

# "##Status", or a no-break space after the marks. Older renderers made headings of both.
_HEADING_WITHOUT_SPACE = lazy_pattern(r"^(\A#|#{2,6}|#(?=\xa0))(?:\xa0|(?=[^\W_]))", re.M)
_CLOSING_PARAGRAPHS = 3


def parse_record(text: str) -> Tree:
    return parse_tree(_HEADING_WITHOUT_SPACE.sub(r"\1 ", text))


def read_record(text: str, path: str) -> Document:
    """A file that turns out to be no record has no phase. `path` may lack its ending."""
    tree = parse_record(text)
    document = read_tree(tree, read_front_matter(text, tree), path, parse_name(path), _in_folder(path))
    for record in document.phases:
        record.decisions[0].file_digest = digest_of_words(text)
    return document


def read_tree(tree: Tree, front_matter: Facts, path: str, name: RecordName, of_its_place: Status | None) -> Document:
    """`of_its_place` is the status of the folder or the heading that holds the record."""
    outline = outline_of(tree, str(front_matter.get("title", "")))
    fields = _with_closing_lines(outline, fields_of_file(outline, front_matter))
    links = file_links(outline, fields)
    title = read_title(outline, fields, name)
    status = file_status(outline, fields, [title.status, of_its_place], links)
    if title.is_placeholder or not _is_record(outline, name, status):
        return Document()
    if status is None or status.standing == "in-force":
        status = _put_away(path) or status

    decision = _decision(outline, fields, title.text)
    decision.stated_links = tuple(links)
    decision.details = read_details(fields)
    if status:
        set_status(decision, status, tree.diagnostics)
    record = PhaseRecord(
        change_id=path,
        phase_name="ADR",
        agent_type="",
        summary=_text_of(outline, outline.find("context")),
        decisions=[decision],
        alternatives=list(decision.alternatives),
        date=_date(fields, tree.diagnostics) or name.date or (status and status.date) or _first_logged_date(outline),
        line=decision.line,
    )
    # Titles repeat and miscount numbers more often than file names do.
    number = title.number if name.number is None else name.number
    facts: Facts = {
        "number": "" if number is None else str(number),
        "id": _id(fields, path, outline.title.text if outline.title else "", number),
    }
    return Document([record], tree.diagnostics, title=title.text, link_definitions=tree.link_definitions, facts=facts)


def _in_folder(path: str) -> Status | None:
    """As in `docs/adr/rejected/`. A folder named "rfc" or "open" may hold anything."""
    for name in reversed(path.split("/")[1:-1]):
        statement = opening_statement(name)
        if statement is None or not statement.stands_alone or statement.status.standing == "in-force":
            continue
        if statement.status.standing in ENDED or not statement.doubt:
            return statement.status
    return None


def _put_away(path: str) -> Status | None:
    """A record in an archive keeps its old status, and may no longer apply. OpenSpec's archive holds finished work."""
    for parent, name in pairwise(path.split("/")[:-1]):
        if name.lower() in words("status-headings.shelves") and parent != "changes":
            return Status(name, "unclear")
    return None


def _with_closing_lines(outline: Outline, fields: list[Field]) -> list[Field]:
    """A record with no status at its top may end with one. One that ends an option is that option's."""
    if not outline.sections or any(field.name == "status" for field in fields):
        return fields
    section = outline.sections[-1]
    while section.children and section.role not in ABOUT_OPTIONS:
        section = section.children[-1]
    rules = [index for index, block in enumerate(section.blocks) if block.kind == "hr"]
    if rules:
        closing = section.blocks[rules[-1] + 1 :]
    elif section.role in ABOUT_OPTIONS or (section.role is None and section is not outline.sections[-1]):
        return fields
    else:
        closing = [block for block in section.blocks[-_CLOSING_PARAGRAPHS:] if block.kind == "paragraph"]
    found = [field for field in fields_in(closing, outline.tree.link_definitions) if field.value]
    return fields + found if any(field.name == "status" for field in found) else fields


def _id(fields: list[Field], path: str, heading: str, number: int | None) -> str:
    """With its prefix or letter, wherever the record spells those out. Failing a number, its `id` field counts."""
    in_name = parse_id(path.rpartition("/")[2])
    in_fields = [parse_id(field.value) for field in fields if field.name == "id"]
    in_text = [*in_fields, parse_id(heading)]
    if number is None:
        # A name such as "SHA-256-hashes" looks like an id too, so the record's text has to repeat it.
        return str(in_name if in_name and in_name in in_text else next(filter(None, in_fields), ""))
    spelt = filter(None, [in_name, *in_text])
    fuller = [found for found in spelt if found.number == number and (found.prefix or found.letter)]
    return str(fuller[0] if fuller else RecordId("", number))


def _is_record(outline: Outline, name: RecordName, status: Status | None) -> bool:
    if name.is_telling:
        return bool(outline.tree.blocks or outline.tree.front_matter)
    levels = [section.heading.level for section in outline.all_sections() if section.role == "decision"]
    if len(levels) > len(set(levels)):
        return False  # a page of several decisions has no one title or status
    has_rationale = any(section.name in words("labels.rationale") for section in outline.all_sections())
    gives_reasons = outline.find("context") or (levels and has_rationale)
    signs = [status and status.standing != "unclear", levels, gives_reasons, name.number is not None]
    return sum(map(bool, signs)) >= 2


def _decision(outline: Outline, fields: list[Field], title: str) -> Decision:
    outcome = _text_of(outline, outline.find("decision"))
    decision = Decision(
        title,
        outcome or _first_prose(outline, fields),
        line=outline.title.line if outline.title else 1,
        number=1,
        alternatives=tuple(read_alternatives(outline, title, outcome)),
    )
    attach_record_tags(decision, outline)
    return decision


def _text_of(outline: Outline, section: Section | None) -> str:
    """Up to the first sub-section that is about something else, such as the consequences."""
    if section is None:
        return ""
    others = [child for child in section.children if child.role not in (None, section.role)]
    end = others[0].heading.start if others else section.end
    in_heading = section.heading.text.partition(": ")[2]  # "Decision: use Redis"
    return f"{in_heading}\n\n{outline.tree.source(section.heading.end, end)}".strip()


def _first_prose(outline: Outline, fields: list[Field]) -> str:
    """What stands for a missing Decision section: a field of that name, the first prose, or the context."""
    for field in fields:
        if field.name == "decision":  # "**Decision**: …"
            return without_links(field.value)
    labelled_lines = {field.line for field in fields}
    blocks = list(outline.head)
    for section in outline.all_sections():
        if section.role != "context":
            blocks += section.blocks
    for block in blocks:
        if block.kind == "paragraph" and block.line not in labelled_lines and not is_all_tags(block):
            return outline.tree.source(block.start, block.end)
    return _text_of(outline, outline.find("context"))


def _date(fields: list[Field], diagnostics: list[Diagnostic]) -> str | None:
    """A plain "Date" wins over the likes of "Created"."""
    dates = sorted((field for field in fields if field.name == "date"), key=lambda field: field.label != "date")
    for field in dates:
        if date := read_date(without_links(field.value)):
            return date
    if dates and is_ambiguous(dates[0].value):
        message = f"in '{shorten(dates[0].value, 40)}' the day and the month cannot be told apart"
        diagnostics.append(diagnose("undated-phase", dates[0].line, f"{message}; write YYYY-MM-DD"))
    return None


def _first_logged_date(outline: Outline) -> str | None:
    """Some records have no date but those in their own changelog."""
    changelog = outline.find("changelog")
    entries = paragraphs(changelog.blocks) if changelog else ()
    return min(filter(None, (read_date(entry.text) for entry in entries)), default=None)
