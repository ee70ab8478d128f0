"""Knows the headings that give a status to the decisions below them, such as "Reverted decisions"."""

import re
from functools import lru_cache
from typing import cast

from whydocs.model.standing import ENDED, Standing
from whydocs.sources.fields.phrases import Found, Phrases
from whydocs.sources.fields.status import WORDS, Status
from whydocs.text.dates import DATE
from whydocs.text.patterns import lazy_pattern

_DECISIONS = Phrases("headings.decisions", "headings.decisions-unspaced")
_FILLERS = Phrases("headings.qualifiers", "grammar.fillers", "status-headings.fillers")
_JOINTS = Phrases("grammar.and", "grammar.or")
_REMARKS = Phrases("status-headings.remarks")
_OTHER_THINGS = Phrases("labels.alternatives", "labels.rationale", "labels.explanations")
_NO_STATUS = Phrases("status-doubts.label-only", "status-headings.phases", "status-headings.past")
_ANSWERED = Phrases("questions.answered")

_NOT_LETTERS = lazy_pattern(r"[\W\d_]+")
_LONGEST_HEADING = 100


@lru_cache(maxsize=1024)  # a few headings recur in every file
def heading_status(heading: str) -> Status | None:
    """Nothing but status words may qualify "decisions": "Deprecated API decisions" names a topic."""
    if len(heading) > _LONGEST_HEADING or not (WORDS.are_in(heading) or names_decisions(heading)):
        return None
    words = _NOT_LETTERS.sub(" ", re.sub("[&/+]", " and ", heading.lower()))
    for found in _DECISIONS.all_in(words):
        words = words.replace(found.written, " ", 1)
    words = " ".join(words.split())
    is_of_decisions = names_decisions(heading)
    no_status = _NO_STATUS.meaning(words)
    if no_status == "past" and is_of_decisions:  # they may have been replaced, or only be older
        return Status(words, "unclear")
    # Under "2026-02-01 — Reverted" stands the decision to revert.
    if no_status == "label-only" or (not is_of_decisions and (no_status or DATE.search(heading))):
        return None
    stated = _status_words(words, may_go_on=is_of_decisions)
    standings = {found.meaning for found in stated}
    # "Amended decisions" usually lists their new wording.
    if not stated or standings & {"in-force", "amended"} or ("proposed" in standings and _ANSWERED.are_in(words)):
        return None
    word = " or ".join(found.written for found in stated)
    if len(standings) == 1:
        return Status(word, cast(Standing, stated[0].meaning))
    # "Rejected or superseded decisions": whichever it is, it no longer applies.
    return Status(word, "retired" if standings.issubset(ENDED) else "unclear")


def names_decisions(heading: str) -> bool:
    return _DECISIONS.are_in(heading)


def lists_ended_decisions(heading: str) -> bool:
    """True for "Rejected decisions", but not for "Open decisions", which are questions."""
    status = heading_status(heading)
    return status is not None and status.standing in ENDED and names_decisions(heading)


def _status_words(words: str, *, may_go_on: bool) -> list[Found]:
    """Nothing if the words say anything else."""
    stated: list[Found] = []
    while words and not (stated and may_go_on and _REMARKS.opening(words)):
        if found := WORDS.opening(words):
            stated.append(found)
        elif stated and (found := _JOINTS.opening(words)):
            other = words[found.end :].lstrip()
            if not WORDS.opening(other):
                # "Rejected decisions and alternatives" are all rejected, but "Superseded and new decisions" are not.
                return stated if _OTHER_THINGS.meaning(other) else []
        elif not may_go_on or _JOINTS.opening(words) or (found := _FILLERS.opening(words)) is None:
            return []
        words = words[found.end :].lstrip()
    return stated
