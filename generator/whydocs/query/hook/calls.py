"""What the hook remembers of one call of a tool, which may reach it several times.

Cursor and VS Code run Claude Code's hooks beside their own, and Cursor takes a text only after the edit.
"""

from contextlib import suppress
from pathlib import Path

from whydocs.model.errors import FileError
from whydocs.query.hook.events import Event, Reminder, is_cursors, replacements_in, session_of
from whydocs.store import Shelf, key_of
from whydocs.system.locks import locked


def given_once(event: Event, working_folder: Path, reminder: Reminder) -> Reminder:
    if not reminder.text:
        return reminder
    shelf = Shelf(working_folder).section("tool-calls")
    edit = key_of(session_of(event), replacements_in(event))
    # With no place to remember, twice is better than never.
    with suppress(FileError), locked(shelf.folder):
        if event.get("tool_use_id") and shelf.read(_call(event), str) is not None:
            return Reminder()
        shelf.write(_call(event), reminder.text)
        if reminder.needs_consent:
            reminder = reminder._replace(was_asked=bool(shelf.read(edit, bool)))
            shelf.write(edit, True)
    return reminder


def handed_over(event: Event, working_folder: Path) -> Reminder:
    """What was found before the edit."""
    shelf = Shelf(working_folder).section("tool-calls")
    text = shelf.read(_call(event), str) if is_cursors(event) else None
    if text:
        shelf.write(_call(event), "")
    return Reminder(text or "")


def _call(event: Event) -> str:
    return key_of(session_of(event), event.get("tool_use_id"))
