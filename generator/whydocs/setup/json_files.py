"""Adds to the user's JSON settings."""

import json
import re
from collections.abc import Sequence
from pathlib import Path
from textwrap import indent
from typing import Any

from whydocs.model.errors import FileError

_STRING = r'"(?:[^"\\]|\\.)*"'
# Editors allow comments and trailing commas. Strings are matched too, so that what they hold is passed over.
_STRING_OR_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*.*?\*/", re.S)
_STRING_OR_TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*[}}\]])", re.S)
_INDENTATION = re.compile(r"\n([ \t]+)")


def parse_json(text: str, path: Path) -> Any:
    """An empty file is an empty object."""

    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        table: dict[str, Any] = {}
        for key, value in pairs:
            if key in table:
                raise FileError(path, f'has "{key}" twice in one object; merge the two and run this again')
            table[key] = value
        return table

    if not text.strip():
        return {}
    try:
        return json.loads(text, object_pairs_hook=without_repeats)
    except json.JSONDecodeError as error:
        raise FileError(path, f"not valid JSON: {error.msg}; correct it and run this again", error.lineno) from error


def without_comments(text: str) -> str:
    """Plain JSON in which everything else keeps its position."""

    def blank(match: re.Match[str]) -> str:
        if match[0].startswith('"'):
            return match[0]
        return re.sub(r"[^\n]", " ", match[0])

    return _STRING_OR_TRAILING_COMMA.sub(blank, _STRING_OR_COMMENT.sub(blank, text))


def with_addition(text: str, keys: Sequence[str], value: object, *, to_list: bool = False) -> str:
    """The text with a value under these nested keys, or first in the list there. Every other character stays.

    The text must be valid, and the keys that it has must lead through objects.
    """
    plain = without_comments(text)
    if not plain.strip():
        return text + _like("", _nested(keys, [value] if to_list else value)) + "\n"
    opening = _skip(plain, 0)
    for depth, key in enumerate(keys):
        found = _value_of(plain, opening, key)
        if found is None:
            return _inserted(text, plain, opening, _nested(keys[depth:], [value] if to_list else value))
        opening = found
    return _inserted(text, plain, opening, [value])


def _nested(keys: Sequence[str], value: object) -> object:
    for key in reversed(keys):
        value = {key: value}
    return value


def _value_of(plain: str, opening: int, key: str) -> int | None:
    """Where the key's value begins, in the object whose brace is at `opening`."""
    decoder = json.JSONDecoder()
    position = _skip(plain, opening + 1)
    while plain[position] != "}":
        name, end = decoder.raw_decode(plain, position)
        position = _skip(plain, end)
        if name == key:
            return position
        _, end = decoder.raw_decode(plain, position)
        position = _skip(plain, end)
    return None


def _skip(plain: str, position: int) -> int:
    """To the next key, value or bracket."""
    return len(plain) - len(plain[position:].lstrip(" \t\r\n,:"))


def _inserted(text: str, plain: str, opening: int, content: object) -> str:
    """Puts what `content` holds first in the object or list whose bracket is at `opening`."""
    position = opening + 1
    following = _skip(plain, position)
    is_empty = plain[following] in "]}"
    is_on_one_line = "\n" not in plain[position:following]
    if is_on_one_line and not is_empty:
        addition = json.dumps(content, ensure_ascii=False)[1:-1] + ", "
        return text[:position] + addition + text[position:]
    line = plain[plain.rfind("\n", 0, opening) + 1 : position]
    margin = line.removesuffix(line.lstrip())
    addition = indent(_like(plain, content)[1:-2], margin)  # without its brackets
    if not is_empty:
        addition += ","
    elif is_on_one_line:
        addition += f"\n{margin}"
    return text[:position] + addition + text[position:]


def _like(text: str, value: object) -> str:
    """The value as JSON, indented as `text` is."""
    found = _INDENTATION.search(text)
    return json.dumps(value, indent=found[1] if found else "  ", ensure_ascii=False)
