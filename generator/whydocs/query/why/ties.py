"""Ties a path to decisions, by what their changes' files say and by commits, and weighs each tie.

This needs no catalog, only a `PathIndex`, so that the edit hook can run it at once.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator
from math import sqrt
from typing import Literal, NamedTuple

from msgspec import msgpack

from whydocs.model.text import counted, shorten
from whydocs.query.why.commit_changes import ChangeLookup
from whydocs.query.why.commits import Commit
from whydocs.query.why.path_keys import FileNames, fits_pattern, folders_above, is_pattern, is_within, path_key
from whydocs.store.groups import Groups, opened
from whydocs.text import words

TieKind = Literal["line", "decision", "phase", "commit", "task", "proposal", "design", "folder"]
# What the ranking of a file's content adds.
ContentKind = Literal["evidence", "citation", "words"]

# How much each kind says, at best.
STRENGTHS: dict[TieKind, float] = {
    "line": 2.0,  # a commit of its change wrote the line
    "decision": 1.0,  # it names the path itself
    "phase": 0.6,  # its phase does
    "commit": 0.55,  # a commit of its change touched the path
    "task": 0.5,
    "proposal": 0.45,
    "design": 0.45,  # outside any decision
    "folder": 0.15,  # its phase lists a folder above the path
}
# A commit or a text with more files than this says less about each.
_FOCUSED_FILES = 8
# A file that more changes than this have touched, such as a README, says less about each.
_FOCUSED_CHANGES = 4
# A tie that more decisions than this share says less about each.
_FOCUSED_DECISIONS = 6
# What a decision's other ties add to its closest.
_SECOND_TIE_SHARE = 0.2
# What a decision gains for sharing all of the file name's words. It sorts the decisions of one change.
_NAME_BONUS = 0.6
_ROUTINE_SHARE = 0.2
_SUBJECT_CHARACTERS = 60
_PATTERNS = "/"  # the group of keys with a wildcard; no name begins like this


class Mention(NamedTuple):
    kind: TieKind
    owner: str  # a decision's reference, `<change>#<phase>` or a change's id
    written: str
    base: str  # the key of its project's folder, where there are several projects
    among: int  # how many paths the same text names


class PathIndex(NamedTuple):
    mentions: Groups  # a list for each path's key
    decisions_of: dict[str, list[str]]  # by owner: the references that lists show
    terms: dict[str, str]  # of each of those, with spaces around each; newest decision first
    routine: set[str]
    changes: ChangeLookup


class Tie(NamedTuple):
    kind: TieKind | ContentKind
    owner: str
    strength: float
    named: str  # the path as its author or the commit had it
    words: str  # what the tie is
    commit: str | None = None


class Tied(NamedTuple):
    ref: str
    strength: float
    tie: Tie  # the strongest


def mention_group(key: str) -> str:
    return _PATTERNS if "*" in key and "/" in key else key.rpartition("/")[2][:2]


def all_mentions(index: PathIndex) -> Iterator[tuple[str, memoryview]]:
    """Each key, with its packed list."""
    for group in index.mentions:
        yield from opened(index.mentions, group).items()


def text_ties(index: PathIndex, files: FileNames, paths: Iterable[str], *, were_files: bool) -> Iterator[Tie]:
    """With `were_files`, the paths are known to be no folders, even if they are gone."""
    asked = {files.in_full(path_key(path)) for path in paths}
    above = {folder for path in asked for folder in folders_above(path)}
    are_files = were_files or all(map(files.has, asked))
    for key, packed in _worth_a_look(index, asked) if are_files else all_mentions(index):
        for mention in msgpack.decode(packed, type=list[Mention]):
            full = files.in_full(key, mention.base)
            if mention.kind == "folder":
                is_tied = full in above
            else:
                is_tied = any(_covers(full, path) for path in asked)
            if is_tied:
                yield _text_tie(mention)


def commit_ties(index: PathIndex, commits: Iterable[Commit], path: str) -> list[Tie]:
    ties = []
    for commit in commits:
        if changes := index.changes.of_commit(commit):
            strength = STRENGTHS["commit"] * _focus(len(commit.files), _FOCUSED_FILES)
            words = f"its change's commit {_described(commit)} changed {_among(path, commit)}"
            ties += [Tie("commit", change, strength / len(changes), path, words, commit.id) for change in changes]
    focus = _focus(len({tie.owner for tie in ties}), _FOCUSED_CHANGES)
    return [tie._replace(strength=tie.strength * focus) for tie in ties]


def line_ties(index: PathIndex, writer: Commit, merge: Commit | None, place: str) -> list[Tie]:
    """`merge` brought in the commit that wrote the lines, where only the merge shows which change that was for."""
    words = f"its change's commit {_described(writer)} wrote {place}"
    if merge:
        words = f"commit {_described(writer)} wrote {place}, and came with its change's merge {merge.id[:8]}"
    changes = index.changes.of_commit(merge or writer)
    return [Tie("line", change, STRENGTHS["line"] / len(changes), place, words, writer.id) for change in changes]


def ranked(index: PathIndex, ties: Iterable[Tie], paths: Iterable[str]) -> list[Tied]:
    """Each tied decision once: the strongest first, and the newest among equals."""
    ties_of: defaultdict[str, dict[str, Tie]] = defaultdict(dict)
    shared_out = [_shared_out(index, tie) for tie in ties]
    for tie in sorted(shared_out, key=lambda tie: -tie.strength):
        for ref in index.decisions_of.get(tie.owner, ()):
            ties_of[ref].setdefault(tie.kind, tie)
    in_names = {term for path in paths for term in name_terms(path)}
    found = []
    for ref in index.terms:
        if ref in ties_of:
            best, *others = ties_of[ref].values()
            strength = best.strength + _SECOND_TIE_SHARE * sum(tie.strength for tie in others)
            strength *= 1 + _NAME_BONUS * _share_held(in_names, index.terms[ref])
            found.append(Tied(ref, strength * (_ROUTINE_SHARE if ref in index.routine else 1), best))
    return sorted(found, key=lambda tied: -tied.strength)


def closest_of_each(tied: Iterable[Tied]) -> list[Tied]:
    """Each decision once, the strongest first."""
    closest: dict[str, Tied] = {}
    for each in sorted(tied, key=lambda each: -each.strength):
        closest.setdefault(each.ref, each)
    return list(closest.values())


def _shared_out(index: PathIndex, tie: Tie) -> Tie:
    """A tie to a change with many decisions says less about each. A line's still comes before any other."""
    if tie.kind == "line":
        return tie
    decisions = len(set(index.decisions_of.get(tie.owner, ())))
    return tie._replace(strength=tie.strength * _focus(decisions, _FOCUSED_DECISIONS))


def _worth_a_look(index: PathIndex, asked: Collection[str]) -> Iterator[tuple[str, memoryview]]:
    """A quick first test for files, which spares most keys the real one."""
    parts = {part for path in asked for part in path.split("/")}
    for group in sorted({_PATTERNS, *map(mention_group, parts)}):
        for key, packed in opened(index.mentions, group).items():
            if group == _PATTERNS or key.rpartition("/")[2] in parts:
                yield key, packed


def _covers(key: str, asked: str) -> bool:
    return is_within(key, asked) or (is_pattern(key) and fits_pattern(asked, key))


def _text_tie(mention: Mention) -> Tie:
    verbs = {
        "decision": "names",
        "phase": "its phase names",
        "task": "its change's tasks name",
        "proposal": "its change's proposal names",
        "design": "its change's design names",
        "folder": "its phase lists the folder",
    }
    strength = STRENGTHS[mention.kind] * _focus(mention.among, _FOCUSED_FILES)
    if "*" in mention.written:
        strength = min(strength, STRENGTHS["folder"])
    return Tie(mention.kind, mention.owner, strength, mention.written, f"{verbs[mention.kind]} {mention.written}")


def _focus(count: int, focused: int) -> float:
    """1 up to a focused count, then falling."""
    return sqrt(focused / max(count, focused))


def _described(commit: Commit) -> str:
    return f'{commit.id[:8]} "{shorten(commit.subject, _SUBJECT_CHARACTERS)}"'


def _among(path: str, commit: Commit) -> str:
    return f"{path}, among {counted(len(commit.files), 'file')}" if len(commit.files) > 1 else path


def name_terms(path: str) -> list[str]:
    """The words of a file's name and of its folder's, which says more where the name is `index.ts`."""
    folder, _, name = path.rpartition("/")
    found = words.terms(f"{folder.rpartition('/')[2]} {name.rpartition('.')[0] or name}")
    return [term for term in found if not words.is_name(term)]


def _share_held(terms: Collection[str], spaced_terms: str) -> float:
    held = sum(f" {term} " in spaced_terms for term in terms)
    return held / len(terms) if terms else 0
