"""Reads the decisions of a change's design.md, as one phase, and its open questions."""

from collections.abc import Sequence
from functools import partial

from whydocs.markdown.parser import parse_tree
from whydocs.markdown.slips import Slips
from whydocs.markdown.tree import Block, Tree, split_check_box
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.document import Document
from whydocs.model.records import Decision, Entry, PhaseRecord, Section
from whydocs.sources.decisions.candidates import Found, Row, read_candidate, without_bold
from whydocs.sources.decisions.rivals import mark_rivals
from whydocs.sources.design.finder import find_candidates
from whydocs.sources.fields.alternatives import find_alternatives, may_name_alternatives
from whydocs.sources.fields.decision_status import add_stated_statuses
from whydocs.sources.fields.file_status import end_of_change
from whydocs.sources.fields.headings import decisions_heading, is_questions_heading, own_headings
from whydocs.sources.fields.labels import find_series, read_label
from whydocs.sources.fields.nothing import is_placeholder, says_nothing
from whydocs.sources.fields.questions import find_questions
from whydocs.sources.fields.tags import mentions_tag, misplaced_tags
from whydocs.sources.numbering.design import number_design


def read_design(text: str, change_id: str, headings: Sequence[str] = (), *, with_questions: bool = True) -> Document:
    """`headings` are further headings under which decisions stand."""
    tree = parse_tree(text, Slips(_is_known_title, _is_known_title))
    own = own_headings(headings)
    found, unused = number_design(tree, _read_candidates(tree, own))
    decisions = [_completed(each) for each in found]
    blocks = tree.below_title()
    mark_rivals(found, blocks)
    of_all = end_of_change(text, tree, decisions[0].line) if decisions else None
    add_stated_statuses([(each.decision, each.blocks) for each in found], blocks, tree.diagnostics, of_all)
    if len(decisions) == 1 and not decisions[0].alternatives:
        decisions[0].alternatives = find_alternatives(blocks)  # they can only be its own

    document = Document(link_definitions=tree.link_definitions)
    if unused:
        document.facts["unused-numbers"] = list(map(str, unused))
    if with_questions:
        document.questions = find_questions(tree)
    # Only decisions are read here, so a block left open matters only where it may hide a tag.
    document.diagnostics = [each for each in tree.diagnostics if each.code != "unclosed-block" or mentions_tag(text)]
    document.diagnostics += misplaced_tags(tree, decisions)
    if decisions:
        document.phases = [_as_phase(change_id, decisions)]
    elif any(block.kind not in ("heading", "html_block", "hr") for block in blocks):
        document.diagnostics.append(_unread(blocks, own))
    return document


def _is_known_title(title: str) -> bool:
    label = read_label(title)
    return bool(label and label.names_decision) or decisions_heading(title) is not None or is_questions_heading(title)


def _read_candidates(tree: Tree, own: frozenset[str]) -> list[Found]:
    candidates = find_candidates(tree, own)
    labels = partial(read_label, series=find_series(candidate.lead for candidate in candidates))
    found = [read_candidate(tree, candidate, labels) for candidate in candidates]
    for each in filter(_is_blank, found):
        each.candidate.may_be_remark = True
    return found


def _is_blank(found: Found) -> bool:
    candidate, decision, label, _ = found
    if decision.tags:
        return False
    if not decision.rationale and is_placeholder(decision.title):
        return True
    # A heading or a row may answer its topic with "None", and explain that.
    is_explained = bool(decision.rationale) and (isinstance(candidate, Row) or candidate.opening.level > 0)
    return not is_explained and not label.written and bool(decision.title) and says_nothing(decision.title)


def _completed(found: Found) -> Decision:
    decision = found.decision
    title, is_ticked = split_check_box(decision.title)
    if is_ticked is not None:
        decision.title = without_bold(title)
    if is_ticked is False:
        decision.stated_standing = "unclear"
        decision.doubt = "its check box is empty, which may mean not chosen or not built yet"
    decision.title = decision.title.strip() or found.label.written or f"D{decision.number}"
    if may_name_alternatives(decision.rationale):
        decision.alternatives = find_alternatives(found.blocks)
    return decision


def _unread(blocks: list[Block], own: frozenset[str]) -> Diagnostic:
    for block in blocks:
        if block.level and decisions_heading(block.text, own) in ("list", "one"):
            message = "no decision was found under this heading; write each as '### D1: Title'"
            return diagnose("unread-design", block.line, message)
    message = "no decision was found in this design; list them under '## Decisions', or set decision-headings"
    return diagnose("unread-design", 1, message)


def _as_phase(change_id: str, decisions: list[Decision]) -> PhaseRecord:
    line = decisions[0].line
    entries = [Entry(decision.title, decision.line, value=decision) for decision in decisions]
    sections = [Section("decisions", "Decisions", line, entries)]
    return PhaseRecord(change_id, "Design", "", "", decisions=decisions, line=line, sections=sections)
