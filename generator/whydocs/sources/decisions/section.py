"""Finds the decisions in one section: its sub-headings, else its table, its items or its paragraphs."""

from itertools import takewhile

from whydocs.markdown.tree import Block, Tree, items_and_blocks
from whydocs.sources.decisions.candidates import (
    Candidate,
    before_headings,
    covered_lines,
    in_file_order,
    split_at_headings,
)
from whydocs.sources.decisions.groups import grouping_lines, is_whole_decision, nested_decisions, without_captions
from whydocs.sources.decisions.items import item_candidates
from whydocs.sources.decisions.prose import folds_in, lists_only_give_details, paragraph_candidates, quoted_candidates
from whydocs.sources.decisions.rivals import with_options_set_aside
from whydocs.sources.decisions.table import table_rows
from whydocs.sources.fields.bare_words import long_words
from whydocs.sources.fields.headings import decisions_heading, is_illustration, is_other_part, is_recap
from whydocs.sources.fields.labels import read_label
from whydocs.sources.fields.openings import decision_label, explains, first_words, is_labelled_as
from whydocs.sources.fields.options import Option, is_option
from whydocs.sources.fields.status_headings import heading_status, names_decisions


def find_decisions(tree: Tree, blocks: list[Block]) -> list[Candidate]:
    """The decisions in the blocks under a heading such as "Decisions"."""
    folds = [fold for fold in folds_in(tree, blocks) if _may_be_decision(tree, fold, blocks)]
    if not folds:
        return _in_markdown(tree, blocks)
    # Beside other decisions, a fold is one only if it has a label.
    if _in_markdown(tree, _outside(blocks, folds)):
        folds = [fold for fold in folds if read_label(fold.lead)]
    return in_file_order(folds, _in_markdown(tree, _outside(blocks, folds)))


def _may_be_decision(tree: Tree, fold: Candidate, blocks: list[Block]) -> bool:
    """Not if it only wraps decisions, or is a part of the one under a sub-heading."""
    if names_decisions(fold.lead) or any(block.level and block.line < fold.line for block in blocks):
        return False
    contents = [block for block in blocks if block.start in fold.line_indexes]
    return not any(block.level for block in contents) and not item_candidates(tree, contents)


def _outside(blocks: list[Block], folds: list[Candidate]) -> list[Block]:
    inside = covered_lines(folds)
    return [block for block in blocks if block.start not in inside]


def _in_markdown(tree: Tree, blocks: list[Block]) -> list[Candidate]:
    intro = with_options_set_aside(without_captions(before_headings(blocks)))
    items = [each for item in item_candidates(tree, intro) for each in nested_decisions(item) or [item]]
    rows: list[Candidate] = [row for block in intro for row in table_rows(block)]
    parts = split_at_headings(blocks)
    if headed := _sub_headings(tree, parts):
        if items and not _stand_on_their_own(items, headed):
            _doubt_unmarked(items, cited={0, *(each.author_number for each in headed)})
        return in_file_order(headed, items, _rows_beside(rows, headed))
    if rows and (not items or rows[0].line < items[0].line):
        _doubt_unmarked(items, cited=set())
        return in_file_order(rows, items)
    if not items or lists_only_give_details(intro):
        items = paragraph_candidates(intro) or quoted_candidates(intro)
    if len(items) == 1:
        for part in takewhile(lambda part: explains(part.opening), parts):
            items[0].body += [part.opening, *part.body]
    if items:
        return items
    # A summary counts where nothing else has the decisions.
    recaps = split_at_headings(blocks, lambda heading: is_recap(heading.text))
    recapped = [found for recap in recaps for found in find_decisions(tree, recap.body)]
    return recapped or [part for part in parts if is_option(part.opening)]


def _doubt_unmarked(items: list[Candidate], cited: set[int]) -> None:
    """What stands above sub-headings or below a table only remarks on them, unless it has a tag or its own label."""
    for item in items:
        has_own_label = decision_label(item.opening) is not None and item.author_number not in cited
        item.may_be_remark = not item.has_tags and not has_own_label


def _sub_headings(tree: Tree, parts: list[Candidate]) -> list[Candidate]:
    are_labelled = sum(1 for part in parts if read_label(part.lead)) > 1
    numbers = {part.author_number for part in parts} - {0}
    topics = grouping_lines(parts)
    found: list[Candidate] = []
    above: Candidate | None = None  # the decision that a heading such as "Rationale" would belong to
    options: list[Candidate] = []  # those that belong to no decision above them
    for part in parts:
        is_group = part.line in topics or _only_groups(part, numbers)
        if is_group and (grouped := find_decisions(tree, part.body)):
            found += grouped
            above = None
        elif part.has_tags or read_label(part.lead):
            found.append(above := part)
        elif _is_sub_point(part, above):
            if above:
                above.body += [part.opening, *part.body]
            elif is_option(part.opening):
                options.append(part)
        elif is_other_part(part.lead) or (are_labelled and is_illustration(part.lead)):
            above = None
        else:
            found.append(above := part)
    is_one_chosen = any(Option(part.lead, [block.text for block in part.body[:1]]).is_chosen for part in options)
    return in_file_order(found, options) if is_one_chosen else found


def _only_groups(part: Candidate, sibling_numbers: set[int]) -> bool:
    if part.author_number:
        return False
    if any(block.level and (label := decision_label(block)) and label.written for block in part.body):
        return True
    if decision_label(part.opening) or part.has_tags or explains(part.opening):
        return False
    if decisions_heading(part.lead) == "list" or (heading_status(part.lead) and not is_other_part(part.lead)):
        return True
    # A lone "Decision: …" only spells out the heading above it, and a label with a sibling's number cites that.
    labelled = 0
    for block in items_and_blocks(part.body):
        label = decision_label(block)
        if label and label.number not in sibling_numbers and (label.written or block.level):
            labelled += 1
    return labelled > 1


def _is_sub_point(part: Candidate, above: Candidate | None) -> bool:
    if explains(part.opening):
        # "Option A vs option B" and "Options: argparse" name a choice, unless they explain one.
        names_choice = " vs" in part.lead or part.lead.lower().startswith("options: ")
        return above is not None or not names_choice
    if above is None:
        return False
    # "### Decision" spells out the heading above, unless that is one too.
    if is_labelled_as(part.opening, "headings.decision"):
        return first_words(part.opening) != first_words(above.opening)
    return part.lead.lower().startswith("why ") and above.author_number > 0


def _stand_on_their_own(items: list[Candidate], headed: list[Candidate]) -> bool:
    """Whether the items above the sub-headings are decisions too, and no overview of those."""
    if any(read_label(each.lead) for each in headed) or not all(is_whole_decision(item.opening) for item in items):
        return False
    return (len(headed) == 1 and len(items) > 1) or _count_repeated(items, headed) * 2 < len(items)


def _rows_beside(rows: list[Candidate], headed: list[Candidate]) -> list[Candidate]:
    """A table above sub-headings is their overview, unless it has more, or other things."""
    if not rows:
        return []
    numbers = {candidate.author_number for candidate in headed} - {0}
    if numbers and all(row.author_number for row in rows):
        return [row for row in rows if row.author_number not in numbers]
    has_more = len(rows) > 1.5 * len(headed) + 1
    return rows if has_more or not _count_repeated(rows, headed) else []


def _count_repeated(others: list[Candidate], headed: list[Candidate]) -> int:
    """How many of the others share a word of their title with a sub-heading."""
    in_headings = {word for candidate in headed for word in long_words(candidate.lead)}
    return sum(1 for other in others if in_headings & long_words(other.lead))
