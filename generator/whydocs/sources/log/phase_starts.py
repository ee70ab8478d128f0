"""Finds the headings at which a log's phases start."""

import re

from whydocs.markdown.tree import Block, blocks_under
from whydocs.sources.log.phase_heading import USUAL_NAME, read_phase_heading, split_header
from whydocs.sources.log.section_names import section_name, wider_section_name
from whydocs.sources.numbering.log import DECISION_LABEL
from whydocs.text.dates import DATE, find_date, find_spelt_date
from whydocs.text.patterns import lazy_pattern

# "Phase:" or "**Phase**:"
_SAYS_PHASE = lazy_pattern(r"\**phase\**\s*:", re.I)


def may_be_underlined(heading: str) -> bool:
    """Any other text above a "---" is more likely a last line before a separator."""
    return section_name(heading) is not None or bool(_SAYS_PHASE.match(heading))


def usual_starts(blocks: list[Block]) -> list[int]:
    """Indexes into the blocks. Phases' slugs depend on these rules, so they are fixed."""
    return [index for index, block in enumerate(blocks) if block.level and _opens_phase(blocks, index)]


def _opens_phase(blocks: list[Block], index: int) -> bool:
    heading = blocks[index]
    if _SAYS_PHASE.match(heading.text):
        return heading.level <= 3 or _has_own_sections(blocks, index)
    if section_name(heading.text):
        return False
    if heading.level != 2:
        is_usual = DATE.search(heading.text) and USUAL_NAME.fullmatch(read_phase_heading(heading.text).name)
        return bool(is_usual) and _has_own_sections(blocks, index)
    if DECISION_LABEL.match(heading.text):
        return False
    return read_phase_heading(heading.text).certain or _looks_like_phase(blocks_under(blocks, index))


def _looks_like_phase(blocks: list[Block]) -> bool:
    """Whether they start with an agent line, or have a known section."""
    if blocks and not blocks[0].level and split_header(blocks[0].text)[0]:
        return True
    return any(block.level and section_name(block.text) for block in blocks)


def _has_own_sections(blocks: list[Block], index: int) -> bool:
    for position in range(index + 1, len(blocks)):
        below = blocks[position]
        if below.level:
            return below.level > blocks[index].level and section_name(below.text) is not None
    return False


def other_phases(blocks: list[Block], own_headings: frozenset[str], *, is_dated: bool) -> list[list[Block]]:
    """Each further phase inside the blocks of a usual one, or above the first: its heading and what is under it.

    Its heading has a date, or stands over translated sections. In a dated phase it must be of the second level.
    """
    found: list[list[Block]] = []
    for index, block in enumerate(blocks):
        if not block.level or (is_dated and block.level > 2) or (found and block.level != found[0][0].level):
            continue
        if wider_section_name(block.text, own_headings):
            continue
        below = blocks_under(blocks, index)
        has_date = find_date(block.text) or find_spelt_date(block.text)
        if has_date or (block.level == 2 and _has_translated_sections(below, own_headings)):
            found.append([block, *below])
    return found


def _has_translated_sections(blocks: list[Block], own_headings: frozenset[str]) -> bool:
    has_dates = any(block.level and (find_date(block.text) or find_spelt_date(block.text)) for block in blocks)
    return not has_dates and any(block.level and wider_section_name(block.text, own_headings) for block in blocks)
