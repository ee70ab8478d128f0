"""What each coding agent sends to a hook, and what it accepts in reply."""

from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from whydocs.code.patches import Replacement, read_patch

Event = Mapping[str, Any]

# Each tool has its own names: first Claude Code's, then VS Code's.
_PATH = ("file_path", "notebook_path", "filePath")
_OLD_TEXT = ("old_string", "oldString")
_NEW_TEXT = ("new_string", "newString")
_WHOLE_FILE = ("content",)
_ADDED_TEXT = ("new_source", "code", "newCode")  # a notebook's cell, or lines that the tool itself finds a place for
_SEVERAL = ("edits", "replacements")
_PATCH = ("command", "input")  # Codex's, then VS Code's
_ASK_YOURSELF = "Ask the person whether to go ahead. If they agree, make the same edit again."


class Reminder(NamedTuple):
    text: str = ""
    needs_consent: bool = False
    was_asked: bool = False  # this session has had the same edit held back


def starts_session(event: Event) -> bool:
    return _name(event) == "sessionstart"


def follows_edit(event: Event) -> bool:
    return _name(event) == "posttooluse"


def is_cursors(event: Event) -> bool:
    return "cursor_version" in event


def session_of(event: Event) -> str | None:
    """A subagent shares its parent's session, but not what its parent was told."""
    session = _field(event, ("session_id", "sessionId", "conversation_id"))
    return f"{session} {event.get('agent_id')}" if session else None


def replacements_in(event: Event) -> list[Replacement]:
    """None for a tool that edits nothing. VS Code calls the hook for every tool."""
    given = event.get("tool_input")
    if not isinstance(given, dict):
        return []
    if patch := _field(given, _PATCH):
        return read_patch(patch) if "patch" in str(event.get("tool_name")) else []
    steps = [given | step for step in _field(given, _SEVERAL) or [{}]]
    return [replacement for step in steps for replacement in _replacement(step)]


def reply_to(event: Event, reminder: Reminder) -> dict[str, object]:
    """It grants no permission where it can avoid that, so that the user's own rules still decide."""
    # Cursor and Codex cannot ask the person. There the edit is refused once, and the agent has to ask.
    is_refused = reminder.needs_consent and not reminder.was_asked
    refusal = f"{reminder.text}\n{_ASK_YOURSELF}"
    if is_cursors(event) and follows_edit(event):
        return {"additional_context": reminder.text} if reminder.text else {}
    if is_cursors(event) and not starts_session(event):
        if is_refused:
            return {"permission": "deny", "user_message": reminder.text, "agent_message": refusal}
        # Cursor blocks an edit if the reply has no permission.
        return {"permission": "allow"}
    if not reminder.text:
        return {}
    reply = {"hookEventName": "PreToolUse", "additionalContext": reminder.text}
    is_codex = "turn_id" in event
    if is_codex and is_refused:
        reply |= {"permissionDecision": "deny", "permissionDecisionReason": refusal}
    elif reminder.needs_consent and not is_codex:
        reply |= {"permissionDecision": "ask", "permissionDecisionReason": reminder.text}
    return {"hookSpecificOutput": reply}


def _replacement(step: Event) -> Iterator[Replacement]:
    path = _field(step, _PATH)
    if not path:
        return
    if (new := _field(step, _NEW_TEXT)) is not None:
        yield Replacement(path, _field(step, _OLD_TEXT) or "", new, everywhere=bool(step.get("replace_all")))
    elif (new := _field(step, _WHOLE_FILE)) is not None:
        yield Replacement(path, None, new)
    elif (new := _field(step, _ADDED_TEXT)) is not None:
        yield Replacement(path, "", f"{new}\n")


def _name(event: Event) -> str:
    return str(_field(event, ("hook_event_name", "hookEventName"))).lower()


def _field(fields: Event, names: tuple[str, ...]) -> Any:
    return next((fields[name] for name in names if name in fields), None)
