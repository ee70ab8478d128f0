"""What a team calls a record: "0007", "ADR-7", "OPS-001" or "0004a". And the kinds of file that it is saved in."""

import re
from typing import Literal, NamedTuple

from whydocs.text.patterns import lazy_pattern

Markup = Literal["markdown", "mdx", "rst", "asciidoc"]

_MARKUPS: dict[str, Markup] = {
    ".md": "markdown",
    ".markdown": "markdown",
    ".mdx": "mdx",
    ".rst": "rst",
    ".adoc": "asciidoc",
    ".asciidoc": "asciidoc",
}
RECORD_ENDINGS = tuple(_MARKUPS)

# A team's own: "OPS" or "SHOP-ADR-Billing".
PREFIX = r"(?-i:[A-Z]{2,}(?:-[A-Z][A-Za-z]*){0,3})"

_ID = lazy_pattern(
    rf"""\W* (?: (?i:ADRs?) [\s_\#-]{{0,2}} (?: (?P<series>[A-Za-z]+) [-_] )?
              | (?P<prefix> {PREFIX} | [A-Z] | [a-z]+ (?=[-_]?0) ) [-_]?
              | (?P<decision> (?i:decision) ) \ \#? )?
    (?P<number> \d{{1,6}} ) (?P<letter> [a-z] )? (?! [A-Za-z\d] | -\d\d-\d | \.\d )""",
    re.X,
)
# "ADR-0007", "adr 7" or "OPS-001", in a sentence
ID_IN_PROSE = rf"\b(?:(?i:ADR)[- #]{{0,2}}(?:[A-Z]+-)?|{PREFIX}-)\d{{1,6}}[a-z]?\b"


class RecordId(NamedTuple):
    prefix: str  # in capitals; empty for a plain number, and for "ADR"
    number: int
    letter: str = ""

    def __str__(self) -> str:
        return f"{self.prefix or 'ADR'}-{self.number}{self.letter}"


def split_id(text: str) -> tuple[RecordId | None, str]:
    """The id that opens a name or a title, and the rest."""
    found = _ID.match(text)
    if found is None:
        return None, text
    prefix = "D" if found["decision"] else found["series"] or found["prefix"] or ""
    return RecordId(prefix.upper(), int(found["number"]), found["letter"] or ""), text[found.end() :]


def parse_id(text: str) -> RecordId | None:
    return split_id(text)[0]


def ids_in(text: str) -> list[str]:
    """Each in its usual spelling. Some, such as "SHA-256", will be no record's."""
    return [str(parse_id(written)) for written in re.findall(ID_IN_PROSE, text)]


def spellings_of(written: str) -> set[str]:
    """What prose may call the record with that id: "OPS-1" is "ADR-1" too."""
    found = parse_id(written)
    return {str(found), str(found._replace(prefix=""))} if found else set()


def markup_of(path: str) -> Markup | None:
    return _MARKUPS.get(path[path.rfind(".") :].lower())


def without_ending(path: str) -> str:
    return path.rpartition(".")[0] if markup_of(path) else path
