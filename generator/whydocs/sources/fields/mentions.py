"""Finds the records that a text names, and puts one character in the place of each, whatever its form."""

import re
from typing import NamedTuple
from urllib.parse import unquote

from whydocs import languages
from whydocs.model.record_ids import PREFIX, RECORD_ENDINGS, RecordId, parse_id
from whydocs.sources.fields.wording import LINK, without_links
from whydocs.text.patterns import lazy_pattern

_FIRST_MARK, _MOST_MENTIONS = 0xE000, 6400
MARK = lazy_pattern("[\ue000-\uf8ff]")  # Unicode leaves these characters to private use

_ENDING = languages.any_of(RECORD_ENDINGS)
_MENTION = lazy_pattern(
    rf"""{LINK.pattern}
    | (?<![\w./:-]) (?P<reference> [\w./:-]++ \# (?:[\w-]+/)? D\d+ | (?a:[\w.-]++) :[A-Z]+-\d+ )  # add-cache#plan/D1
    | (?<![\w./:-]) (?P<file> [\w./:%-]+ {_ENDING} \b )                                      # adr/0003-cache.md
    | (?<![A-Za-z\d.§\#-])
      (?P<id> (?i:ADRs?) [\s_\#-]{{0,2}} (?:[A-Z]+-)? \d+ [a-z]?                             # ADR 3, ADR-API-003
            | {PREFIX} - \d+ [a-z]?                                                          # OPS-001
            | D-?\d+ [a-z]? | (?i:decision) \ \#? \d+                                        # D3
            | 0\d{{2,4}} [a-z]? )                                                            # 0003
      (?! [A-Za-z\d] | [.-]\d ) (?P<slug> -[a-z][\w-]+ )?""",
    re.X,
)
_SEVERAL = lazy_pattern(r"\bADRs\s+(?:\d{1,4}(?:,? and |, | ?[/&] ?))+\d{1,4}\b")  # "ADRs 3, 4 and 5"
_RANGE_SIGN = rf"(?: {languages.any_of(languages.words('links.through'))} | ?(?:–|\.\.\.?|…) ?)"
_RANGE = lazy_pattern(rf"({MARK.pattern}){_RANGE_SIGN}({MARK.pattern}|\d+(?! ?\w))")  # "ADR-21 through ADR-24"
_AFTER_A_MARK = lazy_pattern(rf"({MARK.pattern}),? ?({MARK.pattern})")
_LONGEST_RANGE = 50
_TITLE_CHARACTERS = 100
# At the same length, the signs of Chinese and Japanese as those that the rules know.
WIDE_SIGNS = str.maketrans("（）【】，、；：", "()[],,;:")


class Mention(NamedTuple):
    written: str
    address: str = ""  # a file, a web address, or one of our own references
    id: RecordId | None = None
    is_reference: bool = False


class Masked:
    """`text` is the wording with a mark for each mention."""

    def __init__(self, words: str) -> None:
        self._mentions: list[Mention] = []
        words = _SEVERAL.sub(lambda several: re.sub(r"(?:ADRs\s+)?(\d+)", r"ADR-\1", several[0]), words)
        text = _MENTION.sub(lambda found: self._mark(_mention(found)), MARK.sub("", words))
        text = _AFTER_A_MARK.sub(self._as_piece, text)
        self.text = _RANGE.sub(self._each_in_range, text.translate(WIDE_SIGNS))

    def mention(self, mark: str) -> Mention:
        return self._mentions[ord(mark) - _FIRST_MARK]

    def unmasked(self, text: str) -> str:
        """A piece of the text as a reader sees it, cut to the length of a title."""
        words = MARK.sub(lambda mark: self.mention(mark[0]).written, text[:_TITLE_CHARACTERS])
        return " ".join(words.split())

    def _mark(self, mention: Mention) -> str:
        if len(self._mentions) == _MOST_MENTIONS:
            return mention.written
        self._mentions.append(mention)
        return chr(_FIRST_MARK + len(self._mentions) - 1)

    def _as_piece(self, found: re.Match[str]) -> str:
        """In "ADR-3 D2", the second is a piece of the first."""
        first, second = (self.mention(mark).id for mark in found.groups())
        is_a_piece = second and second.prefix == "D" and not (first and first.prefix == "D")
        return f"{found[1]} §{second.number}" if second and is_a_piece else found[0]

    def _each_in_range(self, found: re.Match[str]) -> str:
        first = self.mention(found[1]).id
        last = self.mention(found[2]).id if MARK.match(found[2]) else parse_id(found[2])
        if first is None or last is None or not 0 < last.number - first.number <= _LONGEST_RANGE:
            return found[0]
        ids = [first._replace(number=number) for number in range(first.number + 1, last.number + 1)]
        return ", ".join([found[1], *(self._mark(Mention(str(each), id=each)) for each in ids)])


def _mention(found: re.Match[str]) -> Mention:
    written = without_links(found[0])
    if found["reference"]:
        return Mention(written, written, is_reference=True)
    if found["id"]:
        return Mention(written, written if found["slug"] else "", parse_id(found["id"]))
    address = unquote(found["address"] or found["file"] or "").partition("#")[0].partition("?")[0]
    file_name = address.rstrip("/").rpartition("/")[2]
    # A link's address is oftener right than its text.
    in_address = parse_id(file_name) if file_name.lower().endswith(RECORD_ENDINGS) else None
    return Mention(written, address, in_address or parse_id(written))
