"""Finds the parts of a design that hold decisions."""

from bisect import bisect_right

from whydocs.markdown.tree import Block, Tree, blocks_under, items_and_blocks
from whydocs.sources.decisions.candidates import (
    Candidate,
    before_headings,
    covered_lines,
    in_file_order,
    split_at_headings,
)
from whydocs.sources.decisions.items import item_candidates
from whydocs.sources.decisions.prose import paragraph_candidates
from whydocs.sources.decisions.section import find_decisions
from whydocs.sources.fields.headings import DecisionsHeading, decisions_heading, first_part, is_other_part
from whydocs.sources.fields.labels import read_label
from whydocs.sources.fields.openings import decision_label, is_labelled_as
from whydocs.sources.fields.title import opens_in_bold


def find_candidates(tree: Tree, own_headings: frozenset[str]) -> list[Candidate]:
    blocks = tree.below_title()
    found = _under_headings(tree, blocks, own_headings)
    found = in_file_order(found, _labelled_elsewhere(blocks, [each for each in found if not each.may_be_remark]))
    if found:
        return found
    # With nothing else, a recap will do, or all that stands under a title such as "Design decisions".
    for recap in split_at_headings(blocks, lambda heading: decisions_heading(heading.text, own_headings) == "recap"):
        found += find_decisions(tree, recap.body)
    if not found and tree.title and decisions_heading(tree.title.text, own_headings) == "list":
        return find_decisions(tree, blocks)
    return found


def _under_headings(tree: Tree, blocks: list[Block], own: frozenset[str]) -> list[Candidate]:
    listed: list[Candidate] = []  # under a heading such as "Decisions"
    loose: list[Candidate] = []  # headings such as "D3: …" that stand anywhere else
    for section in split_at_headings(blocks, lambda heading: bool(_kind(heading, own) or decision_label(heading))):
        kind = _kind(section.opening, own)
        if kind == "one" and paragraph_candidates(section.body[:1]) and not _holds_several(tree, section.body):
            # Under "## Decision", an opening paragraph is the decision, and all the rest explains it.
            listed.append(Candidate(section.body[0], section.body[1:] + _reasons_after(blocks, section.last_block)))
        elif kind:
            listed += find_decisions(tree, section.body)
        elif not section.author_number and (inner := _under_headings(tree, section.body, own)) and _are_titled(inner):
            loose.append(Candidate(section.opening, before_headings(section.body)))
            listed += inner
        else:
            loose.append(section)
    # Elsewhere, as under "Risks", a heading with a listed decision's number only cites it.
    numbers = {each.author_number for each in listed if not each.may_be_remark} - {0}
    for heading in loose:
        heading.may_be_remark = heading.author_number in numbers and not heading.has_tags
    return in_file_order(listed, loose)


def _kind(heading: Block, own: frozenset[str]) -> DecisionsHeading | None:
    """None for a heading whose section is not read at once."""
    label = decision_label(heading)
    if label and label.rest:
        return None
    if first_part(heading.text) == "decisions":  # whatever follows, such as "(pending)"
        return "list"
    kind = decisions_heading(heading.text, own)
    # Further down, "Routing decisions" more likely describes what a program does.
    return None if kind == "recap" or (kind == "topic" and heading.level > 2) else kind


def _are_titled(candidates: list[Candidate]) -> bool:
    return any(candidate.opening.level or candidate.opening.kind == "list_item" for candidate in candidates)


def _holds_several(tree: Tree, blocks: list[Block]) -> bool:
    intro = before_headings(blocks)
    if any(map(decision_label, items_and_blocks(intro))):
        return True
    if any(read_label(block.text) or decisions_heading(block.text) == "list" for block in blocks if block.level):
        return True
    bold = item_candidates(tree, intro)
    return len(bold) > 1 and bold[0].opening is intro[0]


def _reasons_after(blocks: list[Block], last: Block) -> list[Block]:
    """The section headed "Rationale" that follows the block, if one does."""
    index = bisect_right(blocks, last.start, key=lambda block: block.start)
    if index == len(blocks) or not is_labelled_as(blocks[index], "labels.rationale"):
        return []
    return [blocks[index], *before_headings(blocks_under(blocks, index))]


def _labelled_elsewhere(blocks: list[Block], found: list[Candidate]) -> list[Candidate]:
    """Items such as "**D11 — Title**" under other headings. They must go on with the series that was found."""
    numbers = {candidate.author_number for candidate in found}
    if numbers == {0}:
        return []
    covered = covered_lines(found)
    others: dict[int, Candidate] = {}
    for section in split_at_headings(blocks):
        for block in items_and_blocks(section.body):
            number = 0 if block.start in covered else _number_in_bold(block)
            if number and number not in numbers and not is_other_part(section.lead):
                others.setdefault(number, Candidate(block))
    goes_on = max(numbers, default=0) + 1 in others
    return list(others.values()) if goes_on and len(others) + len(found) > 1 else []


def _number_in_bold(block: Block) -> int:
    bold = None if block.level else opens_in_bold(block.opening)
    label = read_label(bold) if bold else None
    return label.number if bold and label and label.names_decision and label.rest and label.is_set_off(bold) else 0
