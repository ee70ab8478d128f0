"""The tree of blocks that every reader works from."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field

from whydocs.model.diagnostics import Diagnostic

# "- " or " 12. ", with the spaces that set an item's indentation.
_LIST_MARKER = re.compile(r" *(?:[-+*]|\d+[.)]) {0,4}")
_CHECK_BOX = re.compile(r"\[([ xX])\](?:\s+|$)")


@dataclass(slots=True)
class Block:
    kind: str  # markdown-it's token type, without "_open"
    start: int  # an index into the lines
    end: int
    markup: str
    text: str = ""  # the inline source of a paragraph, a heading or a table's cell
    level: int = 0  # of a heading
    number: int | None = None  # as written before an item of a numbered list
    children: list["Block"] = field(default_factory=list)  # a table has rows, and a row has cells

    @property
    def line(self) -> int:
        return self.start + 1

    @property
    def is_list(self) -> bool:
        return self.kind in ("bullet_list", "ordered_list")

    @property
    def is_underlined(self) -> bool:
        return self.kind == "heading" and self.markup in "-="

    @property
    def opening(self) -> str:
        """A list item's first paragraph, or any other block's own text."""
        if self.kind == "list_item" and self.children and self.children[0].kind == "paragraph":
            return self.children[0].text
        return self.text

    @property
    def sub_items(self) -> list["Block"]:
        """The items of the lists that are nested in this block."""
        return [item for child in self.children if child.is_list for item in child.children]

    def make_paragraph(self) -> None:
        """Takes an underlined heading as a paragraph, and leaves its underline out."""
        self.kind, self.level = "paragraph", 0
        self.end -= 1


@dataclass(slots=True)
class Tree:
    lines: list[str]
    blocks: list[Block]
    front_matter: str
    link_definitions: dict[str, dict[str, str]]
    diagnostics: list[Diagnostic]
    as_typed: "Tree | None" = None  # where slips were mended

    @property
    def title(self) -> Block | None:
        """The first heading, if it is of the first level."""
        first = next((block for block in self.blocks if block.level), None)
        return first if first and first.level == 1 else None

    def below_title(self) -> list[Block]:
        title = self.title
        return [block for block in self.blocks if block is not title]

    def source(self, start: int, end: int, indent: int = 0) -> str:
        """Lines as written, less up to `indent` columns."""
        lines = self.lines[start:end]
        if indent:
            lines = [_dedent(line, indent) for line in lines]
        return "\n".join(lines).strip("\n").rstrip(" \t\n")

    def source_of(self, blocks: list[Block]) -> str:
        """From the first block to the last, as written."""
        return self.source(blocks[0].start, blocks[-1].end) if blocks else ""

    def last_line(self, block: Block) -> int:
        """The number of the block's last line that is not blank."""
        line = min(block.end, len(self.lines))
        while line > block.line and not self.lines[line - 1].strip():
            line -= 1
        return line

    def indent(self, block: Block) -> int:
        line = self.lines[block.start]
        return len(line) - len(line.lstrip(" "))

    def split_item(self, item: Block) -> tuple[str, str]:
        """A list item's opening paragraph, and the rest as Markdown that can follow it."""
        first = item.children[0] if item.children else None
        if first and first.kind == "paragraph" and first.end == item.end:
            return first.text, ""
        first_line = self.lines[item.start].expandtabs(4)
        marker = _LIST_MARKER.match(first_line)
        indent = marker.end() if marker else 0
        if first is None or first.kind != "paragraph":
            return "", f"{first_line[indent:]}\n{self.source(item.start + 1, item.end, indent)}".strip()
        rest = self.source(first.end, item.end, indent)
        if not rest:
            return first.text, ""
        gap = "\n" if self.lines[first.end].strip() else "\n\n"
        return first.text, gap + rest

    def take_underlined_items_as_text(self) -> None:
        """A "---" straight below an item's words is meant as a separator."""
        for block in items_and_blocks(self.blocks):
            if block.kind == "list_item" and block.children and block.children[0].is_underlined:
                block.children[0].make_paragraph()

    def quoted_lines(self) -> set[int]:
        """The indexes of the lines in code fences and comments."""
        quoted: set[int] = set()
        for block in walk(self.blocks):
            if block.kind in ("fence", "html_block"):
                quoted.update(range(block.start, block.end))
        return quoted


def split_check_box(text: str) -> tuple[str, bool | None]:
    """An item's words without their box, and whether that is ticked. None if there is no box."""
    box = _CHECK_BOX.match(text)
    return (text[box.end() :], box[1] != " ") if box else (text, None)


def walk(blocks: list[Block]) -> Iterator[Block]:
    """The blocks and all that is nested in them, in the order written."""
    for block in blocks:
        yield block
        if block.children:
            yield from walk(block.children)


def items_and_blocks(blocks: list[Block]) -> Iterator[Block]:
    """The blocks, with each list's items in place of the list."""
    for block in blocks:
        if block.is_list:
            yield from block.children
        else:
            yield block


def cut_paragraph(paragraph: Block, starts_part: Callable[[Block], bool]) -> list[Block]:
    """One paragraph as several. `starts_part` is asked about each line after the first."""
    parts: list[Block] = []
    for index, text in enumerate(paragraph.text.split("\n"), paragraph.start):
        line = Block("paragraph", index, index + 1, "", text.strip())
        if not parts or starts_part(line):
            parts.append(line)
        else:
            parts[-1].text += f"\n{text}"
            parts[-1].end = line.end
    return parts


def blocks_under(blocks: list[Block], index: int) -> list[Block]:
    """All that follows the heading at `index`, up to the next heading of its level or above."""
    return run_after(blocks, index, lambda block: not 0 < block.level <= blocks[index].level)


def run_after(blocks: list[Block], index: int, belongs: Callable[[Block], bool]) -> list[Block]:
    """The blocks that follow the one at `index`, as long as each belongs."""
    end = index + 1
    while end < len(blocks) and belongs(blocks[end]):
        end += 1
    return blocks[index + 1 : end]


def _dedent(line: str, columns: int) -> str:
    body = line.lstrip(" \t")
    margin = line[: len(line) - len(body)]
    return margin.expandtabs(4)[columns:] + body
