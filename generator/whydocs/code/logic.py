"""Tells the hunks that may change what a program does from those that change only its wording."""

import posixpath
import re
from collections.abc import Iterator, Sequence

from whydocs.code.hunks import Edit, Hunk, hunks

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
# The call that a message for people is passed to, as in `log.info(` or `ValueError(`.
_MESSAGE_CALL = r"(?: \b(?:print\w*|echo|debug|info|warn|warning|error|log) | Error | Exception ) [!(\s]+ f?"

_TOKEN = re.compile(r"\w+|\S")
_TEST_FILE = re.compile(r"(?:^|/)(?:tests?|__tests__|e2e)/|(?:^|/)test_|[._](?:test|spec)\.\w+$|Tests?\.\w+$")
# Other Markdown may be what a program or an agent runs.
_DOCUMENTATION = re.compile(r"(?:^|/)(?:docs?/.*\.(?:mdx?|rst|adoc)|(?:README|CHANGELOG)[^/]*)$")
_LOCK_FILE = re.compile(r"[.-]lock(?:\.\w+)?$|(?:^|/)go\.sum$")
_GENERATED = re.compile(r"@generated|generated.*do not edit|auto-?generated", re.I)
_OPENING_LINES = 5
_DATA_FILES = (".json", ".jsonl", ".csv", ".tsv", ".xml", ".svg", ".snap", ".txt")
_MOST_DATA_LINES = 1000  # nobody writes more by hand


def logic_hunks(edit: Edit) -> Iterator[Hunk]:
    """Leaves out comments, messages, a variable's new name, an added test, documentation and generated files."""
    if _DOCUMENTATION.search(edit.path) or _is_generated(edit):
        return
    for hunk in hunks(_without_wording(edit.path, edit.old), _without_wording(edit.path, edit.new)):
        is_added_test = is_test(edit.path) and not any(map(str.strip, hunk.removed))
        if not is_added_test and not _only_renames(hunk):
            yield hunk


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


def _only_renames(hunk: Hunk) -> bool:
    """Whether one name gives way to another, both where it is set and where it is used."""
    old, new = _TOKEN.findall("\n".join(hunk.removed)), _TOKEN.findall("\n".join(hunk.added))
    if len(old) != len(new):
        return False
    swaps = [(before, after) for before, after in zip(old, new, strict=True) if before != after]
    if len(swaps) < 2 or len(set(swaps)) > 1:
        return False
    before, after = swaps[0]
    is_set_here = old[old.index(before) + 1] == "="
    return is_set_here and before not in new and after not in old
