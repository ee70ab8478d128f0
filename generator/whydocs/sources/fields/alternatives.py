"""Finds the rejected alternatives that a decision's own text names."""

import re
from functools import cache
from itertools import compress

from whydocs.languages import pattern_of, words
from whydocs.markdown.inline import mask_code, unwrap
from whydocs.markdown.tree import Block, blocks_under, items_and_blocks, run_after
from whydocs.model.records import Alternative
from whydocs.sources.fields.bare_words import holds, is_one_of, main_words
from whydocs.sources.fields.nothing import says_nothing
from whydocs.sources.fields.options import Option, is_turned_down, list_options, split_option, table_options
from whydocs.text.patterns import lazy_pattern

_WORDS = pattern_of("labels.alternatives")
# "**Alternatives considered**:", "Rejected:" or "*Alternative B.*", where a line or a sentence starts
_LABEL = lazy_pattern(
    rf"""(?: ^ | (?<=[.。]\ ) | (?<=。) | (?<=\ )(?=\*\*) )
    (?P<bold>\*\*|__|[*_]|) {_WORDS} (?:\ (?-i:[A-Z]|\d))? (?:\ ?[(（/][^:：\n*]{{0,40}})?
    (?:
        (?P=bold) \ ?(?:[:：—]|$)       # the bold words end before the colon
      | [:：.] (?=[*_]) (?P=bold)       # or after it
      | (?P<goes_on>[:：]|\ [—–])       # or they go on: "**Rejected: one file each.** Too many."
    )\s*""",
    re.I | re.X | re.M,
)
# "*Option B (rejected):*", or the first words of "**Why not Redis?**"
_REJECTED_OPTION = lazy_pattern(r"[*_]*option(?: \w)? \(rejected\)[*_]*:[*_]* |(?P<bold>\*\*)why not ", re.I)
# Another label, which ends the alternatives inside one paragraph.
_NEXT_LABEL = lazy_pattern(r"(?:\n|(?<=[.。]) )\*\*[^*\n]{1,30}(?:\*\*[:：]|[:：]\*\*)")
# "(a) ", "(2) "
_COUNTER = lazy_pattern(r"(?:^|(?<=\s))\((?:[a-h]|\d)\) ")


def may_name_alternatives(text: str) -> bool:
    """A quick test, since most texts name none."""
    return any(map(text.lower().__contains__, _signs()))


@cache
def _signs() -> list[str]:
    """A word that holds another need not be looked for."""
    signs = {"❌", "✗", "✘", "why not "}.union(
        *map(words, ("labels.alternatives", "options.rejected", "options.turned-down"))
    )
    return [sign for sign in signs if not any(other in sign for other in signs - {sign})]


def find_alternatives(blocks: list[Block]) -> tuple[Alternative, ...]:
    options = [option for option in _in_blocks(blocks) if not option.is_chosen and not says_nothing(option.name)]
    return tuple(option.as_alternative() for option in options)


def _in_blocks(nested: list[Block]) -> list[Option]:
    found: list[Option] = []
    blocks = list(items_and_blocks(nested))
    index = 0
    while index < len(blocks):
        block = blocks[index]
        listed: list[Block] = []
        if block.level and is_one_of(main_words(block.text), "labels.alternatives"):
            listed = blocks_under(blocks, index)
        elif block.kind == "list_item":
            found += _in_blocks(block.children)
        elif block.kind == "table":
            found += _in_table(block)
        elif block.kind == "paragraph":
            text = block.text.replace("\xa0", " ")
            options, announces_list = _in_paragraph(text)
            found += options
            if announces_list:
                listed = _list_after(blocks, index)
            elif options and text.endswith("because:"):
                options[-1].remarks[:] = [" ".join(unwrap(item.opening) for item in _list_after(blocks, index))]
        found += list_options(listed) if listed else []
        index += 1 + len(listed)
    return found


def _list_after(blocks: list[Block], index: int) -> list[Block]:
    """The items below the block, or else the one block that follows."""
    items = run_after(blocks, index, lambda block: block.kind == "list_item")
    return items or [block for block in blocks[index + 1 : index + 2] if not block.level]


def _in_paragraph(text: str) -> tuple[list[Option], bool]:
    """The options after its labels, and whether it ends with a label."""
    if option := _REJECTED_OPTION.match(text):
        return [split_option((option["bold"] or "") + text[option.end() :])], False
    if not may_name_alternatives(text):
        return [], False
    masked = mask_code(text)
    labels = list(_LABEL.finditer(masked))
    found: list[Option] = []
    for label, next_label in zip(labels, [*labels[1:], None], strict=False):
        end = next_label.start() if next_label else len(text)
        if other := _NEXT_LABEL.search(masked, label.end(), end):
            end = other.start()
        said = text[label.end() : end].strip()
        if not said:
            continue
        if found and not found[-1].remarks and "rejected" in label[0].lower() and not label["goes_on"]:
            found[-1].remarks.append(unwrap(said))  # "**Alternative**: X" and then "**Rejected**: why"
        else:
            reopened = label["bold"] if label["goes_on"] else ""
            found += [split_option(part) for part in _COUNTER.split(reopened + said) if part.strip()]
    return found, bool(labels) and labels[-1].end() == len(text)


def _in_table(table: Block) -> list[Option]:
    """All rows of a table of alternatives. Of any other table, those that are turned down."""
    header, *rows = table.children
    if holds(main_words(header.children[0].text), "labels.alternatives"):
        return table_options(table)
    are_rejected = [any(is_turned_down(cell.text) for cell in row.children[1:]) for row in rows]
    return list(compress(table_options(table), are_rejected)) if any(are_rejected) else []
