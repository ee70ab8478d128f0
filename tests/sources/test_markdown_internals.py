"""What `whydocs.markdown.internals` assumes about markdown-it. If one fails after an upgrade, mend that module."""

import ast
import inspect
from pathlib import Path

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, html_block, table
from markdown_it.rules_block.table import escapedSplit, getLine

import whydocs
from whydocs.markdown.parser import parse_tree, plain_parser

PUBLIC_MODULES = {"markdown_it", "markdown_it.token", "markdown_it.utils", "markdown_it.common.utils"}


def test_the_block_rules_are_the_ones_that_the_shortcuts_know():
    assert plain_parser().block.ruler.get_active_rules() == [
        *("table", "code", "fence", "blockquote", "hr", "list", "reference", "html_block"),
        *("heading", "lheading", "paragraph"),
    ]


def test_our_rules_interrupt_the_same_blocks_as_the_ones_they_replace():
    def chains(markdown):
        ruler = markdown.block.ruler
        names = dict(zip(ruler.getRules(""), ruler.get_active_rules(), strict=True))
        kinds = ("paragraph", "reference", "blockquote", "list")
        return {kind: [names[rule] for rule in ruler.getRules(kind)] for kind in kinds}

    assert chains(plain_parser()) == chains(MarkdownIt("commonmark").enable("table"))


def test_a_rule_takes_the_state_two_lines_and_a_flag():
    for rule in (html_block, table):
        assert list(inspect.signature(rule).parameters) == ["state", "startLine", "endLine", "silent"]


def test_the_parser_asks_the_ruler_for_its_rules_each_time():
    markdown, asked = plain_parser(), set()
    rules_of = markdown.block.ruler.getRules
    markdown.block.ruler.getRules = lambda chain: asked.add(chain) or rules_of(chain)
    markdown.parse("one\ntwo\n")
    assert asked == {"", "paragraph"}


def test_the_state_marks_lines_and_counts_levels_as_we_expect():
    state = StateBlock("ab\n\t c\n", MarkdownIt(), {}, [])
    assert (state.bMarks, state.eMarks, state.lineMax) == ([0, 3, 7], [2, 6, 7], 2)
    assert (state.tShift[1], state.sCount[1]) == (2, 5)
    assert [state.push("x", "x", nesting).level for nesting in (1, 0, -1)] == [0, 1, 0]
    assert getLine(state, 1) == "c"


def test_cells_past_the_header_join_the_last_one():
    assert escapedSplit(r"a \| b|c") == ["a | b", "c"]
    (found,) = parse_tree("| a | b |\n|-|-|\n| 1 | 2 | 3 |\n").blocks
    assert [[cell.text for cell in row.children] for row in found.children] == [["a", "b"], ["1", "2 | 3"]]


def test_no_other_module_imports_the_internals():
    package = Path(whydocs.__file__).parent
    users = set()
    for file in package.rglob("*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            module = node.module or "" if isinstance(node, ast.ImportFrom) else ""
            if module.startswith("markdown_it") and module not in PUBLIC_MODULES:
                users.add(file.relative_to(package).as_posix())
    assert users == {"markdown/internals.py"}
