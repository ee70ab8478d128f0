"""Tells a topic that only groups decisions, such as "Backend", from a decision."""

from itertools import pairwise

from whydocs.markdown.tree import Block
from whydocs.sources.decisions.candidates import Candidate
from whydocs.sources.decisions.table import table_rows
from whydocs.sources.fields.bare_words import bare_words, holds, is_one_of, main_words, opens_with
from whydocs.sources.fields.headings import is_other_part, opens_with_choice
from whydocs.sources.fields.labels import read_label
from whydocs.sources.fields.openings import explains, is_bold_line, is_labelled_as
from whydocs.sources.fields.title import opens_in_bold
from whydocs.text.patterns import lazy_pattern

_MOST_WORDS_IN_TOPIC = 3
# After a decision's bold title. A colon, as in "**Time to live**: an hour", more often opens a detail.
_BEFORE_RATIONALE = lazy_pattern(r"(?: `[^`]+`)* ?(?:[—–]|--? )")
_GOES_ON_TO_CHOOSE = lazy_pattern(r"[:：—] ?[^\s*]")  # "Backend: Go"


def grouping_lines(parts: list[Candidate]) -> set[int]:
    """The lines of those among a section's sub-headings that only name a topic over its decisions."""
    if any(read_label(part.lead) for part in parts):
        return set()
    parts = [part for part in parts if not is_other_part(part.lead) and not explains(part.opening)]
    groups = [part for part in parts if _may_group(part, _only_items(part)) and _holds_only_decisions(part)]
    tiers = [group for group in groups if _is_tier(group.lead)]
    if len(tiers) < 2:  # with two, the design is plainly sorted by the system's parts
        groups = [group for group in groups if _loses_nothing(group, _only_items(group))]
    lists = [_only_items(group) for group in groups]
    are_all_whole = len(groups) == len(parts) and all(map(_are_whole_decisions, lists))
    if (tiers and len(parts) > 1) or (are_all_whole and any(len(items) > 1 for items in lists)):
        return {group.line for group in groups}
    return set()


def without_captions(blocks: list[Block]) -> list[Block]:
    """Without a bold line that only heads a table of decisions, or a list such as "**Backend**"."""
    topics = [Candidate(line, [below]) for line, below in pairwise(blocks) if is_bold_line(line)]
    captions = {topic.line for topic in topics if _heads_a_table(topic)}
    lists = [topic for topic in topics if topic.body[0].is_list and is_topic(topic.lead)]
    if any(_is_tier(topic.lead) for topic in lists):
        captions |= grouping_lines(lists)
    return [block for block in blocks if block.line not in captions]


def nested_decisions(item: Candidate) -> list[Candidate]:
    """The whole decisions that an item such as "- Storage" gives way to."""
    below = item.opening.children[1:] + item.body
    if len(below) != 1 or not below[0].is_list or item.opening.opening.strip("*:： ") != item.lead.strip(":： "):
        return []
    nested = below[0].children
    if _are_whole_decisions(nested) and _may_group(item, nested) and _loses_nothing(item, nested):
        return list(map(Candidate, nested))
    return []


def is_topic(text: str) -> bool:
    words = main_words(text)
    is_short = 0 < len(words.split()) <= _MOST_WORDS_IN_TOPIC
    return is_short and not opens_with_choice(words) and not _GOES_ON_TO_CHOOSE.search(text)


def is_whole_decision(item: Block) -> bool:
    """True for "**Use JWT**" and "**Short keys** — why"."""
    bold = opens_in_bold(item.opening)
    if bold is None or explains(item):
        return False
    if opens_with_choice(bold) or bold.lower().startswith("no "):
        return True
    has_rationale = bold.endswith(".") or _BEFORE_RATIONALE.match(item.opening, len(bold) + 4) is not None
    return " " in bold and has_rationale


def _are_whole_decisions(items: list[Block]) -> bool:
    return bool(items) and all(map(is_whole_decision, items))


def _may_group(topic: Candidate, items: list[Block]) -> bool:
    """Not if it names a choice, as "Postgres for storage" does, or if the items are the reasons for one."""
    if not is_topic(topic.lead) or topic.has_tags or read_label(topic.lead):
        return False
    gives_reasons = any(opens_with(bare_words(item.opening), "wording.reasons") for item in items)
    return not gives_reasons and not holds(main_words(topic.lead), "wording.naming-a-choice")


def _loses_nothing(topic: Candidate, items: list[Block]) -> bool:
    """Whether the topic can be left out: it names an area, or each item chooses."""
    words = main_words(topic.lead)
    if _is_tier(words) or all(is_one_of(word, "headings.areas") for word in words.split()):
        return True
    return bool(items) and all(opens_with_choice(item.opening) for item in items)


def _is_tier(text: str) -> bool:
    """True for "Back end" and "iOS client"."""
    words = main_words(text)
    return is_one_of(words, "headings.tiers") or words.endswith((" client", " frontend", " backend"))


def _heads_a_table(topic: Candidate) -> bool:
    is_caption = _is_tier(topic.lead) or holds(main_words(topic.lead), "headings.decision", "headings.decisions")
    return is_caption and is_topic(topic.lead) and not read_label(topic.lead) and bool(table_rows(topic.body[0]))


def _only_items(topic: Candidate) -> list[Block]:
    """The items of its lists, if it has nothing else."""
    blocks = [block for block in topic.body if block.kind != "hr"]
    return [item for block in blocks for item in block.children] if all(block.is_list for block in blocks) else []


def _holds_only_decisions(topic: Candidate) -> bool:
    if not topic.body:
        return False
    first = topic.body[0]
    if first.level:
        return not _is_field(first)
    has_prose = any(block.kind == "paragraph" or block.level for block in topic.body)
    return bool(table_rows(first)) or (first.is_list and not has_prose and not any(map(_is_field, first.children)))


def _is_field(block: Block) -> bool:
    """True for "Decision: …" and "Rationale: …", which spell out one decision."""
    return explains(block) or is_labelled_as(block, "headings.decision")
