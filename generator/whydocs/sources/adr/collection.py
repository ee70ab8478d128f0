"""Cuts a file that holds many records, such as DECISIONS.md, at their headings or items."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from whydocs import languages
from whydocs.markdown.tree import Block, Tree
from whydocs.model.diagnostics import diagnose
from whydocs.model.document import Document
from whydocs.model.marks import digest_of_words
from whydocs.model.record_ids import RecordId, parse_id, split_id
from whydocs.model.references import phase_slug
from whydocs.model.text import counted, shorten
from whydocs.project.record_names import is_named_for_records, is_template
from whydocs.sources.adr.listed import as_record, date_in_row, listed_decisions
from whydocs.sources.adr.names import RecordName
from whydocs.sources.adr.reader import read_tree
from whydocs.sources.decisions.candidates import Found, before_headings
from whydocs.sources.fields.bare_words import opens_with
from whydocs.sources.fields.headings import opens_with_choice
from whydocs.sources.fields.labelled import fields_in, heading_field
from whydocs.sources.fields.outline import Section
from whydocs.sources.fields.status import Status
from whydocs.sources.fields.status_headings import heading_status
from whydocs.sources.fields.wording import without_links, wording
from whydocs.text.dates import DATE, find_date
from whydocs.text.patterns import lazy_pattern
from whydocs.text.sentences import first_sentence

_AROUND_A_DATE = r"[\s:：|·—–-]*"
# "2026-01-31 — Title" or "Title (2026-01-31)"
_DATE_AT_AN_END = lazy_pattern(
    rf"^\[?{DATE.pattern}\]?{_AROUND_A_DATE}|\s(?:[|·—–-]\s{DATE.pattern}|[(\[]{DATE.pattern}[)\]])$"
)
# "ADR-7", "D-12", "D12:", "Decision 7" or "007". Not "S3 for storage", nor "7.", which is a place in a list.
_FIRM_ID = lazy_pattern(r"\W*(?:(?i:adr|dec)|[A-Za-z]+-\d|0\d|[A-Z]+\d+[a-z]?(?:$|\W*[.:：)—–]|\s-))")
_FEWEST_TOPICS = 3
_LONGEST_TITLE = 100
_LONGEST_SLUG = 80


class _Entry(NamedTuple):
    section: Section
    id: RecordId | None
    date: str | None
    labels: frozenset[str]  # of its own fields and sub-sections
    is_numbered: bool
    group_status: Status | None  # as under "Superseded decisions"

    @property
    def is_marked(self) -> bool:
        return bool(self.id or self.date or self.labels or self.is_numbered)


class _Part(NamedTuple):
    document: Document
    id: RecordId | None
    date: str | None


def read_collection(tree: Tree, page: str, *, is_named_as_one: bool) -> Document | None:
    """None unless the file holds many records. A file whose name does not say so needs firmer signs."""
    sections = _sections(tree, tree.blocks)
    entries = list(_entries(tree, sections, None, None))
    marked = [entry for entry in entries if entry.is_marked]
    if not is_named_as_one:
        entries = [entry for entry in marked if _is_surely_a_record(entry)]
    elif not _lists_topics(page, len(entries) - len(marked), len(marked)):
        entries = marked
    if len(entries) > 1 or (is_named_as_one and entries and _may_be_the_first(entries[0], tree)):
        parts = [part for entry in entries for part in _parts_of(tree, entry, page)]
        document = _collection(tree, parts)
        _note_passed_over(document, sections, [entry.section for entry in entries])
        return document
    if is_named_as_one and not _may_be_a_guide(page) and (parts := list(_listed_anywhere(tree, sections, page))):
        return _collection(tree, parts)
    return None


def _collection(tree: Tree, parts: list[_Part]) -> Document:
    document = Document(diagnostics=tree.diagnostics)
    for key, (part, _, _) in zip(_keys(parts), parts, strict=True):
        document.diagnostics += part.diagnostics
        document.parts[key] = replace(part, diagnostics=[], is_secondary=True, is_part=True)
    return document


def _parts_of(tree: Tree, entry: _Entry, page: str) -> list[_Part]:
    """A heading that gives only a day or a topic may stand over a list of decisions."""
    section = entry.section
    title = _DATE_AT_AN_END.sub("", without_links(section.words))
    is_one = entry.id or entry.is_numbered or section.children or opens_with_choice(title)
    listed = [] if is_one else listed_decisions(tree, section.blocks, may_be_one_record=bool(title or entry.labels))
    if listed:
        return [_read_listed(tree, found, page, entry.date, entry.group_status) for found in listed]
    document = _read_entry(tree, entry, page)
    return [_Part(document, entry.id, entry.date)] if document.phases else []


def _listed_anywhere(tree: Tree, sections: list[Section], page: str) -> Iterator[_Part]:
    """For a file in which no heading is a record."""
    lists: list[tuple[list[Block], Status | None]] = [(before_headings(tree.blocks), None)]
    for section in (*sections, *(child for top in sections for child in top.children)):
        if _is_a_part(section) and not is_named_for_records(section.name):
            return  # "Context" shows that the file is one record
        if not _is_about_the_file(section, section.name):
            lists.append((section.blocks, heading_status(section.words)))
    for blocks, status in lists:
        for found in listed_decisions(tree, blocks, may_be_one_record=False):
            yield _read_listed(tree, found, page, None, status)


def _read_listed(tree: Tree, found: Found, page: str, day: str | None, group: Status | None) -> _Part:
    title = found.decision.title
    found.decision.title = _DATE_AT_AN_END.sub("", title) or title
    own_day = find_date(title) if found.decision.title != title else date_in_row(found)
    label = found.label.written
    own_id = parse_id(label) if _FIRM_ID.match(label) else None
    return _Part(as_record(tree, found, page, own_id, own_day or day, group), own_id, own_day or day)


def _sections(tree: Tree, blocks: Sequence[Block]) -> list[Section]:
    top: list[Section] = []
    open_sections: list[Section] = []
    for block in blocks:
        if block.kind != "heading":
            if open_sections:
                open_sections[-1].blocks.append(block)
            continue
        while open_sections and open_sections[-1].heading.level >= block.level:
            open_sections.pop()
        section = Section(block, wording(block.text, tree.link_definitions))
        (open_sections[-1].children if open_sections else top).append(section)
        open_sections.append(section)
    return top


def _entries(tree: Tree, sections: list[Section], day: str | None, group: Status | None) -> Iterator[_Entry]:
    """`day` is that of a heading above, which holds nothing but a date."""
    for section in sections:
        words = without_links(section.words)
        title = _DATE_AT_AN_END.sub("", words)
        if _is_about_the_file(section, title):
            continue
        own_day = find_date(words) if title != words else None
        named = split_id(title)[0]
        firm_id = named if _FIRM_ID.match(title) else None
        is_numbered = named is not None and title[0].isdigit()
        entry = _Entry(section, firm_id, own_day or day, _labels(tree, section), is_numbered, group)
        inner = list(_entries(tree, section.children, None if title else own_day, heading_status(words) or group))
        is_a_part = _is_a_part(section) and not firm_id
        if not firm_id and not entry.labels and _lists_questions(tree, section):
            continue
        if is_a_part or is_named_for_records(title) or _is_a_group(entry, inner):
            yield from inner
        elif entry.is_marked or _may_be_a_topic(tree, section):
            yield entry


def _is_about_the_file(section: Section, title: str) -> bool:
    about = languages.words("records.about") | languages.words("questions.headings")
    return section.name in about or is_template(title)


def _lists_questions(tree: Tree, section: Section) -> bool:
    """True for "9. Questions for the client", but not for "9. Questions are stored in Postgres", which asks none."""
    if not section.blocks or not opens_with(section.name, "questions.headings"):
        return False
    return tree.source_of(section.blocks).count("?") > 1


def _is_a_part(section: Section) -> bool:
    """Such as "Context" or "2. Status", but not "Decision: use Redis" or "Problem reports go by mail"."""
    return section.name in languages.meanings("sections") or section.name in languages.meanings("fields")


def _is_a_group(entry: _Entry, inner: list[_Entry]) -> bool:
    if sum(bool(each.id or "decision" in each.labels) for each in inner) > 1:
        return True
    if entry.id or entry.labels:
        return False
    # A dated record may have parts of any name.
    return any(each.is_marked for each in inner) if entry.is_marked else bool(inner)


def _may_be_a_topic(tree: Tree, section: Section) -> bool:
    """Not a question, a status, or a list of links to records."""
    if not section.blocks or section.words.endswith("?") or heading_status(section.words):
        return False
    return section.blocks[0].kind == "paragraph" or ".md)" not in tree.source_of(section.blocks)


def _lists_topics(page: str, plain: int, marked: int) -> bool:
    """Whether plain headings are the file's way to write a record."""
    return plain >= _FEWEST_TOPICS and plain > marked and not _may_be_a_guide(page)


def _may_be_a_guide(page: str) -> bool:
    """A page named "adr" often says how to write one."""
    return "adr" in page.rpartition("/")[2].lower()


def _labels(tree: Tree, section: Section) -> frozenset[str]:
    names = {field.name for field in fields_in(section.blocks, tree.link_definitions)}
    for child in section.children:
        if not is_named_for_records(child.name) or child.name in languages.words("headings.decision"):
            names.add(heading_field(child.words, child.heading.line).name)
    return frozenset(names & {"decision", "status"})


def _is_surely_a_record(entry: _Entry) -> bool:
    return len(entry.labels) == 2 or bool(entry.id and entry.labels)


def _may_be_the_first(entry: _Entry, tree: Tree) -> bool:
    """Otherwise the file is one record, or a page about records."""
    return bool(entry.id or entry.date) and entry.section.heading is not tree.blocks[0]


def _read_entry(tree: Tree, entry: _Entry, page: str) -> Document:
    heading, end = entry.section.heading, entry.section.end
    blocks = [block for block in tree.blocks if heading.start < block.start < end]
    title = _DATE_AT_AN_END.sub("", heading.text.replace("**", ""))
    if entry.id:
        title = split_id(title)[1].lstrip(" .:：)]|·—–-")
    own_tree = Tree(tree.lines, [replace(heading, text=title), *blocks], "", tree.link_definitions, [])
    name = RecordName("", entry.id.number if entry.id else None, entry.date, is_telling=True)
    part = read_tree(own_tree, {}, page, name, entry.group_status)
    if not part.phases:
        return part
    part.text = tree.source(heading.start, end)
    (decision,) = part.phases[0].decisions
    decision.file_digest = digest_of_words(part.text)
    # The "7." of a heading is a place in a list, which the next record may take.
    part.facts |= {"id": str(entry.id or ""), "number": str(entry.id.number) if entry.id else ""}
    decision.rationale = decision.rationale or tree.source(heading.end, end)  # it may be only a list
    if not title:
        part.title = decision.title = shorten(first_sentence(decision.rationale), _LONGEST_TITLE) or decision.title
    return part


def _keys(parts: list[_Part]) -> list[str]:
    """A key never depends on a record's place. Records that would share one all get a longer one."""
    choices = []
    for part, own_id, date in parts:
        title = phase_slug(part.title)[:_LONGEST_SLUG].rstrip("-")
        short = str(own_id).lower() if own_id else title
        longer = f"{short}-{title}" if own_id else f"{date or ''}-{title}".lstrip("-")
        choices.append((short, longer, f"{longer}-{digest_of_words(part.text)[:6]}"))
    uses = Counter(key for keys in choices for key in set(keys))
    return [next((key for key in keys if uses[key] == 1), keys[-1]) for keys in choices]


def _note_passed_over(document: Document, sections: list[Section], read: list[Section]) -> None:
    """A heading that stands among records may well be one."""
    starts = {section.heading.start for section in read}
    passed = [section for section in _beside(sections, starts) if section.heading.start > min(starts)]
    if passed:
        message = f"{counted(len(passed), 'heading')} with no id, date, decision or status, such as this, not read"
        document.diagnostics.append(diagnose("unread-record", passed[0].heading.line, message))


def _beside(sections: list[Section], starts: set[int]) -> Iterator[Section]:
    for section in sections:
        if section.heading.start in starts:
            continue
        if section.blocks and not section.children:
            yield section
        yield from _beside(section.children, starts)
