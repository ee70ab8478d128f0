"""The one Markdown parser. It turns a text into a tree of blocks."""

import re
from dataclasses import replace
from functools import cache

from markdown_it import MarkdownIt
from markdown_it.token import Token

from whydocs.markdown import internals
from whydocs.markdown.plain_sections import read_plain_sections
from whydocs.markdown.slips import Slips, mended
from whydocs.markdown.tree import Block, Tree
from whydocs.model.diagnostics import Diagnostic, diagnose

MAX_NESTING = 40  # a quotation is one level and a list two

_FRONT_MATTER = re.compile(
    r"""---[ \t]*\n
    (
        (?:\#\ .*\n)*           # comments
        [\w-]+\ ?:.*\n          # a first key, which tells it from a separator
        (?:(?!\#\#\ ).*\n)*?    # anything but a heading
    )
    (?:---|\.\.\.)[ \t]*(?:\n|\Z)""",
    re.X,
)
# As Hugo and Zola write it.
TOML_FRONT_MATTER = re.compile(r"\+\+\+[ \t]*\n((?:.*\n)+?)\+\+\+[ \t]*(?:\n|\Z)")
# "<<<<<<< HEAD", "=======", ">>>>>>> topic"
_CONFLICT_MARKER = re.compile(r"(?:<{7}|>{7}|\|{7})(?: |$)|={7}$")
_BLOCK_OPENING = re.compile(
    r"""[\#>+=|\s-] | [*_]+(?:\s|$) | \d+[.)](?:\s|$)   # a heading, quotation, table or list
    | ``` | ~~~ | <!--                                  # a fence or comment
    | \[.*\]:                                           # a link's definition""",
    re.X,
)
# What a reader would miss in a block that is never closed.
_HEADING_OR_TAG = re.compile(r"^#{2,3} |`(?:architectural|supersedes):", re.I | re.M)

# The tokens that become blocks, each with its block's kind.
_CONTAINERS = {
    f"{kind}_open": kind for kind in ("bullet_list", "ordered_list", "list_item", "blockquote", "table", "tr")
}
_CONTAINER_ENDS = {f"{kind}_close" for kind in _CONTAINERS.values()}
_LEAVES = ("fence", "code_block", "hr", "html_block", "definition")


@cache
def parser() -> MarkdownIt:
    """CommonMark with tables and struck text, in which HTML is text."""
    markdown = plain_parser()
    internals.add_shortcuts(markdown)
    return markdown


def plain_parser() -> MarkdownIt:
    """A new parser for the same syntax, without the shortcuts, so that it can take further rules."""
    options = {"maxNesting": MAX_NESTING, "inline_definitions": True, "xhtmlOut": False}
    markdown = MarkdownIt("commonmark", options)
    markdown.enable(["table", "strikethrough"]).disable("html_inline")
    internals.keep_html_as_text(markdown)
    internals.keep_surplus_cells(markdown)
    return markdown


def opens_block(line: str) -> bool:
    """Whether the line might be anything but the start of a paragraph."""
    return _BLOCK_OPENING.match(line) is not None


def without_front_matter(text: str) -> str:
    """Every other line keeps its number."""
    found = _FRONT_MATTER.match(text) or TOML_FRONT_MATTER.match(text)
    if found is None:
        return text
    return "\n" * found[0].count("\n") + text[found.end() :]


def parse_tree(text: str, slips: Slips | None = None) -> Tree:
    """Parses blocks only: what reading needs of inline syntax is in `inline`."""
    tree = _parse(without_front_matter(text))
    if "<<<<<<<" in text:
        tree = _with_both_sides_of_conflicts(tree)
    if front_matter := _FRONT_MATTER.match(text):
        tree.front_matter = front_matter[1]
    if slips and (as_meant := mended(text, tree, slips)) != text:
        return replace(parse_tree(as_meant), as_typed=tree)
    return tree


def _parse(text: str) -> Tree:
    tree = Tree(text.split("\n"), [], "", {}, [])
    line = read_plain_sections(text, 0, 0, tree.blocks)
    if line is None:
        return tree
    sections = internals.SectionParser(parser(), text)
    while line is not None:
        tokens, line = sections.parse_from(line)
        add_blocks(tree, tokens)
        if line is not None:
            line = read_plain_sections(text, sections.position_of(line), line, tree.blocks)
    tree.link_definitions = sections.link_definitions
    return tree


def add_blocks(tree: Tree, tokens: list[Token]) -> None:
    siblings = tree.blocks
    enclosing: list[list[Block]] = []
    for position, token in enumerate(tokens):
        kind = token.type
        if kind in _CONTAINER_ENDS:
            siblings = enclosing.pop()
        elif not token.map:
            continue
        elif kind == "inline":
            siblings.append(_text_block(tokens[position - 1], token))
        elif kind in _CONTAINERS:
            number = int(token.info) if token.info else None
            block = Block(_CONTAINERS[kind], token.map[0], token.map[1], token.markup, "", 0, number)
            siblings.append(block)
            enclosing.append(siblings)
            siblings = block.children
            if token.level >= MAX_NESTING - 1 and block.kind not in ("table", "tr"):
                tree.diagnostics = [_too_deep(block)]
        elif kind in _LEAVES:
            block = Block(kind, token.map[0], token.map[1], token.markup)
            siblings.append(block)
            if token.level == 0 and _is_unclosed(block, token.content, tree.lines):
                _report_unclosed(tree, block, token.content)


def _text_block(opening: Token, inline: Token) -> Block:
    """A paragraph, a heading or a table's cell."""
    start, end = opening.map or inline.map or (0, 0)
    if opening.type == "paragraph_open":
        return Block("paragraph", start, end, "", inline.content)
    if opening.type != "heading_open":
        return Block("cell", start, end, "", inline.content)
    heading = Block("heading", start, end, opening.markup, inline.content, int(opening.tag[1]))
    # A "---" typed straight under a sentence is a separator, although CommonMark makes a heading of it.
    if heading.is_underlined and _is_prose(heading.text):
        heading.make_paragraph()
    return heading


def _is_prose(text: str) -> bool:
    return "\n" in text or text[-1:] in ".!?" or len(text) > 100


def _too_deep(block: Block) -> Diagnostic:
    message = f"lists or quotations are nested deeper than the limit of {MAX_NESTING} levels (a list counts as two)"
    return diagnose("limit-exceeded", block.line, message)


def _is_unclosed(block: Block, content: str, lines: list[str]) -> bool:
    if block.kind == "html_block":
        return "-->" not in content
    if block.kind != "fence":
        return False
    last = lines[block.end - 1].strip()
    ends_in_fence = last.startswith(block.markup) and not last.strip(block.markup)
    return block.end == block.line or not ends_in_fence


def _report_unclosed(tree: Tree, block: Block, content: str) -> None:
    if _HEADING_OR_TAG.search(content):
        what = "code fence" if block.kind == "fence" else "comment"
        message = f"this {what} is never closed, so the headings and tags after it are not read"
        tree.diagnostics.append(diagnose("unclosed-block", block.line, message))


def _with_both_sides_of_conflicts(tree: Tree) -> Tree:
    """The tree of the same text without the markers of a merge conflict."""
    quoted = tree.quoted_lines()
    lines = list(tree.lines)
    conflicts = []
    for index, line in enumerate(tree.lines):
        if index not in quoted and _CONFLICT_MARKER.match(line):
            lines[index] = ""
            if line.startswith("<"):
                conflicts.append(index + 1)
    if not conflicts:
        return tree
    merged = _parse("\n".join(lines))
    message = "unresolved merge conflict; both sides are read. Resolve it and remove the markers"
    merged.diagnostics += [diagnose("merge-conflict", line, message) for line in conflicts]
    return merged
