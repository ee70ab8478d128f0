"""Finds the decisions in an entry without sections, where a line is labelled as one: "- Decision: key by path"."""

import re
from dataclasses import replace

from whydocs.markdown.tree import Block, cut_paragraph, items_and_blocks
from whydocs.sources.decisions.candidates import Candidate
from whydocs.sources.fields.bare_words import bare_words, holds, is_one_of, spaced_words
from whydocs.sources.fields.headings import decisions_heading
from whydocs.sources.fields.openings import decision_label, is_labelled_as
from whydocs.sources.fields.status_headings import heading_status
from whydocs.sources.log.lead_ins import is_bookkeeping
from whydocs.text.patterns import lazy_pattern

# "Finding: ", "**Next:** " or "**Next**: ", with what follows
_FIELD = lazy_pattern(r"\**(?P<name>[^:：*\n`]{1,40})\**[:：]\**\s*(?P<value>.*)", re.S)


def with_one_field_each(blocks: list[Block]) -> list[Block]:
    """A paragraph with a line labelled as a decision is cut before each of its labelled lines."""
    cut = []
    for block in items_and_blocks(blocks):
        parts = cut_paragraph(block, lambda line: bool(_FIELD.match(line.text))) if block.kind == "paragraph" else []
        cut += parts if any(_is_labelled(part) or _names_decisions(part) for part in parts) else [block]
    return cut


def labelled_decisions(parts: list[Block]) -> list[Candidate]:
    found: list[Candidate] = []
    is_under_label = False  # a list that follows a lone "Decisions:" holds them
    for above, part in zip([None, *parts], parts, strict=False):
        is_under_label = is_under_label and part.kind == "list_item"
        follows_decision = bool(found) and above is not None and found[-1].last_block.start == above.start
        if is_under_label:
            found.append(Candidate(part))
        elif _names_decisions(part) and not field_value(part):
            found += map(Candidate, part.sub_items)
            is_under_label = part.kind == "paragraph"
        elif _names_decisions(part):
            found.append(Candidate(_with_opening(part, field_value(part))))
        elif _is_labelled(part):
            found.append(Candidate(part))
        elif follows_decision and not part.level and _explains_decision(part):
            found[-1].body.append(part)
        else:
            found += labelled_decisions(part.sub_items)
    return found


def field_value(block: Block) -> str:
    field = _FIELD.match(block.opening)
    return field["value"] if field else block.opening


def _is_labelled(block: Block) -> bool:
    if block.level or decision_label(block) is None or not holds(bare_words(block.opening[:60]), "headings.decision"):
        return False
    # A reviewer's answer, as in "Decision: APPROVED", says nothing about the system.
    return not is_one_of(spaced_words(field_value(block)), "wording.verdicts")


def _names_decisions(block: Block) -> bool:
    """True for "Decisions: …", and for "Decision:" with nothing after it."""
    field = None if block.level else _FIELD.match(block.opening)
    if field is None:
        return False
    kind = decisions_heading(field["name"])
    is_named = kind == "list" or (kind == "one" and not field["value"] and bool(block.sub_items))
    return is_named and not heading_status(field["name"])  # "Rejected decisions: …" only recalls them


def _explains_decision(block: Block) -> bool:
    return is_labelled_as(block, "labels.rationale", "labels.alternatives") or is_bookkeeping(block)


def _with_opening(block: Block, text: str) -> Block:
    if block.kind == "paragraph":
        return replace(block, text=text)
    return replace(block, children=[replace(block.children[0], text=text), *block.children[1:]])
