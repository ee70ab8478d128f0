"""Sets aside the lists under Decisions that hold something else, such as options or next steps."""

from dataclasses import replace

from whydocs.markdown.tree import Block
from whydocs.sources.design.candidates import Candidate
from whydocs.sources.design.grouping import is_whole_decision
from whydocs.sources.design.openings import explains, first_words, leads_in
from whydocs.sources.design.options import CHOSEN
from whydocs.sources.fields.status_headings import heading_status, names_decisions
from whydocs.sources.forms.title import opens_in_bold
from whydocs.sources.log import lead_ins
from whydocs.sources.log.entries import read_entries
from whydocs.sources.log.lead_ins import chooses
from whydocs.sources.log.points import Points

_DOUBTFUL_LIST = "the items below this line are decisions; they are read as such"


def set_list_aside(points: Points, line: Block, start: int) -> int:
    """Returns the index after the list at `start`, or 0 if the line heads no such list."""
    if not points.is_item(start) or points.counts_on(start):
        return 0
    are_options = lead_ins.heads_options(line, points.blocks[start])
    if not are_options and not lead_ins.heads_other_list(line):
        return 0
    first = points.blocks[start]
    if lead_ins.may_be_topic(line) and chooses(first) and is_whole_decision(first):
        points.doubt(line, _DOUBTFUL_LIST)
        return 0
    end = _end_of_list(points, line, start)
    # After "We weighed the options, and will do this:" stands the outcome.
    if are_options and chooses(first) and not any(map(_is_choice, points.blocks[end : end + 1])):
        points.doubt(line, _DOUBTFUL_LIST)
        return 0
    may_hold_winner = are_options or explains(line)
    for index in range(start, end):
        is_winner = may_hold_winner and CHOSEN.search(points.blocks[index].opening)
        if not points.is_marked(index) and not is_winner:
            points.drop(index)
    if points.is_item(end) and not points.counts_on(end) and points.blocks[end].markup == first.markup:
        points.doubt(points.blocks[end], "this item goes on with the list above; it is read as a decision")
    if are_options or first_words(line).startswith("options"):
        _take_choice_after(points, line, start, end)
    return end


def _end_of_list(points: Points, line: Block, start: int) -> int:
    """Markdown joins the next decisions to a list above them, so this goes by how the items look."""
    first = points.blocks[start]
    is_tight = not line.level and line.end == first.start
    end = start + 1
    while points.is_item(end):
        item = points.blocks[end]
        follows_gap = not points.tree.lines[item.start - 1].strip()
        turns_bold = is_whole_decision(item) and not opens_in_bold(first.opening)
        is_outdented = points.tree.indent(item) < points.tree.indent(first)
        if item.markup != first.markup or is_outdented:
            break
        if not line.level and (turns_bold or (is_tight and follows_gap)):
            break
        is_tight = not follows_gap
        end += 1
    return end


def take_choice(points: Points, index: int) -> bool:
    if not _is_choice(points.blocks[index]):
        return False
    if points.decision(index) is None:
        points.add_late_find(points.all[index])
    return True


def _is_choice(block: Block) -> bool:
    return block.kind == "paragraph" and (lead_ins.calls_itself_decision(block) or lead_ins.states_choice(block))


def _take_choice_after(points: Points, line: Block, start: int, end: int) -> None:
    """The sentence that says which of the options won."""
    last = points.blocks[end - 1]
    below = lead_ins.line_at_margin(points.tree, last)
    if below and lead_ins.states_choice(below) and not points.decision(end - 1):
        shorter = replace(last.children[0], end=below.start, text=last.opening.rpartition("\n")[0])
        item = replace(last, end=below.start, children=[shorter])
        points.entries[last.line] = read_entries(points.tree, [item])[0]
        points.add_late_find(Candidate(below))
        return
    while end < len(points.blocks) and points.blocks[end].kind == "paragraph":
        if take_choice(points, end):
            return
        end += 1
    is_settled = points.has_decision_above or lead_ins.states_choice(line)
    if not is_settled and not any(map(points.decision, range(start, end))):
        points.doubt(line, "one of these options was chosen; none is read as a decision")


def doubt_unknown_list(points: Points, index: int) -> None:
    """A sentence between decisions that leads into plain items."""
    line = points.blocks[index]
    if not points.has_decision_above or not leads_in(line) or not points.is_item(index + 1):
        return
    first = points.blocks[index + 1]
    if points.counts_on(index + 1) or opens_in_bold(first.opening) or chooses(first):
        return
    if not names_decisions(line.text) and not heading_status(line.text) and "decide" not in line.text.lower():
        points.doubt(line, _DOUBTFUL_LIST)
