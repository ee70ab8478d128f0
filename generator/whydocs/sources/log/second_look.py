"""Corrects the first reading of a Decisions section, which takes every item for a decision.

What is none loses its value and keeps its text. What was missed is a late find. A tagged item always stays.
"""

import re
from dataclasses import replace

from whydocs.markdown.tree import Block, Tree
from whydocs.model.escapes import unescape
from whydocs.model.records import Decision, Entry
from whydocs.sources.design.candidates import Candidate, read_candidate
from whydocs.sources.design.grouping import is_topic, is_whole_decision, ungrouped
from whydocs.sources.design.openings import explains, first_words
from whydocs.sources.design.options import mark_options
from whydocs.sources.fields.file_status import labelled_status
from whydocs.sources.fields.labelled import fields_in
from whydocs.sources.fields.notices import split_title
from whydocs.sources.forms import vocabulary
from whydocs.sources.forms.labels import read_label
from whydocs.sources.forms.nothing import says_only_nothing
from whydocs.sources.log import lead_ins
from whydocs.sources.log.entries import decisions_in
from whydocs.sources.log.other_lists import set_list_aside, take_choice
from whydocs.sources.log.points import Points
from whydocs.sources.log.titles import read_title, take_hidden_paragraphs

# "**Title** — why" or "**Title** `tag`", as `whydocs log` writes an item
_AS_IN_TEMPLATE = re.compile(r"\*\*.*?[^:]\*\*(?: [—`]|$)")
# Among fields, these come before the decision that they belong to.
_OPENING_FIELDS = ("context", "problem")


def corrected(tree: Tree, blocks: list[Block], entries: list[Entry]) -> list[Entry]:
    """`entries` is the first reading of the blocks."""
    is_one_list = sum(block.kind != "hr" for block in blocks) == 1
    if is_one_list and all(map(_follows_template, entries)):
        return entries
    points = Points(tree, blocks, entries)
    index = 0
    while index < len(points.all):
        index = _read_from(points, index)
    take_hidden_paragraphs(points)
    entries = sorted(points.entries.values(), key=lambda entry: entry.line)
    mark_options(decisions_in(entries), points.all, [])
    return entries


def _follows_template(entry: Entry) -> bool:
    if entry.form != "numbered" or not isinstance(entry.value, Decision):
        return False
    return bool(_AS_IN_TEMPLATE.match(entry.text)) and not says_only_nothing(entry.value.title)


def _read_from(points: Points, index: int) -> int:
    """Returns the index of the first point that it left unread."""
    block = points.blocks[index]
    if block.kind == "list_item":
        end = _read_with_fields(points, index)
        if line := lead_ins.line_at_margin(points.tree, points.blocks[end - 1]):
            return set_list_aside(points, line, end) or end
        return end
    if block.kind not in ("paragraph", "heading") or (block.level and points.decision(index)):
        return index + 1
    if not points.is_tagged(index) and (end := set_list_aside(points, block, index + 1)):
        take_choice(points, index)
        return end
    return read_title(points, index) or _read_with_fields(points, index)


def _read_with_fields(points: Points, index: int) -> int:
    block, decision = points.blocks[index], points.decision(index)
    if decision is None:
        return index + 1
    if _is_no_decision(points, index, decision):
        points.drop(index)
        return index + 1
    points.has_decision_above = True
    if _split_topic(points, index, decision):
        return index + 1
    end = index + 1
    while end < len(points.all) and _is_field(points, end) and not _opens_next(points, end):
        end += 1
    has_label_as_title = decision.title.lower() in vocabulary.DECISION  # "Decision: use ruff"
    if has_label_as_title and lead_ins.calls_itself_decision(block) and not points.is_tagged(index):
        spelt_out, _ = read_candidate(points.tree, points.all[index], read_label, [])
        decision.title, decision.rationale = spelt_out.title, spelt_out.rationale
    points.extend(index, decision, end)
    return end


def _is_no_decision(points: Points, index: int, decision: Decision) -> bool:
    block = points.blocks[index]
    if points.is_tagged(index):
        return False
    # A title that was written with escapes is meant as a title.
    if says_only_nothing(decision.title) and decision.title in block.opening:
        return True
    is_remark = block.kind == "paragraph" and not _AS_IN_TEMPLATE.match(block.text)
    if is_remark and lead_ins.names_other_part(decision.title):  # "**Next steps:** write tests"
        return True
    return _is_field(points, index) and first_words(block) not in vocabulary.CHOICE


def _is_field(points: Points, index: int) -> bool:
    """True for "- Why: …". Beside a "- Decision: …", also for "- Context: …"."""
    block, decision = points.blocks[index], points.decision(index)
    if decision is None or block.level or points.is_tagged(index):
        return False
    if not explains(block) and not (points.has_fields and lead_ins.is_bookkeeping(block)):
        return False
    if block.number is not None and _AS_IN_TEMPLATE.match(block.opening):
        return False
    if points.has_fields:
        return True
    if first_words(block) == "status":
        status = labelled_status(fields_in([block], {}))
        return status is not None and status.standing != "unclear"
    return lead_ins.only_explains(block) and split_title(decision.title)[1] is None


def _opens_next(points: Points, index: int) -> bool:
    following = points.blocks[index + 1 : index + 2]
    is_opening_field = first_words(points.blocks[index]) in _OPENING_FIELDS
    return is_opening_field and any(map(lead_ins.calls_itself_decision, following))


def _split_topic(points: Points, index: int, decision: Decision) -> bool:
    """An item such as "- Storage" gives way to the decisions that are nested in it."""
    point = points.all[index]
    item = replace(point.opening, children=[*point.opening.children, *point.body])
    if not item.sub_items:
        return False
    nested = ungrouped([Candidate(item)])
    if nested[0].opening is item:
        is_bare_topic = item.opening.strip("*:：") == decision.title and is_topic(decision.title)
        if is_bare_topic and all(map(is_whole_decision, item.sub_items)):
            points.doubt(item, "the items nested here are decisions; they are read as this one's rationale")
        return False
    points.entries[item.line] = points.entries[item.line]._replace(text=unescape(item.opening), value=None)
    for found in nested:
        points.add_late_find(found)
    return True
