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
    return ESCAPE.sub(lambda match: chr(int(match[1], 16)), text) if "&#x" in text else text


def without_unwritable(text: str) -> str:
    """No text file can hold NUL or half a character, so an escape for one must not reach a page."""
    return re.sub(r"&#x00(?:0000|D[89A-F][0-9A-F]{2});", "\ufffd", text) if "&#x" in text else text
