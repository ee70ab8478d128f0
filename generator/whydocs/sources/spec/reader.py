"""Reads a spec's purpose and requirements, or what a delta does to requirements, by OpenSpec's own grammar."""

import re
from collections.abc import Iterator
from hashlib import sha256
from itertools import takewhile
from typing import NamedTuple

from whydocs.markdown.parser import parse_tree
from whydocs.markdown.tree import Block, Tree
from whydocs.model.document import Document
from whydocs.model.records import Entry
from whydocs.model.requirements import Operation, RequirementEdit, WrittenRequirement
from whydocs.sources.redaction import without_secrets
from whydocs.sources.source import Request
from whydocs.text.patterns import lazy_pattern

_OPERATIONS: dict[str, Operation] = {
    "added requirements": "added",
    "modified requirements": "modified",
    "removed requirements": "removed",
    "renamed requirements": "renamed",
}
_PURPOSE_HEADINGS = ("purpose", "overview", "summary", "description")

_UNSPACED_HEADING = lazy_pattern(r"^###(?=Requirement:)", re.I | re.M)  # Markdown wants a space, and OpenSpec does not
_REQUIREMENT = lazy_pattern(r"Requirement:\s*(.+)", re.I)
# "- `### Requirement: Retries`", "- FROM: `### Requirement: Retries`"
_NAMING_LINE = lazy_pattern(r"\s*(?:[-*+]\s*)?(?:(FROM|TO):\s*)?`?###\s*Requirement:\s*(.+?)`?\s*")
# What OpenSpec leaves in a new spec for its author to replace, and "**Status**: draft".
_NO_PURPOSE = lazy_pattern(r"\W*(?:TBD|TODO)\b|\*\*[^*\n]{1,30}(?:\*\*:|:\*\*)")


class _Section(NamedTuple):
    title: str  # in lower case; empty above the first
    blocks: list[Block]


def read_spec(text: str, request: Request) -> Document:
    tree = parse_tree(_UNSPACED_HEADING.sub("### ", text))
    sections = _sections(tree)
    document = Document()
    if request.file.kind == "spec":
        document.preamble = _purpose(tree, sections)
        document.link_definitions = tree.link_definitions
    if request.file.change:
        edits = [edit for section in sections for edit in _edits(tree, section)]
        document.edits = _without_secrets(edits, frozenset(request.accepted_secrets))
    else:
        document.requirements = [each for section in _counting(sections) for each in _requirements(tree, section)]
    return document


def _sections(tree: Tree) -> list[_Section]:
    sections = [_Section("", [])]
    for block in tree.below_title():
        if block.level == 2 and not block.is_underlined:
            sections.append(_Section(block.text.lower(), []))
        else:
            sections[-1].blocks.append(block)
    return sections


def _purpose(tree: Tree, sections: list[_Section]) -> list[Entry]:
    section = next((each for each in sections if each.title in _PURPOSE_HEADINGS), sections[0])
    entries = []
    for block in _before_a_heading(section.blocks):
        text = tree.source(block.start, block.end)
        if (block.is_list or block.kind in ("paragraph", "blockquote")) and not _NO_PURPOSE.match(text):
            entries.append(Entry(text, block.line))
    return entries


def _counting(sections: list[_Section]) -> list[_Section]:
    """Agents often copy a delta into the main specs as it is, and then there is no such heading."""
    for section in sections:
        if section.title == "requirements":
            return [section]
    return [section for section in sections if _OPERATIONS.get(section.title) not in ("removed", "renamed")]


def _requirements(tree: Tree, section: _Section) -> Iterator[WrittenRequirement]:
    found: list[tuple[str, int, list[Block]]] = []
    for block in section.blocks:
        if block.level == 3 and (heading := _REQUIREMENT.fullmatch(block.text)):
            found.append((heading[1], block.line, []))
        elif found and block.kind != "hr":
            found[-1][2].append(block)
    for name, line, blocks in found:
        opening = _before_a_heading(blocks)
        statement, scenarios = tree.source_of(opening), tree.source_of(blocks[len(opening) :])
        digest = sha256("".join((statement + scenarios).split()).encode()).hexdigest()[:16]
        yield WrittenRequirement(name, line, statement, scenarios, digest)


def _before_a_heading(blocks: list[Block]) -> list[Block]:
    return list(takewhile(lambda block: not block.level, blocks))


def _edits(tree: Tree, section: _Section) -> Iterator[RequirementEdit]:
    operation = _OPERATIONS.get(" ".join(section.title.split()))
    if operation is None:
        return
    if operation == "renamed":
        yield from _renamings(tree, section)
        return
    for requirement in _requirements(tree, section):
        yield RequirementEdit(operation, requirement.name, digest=requirement.digest)
    if operation == "removed":
        yield from (RequirementEdit(operation, name) for label, name in _named(tree, section) if not label)


def _renamings(tree: Tree, section: _Section) -> Iterator[RequirementEdit]:
    former_name = ""
    for label, name in _named(tree, section):
        if label == "TO" and former_name:
            yield RequirementEdit("renamed", name, former_name)
        former_name = name if label == "FROM" else ""


def _named(tree: Tree, section: _Section) -> Iterator[tuple[str | None, str]]:
    """The requirements that lists and paragraphs name, each after its FROM or TO."""
    for block in section.blocks:
        if block.is_list or block.kind == "paragraph":
            lines = map(_NAMING_LINE.fullmatch, tree.lines[block.start : block.end])
            yield from ((line[1], line[2]) for line in lines if line)


def _without_secrets(edits: list[RequirementEdit], accepted: frozenset[str]) -> list[RequirementEdit]:
    names = "\n".join(name for edit in edits for name in (edit.name, edit.former_name))
    redacted = iter(without_secrets(names, accepted)[0].split("\n"))
    return [edit._replace(name=next(redacted), former_name=next(redacted)) for edit in edits]
