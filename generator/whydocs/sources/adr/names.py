"""What a record's file name says: whether it is a record, its number, its date."""

import re
from typing import NamedTuple

from whydocs.text.dates import find_date

MARKDOWN_ENDINGS = (".md", ".markdown")

# "20240131-use-redis" or "2024-01-31-use-redis"
_DATED = re.compile(r"(?:adr[-_ ]?)?((?:19|20)\d\d)-?(\d\d)-?(\d\d)(?:[-_ ]|$)", re.I)
# "0007-use-redis", "ADR-7_use_redis", "0004a-redis" or "ADR-API-007"
_NUMBERED = re.compile(
    r"""(?P<prefix> adr[-_ ]?(?:[a-z]+[-_])? | [a-z]{1,4}[-_]?(?=0) | (?-i:[A-Z]+)-(?=0) )?
    (?P<digits> \d{1,6} ) (?: (?<=\d{3}) (?-i:[a-z]) )? (?: [-_ .]+ | $ )""",
    re.I | re.X,
)
_WORD = re.compile(r"[^\W_]+")

_FOLDER_PAGES = frozenset({"readme", "index"})
_NOT_RECORDS = _FOLDER_PAGES | {"backlog", "toc", "summary", "changelog", "contributing", "agents", "claude"}
# A template's name has only these words. "0012-template-engine" is a record.
_TEMPLATE_WORDS = frozenset(
    "template adr madr architecture architectural decision record short long full minimal bare"  # noqa: SIM905
    " simple nygard example xxx xxxx nnn nnnn".split()
)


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


def without_ending(path: str) -> str:
    return path.rpartition(".")[0] if path.lower().endswith(MARKDOWN_ENDINGS) else path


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


def may_be_record(path: str) -> bool:
    """False for indexes, templates and whatever is not Markdown."""
    file_name = path.rpartition("/")[2]
    if file_name.startswith((".", "_")) or not file_name.lower().endswith(MARKDOWN_ENDINGS):
        return False
    slug = parse_name(path).slug.lower()
    words = set(_WORD.findall(slug))
    is_template = "template" in words and words <= _TEMPLATE_WORDS
    return slug not in _NOT_RECORDS and not is_template
