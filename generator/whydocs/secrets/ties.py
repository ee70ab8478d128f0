"""The ways in which a value is tied to its label, in code, configuration, commands and sentences."""

import re
from collections.abc import Iterator
from enum import IntEnum
from typing import NamedTuple

from whydocs.secrets.randomness import UUID
from whydocs.text.patterns import lazy_pattern


class Strength(IntEnum):
    NEARBY = 1  # the value only stands on the label's line
    BESIDE = 2  # token 3f9a…
    STATED = 3  # the token is 3f9a…
    ASSIGNED = 4  # token: word, where the sentence may just go on
    LITERAL = 5  # token="word", where nothing but a value can stand


class TiedValue(NamedTuple):
    text: str
    start: int
    is_quoted: bool
    strength: Strength


_CLOSERS = r"""[ \t\xa0"'”`*\\\])]{0,12}+"""  # what ends the label in `os.environ["KEY"]` or `**Key**`
_GAP = r"[ \t\xa0]{0,40}+"
_WRAPPER = r"""(?:(?:[A-Za-z_.]{3,30}+\((?:default=)?|\[)(?=["']))?"""  # SecretStr("…") or ["…"]
_SIGN = r"(?:[:?]=|=>|={1,3}|:(?![:?+-])|\uff1a)(?:\*\*(?= ))?"  # the last is the full-width colon
_TYPE = r"\??(?:: ?[\w&][\w.\[\]<>?&|' ]{0,40}+| (?:string|String) ?)"
_BRACKETED = r"\([^()\n]{1,30}\)"
_REMARK = rf"(?: {_BRACKETED}| (?:for|of|in|on) (?:[\w.'`-]{{1,30}}+ ){{0,2}}?[\w.`-]{{1,30}}+)?"
_VERB = r"(?: (?:is|was|set|now|changed|to|as)){1,3}"
_NO_PLAIN_WORD = r"(?![A-Za-z][a-z]{0,14}+[.,;:]?(?:\s|$))"  # most labels in prose are followed by one
HEXADECIMAL_KEY = r"(?:[0-9a-f]{32}|[0-9a-f]{48})(?![\w-])"  # commits and SHA-256 have other lengths
_MIXED_KEY = r"(?=[\w+/-]{0,40}?[a-z\d][A-Z])[\w+/-]{20}"  # Xk9mQ2vL8pR4zT7wAb12
# A commit or an id has these forms too, so the words before must present it as a value.
_KEY_OR_ID = rf"(?:[0-9a-f]{{40}}|[0-9a-f]{{64}}|{UUID})(?![\w-])"
_PRESENTS_A_VALUE = r"(?:\b(?:is|was|is now|value):?|\s--(?:body|value|secret-string)|\s-b)[ =]"

# Each pattern runs from the label's end to the value's start. The weaker ties come last.
_PATTERNS = (
    # api_key: str = "…"    apiKey string = "…"
    (Strength.ASSIGNED, rf"{_TYPE}={_GAP}{_WRAPPER}"),
    # ${TOKEN:-…}
    (Strength.LITERAL, r":[-=](?=[^\s}]{1,300}+\})"),
    # KEY=…
    (Strength.LITERAL, rf"{_CLOSERS}=(?![=>\s]){_WRAPPER}"),
    # key = …    "key": "…"    key => …    **Key (staging):** …
    (Strength.ASSIGNED, rf"{_CLOSERS}(?:{_BRACKETED}\**)?{_SIGN}{_GAP}{_WRAPPER}"),
    # name: KEY ⏎ value: …    <add key="Password" value="…"/>
    (Strength.LITERAL, r"""["']?,?\s{1,80}+["']?[Vv]alue["']? ?[:=] ?"""),
    # <password>…</password>
    (Strength.LITERAL, r"""["']?>\s{0,40}+(?=[^\s<]{1,300}+\s{0,40}+</)"""),
    # WITH PASSWORD '…'
    (Strength.LITERAL, r"(?<= PASSWORD) (?=')"),
    # getenv("KEY", "…")    env.KEY || "…"    setPassword("…")
    (Strength.STATED, rf"""(?:["'],|{_CLOSERS}(?:\|\||\?\?|or(?= ))|\(){_GAP}(?:default=)?(?=["'])"""),
    # | password | … |
    (Strength.STATED, r"[*` ]{0,80}+\| {0,80}+(?=[^\s|]{1,300}+ {0,80}+\|)"),
    # password: ⏎ …
    (Strength.STATED, r"""["'*]{0,2}:[ *|>-]{0,8}+\r?\n[ \t]{0,80}+(?=\S{1,300}+(?<!:) {0,8}+(?![^\r\n]))"""),
    # the API key for staging is …
    (Strength.STATED, rf"""[`*"']{{0,2}}{_REMARK}(?:{_VERB}:?|:) {_NO_PLAIN_WORD}"""),
    # ENV KEY …    --token …    Bearer …    the key (`…`)
    (Strength.BESIDE, rf"[`*]{{0,2}}[ \t\xa0]{{1,8}}+(?:[-—→] |\(|\\\r?\n{_GAP})?(?!-){_NO_PLAIN_WORD}"),
    # the key that we use is …
    (Strength.NEARBY, rf"""[^\n]{{1,50}}?(?<=[\s"'`;(\uff1a])(?={HEXADECIMAL_KEY}|{_MIXED_KEY})"""),
    # rotated the token, new value: …    secret set NAME --body …
    (Strength.NEARBY, rf"""[^\n]{{1,50}}?{_PRESENTS_A_VALUE}(?=["'`]?{_KEY_OR_ID})"""),
)
_TIES = [(strength, lazy_pattern(pattern)) for strength, pattern in _PATTERNS]

_VALUE = lazy_pattern(
    r"""(?x)
    (?P<quote> \\?["'] | [`“\u2018] | \*\* | )
    (?i: (?:bearer|basic|token|apikey) [ ]++ )?
    (?=[^\n]{7})                                  # nothing shorter is a secret
    (?P<value>
        (?<=")[^"\r\n`]{1,200}?(?=\\?")           # to the closing quote, spaces included
      | (?<=')[^'\r\n`]{1,200}+(?='(?!\w))
      | (?: (?! \\[nr"] | [&;]\w+= | &quot; | </ )  # or to an escape, the next field or a closing tag
            [^\s"'`] ){1,2000}+
    )"""
)
_END_OF_BARE_VALUE = r"[—”\u2019\u3000-\u9fff\uff00-\uffef]"  # a dash, a quote, or Chinese or Japanese text
_SHORTEST_YAML_WORDS = 12


def tied_values(text: str, label_end: int, weakest: Strength) -> Iterator[TiedValue]:
    """Whatever could be the value of the label that ends here, the likeliest first."""
    for strength, pattern in _TIES:
        if strength < weakest:
            return
        tie = pattern.match(text, label_end)
        match = _VALUE.match(text, tie.end()) if tie else None
        if match is None:
            continue
        start = match.start("value")
        is_quoted = match["quote"].endswith(("'", '"'))
        value = match["value"] if is_quoted else _without_markup(match["value"], text, start)
        is_argument = text.endswith("(", 0, match.start())  # words there name a secret: lookUp("db-login")
        if strength >= Strength.ASSIGNED and is_argument:
            strength = Strength.STATED
        elif strength is Strength.ASSIGNED and (is_quoted or _is_yaml_line(text, label_end, match)):
            strength = Strength.LITERAL
        yield TiedValue(value, start, is_quoted, strength)


def _without_markup(value: str, text: str, start: int) -> str:
    """A bare value, less what belongs to the sentence, table, brackets or bold text around it."""
    if not value.isascii():
        value = re.split(_END_OF_BARE_VALUE, value, maxsplit=1)[0]
    line_so_far = _line_before(text, start)
    if line_so_far.count("**") % 2:
        value = value.partition("**")[0]
    if line_so_far.lstrip().startswith("|") or line_so_far.endswith("|"):
        value = value.partition("|")[0]
    if line_so_far.count("${") > line_so_far.count("}"):
        value = value.partition("}")[0]
    if value.endswith("..."):
        return value
    value = value.rstrip(".,;:")
    for opening, closing in ("()", "[]", "{}"):
        if value.endswith(closing) and opening not in value:
            value = value.removesuffix(closing)
    return value


def _is_yaml_line(text: str, label_end: int, value: re.Match[str]) -> bool:
    """Whether label and value have a line to themselves, as in `  password: correcthorsebattery`."""
    ends_line = text[value.end() : value.end() + 1] in "\r\n"
    is_long_word = value[0].islower() and len(value[0]) >= _SHORTEST_YAML_WORDS
    starts_line = re.fullmatch(r" *[a-z_]+", _line_before(text, label_end)) is not None
    return starts_line and is_long_word and ends_line


def _line_before(text: str, position: int) -> str:
    return text[max(0, position - 500) : position].rpartition("\n")[2]
