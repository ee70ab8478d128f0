"""What a block's first words say about it: that it is a decision, or that it explains one."""

import re
from functools import lru_cache

from whydocs.markdown.tree import Block
from whydocs.sources.fields.bare_words import bare_words, is_one_of, opens_with
from whydocs.sources.fields.labels import Label, read_label, without_label
from whydocs.sources.fields.tags import mentions_tag
from whydocs.sources.fields.title import opens_in_bold
from whydocs.text.patterns import lazy_pattern

COLONS = (":", "：")

_BEFORE_COLON = lazy_pattern(r"[^:：\n]{1,60}(?=[:：])")
# "Option B", "Alternatives considered (2)" or "Alternative: a queue", but not "Options come from flags"
_NAMES_OPTIONS = lazy_pattern(
    r"(?:rejected |considered |other )?(?:alternative|option)s?(?: considered| rejected| \w)?(?:[:,]| [(—–-]|\W*$)",
    re.I,
)


def lead_of(block: Block) -> str:
    """The words in which a label would stand: the bold opening, else all of the block's text."""
    return opens_in_bold(block.opening) or block.opening


def first_words(block: Block) -> str:
    """The bare words of a heading, a bold opening or what stands before a colon."""
    return bare_words(_head(block))


def _head(block: Block) -> str:
    if block.level:
        return block.text
    if bold := opens_in_bold(block.opening):
        return bold
    before_colon = _BEFORE_COLON.match(block.opening)
    return before_colon[0] if before_colon else ""


def is_labelled_as(block: Block, *lists: str) -> bool:
    """Whether its first words are in one of the languages' lists."""
    return is_one_of(first_words(block), *lists)


def explains(block: Block) -> bool:
    """Whether the block opens with a label such as "Rationale" or "Alternatives"."""
    return _is_explaining(first_words(block)) or (bool(block.level) and names_options(block))


def names_options(block: Block) -> bool:
    return _NAMES_OPTIONS.match(_head(block)) is not None


@lru_cache(maxsize=1024)
def _is_explaining(words: str) -> bool:
    if is_one_of(words, "labels.rationale", "labels.alternatives", "labels.explanations", "wording.details"):
        return True
    return opens_with(words, "wording.why-so") or _NAMES_OPTIONS.match(words) is not None


def decision_label(block: Block) -> Label | None:
    """The label of a block that calls itself a decision: "D3. …", "**Decision**: …"."""
    text = block.opening
    label = read_label(text.replace("**", "", 2)) if block.level else without_label(text, read_label)[1]
    if label is None or not label.names_decision:
        return None
    # In plain prose, "D3 covers this" cites a decision.
    is_plain_prose = not block.level and opens_in_bold(text) is None
    return None if is_plain_prose and not label.is_set_off(text) else label


def is_marked(block: Block) -> bool:
    """Whether a label or a tag says that the block is a decision."""
    return mentions_tag(block.opening) or decision_label(block) is not None


def is_bold_line(block: Block) -> bool:
    """True for a paragraph such as "**Decisions:**", which stands for a heading."""
    return block.kind == "paragraph" and block.text.rstrip(":：") == f"**{opens_in_bold(block.text)}**"


def leads_in(block: Block) -> bool:
    """Whether it ends in a colon, so that what follows belongs to it."""
    return block.text.rstrip("*_").endswith(COLONS)
