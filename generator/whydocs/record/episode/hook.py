"""Reads what Claude Code sends to a hook."""

import json
from pathlib import Path
from typing import NamedTuple

from whydocs.model.errors import FileError

WORKER = "claude-code"


class HookEvent(NamedTuple):
    session: str
    folder: Path


def read_event(text: str, origin: str, start: Path) -> HookEvent:
    """The session's folder counts, not the hook's: the agent may have moved into another worktree."""
    try:
        event = json.loads(text) if text.strip() else {}
    except json.JSONDecodeError as error:
        raise FileError(origin, f"not the JSON of a hook event: {error.msg}", error.lineno) from error
    if not isinstance(event, dict):
        raise FileError(origin, "not the JSON of a hook event: an object is needed")
    folder = event.get("cwd")
    return HookEvent(
        str(event.get("session_id") or ""), Path(folder) if folder and Path(str(folder)).is_dir() else start
    )
