"""Reads a session log into phase records."""

from collections.abc import Sequence

from whydocs.markdown.parser import parse_tree
from whydocs.markdown.slips import Slips
from whydocs.markdown.tree import Block, Tree
from whydocs.model.diagnostics import diagnose
from whydocs.model.document import Document
from whydocs.model.records import Entry, PhaseRecord
from whydocs.sources.fields.headings import own_headings
from whydocs.sources.fields.questions import find_questions
from whydocs.sources.fields.tags import misplaced_tags
from whydocs.sources.log.blank_template import is_blank_template
from whydocs.sources.log.entries import read_entries
from whydocs.sources.log.phase_heading import PhaseHeading, read_phase_heading, split_header, table_fields
from whydocs.sources.log.phase_starts import may_be_underlined, other_phases, usual_starts
from whydocs.sources.log.section_names import section_name, wider_section_name
from whydocs.sources.log.sections import Reading, counted_lines, read_sections
from whydocs.sources.numbering.log import tagged_items
from whydocs.text.dates import find_date

_UNNAMED = PhaseHeading("Session", None, "", "", certain=False)


def read_session_log(
    text: str, change_id: str, *, decisions_only: bool = False, headings: Sequence[str] = ()
) -> Document:
    """`headings` are further headings under which decisions stand.

    With `decisions_only`, only the phases' names, decisions and alternatives, and the warnings, are complete.
    """
    tree = _parse(text)
    document = _LogReader(tree, change_id, Reading(own_headings(headings), decisions_only)).read()
    if not decisions_only:
        document.questions = find_questions(tree)
    decisions = [decision for record in document.phases for decision in record.decisions]
    document.diagnostics += misplaced_tags(tree, decisions)
    return document


def _parse(text: str) -> Tree:
    tree = parse_tree(text, Slips(_is_known_title, _lists_decisions))
    tree.take_underlined_items_as_text()
    for block in tree.blocks[1:]:
        if block.is_underlined and not may_be_underlined(block.text):
            block.make_paragraph()
    return tree


def _is_known_title(title: str) -> bool:
    return section_name(title) is not None or title.lower().startswith("phase")


def _lists_decisions(title: str) -> bool:
    return section_name(title) == "decisions"


class _LogReader:
    def __init__(self, tree: Tree, change_id: str, reading: Reading) -> None:
        self._tree = tree
        self._change_id = change_id
        self._reading = reading
        self._document = Document(diagnostics=tree.diagnostics, link_definitions=tree.link_definitions)
        self._unused_numbers: list[str] = []  # each after the line of its phase: "12/3"

    def read(self) -> Document:
        blocks, document = self._tree.blocks, self._document
        starts = usual_starts(blocks)
        self._read_top(blocks[: starts[0]] if starts else blocks)
        for start, end in zip(starts, [*starts[1:], len(blocks)], strict=False):
            heading = read_phase_heading(blocks[start].text)
            body = self._without_other_phases(blocks[start + 1 : end], is_dated=heading.date is not None)
            document.phases.append(self._read_phase(heading, blocks[start].line, body))
        has_text = any(entry.form != "comment" for entry in document.preamble)
        if has_text and not document.phases and not document.diagnostics:
            message = "no entry was found in this log; start each with a heading such as '## Phase: Plan (YYYY-MM-DD)'"
            document.diagnostics.append(diagnose("unread-log", 1, message))
        document.phases = [record for record in document.phases if not is_blank_template(record)]
        if self._unused_numbers:
            document.facts["unused-numbers"] = self._unused_numbers
        document.phases.sort(key=lambda record: record.line)
        for record in document.phases:
            if record.date is None:
                message = f"phase '{record.phase_name}' has no date in the form YYYY-MM-DD"
                document.diagnostics.append(diagnose("undated-phase", record.line, message))
        return document

    def _read_top(self, blocks: list[Block]) -> None:
        """What stands above the first phase is a phase itself if it has sections or decisions."""
        tree, document = self._tree, self._document
        if blocks and blocks[0].level == 1 and section_name(blocks[0].text) is None:
            document.title, blocks = blocks[0].text, blocks[1:]
        if tree.front_matter:
            as_code = "".join(f"    {line}\n" for line in tree.front_matter.splitlines())
            document.preamble.append(Entry(as_code, 2))
        if not blocks:
            return
        is_usual = any(block.level and section_name(block.text) for block in blocks) or bool(tagged_items(blocks))
        first_line = blocks[0].line
        blocks = self._without_other_phases(blocks, is_dated=False)
        if not is_usual and not any(map(self._is_decisions_heading, blocks)):
            document.preamble += read_entries(tree, blocks)
            return
        record = self._read_phase(_UNNAMED, first_line, blocks)
        record.is_second_round = not is_usual
        _fill_from_fields(record, split_header(tree.front_matter)[0])
        for block in blocks:
            if block.kind == "table":
                _fill_from_fields(record, table_fields(tree.source(block.start, block.end)))
        document.phases.append(record)

    def _is_decisions_heading(self, block: Block) -> bool:
        return bool(block.level) and wider_section_name(block.text, self._reading.own_headings) == "decisions"

    def _without_other_phases(self, blocks: list[Block], *, is_dated: bool) -> list[Block]:
        """Reads the phases that stand inside another, and returns the blocks that are left.

        One that holds a decision of the phase around it stays in that phase, or the reference would change.
        """
        others = other_phases(blocks, self._reading.own_headings, is_dated=is_dated)
        if not others:
            return blocks
        counted = counted_lines(self._tree, blocks, self._reading)
        taken: set[int] = set()
        for heading, *body in others:
            if counted.isdisjoint(range(heading.line, [heading, *body][-1].end + 1)):
                record = self._read_phase(read_phase_heading(heading.text), heading.line, body)
                record.is_second_round = True
                self._document.phases.append(record)
                taken.update(block.start for block in (heading, *body))
        return [block for block in blocks if block.start not in taken]

    def _read_phase(self, heading: PhaseHeading, line: int, blocks: list[Block]) -> PhaseRecord:
        record = PhaseRecord(self._change_id, heading.name, "", "", date=heading.date, line=line, remark=heading.remark)
        body = _take_header(self._tree, blocks, record)
        if not record.agent_type:
            record.agent_type = heading.agent
        elif heading.agent not in ("", record.agent_type):
            record.remark = heading.agent
        record.date = record.date or heading.spelt_date
        for number in read_sections(self._tree, body, record, self._reading):
            self._unused_numbers.append(f"{line}/{number}")
        return record


def _take_header(tree: Tree, blocks: list[Block], record: PhaseRecord) -> list[Block]:
    """Fills in the agent, session and date from above the first section, and returns what else there is."""
    body: list[Block] = []
    for index, block in enumerate(blocks):
        if block.level:
            return body + blocks[index:]
        if block.kind not in ("paragraph", "bullet_list"):
            body.append(block)
            continue
        fields, others = split_header(tree.source(block.start, block.end))
        _fill_from_fields(record, fields)
        if fields.keys() <= {"date"}:
            body.append(block)
        elif others:
            # Entries are cut from the tree's lines, so the fields are taken out of those.
            kept = others.split("\n")
            tree.lines[block.start : block.end] = kept + [""] * (block.end - block.start - len(kept))
            body.append(Block("paragraph", block.start, block.end, "", others))
        else:
            tree.lines[block.start : block.end] = [""] * (block.end - block.start)
    return body


def _fill_from_fields(record: PhaseRecord, fields: dict[str, str]) -> None:
    record.agent_type = record.agent_type or fields.get("agent", "")
    record.date = record.date or find_date(fields.get("date", ""))
    if record.session_id is None and fields.get("session", "N/A").upper() != "N/A":
        record.session_id = fields["session"]
