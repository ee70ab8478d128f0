"""What the publishing commands share."""

import os
import sys
from collections.abc import Iterable

import click

from whydocs.model.catalog import Catalog
from whydocs.model.diagnostics import Diagnostic
from whydocs.model.errors import WhydocsError
from whydocs.model.text import escape_controls
from whydocs.publish.report import fails, tally

_SEE_LINT = ". 'whydocs lint' says how to settle them"

strict_option = click.option("--strict", is_flag=True, help="Fail on any warning, such as a bad tag.")
verbose_option = click.option("-v", "--verbose", is_flag=True, help="Show notes as well as warnings.")


def print_result(text: str, *, err: bool = False) -> None:
    """A reader that has gone, as after `| head`, must not change the command's verdict."""
    try:
        click.echo(text, nl=False, err=err)
    except BrokenPipeError:
        # Python flushes once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())


def say(lines: str) -> None:
    click.echo(lines, err=True, nl=False)


def report(catalog: Catalog, *, strict: bool, verbose: bool) -> str:
    """Prints the diagnostics and returns that text, or stops the command if they fail it."""
    return report_findings(catalog.diagnostics, strict=strict, verbose=verbose)


def report_findings(diagnostics: Iterable[Diagnostic], *, strict: bool, verbose: bool, advice: str = _SEE_LINT) -> str:
    shown = [found for found in diagnostics if verbose or found.severity != "note"]
    text = "".join(f"{escape_controls(str(found))}\n" for found in shown)
    say(text)
    if fails(shown, strict=strict):
        mode = "" if fails(shown, strict=False) else " in strict mode"
        raise WhydocsError(f"{tally(shown)}{mode}; nothing was written{advice}")
    return text


def how_to_tag(catalog: Catalog) -> str:
    from whydocs.system.templates import render

    sources = {phase.source for change in catalog.changes.values() for phase in change.phases}
    return render("messages/nothing_tagged.txt", sources=sources)
