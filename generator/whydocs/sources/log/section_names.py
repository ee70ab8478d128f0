"""Tells from a heading which of a phase's sections it opens."""

from functools import lru_cache

from whydocs.languages import meanings
from whydocs.model.records import SECTION_TITLES
from whydocs.sources.fields.bare_words import LONGEST_HEADING, is_one_of, main_words
from whydocs.sources.fields.headings import decisions_heading, is_questions_heading
from whydocs.text.patterns import lazy_pattern

# A closing remark in brackets, and all that is no letter.
_NOT_LETTERS = lazy_pattern(r"\([^()]*\)\s*$|[\W\d_]+")
# These decide where phases start and how decisions are numbered, so the list is fixed.
_NEAR_TITLES = {
    "decisions": (
        *("Decision", "Key Decisions", "Key Decisions Made", "Decisions Made", "Decisions Taken"),
        *("Design Decisions", "Architectural Decisions", "Architecture Decisions", "Technical Decisions"),
        *("Decisions and Rationale", "Decisions / Rationale"),
    ),
    "alternatives": ("Alternatives", "Rejected Alternatives", "Alternatives Rejected"),
    "trade_offs": ("Trade-off",),
    "capability_gaps": ("Capability Gaps",),
    "open_questions": ("Questions",),
    "summary": ("Summary",),
}


def _letters(heading: str) -> str:
    return _NOT_LETTERS.sub("", heading.lower())


_NAMES = {
    _letters(title): name
    for name, own_title in SECTION_TITLES.items()
    for title in (own_title, *_NEAR_TITLES.get(name, ()))
}


@lru_cache(maxsize=1024)  # a few headings recur in every log
def section_name(heading: str) -> str | None:
    """A key of SECTION_TITLES, if the heading is that title or near it."""
    return _NAMES.get(_letters(heading)) if len(heading) < LONGEST_HEADING else None


@lru_cache(maxsize=1024)
def wider_section_name(heading: str, own_headings: frozenset[str]) -> str | None:
    """Also for qualified and translated headings."""
    if name := section_name(heading):
        return name
    if decisions_heading(heading, own_headings) in ("list", "topic", "one"):
        return "decisions"
    words = main_words(heading)
    if words == "decided":
        return "decisions"
    if is_one_of(words, "labels.alternatives") and words != "rejected":
        return "alternatives"
    if is_one_of(words, "questions.headings") and is_questions_heading(heading):
        return "open_questions"
    translated = meanings("log-sections").get(words)
    return translated.replace("-", "_") if translated else None
