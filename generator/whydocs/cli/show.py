"""`whydocs show`."""

from pathlib import Path

import click

from whydocs.cli._ask import json_option, open_inquiry, print_json, warn_of_gaps


@click.command()
@click.argument("reference", metavar="REF")
@json_option
@click.pass_obj
def command(start: Path, reference: str, wants_json: bool) -> int:
    """Print a decision with its standing, its alternatives and what holds now.

    REF is <change>#<phase>/D<n>, or <change>#D<n> where only one phase has that number, or ADR-<n>.
    <change> or <change>#<phase> lists what that records, and specs/<capability> its requirements and
    how it works. specs/ tells how the whole system works.
    A requirement's reference prints it with the changes and decisions behind it.
    """
    from whydocs.query.show import story_data
    from whydocs.query.show_text import story_text

    inquiry = open_inquiry(start)
    code = warn_of_gaps(inquiry.catalog)
    if spec := inquiry.spec(reference):
        if wants_json:
            print_json(spec.data)
        else:
            click.echo(spec.text)
        return code
    if overview := inquiry.overview(reference):
        from whydocs.query.overview import overview_data, overview_text

        if wants_json:
            print_json(overview_data(inquiry.catalog, overview))
        else:
            click.echo(overview_text(inquiry.catalog, overview))
        return code
    story = inquiry.show(reference)
    if wants_json:
        print_json(story_data(story))
    else:
        click.echo(story_text(inquiry.catalog, story))
    return code
