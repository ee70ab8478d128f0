"""What a record's file name says: whether it is a record, its number, its date."""

import re
from typing import NamedTuple

from whydocs.model.record_ids import without_ending
from whydocs.text.dates import find_date
from whydocs.text.patterns import lazy_pattern

# "20240131-use-redis" or "2024-01-31-use-redis"
_DATED = lazy_pattern(r"(?:adr[-_ ]?)?((?:19|20)\d\d)-?(\d\d)-?(\d\d)(?:[-_ ]|$)", re.I)
# "0007-use-redis", "ADR-7_use_redis", "0004a-redis" or "SHOP-ADR-API-007"
_NUMBERED = lazy_pattern(
    r"""(?P<prefix> (?:[a-z]+[-_])? adr[-_ ]?(?:[a-z]+[-_])? | [a-z]{1,4}[-_]?(?=0) | (?-i:[A-Z]+)-(?=0) )?
    (?P<digits> \d{1,6} ) (?: (?<=\d{3}) (?-i:[a-z]) )? (?: [-_ .]+ | $ )""",
    re.I | re.X,
)

_FOLDER_PAGES = frozenset({"readme", "index"})


class RecordName(NamedTuple):
    slug: str  # without number, date and ending
    number: int | None = None
    date: str | None = None
    is_telling: bool = False  # named as only records are, so that its text need not prove it


def parse_name(path: str) -> RecordName:
    """A record that is a folder, as in `0007-cache/README.md`, goes by the folder's name."""
    *folders, stem = without_ending(path).split("/")
    if folders and stem.lower() in _FOLDER_PAGES:
        folder_name = _parse_stem(folders[-1])
        if folder_name.is_telling:
            return folder_name
    return _parse_stem(stem)


def _parse_stem(stem: str) -> RecordName:
    dated = _DATED.match(stem)
    if dated and (date := find_date("-".join(dated.groups()))):
        return RecordName(stem[dated.end() :], date=date, is_telling=True)
    if numbered := _NUMBERED.match(stem):
        digits = numbered["digits"]
        # "2025-roadmap" and "01-overview" may be anything.
        is_telling = bool(numbered["prefix"]) or len(digits) == 3 or (len(digits) > 3 and digits[0] == "0")
        return RecordName(stem[numbered.end() :], int(digits), is_telling=is_telling)
    return RecordName(stem)
