"""Reads the decisions of a change's design.md, as one phase, and its open questions."""

import re
from collections.abc import Sequence
from functools import partial

from whydocs.markdown.parser import parse_tree
from whydocs.markdown.tree import Block, Tree
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.document import Document
from whydocs.model.records import Decision, Entry, PhaseRecord, Section
from whydocs.sources.design.alternatives import find_alternatives
from whydocs.sources.design.candidates import Candidate, Row, read_candidate
from whydocs.sources.design.finder import DesignFinder
from whydocs.sources.design.first_numbers import document_title, first_reading, is_placeholder
from whydocs.sources.design.options import mark_options
from whydocs.sources.fields.decision_status import add_stated_statuses
from whydocs.sources.fields.file_status import end_of_change
from whydocs.sources.forms.headings import decisions_heading, is_questions_heading, own_headings
from whydocs.sources.forms.labels import Label, find_series, read_label
from whydocs.sources.forms.late_finds import as_late_find, number_late_finds
from whydocs.sources.forms.nothing import says_nothing
from whydocs.sources.forms.questions import find_questions
from whydocs.sources.forms.tags import mentions_tag, misplaced_tags
from whydocs.sources.forms.typing_slips import with_slips_mended

# "[x] Use Redis" or "[ ] **Use Redis**"
_CHECK_BOX = re.compile(r"\[(?P<tick>[ xX])\] (?P<bold>(?:\*\*)?)(?P<title>.+)(?P=bold)")


def read_design(text: str, change_id: str, headings: Sequence[str] = (), *, with_questions: bool = True) -> Document:
    """`headings` are further headings under which decisions stand."""
    as_typed = parse_tree(text)
    first = first_reading(as_typed)
    tree = with_slips_mended(text, as_typed, _is_known_title, _is_known_title)
    tree.diagnostics = as_typed.diagnostics
    candidates = DesignFinder(tree, own_headings(headings), first).find()
    decisions = _read_numbered(tree, candidates, first.numbers)
    title = document_title(tree)
    below_title = [block for block in tree.blocks if block is not title]
    of_all = end_of_change(text, tree, decisions[0].line) if decisions else None
    mark_options(decisions, candidates, below_title)
    add_stated_statuses(decisions, below_title, tree.diagnostics, of_all)
    if len(decisions) == 1 and not decisions[0].alternatives:
        decisions[0].alternatives = find_alternatives(text)  # they can only be its own
    document = Document(link_definitions=tree.link_definitions)
    if unused := set(first.numbers.values()).difference(decision.number for decision in decisions):
        document.facts["unused-numbers"] = [str(number) for number in sorted(unused)]
    if with_questions:
        document.questions = find_questions(tree)
    document.diagnostics = _worth_reporting(tree.diagnostics, text, decisions) + misplaced_tags(tree, decisions)
    if decisions:
        document.phases = [_as_phase(change_id, decisions)]
    elif any(block.kind not in ("heading", "html_block", "hr") for block in tree.blocks):
        document.diagnostics.append(_unread(below_title, own_headings(headings)))
    return document


def _unread(blocks: list[Block], own: frozenset[str]) -> Diagnostic:
    for block in blocks:
        if block.level and decisions_heading(block.text, own) in ("list", "one"):
            message = "no decision was found under this heading; write each as '### D1: Title'"
            return diagnose("unread-design", block.line, message)
    message = "no decision was found in this design; list them under '## Decisions', or set decision-headings"
    return diagnose("unread-design", 1, message)


def _is_known_title(title: str) -> bool:
    label = read_label(title)
    return bool(label and label.names_decision) or decisions_heading(title) is not None or is_questions_heading(title)


def _read_numbered(tree: Tree, candidates: list[Candidate], first_numbers: dict[int, int]) -> list[Decision]:
    labels_of_design = partial(read_label, series=find_series(found.lead for found in candidates))
    read: list[tuple[Decision, Label]] = []
    for candidate in candidates:
        diagnostics: list[Diagnostic] = []
        decision, label = read_candidate(tree, candidate, labels_of_design, diagnostics)
        if candidate.line in first_numbers:
            decision.number = first_numbers[candidate.line]
        elif _is_blank(candidate, decision, label):
            continue
        else:
            diagnostics = as_late_find(decision, diagnostics)
            decision.number = _wanted_number(label, is_second_list=bool(first_numbers))
        tree.diagnostics += diagnostics
        read.append((decision, label))
    number_late_finds([decision for decision, _ in read if decision.is_late_find], first_numbers.values())
    for decision, label in read:
        decision.label = label.shown_beside(decision.number)
        _take_check_box(decision)
        decision.title = decision.title.strip() or label.written or f"D{decision.number}"
        decision.alternatives = find_alternatives(decision.rationale)
    return [decision for decision, _ in read]


def _take_check_box(decision: Decision) -> None:
    """An empty box may mean "not chosen" or "not built yet", so it gives a note and no standing."""
    if box := _CHECK_BOX.fullmatch(decision.title):
        decision.title = box["title"]
        if box["tick"] == " ":
            decision.stated_status = "unticked"


def _is_blank(candidate: Candidate, decision: Decision, label: Label) -> bool:
    if decision.tags or decision.closing_tags:
        return False
    if is_placeholder(decision):
        return True
    # A heading or a row may answer its topic with "None", and explain that.
    is_explained = bool(decision.rationale) and (isinstance(candidate, Row) or candidate.opening.level > 0)
    return bool(decision.title) and says_nothing(decision.title) and not label.written and not is_explained


def _wanted_number(label: Label, *, is_second_list: bool) -> int:
    """A second list that starts at 1 again counts on from the first."""
    if label.names_decision or not is_second_list:
        return label.number
    return 0


def _worth_reporting(diagnostics: list[Diagnostic], text: str, decisions: list[Decision]) -> list[Diagnostic]:
    lines = {decision.line for decision in decisions}
    kept = []
    for found in diagnostics:
        # Only decisions are read here, so a block left open matters only where it may hide a tag.
        if found.code == "unclosed-block" and not mentions_tag(text):
            continue
        if found.code == "misnumbered-decision" and found.line not in lines:
            continue
        kept.append(found)
    return kept


def _as_phase(change_id: str, decisions: list[Decision]) -> PhaseRecord:
    line = decisions[0].line
    entries = [Entry(decision.title, decision.line, value=decision) for decision in decisions]
    sections = [Section("decisions", "Decisions", line, entries)]
    return PhaseRecord(change_id, "Design", "", "", decisions=decisions, line=line, sections=sections)
