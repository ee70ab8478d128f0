"""Finds a status that has no label: in a title, a banner or a sentence.

There the same words may as well say what was decided, so whatever is not unmistakable is prose and changes nothing.
"""

import re

from whydocs import languages
from whydocs.markdown.inline import mask_code
from whydocs.model.standing import ENDED
from whydocs.sources.fields.links import ITSELF
from whydocs.sources.fields.mentions import WIDE_SIGNS, Masked
from whydocs.sources.fields.phrases import Phrases, without_signs
from whydocs.sources.fields.status import WORDS, Statement, Status, after_lead_in, opening_statement
from whydocs.text.patterns import lazy_pattern
from whydocs.text.sentences import SENTENCE_END

_DECISION_NOUNS = Phrases("status-doubts.decision-nouns")
_PUT_OFF = Phrases("status-doubts.put-off")
_THINGS = {"rejected": Phrases("status-doubts.rejected-things"), "retired": Phrases("status-doubts.retired-things")}

_IN_TITLE = lazy_pattern(
    r"""^ \W{0,4}? [(\[] (?P<first>[^()\[\]]+) [)\]] (?!\() [\s:—–-]*      # [Withdrawn] Use Redis
      | [(\[] (?P<last>[^()\[\]]+) [)\]] (?= \W*$ | \ [—–-]\  )           # Use Redis (rejected)
      | ^ (?P<label>[^:—–(\[]{1,30}?) (?: :\ ? | \ ?[—–]\ ? | \ -\  )     # Rejected: use Redis
      | (?: \ ?[—–❌] | \ --? | (?<=~~) | :(?=\ [A-Z]{3}) ) (?P<remark>[^—–(\[~]+) $  # Use Redis — withdrawn""",
    re.X,
)
_STRUCK = lazy_pattern(r"~~[^~]+~~(?: \([^()]*\))?")  # "~~Use Redis~~ (see D4)"
_STRUCK_PART = lazy_pattern(r"[^~]*[^\W\d]{3}[^~]*~~[^~]+~~")  # "Storage: ~~two tables~~", before "replaced: one table"
_BETWEEN_STAMPS = lazy_pattern(r" [-–—|·•/] ")  # "Payments team - DRAFT - do not share"
_CLOSING_REMARK = lazy_pattern(r" \((?=[^()]*\)\W*$)")  # "It is fast (withdrawn, see D2)."


def split_title(title: str, line: int = 1) -> tuple[str, Status | None]:
    """The title without the status that it carries, and that status."""
    text = mask_code(title).translate(WIDE_SIGNS) if WORDS.are_in(title) else ""
    found = _IN_TITLE.search(text)
    while found:
        rest = (title[: found.start()] + title[found.end() :]).strip()
        said = _without_label(found[str(found.lastgroup)].replace("*", ""))
        statement = opening_statement(Masked(said).text, line)
        if statement and _is_status_of_title(statement, rest, follows_colon=found[0].startswith(":")):
            is_put_off = _PUT_OFF.meaning(statement.status.word)  # the decision may be to put something off
            unclear = statement.status._replace(standing="unclear")
            if _STRUCK_PART.fullmatch(rest) and not statement.points:
                return title, unclear  # the word may speak of that part, and lead to what holds
            return rest, unclear if is_put_off else statement.status
        found = _IN_TITLE.search(text, found.start() + 1)
    return title, Status("struck through", "retired", line) if _STRUCK.fullmatch(title) else None


def _without_label(said: str) -> str:
    label, _, value = said.partition(":")
    return value if label.lower().strip() in languages.words("fields.status") else said


def _is_status_of_title(statement: Statement, rest_of_title: str, *, follows_colon: bool) -> bool:
    word, standing = statement.status[:2]
    if statement.doubt == "label-only":
        return False
    if statement.points:
        return True
    if standing in ENDED and not statement.doubt and _DECISION_NOUNS.meaning(statement.rest):  # "Rejected approach"
        return True
    if statement.doubt == "everyday" and not rest_of_title.endswith("?") and (follows_colon or not word.isupper()):
        return False
    if answers_title(statement.status, rest_of_title) or WORDS.opening(without_signs(statement.rest)):
        return False
    if standing in ("superseded", "amended"):
        return statement.is_bare
    return not statement.rest.strip()[:1].isalnum() and statement.is_bare and not statement.names_a_thing


def answers_title(status: Status, title: str) -> bool:
    """True for "rejected" after "Unknown fields", and for "deprecated" after "Keep the old API"."""
    things = _THINGS.get(status.standing)
    return things is not None and not status.word.isupper() and things.are_in(title)


def banner(words: str, line: int, *, is_quoted: bool, is_bold: bool) -> Status | None:
    """In a paragraph above a file's first section, such as "> **Abandoned.**"."""
    statement, names_itself = _notice(Masked(words).text, line)
    if statement is None:
        return _stamp(words, line)
    if statement.status.standing in ("in-force", "unclear"):
        return None
    if names_itself or statement.points or statement.stands_alone:
        return statement.status
    stands_out = is_bold or statement.status.word.isupper()
    if statement.names_a_thing:
        return statement.status if is_quoted and statement.doubt != "everyday" else None
    if statement.doubt and statement.rest.strip()[:1].isalpha():  # "Deprecated in 2.0, the old API goes."
        return statement.status if stands_out and is_quoted else None
    is_unmistakable = not statement.doubt and "," not in statement.rest  # "Superseded by use-disk."
    return statement.status if stands_out or is_quoted or is_unmistakable else None


def _stamp(words: str, line: int) -> Status | None:
    """A status word in capitals that is a piece of a line by itself. Words of several standings are a legend."""
    pieces = [piece for text in words.split("\n") for piece in _BETWEEN_STAMPS.split(text)[1:]]
    statements = filter(None, (opening_statement(piece, line) for piece in pieces if piece.isupper()))
    stamps = [each.status for each in statements if each.stands_alone and each.doubt != "label-only"]
    standings = {stamp.standing for stamp in stamps}
    if standings == {"proposed"}:
        return stamps[0]
    if len(standings) == 1 and standings.issubset(ENDED):
        return stamps[0]._replace(standing="unclear")  # it may speak of what stands before it
    return None


def notice(words: str, line: int, *, is_first: bool, stands_out: bool) -> Status | None:
    """In a paragraph of a decision's own text. It has to point to a record or a date, or name the decision."""
    text = Masked(words).text
    starts = [0, *(end.end() for end in SENTENCE_END.finditer(text.rstrip(". ")))]
    if is_first and len(starts) == 1:
        starts += [remark.end() for remark in _CLOSING_REMARK.finditer(text)]
    for start in starts:
        statement, names_itself = _notice(text[start:], line)
        if statement is None or statement.status.standing not in (*ENDED, "amended"):
            continue
        if names_itself:
            return statement.status
        if statement.status.standing == "rejected" and not is_first:
            continue  # further down, that word opens an alternative
        opens_text = is_first and start == 0
        is_shouted = opens_text and (statement.status.word.isupper() or (stands_out and not statement.doubt))
        if statement.points or (is_shouted and statement.rest.lstrip()[:1] not in tuple(":—–-(")):
            return statement.status
    return None


def _notice(text: str, line: int) -> tuple[Statement | None, bool]:
    """The bare statement after "Update (2026-02-01): this decision was", and whether it has that subject."""
    text = after_lead_in(text)
    subject = ITSELF.opening(text)
    statement = opening_statement(text[subject.end :] if subject else text, line)
    if statement is None or not statement.is_bare or statement.doubt == "label-only":
        return None, False
    # A bare "This is deprecated" may speak of the code.
    return statement, subject is not None and (subject.meaning == "itself" or not statement.doubt)


def not_decided(value: str) -> Status | None:
    """For what follows "Decision:", such as "pending, ask legal". To put something off is a decision."""
    statement = opening_statement(value)
    if statement is None or statement.status.standing != "proposed" or statement.rest.strip()[:1].isalnum():
        return None
    is_a_choice = statement.doubt == "label-only" or _PUT_OFF.meaning(statement.status.word)
    return None if is_a_choice or not statement.is_bare else statement.status
