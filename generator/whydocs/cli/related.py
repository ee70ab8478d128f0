"""`whydocs related`."""

from pathlib import Path

import click

from whydocs.cli._ask import json_option, open_inquiry, print_json, warn_of_gaps


@click.command()
@click.argument("reference", metavar="REF")
@click.option("--limit", type=click.IntRange(min=1), default=10, show_default=True, metavar="N", help="List at most N.")
@json_option
@click.pass_obj
def command(start: Path, reference: str, limit: int, wants_json: bool) -> int:
    """List the earlier decisions that a decision may reverse, best first.

    This only suggests. To record a reversal, add a tag or run `whydocs mark`.
    """
    from whydocs.model.text import printable
    from whydocs.query.related.suspects import suspect_data, suspects_text
    from whydocs.query.show import find_reference

    inquiry = open_inquiry(start)
    code = warn_of_gaps(inquiry.catalog)
    suspects = inquiry.related(reference, limit)
    if wants_json:
        print_json([suspect_data(suspect) for suspect in suspects])
    else:
        decision = inquiry.catalog.decisions[find_reference(inquiry.catalog, reference)]
        click.echo(printable(suspects_text(decision, suspects)))
    return code
