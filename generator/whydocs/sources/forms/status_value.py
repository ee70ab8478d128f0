"""Reads what an author wrote after "Status:"."""

import re

from whydocs.sources.forms.status_doubts import is_everyday
from whydocs.sources.forms.status_words import StatusWord, opening_status
from whydocs.text.dates import DATE

# The standings of a decision that no longer holds as it was written.
ENDED = ("superseded", "amended", "retired", "rejected")
# "see D4", "by decision 7", "see 2"
CITES_DECISION = re.compile(r"(?:\b(?:see|by|for|of)\b|→)\W*(?:D-?|ADR[ -]?|decision )\d|\bsee #?\d+\b(?!\.\d)", re.I)
# The same, or a date. They show that the word before them is about the record.
POINTER = re.compile(rf"{CITES_DECISION.pattern}|\d{{4}}-\d\d-\d\d", re.I)

_MOST_WORDS = 4  # more than these are a sentence

_STRUCK = re.compile(r"~~[^~]+~~")
_EMPHASIS = re.compile(r"[*_]+")
_DECORATION = re.compile(r"^[^\w\0]+")  # an emoji, a bracket or a dash
# A cross may mean "rejected" or "not built yet". A tick needs no note.
_ONLY_A_SIGN = re.compile(r"\W*?([❌✗✘⛔🚫🔴🟡⏳⏸🚧❓⚠])\W*")
_ARROW = re.compile(r" ?(?:→|->|=>) ?")
# The values of a field, or a template's choices: "pending, paid, cancelled", "proposed | accepted".
_CHOICES = re.compile(r"\w+(?: ?[|/,] ?\w+){2,}\W*$|\w+(?:, \w+)*,? or \w+\W*$|\w+ ?[|/] ?\w+\W*$")
_END_OF_CLAUSE = re.compile(r"[.;:,(|。，（]| [—–-] ")
# "Accepted, later reverted"
_NEXT_STATEMENT = re.compile(r"(?:[.;,(]| [—–-] | but )\s*(?:(?:but|and|then|later|now|since) )*", re.I)
# A word that makes a sentence of the status word before it. "Rejected in review" is still a status.
_GOES_ON = re.compile(
    r" (?!(?:by|on|in|at|as|since|see|after|during|because|due|until|per|following)\b)[^\W\d]| by\W+(?:no|n/a)"
    r"|-[^\W\d]",
    re.I,
)
_HAS_VERB = re.compile(r"\b(?:is|are|was|were|get|gets|has|have|means?|stays?|remains?|must|can|will)\b", re.I)
_IN_PART = re.compile(r"\b(?:in part|part(?:ly|ial|ially)|except|only)\b", re.I)
_BEFORE_REASON = re.compile(r"(?:[;:—–]| -| because)(?! ?(?:in )?part)")
# "…: only the bucket name", "(the bucket name only)". In "only works on Linux" it opens a reason.
_NAMES_A_PART = re.compile(
    r"""[^.]*? (?: [;:,—–(] | \ - | \.(?=\ only) ) \ ? (?:but\ )?
    (?P<part> only\ (?:the|its|for|in|as|where)\b [^.;)]* | [^.;:(]{1,60}\ only (?=[.)]|$) )""",
    re.I | re.X,
)
_ONLY_A_NAME = re.compile(r"only (?:the|its)(?: (?!is\b|are\b|was\b)\S+){1,3}", re.I)
_REST_HOLDS = re.compile(
    r"\b(?:the rest|everything else|otherwise)\b[^.;]{0,30}\b(?:holds|applies|stands|unchanged)",
    re.I,
)
# "Deprecated in 2.0" and "Replaced by `user_id`" may tell what became of the decision's subject.
_FATE_OF_A_THING = re.compile(
    r"""(?: deprecated | obsoleted? | retired | dropped | sunset | discontinued | replaced )
    \ (?: (?:in|since|as\ of|from)\ (?: v\d | \d+\.[\dx] | version | release | migration )
        | by\ \0 )""",
    re.I | re.X,
)
_FOR_SOME_CASES = re.compile(r" by \S+ for ")  # "Superseded by D3 for writes"


def read_status_value(text: str, *, is_set_off: bool) -> StatusWord | None:
    """None where the words are no status. `is_set_off` says that the label is bold, or a heading."""
    if sign := _ONLY_A_SIGN.fullmatch(text):
        return StatusWord(sign[1], None)
    text = _opening(_EMPHASIS.sub("", _STRUCK.sub("", text))).strip()
    if not text[:1].isalpha():
        return None  # such as "404", or code
    if _CHOICES.match(text):
        return StatusWord(text, None)
    first, *later_steps = _ARROW.split(text)
    if later_steps and bare_status(first):
        steps = [bare_status(_opening(step)) for step in (first, *later_steps)]
        # "Pending → Paid → Cancelled" is the life of an order.
        is_a_history = all(steps) and not all(step and is_everyday(step) for step in steps)
        return steps[-1] if is_a_history else StatusWord(text, None)
    if _FATE_OF_A_THING.match(text) and not CITES_DECISION.search(text):
        return StatusWord(text, None)
    if status := bare_status(text):
        return _last_word(text, status)
    return _unclear(text, is_set_off=is_set_off)


def bare_status(text: str) -> StatusWord | None:
    """The status that opens the text, unless a sentence goes on from it."""
    status = opening_status(text)
    if status is None:
        return None
    rest = text[len(status.word) :]
    if status.standing != "amended" and _GOES_ON.match(rest):
        return None
    return narrowed(status, rest)


def narrowed(status: StatusWord, rest: str) -> StatusWord:
    """The status, unless the words after it confine it to a part of the decision."""
    if status.standing not in ("superseded", "retired", "rejected"):
        return status
    detail = rest.partition(". ")[0]
    unclear = StatusWord(status.word + detail, None)
    in_part = unclear
    if status.standing == "superseded":
        in_part = StatusWord(f"{status.word} in part", "amended")
    if _REST_HOLDS.search(rest):
        return in_part
    if _FOR_SOME_CASES.match(detail):
        return unclear
    if status.standing == "superseded" and (named := _NAMES_A_PART.match(rest)):
        # "only the new API is supported" may be the reason.
        return in_part if _ONLY_A_NAME.fullmatch(named["part"]) else unclear
    if part := _IN_PART.search(_BEFORE_REASON.split(detail)[0]):
        return unclear if part[0].lower() == "only" else in_part
    return status


def _opening(text: str) -> str:
    """The text from its first word on. A date may stand before it."""
    text = _DECORATION.sub("", text)
    if date := DATE.match(text):
        return _DECORATION.sub("", text[date.end() :])
    return text


def _last_word(text: str, first: StatusWord) -> StatusWord:
    """An "Accepted" often stays in front of the word that ends it."""
    if first.standing not in ("in-force", "proposed"):
        return first
    status = first
    for statement in _NEXT_STATEMENT.split(text)[1:]:
        later = bare_status(statement)
        if later is None or later.standing == "proposed":
            continue
        # Not "rejected: Redis" or "dropped in v2".
        stands_alone = not statement[len(later.word) :].strip(") ")
        if is_everyday(later) and text == f"{first.word}, {later.word}":  # a field's two values
            return StatusWord(text, None)
        if stands_alone or POINTER.search(statement) or later.standing in ("superseded", "amended"):
            status = later
    return status


def _unclear(text: str, *, is_set_off: bool) -> StatusWord | None:
    clause = _END_OF_CLAUSE.split(text)[0].strip()
    known = opening_status(text)
    if known and known.standing == "in-force":  # "Implemented behind a flag"
        return _last_word(text, known)
    if known and _HAS_VERB.search(clause):  # "cancelled orders are kept"
        return None
    if is_set_off or (len(clause.split()) <= _MOST_WORDS and not _HAS_VERB.search(clause)):
        return StatusWord(clause, None)
    return None
