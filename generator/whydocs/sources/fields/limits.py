"""Tells whether words such as "except for the time limit" confine a status or a link to a part of a decision."""

from whydocs.sources.fields.mentions import MARK
from whydocs.sources.fields.phrases import Phrases, without_signs
from whydocs.text.patterns import lazy_pattern
from whydocs.text.sentences import ASIDE, first_sentence

PARTLY = Phrases("parts.partly")
SENTENCE_VERBS = Phrases("grammar.verbs")
CLAUSE_END = lazy_pattern(r"[,;:()—–。!|·→]|\.(?!\w)|[-=]>| - ")

_LIMITS = Phrases("parts.limits")
_CLOSING_LIMITS = Phrases("parts.closing-limits")
_SOMETHING_HOLDS = Phrases("parts.something-holds")
_REST_HOLDS = Phrases("parts.rest-holds")
_CASES = Phrases("parts.cases", "parts.no-cases", "parts.wholly")
_REASONS = Phrases("labels.rationale")


def is_limited(rest: str) -> bool:
    """`rest` is the masked text after the status word, or from the other record on."""
    if _REST_HOLDS.are_in(rest) or _SOMETHING_HOLDS.are_in(first_sentence(rest)):
        return True
    first, *later = CLAUSE_END.split(first_sentence(rest))
    if PARTLY.are_in(first) or _names_cases(CLAUSE_END.split(ASIDE.sub("", rest))[0]) or _has_limit(first):
        return True
    # Further on, such a word is as often in a reason or a title.
    return any(PARTLY.ending(clause) or _has_limit(clause) for clause in later)


def _has_limit(clause: str) -> bool:
    """True for "only the bucket's name", but not for "only the new API is supported" or "read-only"."""
    clause = MARK.split(clause)[-1].replace("-", "").strip()
    at_an_edge = _LIMITS.opening(without_signs(clause)) or _CLOSING_LIMITS.ending(clause)
    return bool(at_an_edge) and not SENTENCE_VERBS.are_in(clause)


def _names_cases(clause: str) -> bool:
    """True for "by ADR-9 for writes", but not for "for good" or "for reasons of cost"."""
    *before, after_record = MARK.split(clause)
    found = _CASES.opening(after_record.strip())
    return bool(before and found and found.meaning == "cases") and not _REASONS.are_in(after_record)
