"""The decisions behind the code that a branch changed, each with the one changed line that concerns it most."""

import time
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path

from whydocs.code.branch import changed_files, read_edits
from whydocs.code.hunks import Edit
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.text import shorten
from whydocs.query.inquiry import Inquiry
from whydocs.query.risk.ranking import Risk, standing_out
from whydocs.resolve.exclusion import published
from whydocs.store import Shelf, key_of
from whydocs.store.snapshot import UNSETTLED, stamp
from whydocs.system.checkout import head_commit
from whydocs.text.words import terms

MOST_LIKENESSES = 5  # more guesses than this go unread
_MOST_CANDIDATES = 200  # lines of a hunk
_QUOTE_LENGTH = 160
_SECRET_REACH = 60  # in lines: a private key is known by its first and last
_SECRET_WIDTH = 1000

_Kept = dict[str, tuple[int, list[Risk] | None]]  # by path: a file's stamp, and its risks unless only its time changed


def risks_since(project: Project, commit: str, earlier: Catalog, whole: Catalog) -> list[Risk]:
    """The likeliest first, of those that are published. `earlier` is the catalog at the commit.

    A file is ranked again only when it, the decisions or HEAD have changed.
    """
    root = project.root
    among = _breakable(earlier, published(whole, project.config.exclude))
    shelf = Shelf(root)
    key = key_of(commit, head_commit(root), whole.digest, sorted(among))
    kept = shelf.read("branch-risks", _Kept, key) or {}
    old_paths = _changed_code(root, commit, earlier)
    began = time.time_ns()
    known: _Kept = {}
    unranked = {}
    for path, old_path in old_paths.items():
        now = stamp(f"{root}/{path}", began)
        then, risks = kept.get(path, (UNSETTLED, []))
        if now == UNSETTLED or now != then:
            unranked[path] = old_path
            risks = None
        known[path] = now, risks
    if unranked:
        for path, found in _ranked(Inquiry(project, whole), read_edits(root, commit, unranked), among):
            known[path] = known[path][0], found
        shelf.write("branch-risks", known, key)
    changed = [risks for _, risks in known.values() if risks is not None]
    return standing_out((risk for risks in changed for risk in risks), len(changed))


def touched(risks: Sequence[Risk]) -> list[Risk]:
    return [risk for risk in risks if risk.is_evidence]


def likenesses(risks: Sequence[Risk]) -> list[Risk]:
    """The few that are worth a reviewer's time."""
    return [risk for risk in risks if not risk.is_evidence][:MOST_LIKENESSES]


def _changed_code(root: Path, commit: str, earlier: Catalog) -> dict[str, str]:
    """The ranking knows today's records. Those that have been removed are no code either."""
    folders = tuple(f"{change.folder}/" for change in earlier.changes.values())
    records = {phase.path for change in earlier.changes.values() for phase in change.phases}
    changed = changed_files(root, commit)
    return {path: old for path, old in changed.items() if old not in records and not old.startswith(folders)}


def _breakable(earlier: Catalog, later: Catalog) -> set[str]:
    """A branch does not break a decision that it records, begins to build, or says that it amends."""
    refs = set()
    for ref, decision in later.decisions.items():
        old = earlier.decisions.get(ref) or earlier.decisions.get(decision.twin or "")
        if old and old.standing != "proposed" and len(decision.amended_by) <= len(old.amended_by):
            refs.add(ref)
    return refs


def _ranked(inquiry: Inquiry, edits: Sequence[Edit], among: Collection[str]) -> Iterator[tuple[str, list[Risk]]]:
    if not edits or not among:
        return
    ranker = inquiry.ranker(edit.path for edit in edits)
    for edit in edits:
        yield edit.path, [_narrowed(risk, edit) for risk in ranker.at_risk([edit], among)]


def _narrowed(risk: Risk, edit: Edit) -> Risk:
    """With at most one line on each side of its hunk, fit to be published. A line that is not is empty."""
    hunk = risk.hunk
    if hunk.removed:
        line = _closest_line(risk, edit.old, hunk.first, len(hunk.removed))
        hunk = hunk._replace(first=line, last=line, removed=[_quote(edit.old, line)])
    if hunk.added:
        line = _closest_line(risk, edit.new, hunk.new_first, len(hunk.added))
        hunk = hunk._replace(new_first=line, added=[_quote(edit.new, line)])
    return risk._replace(hunk=hunk)


def _closest_line(risk: Risk, lines: Sequence[str], first: int, count: int) -> int:
    """The one that has most of the words that the hunk shares with the decision."""
    worth = {term: 1 / place for place, term in enumerate(risk.terms, 1)}

    def closeness(line: int) -> tuple[float, bool]:
        text = lines[line - 1][:_QUOTE_LENGTH]
        return sum(worth.get(term, 0) for term in dict.fromkeys(terms(text))), bool(text.strip())

    return max(range(first, first + min(count, _MOST_CANDIDATES)), key=closeness)


def _quote(lines: Sequence[str], line: int) -> str:
    """Nothing for a line that holds a secret, or is a part of one."""
    from whydocs.secrets.sanitize import sanitize

    around = lines[max(line - 1 - _SECRET_REACH, 0) : line + _SECRET_REACH]
    redacted = sanitize("\n".join(text[:_SECRET_WIDTH] for text in around)).text
    text = lines[line - 1][:_SECRET_WIDTH]
    return shorten(text, _QUOTE_LENGTH) if text in redacted.split("\n") else ""
