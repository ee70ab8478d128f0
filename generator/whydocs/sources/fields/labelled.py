"""Collects labelled values, such as "Status: Accepted", from lines, lists, tables, sections and front matter."""

import re
import tomllib
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from whydocs import languages
from whydocs.markdown.parser import TOML_FRONT_MATTER
from whydocs.markdown.tree import Block, Tree
from whydocs.model.diagnostics import diagnose
from whydocs.model.errors import FileError
from whydocs.sources.fields.links import is_link_label
from whydocs.sources.fields.outline import Outline, Section
from whydocs.sources.fields.phrases import Phrases, without_signs
from whydocs.sources.fields.status import WORDS
from whydocs.sources.fields.wording import LINK_START, Definitions, wording
from whydocs.sources.metadata import Facts, read_yaml
from whydocs.text.dates import read_date
from whydocs.text.patterns import lazy_pattern

_LABELS = Phrases(*(f"fields.{name}" for name in languages.lists_of("en", "fields")))

_LABEL = lazy_pattern(
    rf"""(?: ^ [^\w\n{LINK_START}]{{0,4}}             # at the start of a line, maybe after an emoji
          | \s [·•|] \s+                           # "Date: 2024-01-31 · Status: Accepted"
          | (?P<in_line> [\ 。] (?= [^\W\da-z]\w+: ) ) )
        (?P<label> [^\W\d] [\w\ ()'-]{{0,30}}? ) \ ? :
        (?! // | ADR ) [\ \t]*                     # not "https://" or "api:ADR-3"
    """,
    re.M | re.X,
)
# "**Status** Accepted" or "**Status.** Accepted"
_BOLD_LABEL = lazy_pattern(r"^\*\*(?P<label>[\w -]{1,30})\.?\*\*(?!\s?[:：])", re.M)
_TAG = lazy_pattern(r"`(?P<label>[\w -]+):[^`]*`")
_LABEL_WORD = lazy_pattern(r"[A-Z]?[a-z]+(?=[A-Z])|[^\W_]+")  # also the words of "supersededBy"
_KEY_AND_VALUE = lazy_pattern(r"^([\w-]+) *[:=] *(.*)", re.M)
_TICK = lazy_pattern(r"[✅✔☑✓]|\[x\]", re.I)


class Field(NamedTuple):
    name: str  # of its list under [fields] in the language files; else "link" or "other"
    label: str  # in lower case
    value: str  # as wording
    line: int


@lru_cache(maxsize=1024)  # a few labels recur in every file
def field_name(label: str) -> str:
    if is_link_label(_plain(label)) or is_link_label(_plain(label.partition(" (")[0])):
        return "link"
    return _LABELS.meaning(_plain(label.partition(" (")[0])) or "other"


def read_front_matter(text: str, tree: Tree) -> Facts:
    """YAML, or TOML between lines of "+++". A slip, such as an unquoted colon, is no reason to lose the status."""
    toml = TOML_FRONT_MATTER.match(text)
    if toml:
        tree.front_matter = toml[1]
    try:
        if toml:
            return _from_toml(tree.front_matter)
        return read_yaml(tree.front_matter, first_line=2) if tree.front_matter else {}
    except FileError as error:
        message = f"{error.cause}; each line is read as a key and its value"
        tree.diagnostics.append(diagnose("broken-front-matter", error.line or 1, message))
    return {key: value.strip("\"' ") for key, value in _KEY_AND_VALUE.findall(tree.front_matter)}


def _from_toml(text: str) -> Facts:
    try:
        values = tomllib.loads(text)
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise FileError("", f"not valid TOML: {error}", 1) from error
    for table in ("params", "extra"):  # where Hugo and Zola want an author's own keys
        if isinstance(values.get(table), dict):
            values = values[table] | values
    facts: Facts = {}
    for key, value in values.items():
        if isinstance(value, list):
            facts[key] = [str(item) for item in value]
        elif not isinstance(value, dict):
            facts[key] = str(value)
    return facts


def fields_of_file(outline: Outline, front_matter: Facts) -> list[Field]:
    """Those of the front matter, of the head, and of sections such as "Status", in that order."""
    definitions = outline.tree.link_definitions
    keys = [re.split(r" *[:=]", line)[0] for line in outline.tree.front_matter.split("\n")]
    fields = []
    for key, value in front_matter.items():
        text = value if isinstance(value, str) else ", ".join(value)
        fields.append(_field(key, outline.wording(text), keys.index(key) + 2 if key in keys else 1))
    fields += fields_in(outline.head, definitions)
    for section in outline.sections:
        fields += fields_of_section(section, definitions)
        # A "Status" under an option is that option's, so most sub-sections are passed over.
        for child in section.children if section.role in ("head", "summary") else ():
            fields += fields_of_section(child, definitions)
    return [field for field in fields if field.value]


def fields_of_section(section: Section, definitions: Definitions) -> Iterator[Field]:
    heading = heading_field(section.words, section.heading.line)
    if heading.name not in ("other", "decision"):
        yield heading
        yield from fields_in(section.blocks, definitions, heading)
    elif section.role in ("head", "links"):
        yield from fields_in(section.blocks, definitions)


def heading_field(words: str, line: int) -> Field:
    label, _, value = words.partition(":")
    return _field(label.lstrip("0123456789. "), value, line)


def fields_in(blocks: Sequence[Block], definitions: Definitions, heading: Field | None = None) -> Iterator[Field]:
    """Text without a label belongs to a label that stands alone just above it, or else to the heading."""
    owner = heading
    for block in blocks:
        if block.kind == "table":
            fields = list(_in_table(block, definitions, owner))
        elif block.kind == "paragraph":
            words = wording(_BOLD_LABEL.sub(_with_colon, _TAG.sub(_if_no_link, block.text)), definitions)
            fields = list(_in_paragraph(words, block.line, owner))
        else:
            fields = []
            for item in block.children if block.is_list else [block]:
                fields += fields_in(item.children, definitions, owner)
        yield from fields
        ends_with_lone_label = block.kind == "paragraph" and fields and not fields[-1].value
        owner = fields[-1] if ends_with_lone_label else heading


def _field(label: str, value: str, line: int) -> Field:
    return Field(field_name(label), _plain(label), value.strip(), line)


def _plain(label: str) -> str:
    """From "Superseded-by" or "supersededBy" to "superseded by"."""
    return " ".join(_LABEL_WORD.findall(label.replace("(s)", "s"))).lower()


def _with_colon(bold: re.Match[str]) -> str:
    return bold[0] if field_name(bold["label"]) == "other" else f"{bold['label']}:"


def _if_no_link(tag: re.Match[str]) -> str:
    """The reader of tags sees to `supersedes: …`."""
    return "" if field_name(tag["label"]) == "link" else tag[0]


def _in_paragraph(words: str, first_line: int, owner: Field | None) -> Iterator[Field]:
    labels = [found for found in _LABEL.finditer(words) if not found["in_line"] or _LABELS.meaning(found["label"])]
    # Under "Status", "Accepted: 2024-01-31" is a value and no label.
    if owner and labels and labels[0].start() == 0 and field_name(labels[0]["label"]) == "other":
        del labels[0]
    if (owner and owner.name == "status") or any(field_name(found["label"]) == "status" for found in labels):
        labels = [found for found in labels if not _opens_an_entry(found)]
    ends = [*(found.start() for found in labels), len(words)]
    if owner and words[: ends[0]].strip():
        yield owner._replace(value=words[: ends[0]].strip(), line=first_line)
    for found, end in zip(labels, ends[1:], strict=True):
        yield _field(found["label"], words[found.end() : end], first_line + words.count("\n", 0, found.start("label")))


def _opens_an_entry(found: re.Match[str]) -> bool:
    """Of a status's history, as "Deprecated: 2024-02-01" does."""
    value = found.string[found.end() :].partition("\n")[0]
    return bool(WORDS.meaning(found["label"]) and field_name(found["label"]) == "other" and read_date(value))


def _in_table(table: Block, definitions: Definitions, owner: Field | None) -> Iterator[Field]:
    """The labels are in the first column or in the header. Below a header, each row is a later state."""
    rows = [(row.line, [wording(cell.text, definitions) for cell in row.children]) for row in table.children]
    header = rows[0][1]
    is_list_of_stages = all(WORDS.opening(without_signs(cells[0])) for _, cells in rows[1:3])
    ticked = [(line, cells[0]) for line, cells in rows[1:] if _TICK.search(cells[-1])]
    if owner and owner.name == "status" and is_list_of_stages and ticked:
        yield owner._replace(value=ticked[-1][1], line=ticked[-1][0])
        return
    known_labels = sum(field_name(cell) != "other" for cell in header)
    if known_labels > 1 or (known_labels and len(header) != 2):
        line, cells = rows[-1]
        yield from (_field(label, value, line) for label, value in zip(header, cells, strict=False))
        return
    yield from (_field(cells[0], cells[1], line) for line, cells in rows if len(cells) > 1)
