"""Finds where a decision's title ends. Every text here is masked, so no pattern matches inside code."""

import re
from functools import lru_cache

from whydocs.markdown.inline import mask_code
from whydocs.sources.fields.tags import TagSpan, run_before, run_from
from whydocs.text.patterns import lazy_pattern
from whydocs.text.sentences import ASIDE, FULL_STOP

# A dash between words. A hyphen is one only with room around it: "Cache — fast", "Cache -- fast".
DASH = lazy_pattern(r"[—―]|(?<=[\s\0])(?:–|-{1,3})(?=\s|$)")
# What stands between a title and its rationale.
SEPARATOR = lazy_pattern(
    r"""\s*(?:
        —— | [—–―：。] | [−→](?=\s)
      | -{2,3}(?!-) (?: (?<=\S--) | (?!\w) )    # "a--b" and "a -- b", but not " --flag"
      | -(?=\s|$) | :(?!:) | \.(?=\s|$)
    )\s*""",
    re.X,
)

_COLON = lazy_pattern(r":(?=\s|$)|：")
_BOLD_MARKS = {"**": lazy_pattern(r"\*{2,}"), "__": lazy_pattern(r"_{2,}")}
_AFTER_BOLD = " \xa0\t\n\0:.,;—–―：。，（(-"
_EMPTY_BOLD = "**** "


@lru_cache(maxsize=1024)  # several rules ask about each block
def opens_in_bold(paragraph: str) -> str | None:
    """The bold words that open a paragraph, if any do. This one takes unmasked text."""
    if paragraph[:2] not in _BOLD_MARKS:
        return None
    end = bold_end(mask_code(paragraph))
    return paragraph[2 : end - 2] if end else None


def bold_end(masked: str) -> int:
    """Where the opening bold run closes, or 0. Titles hold globs and `**kwargs`, so not every `**` counts."""
    marks = _BOLD_MARKS.get(masked[:2])
    if marks is None:
        return 0
    if masked.startswith(_EMPTY_BOLD):
        return 4
    chosen = 0  # the best end so far
    fallback = 0  # the first mark that could be the end, should none be right
    inner_runs = 0  # marks that opened inside the title and are not closed yet
    for mark in marks.finditer(masked, 3):
        start, end = mark.span()
        if masked[start - 1] == "\\" and end - start == 2:
            continue
        follows_space = masked[start - 1].isspace()
        following = masked[end : end + 1]
        can_close = following in _AFTER_BOLD
        if chosen and (follows_space or not can_close or DASH.search(masked, chosen, start)):
            break
        could_be_end = False
        if follows_space and following.strip():
            if not SEPARATOR.match(masked, end):
                inner_runs += 1
            could_be_end = not inner_runs
        elif can_close and inner_runs:
            inner_runs -= 1
            could_be_end = True
        elif can_close:
            chosen = end
            if _title_is_over(masked, end):
                break
        else:
            could_be_end = following.isalnum()
        if could_be_end and not fallback:
            fallback = end
    return chosen or fallback


def _title_is_over(masked: str, position: int) -> bool:
    """Whether nothing, a code span or a separator follows."""
    return masked[position : position + 2].strip() in ("", "\0", "\0\0") or bool(SEPARATOR.match(masked, position))


def plain_title_end(masked: str, tags: list[TagSpan]) -> int:
    """A title that is not bold runs to its tags or a dash, else a colon, but never past its first sentence."""
    outside_asides = masked
    if "(" in masked:
        outside_asides = ASIDE.sub(lambda aside: "x" * len(aside[0]), masked)
    end = _first_sentence_end(outside_asides, has_tags=bool(tags))
    if mark := DASH.search(outside_asides, 1, end) or _COLON.search(outside_asides, 1, end):
        end = mark.start()
    if closing := run_before(masked, tags, end):
        return len(masked[: closing[0].start].rstrip(" \t\n(["))
    if run_from(masked, tags, 0):
        return 0
    return end


def _first_sentence_end(text: str, *, has_tags: bool) -> int:
    stop = FULL_STOP.search(text)
    end = stop.start() if stop else len(text)
    # A tagged title may hold a wide full stop. Ending it there would make prose of the tag.
    wide = text.find("。", 1, end)
    return end if has_tags or wide < 0 else wide
