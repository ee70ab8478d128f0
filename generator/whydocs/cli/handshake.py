"""`whydocs handshake`."""

import json
from pathlib import Path
from typing import TYPE_CHECKING

import click

from whydocs.cli._piped import STDIN, piped_text, report_done
from whydocs.model.errors import WhydocsError
from whydocs.model.text import printable
from whydocs.system.files import read_text

if TYPE_CHECKING:
    from whydocs.continuity.handshake.location import Place


@click.command()
@click.argument("mode", type=click.Choice(["open", "close", "check"]), default="open", metavar="[open|close|check]")
@click.argument("file", type=click.Path(path_type=Path, readable=False), required=False)
@click.option(
    "--cwd",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="DIR",
    help="Use the project and branch of DIR.",
)
@click.option("--json", "as_json", is_flag=True, help="Print the project, the branch and the file's path as JSON.")
@click.pass_obj
def command(start: Path, mode: str, file: Path | None, cwd: Path | None, as_json: bool) -> int:
    """Carry a private summary of this branch into the next session.

    \b
    open   Print the briefing, checked against the repository. The default.
    close  Save the sections in FILE or on standard input. With no text, print the path to write.
           With --json, standard input is read only if FILE is -.
    check  Report where the handshake, or the draft in FILE, is out of shape. Exits 1 if it is.
    """
    from whydocs.continuity.handshake.location import find_file, find_place
    from whydocs.system.process import is_inside_judge

    if is_inside_judge():
        return 0
    if file and mode == "open":
        raise click.UsageError("open takes no file")
    start = cwd or start
    place = find_place(start)
    path, unclaimed = find_file(place)
    if unclaimed:
        _say(f"{unclaimed} is left alone: it has no '- Branch:' line, and may be another branch's")
    problems: list[str] = []
    if mode == "close":
        path = _close(place, path, file, as_json)
    elif mode == "check":
        if file is None and not path.exists():
            raise WhydocsError(f"the branch '{place.branch}' has no handshake to check")
        path = file or path
        problems = _check(place, path)

    if as_json:
        click.echo(json.dumps(_facts(mode, place, path, problems), indent=2))
    elif mode == "close":
        report_done([printable(str(path))])
    elif mode == "check":
        click.echo(printable("\n".join(problems) or f"{path}: in shape"))
    else:
        click.echo(_briefing(place, path, start))
    return 1 if problems else 0


def _close(place: "Place", path: Path, file: Path | None, as_json: bool) -> Path:
    """Saves the text, if there is any. Returns the handshake's path."""
    from whydocs.continuity.handshake.location import create_folder
    from whydocs.continuity.handshake.update import update_handshake

    origin: Path | str = STDIN
    if file is None and as_json:  # the old script's callers leave standard input open, and expect the path at once
        text = ""
        _say("nothing was saved; to save standard input with --json, use 'close - --json'")
    elif file is None or str(file) == "-":
        text = piped_text()
    else:
        text, origin = read_text(file), file
    if file is None and not text.strip():
        create_folder(path.parent)
        return path
    saved = update_handshake(place, text, origin)
    for remark in (*saved.remarks, "handshake saved"):
        _say(remark)
    return saved.path


def _check(place: "Place", path: Path) -> list[str]:
    from whydocs.continuity.handshake.limits import shape_problems
    from whydocs.continuity.handshake.snapshot import read_snapshot

    return shape_problems(read_snapshot(read_text(path), path).sections, place.root)


def _briefing(place: "Place", path: Path, start: Path) -> str:
    if not path.exists():
        return printable(f"No handshake exists yet for the branch '{place.branch}' of {place.root}.")
    from whydocs.continuity.handshake.briefing import briefing

    return briefing(place, path, start).rstrip("\n")


def _facts(mode: str, place: "Place", path: Path, problems: list[str]) -> dict[str, object]:
    """The keys that the existing script prints."""
    facts: dict[str, object] = {
        "mode": mode,
        "project": str(place.root),
        "project_key": place.folder.name,
        "branch": place.branch,
        "handshake_dir": str(place.folder),
        "handshake": str(path) if mode == "close" or path.exists() else None,
    }
    if mode == "check":
        facts["problems"] = problems
    return facts


def _say(text: str) -> None:
    report_done([], [printable(text)])
