"""Reads the files that hold no decisions: merge logs whole, proposals by their opening."""

import re

from whydocs.markdown.parser import parse_tree
from whydocs.markdown.tree import Block, Tree
from whydocs.model.document import Document
from whydocs.model.records import Entry
from whydocs.sources.fields.file_status import end_of_change
from whydocs.sources.fields.phrases import Phrases, without_signs
from whydocs.sources.fields.questions import find_questions
from whydocs.sources.fields.status import unclear_note
from whydocs.sources.fields.tags import mentions_tag, misplaced_tags
from whydocs.sources.source import Depth
from whydocs.text.patterns import lazy_pattern

_PURPOSE = Phrases("headings.purpose")
# "Proposal: " before a title
_TITLE_LABEL = lazy_pattern(r"\A(?:change proposal|proposal|change)\s*[:—–-]\s*", re.I)
# "**Status**: draft"
_FIELD_LINE = lazy_pattern(r"\*\*[^*\n]{1,30}(?:\*\*:|:\*\*)")
_BANNER_CHARACTERS = 1000
_OPENING_CHARACTERS = 500


def read_merge_log(text: str) -> Document:
    tree = parse_tree(text)
    blocks = tree.blocks
    document = Document(diagnostics=tree.diagnostics, link_definitions=tree.link_definitions)
    if blocks and blocks[0].level == 1:
        document.title, blocks = blocks[0].text, blocks[1:]
    document.preamble = [_entry(tree, block) for block in blocks if block.kind != "hr"]
    return document


def read_proposal(text: str, depth: Depth) -> Document:
    """At the depth "tags" only its top matters, where a banner such as "> **Withdrawn.**" may stand."""
    next_heading = text.find("\n#", _BANNER_CHARACTERS)
    top = text if next_heading < 0 else text[:next_heading]
    has_tags = mentions_tag(text)
    tree = parse_tree(top if depth == "tags" and not has_tags else text)
    document = _opening(tree) if depth == "full" else Document()
    if depth != "tags":
        document.questions = find_questions(tree)
    if has_tags:  # a proposal holds no decision that they could belong to
        document.diagnostics += misplaced_tags(tree, [], has_link_fields=True)
    if status := end_of_change(text, tree, top.count("\n") + 2):
        document.facts.update(standing=status.standing, status=status.word)
        document.diagnostics += unclear_note(status)
    return document


def _opening(tree: Tree) -> Document:
    """The title, and the first blocks under a heading such as Why or Purpose, else the first prose."""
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


def _start_of_opening(blocks: list[Block]) -> int:
    for index, block in enumerate(blocks):
        if block.level and _PURPOSE.opening(without_signs(block.text)):
            return index + 1
    for index, block in enumerate(blocks):
        if block.kind == "paragraph" and not _FIELD_LINE.match(block.text):
            return index
    return len(blocks)


def _entry(tree: Tree, block: Block) -> Entry:
    return Entry(tree.source(block.start, block.end), block.line)
