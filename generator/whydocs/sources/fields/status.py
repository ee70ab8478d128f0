"""Reads a status: the one grammar for ADRs, designs, logs and proposals.

A statement is a status word and what follows it. Where a label says that a value is a status, any value counts, and one
that we cannot interpret is `unclear`. Without a label the word has to be unmistakable; see notices.py.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple, cast

from whydocs import languages
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.standing import ENDED, Standing
from whydocs.model.stated_links import StatedLink
from whydocs.model.text import shorten
from whydocs.sources.fields.limits import CLAUSE_END, PARTLY, is_limited
from whydocs.sources.fields.links import NOTHING, VERBS
from whydocs.sources.fields.mentions import MARK, Masked
from whydocs.sources.fields.phrases import Phrases, without_signs
from whydocs.text.dates import DATE, read_date
from whydocs.text.patterns import lazy_pattern
from whydocs.text.sentences import first_sentence
from whydocs.text.words import words

# A later statement overrules an earlier one that stands further left.
_PROGRESS: tuple[Standing, ...] = ("unclear", "proposed", "in-force", "amended", "rejected", "retired", "superseded")

WORDS = Phrases(*(f"status.{standing}" for standing in _PROGRESS[1:]))
_BEFORE_THE_WORD = Phrases("grammar.fillers", "parts.partly", "parts.wholly")
_CONNECTIVES = Phrases("grammar.connectives", "grammar.see", "parts.partly", "parts.limits", "parts.wholly")
_LEAD_INS = Phrases("grammar.lead-ins")
_SEE = Phrases("grammar.see")
_THIS_RECORD = Phrases("grammar.itself", "grammar.this")
_DOUBTS = Phrases("status-doubts.label-only", "status-doubts.everyday", "status-doubts.of-code")

# After a colon stands the value of some other label.
_NEXT_STATEMENT = lazy_pattern(rf"(?!:)(?:{CLAUSE_END.pattern})|\n(?![a-z])| / | (?=but )")
_ARROW = lazy_pattern(r"→|[-=]>")
_UNTICKED = lazy_pattern(r"\[ \][^\[\n]*|\[[xX]\]")
LONGEST_STATUS = 60
_LONGEST_VALUE = 1500


class Status(NamedTuple):
    word: str  # as its author wrote it
    standing: Standing
    line: int = 1
    date: str | None = None


class Statement(NamedTuple):
    status: Status
    rest: str  # masked, up to the end of its sentence
    doubt: str | None  # the list in [status-doubts] that holds the word

    @property
    def stands_alone(self) -> bool:
        return not without_signs(self.rest)

    @property
    def is_bare(self) -> bool:
        """No sentence goes on from the word, as it does in "Deprecated calls stay"."""
        rest = self.rest.lstrip()
        goes_on = rest[:1].isalpha() or _has_object(rest) or (self.rest[:1] == "-" and rest[1:2].isalpha())
        if not goes_on:
            return True
        connective = _CONNECTIVES.opening(without_signs(rest))
        detail = _CONNECTIVES.skip(rest)
        is_blank = not detail and rest.rstrip(" -—–").endswith(":")  # "Superseded by: —"
        return connective is not None and not is_blank and not NOTHING.opening(detail)

    @property
    def points(self) -> bool:
        """A record or a date follows, which shows that the word is about a decision: "dropped, see D4"."""
        rest = _CONNECTIVES.skip(self.rest)
        if date := DATE.match(rest):
            rest = _CONNECTIVES.skip(rest[date.end() :])
            if not rest:
                return True
        if _has_object(self.rest):
            return False
        is_a_number = rest[:1].isdigit() and _SEE.are_in(self.rest.removesuffix(rest))
        return MARK.match(rest) is not None or is_a_number

    @property
    def names_a_thing(self) -> bool:
        """As in "Deprecated: the old endpoint"."""
        return self.rest.lstrip().startswith(":") and not self.stands_alone and not self.points


def opening_statement(text: str, line: int = 1) -> Statement | None:
    """The statement that a masked text opens with. Signs, a date and words such as "later" may stand before it."""
    text = without_signs(text)
    if date := DATE.match(text):
        text = without_signs(text[date.end() :])
    rest, qualifier = text, ""
    while (word := WORDS.opening(rest)) is None:
        before = _BEFORE_THE_WORD.opening(rest)
        if before is None:
            return None
        if before.meaning == "partly":
            qualifier = rest
        rest = rest[before.end :].lstrip(" -_")
    after = rest[word.end :]
    verb = VERBS.ending(word.written)
    if verb and not verb.meaning.endswith("-by") and _has_object(after):
        return None  # the German "Ersetzt ADR-3" says what this one replaces
    written = qualifier.removesuffix(after) or word.written
    status = _narrowed(Status(written, cast(Standing, word.meaning), line), after)
    return Statement(status, first_sentence(after), _DOUBTS.meaning(word.written))


def _has_object(rest: str) -> bool:
    """As in "Replaced ADR-3", where the word may be a verb in the past tense."""
    return MARK.match(rest.lstrip(" :")) is not None


def _narrowed(status: Status, after: str) -> Status:
    if PARTLY.are_in(status.word) and not WORDS.meaning(status.word):
        return status._replace(standing="amended" if status.standing in (*ENDED, "amended") else "unclear")
    is_partial = PARTLY.opening(without_signs(after)) if status.standing == "rejected" else is_limited(after)
    if status.standing in ENDED and is_partial:
        return status._replace(word=f"{status.word} in part", standing="amended")
    return status


def read_status(values: Iterable[tuple[str, int]]) -> Status | None:
    """From the wording and the line of each value that is labelled as a status."""
    history: list[Status] = []
    for value, line in values:
        history += _statuses_in(value[:_LONGEST_VALUE], line, is_first=not history)
    known = [status for status in history if status.standing != "unclear"]
    if not known:
        return history[0] if history else None
    if all(status.date for status in known):
        oldest_first = known if str(known[0].date) <= str(known[-1].date) else known[::-1]
        return sorted(oldest_first, key=lambda status: str(status.date))[-1]
    if known[0].standing in ("rejected", "superseded"):
        return known[0]
    # "Accepted" often stays in front of the word that ends it.
    return max(known, key=lambda status: _PROGRESS.index(status.standing))


def lists_choices(value: str) -> bool:
    """True for "proposed | accepted | rejected", left as the template had it."""
    choices = filter(None, map(opening_statement, re.split("[|/]", value)))
    return len({choice.status.standing for choice in choices}) > 2


def after_lead_in(text: str) -> str:
    """What follows "Note:" or "Update (2026-02-01):"."""
    text = _LEAD_INS.skip(text)
    date = DATE.match(text)
    return _LEAD_INS.skip(text[date.end() :]) if date else text


def _statuses_in(value: str, line: int, *, is_first: bool) -> Iterator[Status]:
    """The first statement may go on in any words. A later one has to be a status and little else, or it is a remark."""
    masked = Masked(_UNTICKED.sub("", value).strip())
    text = masked.text
    if not text.strip(" -—–?✅✔☑✓") or (NOTHING.opening(without_signs(text)) and not opening_statement(text)):
        return
    if lists_choices(text):
        yield Status(masked.unmasked(text), "unclear", line)
        return
    steps = [opening_statement(step, line) for step in _ARROW.split(text)]
    if steps[0] and steps[-1] and len(steps) > 1 and steps[-1].stands_alone:  # "Rejected → Accepted"
        yield steps[-1].status
        return
    for start in (0, *(end.end() for end in _NEXT_STATEMENT.finditer(text))):
        own_line = text[text.rfind("\n", 0, start) + 1 :].partition("\n")[0]
        statement = _word_or_sentence(after_lead_in(text[start:]), line + text.count("\n", 0, start))
        is_dated_entry = DATE.match(without_signs(text[start:])) is not None
        if statement and ((is_first and start == 0) or is_dated_entry or _is_a_later_status(statement)):
            yield statement.status._replace(date=read_date(text[start:].partition("\n")[0]) or read_date(own_line))
        elif is_first and start == 0:
            word = CLAUSE_END.split(without_signs(text))[0].partition("\n")[0]
            standing = _typed_without_accents().get(word.strip().lower(), "unclear")
            yield Status(masked.unmasked(word or text), standing, line, read_date(own_line))


@cache
def _typed_without_accents() -> dict[str, Standing]:
    """Only for a whole status, since "remplace" in a sentence is another word than "remplacé"."""
    return {
        " ".join(words(phrase)): standing
        for standing in _PROGRESS[1:]
        for phrase in languages.words(f"status.{standing}")
        if not phrase.isascii()
    }


def _word_or_sentence(text: str, line: int) -> Statement | None:
    """In "This decision is in effect", the status ends the sentence. In "This ADR replaced the queue", it is a verb."""
    subject = _THIS_RECORD.opening(text)
    if subject is None:
        return opening_statement(text, line)
    statement = opening_statement(text[subject.end :], line)
    return statement if statement and statement.is_bare else None


def _is_a_later_status(statement: Statement) -> bool:
    if statement.doubt == "label-only" or not statement.is_bare or statement.names_a_thing:
        return False
    ends_there = not without_signs(_NEXT_STATEMENT.split(statement.rest)[0])
    is_a_change = statement.status.standing in (*ENDED, "amended") and statement.doubt != "everyday"
    return ends_there or statement.points or is_a_change


def deciding(labelled: Status | None, notices: Sequence[Status], links: Sequence[StatedLink] = ()) -> Status | None:
    """People add a banner or a successor to a decision that has ended, and leave its "Accepted" as it was."""
    stated = [labelled, *notices] if labelled else [*notices]
    for link in links:
        if link.is_from_old and link.kind == "supersedes" and (link.address or link.id):
            stated.append(Status("Superseded", "superseded", link.line))
        elif link.is_from_old and labelled and labelled.standing == "unclear" and link.line == labelled.line:
            stated.append(Status("Superseded in part", "amended", link.line))
    if not stated:
        return None
    ended = [status for status in stated if status.standing in ENDED]
    amended = [status for status in stated if status.standing == "amended" and stated[0].standing != "proposed"]
    if labelled and labelled.standing == "unclear":
        stated = [*(status for status in stated if status.standing == "proposed"), *stated]
    return (ended or amended or stated)[0]._replace(date=stated[0].date)


def unclear_note(status: Status) -> list[Diagnostic]:
    if status.standing != "unclear":
        return []
    word = shorten(status.word, LONGEST_STATUS)
    message = f"whydocs cannot tell what the status '{word}' means"
    return [diagnose("unknown-status", status.line, message, subject=word)]
