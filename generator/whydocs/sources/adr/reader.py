"""Reads one record as a document with one phase and one decision."""

import re
import tomllib

from whydocs.markdown.parser import TOML_FRONT_MATTER, parse_tree
from whydocs.markdown.tree import Tree
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.document import Document
from whydocs.model.errors import FileError
from whydocs.model.records import Decision, PhaseRecord
from whydocs.model.text import shorten
from whydocs.sources.adr.fields import Field, read_fields
from whydocs.sources.adr.names import RecordName, parse_name
from whydocs.sources.adr.options import read_alternatives
from whydocs.sources.adr.outline import Outline, Section, outline_of, paragraphs
from whydocs.sources.adr.record_links import read_links
from whydocs.sources.adr.record_tags import attach_record_tags, is_all_tags
from whydocs.sources.adr.status import Status, read_status
from whydocs.sources.adr.status_signs import status_signs
from whydocs.sources.adr.title import read_title
from whydocs.sources.adr.wording import without_links
from whydocs.sources.metadata import Facts, read_yaml
from whydocs.text.dates import is_ambiguous, read_date

# "##Status", or a no-break space after the marks. Older renderers made headings of both.
_HEADING_WITHOUT_SPACE = re.compile(r"^(\A#|#{2,6}|#(?=\xa0))(?:\xa0|(?=[^\W_]))", re.M)
_KEY_AND_VALUE = re.compile(r"^([\w-]+) *[:=] *(.*)", re.M)
_BETWEEN_NAMES = re.compile(r"\s*(?:[,;]|\band\b)\s*(?![^()]{0,100}\))")  # but not inside "ops (api, web)"
_LONGEST_STATUS = 60


def read_record(text: str, path: str) -> Document:
    """A file that turns out to be no record has no phase. `path` may lack its ending."""
    tree = parse_tree(_HEADING_WITHOUT_SPACE.sub(r"\1 ", text))
    if toml := TOML_FRONT_MATTER.match(text):
        tree.front_matter = toml[1]
    front_matter = _toml_front_matter(tree) if toml else _front_matter(tree)
    outline = outline_of(tree, str(front_matter.get("title", "")))
    name = parse_name(path)
    fields = read_fields(outline, front_matter)
    links = read_links(outline, fields)
    title = read_title(outline, fields, name)
    status = read_status(fields, links, status_signs(outline, title.status, path))
    if title.is_placeholder or not _is_record(outline, name, status):
        return Document()
    if status.word and status.standing is None:
        message = f"the status '{shorten(status.word, _LONGEST_STATUS)}' is not one that whydocs knows"
        tree.diagnostics.append(diagnose("unknown-status", status.line, message))

    decision = _decision(outline, fields, title.text, status)
    record = PhaseRecord(
        change_id=path,
        phase_name="ADR",
        agent_type="",
        summary=_text_of(outline, outline.find("context")),
        decisions=[decision],
        alternatives=list(decision.alternatives),
        date=_date(fields, tree.diagnostics) or name.date or status.date or _first_logged_date(outline),
        line=decision.line,
    )
    # Titles repeat and miscount numbers more often than file names do.
    number = title.number if name.number is None else name.number
    facts: Facts = {
        "number": "" if number is None else str(number),
        "deciders": _deciders(fields),
        "links": [link.as_fact() for link in links],
    }
    return Document([record], tree.diagnostics, title=title.text, link_definitions=tree.link_definitions, facts=facts)


def _front_matter(tree: Tree) -> Facts:
    if not tree.front_matter:
        return {}
    try:
        return read_yaml(tree.front_matter, first_line=2)
    except FileError as error:
        # An unquoted colon in a title is not valid YAML, and no reason to lose the status.
        message = f"{error.cause}; each line is read as 'key: value'"
        tree.diagnostics.append(diagnose("broken-front-matter", error.line or 1, message))
    return _line_by_line(tree.front_matter)


def _toml_front_matter(tree: Tree) -> Facts:
    try:
        values = tomllib.loads(tree.front_matter)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        message = f"not valid TOML: {error}; each line is read as 'key = value'"
        tree.diagnostics.append(diagnose("broken-front-matter", 1, message))
        return _line_by_line(tree.front_matter)
    for table in ("params", "extra"):  # where those generators want an author's own keys
        if isinstance(values.get(table), dict):
            values = values[table] | values
    facts: Facts = {}
    for key, value in values.items():
        if isinstance(value, list):
            facts[key] = [str(item) for item in value]
        elif not isinstance(value, dict):
            facts[key] = str(value)
    return facts


def _line_by_line(front_matter: str) -> Facts:
    return {key: value.strip("\"' ") for key, value in _KEY_AND_VALUE.findall(front_matter)}


def _is_record(outline: Outline, name: RecordName, status: Status) -> bool:
    if name.is_telling:
        return bool(outline.tree.blocks or outline.tree.front_matter)
    levels = [section.heading.level for section in outline.all_sections() if section.role == "decision"]
    if len(levels) > len(set(levels)):
        return False  # a page of several decisions has no one title or status
    signs = [status.standing, levels, outline.find("context"), name.number is not None]
    return sum(map(bool, signs)) >= 2


def _decision(outline: Outline, fields: list[Field], title: str, status: Status) -> Decision:
    outcome = _text_of(outline, outline.find("decision"))
    decision = Decision(
        title,
        outcome or _first_prose(outline, fields),
        line=outline.title.line if outline.title else 1,
        number=1,
        stated_status=shorten(status.word, _LONGEST_STATUS),
        stated_standing=status.standing,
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


def _deciders(fields: list[Field]) -> list[str]:
    names = []
    for field in fields:
        if field.name == "deciders":
            names += _BETWEEN_NAMES.split(without_links(field.value))
    return list(dict.fromkeys(filter(None, names)))
