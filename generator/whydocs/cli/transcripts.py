"""`whydocs transcripts`."""

import sys
from collections.abc import Generator
from contextlib import closing
from pathlib import Path

import click

from whydocs.cli._scripts import COUNT, ScriptGroup, print_lines, report, warn
from whydocs.memory import script_output
from whydocs.memory.database import database_path, open_database
from whydocs.memory.project_names import project_folder, project_spellings
from whydocs.memory.stats import statistics
from whydocs.memory.transcripts import messages
from whydocs.model.errors import WhydocsError

_BRIEFING_MESSAGES = 8
# Search terms, and Claude Code's project names, may begin with a hyphen.
_ANY_TEXT = {"ignore_unknown_options": True, "help_option_names": ["--help"]}
_reindex_option = click.option("--reindex", is_flag=True, help="Drop what was stored from each file, and read it anew.")


@click.group(cls=ScriptGroup)
def command() -> None:
    """Index and search Claude Code and Codex conversations.

    The database is $DB_PATH, or ~/.claude/decision-log/decisions.db.
    """


@command.command()
@click.option("--hook", is_flag=True, help="Also have Claude Code sweep whenever it starts in this project.")
@click.pass_obj
def init(start: Path, hook: bool) -> None:
    """Create the database, or add the tables that an older one lacks."""
    with open_database(create=True):
        report(f"Database initialized at {database_path()}")
    if hook:
        from whydocs.setup.hooks import SETTINGS, SWEEP_HOOK, register_hook

        root = project_folder(start)
        added = register_hook(root, SWEEP_HOOK)
        report(f"Start-up hook {'registered' if added else 'already'} in {root / SETTINGS}")


@command.command(context_settings=_ANY_TEXT)
@click.argument("file", type=click.Path(path_type=Path))
@click.argument("project", required=False)
@_reindex_option
def ingest(file: Path, project: str | None, reindex: bool) -> int:
    """Store the new messages of one transcript."""
    from whydocs.memory.scrub import scrub
    from whydocs.memory.transcripts.ingest import ingest, session_size

    with open_database(create=True) as database:
        result = ingest(database, file, project, reindex=reindex)
        if reindex:
            scrub(database)
        for remark in result.remarks():
            warn(remark)
        if result.has_news:
            session = result.cursor.session_id
            warn(f"Ingested from {session} ({result.cursor.project}), total: {session_size(database, session)}")
    return int(result.over_limit)


@command.command("ingest-all")
@_reindex_option
def ingest_all(reindex: bool) -> int:
    """Store the new messages of every transcript on this machine."""
    from whydocs.memory.transcripts.sweep import sweep, transcripts

    with open_database(create=True) as database, closing(_with_progress(list(transcripts()))) as paths:
        is_complete = sweep(database, paths, report, warn, reindex=reindex)
    return 0 if is_complete else 1


@command.command()
def hook() -> None:
    """Run ingest-all in the background, for a SessionStart hook.

    It returns at once and prints nothing. The sweep reports to ingest.log, beside the database.
    """
    from whydocs.memory.transcripts.hook import start_sweep
    from whydocs.system.process import is_inside_judge

    if is_inside_judge():
        return
    try:
        start_sweep()
    except (WhydocsError, OSError) as error:  # the agent must start all the same
        warn(str(error))


@command.command(context_settings=_ANY_TEXT)
@click.argument("terms")
@click.argument("limit", type=COUNT, default=10)
@click.argument("project", default="")
@click.argument("ignored", required=False, expose_value=False, metavar="")
@click.pass_obj
def query(start: Path, terms: str, limit: int, project: str) -> None:
    """Find the messages that hold all of TERMS, in all projects or in PROJECT.

    It prints the best LIMIT (10) as id|role|text|project|time. AND, OR and NOT in capitals are operators.
    """
    local = project_spellings(start, project or None)
    with open_database() as database:
        found = messages.query(database, terms, limit, local, only_local=bool(project))
    print_lines(script_output.message_hits(found))


@command.command()
@click.argument("message_id", type=COUNT, metavar="ID")
@click.argument("window", type=COUNT, default=3)
def lookup(message_id: int, window: int) -> None:
    """Print a message in full, with WINDOW (3) messages before and after it."""
    with open_database() as database:
        found = messages.around(database, message_id, window)
    print_lines(script_output.message_details(found))


@command.command(context_settings=_ANY_TEXT)
@click.argument("task")
@click.argument("max_chars", type=COUNT, default=2000)
@click.option("--project", help="The project whose messages count double. Default: this one.")
@click.pass_obj
def briefing(start: Path, task: str, max_chars: int, project: str | None) -> None:
    """Print earlier conversation about TASK, in about MAX_CHARS (2000) characters."""
    if database_path().exists():
        with open_database() as database:
            found = messages.related(database, task, _BRIEFING_MESSAGES, project_spellings(start, project))
        print_lines(script_output.briefing(found, max_chars))


@command.command()
def stats() -> None:
    """Count messages, sessions and projects."""
    with open_database() as database:
        tables = statistics(database)
    printed = ["\n".join(script_output.columns(table)) for table in tables]
    click.echo("\n\n".join(filter(None, printed)))


def _with_progress(paths: list[Path]) -> Generator[Path]:
    if not sys.stderr.isatty():
        yield from paths
        return
    from rich.console import Console
    from rich.progress import track

    yield from track(paths, "Reading transcripts", console=Console(stderr=True, soft_wrap=True), transient=True)
