"""Tells from a heading's words what stands under it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import Literal

from whydocs.sources.fields.status_headings import lists_ended_decisions
from whydocs.sources.forms import vocabulary
from whydocs.sources.forms.vocabulary import any_of

# "list": decisions stand under it. "topic": likewise, but it names a subject, as "Caching decisions" does.
# "one": it is singular. "recap": it repeats decisions.
DecisionsHeading = Literal["list", "topic", "one", "recap"]

_LONGEST_HEADING = 200
_MOST_WORDS_AROUND = 3

# "3.1 ", "IV. ", "二、"
_NUMBERING = re.compile(r"^\W*(?:\d[\d.]*(?=\W)|[ivx]+\.|[一二三四五六七八九十]+[、.])")
_IN_BRACKETS = re.compile(r"[(（\[][^()（）\[\]]*[)）\]]")
_NOT_A_WORD = re.compile(r"[\W_]+")
# What parts "Goals and Decisions", "Decisions / 决策" or "Decisions — round 2".
_BETWEEN_PARTS = re.compile(r"[/&+,:：—–|()（）\[\]、与與]| (?:-|and|y|e|et|und|и) ")
# What may follow the English word: "Decisions made", "Decisions from the review".
_ENGLISH_TAIL = re.compile(
    r"(?:(?:made|taken|log|record|locked|resolved|confirmed|agreed|settled|recorded|added|finali[sz]ed|already|so far"
    r"|from|during|for|after|before|since|at|in|on|with|about|regarding|behind|by|that|we)(?: .*)?)?"
)
_ENGLISH_HEADS = ("decisions", "decision log", "decision records", "decision register", "choices", "adrs")
# What may follow the word in Chinese, Japanese and Korean: "决策记录", "決定事項", "결정 사항".
_UNSPACED_TAIL = re.compile(
    r"(?:记录|記錄|記録|事項|事项|清单|列表|一覧|详情|说明|点|ログ| ?사항들?|들|[和及と].+| 및 .+)?"
)
_PLURAL = re.compile(rf"(?:\b|(?<=[a-z])(?=entscheidungen|beslissingen|keuzes)){any_of(vocabulary.DECISIONS)}\b")
_UNSPACED = re.compile(any_of(vocabulary.DECISIONS_UNSPACED))
_ONLY_QUALIFIERS = re.compile(rf"(?:{any_of(vocabulary.QUALIFIERS)} ?)*")
# The subject in "Decisions on open source" and "Deferred loading decisions".
_SUBJECT_AFTER = re.compile(r"(?<=decisions) (?:on|about|regarding) (?!hold\b).*")
_SUBJECT_BEFORE = re.compile(r"(?!how |no |not |.* of )(?P<subject>.+) decisions")
_CHOOSES = re.compile(
    r"(?:use|keep|add|store|drop|remove|adopt|prefer|move|make|put|show|save"
    r"|do(?: not|n t)(?! block)) "
)
# The verb of a sentence, but not of "questions that are open".
_HAS_VERB = re.compile(
    r"(?!.*\b(?:that|which|what|how|we)\b).*"
    r" (?:is|are|lives?|stays?|becomes?|go to|gets?|must|will) "
)


def bare_words(text: str) -> str:
    """In lower case, without numbering, markup or punctuation."""
    text = unicodedata.normalize("NFC", text[:_LONGEST_HEADING]).lower()
    return _NOT_A_WORD.sub(" ", _NUMBERING.sub("", text)).strip()


@lru_cache(maxsize=1024)  # a few headings recur in every file
def main_words(text: str) -> str:
    """The bare words outside brackets."""
    return bare_words(_IN_BRACKETS.sub("", text[:_LONGEST_HEADING]))


def opens_with_choice(text: str) -> bool:
    """True for "Use Redis", however short."""
    return _CHOOSES.match(bare_words(text)) is not None


def is_statement(heading: str) -> bool:
    """True for "Open questions are stored in SQLite", which says something and names no section."""
    first_part = "".join(heading_parts(heading)[:1])
    return opens_with_choice(first_part) or _HAS_VERB.match(first_part) is not None


def has_any(words: str, phrases: frozenset[str]) -> bool:
    """Whether bare words hold one of the phrases."""
    return _phrase_pattern(phrases).search(words) is not None


@lru_cache
def _phrase_pattern(phrases: frozenset[str]) -> re.Pattern[str]:
    unspaced = {phrase for phrase in phrases if unicodedata.east_asian_width(phrase[0]) == "W"}
    pattern = rf"\b{any_of(phrases - unspaced)}\b"
    return re.compile(f"{pattern}|{any_of(unspaced)}" if unspaced else pattern)


def own_headings(configured: Iterable[str]) -> frozenset[str]:
    """The `decision-headings` setting, as `decisions_heading` takes it."""
    return frozenset(filter(None, map(main_words, configured)))


@lru_cache(maxsize=1024)
def decisions_heading(heading: str, own: frozenset[str] = frozenset()) -> DecisionsHeading | None:
    if main_words(heading) in own:
        return "list"
    if lists_ended_decisions(heading):
        return "list"
    parts = heading_parts(heading)
    qualifying = list(map(without_subject, parts))
    for place, part in enumerate(parts):
        kind = _kind_of_part(part)
        if kind is None:
            continue
        # "Decisions (pending)" and "Open Questions / Decisions", but not "Decisions and Open Questions"
        if any(other in vocabulary.NOT_TAKEN for other in parts):
            return None
        if has_any(" ".join(qualifying[: place + 1]), vocabulary.NOT_TAKEN):
            return None
        if kind == "one" and len(parts) > 1 and main_words(heading) != part:
            return None  # such as "Decision: use Redis", which is a decision itself
        return "recap" if has_any(" ".join(qualifying), vocabulary.RECAP) else kind
    return None


def without_subject(words: str) -> str:
    """In "open source decisions", the word "open" does not speak of the decisions."""
    words = _SUBJECT_AFTER.sub("", words)
    found = _SUBJECT_BEFORE.fullmatch(words)
    if found is None:
        return words
    subject = [word for word in found["subject"].split() if word not in vocabulary.QUALIFIERS]
    is_a_phrase = len(subject) > 1 and subject[-1] not in vocabulary.NOT_TAKEN
    return "decisions" if is_a_phrase else words


def heading_parts(heading: str) -> list[str]:
    parts = _BETWEEN_PARTS.split(heading[:_LONGEST_HEADING].lower())
    return list(filter(None, map(bare_words, parts)))


def _kind_of_part(words: str) -> DecisionsHeading | None:
    if head := _PLURAL.search(words):
        before, after = words[: head.start()], words[head.end() :].strip()
        if len(before.split()) > _MOST_WORDS_AROUND or not _may_follow(head[0], after):
            return None
        is_compound = bool(before) and " " not in before  # "Architekturentscheidungen"
        return "list" if is_compound or _ONLY_QUALIFIERS.fullmatch(before) else "topic"
    if head := _UNSPACED.search(words):
        before, after = words[: head.start()], words[head.end() :]
        after = _UNSPACED.sub("", after, count=1)  # "技术选型决策"
        if len(before) > 12 or not (_UNSPACED_TAIL.fullmatch(after) or after in vocabulary.RECAP):
            return None
        return "list" if _ONLY_QUALIFIERS.fullmatch(before) else "topic"
    before, _, last = words.rpartition(" ")
    if last in vocabulary.DECISION and _ONLY_QUALIFIERS.fullmatch(before):
        return "one"
    if words == "decision record":
        return "one"
    return "recap" if words == "decision summary" else None


def _may_follow(head: str, words: str) -> bool:
    if head in _ENGLISH_HEADS:
        return words in vocabulary.RECAP or _ENGLISH_TAIL.fullmatch(words) is not None
    # Other languages put their qualifiers here: "Decisiones de arquitectura".
    return len(words.split()) <= _MOST_WORDS_AROUND + 1


@lru_cache(maxsize=1024)
def is_questions_heading(heading: str) -> bool:
    """True for "Open Questions" and "Risks and open questions", but not for "Resolved Questions"."""
    for words in heading_parts(heading):
        if _names_questions(words):
            return not is_answered_heading(heading) and not is_statement(heading)
    return False


def _names_questions(words: str) -> bool:
    if words in vocabulary.QUESTIONS:
        return True
    return has_any(words, vocabulary.QUESTIONS) and has_any(words, _STILL_OPEN)


_STILL_OPEN = frozenset(
    {"open", "unresolved", "outstanding", "remaining", "pending", "unanswered", "abiertas", "pendientes", "em aberto"}
    | {"abertas", "ouvertes", "aperte", "offene", "openstaande", "otwarte", "otevřené", "открытые", "відкриті", "açık"}
    | {"mở", "terbuka"}
)


def is_answered_heading(heading: str) -> bool:
    """True for "Resolved" and "Open Questions (all resolved)", but not for "(to be resolved in review)"."""
    words = bare_words(heading)
    return has_any(words, vocabulary.ANSWERED) and not has_any(words, _NOT_YET)


_NOT_YET = frozenset({"to be", "not", "yet", "partly", "partially", "mostly", "still"})
