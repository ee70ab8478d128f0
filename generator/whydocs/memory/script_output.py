"""The plain-text layouts of the decision-log shell scripts, which other tools parse."""

from collections.abc import Iterable, Iterator, Sequence
from unicodedata import combining, east_asian_width

from whydocs.memory.register.store import RegisterEntry
from whydocs.memory.transcripts.messages import Message
from whydocs.model.text import one_line, printable

_CELL_CHARS = 40
_EXCERPT_CHARS = 300
_HIT_SURCHARGE = 30  # characters that the scripts count against the budget for each hit
_BRIEFING_START = "=== PRIOR DECISIONS (from conversation history) ==="
_BRIEFING_END = "=== END PRIOR DECISIONS ==="


def status_line(text: str) -> str:
    return f"[decision-log] {printable(text)}"


def columns(table: Sequence[Sequence[object]]) -> Iterator[str]:
    """A heading row and its rows as `sqlite3 -header -column` prints them: nothing at all without rows."""
    if len(table) < 2:
        return
    heading, *rows = [_cells(row) for row in table]
    widths = [max(map(_width, column)) for column in zip(heading, *rows, strict=True)]
    rule = ["-" * width for width in widths]
    for row in (heading, rule, *rows):
        yield "  ".join(map(_padded, row, widths)).rstrip()


def _cells(row: Sequence[object]) -> list[str]:
    return [one_line(str(value)) for value in row]


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - _width(cell))


def _width(text: str) -> int:
    """In a terminal, an accent takes no column and an East Asian character takes two."""
    width = 0
    for character in text:
        if not combining(character):
            width += 2 if east_asian_width(character) in "WF" else 1
    return width


def entry_list(entries: Iterable[RegisterEntry]) -> Iterator[str]:
    table = [("slug", "id", "status", "blk", "title", "chosen")]
    for entry in entries:
        blocking = "Y" if entry.blocking else ""
        title, chosen = entry.title[:_CELL_CHARS], entry.chosen[:_CELL_CHARS]
        table.append((entry.slug, entry.decision_id, entry.status, blocking, title, chosen))
    return columns(table)


def entry_hits(entries: Iterable[RegisterEntry]) -> Iterator[str]:
    rows = [(entry.slug, entry.decision_id, entry.status, entry.title) for entry in entries]
    return columns([("slug", "id", "status", "title"), *rows])


def entry_details(entries: Sequence[RegisterEntry]) -> Iterator[str]:
    proposals = {entry.decision_id for entry in entries if entry.status == "proposed"}
    for entry in entries:
        blocking = ", BLOCKING" if entry.blocking else ""
        yield f"## {one_line(entry.decision_id)}: {one_line(entry.title)}  [{entry.status}{blocking}]"
        yield f"Chosen: {printable(entry.chosen)}"
        is_pending = entry.status != "superseded" and entry.superseded_by in proposals
        successor = "Proposed successor" if is_pending else "Superseded by"
        optional = {"Why": entry.rationale, "Rejected": entry.alternatives, successor: entry.superseded_by}
        for label, text in optional.items():
            if text:
                yield f"{label}: {printable(text)}"
        yield ""


def message_hits(messages: Iterable[Message]) -> Iterator[str]:
    for message in messages:
        yield one_line(f"{message.id}|{message.role}|{_excerpt(message)}|{message.project}|{message.timestamp}")


def message_details(messages: Iterable[Message]) -> Iterator[str]:
    for message in messages:
        yield f"{_origin(message)} {message.role}"
        yield printable(message.content)
        yield ""


def briefing(messages: Sequence[Message], max_chars: int) -> Iterator[str]:
    if not messages:
        return
    yield _BRIEFING_START
    for message in messages:
        hit = f"{_origin(message)}\n  {message.role}: {_excerpt(message)}"
        max_chars -= len(hit) + _HIT_SURCHARGE
        if max_chars < 0:
            yield "... (budget exceeded)"
            break
        yield hit
    yield _BRIEFING_END


def _origin(message: Message) -> str:
    return one_line(f"[{message.timestamp}] ({message.project}) [id:{message.id}]")


def _excerpt(message: Message) -> str:
    return one_line(message.content[:_EXCERPT_CHARS])
