"""What a packet says about each of its subjects, and how many of those fit into one."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from whydocs.model.text import printable

_MOST_ENTRIES = 20  # a judge that is given more reads less for each
_CUT = "\n> … (too long to show: read the rest in its file)"
_BETWEEN = len("\n\n")


class Entry(NamedTuple):
    ref: str
    text: str


def quoted(text: str) -> list[str]:
    """All that others wrote is quoted, so that it cannot pass for a heading or an instruction."""
    return [f"> {line}" for line in printable(text).splitlines() if line.strip()]


def groups(entries: Iterable[Entry], room: int) -> Iterator[list[Entry]]:
    """The entries keep their order."""
    group: list[Entry] = []
    used = 0
    for whole in entries:
        entry = _fitted(whole, room - _BETWEEN)
        size = len(entry.text) + _BETWEEN
        if group and (used + size > room or len(group) == _MOST_ENTRIES):
            yield group
            group, used = [], 0
        group.append(entry)
        used += size
    if group:
        yield group


def _fitted(entry: Entry, room: int) -> Entry:
    if len(entry.text) <= room:
        return entry
    return entry._replace(text=entry.text[: room - len(_CUT)] + _CUT)
