"""Finds the sub-headings and paragraphs that are a decision, and whose bullets only explain it."""

import re

from whydocs.markdown.tree import Block
from whydocs.sources.design.candidates import Candidate, lead_of
from whydocs.sources.design.grouping import is_topic, is_whole_decision
from whydocs.sources.design.openings import decision_label, explains, first_words, leads_in
from whydocs.sources.fields.status_headings import heading_status, names_decisions
from whydocs.sources.forms import vocabulary
from whydocs.sources.forms.nothing import says_nothing
from whydocs.sources.forms.title import opens_in_bold
from whydocs.sources.log import lead_ins
from whydocs.sources.log.lead_ins import chooses
from whydocs.sources.log.other_lists import doubt_unknown_list
from whydocs.sources.log.points import Points

# "We chose SQLite because:", "… for two reasons:"
_ANNOUNCES_REASONS = re.compile(r"\b(?:because|reasons?):$")
_TITLE_OR_TOPIC = "this is a decision; the items below it are read as the decisions"


def read_title(points: Points, index: int) -> int:
    """Returns the index after the decision's text, or 0 if the block is no title."""
    title = points.blocks[index]
    if not _may_be_title(points, index):
        doubt_unknown_list(points, index)
        return 0
    end = _end_of_body(points, index)
    body = points.blocks[index + 1 : end]
    has_items = any(block.kind == "list_item" for block in body)
    if end < len(points.blocks) and _spells_out(points.blocks[end], title):
        return 0
    if points.is_item(end) and not has_items and not points.counts_on(end):
        if chooses(title) and not points.decision(index):
            points.doubt(title, _TITLE_OR_TOPIC)
        return 0
    if not body or (points.decision(index) and not has_items):
        return 0
    if not _is_title(points, index, body):
        if has_items and not (is_topic(lead_of(title)) and points.is_item(index + 1)):
            points.doubt(title, _TITLE_OR_TOPIC)
        return 0
    if decision := points.decision(index):
        points.extend(index, decision, end)
    else:
        points.forget(index + 1, end)
        points.add_late_find(Candidate(title, points.blocks_of(index + 1, end)))
    points.has_decision_above = True
    return end


def take_hidden_paragraphs(points: Points) -> None:
    """A list keeps the first reading from taking paragraphs, even if none of its items is a decision."""
    items = [index for index in range(len(points.all)) if points.is_item(index)]
    if not items or any(map(points.decision, items)):
        return
    for index, block in enumerate(points.blocks):
        is_unread = block.line in points.entries and points.decision(index) is None
        if block.kind != "paragraph" or not is_unread or points.is_item(index + 1):
            continue
        if lead_ins.states_choice(block) or (is_whole_decision(block) and _may_be_title(points, index)):
            points.add_late_find(points.all[index])


def _may_be_title(points: Points, index: int) -> bool:
    block = points.blocks[index]
    if points.is_tagged(index):
        return points.decision(index) is not None
    if lead_ins.calls_itself_decision(block):
        return True
    if lead_ins.states_choice(block):
        return _ANNOUNCES_REASONS.search(block.text) is not None
    lead = lead_of(block)
    if not block.level and not opens_in_bold(block.text):
        return False
    if explains(block) or first_words(block) in vocabulary.DECISION | vocabulary.CHOICE:
        return False
    is_about_others = names_decisions(lead) or heading_status(lead) or lead_ins.names_other_part(lead)
    return not is_about_others and not says_nothing(lead)


def _end_of_body(points: Points, index: int) -> int:
    """A title's text ends at the next title, or at what is plainly a decision of its own."""
    title = points.blocks[index]
    end = index + 1
    is_explained = False  # by a line such as "Alternatives:", whose items may look like decisions
    while end < len(points.blocks) and not points.is_marked(end) and not points.counts_on(end):
        block = points.blocks[end]
        if block.kind == "list_item":
            if is_whole_decision(block) and not is_explained:
                break
        elif block.kind == "hr" or 0 < block.level <= title.level:
            break
        else:
            is_explained = explains(block)
            if not is_explained and (points.decision(end) or _ends_text(block, title)):
                break
        end += 1
    return end


def _ends_text(block: Block, title: Block) -> bool:
    """A heading's text may hold bold lines. A bold line's text ends at the next one."""
    if block.level or title.level:
        return bool(block.level)
    return opens_in_bold(block.text) is not None or lead_ins.heads_other_list(block)


def _is_title(points: Points, index: int, body: list[Block]) -> bool:
    title, first = points.blocks[index], body[0]
    if points.decision(index) or lead_ins.calls_itself_decision(title):
        return True
    if chooses(title) or lead_ins.states_choice(title) or lead_ins.only_explains(first):
        return True
    items = [block for block in body if block.kind == "list_item"]
    if any(map(chooses, items)):
        return False
    if any(map(lead_ins.only_explains, items)) and explains(first):
        return True
    if not title.level:
        return bool(items) and is_whole_decision(title)
    opens_with_prose = first.kind == "paragraph" and not leads_in(first)
    return opens_with_prose and (points.has_titles or (bool(items) and not is_topic(title.text)))


def _spells_out(block: Block, title: Block) -> bool:
    """Under a title, "Decision: …" is the decision, and may have a reference already."""
    labels = [decision_label(each) for each in (block, title)]
    is_bare, title_is_bare = (label is not None and not label.written for label in labels)
    return is_bare and not title_is_bare and not block.level
