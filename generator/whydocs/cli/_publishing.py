"""What the publishing commands share."""

import os
import sys

import click

from whydocs.model.catalog import Catalog
from whydocs.model.errors import WhydocsError
from whydocs.model.text import escape_controls
from whydocs.publish.report import fails, tally

strict_option = click.option("--strict", is_flag=True, help="Fail on any warning, such as a bad tag.")
verbose_option = click.option("-v", "--verbose", is_flag=True, help="Show notes as well as warnings.")


def print_result(text: str, *, err: bool = False) -> None:
    """A reader that has gone, as after `| head`, must not change the command's verdict."""
    try:
        click.echo(text, nl=False, err=err)
    except BrokenPipeError:
        # Python flushes once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), (sys.stderr if err else sys.stdout).fileno())


def report(catalog: Catalog, *, strict: bool, verbose: bool) -> None:
    """Prints the diagnostics, and stops the command if they fail it."""
    shown = [found for found in catalog.diagnostics if verbose or found.severity != "note"]
    if shown:
        click.echo("\n".join(escape_controls(str(found)) for found in shown), err=True)
    if fails(shown, strict=strict):
        mode = "" if fails(shown, strict=False) else " in strict mode"
        raise WhydocsError(f"{tally(shown)}{mode}; nothing was written. 'whydocs lint' says how to settle them")
