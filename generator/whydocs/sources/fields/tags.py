"""Tags: the code spans that tie a decision to a capability, or to a decision that it changes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import NamedTuple, get_args

from whydocs.markdown.inline import unwrap
from whydocs.markdown.tree import Tree
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.escapes import unescape
from whydocs.model.records import Decision, Tag, TagKind
from whydocs.text.patterns import lazy_pattern

# No two kinds start with the same two letters.
_KINDS: dict[str, TagKind] = {"ar": "architectural", "su": "supersedes", "am": "amends"}

_TAG = lazy_pattern(r"(architectural|supersedes|amends)\s*:(.*)", re.I | re.S)

# How a tag opens, rightly or with a slip.
_OPENING = r"""(?:
    (?: a[rch]{2,3}i?t[ei]\w*+ | archi? | capability ) \s*+ [:：]   # achitectural:, arch:
    | super?[cs]+e+d[\w-]*+ (?:\ by)? \s*+ [:：]                    # supercedes:, superseded by:
    | (?: architectural | supersedes ) [ =]++                      # no colon
    | amends \s*+ :
    | amm?end[\w-]*+ (?:\ by)? (?: \s*+[:：] | [ =] )               # ammends:, amended-by:
      (?= [^`\#]{0,300}+ \# )                                      # but not "amend: true"
)"""
_MISSPELT_TAG = lazy_pattern(rf"{_OPENING} \s*+ (?P<value>\S+)", re.I | re.X)
_OPENING_OF_SPAN = lazy_pattern(rf"` \s*+ {_OPENING}", re.I | re.X)
_SAYS_BY = lazy_pattern(r"\w+[ _-]?by\b", re.I)  # "superseded-by"

# Another verb in place of a tag's: `replaces: add-cache#plan/D1`, `refined-by: ADR-4`.
_OTHER_WORD = lazy_pattern(
    r"""` (?= [a-z_\ -]++ [:：] )  # which few code spans pass
    (?: (?P<whole> replac|overrid+|overrul|overturn|revers|revert|revok|obsolet|deprecat|retir|cancel+|undo )
           | updat|modifi|chang|revis|refin|narrow|extend|correct|adjust
    ) (?:e?[sdn]?) (?P<by>[ _-]by)? \ ?[:：]\ ? (?P<value> [\w:/.-]+\#[\w/.-]+ | ADR[ -]?\d+ ) [^`\n]* `""",
    re.I | re.X,
)

# What may stand between two tags: ", ", ") (" or " and ".
BETWEEN_TAGS = lazy_pattern(r"[\s,;()\[\]]*(?:and\s+)?")

# A tag's words, wherever the backticks are: "architectural: `caching`".
_MENTION = lazy_pattern(r"(`?)(architectural|supersedes|amends)(`?)[ \t]*:\s*`?([\w/#-]+)", re.I)
# The colon of each. A search that starts from a fixed character is many times faster.
_COLON_OF_MENTION = lazy_pattern(
    f":(?:{'|'.join(f'(?<={kind}{end})' for kind in get_args(TagKind) for end in (':', '`:'))})", re.I
)
_SENTENCE_GOES_ON = lazy_pattern(r"`?\)?(?:[.,;]|\s?[^\W\d]|\s\()")


class TagSpan(NamedTuple):
    start: int
    end: int
    row: int  # how many lines of its text stand above it
    written: str
    tag: Tag | None  # None for a misspelt one, such as `architecture: caching`


def mentions_tag(text: str) -> bool:
    """A quick test. Text that fails it holds no tag, not even a misspelt one."""
    return _OPENING_OF_SPAN.search(text) is not None


def tag_spans(text: str, spans: list[tuple[int, int]]) -> list[TagSpan]:
    """Those of the code spans that are tags or misspelt tags."""
    found = []
    row = position = 0
    for start, end in spans:
        content = text[start:end].strip("`").strip()
        if content[:1] not in "aAsScC":
            continue
        match = _TAG.fullmatch(content)
        if match or _MISSPELT_TAG.fullmatch(content):
            row += text.count("\n", position, start)
            position = start
            tag = Tag(_KINDS.get(content[:2].lower(), "supersedes"), unescape(unwrap(match[2]))) if match else None
            found.append(TagSpan(start, end, row, text[start:end], tag))
    return found


def without_spans(text: str, tags: list[TagSpan]) -> str:
    for span in reversed(tags):
        before, after = text[: span.start].rstrip(" ,"), text[span.end :]
        text = before + after if before else after.lstrip(" ,")
    return text


def run_from(text: str, candidates: list[TagSpan], position: int) -> list[TagSpan]:
    """The tags that follow one another from a position on."""
    run = []
    for span in candidates:
        if span.start < position:
            continue
        if not BETWEEN_TAGS.fullmatch(text, position, span.start):
            break
        run.append(span)
        position = span.end
    return run


def run_before(text: str, candidates: list[TagSpan], position: int) -> list[TagSpan]:
    """The tags that follow one another up to a position."""
    run = []
    for span in reversed(candidates):
        if span.end > position:
            continue
        if not BETWEEN_TAGS.fullmatch(text, span.end, position):
            break
        run.append(span)
        position = span.start
    return run[::-1]


def attach_tags(decision: Decision, tags: Sequence[TagSpan], loose: Sequence[TagSpan], line: int) -> list[Diagnostic]:
    """Gives the decision the tags of a text that starts on `line`, and returns a finding for each misspelt one.

    Among the `loose` ones, which stand outside a tag's usual place, `arch: arm64` may be no tag at all.
    """
    placed = list(zip(decision.tags, decision.tag_lines, strict=True))
    findings = []
    for code, spans in (("misspelt-tag", tags), ("unread-tag", loose)):
        for span in spans:
            if span.tag:
                placed.append((span.tag, line + span.row))
            else:
                findings.append(_misspelt(code, span, line + span.row))
    _store_tags(decision, placed)
    return findings


def _store_tags(decision: Decision, placed: list[tuple[Tag, int]]) -> None:
    """The first capability and the first `supersedes:` have fields of their own."""
    first: dict[TagKind, tuple[Tag, int]] = {}
    further = []
    for tag, line in placed:
        if tag.kind == "amends" or tag.kind in first:
            further.append((tag, line))
        else:
            first[tag.kind] = (tag, line)
    in_fields = []
    if "architectural" in first:
        decision.capability = first["architectural"][0].value
        in_fields.append(first["architectural"])
    if "supersedes" in first:
        decision.supersedes = first["supersedes"][0].value
        in_fields.append(first["supersedes"])
    decision.further_tags = tuple([tag for tag, _ in further])
    decision.tag_lines = tuple([line for _, line in in_fields + further])


def _misspelt(code: str, span: TagSpan, line: int) -> Diagnostic:
    written = unwrap(span.written)
    content = written.strip("` ")
    kind = _KINDS.get(content[:2].lower(), "architectural")
    advice = _advice(kind, says_by=bool(_SAYS_BY.match(content)))
    parts = _MISSPELT_TAG.match(content)
    return diagnose(code, line, f"{written} is not a tag; {advice}", subject=parts["value"] if parts else "")


def _advice(kind: str, *, says_by: bool) -> str:
    if not says_by:
        return f"did you mean `{kind}: …`?"
    article = "a" if kind == "supersedes" else "an"
    return f"put {article} `{kind}:` tag on the newer decision instead"


def misplaced_tags(tree: Tree, decisions: Iterable[Decision], *, has_link_fields: bool = False) -> list[Diagnostic]:
    """All that looks like a tag and was not read as one. With `has_link_fields`, "Supersedes: ADR-3" is none.

    A finding with a subject is reported only if that names something real.
    """
    read: Counter[tuple[str, int]] = Counter()
    for decision in decisions:
        if decision.tag_lines:
            read.update((tag.kind, line) for tag, line in zip(decision.tags, decision.tag_lines, strict=True))
    text = "\n".join(tree.lines)
    if len(_COLON_OF_MENTION.findall(text)) <= read.total() and not _OTHER_WORD.search(text):
        return []
    quoted = tree.quoted_lines()
    found = []
    for line, (words, below) in enumerate(pairwise([*tree.lines, ""]), 1):
        is_quoted = line - 1 in quoted
        names_a_kind = any(map(words.lower().__contains__, _KINDS.values()))
        for mention in _MENTION.finditer(words) if names_a_kind else ():
            kind = mention[2].lower()
            read[kind, line] -= 1
            if read[kind, line] < 0 and (_is_span(mention) or not has_link_fields):
                found.append(_unread(mention, line, below, is_quoted=is_quoted))
        for span in _OTHER_WORD.finditer(words):
            advice = _advice("supersedes" if span["whole"] else "amends", says_by=bool(span["by"]))
            code = "misplaced-tag" if is_quoted else "unread-tag"
            found.append(diagnose(code, line, f"{span[0]} is not a tag; {advice}", subject=span["value"]))
    return found


def _is_span(mention: re.Match[str]) -> bool:
    return bool(mention[1]) and not mention[3]


def _unread(mention: re.Match[str], line: int, below: str, *, is_quoted: bool) -> Diagnostic:
    words, value, is_span = mention.string, mention[4], _is_span(mention)
    end = max(words.find("`", mention.end()), mention.end()) if is_span else mention.end()
    is_blank = "<" in words[mention.start() : end]
    is_in_title = is_span and (words.startswith("#") or words.count("**", 0, mention.start()) % 2 == 1)
    is_example = (
        is_quoted or is_blank or (not is_in_title and _SENTENCE_GOES_ON.match(f"{words} {below.lstrip()}", end))
    )
    code, effect = ("misplaced-tag", "is prose") if is_example else ("unread-tag", "has no effect")
    place = "a tag is a code span after a decision's title, or at the end of its item"
    subject = "" if is_span and not is_quoted and not is_blank else value
    return diagnose(code, line, f"'{mention[2].lower()}: {value}' {effect} here; {place}", subject=subject)
