"""Splits a decision's words into its title, its tags and its rationale."""

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from whydocs.markdown.inline import code_spans, mask_code, unwrap
from whydocs.sources.fields.tags import (
    BETWEEN_TAGS,
    TagSpan,
    mentions_tag,
    run_before,
    run_from,
    tag_spans,
    without_spans,
)
from whydocs.sources.fields.title import DASH, SEPARATOR, bold_end, plain_title_end
from whydocs.text.patterns import lazy_pattern
from whydocs.text.sentences import ASIDE, FULL_STOP

# Plain words between a bold opening and a tag: "**Use** the disk `architectural: caching`".
_MORE_TITLE = lazy_pattern(r"(?:\s++\w[\w'’/-]*+)++\s++")
# What sets tags apart from the words before them: the end of a sentence or a line, a dash or a bracket.
_SET_APART = lazy_pattern(r"(?:(?<=[.!?。])|\s[—–-]+|(?:^|\n)[ \t]*[-*]?|(?=\s[(\[]))[ \t]*[(\[]?\Z")
_LONGEST_GAP = 20
# A "Decision:" label and a run of tags may each stand before the title.
_MOST_LEAD_INS = 2


class Wording(NamedTuple):
    title: str
    rationale: str
    tags: tuple[TagSpan, ...] = ()  # those between the title and the rationale
    loose_tags: tuple[TagSpan, ...] = ()  # those at the end, or beside a code span that is no tag

    @property
    def is_tagged(self) -> bool:
        return any(span.tag for span in self.tags)


class _Text(NamedTuple):
    text: str
    masked: str
    spans: list[tuple[int, int]]  # of code
    tags: list[TagSpan]

    @classmethod
    def of(cls, text: str) -> "_Text":
        if "`" not in text:
            return cls(text, text, [], [])
        spans = code_spans(text)
        return cls(text, mask_code(text, spans), spans, tag_spans(text, spans))


@lru_cache(maxsize=1024)  # finding, reading and numbering ask about the same words
def split_paragraph(text: str, lead_ins: int = _MOST_LEAD_INS) -> Wording:
    paragraph = _Text.of(text)
    bold = bold_end(paragraph.masked)
    if lead_ins and (start := _after_decision_label(paragraph, bold)):
        return split_paragraph(text[start:].lstrip(), lead_ins - 1)
    wording, title_end = _split(paragraph, bold)
    if lead_ins and not bold and not wording.title and wording.tags and wording.rationale:
        after_tags = split_paragraph(wording.rationale, lead_ins - 1)
        return after_tags._replace(tags=after_tags.tags + wording.tags)
    if len(paragraph.tags) == len(wording.tags):
        return wording
    others = _except(paragraph.tags, wording.tags)
    beside = _beside_title(paragraph, others, title_end)
    shorter, closing = _cut_ending(text, _except(others, beside))
    rest = _Text.of(without_spans(shorter, beside))
    words = _split(rest, bold_end(rest.masked))[0]
    return Wording(words.title, words.rationale, wording.tags, (*beside, *closing))


def split_heading(text: str) -> Wording:
    """A heading is all title, but for the tags that end it."""
    heading = _Text.of(text)
    if not heading.tags:
        return Wording(unwrap(text), "")
    closing = run_before(text, heading.tags, len(text))
    beside = _beside_title(heading, _except(heading.tags, closing), len(text))
    if closing:
        text = text[: closing[0].start].rstrip(" —–-:([")
    return Wording(unwrap(without_spans(text, beside)), "", tuple(closing), tuple(beside))


def split_opening(text: str) -> Wording:
    """The text under a heading is all rationale, but for the tags that open it."""
    if not text.startswith("`") or text.startswith("```"):
        return Wording("", text)
    first = _Text.of(text.partition("\n\n")[0])
    opening = run_from(first.text, first.tags, 0)
    beside = _beside_title(first, first.tags[len(opening) :], 0)
    text = without_spans(text, beside)
    if opening:
        text = text[opening[-1].end :]
        ends_line = text.lstrip(" \t").startswith("\n")
        separator = None if ends_line else SEPARATOR.match(text)
        text = text[separator.end() if separator else 0 :].lstrip()
    return Wording("", text, tuple(opening), tuple(beside))


def split_ending(text: str) -> Wording:
    """The blocks below a title are all rationale, but for the tags that end them."""
    above, gap, last = text.rpartition("\n\n")
    is_indented_code = last.startswith("    ")
    if is_indented_code or not mentions_tag(last):
        return Wording("", text)
    shorter, closing = _cut_ending(last, _Text.of(last).tags)
    rows_above = (above + gap).count("\n")
    loose_tags = tuple(span._replace(row=rows_above + span.row) for span in closing)
    return Wording("", (above + gap + shorter).rstrip(), (), loose_tags)


def _after_decision_label(paragraph: _Text, bold: int) -> int:
    """Where the text goes on after `**Decision**:` or `**Decision:**`. 0 if it has no such label."""
    words = paragraph.text[2 : bold - 2].lower() if bold else ""
    if words not in ("decision", "decision:"):
        return 0
    separator = SEPARATOR.match(paragraph.masked, bold)
    if separator is None:
        return bold if words.endswith(":") else 0
    return separator.end() if ":" in words + separator[0] else 0


def _split(paragraph: _Text, bold: int) -> tuple[Wording, int]:
    """Also returns where the title ends."""
    text, masked, _, tags = paragraph
    if bold:
        title, title_end = text[2 : bold - 2], bold
        tags = [span for span in tags if span.start >= bold]
        if tags and title[-1:] not in ".:?!" and _MORE_TITLE.fullmatch(masked, bold, tags[0].start):
            title, title_end = text[: tags[0].start], tags[0].start
    else:
        title_end = plain_title_end(masked, tags)
        title = text[:title_end]
    taken, rationale = _split_after_title(paragraph, title_end, tags)
    title = unwrap(title)
    # In "**Title:** why" the separator is inside the bold words.
    ends_in_separator = bold and title[-1:] in ":.：。" and not title.endswith("..")
    if ends_in_separator and not _separator_follows(masked, taken[-1].end if taken else title_end):
        title = title[:-1]
    return Wording(title, unwrap(rationale), tuple(taken)), title_end


def _separator_follows(masked: str, position: int) -> bool:
    return SEPARATOR.match(masked, position) is not None or not masked[position:].strip()


def _split_after_title(paragraph: _Text, title_end: int, tags: list[TagSpan]) -> tuple[list[TagSpan], str]:
    """The tags between title and rationale, and the rationale."""
    text, masked = paragraph.text, paragraph.masked
    taken = run_from(masked, tags, title_end)
    position = taken[-1].end if taken else title_end
    if taken and masked[position : position + 1] in (")", "]"):
        position += 1
    separator = SEPARATOR.match(masked, position)
    if separator is None:
        among_words = _tags_among_words(masked, title_end, position, tags)
        return taken + among_words, without_spans(text, among_words)[position:]
    # After a separator, tags count only if another one or nothing follows. Otherwise they open a sentence.
    further = run_from(masked, tags, separator.end())
    if further and _separator_follows(masked, further[-1].end):
        second = SEPARATOR.match(masked, further[-1].end)
        return taken + further, text[second.end() :] if second else ""
    return taken, text[separator.end() :]


def _tags_among_words(masked: str, title_end: int, position: int, tags: list[TagSpan]) -> list[TagSpan]:
    """The tags before the dash in "**Title** (D6) `tag` — why"."""
    dash = DASH.search(masked, position) if tags else None
    # The search for a full stop starts early enough to see one inside the bold words.
    if dash is None or FULL_STOP.search(masked, max(title_end - 3, 0), dash.start()):
        return []
    found = [span for span in tags if position <= span.start < dash.start()]
    if found and ASIDE.sub("", masked[found[-1].end : dash.start()]).strip(" \t\n\0,)]"):
        return []
    return found


def _beside_title(paragraph: _Text, tags: list[TagSpan], title_end: int) -> list[TagSpan]:
    """Those of the tags that are in an unbroken row of code spans where the title ends."""
    masked = paragraph.masked
    rows: list[tuple[int, int]] = []
    for start, end in paragraph.spans:
        if rows and BETWEEN_TAGS.fullmatch(masked, rows[-1][1], start):
            start = rows.pop()[0]
        rows.append((start, end))
    rows = [row for row in rows if _is_at_title_end(masked, *row, title_end)]
    return [span for span in tags if any(start <= span.start < end for start, end in rows)]


def _is_at_title_end(masked: str, start: int, end: int, title_end: int) -> bool:
    if start <= title_end:
        return title_end <= end or BETWEEN_TAGS.fullmatch(masked, end, title_end) is not None
    if BETWEEN_TAGS.fullmatch(masked, title_end, start):
        return True
    # "**Title** — `owner: ops` `tag` — why"
    return bool(SEPARATOR.fullmatch(masked, title_end, start) and SEPARATOR.match(masked, end))


def _cut_ending(text: str, tags: list[TagSpan]) -> tuple[str, list[TagSpan]]:
    """The text and the tags that end it. Tags that are part of a sentence stay in it, and so do misspelt ones."""
    run = run_before(text, tags, len(text.rstrip(" \t\n.。")))
    # A code fence is no tag, and nor is a blank such as `architectural: <capability>`.
    closing = [span for span in run if not span.written.startswith("```") and "<" not in span.written]
    if not closing or not all(span.tag for span in closing):
        return text, closing
    start = closing[0].start
    gap = _SET_APART.search(text, max(start - _LONGEST_GAP, 0), start)
    return text[: gap.start()] if gap else text, closing


def _except(tags: list[TagSpan], taken: Sequence[TagSpan]) -> list[TagSpan]:
    starts = {span.start for span in taken}
    return [span for span in tags if span.start not in starts]
