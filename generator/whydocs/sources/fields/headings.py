"""Tells from a heading's words what stands under it."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from whydocs.languages import lists_of, pattern_of
from whydocs.sources.fields.bare_words import (
    LONGEST_HEADING,
    bare_words,
    holds,
    is_one_of,
    main_words,
    opens_with,
)
from whydocs.sources.fields.status_headings import lists_ended_decisions
from whydocs.text.patterns import lazy_pattern

# "list": decisions stand under it. "topic": likewise, but it names a subject, as "Caching decisions" does.
# "one": it is singular. "recap": it repeats decisions.
DecisionsHeading = Literal["list", "topic", "one", "recap"]

_MOST_WORDS_AROUND = 3
_MOST_SIGNS_BEFORE = 12

# What parts "Goals and Decisions", "Decisions / 决策" or "Decisions — round 2".
_BETWEEN_PARTS = lazy_pattern(r"[/&+,:：—–|()（）\[\]、与與]| (?:-|and|y|e|et|und|и) ")
_PLURAL = lazy_pattern(rf"(?:\b|(?<=[a-z])(?={pattern_of('wording.compounds')})){pattern_of('headings.decisions')}\b")
_UNSPACED = lazy_pattern(pattern_of("headings.decisions-unspaced"))
_ONLY_QUALIFIERS = lazy_pattern(rf"(?:{pattern_of('headings.qualifiers')} ?)*")
# The subject in "Decisions on open source" and "Deferred loading decisions".
_SUBJECT_AFTER = lazy_pattern(r"(?<=decisions) (?:on|about|regarding) (?!hold\b).*")
_SUBJECT_BEFORE = lazy_pattern(r"(?!how |no |not |.* of )(?P<subject>.+) decisions")


def own_headings(configured: Iterable[str]) -> frozenset[str]:
    """The `decision-headings` setting, as `decisions_heading` takes it."""
    return frozenset(filter(None, map(main_words, configured)))


@lru_cache(maxsize=1024)
def heading_parts(heading: str) -> tuple[str, ...]:
    parts = _BETWEEN_PARTS.split(heading[:LONGEST_HEADING].lower())
    return tuple(filter(None, map(bare_words, parts)))


def first_part(heading: str) -> str:
    return "".join(heading_parts(heading)[:1])


def opens_with_choice(text: str) -> bool:
    """True for "Use Redis", however short."""
    bare = bare_words(text)
    return opens_with(bare, "wording.choosing") and not is_one_of(bare, "wording.choosing")


def _is_statement(heading: str) -> bool:
    """True for "Open questions are stored in SQLite", which says something and names no section."""
    first = first_part(heading)
    inner_words = " ".join(first.split()[1:-1])
    return opens_with_choice(first) or (holds(inner_words, "wording.verbs") and not holds(first, "wording.clauses"))


@lru_cache(maxsize=1024)
def decisions_heading(heading: str, own: frozenset[str] = frozenset()) -> DecisionsHeading | None:
    if main_words(heading) in own or lists_ended_decisions(heading):
        return "list"
    parts = heading_parts(heading)
    for place, part in enumerate(parts):
        kind = _kind_of_part(part)
        if kind is None:
            continue
        qualifying = list(map(_without_subject, parts))
        # "Decisions (pending)" and "Open Questions / Decisions", but not "Decisions and Open Questions"
        if any(is_one_of(other, "headings.not-taken") for other in parts):
            return None
        if holds(" ".join(qualifying[: place + 1]), "headings.not-taken"):
            return None
        if kind == "one" and len(parts) > 1 and main_words(heading) != part:
            return None  # such as "Decision: use Redis", which is a decision itself
        return "recap" if holds(" ".join(qualifying), "headings.recap") else kind
    return None


def _without_subject(words: str) -> str:
    """In "open source decisions", the word "open" does not speak of the decisions."""
    words = _SUBJECT_AFTER.sub("", words)
    found = _SUBJECT_BEFORE.fullmatch(words)
    if found is None:
        return words
    subject = [word for word in found["subject"].split() if not is_one_of(word, "headings.qualifiers")]
    is_a_phrase = len(subject) > 1 and not is_one_of(subject[-1], "headings.not-taken")
    return "decisions" if is_a_phrase else words


def _kind_of_part(words: str) -> DecisionsHeading | None:
    if head := _PLURAL.search(words):
        before, after = words[: head.start()], words[head.end() :].strip()
        if len(before.split()) > _MOST_WORDS_AROUND or not _may_follow(head[0], after):
            return None
        is_compound = bool(before) and " " not in before  # "Architekturentscheidungen"
        return "list" if is_compound or _ONLY_QUALIFIERS.fullmatch(before) else "topic"
    if head := _UNSPACED.search(words):
        before = words[: head.start()]
        after = _UNSPACED.sub("", words[head.end() :], count=1).strip()  # "技术选型决策"
        if len(before) > _MOST_SIGNS_BEFORE or not _is_tail(after):
            return None
        return "list" if _ONLY_QUALIFIERS.fullmatch(before) else "topic"
    before, _, last = words.rpartition(" ")
    if words == "decision record" or (is_one_of(last, "headings.decision") and _ONLY_QUALIFIERS.fullmatch(before)):
        return "one"
    return "recap" if words == "decision summary" else None


def _may_follow(head: str, words: str) -> bool:
    if head in lists_of("en", "headings")["decisions"]:
        return _is_tail(words)
    # Other languages put their qualifiers here: "Decisiones de arquitectura".
    return len(words.split()) <= _MOST_WORDS_AROUND + 1


def _is_tail(words: str) -> bool:
    return not words or is_one_of(words, "headings.recap") or opens_with(words, "wording.after-decisions")


@lru_cache(maxsize=1024)
def is_questions_heading(heading: str) -> bool:
    """True for "Open Questions" and "Risks and open questions", but not for "Resolved Questions"."""
    if not any(map(_names_questions, heading_parts(heading))):
        return False
    return not is_answered_heading(heading) and not _is_statement(heading)


def _names_questions(words: str) -> bool:
    if is_one_of(words, "questions.headings"):
        return True
    return holds(words, "asking.still-open") and holds(words, "questions.headings")


def is_answered_heading(heading: str) -> bool:
    """True for "Resolved" and "Open Questions (all resolved)", but not for "(to be resolved in review)"."""
    words = bare_words(heading)
    return holds(words, "questions.answered") and not holds(words, "asking.not-yet")


@lru_cache(maxsize=1024)
def is_other_part(heading: str) -> bool:
    """True for a heading among decisions that is none, such as "Risks", "Summary" or "Deferred decisions"."""
    words = main_words(heading)
    is_named = is_one_of(words, "headings.other-parts") or is_questions_heading(heading) or is_recap(heading)
    if not is_named and len(words.split()) <= _MOST_WORDS_AROUND and holds(words, "headings.decisions"):
        is_named = holds(_without_subject(words), "headings.not-taken")
    return is_named and not _says_what_was_decided(heading)


def is_illustration(heading: str) -> bool:
    """Such a heading could name a decision's topic, so it is none only among decisions that carry labels."""
    if ": " in heading or _says_what_was_decided(heading):  # "Architecture: hexagonal"
        return False
    first = first_part(heading)
    # An index is more often a database's.
    return is_one_of(first, "headings.illustrations") or holds(first.replace("index", ""), "headings.recap")


def _says_what_was_decided(heading: str) -> bool:
    """True for "Summary of orders is cached" and "Questions: store them in SQLite"."""
    return _is_statement(heading) or any(map(opens_with_choice, heading_parts(heading)))


def is_recap(heading: str) -> bool:
    words = main_words(heading)
    if is_one_of(words, "headings.recap") or decisions_heading(words) == "recap":
        return True
    first, _, rest = words.partition(" ")
    if is_one_of(first, "headings.recap"):
        return rest.startswith(("of ", "de ", "table"))  # "Summary of changes", but not "Summary endpoint"
    return is_one_of(first, "wording.summed-up") and is_one_of(rest, "headings.recap")
