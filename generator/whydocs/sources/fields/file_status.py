"""Reads what a whole file says of itself: an ADR, a design or a proposal."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace
from urllib.parse import unquote

from whydocs.markdown.inline import code_spans
from whydocs.markdown.tree import Block, Tree
from whydocs.model.standing import ENDED
from whydocs.model.stated_links import StatedLink
from whydocs.sources.fields.labelled import Field, field_name, fields_of_file, read_front_matter
from whydocs.sources.fields.limits import PARTLY
from whydocs.sources.fields.links import VERBS, Place, links_in, links_in_field, links_in_status, may_state_link
from whydocs.sources.fields.mentions import WIDE_SIGNS
from whydocs.sources.fields.notices import banner, split_title
from whydocs.sources.fields.outline import ABOUT_OPTIONS, Outline, Section, outline_of, paragraphs
from whydocs.sources.fields.phrases import Phrases
from whydocs.sources.fields.status import Status, deciding, lists_choices, read_status
from whydocs.sources.fields.wording import wording
from whydocs.text.patterns import lazy_pattern

# "https://img.shields.io/badge/status-rejected-red", "https://badgen.net/badge/ADR/rejected/red"
_BADGE = lazy_pattern(r"/badge/(?:adr[-_ ])?(?:status|adr)[-/]([^-/?)\s]+)", re.I)
_PROGRESS = Phrases("status-doubts.progress")
_IN_BRACKETS = lazy_pattern(r"[(\[]([^()\[\]]+)[)\]]")  # "Use a disk (supersedes ADR-3)"
_OPENING_BRACKETS = frozenset("([（【")
_OPENING_CHARACTERS = 20


def file_status(
    outline: Outline, fields: list[Field], notices: Iterable[Status | None], links: list[StatedLink]
) -> Status | None:
    """`notices` are those that only the caller knows of, such as the title's."""
    labelled = labelled_status(fields)
    badges = list(_in_badge(outline))
    if labelled and badges and (labelled.standing, labelled.line) == ("unclear", badges[0].line):
        labelled = None  # it is only the name of the badge's image
    found = [*filter(None, notices), *badges, *_in_banners(outline)]
    return deciding(labelled, found, links)


def end_of_change(text: str, tree: Tree, above_line: int) -> Status | None:
    """What a design or a proposal says above that line, if it has ended or is unclear. "Draft" is seldom updated."""
    head = replace(tree, blocks=[block for block in tree.blocks if block.end < above_line], diagnostics=[])
    outline = outline_of(head)
    if outline.title and outline.title.level > 1:  # it opens a section, whose fields are not the file's
        outline.head = [block for block in outline.head if block.start < outline.title.start]
    fields = fields_of_file(outline, read_front_matter(text, head))
    in_title = split_title(outline.title.text, outline.title.line)[1] if outline.title else None
    if in_title and in_title.standing == "retired" and not in_title.word.isupper():
        in_title = None  # "Design: the v1 API (deprecated)"
    status = file_status(
        outline, fields, [in_title], [*links_in_fields(fields), *_in_blocks(outline, outline.head, "head")]
    )
    if status and status.standing == "amended" and PARTLY.are_in(status.word):  # it does not say which decisions
        return status._replace(standing="unclear")
    if status and status.standing == "unclear" and not _PROGRESS.are_in(status.word):
        return status
    return status if status and status.standing in ENDED else None


def labelled_status(fields: Iterable[Field]) -> Status | None:
    return read_status((field.value, field.line) for field in fields if field.name == "status")


def _in_badge(outline: Outline) -> Iterator[Status]:
    blocks = [*outline.head]
    for section in outline.sections:
        blocks += section.blocks if field_name(section.name) == "status" else []
    for block in [*filter(None, [outline.title]), *paragraphs(blocks)]:
        if badge := _BADGE.search(block.text):  # any others are a legend
            yield from filter(None, [read_status([(unquote(badge[1]).replace("_", " "), block.line)])])
            return


def _in_banners(outline: Outline) -> Iterator[Status]:
    for block in outline.head:
        for paragraph in paragraphs([] if block.is_list else [block]):
            words = outline.wording(paragraph.text)
            is_bold = "**" in paragraph.text[:_OPENING_CHARACTERS]
            if status := banner(words, paragraph.line, is_quoted=block.kind == "blockquote", is_bold=is_bold):
                yield status


def file_links(outline: Outline, fields: list[Field]) -> list[StatedLink]:
    """A line may be met both as a field and as text. The field says better what it is about."""
    found = [*links_in_fields(fields)]
    if outline.title:
        found += links_in_title(outline.title.text, outline.title.line)
    found += _in_blocks(outline, outline.head, "head")
    for section in outline.sections:
        found += _in_section(outline, section)
    return distinct(found)


def distinct(links: Iterable[StatedLink]) -> list[StatedLink]:
    first: dict[object, StatedLink] = {}
    for link in links:
        first.setdefault((link.line, link.is_from_old, link.address, link.id), link)
    return list(first.values())


def links_in_fields(fields: Iterable[Field]) -> Iterator[StatedLink]:
    is_first_status = True
    for field in fields:
        if field.name == "link":
            yield from links_in_field(field.label, field.value, field.line)
        elif field.name == "status" and not lists_choices(field.value):
            if is_first_status:
                yield from links_in_status(field.value, field.line)
            else:  # below "Accepted", "Superseded ADR-3" may be a past tense
                yield from links_in(field.value, field.line, "field")
            is_first_status = False


def links_in_title(title: str, line: int) -> Iterator[StatedLink]:
    if _OPENING_BRACKETS.isdisjoint(title) or not may_state_link(title):
        return
    words = wording(without_quoted_verbs(title), {})
    for remark in _IN_BRACKETS.findall(words.translate(WIDE_SIGNS)):
        yield from links_in(remark, line, "head")


def _in_section(outline: Outline, section: Section) -> Iterator[StatedLink]:
    if section.role in ABOUT_OPTIONS:
        return  # what an option would have replaced was not replaced
    is_for_links = section.role in ("links", "head") or field_name(section.name) in ("status", "link")
    yield from _in_blocks(outline, section.blocks, "head" if is_for_links else "prose")
    for child in section.children:
        yield from _in_section(outline, child)


def _in_blocks(outline: Outline, blocks: list[Block], place: Place) -> Iterator[StatedLink]:
    for paragraph in paragraphs(blocks):
        if may_state_link(paragraph.text):
            yield from links_in(outline.wording(without_quoted_verbs(paragraph.text)), paragraph.line, place)


def without_quoted_verbs(markdown: str) -> str:
    """A code span with a verb is a tag or an example. One with a file's name may be the verb's object."""
    for start, end in reversed(code_spans(markdown)):
        code = markdown[start:end]
        if VERBS.are_in(code) and not code.rstrip("`").endswith(".md"):
            markdown = f"{markdown[:start]}code{markdown[end:]}"
    return markdown
