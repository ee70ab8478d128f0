"""Works out what standing a record's own words give it."""

import re
from typing import NamedTuple

from whydocs.model.standing import Standing
from whydocs.model.stated_links import StatedLink
from whydocs.sources.adr.fields import Field
from whydocs.sources.adr.wording import without_links
from whydocs.sources.forms.status_words import opening_status
from whydocs.text.dates import DATE, read_date

_DECORATION = re.compile(r"^[\W_]+")  # an emoji, a bracket or a dash
_CHECK_BOX = re.compile(r"\[([ xX])\] *")
_ARROW = re.compile(r" ?(?:→|->|=>) ?")  # "Proposed → Accepted"
_CHOICES = re.compile(r" ?[|/] ?")  # "proposed | accepted | rejected", left as the template had it
_ENDS_THE_WORD = re.compile(r"[.;:,(]| [—–-] ")
_BEFORE_A_STATEMENT = re.compile(
    r"""(?<=\n) (?= [A-Z] | \d{4}- )                                               # a new line
      | (?: (?<=[.;,]\ ) | (?<=\() )                                               # "Accepted (amended …)"
        (?: (?:but|and|then|later|now|since) \  )*                                 # "Accepted, then reverted"
        (?= (?i: (?:part\w+\ )? (?: super[sc] | amended | deprecated | rever[st]ed | rolled\ back
                                  | withdrawn | retired | obsolete | no\ longer ) ) )
    """,
    re.X,
)
# After a status word: "Done when the test passes", "Superseded by none".
_GOES_ON = re.compile(r" (?!(?:by|on|in|as of|since|see)\b)[^\W\d]| by\W+(?:no|n/a)", re.I)
_NAMES_A_THING = re.compile(r": [^\W\d]")  # "Deprecated: the old endpoint"
ENDED = ("superseded", "retired", "rejected")
_NO_VALUE = ("", "null", "none", "n/a")


class Status(NamedTuple):
    word: str = ""  # as its author wrote it
    standing: Standing | None = None  # None where there is no status, or one that we do not know
    line: int = 1
    date: str | None = None
    is_bare: bool = False  # no sentence goes on from the word


def read_status(fields: list[Field], links: list[StatedLink], signs: list[Status]) -> Status:
    """`signs` are what the title, a banner or the folder says."""
    status = _with_signs(_stated(_statements(fields)), signs)
    changes = [link for link in links if link.is_from_old and (link.address or link.number is not None)]
    is_replaced = any(link.kind == "supersedes" for link in changes)
    if is_replaced and status.standing in (None, "in-force", "proposed"):
        # It says so itself, so this holds also where the successor cannot be found.
        return status._replace(word="Superseded", standing="superseded")
    is_narrowed = not is_replaced and any(link.line == status.line for link in changes)
    if is_narrowed and status.standing == "superseded":  # "Superseded by ADR-9 for writes"
        return status._replace(word="Superseded in part", standing="amended")
    return status


def bare_status(text: str, line: int) -> Status | None:
    """The status, if the text is a known one and no sentence goes on from it."""
    status = _known(text)
    return status._replace(line=line) if status and status.is_bare else None


def _with_signs(stated: Status, signs: list[Status]) -> Status:
    """People retitle or move a record that has ended, and leave its "Accepted" as it was."""
    if stated.standing in ENDED:
        return stated
    for sign in signs:
        if sign.standing in ENDED or (sign.standing == "amended" and stated.standing != "proposed"):
            return sign._replace(date=stated.date)
    for sign in signs:
        # A known word that may speak of the record's subject. It gets a note.
        if sign.is_bare and sign.standing is None and stated.standing == "in-force":
            return sign._replace(date=stated.date)
    if signs and stated.standing is None and (signs[0].standing or not stated.word):
        return signs[0]
    return stated


def _statements(fields: list[Field]) -> list[Status]:
    """The first may go on in any words. A later one has to be a status and little else, or it is a remark."""
    statements: list[Status] = []
    for field in fields:
        if field.name != "status":
            continue
        line = field.line
        for text in _BEFORE_A_STATEMENT.split(field.value):
            status = _parse(without_links(text), line)
            is_dated_entry = DATE.match(text) is not None
            if status and (status.is_bare or is_dated_entry or not statements):
                statements.append(status)
            line += text.count("\n")
    return statements


def _stated(statements: list[Status]) -> Status:
    known = [status for status in statements if status.standing]
    if not known:
        return statements[0] if statements else Status()
    if all(status.date for status in known):
        return _latest(known)
    # "Accepted" often stays above the line that ends it.
    for standing in ("superseded", "retired", "amended"):
        for status in known:
            if status.standing == standing:
                return status
    if known[0].standing == "proposed" or known[-1].standing == "rejected":
        return known[-1]
    return known[0]


def _latest(history: list[Status]) -> Status:
    """A history may run either way."""
    oldest_first = history if str(history[0].date) <= str(history[-1].date) else history[::-1]
    return sorted(oldest_first, key=lambda status: str(status.date))[-1]


def _parse(text: str, line: int) -> Status | None:
    if box := _CHECK_BOX.match(text):
        if box[1] == " ":
            return None
        text = text[box.end() :]
    date = read_date(text)
    text = _opening(text)
    if text.lower() in _NO_VALUE:
        return None
    if sum(_known(choice) is not None for choice in _CHOICES.split(text)) > 2:
        return Status(text, None, line)
    steps = list(map(_known, _ARROW.split(text)))
    is_a_chain = all(step and step.is_bare for step in steps)
    if known := steps[-1] if is_a_chain else steps[0]:
        return known._replace(line=line, date=date)
    word = _ENDS_THE_WORD.split(text)[0].strip()
    return Status(word, None, line, date)


def _opening(text: str) -> str:
    """The text from its first word on. A history's entry may open with its date."""
    text = _DECORATION.sub("", text)
    if date := DATE.match(text):
        return _DECORATION.sub("", text[date.end() :])
    return text


def _known(text: str) -> Status | None:
    text = _opening(text)
    found = opening_status(text)
    if found is None:
        return None
    end = len(found.word)
    is_about_a_thing = found.standing != "amended" and _NAMES_A_THING.match(text, end)
    is_bare = not is_about_a_thing and not _GOES_ON.match(text, end)
    return Status(found.word, found.standing, is_bare=is_bare)
