"""`whydocs site`."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import click

from whydocs.cli._publishing import how_to_tag, report, report_findings, say, strict_option, verbose_option
from whydocs.model.text import counted

_FOLDER = click.Path(path_type=Path)
_REDRAWS = 50  # of the progress bar, for one step


@click.command()
@strict_option
@verbose_option
@click.option("--out", type=_FOLDER, metavar="DIR", help="Build into DIR.  [default: _site in the project's root]")
@click.option("--export", type=_FOLDER, metavar="DIR", help="Write a docs tree for MkDocs or Zensical to DIR instead.")
@click.option("--site-url", metavar="URL", help="Where the site will be published, for the feed and the 404 page.")
@click.option("--offline", is_flag=True, help="Link to files, not folders, for reading without a web server.")
@click.pass_obj
def command(
    start: Path, strict: bool, verbose: bool, out: Path | None, export: Path | None, site_url: str | None, offline: bool
) -> None:
    """Build the site of sessions and decisions.

    A relative DIR starts at the project's root. It must be empty, or one that whydocs made.
    """
    from whydocs.load import load_catalog
    from whydocs.load.inputs import current_digest
    from whydocs.project.settings import open_project, output_folder
    from whydocs.publish.receipt import Receipt
    from whydocs.publish.site.folder import check_replaceable
    from whydocs.publish.site.manifest import read_manifest
    from whydocs.publish.site.surroundings import Surroundings
    from whydocs.store.snapshot import Snapshot

    if out and export:
        raise click.UsageError("give --out or --export, not both")
    if site_url and not site_url.startswith(("http://", "https://")):
        raise click.UsageError("--site-url must start with https:// or http://")
    project = open_project(start, site_url=site_url) if site_url else open_project(start)
    folder = output_folder(project, export or out or "_site")
    check_replaceable(folder)
    as_docs_tree = export is not None
    surroundings = Surroundings(project)
    receipt = Receipt(project.root, "site", folder, as_docs_tree, offline, strict, verbose, surroundings.key)
    messages = receipt.messages(current_digest(project))
    if messages is None:
        catalog = load_catalog(project)
        # A file may only have been touched.
        messages = receipt.messages(catalog.digest)
    if messages is not None:
        say(messages)
        return

    from whydocs.load.evidence import searched_files
    from whydocs.publish.site.build import publish_site

    findings = report(catalog, strict=strict, verbose=verbose)
    check = partial(report_findings, strict=strict, verbose=verbose, advice="")
    with _progress_bar() as progress:
        built = publish_site(
            project, catalog, folder, as_docs_tree=as_docs_tree, offline=offline, progress=progress, check=check
        )
    findings += built.findings
    summary = _summary(folder, built.pages, as_docs_tree=as_docs_tree, offline=offline)
    if not catalog.decisions:
        summary += how_to_tag(catalog)
    say(summary)
    output = Snapshot.take((f"{folder}/{path}" for path in read_manifest(folder)), reading_began=None)
    consulted = surroundings.snapshot(built.consulted)
    receipt.keep(catalog.digest, findings + summary, consulted, searched_files(catalog), output)


def _summary(folder: Path, pages: int, *, as_docs_tree: bool, offline: bool) -> str:
    if as_docs_tree:
        next_step = "run 'mkdocs build' or 'zensical build' there"
    elif offline:
        next_step = "open index.html there in a browser"
    else:
        next_step = "'whydocs serve' shows it in a browser"
    return f"{folder}: {counted(pages, 'page')}; {next_step}\n"


@contextmanager
def _progress_bar() -> Iterator[Callable[[str, int, int], None]]:
    if not sys.stderr.isatty():
        yield lambda step, done, total: None
        return
    from rich.console import Console
    from rich.progress import Progress

    # A refreshing thread would keep the build from using more cores.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("Reading")

        def show(step: str, done: int, total: int) -> None:
            is_due = done % (total // _REDRAWS + 1) == 0
            bar.update(task, description=step, completed=done, total=total, refresh=is_due)

        yield show
