"""Knows options that were weighed against each other, and which of them was chosen."""

import re
from itertools import groupby, pairwise

from whydocs.markdown.tree import Block
from whydocs.model.records import Decision
from whydocs.sources.design.candidates import Candidate, lead_of
from whydocs.sources.design.openings import is_marked, leads_in, long_words
from whydocs.sources.fields.decision_status import own_status
from whydocs.sources.forms.headings import opens_with_choice

# "Option B", "Alternative 2: SQLite", but not "Option A vs option B"
_OPTION = re.compile(r"\W*(?:option|alternative) \w(?:\W*$|:| [(—–-])(?!.* vs)", re.I)
# "SQLite (chosen)", "**Selected.** It has no server."
_SAYS_CHOSEN = re.compile(
    r"(?:^|[(\[—:]) ?\**(?:chosen|selected|accepted|adopted)\**(?:[)\].:]|$)",
    re.I,
)
# A tick counts only in an option's name. In its text, it marks an advantage.
CHOSEN = re.compile(f"{_SAYS_CHOSEN.pattern}|✅", re.I)
# "We considered three approaches:", "**Options evaluated:**"
_WEIGHED = r"\b(?:consider(?:ed)?|evaluated|weighed|compared|explored)\b"
_OPTIONS = r"\b(?:options|approaches|alternatives|architectures|designs|ways)\b"
_WEIGHS = re.compile(
    rf"(?:{_WEIGHED}.{{0,40}}{_OPTIONS}|{_OPTIONS}.{{0,30}}{_WEIGHED})(?P<rest>.{{0,40}})$",
    re.I,
)
_PICKS = re.compile(
    r"\b(?:cho(?:se|ose|sen|ice)|deci(?:ded?|sion)|settled|picked|selected|adopt(?:ed)?|agreed"
    r"|(?:went|go|going) (?:with|for)|option \w)\b",
    re.I,
)
# After these, the list holds what came of the weighing: "Having weighed the options:",
_OPENS_AFTERWARDS = re.compile(r"(?:^|\. )\W*(?:after|having|once|of|from|among)\b[^.]*$", re.I)
# and "… and settled on the following:".
_ANNOUNCES_OUTCOME = re.compile(
    rf"(?:{_PICKS.pattern}|outcome|result|decisions|we will|landed|arrived|kept)"
    r"(?: on| at| to)?(?: (?:the following|these|this|as follows)(?: \w+)?)?\W*$",
    re.I,
)
# After "… several ways; these won:", the list may hold either.
_ANOTHER_CLAUSE = re.compile(rf"{_OPTIONS}.{{0,40}}(?:[.,;] | and | but ).{{0,40}}$", re.I)


def is_option(block: Block) -> bool:
    return _OPTION.match(lead_of(block)) is not None and not is_marked(block)


def is_chosen(option: Candidate) -> bool:
    below = option.body[0].text if option.body else ""
    return bool(CHOSEN.search(option.lead) or _SAYS_CHOSEN.match(below))


def with_options_set_aside(blocks: list[Block]) -> list[Block]:
    """Where the first list weighs options and the text picks one, the list can only explain."""
    index = next((index for index, block in enumerate(blocks) if block.is_list), 0)
    if not index or not lists_options(blocks[index - 1], blocks[index]):
        return blocks
    lead_in, options = blocks[index - 1 : index + 1]
    if _ANOTHER_CLAUSE.search(lead_in.text):
        return blocks
    says_more = ". " in lead_in.text or "\n" in lead_in.text or is_marked(lead_in)
    first = index if says_more else index - 1
    above, below = blocks[:first], blocks[index + 1 :]
    if any(opens_with_choice(item.opening) for item in options.children):
        is_settled = any(is_marked(block) or _PICKS.search(block.text) for block in above + below)
    else:
        is_settled = bool(above) or any(_picks_one(block, options) for block in below)
    if not is_settled or any(CHOSEN.search(item.opening) for item in options.children):
        return blocks
    return [*above, Block("options", blocks[first].start, options.end, ""), *below]


def lists_options(lead_in: Block, below: Block) -> bool:
    if not below.is_list or not leads_in(lead_in) or any(map(is_marked, below.children)):
        return False
    weighs = _WEIGHS.search(lead_in.text)
    if weighs is None:
        return False
    return not (_ANNOUNCES_OUTCOME.search(weighs["rest"]) or _OPENS_AFTERWARDS.search(lead_in.text))


def _picks_one(block: Block, options: Block) -> bool:
    if is_marked(block) or _PICKS.search(block.text):
        return True
    names = {word for item in options.children for word in long_words(lead_of(item))}
    first_sentence = block.text.partition(". ")[0]
    return bool(names & long_words(first_sentence))


def mark_options(
    decisions: list[Decision],
    candidates: list[Candidate],
    blocks: list[Block],
) -> None:
    """Beside a chosen option the others are rejected. With none chosen, each gets a note."""
    by_line = {decision.line: decision for decision in decisions}
    for lines in _sets_of_options(candidates, blocks):
        options = [by_line[line] for line in lines if line in by_line]
        others = [option for option in options if not _was_taken(option)]
        for option in others:
            if own_status(option)[0]:
                continue
            if len(others) < len(options):
                option.stated_status, option.stated_standing = "not chosen", "rejected"
            else:
                option.stated_status = "one of several options"


def _sets_of_options(candidates: list[Candidate], blocks: list[Block]) -> list[list[int]]:
    """The lines of the options that were weighed against each other."""
    lists = [below for above, below in pairwise(blocks) if lists_options(above, below)]
    sets = [[item.line for item in each.children] for each in lists]
    for are_options, run in groupby(candidates, lambda found: is_option(found.opening)):
        if are_options:
            sets.append([found.line for found in run])
    return [lines for lines in sets if len(lines) > 1]


def _was_taken(option: Decision) -> bool:
    if option.tags or option.closing_tags or CHOSEN.search(option.title):
        return True
    status = own_status(option)[0]
    if status:
        return status.standing == "in-force"
    return _SAYS_CHOSEN.match(option.rationale.partition("\n")[0]) is not None
