"""Reads where a record says that it supersedes or amends another, or the other way round.

Most mentions of another record only cite it. A link needs a verb, this record as its subject, and the other as its
object. A false link is worse than a missed one.
"""

import re
from collections.abc import Iterator
from functools import cache
from typing import Literal

from whydocs import languages
from whydocs.model.links import LinkKind
from whydocs.model.record_ids import parse_id
from whydocs.model.stated_links import StatedLink
from whydocs.sources.fields.limits import CLAUSE_END, PARTLY, is_limited
from whydocs.sources.fields.mentions import MARK, Masked
from whydocs.sources.fields.phrases import Found, Phrases, without_signs
from whydocs.sources.fields.wording import LINK, LINK_START, without_links
from whydocs.text.dates import DATE
from whydocs.text.patterns import lazy_pattern
from whydocs.text.sentences import ASIDE, SENTENCE_END

# In a "field" any clause is about the record. In its "head", one that opens a sentence is.
Place = Literal["field", "head", "prose"]

VERB_LISTS = ("links.supersedes", "links.superseded-by", "links.amends", "links.amended-by")
_GAP = "…"  # in a verb such as "löst … ab", the place of the other record

VERBS = Phrases(*VERB_LISTS)
ITSELF = Phrases("grammar.itself", "grammar.this")
_SUBJECTS = Phrases("grammar.itself", "grammar.this", "links.subjects")
NOTHING = Phrases("labels.nothing", "grammar.no-value")
_FILLERS = Phrases("grammar.fillers", "parts.partly", "parts.wholly")
_LEAD_INS = Phrases("grammar.lead-ins", "grammar.fillers", "parts.partly", "parts.wholly", "status.retired")
_THIS_RECORD = Phrases("grammar.itself")
_THIS = Phrases("grammar.this")
_CONDITIONS = Phrases("links.conditions")
_DENIALS = Phrases("links.denials")
_AND = Phrases("grammar.and")
_WHOLE = Phrases("links.whole", "parts.wholly", "links.before-a-record")
_BEFORE_A_RECORD = Phrases("links.before-a-record", "links.whole")
_CITES = Phrases("links.cites", "labels.nothing", "grammar.verbs")
_PIECES = Phrases("parts.pieces")
_ELSEWHERE = Phrases("links.elsewhere")
_REPLACED = Phrases("status.superseded", "status.amended")
_TOLD_END = Phrases("links.superseded-by", "status.superseded", "status.retired")
_SEE = Phrases("grammar.see", "parts.partly")

_STATEMENT_END = lazy_pattern(rf"{SENTENCE_END.pattern}|[;·•](?!\s*{MARK.pattern})|\n(?=[A-Z][a-z])", re.M)
# "Superseded on 2024-01-31 by", "Supersedes (in part):"
_INSIDE_A_VERB = lazy_pattern(r" (?:on |in )?\d{4}[\d-]*(?= by\b)| \([^()]{1,40}\)(?= by\b|:)")
_BETWEEN_OBJECTS = lazy_pattern(rf"[,;&+/·•]|(?<={MARK.pattern})\s*(?={MARK.pattern})")
_SLUG = lazy_pattern(r"(?=.*[^\W\d_])\w+(?:[-./]\w+)+")  # "use-a-disk", but no date
_LONGEST_SUBJECT = 300
_LONGEST_LEAD_IN = 80
_LONGEST_STATEMENT = 2000


def links_in(words: str, line: int, place: Place) -> list[StatedLink]:
    """`words` is the wording of a paragraph or a value that starts on `line`."""
    masked = Masked(LINK.sub(_verb_before_link, words))
    if not MARK.search(masked.text):
        return []
    text = _INSIDE_A_VERB.sub(lambda inside: " in part" if PARTLY.are_in(inside[0]) else "", _verbs_first(masked.text))
    links = []
    for verb in VERBS.all_in(text):
        subject = _STATEMENT_END.split(text[max(0, verb.start - _LONGEST_SUBJECT) : verb.end])[-1]
        after = text[verb.end : verb.end + _LONGEST_STATEMENT]
        verb_line = line + text.count("\n", 0, verb.start)
        for kind, is_from_old, named in _stated_by(verb, subject.removesuffix(verb.written), after, place):
            mention = masked.mention(named[0])._replace(written=masked.unmasked(named))
            links.append(StatedLink(kind, is_from_old, verb_line, *mention))
    return links


def _stated_by(verb: Found, subject: str, after: str, place: Place) -> Iterator[tuple[LinkKind, bool, str]]:
    """For each link: its kind, whether this is the old record, and the text from the other record on."""
    clause = CLAUSE_END.split(_with_commas(subject))[-1]
    if _CONDITIONS.are_in(_LEAD_INS.skip(subject)) or _DENIALS.are_in(clause):
        return
    kind = _kind_of(verb, f"{clause} {verb.written}")
    is_passive = verb.meaning.endswith("-by")
    if is_passive and MARK.search(subject):
        # "ADR-3 is superseded by this ADR" is a link of this record. "ADR-3 (superseded by ADR-4)" is not.
        other, *more = MARK.finditer(subject)
        if _THIS_RECORD.opening(after.lstrip()) and not more:
            before, between = subject[: other.start()], ASIDE.sub("", subject[other.end() :])
            names_a_piece = _WHOLE.skip(before) or _FILLERS.skip(between)
            yield "amends" if names_a_piece or is_limited(after) else kind, False, other[0]
        return
    extent = _extent(subject, clause, verb, place)
    for named, is_a_part in _objects(after, is_passive) if extent else ():
        yield "amends" if is_a_part or extent == "part" else kind, is_passive, named


def links_in_status(value: str, line: int) -> list[StatedLink]:
    """A status that opens with "Superseded by" names its successor as a field does, also by a slug or a title."""
    links = links_in(_with_by(value), line, "field")
    words = without_signs(value)
    verb = VERBS.opening(words)
    if links or verb is None or not verb.meaning.endswith("-by"):
        return links
    name = _STATEMENT_END.split(words[verb.end :].lstrip(" :"))[0].partition(" (")[0]
    return links_in_field(verb.written, name, line)


def _with_by(value: str) -> str:
    """From "Superseded (see ADR-9)", in any language, to "superseded by ADR-9)"."""
    words = without_signs(value) if not value.startswith(LINK_START) else value
    word = _REPLACED.opening(words)
    if word is None or (VERBS.opening(words) and not VERBS.meaning(word.written)):
        return value
    rest = words[word.end :]
    pointer = Masked(rest).text
    is_a_verb = VERBS.ending(word.written) and MARK.match(pointer.lstrip(" :"))
    if is_a_verb or not MARK.match(_SEE.skip(pointer)):
        return value
    is_partial = word.meaning == "amended" or PARTLY.are_in(MARK.split(pointer)[0])
    for see in _SEE.all_in(MARK.split(pointer)[0]):
        rest = rest.replace(see.written, "", 1)
    return f"{'amended' if is_partial else 'superseded'} by {rest.lstrip(' .,;:(（→—–-')}"


def is_link_label(label: str) -> bool:
    """Such as "supersedes" or "partly amended by"."""
    return VERBS.meaning(_FILLERS.skip(label)) is not None or VERBS.meaning(label) is not None


def links_in_field(label: str, value: str, line: int) -> list[StatedLink]:
    """The label says that the value names records, so a bare number or any other name does."""
    value = re.sub(r"(?:^|(?<=, ))#?(?=\d{1,4}[a-z]?(?:,|$))", "ADR-", value)
    if links := links_in(f"{label} {value}", line, "field"):
        return links
    verb = next(VERBS.all_in(label), None)
    names = without_signs(without_links(value))
    if verb is None or not names or _is_placeholder(value, names):
        return []
    kind = _kind_of(verb, label)
    slugs = [name.strip() for name in names.split(",")]
    if all(map(_SLUG.fullmatch, slugs)):
        return [StatedLink(kind, verb.meaning.endswith("-by"), line, slug, slug, parse_id(slug)) for slug in slugs]
    # "Updated by: the platform team" speaks of no record.
    return [StatedLink(kind, verb.meaning.endswith("-by"), line, names)] if kind == "supersedes" else []


def _is_placeholder(value: str, names: str) -> bool:
    """True for "{link}", "ADR-XXXX" and "none so far", but not for the slug "no-cache"."""
    nothing = NOTHING.opening(names) or _DENIALS.opening(names)
    says_nothing = nothing is not None and not names[nothing.end :].startswith("-")
    return says_nothing or value[0] in "{<[_" or "xx" in names.lower()


def _verb_before_link(link: re.Match[str]) -> str:
    """Reads "[Superseded by ADR-5](file)" as "Superseded by [ADR-5](file)"."""
    verb = VERBS.opening(link["text"])
    if verb is None or not verb.meaning.endswith("-by"):
        return link[0]
    return f"{verb.written} {LINK_START}{link[0][verb.end + 1 :].lstrip()}"


def _verbs_first(text: str) -> str:
    """Where a language puts the verb around or after the record, an English one is put before it."""
    for meaning, ending, pattern in _verbs_with_gaps():
        if ending not in text:
            continue
        for found in reversed(list(re.finditer(pattern, text))):
            between = " ".join(found.groups())
            # With anything else in the gap, a passive verb may have the other record as its subject.
            if meaning.endswith("-by") and _FILLERS.skip(MARK.sub("", ASIDE.sub("", between))):
                continue
            text = f"{text[: found.start()]} {meaning} {between}. {text[found.end() :]}"
    return text


@cache
def _verbs_with_gaps() -> list[tuple[str, str, str]]:
    """Each with its meaning, its last word and its pattern. One with more gaps is tried first."""
    any_words = r"[^.。;\n\ue000-\uf8ff]{0,60}?"
    records = rf"((?:\w{{1,3}} )?{MARK.pattern}(?:[\s,]*{MARK.pattern})*{any_words})"
    verbs = [(verb, name) for name in VERB_LISTS for verb in languages.words(name) if _GAP in verb]
    found = []
    for verb, name in sorted(verbs, key=lambda each: (-each[0].count(_GAP), -len(each[0]), each)):
        before, *after = (re.escape(part.strip()) for part in verb.split(_GAP))
        pattern = rf"(?i){before}\s*{records}\s*{f'({any_words})'.join(after)}(?!\w)"
        found.append((name.partition(".")[2], verb.rpartition(_GAP)[2].strip(), pattern))
    return found


def _extent(subject: str, clause: str, verb: Found, place: Place) -> Literal["whole", "part"] | None:
    """How much of this record is the verb's subject. `clause` is the last clause of what stands before the verb."""
    is_passive = verb.meaning.endswith("-by")
    if _is_itself(clause):
        return "whole"
    if not _without_lead_in(subject):
        # In the middle of a record, a bare "Superseded by …" is about the passage that it stands in.
        return "part" if place == "prose" and is_passive else "whole"
    if not _without_lead_in(clause):  # "Accepted, and replaces", "This ADR amends ADR-2 and replaces"
        first_subject = subject[: next(VERBS.all_in(subject), verb).start]
        return "whole" if place == "field" or _is_itself(first_subject) else None
    # "The retry rule of this ADR is superseded by"
    names_a_part = place != "prose" or _THIS.opening(without_signs(subject)) or _THIS_RECORD.are_in(clause)
    return "part" if is_passive and names_a_part else None


def _kind_of(verb: Found, words: str) -> LinkKind:
    return "amends" if verb.meaning.startswith("amend") or PARTLY.are_in(words) else "supersedes"


def _is_itself(subject: str) -> bool:
    """True for "This ADR has now been"."""
    subject = _LEAD_INS.skip(subject)
    itself = _SUBJECTS.opening(subject)
    return itself is not None and not _FILLERS.skip(subject[itself.end :])


def _without_lead_in(subject: str) -> str:
    """Nothing is left of "Update 2024-01-31: now"."""
    return _LEAD_INS.skip(DATE.sub("", subject))


def _with_commas(text: str) -> str:
    """At the same length, with a comma for each "and"."""
    for found in _AND.all_in(text):
        text = text[: found.start] + ",".rjust(len(found.written)) + text[found.end :]
    return text


def _objects(text: str, is_from_old: bool) -> Iterator[tuple[str, bool]]:
    """Each record that is listed after a verb, with the words after it, and whether only a part is meant."""
    listing = _with_commas(_listing(text))
    remarks_end = _next_verb(text, len(listing))
    start, is_first = 0, True
    for item in _BETWEEN_OBJECTS.split(listing):
        mark = MARK.search(item)
        if mark is None:
            if is_first and _CITES.are_in(item):
                return
            continue
        before, after = item[: mark.start()], item[mark.end() :].strip()
        at = text.index(mark[0], start)
        following = MARK.search(listing, at + 1) or MARK.search(text, len(listing), remarks_end)
        named = text[at : following.start() if following else remarks_end]
        is_a_piece = _PIECES.opening(after) is not None
        is_limited_after = is_limited(named)
        # In "…, and ADR-4 has the rest" a new sentence begins.
        goes_on = not is_first and after[:1].islower() and not is_a_piece and not is_limited_after
        if not _leads_to_record(before) or goes_on or _ELSEWHERE.are_in(after) or _DENIALS.opening(after):
            return
        is_an_adjective = bool(before.strip()) and after[:1].islower() and _WHOLE.skip(after) != ""
        names_a_piece = is_a_piece or is_an_adjective or _WHOLE.skip(text[at - len(before) : at]) != ""
        yield named, is_limited_after or PARTLY.are_in(before) or (names_a_piece and not is_from_old)
        start, is_first = at, False


def _listing(text: str) -> str:
    """Up to the end of the statement or the next verb, with asides blanked. "(ADR-9)" alone is no aside."""
    first = MARK.search(text)

    def blanked(aside: re.Match[str]) -> str:
        is_the_object = first and aside.start() + 1 == first.start()
        return f" {aside[0][1:-1]} " if is_the_object else " " * len(aside[0])

    text = ASIDE.sub(blanked, text)
    return _STATEMENT_END.split(text[: _next_verb(text, 0)])[0].partition(")")[0]


def _next_verb(text: str, start: int) -> int:
    """Where it starts, with a "partly" before it."""
    at = next((verb.start for verb in VERBS.all_in(text) if verb.start >= start), None)
    partly = PARTLY.ending(text[:at]) if at else None
    return partly.start if partly else len(text[:at])


def _leads_to_record(before: str) -> bool:
    """True for "the retry rule of", but not for "the queue, as required by" or "RFC"."""
    words = without_signs(before)
    if not words or before.endswith("  ") or not _FILLERS.skip(words):
        return True
    is_joined = _BEFORE_A_RECORD.ending(words.rstrip(" :[")) is not None
    return is_joined and len(words) <= _LONGEST_LEAD_IN and not _CITES.are_in(words)


def may_state_link(markdown: str) -> bool:
    """A quick test. Text that fails it states none."""
    return VERBS.are_in(markdown.replace("*", "")) or _may_have_verb_with_gaps(markdown)


def may_name_successor(markdown: str) -> bool:
    """The same for what became of the record itself."""
    return _TOLD_END.are_in(markdown) or _may_have_verb_with_gaps(markdown)


def _may_have_verb_with_gaps(markdown: str) -> bool:
    return any(map(markdown.__contains__, _telling_parts()))


@cache
def _telling_parts() -> set[str]:
    """The longest part of each verb with gaps, without a first letter that may be a capital."""
    verbs = [verb for name in VERB_LISTS for verb in languages.words(name) if _GAP in verb]
    parts = {max(map(str.strip, verb.split(_GAP)), key=len) for verb in verbs}
    parts = {part[1:] if part.islower() else part for part in parts}
    return {part for part in parts if not any(other in part for other in parts - {part})}
