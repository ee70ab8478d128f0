"""The places that a log's phase counts: the points of its Decisions sections, then tagged items elsewhere."""

from typing import NamedTuple

from whydocs.markdown.inline import unwrap
from whydocs.markdown.tree import Block, Tree, split_check_box
from whydocs.model.diagnostics import diagnose
from whydocs.sources.decisions.candidates import Candidate, Found
from whydocs.sources.decisions.items import is_nested_in
from whydocs.sources.fields.decision import Wording, split_paragraph
from whydocs.sources.fields.nothing import is_empty_item
from whydocs.sources.fields.tags import mentions_tag
from whydocs.sources.fields.title import opens_in_bold
from whydocs.sources.numbering.rounds import give_numbers, unused_numbers
from whydocs.text.patterns import lazy_pattern

# "D1: ", "Decision 2 — ", "ADR-3. ", "G4) "
DECISION_LABEL = lazy_pattern(
    r"(?P<label>(?:(?:Decision|ADR)[ -]*D?|[A-Z]{1,2}-?)\d{1,6})(?:[.:)]? *[—–]|[.:)]| --?)(?: +|$)"
)
_EXPLAINING_WORDS = ("note", "rationale", "why", "reason")
_TEMPLATE_TITLE = "<Decision title>"


class Points(NamedTuple):
    """A Decisions section: each item or other block, with what belongs to it."""

    all: list[Candidate]
    counted: list[Candidate]


def number_phase(tree: Tree, found: list[Found], listed: list[Candidate], tagged: list[Candidate]) -> list[int]:
    """Returns the numbers that stay unused. `listed` are the counted points, and `tagged` the items elsewhere."""
    # An item that only amends comes after the others.
    tagged = sorted(
        tagged, key=lambda item: all(not span.tag or span.tag.kind == "amends" for span in _words(item).tags)
    )
    places = {point.line: number for number, point in enumerate([*listed, *tagged], 1)}
    found[:] = give_numbers(found, places, lambda _: 0)
    lines = {each.decision.line for each in found}
    for point in listed:
        written, position = point.opening.number, places[point.line]
        if written not in (None, 0, 1, position) and point.line in lines:  # a list may repeat "1." throughout
            message = f"written as {written}, but references go by position: this is D{position}"
            tree.diagnostics.append(diagnose("misnumbered-decision", point.line, message))
            break
    return unused_numbers(found, places)


def points_of(tree: Tree, blocks: list[Block]) -> Points:
    points: list[Candidate] = []
    for block in blocks:
        if points and _belongs_to(tree, block, points[-1].opening):
            points[-1].body.append(block)
        else:
            points += map(Candidate, block.children if block.is_list else [block])
    has_items = any(point.opening.kind == "list_item" for point in points)
    return Points(points, [point for point in points if _counts(point, has_items=has_items)])


def tagged_items(blocks: list[Block]) -> list[Candidate]:
    """In any section, an item or a bold paragraph with a tag after its title is counted."""
    found = []
    for block in blocks:
        point = Candidate(block)
        if (block.kind == "list_item" or opens_in_bold(block.text)) and not block.level and _is_tagged(point):
            found.append(point)
        elif block.is_list or block.kind == "list_item":
            found += tagged_items(block.children if block.is_list else block.sub_items)
    return found


def _belongs_to(tree: Tree, block: Block, owner: Block) -> bool:
    if owner.level:
        return _is_decision_heading(owner) and not 0 < block.level <= owner.level
    if owner.kind != "list_item" or block.kind in ("heading", "hr", "html_block"):
        return False
    if block.kind != "fence" and mentions_tag(tree.source(block.start, block.end)):
        return False
    if is_nested_in(tree, block, owner):
        return True
    is_bullets_under_number = block.kind == "bullet_list" and owner.number is not None
    return is_bullets_under_number and not any(opens_in_bold(item.opening) for item in block.children)


def _is_decision_heading(heading: Block) -> bool:
    return bool(DECISION_LABEL.match(heading.text)) or mentions_tag(heading.text)


def _counts(point: Candidate, *, has_items: bool) -> bool:
    block = point.opening
    if block.level:
        return _is_decision_heading(block)
    if block.kind == "list_item":
        return _is_tagged(point) or not _is_empty(point)
    title = opens_in_bold(block.text)
    if not title or _is_tagged(point):
        return bool(title)
    # Untagged bold paragraphs count too, or tagging one later would renumber the others.
    if has_items or is_empty_item(title) or title.strip(":").lower() in _EXPLAINING_WORDS:
        return False
    return bool(_words(point).rationale or _words(point).loose_tags)


def _words(point: Candidate) -> Wording:
    return split_paragraph(split_check_box(point.opening.opening)[0])


def _is_tagged(point: Candidate) -> bool:
    if not mentions_tag(point.opening.opening):
        return False
    return _words(point).is_tagged and not _words(point).title.startswith(_TEMPLATE_TITLE)


def _is_empty(item: Candidate) -> bool:
    text = unwrap(split_check_box(item.opening.opening)[0])
    if not text:
        return len(item.opening.children) <= bool(item.opening.opening) and not item.body
    return is_empty_item(text) or is_empty_item(_words(item).title)
