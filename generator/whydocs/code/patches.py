"""Works out what a file would hold after an edit that an agent proposes. Nothing is written."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydocs.code.hunks import Edit

_AGENT_PATCH = "*** Begin Patch"
_AGENT_FILE = re.compile(r"^\*\*\* (Add|Update|Delete) File: (.+)\n?", re.M)
_UNIFIED_FILE = re.compile(r"^--- ([^\t\n]+).*\n\+\+\+ ([^\t\n]+).*\n(?=@@)", re.M)
_BLOCK_START = re.compile(r"^@@(.*)\n?", re.M)
_LINE_NUMBER = re.compile(r" -(\d{1,9})")
_NO_FILE = "/dev/null"


class Replacement(NamedTuple):
    path: str  # as the agent wrote it
    old: str | None  # None for all that the file holds
    new: str
    everywhere: bool = False
    anchor: str = ""  # text that stands above the place
    line: int = 1  # the place begins here or below


def read_patch(patch: str) -> list[Replacement]:
    """Takes a unified diff, or the form that Codex and VS Code write. Any other text holds no replacement."""
    patch = patch.replace("\r\n", "\n")
    is_agents = re.search(rf"(?:^|['\"]){re.escape(_AGENT_PATCH)}", patch, re.M)
    return list(_of_agent_patch(patch) if is_agents else _of_unified_diff(patch))


def edits_of(path: str, lines: Sequence[str], replacements: Sequence[Replacement]) -> Iterator[Edit]:
    """One edit of the whole file. A replacement that fits nowhere in it is an edit of its own text alone."""
    before = text = "".join(line.removesuffix("\r") + "\n" for line in lines)
    for each in replacements:
        each = each._replace(old=each.old and each.old.replace("\r\n", "\n"), new=each.new.replace("\r\n", "\n"))
        replaced = _replaced(text, each)
        if replaced is None:
            yield Edit(path, _lines(each.old or ""), _lines(each.new))
        else:
            text = replaced
    yield Edit(path, _lines(before), _lines(text))


def _replaced(text: str, each: Replacement) -> str | None:
    if each.old is None:
        return each.new
    if each.old not in text:
        return None
    if each.everywhere and each.old:
        return text.replace(each.old, each.new)
    above = text.split("\n")[: max(each.line - 1, 0)]
    earliest = max(text.find(each.anchor), sum(len(line) + 1 for line in above))
    start = text.find(each.old, earliest)
    if start < 0:
        start = text.rfind(each.old)
    return text[:start] + each.new + text[start + len(each.old) :]


def _lines(text: str) -> list[str]:
    return text.removesuffix("\n").split("\n") if text else []


def _of_agent_patch(patch: str) -> Iterator[Replacement]:
    _, *parts = _AGENT_FILE.split(patch)
    for action, path, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if action == "Update":
            yield from _blocks(path.strip(), body)
        else:
            yield Replacement(path.strip(), None, _sides(body)[1])


def _of_unified_diff(patch: str) -> Iterator[Replacement]:
    _, *parts = _UNIFIED_FILE.split(patch)
    for old_name, name, body in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        if old_name == _NO_FILE:
            yield Replacement(name.removeprefix("b/"), None, _sides(body)[1])
        else:
            # From the end, so that no block moves the lines of the next.
            yield from reversed(list(_blocks(old_name.removeprefix("a/"), body)))


def _blocks(path: str, body: str) -> Iterator[Replacement]:
    parts = ["", *_BLOCK_START.split(body)]
    for heading, block in zip(parts[::2], parts[1::2], strict=True):
        old, new = _sides(block)
        if old == new:
            continue
        if number := _LINE_NUMBER.match(heading):
            # A block with no old lines names the line above it.
            yield Replacement(path, old, new, line=int(number[1]) + (not old))
        else:
            yield Replacement(path, old, new, anchor=heading.strip())


def _sides(block: str) -> tuple[str, str]:
    """The text before and after. An empty line is one of context that lost its space."""
    lines = block.rstrip("\n").split("\n") if block.strip() else []
    old = "".join(f"{line[1:]}\n" for line in lines if line[:1] in ("", " ", "-"))
    new = "".join(f"{line[1:]}\n" for line in lines if line[:1] in ("", " ", "+"))
    return old, new
