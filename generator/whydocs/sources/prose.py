"""Reads the files that hold no decisions: merge logs whole, proposals and specs by their opening."""

import re

from whydocs.markdown.parser import parse_tree
from whydocs.markdown.tree import Block, Tree
from whydocs.model.document import Document
from whydocs.model.records import Entry
from whydocs.sources.fields.file_status import end_of_change
from whydocs.sources.fields.status import Status

_OPENING_HEADING = re.compile(r"\W*(?:why|purpose|summary|motivation|problem|overview)\b", re.I)
# "Proposal: " before a title
_TITLE_LABEL = re.compile(r"\A(?:change proposal|proposal|change)\s*[:—–-]\s*", re.I)
# "**Status**: draft"
_FIELD_LINE = re.compile(r"\*\*[^*\n]{1,30}(?:\*\*:|:\*\*)")
_HEAD_CHARACTERS = 6000
_BANNER_CHARACTERS = 1000
_OPENING_CHARACTERS = 500


def read_merge_log(text: str, _change_id: str) -> Document:
    tree = parse_tree(text)
    blocks = tree.blocks
    document = Document(diagnostics=tree.diagnostics, link_definitions=tree.link_definitions)
    if blocks and blocks[0].level == 1:
        document.title, blocks = blocks[0].text, blocks[1:]
    document.preamble = [_entry(tree, block) for block in blocks if block.kind != "hr"]
    return document


def read_opening(text: str, _change_id: str) -> Document:
    """The title, and the first blocks under a heading such as Why or Purpose, else the first prose."""
    tree = parse_tree(text[:_HEAD_CHARACTERS])
    blocks = tree.blocks
    document = Document(link_definitions=tree.link_definitions)
    if blocks and blocks[0].level == 1:
        document.title = _TITLE_LABEL.sub("", blocks[0].text)
    length = 0
    for block in blocks[_start_of_opening(blocks) :]:
        if block.level and not document.preamble:
            continue
        is_reminder = block.text.startswith("TBD")  # OpenSpec puts one in a new spec
        is_enough = length > _OPENING_CHARACTERS and not block.is_list
        if block.level or is_reminder or is_enough:
            break
        if block.is_list or block.kind in ("paragraph", "blockquote"):
            document.preamble.append(_entry(tree, block))
            length += len(document.preamble[-1].text)
    return document


def end_of_proposal(proposal: str) -> Status | None:
    """What a banner or a status line at its top says, such as "> **Withdrawn.** Do not implement."."""
    tree = parse_tree(proposal[:_BANNER_CHARACTERS])
    return end_of_change(proposal, tree, len(tree.lines) + 1)


def _start_of_opening(blocks: list[Block]) -> int:
    for index, block in enumerate(blocks):
        if block.level and _OPENING_HEADING.match(block.text):
            return index + 1
    for index, block in enumerate(blocks):
        if block.kind == "paragraph" and not _FIELD_LINE.match(block.text):
            return index
    return len(blocks)


def _entry(tree: Tree, block: Block) -> Entry:
    return Entry(tree.source(block.start, block.end), block.line)
