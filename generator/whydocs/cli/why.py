"""`whydocs why`."""

from pathlib import Path

import click

from whydocs.cli._ask import (
    json_option,
    open_inquiry,
    print_json,
    project_option,
    remark,
    standing_option,
    warn_of_gaps,
)

_TEXT_LIMIT = 15


@click.command()
@click.argument("paths", metavar="PATH[:LINE]...", nargs=-1, required=True)
@standing_option
@project_option
@click.option(
    "--limit", type=click.IntRange(1), help=f"The most decisions to print.  [default: {_TEXT_LIMIT}; in JSON, all]"
)
@json_option
@click.pass_obj
def command(
    start: Path,
    paths: tuple[str, ...],
    standings: tuple[str, ...],
    projects: tuple[str, ...],
    limit: int | None,
    wants_json: bool,
) -> int:
    """List the decisions behind a file, a line or a folder, the closest first.

    PATH starts at the current folder or at the project's root, and need not exist any more. A decision is tied to it by
    its evidence, by the code's words and comments, by what its change's files say, and by that change's commits.
    """
    from whydocs.query.filters import Filters
    from whydocs.query.why.answer import reason_data, reasons_text, strongest
    from whydocs.query.why.path_keys import typed_places

    inquiry = open_inquiry(start)
    places = [place for path in paths for place in typed_places(inquiry.project.root, path, Path.cwd())]
    code = warn_of_gaps(inquiry.catalog)
    filters = Filters(standings=standings, projects=projects)
    reasons, limits = inquiry.why(places, filters)
    if limit is None and not wants_json:
        limit = _TEXT_LIMIT
    shown = strongest(reasons, limit)
    if wants_json:
        print_json([reason_data(reason) for reason in shown])
    elif shown:
        click.echo(reasons_text(inquiry.catalog, shown))
    if len(shown) < len(reasons):
        remark(f"\nThe closest {len(shown)} of {len(reasons):,} decisions; --limit shows more.")
    if not reasons:
        asked = " or ".join(place.path for place in places)
        remark(f"No decision is tied to {asked}. Try 'whydocs search'{', or no filter' if any(filters) else ''}.")
    remark("\n".join(limits))
    return code
