"""Turns MDX into Markdown. Every line stays on its number, and none of the code is run."""

import re
from textwrap import dedent

from whydocs.text.patterns import lazy_pattern

_ATTRIBUTE = r"""\s+ [\w:-]+ (?: = (?: "[^"]*" | '[^']*' | \{ (?: [^{}] | \{[^{}]*\} )* \} ) )?"""
_PART = lazy_pattern(
    rf"""(?P<code> ^[ \t]* (?P<fence>`{{3,}}|~{{3,}}) (?s:.*?) (?: \n[ \t]*(?P=fence) | \Z ) | `[^`\n]+` )
       | (?: (?<=\n\n) | (?<=---\n) | \A ) (?:import|export) \ (?=.*[{{'"=]) .+ (?:\n.+)*  # up to a blank line
       | \{{/\* (?s:.{{0,5000}}?) \*/\}}
       | </? [A-Z][\w.]* (?P<attributes> (?:{_ATTRIBUTE})* ) \s* /?>
    """,
    re.M | re.X,
)
# <RecordHeader status="accepted" date="2024-01-31" />, or <Status value="accepted" />
_FIELD = lazy_pattern(r"""\b(status|date|deciders|supersede\w*)(?:\w*\s+\w+)?=\{?["']([^"'\n]*)""", re.I)
_COMPONENT_BODY = lazy_pattern(r"(^<(?P<name>[A-Z][\w.]*)\b.*>\n)((?:[ \t]+.*\n|\n)+)(?=</(?P=name)>)", re.M)


def to_markdown(text: str) -> str:
    # Markdown would take a component's indented text for code.
    text = _COMPONENT_BODY.sub(lambda found: found[1] + dedent(found[3]), text)
    return _PART.sub(_plain, text)


def _plain(found: re.Match[str]) -> str:
    if found["code"]:
        return found[0]
    fields = _FIELD.findall(found[0]) if found["attributes"] else []
    return " · ".join(f"{label.capitalize()}: {value}" for label, value in fields) + "\n" * found[0].count("\n")
