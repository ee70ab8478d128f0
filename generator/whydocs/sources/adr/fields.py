"""Collects a record's labelled values, such as its status and date, wherever its layout puts them."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from whydocs.markdown.tree import Block
from whydocs.sources.adr.outline import Outline, Section, table_rows
from whydocs.sources.adr.stated_links import is_link_label
from whydocs.sources.adr.wording import LINK_START
from whydocs.sources.forms.status_words import opening_status
from whydocs.sources.metadata import Facts
from whydocs.text.dates import read_date

FieldName = Literal["status", "date", "deciders", "title", "decision", "link", "other"]

_LABELS: dict[FieldName, str] = {
    "status": "status|state|(?:adr|decision|document|current) status|status history|estado|statut|stato|статус"
    "|durum|stav|trạng thái|状态|狀態|ステータス|状態|상태",
    "date": "date|decision date|date decided|decided(?: on| at)?|created(?: on| at)?|date created"
    "|accepted (?:on|at)|data|datum|fecha|дата|tarih|tanggal|ngày|dato"
    "|(?:决策|决定)?日期|日付|決定日|날짜|결정일|작성일",
    "deciders": r"deciders?|decision makers?|decided by|decision owners?|decisores|entscheider|décideurs",
    "title": "title",
    "decision": "decision",
}
_PATTERNS = {name: re.compile(labels) for name, labels in _LABELS.items()}

_LABEL = re.compile(
    rf"""(?: ^ [^\w\n{LINK_START}]{{0,4}}             # at the start of a line, maybe after an emoji
          | \s [·•|] \s+                           # "Date: 2024-01-31 · Status: Accepted"
          | \s (?= (?:Status|Date|Deciders): ) )
        (?P<label> [^\W\d] [\w\ ()-]{{0,30}}? ) \ ? :
        (?! // | ADR ) [\ \t]*                     # not "https://" or "api:ADR-3"
    """,
    re.M | re.X,
)
# "**Status** Accepted" or "**Status.** Accepted"
_BOLD_LABEL = re.compile(r"^\*\*(?P<label>[\w -]{1,30})\.?\*\*(?! ?:)", re.M)
_TICK = re.compile(r"[✅✔☑✓]|\[x\]", re.I)
_ABOUT_OPTIONS = ("options", "alternatives", "arguments")
_CLOSING_PARAGRAPHS = 3
_LABEL_WORD = re.compile(r"[A-Z]?[a-z]+(?=[A-Z])|[^\W_]+")  # also the words of "supersededBy"


class Field(NamedTuple):
    name: FieldName
    label: str  # as written, in lower case
    value: str  # as wording
    line: int


def read_fields(outline: Outline, front_matter: Facts) -> list[Field]:
    """Those of the front matter, of the head, and of sections such as "Status", in that order."""
    fields = list(_from_front_matter(outline, front_matter))
    fields += _from_blocks(outline, outline.head)
    for section in _own_sections(outline):
        fields += _from_section(outline, section)
    if not any(field.name == "status" and field.value for field in fields):
        fields += _from_closing_lines(outline)
    return [field for field in fields if field.value]


def _from_closing_lines(outline: Outline) -> list[Field]:
    """Some records end with their status. One that ends an option is that option's."""
    if not outline.sections:
        return []
    section = outline.sections[-1]
    blocks = section.blocks
    while section.children and section.role not in _ABOUT_OPTIONS:
        section = section.children[-1]
        blocks = section.blocks if section.role else []
    rules = [index for index, block in enumerate(blocks) if block.kind == "hr"]
    if rules:
        closing = blocks[rules[-1] + 1 :]
    elif section.role in _ABOUT_OPTIONS:
        return []
    else:
        closing = [block for block in blocks[-_CLOSING_PARAGRAPHS:] if block.kind == "paragraph"]
    fields = list(_from_blocks(outline, [block for block in closing if _opens_with_a_field(outline, block)]))
    has_status = any(field.name == "status" for field in fields)
    return fields if has_status else []


def _opens_with_a_field(outline: Outline, block: Block) -> bool:
    if block.kind != "paragraph":
        return True
    label = _LABEL.match(outline.wording(block.text))
    return label is not None and _name_of(label["label"]) != "other"


def _field(label: str, value: str, line: int) -> Field:
    return Field(_name_of(label), _plain_label(label), value.strip(), line)


def _plain_label(label: str) -> str:
    """From "Superseded-by" or "supersededBy" to "superseded by"."""
    return " ".join(_LABEL_WORD.findall(label.replace("(s)", "s"))).lower()


def _name_of(label: str) -> FieldName:
    if is_link_label(_plain_label(label)):
        return "link"
    without_remark = _plain_label(label.partition(" (")[0])
    for name, pattern in _PATTERNS.items():
        if pattern.fullmatch(without_remark):
            return name
    return "other"


def _from_front_matter(outline: Outline, front_matter: Facts) -> Iterator[Field]:
    lines = outline.tree.front_matter.split("\n")
    line_of_key = {re.split(r" *[:=]", line)[0]: number for number, line in enumerate(lines, 2)}
    for key, value in front_matter.items():
        text = value if isinstance(value, str) else ", ".join(value)
        yield _field(key, outline.wording(text), line_of_key.get(key, 1))


def _own_sections(outline: Outline) -> Iterator[Section]:
    """A "Status" under an option is that option's, so most sub-sections are passed over."""
    for section in outline.sections:
        yield section
        if section.role == "head" or section.name in ("summary", "overview"):
            yield from section.children


def _from_section(outline: Outline, section: Section) -> Iterator[Field]:
    label, _, value_in_heading = section.words.partition(":")
    heading = _field(label.lstrip("0123456789. "), value_in_heading, section.heading.line)
    if heading.name not in ("other", "decision"):
        yield heading
        yield from _from_blocks(outline, section.blocks, heading)
    elif section.role in ("head", "links"):
        yield from _from_blocks(outline, section.blocks)


def _from_blocks(outline: Outline, blocks: list[Block], heading: Field | None = None) -> Iterator[Field]:
    """Text without a label belongs to a label that stands alone just above it, or else to the heading."""
    owner = heading
    for block in blocks:
        if block.kind == "table":
            fields = list(_from_table(outline, block, owner is not None and owner.name == "status"))
        elif block.kind == "paragraph":
            fields = list(_from_paragraph(outline, block, owner))
        else:
            fields = []
            for item in block.children if block.is_list else [block]:
                fields += _from_blocks(outline, item.children, owner)
        yield from fields
        ends_with_lone_label = block.kind == "paragraph" and fields and not fields[-1].value
        owner = fields[-1] if ends_with_lone_label else heading


def _from_paragraph(outline: Outline, paragraph: Block, owner: Field | None) -> Iterator[Field]:
    words = outline.wording(_BOLD_LABEL.sub(_with_colon, paragraph.text))
    labels = list(_LABEL.finditer(words))
    # Under "Status", "Accepted: 2024-01-31" is a value and no label.
    if owner and labels and labels[0].start() == 0 and _name_of(labels[0]["label"]) == "other":
        del labels[0]
    # So is each later entry of such a history.
    is_under_status = owner is not None and owner.name == "status"
    if is_under_status or any(_name_of(label["label"]) == "status" for label in labels):
        labels = [label for label in labels if not _opens_an_entry(label)]
    opening = (words[: labels[0].start()] if labels else words).strip()
    if owner and opening:
        yield owner._replace(value=opening, line=paragraph.line)
    yield from _cut_at_labels(words, labels, paragraph.line)


def _opens_an_entry(label: re.Match[str]) -> bool:
    status = opening_status(label["label"])
    if status is None or status.word != label["label"] or _name_of(label["label"]) != "other":
        return False
    return read_date(label.string[label.end() :].partition("\n")[0]) is not None


def _with_colon(bold: re.Match[str]) -> str:
    return bold[0] if _name_of(bold["label"]) == "other" else f"{bold['label']}:"


def _cut_at_labels(words: str, labels: list[re.Match[str]], first_line: int) -> Iterator[Field]:
    ends = [label.start() for label in labels[1:]] + [len(words)]
    for label, end in zip(labels, ends, strict=False):
        line = first_line + words.count("\n", 0, label.start("label"))
        yield _field(label["label"], words[label.end() : end], line)


def _from_stages(rows: list[tuple[int, list[str]]], first_line: int) -> Field:
    """Rows such as "Approved | ✅". The last stage that is ticked counts."""
    for line, cells in reversed(rows):
        if _TICK.search(cells[-1]):
            return _field("status", cells[0], line)
    return _field("status", "No stage is ticked", first_line)


def _from_table(outline: Outline, table: Block, is_status: bool) -> Iterator[Field]:
    """The labels are in the first column or in the header. Below a header, each row is a later state."""
    rows = [(line, list(map(outline.wording, cells))) for line, cells in table_rows(outline.tree, table)]
    header = rows[0][1]
    if is_status and [cell.lower() for cell in header] == ["stage", "status"]:
        yield _from_stages(rows[1:], table.line)
        return
    known_labels = sum(_name_of(cell) != "other" for cell in header)
    if known_labels > 1 or (known_labels and len(header) != 2):
        line, cells = rows[-1]
        for label, value in zip(header, cells, strict=False):
            yield _field(label, value, line)
        return
    for line, cells in rows:
        if len(cells) > 1:
            yield _field(cells[0], cells[1], line)
