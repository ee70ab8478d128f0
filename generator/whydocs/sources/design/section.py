"""Finds the decisions in one section: its sub-headings, else its table, its items or its paragraphs."""

from collections.abc import Collection

from whydocs.markdown.tree import Block, Tree, items_and_blocks
from whydocs.sources.design.candidates import Candidate, before_headings, in_file_order, split_at_headings
from whydocs.sources.design.folds import folds_in
from whydocs.sources.design.grouping import (
    count_repeated,
    grouping_lines,
    stand_on_their_own,
    ungrouped,
    without_captions,
)
from whydocs.sources.design.items import item_candidates
from whydocs.sources.design.openings import decision_label, explains, first_words
from whydocs.sources.design.options import is_chosen, is_option, with_options_set_aside
from whydocs.sources.design.other_parts import is_illustration, is_other_part, is_recap
from whydocs.sources.design.paragraphs import (
    lists_only_give_details,
    paragraph_candidates,
    quoted_candidates,
)
from whydocs.sources.design.table import table_rows
from whydocs.sources.fields.status_headings import heading_status, names_decisions
from whydocs.sources.forms import vocabulary
from whydocs.sources.forms.headings import decisions_heading
from whydocs.sources.forms.labels import read_label


class SectionFinder:
    """`counted` holds the lines of the decisions that the first release found. Those are dropped only for a reason."""

    def __init__(self, tree: Tree, counted: Collection[int] = ()) -> None:
        self._tree = tree
        self._counted = counted

    def under(self, blocks: list[Block]) -> list[Candidate]:
        """The decisions in the blocks under a heading such as "Decisions"."""
        folds = self._folded(blocks)
        inside = {index for fold in folds for index in fold.line_indexes}
        return in_file_order(folds, self._in_markdown([block for block in blocks if block.start not in inside]))

    def _folded(self, blocks: list[Block]) -> list[Candidate]:
        """A fold is a decision if it has a label, or if the section has nothing but folds."""
        folds: list[Candidate] = []
        for fold in folds_in(self._tree, blocks):
            contents = [block for block in blocks if block.start in fold.line_indexes]
            only_wraps = self.holds_counted(contents) or any(map(_is_labelled_decision, items_and_blocks(contents)))
            if not only_wraps and not names_decisions(fold.lead):
                folds.append(fold)
        if not folds:
            return []
        inside = {index for fold in folds for index in fold.line_indexes}
        outside = [block for block in blocks if block.start not in inside]
        # Under a sub-heading, a fold is a part of that decision.
        folds = [fold for fold in folds if not any(block.level and block.line < fold.line for block in outside)]
        if self._in_markdown(outside):
            return [fold for fold in folds if read_label(fold.lead)]
        return folds

    def _in_markdown(self, blocks: list[Block]) -> list[Candidate]:
        intro = with_options_set_aside(without_captions(before_headings(blocks)))
        items = ungrouped(item_candidates(self._tree, intro))
        rows: list[Candidate] = [row for block in intro if block.kind == "table" for row in table_rows(block)]
        if headed := self._sub_headings(blocks):
            return in_file_order(headed, self._items_beside(items, headed), _rows_beside(rows, headed))
        if rows and (not items or rows[0].line < items[0].line):
            # What follows the table comments on it, unless it calls itself a decision.
            return in_file_order(rows, [item for item in items if self.is_sure(item) or decision_label(item.opening)])
        if not items or lists_only_give_details(intro):
            items = paragraph_candidates(intro) or quoted_candidates(intro)
        if len(items) == 1 and items[0].line not in self._counted:
            items[0].body += _leading_explanations(blocks)
        options = [part for part in split_at_headings(blocks) if is_option(part.opening)]
        return items or self._in_recaps(blocks) or options

    def under_singular(self, blocks: list[Block], reasons: list[Block]) -> list[Candidate]:
        """Under "## Decision", an opening paragraph is the decision, and all the rest explains it."""
        if paragraph_candidates(blocks[:1]) and not self._holds_several(blocks):
            return [Candidate(blocks[0], blocks[1:] + reasons)]
        return self.under(blocks)

    def holds_counted(self, blocks: list[Block]) -> bool:
        return any(block.line in self._counted for block in items_and_blocks(blocks))

    def is_sure(self, candidate: Candidate) -> bool:
        return candidate.line in self._counted or candidate.has_tags

    def _holds_several(self, blocks: list[Block]) -> bool:
        intro = before_headings(blocks)
        if self.holds_counted(blocks) or any(map(decision_label, items_and_blocks(intro))):
            return True
        if any(read_label(block.text) or decisions_heading(block.text) == "list" for block in blocks if block.level):
            return True
        bold = item_candidates(self._tree, intro)
        return len(bold) > 1 and bold[0].opening is intro[0]

    def _sub_headings(self, blocks: list[Block]) -> list[Candidate]:
        parts = split_at_headings(blocks)
        are_labelled = sum(1 for part in parts if read_label(part.lead)) > 1
        numbers = {part.author_number for part in parts} - {0}
        topics = grouping_lines(parts)
        found: list[Candidate] = []
        above: Candidate | None = None  # the decision that a heading such as "Rationale" would belong to
        options: list[Candidate] = []  # those that belong to no decision above them
        for part in parts:
            is_marked = part.has_tags or read_label(part.lead) is not None
            grouped = self.under(part.body) if part.line in topics else self._grouped_under(part, numbers)
            if grouped:
                found += grouped
                above = None
            elif not is_marked and self._is_sub_point(part, above):
                if above:
                    above.body += [part.opening, *part.body]
                elif is_option(part.opening):
                    options.append(part)
            elif not is_marked and (is_other_part(part.lead) or (are_labelled and is_illustration(part.lead))):
                above = None
            else:
                found.append(part)
                above = part
        return in_file_order(found, options) if any(map(is_chosen, options)) else found

    def _grouped_under(self, part: Candidate, sibling_numbers: set[int]) -> list[Candidate]:
        """The decisions under a sub-heading that only groups them."""
        if self.holds_counted(part.body):
            return self.under(part.body)
        if heading_status(part.lead) and any(block.level and decision_label(block) for block in part.body):
            return self.under(part.body)  # "### Rejected" over "#### D2: …"
        if decision_label(part.opening) or part.has_tags or explains(part.opening):
            return []
        if part.author_number and part.line in self._counted:
            return []
        if decisions_heading(part.lead) == "list" or _has_labelled_decisions(part.body, sibling_numbers):
            return self.under(part.body)
        if heading_status(part.lead) and not is_other_part(part.lead):  # "### Superseded"
            return self.under(part.body)
        return []

    def _is_sub_point(self, part: Candidate, above: Candidate | None) -> bool:
        if explains(part.opening):
            # "Option A vs option B" and "Options: argparse" name a choice, unless they explain one.
            names_choice = " vs" in part.lead or part.lead.lower().startswith("options: ")
            return above is not None or not names_choice
        if above is None:
            return False
        # "### Decision" spells out the heading above, unless that is one too.
        if first_words(part.opening) in vocabulary.DECISION:
            return first_words(part.opening) != first_words(above.opening)
        asks_why = part.lead.lower().startswith("why ") and part.line not in self._counted
        return asks_why and above.author_number > 0

    def _items_beside(self, items: list[Candidate], headed: list[Candidate]) -> list[Candidate]:
        """What stands above sub-headings introduces them, unless it has a tag or a number of its own."""
        if stand_on_their_own(items, headed):
            return items
        numbers = {0, *(candidate.author_number for candidate in headed)}
        kept = []
        for item in items:
            if self.is_sure(item) or (decision_label(item.opening) and item.author_number not in numbers):
                kept.append(item)
        return kept

    def _in_recaps(self, blocks: list[Block]) -> list[Candidate]:
        """A summary counts where nothing else has the decisions."""
        found = []
        for recap in split_at_headings(blocks, lambda heading: is_recap(heading.text)):
            found += self.under(recap.body)
        return found


def _is_labelled_decision(block: Block) -> bool:
    label = decision_label(block)
    return label is not None and bool(label.written)


def _rows_beside(rows: list[Candidate], headed: list[Candidate]) -> list[Candidate]:
    """A table above sub-headings is their overview, unless it has more, or other things."""
    numbers = {candidate.author_number for candidate in headed} - {0}
    if numbers and all(row.author_number for row in rows):
        return [row for row in rows if row.author_number not in numbers]
    has_more = len(rows) > 1.5 * len(headed) + 1
    return rows if has_more or not count_repeated(rows, headed) else []


def _has_labelled_decisions(blocks: list[Block], cited: set[int]) -> bool:
    """A lone "Decision: …" only spells out the heading above it, and a label with a cited number is a mention."""
    numbered = titled = 0
    for block in items_and_blocks(blocks):
        label = decision_label(block)
        if label and label.number not in cited:
            numbered += bool(label.written)
            titled += bool(block.level)
    return numbered > 1 or titled > 1 or (numbered > 0 and titled > 0)


def _leading_explanations(blocks: list[Block]) -> list[Block]:
    """The first sub-headings, with their text, as long as they are such as "Rationale"."""
    explanations = []
    for part in split_at_headings(blocks):
        if not explains(part.opening):
            break
        explanations += [part.opening, *part.body]
    return explanations
