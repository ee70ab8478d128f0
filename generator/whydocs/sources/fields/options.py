"""Reads the options that were weighed, and tells which of them were not taken."""

import re
from typing import NamedTuple

from whydocs.languages import pattern_of
from whydocs.markdown.inline import mask_code, unwrap
from whydocs.markdown.tree import Block, blocks_under, items_and_blocks
from whydocs.model.records import Alternative
from whydocs.sources.fields.bare_words import bare_words, holds, is_one_of, opens_with, spaced_words
from whydocs.sources.fields.nothing import says_nothing
from whydocs.sources.fields.openings import first_words, is_marked, lead_of, leads_in
from whydocs.sources.fields.outline import paragraphs
from whydocs.sources.fields.title import DASH, opens_in_bold
from whydocs.text.patterns import lazy_pattern
from whydocs.text.sentences import FULL_STOP, sentences

_LONGEST_LEAD_IN = 120

# "Option B" or "Alternative 2", and in a list also "B) "
OPTION_LABEL = lazy_pattern(r"(?i:\b(?:option|alternative|approach)) ([A-Z]|\d+)\b|^([A-Z]|\d+)[.):] ")
# "Option B", "Alternative 2: SQLite", but not "Option A vs option B"
_OPTION_TITLE = lazy_pattern(r"\W*(?:option|alternative) \w(?:\W*$|:| [(—–-])(?!.* vs)", re.I)
# "SQLite (chosen)", "**Selected.** It has no server."
_SAYS_CHOSEN = lazy_pattern(rf"(?:^|[(\[←—–:]| -) ?\**{pattern_of('options.chosen')}\** ?(?:[)\].:,;—–]|$)", re.I)
# "Rejected", "❌ too slow"
_SAYS_REJECTED = lazy_pattern(
    rf"\W*?(?:[❌✗✘]|{pattern_of('options.rejected', 'options.turned-down')}\s*(?:$|[^\w\s]))", re.I
)
# Between an option and why it lost: " — rejected because ", ". Rejected: ", " was rejected as ".
_VERDICT = lazy_pattern(
    rf"""(?:[.:,;]|\ ?[—–→]|\ --?|\ was|\ were|\ is)?\s[*_(]*{pattern_of("options.rejected")}\b[*_)]*
    (?:\ {pattern_of("options.because")}\b|\ ?[:;.,—–]|\ --?\ )?""",
    re.I | re.X,
)
_COLON_OR_ARROW = lazy_pattern(r":\s|[：→。]")
_ITALIC_OPENING = lazy_pattern(r"\A\*([^*]+)\*")


class Option(NamedTuple):
    name: str
    remarks: list[str]
    is_rejected: bool = False  # in so many words, straight after its name

    @property
    def is_chosen(self) -> bool:
        return is_chosen(self.name) or any(map(_says_chosen, self.remarks))

    @property
    def objections(self) -> list[str]:
        against = [remark for remark in self.remarks if opens_with(bare_words(remark), "options.against")]
        return [remark for remark in against if len(remark.split()) > 2]  # a bare "Cons:" only heads a list

    def as_alternative(self) -> Alternative:
        """Its reason is what speaks against it or, failing that, the first thing said about it."""
        reasons = self.objections or self.remarks[:1]
        return Alternative(self.name, " ".join(_without_verdict(f" {reason}") for reason in reasons))


def is_chosen(name: str) -> bool:
    """A tick counts only in an option's name. In its text, it marks an advantage."""
    return any(tick in name for tick in "✅✔✓") or _SAYS_CHOSEN.search(name) is not None


def is_turned_down(cell: str) -> bool:
    return _SAYS_REJECTED.match(cell) is not None


def is_option(block: Block) -> bool:
    return _OPTION_TITLE.match(lead_of(block)) is not None and not is_marked(block)


def announces_options(line: Block) -> bool:
    """True for "We considered three approaches:", but not for "Having weighed the options, we chose:"."""
    if not leads_in(line):
        return False
    words = spaced_words(line.text[-_LONGEST_LEAD_IN:])
    if not holds(words, "options.weighed") or not holds(words, "options.plural"):
        return False
    last_sentence = spaced_words(sentences(line.text)[-1])
    return not holds(last_sentence, "options.outcome") and not opens_with(last_sentence, "options.afterwards")


def list_options(blocks: list[Block]) -> list[Option]:
    """Each sub-heading is one. Without those, each bold paragraph, item or row is, else each plain paragraph."""
    levels = [block.level for block in blocks if block.level]
    if levels:
        top = min(levels)
        starts = [index for index, block in enumerate(blocks) if block.level == top]
        options = [Option(blocks[index].text, _texts(blocks_under(blocks, index))) for index in starts]
    else:
        options = _in_blocks(blocks)
    return [option for option in options if not says_nothing(option.name)]


def _in_blocks(blocks: list[Block]) -> list[Option]:
    options: list[Option] = []
    is_all_prose = all(block.kind == "paragraph" for block in blocks)
    is_below_a_bold_name = False
    for block in items_and_blocks(blocks):
        is_remark = _is_remark(block)
        if block.kind == "paragraph" and opens_in_bold(block.text) and not is_remark:
            options.append(split_option(block.text))
            is_below_a_bold_name = True
        elif is_below_a_bold_name or (is_remark and options):
            options[-1].remarks.extend(_texts([block]))
        elif block.kind == "table":
            options += table_options(block)
        elif block.kind == "list_item" and block.opening:
            options.append(split_option(block.opening))
            options[-1].remarks.extend(_texts(block.children[1:]))
        elif is_all_prose and not is_remark:
            options.append(split_option(block.text))
    return options


def _is_remark(block: Block) -> bool:
    """True for "Cons: …" and "Why rejected: …", which speak of the option above."""
    label = block.opening.partition(",")[0] if ", because" in block.opening[:20] else first_words(block)
    is_labelled = is_one_of(
        spaced_words(label).removesuffix(" because"), "options.against", "options.in-favour", "labels.rationale"
    )
    return is_labelled or opens_with(bare_words(block.opening), "options.because")


def _texts(blocks: list[Block]) -> list[str]:
    return [unwrap(block.text) for block in paragraphs(blocks)]


def table_options(table: Block) -> list[Option]:
    """A row's cells make one remark. Where one of them takes the option, a second remark says so."""
    header, *rows = table.children
    columns = [spaced_words(cell.text) for cell in header.children[1:]]
    options = []
    for row in rows:
        name, *cells = [cell.text for cell in row.children]
        reasons = [cell for cell in cells if spaced_words(cell) not in ("", "reject", "rejected")]
        remarks = ["; ".join(reasons)]
        if any(map(_takes_option, columns, cells)):
            remarks.append("Chosen.")
        options.append(Option(_tidy(name), remarks))
    return options


def _takes_option(column: str, cell: str) -> bool:
    is_for_verdicts = is_one_of(column, "options.chosen", "headings.decision")
    return _says_chosen(cell) or (is_for_verdicts and is_chosen(cell))


def _says_chosen(remark: str) -> bool:
    return _SAYS_CHOSEN.match(remark.lstrip("✅✔✓ ")) is not None


def split_option(written: str) -> Option:
    """The name ends with its bold words, at "rejected", a dash, a colon or its first sentence."""
    text = _ITALIC_OPENING.sub(r"**\1**", unwrap(written))
    bold = opens_in_bold(text)
    after_bold = text[len(bold) + 4 :] if bold else ""
    if bold and OPTION_LABEL.fullmatch(bold.rstrip(":.")) and after_bold.strip():
        text = f"{bold.rstrip(':.')}: {_without_verdict(after_bold)}"
    elif bold and (bold[-1] in ".:?" or not after_bold.lstrip()[:1].isalnum()):
        return _option(bold, after_bold)
    masked = mask_code(text)
    label = OPTION_LABEL.match(masked)
    start = label.end() + 2 if label else 1
    marks = [pattern.search(masked, start) for pattern in (_VERDICT, DASH, FULL_STOP, _COLON_OR_ARROW)]
    end = min(
        (mark.start() for mark in marks if mark and _is_outside_brackets(masked, mark.start())), default=len(text)
    )
    return _option(text[:end], text[end:])


def _option(name: str, rest: str) -> Option:
    reason = _without_verdict(rest)
    return Option(_tidy(name), [reason] if reason else [], _VERDICT.match(rest) is not None)


def _is_outside_brackets(text: str, position: int) -> bool:
    before = text[:position]
    return before.count("(") <= before.count(")") and before.count("[") <= before.count("]")


def _without_verdict(text: str) -> str:
    verdict = _VERDICT.match(text)
    return text[verdict.end() if verdict else 0 :].lstrip(" .:：。→—–-").rstrip()


def _tidy(name: str) -> str:
    name = name.strip().rstrip(".:;?。")
    bold = opens_in_bold(name)
    return bold if bold and len(bold) + 4 == len(name) else name
