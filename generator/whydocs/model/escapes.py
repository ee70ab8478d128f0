"""How a field's text survives being written into Markdown and read back.

A character that would end its field, or open a heading or a tag, is written as a character reference of exactly six
hexadecimal digits. Any Markdown viewer shows it as the character, and no person types that form, so the reader can
undo it without touching what people wrote.
"""

import re

ESCAPE = re.compile(r"&#x((?:0[0-9A-F]|10)[0-9A-F]{4});")


def escape_character(character: str) -> str:
    return f"&#x{ord(character):06X};"


def unescape(text: str) -> str:
    return ESCAPE.sub(_character, text) if "&#x" in text else text


def _character(match: re.Match[str]) -> str:
    code = int(match[1], 16)
    # No UTF-8 text file can hold these, so no page can either.
    return "\ufffd" if code == 0 or 0xD800 <= code <= 0xDFFF else chr(code)
