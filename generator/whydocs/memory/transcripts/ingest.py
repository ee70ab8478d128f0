"""Stores the new messages of one transcript."""

import os
import sqlite3
import stat
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from io import BufferedIOBase
from pathlib import Path

from whydocs.memory.project_names import transcript_project
from whydocs.memory.transcripts.batches import Batch, BatchWriter
from whydocs.memory.transcripts.cursors import Cursor, load_cursor
from whydocs.memory.transcripts.formats import READER_VERSION, BadLine, TranscriptReader
from whydocs.memory.transcripts.line_reader import MAX_LINE_BYTES, Line, Position, open_transcript, read_lines, resume
from whydocs.memory.transcripts.spoken import Said
from whydocs.model.errors import FileError
from whydocs.model.text import COLOUR_CODE, printable
from whydocs.secrets.sanitize import sanitize

MAX_MESSAGE_CHARS = 10_000
_FIELD_CHARS = 200  # of an id or a time
# Such as ESC[1;32m in pasted terminal output, where it would join the next word.
_STAMP_START = f"v{READER_VERSION} "
_TOO_LONG = f"over the line length limit of {MAX_LINE_BYTES:,} bytes"


@dataclass
class Ingested:
    cursor: Cursor
    has_news: bool = False
    skipped: Counter[str] = field(default_factory=Counter)  # lines, by cause
    first_skipped: dict[str, int] = field(default_factory=dict)
    waiting_line: int | None = None

    @property
    def over_limit(self) -> bool:
        return _TOO_LONG in self.skipped

    def skip(self, line_number: int, cause: str) -> None:
        self.skipped[cause] += 1
        self.first_skipped.setdefault(cause, line_number)

    def remarks(self) -> Iterator[str]:
        for cause, count in self.skipped.items():
            lines = "1 line" if count == 1 else f"{count} lines, this one first"
            yield f"{self.cursor.path}:{self.first_skipped[cause]}: skipped {lines}: {cause}"
        if self.waiting_line:
            yield f"{self.cursor.path}:{self.waiting_line}: the last line is incomplete; it waits for its line end"


def ingest(database: sqlite3.Connection, file: Path, project: str | None = None, *, reindex: bool = False) -> Ingested:
    writer = BatchWriter(database, reindex=reindex)
    result = read_transcript(file, writer, project)
    writer.flush()
    return result


def read_transcript(file: Path, writer: BatchWriter, project: str | None = None) -> Ingested:
    """Hands the new messages to the writer. A file with unchanged size and times is not opened."""
    path = Path(os.path.abspath(file))
    stamp = _stamp(path)
    fresh = _fresh_cursor(path)
    stored = load_cursor(writer.database, fresh.path)
    if stored and stored.stamp == stamp and not writer.reindex:
        return Ingested(stored)
    cursor = stored or fresh
    if project:
        cursor = cursor._replace(project=printable(project))
    is_named_by_folder = not project and cursor.project == fresh.project
    read_by_older_version = bool(cursor.stamp) and not cursor.stamp.startswith(_STAMP_START)
    with open_transcript(path) as source:
        if writer.reindex or read_by_older_version:
            start = Position()
        else:
            start = resume(source, cursor.position)
        result = Ingested(cursor._replace(position=start, stamp=""))
        name_project = is_named_by_folder and start == Position()
        _write_all(writer, _batches(source, result, stamp, name_project=name_project))
    return result


def _fresh_cursor(path: Path) -> Cursor:
    session = path.name.removesuffix(".zst").removesuffix(".jsonl")
    return Cursor(printable(str(path)), printable(session), transcript_project(_project_folder(path).name))


def _project_folder(path: Path) -> Path:
    """A subagent's transcript lies in <project>/<session>/subagents/, and any other in <project>/."""
    for folder in path.parents:
        if folder.name == "subagents":
            return folder.parent.parent
    return path.parent


def _write_all(writer: BatchWriter, batches: Iterator[tuple[Batch, Cursor]]) -> None:
    batch, end = next(batches)
    # SQLite frees the interpreter while it writes, so a thread reads the next batch meanwhile.
    with ThreadPoolExecutor(1) as reader:
        while not end.stamp:
            upcoming = reader.submit(next, batches)
            writer.add(batch, end)
            batch, end = upcoming.result()
    writer.add(batch, end)


def session_size(database: sqlite3.Connection, session_id: str) -> int:
    (size,) = database.execute("SELECT count(*) FROM messages WHERE session_id = ?", (session_id,)).fetchone()
    return int(size)


def _stamp(path: Path) -> str:
    try:
        status = path.stat()
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error
    if not stat.S_ISREG(status.st_mode):
        raise FileError(path, "not a regular file")
    return f"{_STAMP_START}{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def _batches(
    source: BufferedIOBase, result: Ingested, stamp: str, *, name_project: bool
) -> Iterator[tuple[Batch, Cursor]]:
    """Each batch, with the cursor just after it. Only the last cursor has the stamp."""
    reader = TranscriptReader(result.cursor.session_id)

    def cursor_at(position: Position, stamp: str = "") -> Cursor:
        if name_project and (project := reader.project()):
            result.cursor = result.cursor._replace(project=project)
        return result.cursor._replace(position=position, stamp=stamp)

    position = result.cursor.position
    batch = Batch(position)
    for line in read_lines(source, position):
        position = line.end or position
        said = _read(reader, line, result)
        if said is None:
            continue
        batch.add(said)
        if batch.is_full:
            yield batch, cursor_at(position)
            batch = Batch(position)
    yield batch, cursor_at(position, stamp)


def _read(reader: TranscriptReader, line: Line, result: Ingested) -> Said | None:
    if line.content is None:
        result.skip(line.number, _TOO_LONG)
        return None
    try:
        said = reader.read_line(line.content)
    except BadLine as problem:
        if line.end is None:
            result.waiting_line = line.number
        else:
            result.skip(line.number, str(problem))
        return None
    result.has_news = True
    return _storable(said) if said else None


def _storable(said: Said) -> Said:
    plain = printable(COLOUR_CODE.sub("", said.text))
    # Cutting first could leave half a secret that no pattern knows.
    text = sanitize(plain).text[:MAX_MESSAGE_CHARS]
    return Said(printable(said.uuid[:_FIELD_CHARS]), said.role, text, printable(said.timestamp[:_FIELD_CHARS]))
