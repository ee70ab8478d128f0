"""What a proposal says in its own words: what changes, and what a new capability is for."""

import re
from collections.abc import Iterator

from whydocs.markdown.parser import parse_tree
from whydocs.markdown.tree import Block, blocks_under, items_and_blocks
from whydocs.model.catalog import Change

_WHAT_CHANGES = re.compile(r"\W*what(?:'s)? chang", re.I)
_NEW_CAPABILITIES = re.compile(r"\W*new capabilit", re.I)
# "`caching`: Keeps prices near.", "**caching** — Keeps prices near."
_DESCRIPTION = re.compile(r"[*`]*([\w/-]+)[*`]*\s*(?:[:—–-][*`]*\s|：)\s*(.+)", re.S)


def what_changes(change: Change) -> Iterator[str]:
    """Each point, as Markdown. One that only introduces others gives way to them."""
    for block in items_and_blocks(_section(change, _WHAT_CHANGES)):
        introduces = block.opening.rstrip("*").endswith((":", "："))
        if introduces:
            yield from (item.opening for item in block.sub_items)
        elif block.kind in ("list_item", "paragraph"):
            yield block.opening


def described_capabilities(change: Change) -> dict[str, str]:
    """The line about each capability that it introduces, by the name in its own project."""
    described = {}
    for block in items_and_blocks(_section(change, _NEW_CAPABILITIES)):
        if found := _DESCRIPTION.fullmatch(block.opening):
            described[found[1]] = found[2]
    return described


def _section(change: Change, heading: re.Pattern[str]) -> list[Block]:
    if change.proposal is None:
        return []
    blocks = parse_tree(change.documents[change.proposal].text).blocks
    for index, block in enumerate(blocks):
        if block.level and heading.match(block.text):
            return blocks_under(blocks, index)
    return []
