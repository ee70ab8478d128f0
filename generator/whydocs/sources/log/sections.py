"""Reads the blocks of one phase into its sections, and from those fills the record's fields."""

from dataclasses import replace
from functools import partial
from itertools import groupby
from typing import NamedTuple

from whydocs.markdown.tree import Block, Tree, split_check_box
from whydocs.model.diagnostics import diagnose
from whydocs.model.escapes import unescape
from whydocs.model.records import Decision, Entry, PhaseRecord, Section
from whydocs.sources.decisions.candidates import Candidate, Found, Row, read_candidate
from whydocs.sources.decisions.rivals import mark_rivals
from whydocs.sources.decisions.section import find_decisions
from whydocs.sources.fields.bare_words import bare_words, is_one_of
from whydocs.sources.fields.decision_status import add_stated_statuses
from whydocs.sources.fields.labels import Label, find_series, read_label
from whydocs.sources.fields.nothing import says_nothing
from whydocs.sources.fields.notices import not_decided
from whydocs.sources.fields.openings import decision_label, explains, is_bold_line
from whydocs.sources.fields.status_headings import heading_status, names_decisions
from whydocs.sources.fields.tags import mentions_tag
from whydocs.sources.log.entries import read_entries, warn_of_unlisted
from whydocs.sources.log.labelled import field_value, labelled_decisions, with_one_field_each
from whydocs.sources.log.listed import listed_decisions
from whydocs.sources.log.parts import Part, split_phase
from whydocs.sources.numbering.log import DECISION_LABEL, Points, number_phase, points_of, tagged_items

_MOST_WORDS_IN_TITLE = 4


class Reading(NamedTuple):
    """How to read a log."""

    own_headings: frozenset[str] = frozenset()
    decisions_only: bool = False  # pass over the sections that docs/decisions/ does not show
    only_counted: bool = False  # take the counted places for the decisions, as in a file that a program wrote


class _Places(NamedTuple):
    """What numbering counts in one section."""

    part: Part
    points: Points
    tagged: list[Candidate]


def read_sections(tree: Tree, blocks: list[Block], record: PhaseRecord, reading: Reading) -> list[int]:
    """Returns the numbers that stay unused, because the items that had them are no decisions."""
    sections = _places(tree, blocks, reading)
    listed = [point for section in sections for point in section.points.counted]
    found: list[Found] = []
    for section in sections:
        part = section.part
        if part.name is None and not listed and not reading.only_counted:
            section = section._replace(part=part._replace(body=with_one_field_each(part.body)))
        decisions = _decisions(tree, section, reading, phase_has_list=bool(listed))
        found += decisions
        # An undated phase may be a blank template, which takes all of its entries to tell.
        if not reading.decisions_only or not record.date or part.name == "alternatives":
            _add_section(tree, record, section.part, decisions)
    unused = number_phase(tree, found, listed, [item for section in sections for item in section.tagged])
    record.decisions = sorted((each.decision for each in found), key=lambda decision: decision.number)
    _note_strays(tree, sections, record.decisions)
    add_stated_statuses([(each.decision, each.blocks) for each in found], blocks, tree.diagnostics)
    return unused


def counted_lines(tree: Tree, blocks: list[Block], reading: Reading) -> set[int]:
    """The lines of what would be numbered in the first round, were the blocks one phase."""
    return {each.line for section in _places(tree, blocks, reading) for each in section.points.counted + section.tagged}


def _places(tree: Tree, blocks: list[Block], reading: Reading) -> list[_Places]:
    sections = []
    for part in split_phase(blocks, reading.own_headings):
        if part.lists_decisions:
            sections.append(_Places(part, points_of(tree, part.body), []))
        else:
            has_tags = mentions_tag(tree.source_of(part.body))
            sections.append(_Places(part, Points([], []), tagged_items(part.body) if has_tags else []))
    return sections


def _decisions(tree: Tree, section: _Places, reading: Reading, *, phase_has_list: bool) -> list[Found]:
    part, points, tagged = section
    warn_of_unlisted(tree, points.all)
    if points.counted:
        candidates = (
            points.counted if reading.only_counted else _before_other_lists(part, listed_decisions(tree, points))
        )
        counted = {point.line for point in points.counted}
        found = [
            _read_listed(tree, each) if each.line in counted else read_candidate(tree, each, read_label)
            for each in candidates
        ]
        mark_rivals(found, [])
        return found
    found = [_read_listed(tree, item) for item in tagged]
    if part.name == "alternatives":
        _reject_alternatives(part, found)
    if reading.only_counted:
        return found
    if part.name == "decisions":
        return found + _read_others(tree, find_decisions(tree, part.body), tagged)
    if part.name is None and not phase_has_list:
        return found + _read_others(tree, labelled_decisions(part.body), tagged)
    return found


def _before_other_lists(part: Part, candidates: list[Candidate]) -> list[Candidate]:
    """After "**Decisions**" and its list, any short bold line heads something else."""
    if part.heading is None or part.heading.level or not part.body[0].is_list:
        return candidates
    other = next(filter(_heads_something_else, part.body), None)
    if other is None:
        return candidates
    return [each for each in candidates if each.line < other.line or each.has_tags or each.opening.kind != "list_item"]


def _heads_something_else(block: Block) -> bool:
    if not is_bold_line(block) or len(block.text.split()) > _MOST_WORDS_IN_TITLE:
        return False
    return not (explains(block) or decision_label(block) or heading_status(block.text) or names_decisions(block.text))


def _read_listed(tree: Tree, point: Candidate) -> Found:
    """In a list, a label such as "D1:" stays in the title, since the position gives the number."""
    first = point.opening
    if first.kind == "list_item" and first.opening.startswith("["):
        unboxed = replace(first.children[0], text=split_check_box(first.opening)[0])
        point = Candidate(replace(first, children=[unboxed, *first.children[1:]]), point.body)
    return read_candidate(tree, point, _heading_label if first.level else _bare_label)


def _heading_label(text: str) -> Label | None:
    label = DECISION_LABEL.match(text)
    if label is None:
        return None
    written = label["label"].removeprefix("Decision").strip(" -")
    known = read_label(f"{written}:")
    return Label(text[label.end() :], written, known.number if known else 0)


def _bare_label(text: str) -> Label | None:
    """Only that of "Decision: use ruff"."""
    name, colon, rest = text.replace("：", ":").partition(":")
    return read_label(text) if colon and rest.strip() and is_one_of(name.lower(), "headings.decision") else None


def _read_others(tree: Tree, candidates: list[Candidate], tagged: list[Candidate]) -> list[Found]:
    tagged_lines = {item.line for item in tagged}
    candidates = [each for each in candidates if each.line not in tagged_lines and not each.may_be_remark]
    labels = partial(read_label, series=find_series(each.lead for each in candidates))
    found = []
    for each in (read_candidate(tree, candidate, labels) for candidate in candidates):
        decision = each.decision
        if says_nothing(decision.title) and not (isinstance(each.candidate, Row) and decision.rationale):
            continue
        if each.label.names_decision and (status := not_decided(field_value(each.candidate.opening))):
            decision.stated_status, decision.stated_standing = status.word, status.standing
        found.append(each)
    return found


def _reject_alternatives(part: Part, tagged: list[Found]) -> None:
    """A tagged item among the alternatives may be a decision that was appended there, so its words must say so."""
    are_rejected = part.heading is not None and "rejected" in part.heading.text.lower()
    for each in tagged:
        words = bare_words(each.decision.rationale)
        if are_rejected or words.startswith(("rejected", "was rejected", "were rejected", "is rejected")):
            each.decision.stated_status, each.decision.stated_standing = "rejected", "rejected"


def _add_section(tree: Tree, record: PhaseRecord, part: Part, decisions: list[Found]) -> None:
    entries = read_entries(tree, part.body, part.name, decisions)
    if part.heading:
        title = part.heading.text.strip("*:") if part.name else part.heading.text
        record.sections.append(Section(part.name, unescape(title), part.heading.line, entries))
    elif entries:
        record.sections.append(Section(None, "", entries[0].line, entries))
    if part.name == "summary":
        record.summary = "\n\n".join(filter(None, [record.summary, *_runs_of_prose(tree, part.body)]))
    elif part.name not in (None, "decisions"):
        getattr(record, str(part.name)).extend(entry.value for entry in entries if _is_value(entry, part))


def _is_value(entry: Entry, part: Part) -> bool:
    is_answered = entry.done and part.name == "open_questions"
    return entry.value is not None and not isinstance(entry.value, Decision) and not is_answered


def _runs_of_prose(tree: Tree, blocks: list[Block]) -> list[str]:
    """The section as written, less its comments and separators."""
    runs = groupby(blocks, lambda block: block.kind not in ("hr", "html_block"))
    return [unescape(tree.source_of(list(run))) for is_prose, run in runs if is_prose]


def _note_strays(tree: Tree, sections: list[_Places], decisions: list[Decision]) -> None:
    """For the decisions whose number their author would not expect."""
    numbers = {decision.line: decision.number for decision in decisions}
    first_line = min((decision.line for decision in decisions if decision.is_second_round), default=len(tree.lines))
    listed = 0
    for part, points, tagged in sections:
        if listed and points.counted and part.heading:
            message = (
                f"a second Decisions section in one phase counts on from D{listed + 1}; "
                "to start a new phase, write '## Phase: Name (YYYY-MM-DD)' above it"
            )
            tree.diagnostics.append(diagnose("misnumbered-decision", part.heading.line, message))
        listed += len(points.counted)
        for item in tagged:
            number = numbers[item.line]
            if part.name != "decisions":
                message = f"this tagged item is outside a Decisions section; it is read as D{number} of its phase"
                tree.diagnostics.append(diagnose("stranded-decision", item.line, message))
            elif first_line < item.line:
                message = f"under this heading, a tag after the title makes this D{number}; a tag at its end would not"
                tree.diagnostics.append(diagnose("misnumbered-decision", item.line, message))
