"""Reads the label that an author puts before a decision: `D3:`, `Decision 2a —`, `G1.` or `决策 1：`."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

from whydocs.languages import pattern_of
from whydocs.sources.fields.title import opens_in_bold
from whydocs.text.patterns import lazy_pattern

_CHINESE_DIGITS = "一二三四五六七八九十"

# "3", "2a" or "1.2"
_NUMBER = r"\d{1,6}+[a-z]?+(?:\.\d{1,3}+)*+"
# What ends a label. Narrow punctuation needs room after it, so that "D3.js" and "D1–D7" have no label.
_END = r"""(?:
    [.:)]?\ ?(?:——|[—–―·](?![A-Z]?\d))
  | [.:)](?![!-~])
  | \ --?(?=\s|$)
  | \ ?[：、．）]
)\s*"""
# "(revised)" in "D3 (revised): …"
_REMARK = r"(?:\ ?(?P<remark>[(（][^()（）\n]{1,60}[)）]))?"
# The word that opens a label: "Decision" or "Key design decision".
_DECISION = lazy_pattern(rf"(?:{pattern_of('headings.qualifiers')} ?){{0,3}}{pattern_of('headings.decision')}", re.I)
# What follows that word: " 3", " B:" or ":".
_AFTER_DECISION = [
    lazy_pattern(pattern, re.X)
    for pattern in (
        rf"[\s\#]*(?P<label>(?:[A-Z]{{1,3}}-?)?{_NUMBER})(?:{_REMARK}{_END}|\ +|$)",
        rf"\ ?(?P<label>(?<=\ )[A-Z]|[{_CHINESE_DIGITS}]|){_REMARK}\ ?{_END}",
    )
]
# "D3 " or "ADR-004: "
_SHORT = lazy_pattern(
    rf"(?P<label>(?:(?P<d>[Dd]-?)|(?:ADR|DEC|[ADKT]D|DR)[\ -]?){_NUMBER})(?:{_REMARK}{_END}|$|(?(d)\ +|(?!)))", re.X
)
# "3. ", "2a) ", "二、". Four digits are a year, unless they start with a zero.
_COUNTING = lazy_pattern(rf"(?P<label>(?![1-9]\d{{3}}){_NUMBER}|[{_CHINESE_DIGITS}]){_REMARK}{_END}", re.X)
# "2026-01-05 (Ana): ". It counts nothing, and is kept as a remark.
_DATED = lazy_pattern(r"(?P<date>\d{4}-\d\d-\d\d)" + _REMARK + _END, re.X)
# "G1 — ", "B. " and "4.1 ". One such opening may be part of a title, as in "S3: one bucket".
_IN_SERIES = lazy_pattern(
    rf"""(?P<label>
        (?P<letters>[A-Z]{{1,4}})-?{_NUMBER} | [A-Z](?=[.):]\ \S) | \d{{1,2}}\.\d{{1,2}}(?=\ )
    )(?:{_REMARK}{_END}|(?(letters)(?!)|\ +))""",
    re.X,
)
# What may stand before a label: the start of struck text, or an emoji.
_DECORATION = lazy_pattern(r"~~(?=\w)|[\u2600-\u27bf\U0001f300-\U0001faff]\ufe0f? (?=\w)")
_WHOLE_NUMBER = lazy_pattern(r"\D*(\d+)")
_BARE_NUMBER = lazy_pattern(r"(?:[Dd]-?)?\d+")


class Label(NamedTuple):
    rest: str  # the text after it
    written: str = ""  # such as "D3" or "2a"; empty after a bare "Decision:"
    number: int = 0  # 0 unless it counts in whole numbers
    names_decision: bool = False  # true for "D3" and "Decision:", but not for "3."
    remark: str = ""

    def shown_beside(self, number: int) -> str:
        """Nothing where it only repeats the decision's number."""
        is_bare = _BARE_NUMBER.fullmatch(self.written) or self.written in _CHINESE_DIGITS
        return "" if is_bare and self.number == number else self.written

    def is_set_off(self, text: str) -> bool:
        """Whether punctuation ends the label in the text that it was read from."""
        return not text[: len(text) - len(self.rest)].rstrip()[-1:].isalnum()


LabelReader = Callable[[str], Label | None]


@lru_cache(maxsize=1024)  # finding and reading ask about the same lines
def read_label(text: str, series: frozenset[str] = frozenset()) -> Label | None:
    """`series` is what `find_series` found among the text's siblings."""
    if decorated := _DECORATION.match(text):
        label = read_label(text[decorated.end() :], series)
        # A struck decision stays struck: "~~D3: Use Redis~~" has the title "~~Use Redis~~".
        if label and decorated[0] == "~~":
            return label._replace(rest=f"~~{label.rest}")
        return label
    if word := _DECISION.match(text):
        for pattern in _AFTER_DECISION:
            if found := pattern.match(text, word.end()):
                return _label(found, names_decision=True)
    if found := _SHORT.match(text):
        return _label(found, names_decision=True)
    if found := _COUNTING.match(text):
        return _label(found, names_decision=False)
    if (found := _DATED.match(text)) and text[found.end() :]:
        remark = " ".join(filter(None, [f"({found['date']})", found["remark"]]))
        return Label(text[found.end() :], remark=remark)
    if series and (found := _IN_SERIES.match(text)) and _series_of(found) in series:
        return _label(found, names_decision=False)
    return None


def without_label(paragraph: str, label_of: LabelReader) -> tuple[str, Label]:
    """The label may stand inside the paragraph's bold opening, or be all of that."""
    bold = opens_in_bold(paragraph)
    label = label_of(paragraph if bold is None else bold)
    if bold is None:
        return (label.rest, label) if label else (paragraph, Label(paragraph))
    after_bold = paragraph[len(bold) + 4 :]
    if label is None and after_bold.lstrip()[:1] in (":", "：", "—"):  # "**G1**: …"
        label = label_of(f"{bold}:")
    if label is None:
        return paragraph, Label(bold)
    if label.rest:
        return f"**{label.rest}**{after_bold}", label
    return after_bold.lstrip(" :.—–-：").lstrip(), label


def find_series(texts: Iterable[str]) -> frozenset[str]:
    """The ways of counting that several of the texts open with."""
    openings = {found["label"]: _series_of(found) for found in map(_IN_SERIES.match, texts) if found}
    uses = Counter(openings.values())
    return frozenset(series for series in uses if uses[series] > 1)


def _series_of(found: re.Match[str]) -> str:
    if found["letters"]:
        return found["letters"]
    return "1.1" if "." in found["label"] else "a"


def _label(found: re.Match[str], *, names_decision: bool) -> Label:
    written = found["label"]
    number = 0
    if whole := _WHOLE_NUMBER.fullmatch(written):
        number = int(whole[1])
    elif written:
        number = _CHINESE_DIGITS.find(written) + 1
    return Label(found.string[found.end() :], written, number, names_decision, found["remark"] or "")
