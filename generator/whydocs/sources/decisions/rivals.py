"""Options that stand where decisions would. Either they only explain one, or each is shown with its fate."""

from itertools import groupby, pairwise

from whydocs.markdown.tree import Block
from whydocs.sources.decisions.candidates import Found
from whydocs.sources.fields.bare_words import holds, long_words, spaced_words
from whydocs.sources.fields.decision_status import own_status
from whydocs.sources.fields.openings import is_marked, lead_of
from whydocs.sources.fields.options import Option, announces_options, is_chosen, is_option
from whydocs.text.sentences import first_sentence


def with_options_set_aside(blocks: list[Block]) -> list[Block]:
    """Where the first list weighs options and the text picks one, the list can only explain."""
    index = next((index for index, block in enumerate(blocks) if block.is_list), 0)
    if not index or not _lists_options(blocks[index - 1], blocks[index]):
        return blocks
    lead_in, options = blocks[index - 1 : index + 1]
    says_more = ". " in lead_in.text or "\n" in lead_in.text or is_marked(lead_in)
    first = index if says_more else index - 1
    above, below = blocks[:first], blocks[index + 1 :]
    is_settled = bool(above) or any(_picks_one(block, options) for block in below)
    if not is_settled or any(is_chosen(item.opening) for item in options.children):
        return blocks
    return [*above, Block("options", blocks[first].start, options.end, ""), *below]


def _lists_options(lead_in: Block, below: Block) -> bool:
    return below.is_list and announces_options(lead_in) and not any(map(is_marked, below.children))


def _picks_one(block: Block, options: Block) -> bool:
    if is_marked(block) or holds(spaced_words(block.text), "options.outcome"):
        return True
    names = {word for item in options.children for word in long_words(lead_of(item))}
    return not names.isdisjoint(long_words(first_sentence(block.text)))


def mark_rivals(found: list[Found], blocks: list[Block]) -> None:
    """Beside a chosen option the others are rejected. With none chosen, each one's status is in doubt."""
    for rivals in _sets_of_rivals(found, blocks):
        others = [rival for rival in rivals if not _was_taken(rival)]
        for _, option, _, text in others:
            if own_status(option, text)[0]:
                continue
            if len(others) < len(rivals):
                option.stated_standing = "rejected"
            else:
                option.stated_standing = "unclear"
                option.doubt = "it is one of several options, and nothing says which was chosen"


def _sets_of_rivals(found: list[Found], blocks: list[Block]) -> list[list[Found]]:
    runs = groupby(found, lambda each: is_option(each.candidate.opening))
    sets = [list(run) for are_options, run in runs if are_options]
    for above, below in pairwise(blocks):
        if _lists_options(above, below):
            sets.append([each for each in found if below.start <= each.candidate.opening.start < below.end])
    return [rivals for rivals in sets if len(rivals) > 1]


def _was_taken(rival: Found) -> bool:
    decision = rival.decision
    if decision.tags or Option(decision.title, decision.rationale.split("\n")[:1]).is_chosen:
        return True
    status = own_status(decision, rival.blocks)[0]
    return status is not None and status.standing == "in-force"
