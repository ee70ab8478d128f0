"""`whydocs hook`."""

import json
import sys

import click

from whydocs.query.hook.answer import reminder_for
from whydocs.query.hook.events import Event, Reminder, reply_to
from whydocs.system.process import is_inside_judge


@click.command()
def command() -> None:
    """Tell a coding agent which decisions its edit may break.

    Reads a PreToolUse event of Claude Code, Codex, VS Code or Cursor on standard input, replies in JSON, and always
    exits 0. On a SessionStart event it only prepares its index. `whydocs init --agents` registers it.
    """
    if is_inside_judge():
        return
    if sys.stdin.isatty():
        click.echo("whydocs hook reads an agent's event on standard input; try 'whydocs why PATH'", err=True)
        return
    event: Event = {}
    reminder = Reminder()
    try:
        event = dict(json.loads(sys.stdin.buffer.read()))
        reminder = reminder_for(event)
    except Exception as error:  # whatever goes wrong, the edit must go ahead
        click.echo(f"whydocs hook: {type(error).__name__}: {error}", err=True)
    click.echo(json.dumps(reply_to(event, reminder)))
