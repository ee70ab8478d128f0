"""Every use that reading makes of markdown-it's internals: its block state and its rules.

tests/sources/test_markdown_internals.py fails when a new release of markdown-it changes one of them.
benchmarks/parsing.py shows what the shortcuts save.
"""

import re
from collections.abc import Callable
from functools import cache, cached_property

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, table
from markdown_it.rules_block.table import escapedSplit, getLine
from markdown_it.token import Token

# Called with the state, the first line, the last line, and whether only to test.
Rule = Callable[[StateBlock, int, int, bool], bool]

# The characters that each kind of block can start with.
_FIRST_CHARACTERS = {
    "fence": "`~",
    "blockquote": ">",
    "list": "*+-0123456789",
    "reference": "[",
    "html_block": "<",
    "heading": "#",
}
# "---", "* * *"
_SEPARATOR = re.compile(r"([-*_])[ \t]*\1[ \t]*\1[-*_ \t]*+(?![^\n])")
# A line of "-" or "=" straight below text, which makes a heading of that text.
_UNDERLINE = re.compile(r"\n(?<!\n\n)[ \t>]*+(?:-++|=++)[ \t]*+(?![^\n])")


class SectionParser:
    """Parses a text's blocks one section at a time, and leaves inline text as it is."""

    def __init__(self, markdown: MarkdownIt, text: str) -> None:
        self._state = _SectionState(text, markdown, {}, [])

    @property
    def link_definitions(self) -> dict[str, dict[str, str]]:
        targets = self._state.env.get("references", {})
        return {label: {"href": target["href"], "title": target["title"]} for label, target in targets.items()}

    def position_of(self, line: int) -> int:
        return self._state.bMarks[line]

    def parse_from(self, line: int) -> tuple[list[Token], int | None]:
        """The tokens up to the next heading at the margin, and that heading's line if there is one."""
        state = self._state
        state.tokens, state.next_section = [], None
        state.md.block.tokenize(state, line, state.lineMax)
        return state.tokens, state.next_section


def keep_html_as_text(markdown: MarkdownIt) -> None:
    """Of all HTML blocks only comments stay, so that they can hide what is inside."""
    interrupts = ["paragraph", "reference", "blockquote"]
    markdown.block.ruler.at("html_block", _comment, {"alt": interrupts})


def keep_surplus_cells(markdown: MarkdownIt) -> None:
    """A row with more cells than its header would lose them, so they join its last cell."""
    markdown.block.ruler.at("table", _table, {"alt": ["paragraph", "reference"]})


def _comment(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    if not state.src.startswith("<!--", state.bMarks[start] + state.tShift[start]):
        return False
    return html_block(state, start, end, silent)


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    first_token = len(state.tokens)
    if not table(state, start, end, silent):
        return False
    cells: list[Token] = []
    row = ""
    for token in state.tokens[first_token:]:
        if token.type == "tr_open" and token.map:
            cells = []
            row = getLine(state, token.map[0]).strip().removeprefix("|")
        elif token.type == "inline":
            cells.append(token)
        elif token.type == "tr_close":
            _join_surplus(row, cells)
    return True


def _join_surplus(row: str, cells: list[Token]) -> None:
    if row.removesuffix("|").count("|") < len(cells):
        return  # splitting is slow, and this row has too few bars for a surplus
    written = escapedSplit(row)
    if any(cell.strip() for cell in written[len(cells) :]):
        cells[-1].content = "|".join(written[len(cells) - 1 :]).removesuffix("|").strip()


def add_shortcuts(markdown: MarkdownIt) -> None:
    """Spares the parser the rules that cannot match a line. Call it last: it fixes the rules."""
    ruler = markdown.block.ruler
    names = dict(zip(ruler.getRules(""), ruler.get_active_rules(), strict=True))
    rules_of = ruler.getRules

    @cache
    def one_rule_for(chain: str) -> list[Rule]:
        named_rules = [(names[rule], rule) for rule in rules_of(chain)]
        return [_as_one_rule(named_rules)]

    ruler.getRules = one_rule_for  # type: ignore[method-assign]


def _as_one_rule(rules: list[tuple[str, Rule]]) -> Rule:
    @cache
    def possible_rules(first: str, has_bar: bool, indented: bool, underlined: bool, ruled: bool) -> list[Rule]:
        possible = {"table": has_bar, "code": indented, "lheading": underlined, "hr": ruled}
        for name, characters in _FIRST_CHARACTERS.items():
            possible[name] = first in characters
        return [rule for name, rule in rules if possible.get(name, True)]

    def try_possible_rules(state: StateBlock, line: int, end: int, silent: bool) -> bool:
        source = state.src
        start = state.bMarks[line] + state.tShift[line]
        first = source[start : start + 1]
        if first == "#" and not silent and isinstance(state, _SectionState) and state.stops_at(line, end):
            return True
        has_bar = source.find("|", start, state.eMarks[line]) >= 0
        ruled = first in "-*_" and _SEPARATOR.match(source, start) is not None
        underlined = not isinstance(state, _SectionState) or state.has_underlines
        for rule in possible_rules(first, has_bar, state.sCount[line] > 3, underlined, ruled):
            if rule(state, line, end, silent):
                return True
        return False

    return try_possible_rules


class _SectionState(StateBlock):
    """It can stop at a heading."""

    next_section: int | None = None

    def stops_at(self, line: int, end: int) -> bool:
        """Ends the parse before a heading at the margin, unless it has only just begun."""
        if self.level or self.tShift[line] or not self.tokens:
            return False
        self.next_section, self.line = line, end
        return True

    @cached_property
    def has_underlines(self) -> bool:
        return _UNDERLINE.search(self.src) is not None
