"""`whydocs decisions`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from whydocs.cli._publishing import how_to_tag, print_result, report, say, strict_option, verbose_option
from whydocs.model.catalog import Catalog
from whydocs.model.errors import UsageError
from whydocs.model.text import counted, escape_controls

if TYPE_CHECKING:
    from whydocs.publish.decisions.update import Update

_FOLDER = click.Path(file_okay=False)


@click.command()
@strict_option
@click.option("--check", is_flag=True, help="Write nothing; print a diff and exit 1 if the pages are stale.")
@verbose_option
@click.option("--archive-root", type=_FOLDER, metavar="DIR", help="Where the logs are.  [default: openspec]")
@click.option("--capabilities-root", type=_FOLDER, metavar="DIR", help="The main specs.  [default: openspec/specs]")
@click.option(
    "--output-dir",
    "--decisions-output-dir",
    type=_FOLDER,
    metavar="DIR",
    help="Where the pages go.  [default: docs/decisions]",
)
@click.option("--emit-decisions", is_flag=True, expose_value=False, help="Does nothing; older Makefiles pass it.")
@click.pass_obj
def command(start: Path, /, strict: bool, check: bool, verbose: bool, **folders: str | None) -> None:
    """Write a page of decisions for each capability.

    A relative DIR starts at the project's root.
    """
    from whydocs.load import depth_for, load_catalog
    from whydocs.load.inputs import current_digest
    from whydocs.project.members import find_members
    from whydocs.project.settings import open_project
    from whydocs.publish.receipt import Receipt
    from whydocs.store.snapshot import Snapshot

    began = time.time_ns()
    flags = {name: folder for name, folder in folders.items() if folder is not None}
    project = open_project(start, **flags)
    members = [member.project for member in find_members(project)]
    if members and flags and all(member.root != project.root for member in members):
        raise UsageError("there are several projects here; set their folders in each one's whydocs.toml, or use --root")
    depth = "decisions" if verbose else depth_for([project, *members])
    receipt = Receipt(project.root, "decisions", strict, verbose)
    if not check and (messages := receipt.messages(current_digest(project, depth))):
        say(messages)
        return

    from whydocs.publish.decisions.update import update_pages

    catalog = load_catalog(project, depth, rehash=check)
    findings = report(catalog, strict=strict, verbose=verbose)
    updates = update_pages(project, catalog, write=not check)
    if check:
        _fail_if_stale(updates, project.root)
    summary = _summaries(updates, catalog, project.root)
    say(summary)
    if all(update.is_repeatable for update in updates):
        pages = [path for update in updates for path in (update.folder, *update.folder.rglob("*"))]
        receipt.keep(catalog.digest, findings + summary, Snapshot.take(pages, began))


def _fail_if_stale(updates: "list[Update]", root: Path) -> None:
    edits = [edit for update in updates for edit in update.edits]
    if not edits:
        return
    from whydocs.publish.decisions.diff import as_diff

    print_result("".join(f"{escape_controls(line.expandtabs(4))}\n" for line in as_diff(edits, root)))
    click.echo(f"{counted(len(edits), 'page')} out of date; run 'whydocs decisions' and commit.", err=True)
    raise click.exceptions.Exit(1)


def _summaries(updates: "list[Update]", catalog: Catalog, root: Path) -> str:
    if not updates:
        return "Every project lies in another repository, so no page was written.\n"
    text = "".join(f"{_summary(update, root)}\n" for update in updates)
    return text if any(update.capability_pages for update in updates) else text + how_to_tag(catalog)


def _summary(update: "Update", root: Path) -> str:
    folder = update.folder.relative_to(root) if update.folder.is_relative_to(root) else update.folder
    outcome = f"{counted(len(update.edits), 'file')} changed" if update.edits else "up to date"
    return f"{folder.as_posix()}: {counted(update.capability_pages, 'capability page')}, {outcome}"
