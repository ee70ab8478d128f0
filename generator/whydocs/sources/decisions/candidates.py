"""The blocks that make up one decision, and how they are read."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from itertools import chain, takewhile
from typing import NamedTuple

from whydocs.markdown.tree import Block, Tree, items_and_blocks
from whydocs.model.escapes import unescape
from whydocs.model.records import Decision
from whydocs.sources.fields.decision import Wording, split_ending, split_heading, split_opening, split_paragraph
from whydocs.sources.fields.labels import Label, LabelReader, read_label, without_label
from whydocs.sources.fields.openings import lead_of
from whydocs.sources.fields.tags import attach_tags, mentions_tag
from whydocs.sources.fields.title import opens_in_bold


@dataclass(slots=True)
class Candidate:
    opening: Block  # a heading, a list item, a paragraph or a table's row
    body: list[Block] = field(default_factory=list)
    may_be_remark: bool = False  # it may only cite or introduce the others; numbering settles that

    @property
    def line(self) -> int:
        return self.opening.line

    @property
    def last_block(self) -> Block:
        return self.body[-1] if self.body else self.opening

    @property
    def lead(self) -> str:
        return lead_of(self.opening)

    @property
    def line_indexes(self) -> range:
        return range(self.opening.start, self.last_block.end)

    @property
    def author_number(self) -> int:
        """From its label or its place in a numbered list, else 0."""
        label = read_label(self.lead)
        return label.number if label else self.opening.number or 0

    @property
    def has_tags(self) -> bool:
        if mentions_tag(self.opening.opening):
            return True
        # Under a heading, tags may also open the text.
        below = self.body[0].text if self.opening.level and self.body else ""
        return below.startswith("`") and mentions_tag(below)


@dataclass(slots=True)
class Row(Candidate):
    """A table's row or a fold, whose words do not stand in the file in the order of a decision's."""

    label: str = ""
    title: str = ""
    paragraphs: list[str] = field(default_factory=list)

    @property
    def lead(self) -> str:
        return f"{self.label}: {self.title}" if self.label else self.title


class Found(NamedTuple):
    """A decision that has no number yet."""

    candidate: Candidate
    decision: Decision
    label: Label
    blocks: list[Block]  # of its rationale


def split_at_headings(blocks: list[Block], opens: Callable[[Block], bool] = lambda _: True) -> list[Candidate]:
    """The headings that `opens` picks, each with all below it up to the next heading of its level."""
    found: list[Candidate] = []
    level = 0  # of the heading that is open
    for block in blocks:
        if block.level and (not level or block.level <= level):
            level = block.level if opens(block) else 0
            if level:
                found.append(Candidate(block))
        elif level:
            found[-1].body.append(block)
    return found


def before_headings(blocks: list[Block]) -> list[Block]:
    return list(takewhile(lambda block: not block.level, blocks))


def in_file_order(*groups: Iterable[Candidate]) -> list[Candidate]:
    return sorted(chain(*groups), key=lambda candidate: candidate.line)


def covered_lines(candidates: Iterable[Candidate]) -> set[int]:
    """As indexes into the lines."""
    return {index for candidate in candidates for index in candidate.line_indexes}


def without_bold(heading: str) -> str:
    return heading.replace("**", "", 2) if opens_in_bold(heading) else heading


def read_candidate(tree: Tree, candidate: Candidate, label_of: LabelReader) -> Found:
    decision = Decision("", line=candidate.line)
    if isinstance(candidate, Row):
        label, blocks = _read_row(tree, candidate, label_of, decision)
    elif candidate.opening.level:
        label, blocks = _read_heading(tree, candidate, label_of, decision)
    else:
        label, blocks = _read_item(tree, candidate, label_of, decision)
    if label.remark:
        decision.title = f"{decision.title} {label.remark}".strip()
    decision.title, decision.rationale = unescape(decision.title), unescape(decision.rationale)
    return Found(candidate, decision, label, blocks)


def _take(tree: Tree, decision: Decision, wording: Wording, line: int) -> Wording:
    """Gives the decision the tags of words that start on that line."""
    if wording.tags or wording.loose_tags:
        tree.diagnostics += attach_tags(decision, wording.tags, wording.loose_tags, line)
    return wording


def _read_heading(tree: Tree, found: Candidate, label_of: LabelReader, decision: Decision) -> tuple[Label, list[Block]]:
    text = without_bold(found.opening.text)
    label = label_of(text) or Label(text)
    decision.title = _take(tree, decision, split_heading(label.rest), found.line).title
    body = list(found.body)
    while body and body[-1].kind == "hr":
        body.pop()
    if body:
        text = _take(tree, decision, split_opening(tree.source_of(body)), body[0].line).rationale
        first_line = tree.last_line(body[-1]) - text.count("\n")
        decision.rationale = _take(tree, decision, split_ending(text), first_line).rationale
    return label, body


def _read_item(tree: Tree, found: Candidate, label_of: LabelReader, decision: Decision) -> tuple[Label, list[Block]]:
    first, last = found.opening, found.last_block
    if first.kind == "list_item":
        opening, rest = tree.split_item(replace(first, end=last.end) if found.body else first)
        below = first.children[1 if opening else 0 :] + found.body
    else:
        rest = tree.source(first.end, last.end)
        opening, rest, below = first.text, f"\n\n{rest}" if rest else "", found.body
    opening, label = without_label(opening, label_of)
    line = first.line
    if label.names_decision and not opening and below and not first.opening.endswith("..."):
        # After a lone "Decision:", the first paragraph or item says what it is.
        point, *below = items_and_blocks(below)
        opening, line = point.opening, point.line
        rest = rest.partition(opening.rpartition("\n")[2].strip())[2] if opening else rest
    wording = _take(tree, decision, split_paragraph(opening), line)
    if rest:
        rest = _take(tree, decision, split_ending(rest), tree.last_line(last) - rest.count("\n")).rationale
    decision.title, decision.rationale = wording.title, (wording.rationale + rest).lstrip("\n")
    opening_blocks = [Block("paragraph", first.start, first.line, "", wording.rationale)] if wording.rationale else []
    return label, opening_blocks + below


def _read_row(tree: Tree, row: Row, label_of: LabelReader, decision: Decision) -> tuple[Label, list[Block]]:
    label = label_of(row.lead)
    title = row.title if row.label or label is None else label.rest
    decision.title = _take(tree, decision, split_heading(title), row.line).title
    paragraphs = [_take(tree, decision, split_ending(text), row.line).rationale for text in row.paragraphs]
    decision.rationale = "\n\n".join(filter(None, paragraphs))
    # They count as paragraphs with an empty line between them.
    blocks = [Block("paragraph", 2 * place, 2 * place + 1, "", text) for place, text in enumerate(paragraphs) if text]
    return label or Label(title, row.label), blocks
