"""The register's rows. Which of them a repository may see is decided in `scope.py`."""

import json
import sqlite3
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from whydocs.memory.fts_query import any_of, keywords, unspaced
from whydocs.model.errors import WhydocsError, did_you_mean

STATUSES = ("proposed", "accepted", "superseded")
NOTHING_TO_SUPERSEDE = 9  # an exit code
NO_LIMIT = -1


class RegisterEntry(NamedTuple):
    project: str
    slug: str
    decision_id: str
    title: str
    chosen: str
    rationale: str
    alternatives: str
    status: str
    blocking: bool
    session_id: str
    timestamp: str
    superseded_by: str = ""
    owner: int | None = None  # the repository that recorded it; the shell scripts name none


_SELECT = """
    SELECT project, slug, decision_id, decisions.title, decisions.chosen, decisions.rationale,
        decisions.alternatives, status, blocking, session_id, timestamp, superseded_by, repository
    FROM decisions LEFT JOIN whydocs_owners ON decision = id
"""
_IN_PROJECTS = "project IN (SELECT value FROM json_each(:projects))"
_IS_ENTRY = "(project, slug, decision_id) = (:project, :slug, :decision_id)"
# As in the shell scripts, recording again overwrites everything but the row's id and its successor.
_UPSERT = """
    INSERT INTO decisions (project, slug, decision_id, title, chosen, rationale, alternatives,
        status, blocking, session_id, timestamp)
    VALUES (:project, :slug, :decision_id, :title, :chosen, :rationale, :alternatives,
        :status, :blocking, :session_id, :timestamp)
    ON CONFLICT (project, slug, decision_id) DO UPDATE SET
        title = :title, chosen = :chosen, rationale = :rationale, alternatives = :alternatives,
        status = :status, blocking = :blocking, session_id = :session_id, timestamp = :timestamp
"""
_HOLDS_A_FRAGMENT = """EXISTS (
    SELECT 1 FROM json_each(:fragments)
    WHERE instr(title || ' ' || chosen || ' ' || rationale || ' ' || alternatives, value)
)"""


def write_entry(database: sqlite3.Connection, entry: RegisterEntry) -> None:
    database.execute(_UPSERT, entry._asdict())


def set_owner(database: sqlite3.Connection, entry: RegisterEntry, repository: int) -> None:
    database.execute(
        f"REPLACE INTO whydocs_owners SELECT id, :owner FROM decisions WHERE {_IS_ENTRY}",
        entry._replace(owner=repository)._asdict(),
    )


def supersede(database: sqlite3.Connection, old_id: str, successor: RegisterEntry) -> None:
    """A proposal is only noted as the successor. It replaces nothing until `take_effect`."""
    old = successor._replace(decision_id=old_id, superseded_by=successor.decision_id)
    known = [entry.decision_id for entry in entries(database, old.project, old.slug)]
    if old_id not in known:
        problem = f"{old.project}/{old.slug} has no {old_id} to supersede{did_you_mean(old_id, known)}"
        raise WhydocsError(f"nothing was recorded: {problem}", NOTHING_TO_SUPERSEDE)
    if successor.status == "proposed":
        change = f"SET superseded_by = :superseded_by WHERE {_IS_ENTRY} AND status != 'superseded'"
    else:
        change = f"SET status = 'superseded', superseded_by = :superseded_by WHERE {_IS_ENTRY}"
    database.execute(f"UPDATE decisions {change}", old._asdict())


def take_effect(database: sqlite3.Connection, entry: RegisterEntry) -> None:
    """Where the stored entry is a proposal and this one accepts it, what it proposed to replace is superseded."""
    database.execute(
        f"""UPDATE decisions SET status = 'superseded'
        WHERE (project, slug, superseded_by) = (:project, :slug, :decision_id) AND :status = 'accepted'
            AND EXISTS (SELECT 1 FROM decisions WHERE {_IS_ENTRY} AND status = 'proposed')""",
        entry._asdict(),
    )


def entries(database: sqlite3.Connection, project: str, slug: str | None = None) -> list[RegisterEntry]:
    statement = f"{_SELECT} WHERE project = ? AND slug = ifnull(?, slug) ORDER BY slug, decision_id"
    return [RegisterEntry(*row) for row in database.execute(statement, (project, slug))]


def chain(plan: Mapping[str, RegisterEntry], entry: RegisterEntry) -> list[RegisterEntry]:
    """An entry and its successors in turn. The last is still superseded if the trail breaks off or is a circle."""
    trail = [entry]
    while entry.status == "superseded" and entry.superseded_by in plan:
        entry = plan[entry.superseded_by]
        if entry in trail:
            break
        trail.append(entry)
    return trail


def search(
    database: sqlite3.Connection, projects: Sequence[str], text: str, limit: int = NO_LIMIT
) -> list[RegisterEntry]:
    """The entries that hold any of the words, best first."""
    terms = keywords(text)
    values = {"projects": json.dumps(projects), "match": any_of(terms), "fragments": json.dumps(unspaced(terms))}
    rows = database.execute(
        f"{_SELECT} JOIN decisions_fts ON decisions_fts.rowid = id"
        f" WHERE decisions_fts MATCH :match AND {_IN_PROJECTS} ORDER BY bm25(decisions_fts), id DESC",
        values,
    ).fetchall()
    if unspaced(terms):
        rows += database.execute(f"{_SELECT} WHERE {_IN_PROJECTS} AND {_HOLDS_A_FRAGMENT} ORDER BY id DESC", values)
    found = [RegisterEntry(*row) for row in dict.fromkeys(rows)]
    return found if limit == NO_LIMIT else found[:limit]


def by_id(plan: Iterable[RegisterEntry]) -> dict[str, RegisterEntry]:
    """In the order of counting, where D9 comes before D10."""
    ordered = sorted(plan, key=lambda entry: (len(entry.decision_id), entry.decision_id))
    return {entry.decision_id: entry for entry in ordered}
