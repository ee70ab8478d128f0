"""Finds stored messages. A recent one beats an old one, and this project's beats another's."""

import json
import sqlite3
from collections.abc import Sequence
from typing import NamedTuple

from whydocs.memory.fts_query import OPERATORS, all_of, any_of, keywords, unspaced
from whydocs.memory.project_names import CLAUDE_WORKTREE
from whydocs.model.errors import WhydocsError
from whydocs.text.words import written_words

# A query that matches over twice as many messages is ranked among about this many of the newest.
RANKED_MATCHES = 5000


class Message(NamedTuple):
    id: int
    role: str
    content: str
    project: str
    timestamp: str


_SELECT = f"SELECT {', '.join(Message._fields)} FROM messages"
# The shell scripts file a session in one of Claude Code's worktrees under a longer name than its project's.
_MAIN_PROJECT = f"substr(project, 1, instr(project || '{CLAUDE_WORKTREE}', '{CLAUDE_WORKTREE}') - 1)"
_LOCAL_NAMES = "(SELECT value FROM json_each(:local))"
_IS_LOCAL = f"(project IN {_LOCAL_NAMES} OR {_MAIN_PROJECT} IN {_LOCAL_NAMES})"
# A message without a date counts as ten years old.
_AGE_IN_DAYS = "max(0, ifnull(julianday('now') - julianday(timestamp), 3650))"
# BM25 is negative and lower is better. This project doubles it, and 60 days halve it.
_SCORE = f"bm25(messages_fts) * (1 + {_IS_LOCAL}) / (1 + {_AGE_IN_DAYS} / 60)"
# A missing time is stored as 'null'. It would sort as the newest, so `< 'A'` keeps only dates.
_NEWEST_IDS = "SELECT id FROM messages WHERE timestamp < 'A' ORDER BY timestamp DESC LIMIT :span"
# The plus sign keeps SQLite from running the text search once for each id.
_IS_RECENT = f"+messages_fts.rowid IN ({_NEWEST_IDS})"
_FRAGMENTS_HELD = "SELECT count(*) FROM json_each(:fragments) WHERE instr(lower(content), lower(value))"


def query(
    database: sqlite3.Connection, text: str, limit: int, local: Sequence[str], *, only_local: bool = False
) -> list[Message]:
    """The best messages that hold every word."""
    search = _Search(database, all_of(text), limit, local, only_local)
    found = search.ranked_among_newest()
    if len(found) < limit:
        found = search.ranked()
    terms = written_words(text)
    if len(found) < limit and unspaced(terms) and "NOT" not in terms:
        fragments = [term for term in terms if term not in OPERATORS]
        found += search.scanned(fragments, needed=1 if "OR" in terms else len(fragments))
    return list(dict.fromkeys(found))[:limit]


def related(
    database: sqlite3.Connection, task: str, limit: int, local: Sequence[str], *, only_local: bool = False
) -> list[Message]:
    """The best messages that hold any of a task's keywords."""
    terms = keywords(task)
    search = _Search(database, any_of(terms), limit, local, only_local)
    found = search.ranked()
    if len(found) < limit and unspaced(terms):
        found += search.scanned(unspaced(terms), needed=1)
    return list(dict.fromkeys(found))[:limit]


def around(database: sqlite3.Connection, message_id: int, window: int) -> list[Message]:
    """A message between its session's neighbours, whatever other sessions were stored in between."""
    session = database.execute("SELECT session_id FROM messages WHERE id = ?", (message_id,)).fetchone()
    if session is None:
        raise WhydocsError(f"no message has the id {message_id}; 'whydocs transcripts query' prints ids first")
    values = (*session, message_id, window)
    before = database.execute(f"{_SELECT} WHERE session_id = ? AND id < ? ORDER BY id DESC LIMIT ?", values)
    onward = database.execute(f"{_SELECT} WHERE session_id = ? AND id >= ? ORDER BY id LIMIT ? + 1", values)
    return sorted(Message(*row) for row in (*before, *onward))


class _Search:
    def __init__(
        self, database: sqlite3.Connection, match: str, limit: int, local: Sequence[str], only_local: bool
    ) -> None:
        self._database = database
        self._values = {"match": match, "limit": limit, "local": json.dumps(local)}
        self._in_scope = _IS_LOCAL if only_local else "TRUE"

    def ranked(self, condition: str = "TRUE", **values: object) -> list[Message]:
        # Only ids are sorted, which spares SQLite from copying every match's text.
        best = self._run(
            "SELECT id FROM messages_fts CROSS JOIN messages ON id = messages_fts.rowid"
            f" WHERE messages_fts MATCH :match AND {condition} AND {self._in_scope}"
            f" ORDER BY {_SCORE}, id DESC LIMIT :limit",
            **values,
        )
        found: list[Message] = []
        for (message_id,) in best.fetchall():
            found += map(Message._make, self._run(f"{_SELECT} WHERE id = :id", id=message_id))
        return found

    def ranked_among_newest(self) -> list[Message]:
        """Nothing, unless there are too many matches to rank them all."""
        (matches,) = self._run("SELECT count(*) FROM messages_fts WHERE messages_fts MATCH :match").fetchone()
        if matches <= 2 * RANKED_MATCHES:
            return []
        (total,) = self._run("SELECT count(*) FROM messages").fetchone()
        return self.ranked(_IS_RECENT, span=total * RANKED_MATCHES // matches)

    def scanned(self, fragments: list[str], needed: int) -> list[Message]:
        """The newest messages that contain `needed` of the fragments, found without the index."""
        rows = self._run(
            f"{_SELECT} WHERE {self._in_scope} AND ({_FRAGMENTS_HELD}) >= :needed ORDER BY timestamp DESC LIMIT :limit",
            fragments=json.dumps(fragments),
            needed=needed,
        )
        return [Message(*row) for row in rows]

    def _run(self, statement: str, **values: object) -> sqlite3.Cursor:
        return self._database.execute(statement, self._values | values)
