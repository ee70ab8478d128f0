"""Finds the decisions that other teams write outside our template. All of them are late finds."""

import re
from dataclasses import replace
from functools import partial

from whydocs.markdown.tree import Block, Tree, cut_paragraph, items_and_blocks
from whydocs.model.diagnostics import Diagnostic
from whydocs.model.records import Decision, Entry
from whydocs.sources.design.candidates import Candidate, Row, read_candidate
from whydocs.sources.design.openings import decision_label, explains, first_words
from whydocs.sources.design.section import SectionFinder
from whydocs.sources.fields.notices import not_decided
from whydocs.sources.fields.status_headings import heading_status
from whydocs.sources.forms import vocabulary
from whydocs.sources.forms.headings import decisions_heading
from whydocs.sources.forms.labels import find_series, read_label
from whydocs.sources.forms.late_finds import as_late_find
from whydocs.sources.forms.nothing import says_nothing
from whydocs.sources.forms.vocabulary import any_of
from whydocs.sources.log.entries import decisions_in, read_entries
from whydocs.sources.log.lead_ins import is_bookkeeping

_DECISION_WORD = re.compile(any_of(vocabulary.DECISION | vocabulary.DECISIONS))
# "Finding: ", "**Next:** " or "**Next**: ", with what follows
_FIELD = re.compile(r"\**(?P<name>[^:：*\n`]{1,40})\**[:：]\**\s*(?P<value>.*)", re.S)
# A reviewer's answer, as in "Decision: APPROVED", says nothing about the system.
_VERDICT = re.compile(
    r"\W*(?:approved?|accept(?:ed)?|reject(?:ed)?|pass|fail|go|no-go|proceed|pending|yes|no)\W*", re.I
)


def in_section(tree: Tree, blocks: list[Block], entries: list[Entry]) -> list[Entry]:
    """The entries of a section of decisions, read in any form that a design may have.

    `entries` is the same section read as any other.
    """
    return _merged(tree, blocks, entries, SectionFinder(tree).under(blocks))


def in_labelled_lines(tree: Tree, blocks: list[Block], entries: list[Entry]) -> list[Entry]:
    """The entries, with a decision for each line that is labelled as one: "- Decision: key by path"."""
    if not _DECISION_WORD.search(tree.source_of(blocks).lower()):
        return entries
    parts = [part for block in items_and_blocks(blocks) for part in _one_field_each(block)]
    return _merged(tree, parts, entries, _labelled(parts))


def _one_field_each(block: Block) -> list[Block]:
    """A paragraph with a line labelled as a decision is cut before each of its labelled lines."""
    if block.kind != "paragraph":
        return [block]
    parts = cut_paragraph(block, lambda line: _FIELD.match(line.text) is not None)
    return parts if any(_is_labelled(part) or _names_decisions(part) for part in parts) else [block]


def _labelled(parts: list[Block]) -> list[Candidate]:
    found: list[Candidate] = []
    is_under_label = False  # a list that follows a lone "Decisions:" holds them
    for above, part in zip([None, *parts], parts, strict=False):
        is_under_label = is_under_label and part.kind == "list_item"
        follows_decision = bool(found) and found[-1].last_block is above
        if is_under_label:
            found.append(Candidate(part))
        elif _names_decisions(part) and not _value(part):
            found += map(Candidate, part.sub_items)
            is_under_label = part.kind == "paragraph"
        elif _is_labelled(part) or _names_decisions(part):
            found.append(Candidate(part))
        elif follows_decision and (_gives_reasons(part) or is_bookkeeping(part)):
            found[-1].body.append(part)
        else:
            found += _labelled(part.sub_items)
    return found


def _is_labelled(block: Block) -> bool:
    if block.level or not _DECISION_WORD.search(block.opening[:60].lower()):
        return False
    return decision_label(block) is not None and not _VERDICT.fullmatch(_value(block))


def _names_decisions(block: Block) -> bool:
    """True for "Decisions: …", and for "Decision:" with nothing after it."""
    field = None if block.level else _FIELD.match(block.opening)
    if field is None:
        return False
    if heading_status(field["name"]):  # "Rejected decisions: …" in a dated entry only recalls them
        return False
    kind = decisions_heading(field["name"])
    return kind == "list" or (kind == "one" and not field["value"] and bool(block.sub_items))


def _value(block: Block) -> str:
    field = _FIELD.match(block.opening)
    return field["value"] if field else block.opening


def _gives_reasons(block: Block) -> bool:
    return not block.level and explains(block) and first_words(block) in vocabulary.RATIONALE | vocabulary.ALTERNATIVES


def _merged(tree: Tree, blocks: list[Block], entries: list[Entry], candidates: list[Candidate]) -> list[Entry]:
    """A tagged decision among `entries` stays as it is, since it already has a reference."""
    tagged = [entry for entry in entries if isinstance(entry.value, Decision)]
    tagged_lines = {entry.line for entry in tagged}
    labels = partial(read_label, series=find_series(found.lead for found in candidates))
    found: list[Entry] = []
    covered: set[int] = set()  # the indexes of the lines that a decision shows
    for candidate in candidates:
        if candidate.line in tagged_lines:
            continue
        diagnostics: list[Diagnostic] = []
        decision, label = read_candidate(tree, _without_plural_label(candidate), labels, diagnostics)
        if says_nothing(decision.title) and not (isinstance(candidate, Row) and decision.rationale):
            continue
        tree.diagnostics += as_late_find(decision, diagnostics)
        decision.label = label.written
        if label.names_decision and (status := not_decided(_value(candidate.opening))):
            decision.stated_status, decision.stated_standing = status.word, status.standing
        found.append(Entry(tree.source_of([candidate.opening, *candidate.body]), candidate.line, value=decision))
        covered.update(candidate.line_indexes)
    if not found:
        return entries
    rest = [block for block in items_and_blocks(blocks) if not _is_covered(block, covered)]
    rest = [_without_covered_list(block, covered) for block in rest]
    others = read_entries(replace(tree, diagnostics=[]), rest)
    untagged = [entry for entry in others if not decisions_in([entry])]
    return sorted([*untagged, *tagged, *found], key=lambda entry: entry.line)


def _without_plural_label(candidate: Candidate) -> Candidate:
    block = candidate.opening
    if isinstance(candidate, Row) or not _names_decisions(block):
        return candidate
    if block.kind == "paragraph":
        return Candidate(replace(block, text=_value(block)), candidate.body)
    first, *others = block.children
    return Candidate(replace(block, children=[replace(first, text=_value(block)), *others]), candidate.body)


def _is_covered(block: Block, covered: set[int]) -> bool:
    if block.kind == "table":
        return any(row.start in covered for row in block.children)
    # "- Decisions:" has nothing left to show once its sub-items are read.
    if _names_decisions(block) and block.sub_items and all(item.start in covered for item in block.sub_items):
        return len(block.children) == 2 and not _value(block)
    return block.start in covered


def _without_covered_list(block: Block, covered: set[int]) -> Block:
    """Of "- Storage" and its nested decisions, only the topic is left to show."""
    if len(block.children) != 2 or not block.opening or not block.sub_items:
        return block
    if not all(item.start in covered for item in block.sub_items):
        return block
    return replace(block, end=block.children[0].end, children=block.children[:1])
