"""Tells which of the options that a record weighed were not taken."""

import re

from whydocs.markdown.inline import plain_text
from whydocs.markdown.tree import Block
from whydocs.model.records import Alternative
from whydocs.model.text import shorten
from whydocs.sources.fields.bare_words import holds, spaced_words
from whydocs.sources.fields.options import OPTION_LABEL, Option, list_options
from whydocs.sources.fields.outline import Outline, Section
from whydocs.text.patterns import lazy_pattern
from whydocs.text.words import subject_stems

_LONGEST_REASON = 600
_CLEAR_MATCH = 0.6  # the share of an option's words that the outcome has to repeat

# MADR's 'Chosen option: "Redis", because …'
_CHOSEN_OPTION = lazy_pattern(r"chosen (?:option|alternative)s?\W+(.+?)(?:,? because|\. |$)", re.I)


def read_alternatives(outline: Outline, title: str, outcome: str) -> list[Alternative]:
    """Where a list holds the chosen option too and nothing tells which it is, none is called rejected."""
    section = outline.find("alternatives") or outline.find("options")
    if section is None:
        return []
    options = list_options(_blocks_of(section))
    if section.role == "options":
        chosen = _chosen(options, title, plain_text(outcome))
        if not chosen and "alternati" not in section.name:
            contenders = list(filter(_may_be_chosen, options))
            chosen = _likeliest(contenders, f"{title} {outcome[:300]}") or contenders
        options = [option for option in options if option not in chosen]
    if arguments := outline.find("arguments"):
        argued = {_letters(option.name): option.objections for option in list_options(_blocks_of(arguments))}
        for option in options:
            option.remarks.extend(argued.get(_letters(option.name), ()))
    alternatives = [option.as_alternative() for option in options]
    return [Alternative(each.alternative, shorten(each.reason, _LONGEST_REASON)) for each in alternatives]


def _blocks_of(section: Section) -> list[Block]:
    """Without the sub-sections that are about something else."""
    blocks = list(section.blocks)
    for child in section.children:
        if child.role in (None, "options"):
            blocks += [child.heading, *child.blocks]
    return blocks


def _chosen(options: list[Option], title: str, outcome: str) -> list[Option]:
    """Those that the record names outright as taken."""
    if marked := [option for option in options if option.is_chosen]:
        return marked
    stated = _CHOSEN_OPTION.search(outcome)
    label = OPTION_LABEL.search(stated[0] if stated else outcome[:200])
    for position, option in enumerate(options, 1):
        if label and label[1] == _label_of(option, position):
            return [option]
    same = [option for option in options if _letters(option.name) == _letters(stated[1] if stated else title)]
    if stated and not same:  # the outcome may leave out a remark in brackets
        same = [option for option in options if _letters(option.name.partition(" (")[0]) == _letters(stated[1])]
    return same or (_likeliest(options, stated[1]) if stated else [])


def _label_of(option: Option, position: int) -> str:
    own = OPTION_LABEL.match(plain_text(option.name))
    return own[1] or own[2] if own else str(position)


def _likeliest(options: list[Option], outcome: str) -> list[Option]:
    """The one option whose words the outcome repeats, if there is just one."""
    outcome_words = set(subject_stems(outcome))
    matches = []
    for option in options:
        words = set(subject_stems(OPTION_LABEL.sub("", plain_text(option.name))))
        shared = len(words & outcome_words)
        matches.append((shared / (len(words) or 1), shared))
    best = max(matches, default=(0, 0))
    if best[0] < _CLEAR_MATCH or matches.count(best) > 1:
        return []
    return [options[matches.index(best)]]


def _may_be_chosen(option: Option) -> bool:
    text = " ".join([option.name, *option.remarks])
    return (
        not option.is_rejected
        and "❌" not in text
        and not holds(spaced_words(text), "options.rejected", "options.turned-down")
    )


def _letters(markdown: str) -> str:
    return spaced_words(plain_text(markdown)).replace(" ", "")
