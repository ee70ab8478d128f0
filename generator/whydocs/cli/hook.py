"""`whydocs hook`."""

import json
import os
import sys
from pathlib import Path
from typing import Any

import click

from whydocs.system.process import is_inside_judge


@click.command()
def command() -> None:
    """Tell a coding agent the decisions behind a file that it is about to edit.

    Reads Claude Code's PreToolUse event on standard input. It speaks once for each file in a session, says nothing
    where no decision that holds is tied to the file, and always exits 0. `whydocs init --agents` registers it.
    """
    if is_inside_judge():
        return
    if sys.stdin.isatty():
        click.echo("whydocs hook reads an agent's event on standard input; try 'whydocs why PATH'", err=True)
        return
    try:
        context = _context(json.loads(sys.stdin.buffer.read()))
    except Exception as error:  # whatever goes wrong, the edit must go ahead
        click.echo(f"whydocs hook: {type(error).__name__}: {error}", err=True)
        return
    if context:
        # With no "permissionDecision", the user's own rules still decide whether the edit may happen.
        click.echo(json.dumps({"hookSpecificOutput": {"hookEventName": "PreToolUse", "additionalContext": context}}))


def _context(event: dict[str, Any]) -> str:
    from whydocs.project.settings import open_project
    from whydocs.query.hook.reminder import reminder

    working_folder = Path(event.get("cwd") or ".").resolve()
    file = _edited_file(event, working_folder)
    if file is None:
        return ""
    # A new file's folder may not exist yet.
    folder = next(folder for folder in file.parents if folder.is_dir())
    # A subagent shares its parent's session, but not what its parent was told.
    session = event.get("session_id") and f"{event['session_id']} {event.get('agent_id')}"
    return reminder(open_project(folder), file, session, working_folder)


def _edited_file(event: dict[str, Any], working_folder: Path) -> Path | None:
    """None for a file outside the agent's folders, where looking for a project could take long."""
    edit = event.get("tool_input") or {}
    written = edit.get("file_path") or edit.get("notebook_path")
    if not written:
        return None
    project_folder = Path(os.environ.get("CLAUDE_PROJECT_DIR") or ".").resolve()
    file: Path = (working_folder / written).resolve()
    if working_folder in file.parents or project_folder in file.parents:
        return file
    return None
