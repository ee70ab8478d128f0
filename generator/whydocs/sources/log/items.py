"""Reads a list item by the template of its section. Decisions have a module of their own."""

import re
from collections.abc import Callable

from whydocs.markdown.inline import code_spans, mask_code
from whydocs.model.escapes import unescape
from whydocs.model.records import Alternative, CapabilityGap, FileRef, TradeOff
from whydocs.sources.fields.nothing import says_nothing_is_open
from whydocs.sources.fields.options import split_option
from whydocs.sources.fields.questions import is_struck
from whydocs.text.patterns import lazy_pattern

# "Disk: rejected because it is slow", "Disk. Rejected; too slow"
_REJECTED = lazy_pattern(r"(?:[:.]| ?[—–]| --?) rejected\b(?: because\b ?|[:;.,] ?| ?[—–] ?| --? )?", re.I)

# "Accepted memory over speed because it is cheap"
_ACCEPTED = lazy_pattern(r"(?:accepted|chose):?(?= |$)", re.I)

# "**timeout**: no retry (skill: build, severity: low)"
_GAP_TYPE = lazy_pattern(r"\*\*([^*]*?)(?:\*\*:|:\*\*) ?")
_GAP_DETAILS = lazy_pattern(r"\([Ss]kill: ?([^,]*), ?(?i:severity): ?([^()]*)\)\.?")
# The same in any order, or one of them alone: "(severity: low)"
_ANY_GAP_DETAILS = lazy_pattern(r"\((?=(?:skill|severity):)[^()]*\)\.?\Z", re.I)
_GAP_DETAIL = lazy_pattern(r"(skill|severity): ?([^,;()]*)", re.I)

# "`cache.py` — the cache", "cache.py: the cache"
_AFTER_PATH = lazy_pattern(r"(?::| ?[—–]| --?)(?: |$)")
_BARE_PATH = lazy_pattern(r"[^\s\[*]+")


def read_alternative(text: str) -> Alternative:
    """The template's form is read to the letter, so that what was written reads back."""
    if verdict := _REJECTED.search(mask_code(text)):
        return Alternative(_field(text[: verdict.start()]), _field(text[verdict.end() :]))
    option = split_option(text)
    return Alternative(_field(option.name), _field("".join(option.remarks)))


def read_trade_off(text: str) -> TradeOff | None:
    opening = _ACCEPTED.match(text)
    if opening is None:
        return None
    choice, reason = _partition(text[opening.end() :], " because ")
    accepted, given_up = _partition(choice, " over ")
    return TradeOff(_field(accepted), _field(given_up), _field(reason))


def _partition(text: str, word: str) -> tuple[str, str]:
    """What stands before and after a word that is outside code. The word may end the text."""
    position = f"{mask_code(text)} ".find(word)
    if position < 0:
        return text, ""
    return text[:position], text[position + len(word) :]


def read_capability_gap(text: str) -> CapabilityGap | None:
    """A field that the item does not give is empty. A gap that is struck through is none."""
    failure_type = ""
    if opening := _GAP_TYPE.match(text):
        failure_type, text = opening[1], text[opening.end() :]
    elif says_nothing_is_open(text):
        return None
    if is_struck(text):
        return None
    gap, skill, severity = _split_gap_details(text)
    return CapabilityGap(_field(failure_type), _field(gap), _field(skill), _field(severity))


def _split_gap_details(text: str) -> tuple[str, str, str]:
    start = max(text.rfind("(skill:"), text.rfind("(Skill:"), 0)
    if usual := _GAP_DETAILS.fullmatch(text, start):
        return text[:start], usual[1], usual[2]
    if other := _ANY_GAP_DETAILS.search(text):
        details = {name.lower(): value for name, value in _GAP_DETAIL.findall(other[0])}
        if len(details) == other[0].count(",") + other[0].count(";") + 1:  # it holds nothing else
            return text[: other.start()], details.get("skill", ""), details.get("severity", "")
    return text, "", ""


def read_file_ref(text: str) -> FileRef | None:
    spans = code_spans(text)
    if spans and spans[0][0] == 0:
        end = spans[0][1]
        separator = _AFTER_PATH.match(text, end)
        description = text[separator.end() if separator else end :]
        return FileRef(_field(text[:end].strip("`")), _field(description))
    path, *description_if_any = _AFTER_PATH.split(text, maxsplit=1)
    if not _BARE_PATH.fullmatch(path):
        return None
    return FileRef(_field(path), _field("".join(description_if_any)))


def _field(text: str) -> str:
    return unescape(text.strip())


ITEM_READERS: dict[str | None, Callable[[str], Alternative | TradeOff | CapabilityGap | FileRef | str | None]] = {
    "alternatives": read_alternative,
    "trade_offs": read_trade_off,
    "capability_gaps": read_capability_gap,
    "open_questions": _field,
    "completed_work": _field,
    "in_progress": _field,
    "next_steps": _field,
    "relevant_files": read_file_ref,
}
