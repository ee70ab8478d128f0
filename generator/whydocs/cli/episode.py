"""`whydocs episode`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from whydocs.cli._piped import STDIN, piped_text, report_done, require_utf8_arguments
from whydocs.model.text import one_line, printable

if TYPE_CHECKING:
    from whydocs.continuity.episode.lifecycle import Closed
    from whydocs.continuity.episode.state import Note

_hook_option = click.option("--hook", is_flag=True, help="Read a Claude Code hook event from standard input.")
_text_argument = click.argument("words", metavar="TEXT", nargs=-1)
_ANY_TEXT = "TEXT is Markdown. Without it, standard input is read."


@click.group()
def command() -> None:
    """Keep notes during a stretch of work, and commit a record of it."""


@command.command("start")
@click.option("--title", default="", help="What the episode is for.")
@click.option("--worker", default="", help="Who is working: a person or an agent.")
@_hook_option
@click.pass_obj
def start_command(start: Path, title: str, worker: str, hook: bool) -> None:
    """Open an episode. One that was never closed is first recorded as interrupted."""
    from whydocs.continuity.episode.hook import WORKER, HookEvent, read_event
    from whydocs.continuity.episode.lifecycle import start_episode
    from whydocs.system.process import is_inside_judge

    if hook and is_inside_judge():
        return
    require_utf8_arguments()
    event = read_event(piped_text(), STDIN, start) if hook else HookEvent(start)
    if hook and not worker:
        worker = WORKER
    started = start_episode(event, title, worker)
    for recovered in started.recovered:
        _say(f"{recovered.id} was never closed; its record is {_shown(recovered.record)}")
        _after_close(recovered, wait=not hook)
    state = "still open" if started.continued else "open"
    report_done([f"Episode {started.id} is {state}."])


@command.command(epilog=_ANY_TEXT)
@_text_argument
@click.pass_obj
def checkpoint(start: Path, words: tuple[str, ...]) -> None:
    """Note how far the work has come."""
    from whydocs.continuity.episode.state import Note

    _note(start, Note("checkpoint", _text(words)))


@command.command(epilog=_ANY_TEXT)
@_text_argument
@click.option("--why", default="", help="The rationale.")
@click.option("--capability", multiple=True, metavar="NAME", help="Tag it `architectural: NAME`. May be repeated.")
@click.option("--supersedes", multiple=True, metavar="REF", help="A decision that it replaces. May be repeated.")
@click.option("--amends", multiple=True, metavar="REF", help="A decision that it changes in part. May be repeated.")
@click.pass_obj
def decide(
    start: Path, words: tuple[str, ...], why: str, capability: list[str], supersedes: list[str], amends: list[str]
) -> None:
    """Note a decision, and print its reference.

    TEXT is its title, or the whole decision as a session log has it. Earlier decisions that it may reverse are
    named on standard error. To add a tag afterwards, give the same TEXT again with that tag.
    """
    from whydocs.continuity.episode.notes import decision_note
    from whydocs.model.records import Tag

    tags = [Tag("architectural", name) for name in capability]
    tags += [Tag("supersedes", ref) for ref in supersedes]
    tags += [Tag("amends", ref) for ref in amends]
    _note(start, decision_note(_text(words), why, tags))


@command.command(epilog=_ANY_TEXT)
@_text_argument
@click.pass_obj
def question(start: Path, words: tuple[str, ...]) -> None:
    """Note a question that is still open."""
    from whydocs.continuity.episode.state import Note

    _note(start, Note("question", _text(words)))


@command.command()
@_hook_option
@click.pass_obj
def close(start: Path, hook: bool) -> None:
    """Write the record, commit it alone, and print its path.

    A summary on standard input becomes the body. Without one, the body is composed from your notes and from git.
    Where decision pages are committed, a second commit renews them. Exits 0 also where the record could not be
    committed, and 10 if a configured section has no writer.
    """
    from whydocs.continuity.episode.hook import read_event
    from whydocs.continuity.episode.lifecycle import close_episode, end_session
    from whydocs.system.process import is_inside_judge

    if hook and is_inside_judge():
        return
    text = piped_text()
    if hook:
        episodes = end_session(read_event(text, STDIN, start))
    else:
        episodes = [close_episode(start, summary=text)]
        if episodes[0].written_before and text.strip():
            _say("an earlier close had already written the record, so this summary is not in it")
    for closed in episodes:
        _after_close(closed, wait=not hook)
        report_done([_shown(closed.record)])


@command.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print JSON, with each record's path.")
@click.pass_obj
def list_command(start: Path, as_json: bool) -> None:
    """List the open episode and the records, newest first."""
    from whydocs.continuity.episode.review import list_episodes
    from whydocs.continuity.episode.state import find_workspace
    from whydocs.project.settings import open_project

    rows = list_episodes(open_project(start), find_workspace(start))
    if as_json:
        click.echo(json.dumps(rows, indent=2))
        return
    for row in rows:
        when = one_line(row["closed_at"] or row["started_at"] or "")
        branch = one_line(row["branch"] or "-")
        title = one_line(row["title"] or "")
        click.echo(f"{row['id']}  {row['outcome']:11}  {when}  {branch}  {title}".rstrip())
    if not rows:
        _say("No episodes yet.")


@command.command()
@click.pass_obj
def doctor(start: Path) -> int:
    """Name records that are not committed, empty or broken. Exits 1 if there are any."""
    from whydocs.continuity.episode.review import find_faults
    from whydocs.continuity.episode.state import find_workspace
    from whydocs.project.settings import open_project

    faults = list(find_faults(open_project(start), find_workspace(start)))
    for fault in faults:
        click.echo(one_line(fault))
    if not faults:
        _say("No findings.")
    return int(bool(faults))


def _text(words: tuple[str, ...]) -> str:
    require_utf8_arguments()
    return piped_text() if words in ((), ("-",)) else " ".join(words)


def _note(start: Path, note: "Note") -> None:
    from whydocs.continuity.episode.notes import add_note

    noted = add_note(start, note)
    report_done([noted.name], map(printable, noted.remarks))


def _after_close(closed: "Closed", *, wait: bool) -> None:
    from whydocs.continuity.episode.push import push_commit, start_push
    from whydocs.system.git import GitError

    if closed.commit is None:
        _say(f"not committed: {closed.obstacle}. The record stays, and 'whydocs episode doctor' names it")
        return
    _say(f"committed as {closed.commit[:7]}")
    if closed.pages_commit:
        _say(f"renewed the decision pages in {closed.pages_commit[:7]}")
    if closed.pages_remark:
        _say(closed.pages_remark)
    if not closed.wants_push:
        return
    last_commit = closed.pages_commit or closed.commit
    try:
        if wait:
            _say(f"pushed to {push_commit(closed.top, last_commit)}")
        else:
            start_push(closed.top, last_commit)
    except (GitError, OSError) as error:
        _say(f"not pushed, so the record goes with your next push: {error}")


def _shown(file: Path) -> str:
    if file.is_relative_to(Path.cwd()):
        file = file.relative_to(Path.cwd())
    return printable(str(file))


def _say(text: str) -> None:
    report_done([], [printable(text)])
