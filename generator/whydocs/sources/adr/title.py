"""Reads a record's title, and the number that it opens with."""

import re
from typing import NamedTuple

from whydocs.markdown.inline import plain_text
from whydocs.model.record_ids import PREFIX
from whydocs.sources.adr.names import RecordName
from whydocs.sources.adr.record_tags import without_tags
from whydocs.sources.fields.labelled import Field
from whydocs.sources.fields.notices import split_title
from whydocs.sources.fields.outline import Outline
from whydocs.sources.fields.status import Status
from whydocs.sources.fields.wording import COMMENT, without_links
from whydocs.text.patterns import lazy_pattern

_KIND = r"(?: ADR | (?:\w+\ )? Architectur\w+\ Decision\ Record (?:\ \(ADR\))? )"
_PREFIX = lazy_pattern(
    rf"""\[? (?: {_KIND} | Decision (?:\ Record)? ) [\s_\#:‑-]* (?:[A-Z]+-)?      # "ADR-007: ", "[ADR 7] "
           (?: \d{{4}}-?\d\d-?\d\d | (?P<named>\d{{1,6}}) [a-z]? ) \]? (?: [\s:：.)|·—–_-]+ | $ )
       | (?-i:[A-Z_-]*) (?:ADR|DECISION) [_-] (?P<coded>\d{{1,6}}) :\s+              # "SHOP_DECISION_7: "
       | {_KIND} \s* (?: [:：—–] \s* | -\s+ | $ )                                 # "ADR: "
       | \[ADR\] \s*
       | \[? (?P<bare>\d{{1,6}}) (?: \\?[.:)\]]\s+ | \s+[—–|·-]\s+ )               # "7. ", "7 — "
       | (?:{PREFIX}-)? (?P<padded>0\d{{2,5}}) [a-z]? [\s_:：—–-]+                  # "0007 ", "OPS-001: ", "0004a — "
    """,
    re.I | re.X,
)
_BADGE = lazy_pattern(r"(?<!\[)!\[[^\[\]]*\]\([^()]*/badge/[^()]*\)")
# "NUMBER. TITLE", "{short title}", "{{id}}. {{name}}", or any words in one pair of brackets
_PLACEHOLDER = lazy_pattern(
    r"""(?: (?:adr|number|[nx]{3,4}|\{\{[^{}]+\}\}) \W+? )*
        (?: [{\[<] (?: .*title.* | [^{\[<]+ ) [}\]>] | \{\{[^{}]+\}\} | (?:short\ |decision\ )? title )""",
    re.I | re.X,
)


class Title(NamedTuple):
    text: str
    number: int | None
    status: Status | None = None

    @property
    def is_placeholder(self) -> bool:
        return _PLACEHOLDER.fullmatch(plain_text(self.text)) is not None


def read_title(outline: Outline, fields: list[Field], name: RecordName) -> Title:
    """From the first heading, else from a field, else from the file's name."""
    candidates = [without_tags(outline.title.text)] if outline.title else []
    candidates += [without_links(field.value) for field in fields if field.name == "title"]
    line = outline.title.line if outline.title else 1
    number = None
    for candidate in candidates:
        text, status = split_title(_undecorated(candidate), line)
        if prefix := _PREFIX.match(text):
            text = text[prefix.end() :]
            if digits := prefix["named"] or prefix["coded"] or prefix["bare"] or prefix["padded"]:
                number = int(digits)
        if status is None:  # it may follow the number
            text, status = split_title(text, line)
        if text:
            return Title(text, number, status)
    words = name.slug.replace("-", " ").replace("_", " ") or f"ADR {name.date or name.number}"
    return Title(words[0].upper() + words[1:], number)


def _undecorated(heading: str) -> str:
    text = _BADGE.sub("", COMMENT.sub("", heading)).strip()
    is_all_bold = text.startswith("**") and text.endswith("**") and text.count("**") == 2
    return text[2:-2] if is_all_bold else text
