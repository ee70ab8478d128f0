"""Turns blocks into entries: one for each list item, and one for each other block."""

from collections.abc import Sequence
from dataclasses import replace

from whydocs.markdown.inline import unwrap
from whydocs.markdown.tree import Block, Tree, items_and_blocks, split_check_box
from whydocs.model.diagnostics import diagnose
from whydocs.model.escapes import unescape
from whydocs.model.records import Entry
from whydocs.model.text import COLOUR_CODE
from whydocs.sources.decisions.candidates import Candidate, Found, covered_lines
from whydocs.sources.fields.nothing import is_empty_item, says_nothing_is_open
from whydocs.sources.log.items import ITEM_READERS, read_capability_gap
from whydocs.text.patterns import lazy_pattern

# "2. **Title**" behind a quotation mark, an invisible character or a terminal's colour code.
_LOOKS_LISTED = lazy_pattern(rf"(?:[>\s\u200b\ufeff]|{COLOUR_CODE.pattern})*+(?:\d+[.)]|[-*•])\s+\*\*")


def read_entries(
    tree: Tree, blocks: list[Block], section: str | None = None, found: Sequence[Found] = ()
) -> list[Entry]:
    """`found` holds the decisions that stand in the blocks."""
    covered = covered_lines(each.candidate for each in found)
    entries = [_decision_entry(tree, each) for each in found]
    for block in items_and_blocks(blocks):
        rows = block.children if block.kind == "table" else []
        if block.kind == "hr" or any(part.start in covered for part in (block, *rows)):
            continue
        if block.kind == "list_item":
            entries.append(_item_entry(tree, _without_covered_list(block, covered), section))
        else:
            entries.append(_prose_entry(tree, block, section))
    return sorted(entries, key=lambda entry: entry.line) if found else entries


def _decision_entry(tree: Tree, found: Found) -> Entry:
    first, last = found.candidate.opening, found.candidate.last_block
    return Entry(unescape(tree.source(first.start, last.end)), first.line, value=found.decision)


def _without_covered_list(item: Block, covered: set[int]) -> Block:
    """Of "- Storage" and its nested decisions, only the topic is left to show."""
    if not covered or len(item.children) != 2 or not item.opening or not item.sub_items:
        return item
    if not all(sub_item.start in covered for sub_item in item.sub_items):
        return item
    return replace(item, end=item.children[0].end, children=item.children[:1])


def _prose_entry(tree: Tree, block: Block, section: str | None) -> Entry:
    text = tree.source(block.start, block.end)
    if block.kind == "html_block":
        return Entry(unescape(text), block.line, "comment")
    may_be_gap = section == "capability_gaps" and block.kind == "paragraph" and not text.endswith(":")
    if may_be_gap and not says_nothing_is_open(text):
        return Entry(unescape(text), block.line, value=read_capability_gap(unwrap(text)))
    return Entry(unescape(text), block.line)


def _item_entry(tree: Tree, item: Block, section: str | None) -> Entry:
    opening, rest = tree.split_item(item)
    opening, done = split_check_box(opening)
    text = unwrap(opening) + rest
    is_closed_gap = done and section == "capability_gaps"
    value = None
    if section in ITEM_READERS and not is_closed_gap and not is_empty_item(text):
        value = ITEM_READERS[section](text)
    return Entry(
        unescape(text), item.line, "bullet" if item.number is None else "numbered", done, value, item.number or 0
    )


def warn_of_unlisted(tree: Tree, points: list[Candidate]) -> None:
    """For the lines of a Decisions section that look like an item, and are none to Markdown."""
    message = "this looks like a decision but is not a list item; start it at the margin, after a blank line"
    for point in points:
        block, start = point.opening, point.opening.start
        if block.kind == "list_item" and block.children:
            block, start = block.children[0], start + 1
        if block.kind not in ("paragraph", "code_block", "blockquote"):
            continue
        unlisted = [index for index in range(start, block.end) if _LOOKS_LISTED.match(tree.lines[index])]
        tree.diagnostics += [diagnose("unlisted-decision", index + 1, message) for index in unlisted[:1]]
