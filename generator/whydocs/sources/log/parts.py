"""Cuts the blocks of one phase into its sections."""

from collections.abc import Iterator
from typing import NamedTuple

from whydocs.markdown.tree import Block
from whydocs.sources.fields.openings import is_bold_line
from whydocs.sources.log.section_names import section_name, wider_section_name
from whydocs.sources.numbering.log import DECISION_LABEL


class Part(NamedTuple):
    heading: Block | None
    body: list[Block]
    name: str | None  # a key of SECTION_TITLES
    is_usual: bool = True  # false if only `wider_section_name` knows its heading

    @property
    def lists_decisions(self) -> bool:
        return self.name == "decisions" and self.is_usual


def split_phase(blocks: list[Block], own_headings: frozenset[str]) -> list[Part]:
    parts = []
    for heading, body in _split_at_usual_headings(blocks):
        if name := heading and section_name(heading.text):
            parts.append(Part(heading, body, name))
        elif heading or body:
            parts += _split_at_wider_headings(heading, body, own_headings)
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
            opens = not section_level and _stands_for_heading(block) and section_name(block.text) is not None
        if opens:
            yield heading, body
            heading, body = block, []
        else:
            body.append(block)
    yield heading, body


def _split_at_wider_headings(heading: Block | None, body: list[Block], own_headings: frozenset[str]) -> list[Part]:
    """Looks through a section that is none of the ten for translated or qualified headings."""
    name = wider_section_name(heading.text, own_headings) if heading else None
    parts = [Part(heading, [], name, is_usual=False)]
    for block in body:
        is_title = block.level or (_stands_for_heading(block) and "`" not in block.text)
        name = wider_section_name(block.text, own_headings) if is_title else None
        if is_title and _opens_part(block, name, parts[-1]):
            parts.append(Part(block, [], name, is_usual=False))
        else:
            parts[-1].body.append(block)
    return parts


def _opens_part(title: Block, name: str | None, current: Part) -> bool:
    if current.name is None or current.heading is None:
        return name is not None
    if not current.heading.level:  # a bold line's section ends at the next such line
        return True
    return 0 < title.level <= current.heading.level


def _stands_for_heading(block: Block) -> bool:
    """A bold line with a wide colon after it is a field of its entry."""
    return is_bold_line(block) and not block.text.endswith("：")
