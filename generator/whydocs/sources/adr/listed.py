"""Reads the records that a file such as DECISIONS.md keeps as list items, bold paragraphs or a table's rows."""

from collections.abc import Sequence

from whydocs.markdown.tree import Block, Tree
from whydocs.model.document import Document
from whydocs.model.marks import digest_of_words
from whydocs.model.record_ids import RecordId
from whydocs.model.records import PhaseRecord
from whydocs.sources.decisions.candidates import Candidate, Found, Row, read_candidate
from whydocs.sources.decisions.items import item_candidates
from whydocs.sources.decisions.table import table_rows
from whydocs.sources.fields.alternatives import find_alternatives
from whydocs.sources.fields.decision_status import own_status, set_status
from whydocs.sources.fields.labels import read_label
from whydocs.sources.fields.notices import split_title
from whydocs.sources.fields.status import Status, deciding
from whydocs.sources.fields.title import DASH, opens_in_bold
from whydocs.text.dates import DATE, find_date

_FEWEST_WORDS = 3  # a shorter opening, such as "Cost", labels a part of one record


def listed_decisions(tree: Tree, blocks: list[Block], *, may_be_one_record: bool) -> list[Found]:
    """Nothing unless the blocks list several. Under a title, they may as well be the reasons for that one."""
    rows: list[Candidate] = [row for block in blocks for row in table_rows(block)]
    candidates = rows or item_candidates(tree, blocks)
    # Tags are checked only in what turns out to be a record.
    trial = Tree(tree.lines, blocks, "", tree.link_definitions, [])
    found = [read_candidate(trial, candidate, read_label) for candidate in candidates]
    found = [each for each in found if each.decision.title]
    if len(found) < 2 or _most([".md)" in each.decision.title for each in found]):  # an index of other files
        return []
    if not all(each.label.names_decision for each in found) and not _are_statements(found, blocks, may_be_one_record):
        return []
    tree.diagnostics += trial.diagnostics
    return found


def _are_statements(found: list[Found], blocks: list[Block], may_be_one_record: bool) -> bool:
    if may_be_one_record:
        opens_the_section = found[0].candidate.line <= blocks[0].end
        return opens_the_section and _most([_has_title(each) and _is_statement(each) for each in found])
    return _most([isinstance(each.candidate, Row) or _is_statement(each) for each in found])


def _has_title(found: Found) -> bool:
    opening = found.candidate.opening.opening
    return isinstance(found.candidate, Row) or bool(opens_in_bold(opening) or DASH.search(opening))


def _is_statement(found: Found) -> bool:
    return bool(found.candidate.author_number) or len(found.decision.title.split()) >= _FEWEST_WORDS


def _most(answers: Sequence[bool]) -> bool:
    return 2 * sum(answers) > len(answers)


def date_in_row(found: Found) -> str | None:
    cells = found.candidate.opening.children if isinstance(found.candidate, Row) else []
    return next((find_date(cell.text) for cell in cells if DATE.fullmatch(cell.text)), None)


def as_record(
    tree: Tree, found: Found, page: str, own_id: RecordId | None, date: str | None, of_its_place: Status | None
) -> Document:
    decision = found.decision
    own, decision.stated_links = own_status(decision, found.blocks)
    # The title makes the reference, which must not change with the status.
    decision.title = split_title(decision.title)[0] or decision.title
    decision.number = 1
    decision.alternatives = find_alternatives(found.blocks)
    record = PhaseRecord(
        change_id=page,
        phase_name="ADR",
        agent_type="",
        summary="",
        decisions=[decision],
        alternatives=list(decision.alternatives),
        date=date,
        line=decision.line,
    )
    document = Document([record], title=decision.title, link_definitions=tree.link_definitions)
    document.text = tree.source(found.candidate.opening.start, found.candidate.last_block.end)
    document.facts |= {"id": str(own_id or ""), "number": str(own_id.number) if own_id else ""}
    decision.file_digest = digest_of_words(document.text)
    if status := deciding(own, [of_its_place] if of_its_place else []):
        set_status(decision, status._replace(line=decision.line), document.diagnostics)
    return document
