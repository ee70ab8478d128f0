"""Knows the headings that give a status to the decisions below them, such as "Reverted decisions"."""

import re
from functools import lru_cache

from whydocs.model.standing import Standing
from whydocs.sources.forms import vocabulary
from whydocs.sources.forms.status_words import StatusWord, opening_status
from whydocs.sources.forms.vocabulary import any_of
from whydocs.text.dates import DATE

_LONGEST_HEADING = 100
_NOT_LETTERS = re.compile(r"[\W\d_]+")
_DECISIONS = re.compile(rf"\b{any_of(vocabulary.DECISIONS)}\b|的?{any_of(vocabulary.DECISIONS_UNSPACED)}")
# The words between those that count: "Decisions that were later reverted", "Open design decisions".
_FILLER = re.compile(rf"(?:{any_of(vocabulary.QUALIFIERS)}|that|we|were|are|still|earlier)\b ?")
_AND = re.compile("[&/+]")
# What may end such a heading: "Decisions reverted in review", "Superseded decisions (kept for history)".
_REMARK = re.compile(r"(?:by|in|on|after|during|since|for|from|kept|see|do not|historical|history|review)\b")
_ANSWERED = re.compile(rf"\b{any_of(vocabulary.ANSWERED)}\b")
# Forms that only a heading has.
_PLURALS: dict[Standing, str] = {
    "rejected": "descartadas rechazadas rejeitadas rejetées abandonnées verworfene abgelehnte отклонённые отклоненные",
    "retired": "obsoletas revertidas obsolètes veraltete устаревшие отменённые",
    "superseded": "reemplazadas sustituidas substituídas remplacées ersetzte",
    "proposed": "unresolved outstanding pendientes abiertas pendentes abertas ouvertes offene открытые",
}
# Alone, these name a phase or a part of a design.
_NO_STATUS_ALONE = ("proposal", "draft", "rfc", "wip", "submitted", "sunset")
# Such decisions may have been replaced, or only be older.
_MAY_BE_PAST = ("previous", "former", "old", "historical")
# "Deferred UI decisions" were put off, but "Deferred loading decisions" were taken.
_MAY_BE_SUBJECT = re.compile(
    r"""(?P<word> open(?!\ (?:source|api|graph|telemetry)\b) | pending | deferred | postponed
      | proposed | rejected | undecided | unresolved | outstanding | remaining | future
    ) \ (?!and\b|or\b) .+ \ decisions""",
    re.X,
)
_ENDED = {"superseded", "retired", "rejected"}


@lru_cache(maxsize=1024)  # a few headings recur in every file
def heading_status(heading: str) -> StatusWord | None:
    """Nothing but status words may qualify "decisions": "Deprecated API decisions" names a topic."""
    if len(heading) > _LONGEST_HEADING:
        return None
    words = _NOT_LETTERS.sub(" ", _AND.sub(" and ", heading.lower()))
    others = " ".join(_DECISIONS.sub(" ", words).split())
    if others in _MAY_BE_PAST and names_decisions(heading):
        return StatusWord(others, None)
    stated = _status_words(others, may_go_on=names_decisions(heading))
    if not stated and (doubtful := _MAY_BE_SUBJECT.fullmatch(words.strip())):
        return StatusWord(doubtful["word"], None)
    standings = {status.standing for status in stated}
    # "Amended decisions" usually lists their new wording.
    if not stated or standings & {"in-force", "amended"}:
        return None
    if "proposed" in standings and _ANSWERED.search(words):
        return None
    # Under "2026-02-01 — Reverted" stands the decision to revert.
    if not names_decisions(heading) and (others in _NO_STATUS_ALONE or DATE.search(heading)):
        return None
    word = " or ".join(status.word for status in stated)
    if len(standings) == 1:
        return StatusWord(word, stated[0].standing)
    # "Rejected or superseded decisions": whichever it is, it no longer applies.
    return StatusWord(word, "retired" if standings <= _ENDED else None)


def names_decisions(heading: str) -> bool:
    return _DECISIONS.search(heading.lower()) is not None


def lists_ended_decisions(heading: str) -> bool:
    """True for "Rejected decisions", but not for "Open decisions", which are questions."""
    status = heading_status(heading)
    return status is not None and status.standing in _ENDED and names_decisions(heading)


def _status_words(words: str, *, may_go_on: bool) -> list[StatusWord]:
    """Nothing if the words say anything else."""
    found: list[StatusWord] = []
    while words:
        if found and may_go_on and _REMARK.match(words):
            break
        if status := opening_status(words) or _plural_status(words):
            found.append(status)
            words = words[len(status.word) :].lstrip()
        elif may_go_on and (filler := _FILLER.match(words)):
            words = words[filler.end() :]
        elif found and words.startswith(("and ", "or ")):
            words = words.partition(" ")[2]
            if words in ("alternatives", "options", "rationale", "why"):
                break
            if not opening_status(words):  # "Superseded and new decisions"
                return []
        else:
            return []
    return found


def _plural_status(words: str) -> StatusWord | None:
    first = words.partition(" ")[0]
    for standing, plurals in _PLURALS.items():
        if first in plurals.split():
            return StatusWord(first, standing)
    return None
