"""Tells the hunks that may change what a program does from those that change only its wording."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydocs.code.fingerprints import squeezed
from whydocs.code.hunks import Edit, Hunk, hunks, shared_ends

_STRING = r""" "{3}[\s\S]*?"{3} | '{3}[\s\S]*?'{3} | "(?:\\.|[^"\\\n])*" | '(?:\\.|[^'\\\n])*' | `[^`]*` """
_DOCSTRING = r""" ^[ \t]* (?: "{3}[\s\S]*?"{3} | '{3}[\s\S]*?'{3} ) [ \t\r]*$ """
_HASH = r"(?<!\S) \#(?!!) .*"
_SLASHES = r"(?<![:\\]) //(?!go:) .* | /\*[\s\S]*?\*/"
_COMMENTS = {
    f"{_DOCSTRING} | {_HASH}": "py pyi",
    _HASH: "sh bash zsh rb pl r ex exs yml yaml toml cfg ini conf env nix ps1 dockerfile makefile",
    _SLASHES: "js jsx mjs cjs ts tsx mts go rs java kt kts scala swift dart c h cc cpp hpp cs php proto css scss",
    f"{_HASH} | {_SLASHES}": "tf hcl",
    r"--.* | /\*[\s\S]*?\*/": "sql lua hs",
}
_COMMENT_OF_KIND = {kind: comment for comment, kinds in _COMMENTS.items() for kind in kinds.split()}
_MESSAGE_FUNCTION = r"""
    \b(?: e?print\w* | echo | debug | info | warn | warning | error | exception | success | log ) | Error | Exception
"""
_FIELD = r"""[\w%?] [^()"'`,]{0,80} , \s*"""
# A call up to its message for people, as in `log.info(`, `ValueError(` or `warn!(task = id, `.
_MESSAGE_CALL = rf"(?:{_MESSAGE_FUNCTION}) (?: !?\( \s* (?:{_FIELD}){{0,5}} | \s+ ) f?"

_VALUE = rf"{_STRING} | \b\d[\w.]* | \b(?i:true|false|yes|no|on|off|none|null|nil)\b"
# A formatter changes these signs, and every update of a dependency a checksum.
_INCIDENTAL = re.compile(r"[\s\"',;]|\bsha\d+[-:][\w+/=]{32,}|\b[0-9a-f]{40,}\b")
_TOKEN = re.compile(r"\w+|==|\S")
_TEST_FILE = re.compile(r"(?:^|/)(?:tests?|__tests__|e2e)/|(?:^|/)test_|[._](?:test|spec)\.\w+$|Tests?\.\w+$")
# Other Markdown may be what a program or an agent runs.
_DOCUMENTATION = re.compile(r"(?:^|/)(?:(?:docs?|\.changeset)/.*\.(?:mdx?|rst|adoc)|(?:README|CHANGELOG)[^/]*)$")
_LOCK_FILE = re.compile(r"[.-]lock(?:\.\w+)?$|(?:^|/)go\.sum$")
_GENERATED = re.compile(r"@generated|generated.*do not edit|auto-?generated", re.I)
_OPENING_LINES = 5
_LONGEST_COMMENT = 200  # in lines
_DATA_FILES = (".json", ".jsonl", ".csv", ".tsv", ".xml", ".svg", ".snap", ".txt")
_MOST_DATA_LINES = 1000  # nobody writes more by hand


class _Swap(NamedTuple):
    old: str
    new: str
    is_set: bool  # an equals sign follows


def logic_hunks(edit: Edit) -> Iterator[Hunk]:
    """Leaves out comments, messages, a variable's new name, an added test, documentation and generated files."""
    if _DOCUMENTATION.search(edit.path) or _is_generated(edit):
        return
    # Below the last change, only the end of a comment or string matters.
    unread = max(shared_ends(edit.old, edit.new)[1] - _LONGEST_COMMENT, 0)
    old, new = (_without_wording(edit.path, lines[: len(lines) - unread]) for lines in (edit.old, edit.new))
    found = list(hunks(old, new))
    renames = _renames(found)
    for hunk in found:
        is_added_test = is_test(edit.path) and not any(map(str.strip, hunk.removed))
        swaps = {(swap.old, swap.new) for swap in _swaps(hunk)}
        is_rename = bool(swaps) and swaps <= renames
        if not (is_added_test or is_rename or _is_incidental(hunk)):
            yield hunk


def changes_only_values(hunk: Hunk) -> bool:
    """Such as a limit, a default or a version. No tidying does that."""
    old, new = (squeezed(re.sub(_VALUE, "0", "\n".join(lines), flags=re.X)) for lines in (hunk.removed, hunk.added))
    return old == new


def is_test(path: str) -> bool:
    return _TEST_FILE.search(path) is not None


def _is_generated(edit: Edit) -> bool:
    lines = edit.new or edit.old
    is_data = len(lines) > _MOST_DATA_LINES and edit.path.endswith(_DATA_FILES)
    return is_data or bool(_LOCK_FILE.search(edit.path) or _GENERATED.search("\n".join(lines[:_OPENING_LINES])))


def _without_wording(path: str, lines: Sequence[str]) -> Sequence[str]:
    """Each line keeps its number."""
    comment = _COMMENT_OF_KIND.get(posixpath.basename(path).rpartition(".")[2].lower())
    if comment is None or not lines:
        return lines

    def kept(found: re.Match[str]) -> str:
        return found["string"] or (found["call"] or "") + "\n" * found[0][len(found["call"] or "") :].count("\n")

    # A string is matched too, so that a comment's sign inside it starts no comment.
    pattern = f"{comment} | (?P<call>{_MESSAGE_CALL}) (?:{_STRING}) | (?P<string>{_STRING})"
    return re.sub(pattern, kept, "\n".join(lines), flags=re.VERBOSE | re.MULTILINE).split("\n")


def _is_incidental(hunk: Hunk) -> bool:
    return _INCIDENTAL.sub("", " ".join(hunk.removed)) == _INCIDENTAL.sub("", " ".join(hunk.added))


def _renames(found: Sequence[Hunk]) -> set[tuple[str, str]]:
    """Each name that gives way to another, both where it is set and where it is used."""
    swaps = [swap for hunk in found for swap in _swaps(hunk)]
    where_set = {(swap.old, swap.new) for swap in swaps if swap.is_set}
    return where_set & {(swap.old, swap.new) for swap in swaps if not swap.is_set}


def _swaps(hunk: Hunk) -> Iterator[_Swap]:
    """None unless each token of the old lines has one in its place."""
    old, new = _TOKEN.findall("\n".join(hunk.removed)), _TOKEN.findall("\n".join(hunk.added))
    if len(old) == len(new):
        for place, (before, after) in enumerate(zip(old, new, strict=True)):
            if before != after:
                yield _Swap(before, after, old[place + 1 : place + 2] == ["="])
