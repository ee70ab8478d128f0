"""The words that whydocs knows: one TOML file for each language, in this folder. `en.toml` explains the lists."""

import re
import tomllib
from collections.abc import Iterable
from functools import cache
from itertools import product
from pathlib import Path

_FOLDER = Path(__file__).parent
_TABLE_START = re.compile(r"\n(?=\[[\w-]+\])")


@cache
def codes() -> tuple[str, ...]:
    return tuple(sorted(file.stem for file in _FOLDER.glob("*.toml")))


@cache
def _parts(code: str) -> list[str]:
    return _TABLE_START.split((_FOLDER / f"{code}.toml").read_text(encoding="utf-8"))


@cache
def lists_of(code: str, table: str) -> dict[str, list[str]]:
    """One table of one language. Parsing every file whole would be a sixth of a search, which needs one table."""
    for part in _parts(code):
        if part.startswith(f"[{table}]"):
            lists: dict[str, list[str]] = tomllib.loads(part)[table]
            return lists
    return {}


@cache
def words(name: str) -> frozenset[str]:
    """One list, such as "headings.decisions", in all languages together."""
    table, key = name.split(".")
    if key not in lists_of("en", table):
        raise KeyError(f"en.toml has no list '{name}'")
    listed = (word for code in codes() for word in lists_of(code, table).get(key, ()))
    return frozenset(form for word in listed for form in _forms(word))


def _forms(word: str) -> list[str]:
    """From "rejeté{,e}" to "rejeté" and "rejetée"."""
    if "{" not in word:
        return [word]
    parts = re.split("[{}]", word)
    choices = [part.split(",") if place % 2 else [part] for place, part in enumerate(parts)]
    return ["".join(form) for form in product(*choices)]


@cache
def meanings(table: str) -> dict[str, str]:
    """Each word of a table, in all languages, with the name of the list that holds it."""
    return {word: key for key in lists_of("en", table) for word in words(f"{table}.{key}")}


@cache
def all_of(*lists: str) -> frozenset[str]:
    return frozenset().union(*map(words, lists))


def pattern_of(*lists: str) -> str:
    """A pattern for one of the words in these lists."""
    return any_of(all_of(*lists))


def any_of(choices: Iterable[str]) -> str:
    """A pattern for one of the words. The longest that fits wins."""
    longest_first = sorted(choices, key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, longest_first))})"
