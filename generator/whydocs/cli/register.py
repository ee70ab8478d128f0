"""`whydocs register`."""

import os
from datetime import UTC, datetime
from pathlib import Path

import click

from whydocs.cli._scripts import COUNT, ScriptCommand, ScriptGroup, print_lines, report, warn
from whydocs.memory import script_output
from whydocs.memory.database import DatabaseError, SchemaError, open_database
from whydocs.memory.register.scope import open_register
from whydocs.memory.register.store import STATUSES, RegisterEntry
from whydocs.model.errors import WhydocsError
from whydocs.model.escapes import require_utf8
from whydocs.model.text import printable

# The shell scripts' exit codes.
_SCHEMA_FAILURE = 3
_WRITE_FAILURE = 4

_project_option = click.option("--project", help="Default: the name of the git root, or of a worktree's main checkout.")


def _filled(context: click.Context, option: click.Parameter, value: str) -> str:
    if not printable(value).strip():
        raise click.BadParameter("it is empty")
    return printable(value).strip()


def _iso_time(context: click.Context, option: click.Parameter, value: str | None) -> str:
    if not value:
        return f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"
    try:
        datetime.fromisoformat(value)
    except ValueError as error:
        raise click.BadParameter("write it like 2026-01-31T09:30:00Z") from error
    return value


class _StoringCommand(ScriptCommand):
    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        for number, argument in enumerate(args, 1):
            require_utf8(argument, f"argument {number}", exit_code=1)  # the scripts' code for wrong usage
        return super().parse_args(ctx, args)


@click.group(cls=ScriptGroup)
def command() -> None:
    """Keep the decisions made while planning in a private database.

    The database is $DB_PATH, or ~/.claude/decision-log/decisions.db.
    """


@command.command(cls=_StoringCommand)
@click.option("--slug", required=True, callback=_filled, help="The plan; to publish it, use its change's id.")
@click.option("--id", "decision_id", required=True, callback=_filled, help="Its name within the plan, such as D1.")
@click.option("--title", required=True, callback=_filled, help="What had to be decided.")
@click.option("--chosen", required=True, callback=_filled, help="The option that was taken.")
@click.option("--rationale", default="", help="Why.")
@click.option("--alternatives", default="", help="What was rejected.")
@click.option("--status", type=click.Choice(STATUSES), default="accepted", show_default=True)
@click.option("--blocking", is_flag=True, help="Work could not go on without it.")
@click.option("--supersede", default="", metavar="ID", help="An earlier decision of this plan that it replaces.")
@_project_option
@click.option("--session", default="", help="The conversation that settled it.")
@click.option("--timestamp", callback=_iso_time, help="ISO 8601. Default: now.")
@click.pass_obj
def record(start: Path, /, project: str | None, blocking: bool, supersede: str, **given: str) -> None:
    """Record a decision, or overwrite the one with the same plan and id."""
    given = {name: printable(text) for name, text in given.items()}
    _refuse_secrets({"--slug": given["slug"], "--id": given["decision_id"], "--project": project or ""})
    for name in ("title", "chosen", "rationale", "alternatives", "session"):
        given[name] = _sanitized(f"--{name}", given[name])
    given["session_id"] = given.pop("session")
    entry = RegisterEntry(project="", blocking=blocking, owner=None, **given)
    old_id = printable(supersede).strip()
    try:
        with open_database(create=True) as database:
            register = open_register(database, start, project or None, recording=True)
            entry = register.record(entry, old_id or None)
    except SchemaError as error:
        raise WhydocsError(str(error), _SCHEMA_FAILURE) from error
    except DatabaseError as error:
        raise WhydocsError(str(error), _WRITE_FAILURE) from error
    report(f"recorded {entry.project}/{entry.slug}/{entry.decision_id} ({entry.status})")
    if old_id and entry.status == "proposed":
        click.echo(f"{old_id} stays as it is until {entry.decision_id} is accepted.", err=True)


def _refuse_secrets(names: dict[str, str]) -> None:
    """A name cannot be redacted: with a marker in its place, two names would become one."""
    from whydocs.secrets.finder import find_secrets

    for flag, name in names.items():
        if find_secrets(name):
            raise WhydocsError(f"{flag} looks like a secret; nothing was recorded")


def _sanitized(flag: str, text: str) -> str:
    from whydocs.secrets.sanitize import describe, sanitize

    result = sanitize(text)
    if result.counts:
        warn(f"sanitized {flag}: {describe(result.counts)}")
    return result.text


@command.command("list")
@_project_option
@click.option("--slug", help="Only this plan.")
@click.option("--status", type=click.Choice(STATUSES))
@click.pass_obj
def list_entries(start: Path, project: str | None, slug: str | None, status: str | None) -> None:
    """List the project's decisions."""
    with open_database() as database:
        found = open_register(database, start, project).entries(slug or None)
    if status:
        found = [entry for entry in found if entry.status == status]
    print_lines(script_output.entry_list(found))


@command.command()
@click.argument("slug")
@_project_option
@click.pass_obj
def show(start: Path, slug: str, project: str | None) -> None:
    """Print a plan's decisions in full."""
    with open_database() as database:
        register = open_register(database, start, project)
        found = register.entries(slug)
        if not found:
            warn(register.describe_absence(slug))
    print_lines(script_output.entry_details(found))


@command.command()
@click.argument("terms", nargs=-1, required=True)
@_project_option
@click.option("--limit", type=COUNT, default=20, show_default=True)
@click.pass_obj
def search(start: Path, terms: tuple[str, ...], project: str | None, limit: int) -> None:
    """Find the decisions that hold any of TERMS, best first."""
    with open_database() as database:
        found = open_register(database, start, project).search(" ".join(terms), limit)
    print_lines(script_output.entry_hits(found))


@command.command()
@click.argument("slug")
@_project_option
@click.option("--capability", multiple=True, metavar="NAME", help="Tag the decisions for this capability's page.")
@click.pass_obj
def publish(start: Path, slug: str, project: str | None, capability: tuple[str, ...]) -> None:
    """Append a plan's settled decisions to the session log of the change SLUG.

    Each goes in once, so run it again after recording more. Proposed decisions wait until they are accepted.
    """
    from whydocs.project.settings import open_project
    from whydocs.write.register_publish import publish

    target = open_project(start)
    with open_database() as database:
        plan = open_register(database, start, project).plan_to_publish(slug)
    log, refs, remarks = publish(target, plan, capability)
    for remark in remarks:
        warn(remark)
    for name, ref in refs.items():
        report(f"published {name} as {ref}")
    verb = "appended to" if refs else "nothing new for"
    report(f"{verb} {Path(os.path.relpath(log, target.root)).as_posix()}")
