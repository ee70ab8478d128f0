"""`whydocs search`."""

from collections.abc import Callable
from pathlib import Path

import click

from whydocs.cli._ask import (
    json_option,
    meaning_option,
    open_inquiry,
    print_json,
    project_option,
    remark,
    standing_option,
    warn_of_gaps,
)
from whydocs.model.details import DETAILS


def _detail_options(command: Callable[..., int]) -> Callable[..., int]:
    for detail in reversed(DETAILS):
        text = f"Only ADRs that name this {detail.option}. May be repeated."
        command = click.option(f"--{detail.option}", detail.key, multiple=True, metavar="NAME", help=text)(command)
    return command


@click.command()
@click.argument("terms", metavar="[TERMS]...", nargs=-1)
@click.option(
    "--capability", "capabilities", multiple=True, metavar="NAME", help="Only this capability. May be repeated."
)
@standing_option
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    type=click.Choice(
        ["decision", "alternative", "question", "proposal", "requirement", "answer"], case_sensitive=False
    ),
    help="Only results of this kind. May be repeated.",
)
@_detail_options
@project_option
@meaning_option
@click.option("--limit", type=click.IntRange(1), default=10, show_default=True, help="The most results to print.")
@json_option
@click.pass_obj
def command(
    start: Path,
    /,
    terms: tuple[str, ...],
    capabilities: tuple[str, ...],
    standings: tuple[str, ...],
    kinds: tuple[str, ...],
    projects: tuple[str, ...],
    meaning: bool | None,
    limit: int,
    wants_json: bool,
    **details: tuple[str, ...],
) -> int:
    """Find decisions, requirements, answers from the code, rejected alternatives, open questions and proposals.

    TERMS is any text, such as a few words or a whole question. Put -- before a term that starts with a hyphen.
    With a filter and no terms, all that passes the filter is listed.
    """
    from whydocs.query.filters import Filters
    from whydocs.query.search.answer import finding_lines, hit_data

    wanted = [(key, value) for key, values in details.items() for value in values]
    filters = Filters(capabilities, kinds, standings, projects, wanted)
    if not terms and not any(filters):
        raise click.UsageError("Give some TERMS, or a filter such as --standing.")
    inquiry = open_inquiry(start)
    catalog = inquiry.catalog
    code = warn_of_gaps(catalog)
    results = inquiry.search(" ".join(terms), filters, meaning=meaning)
    best = results.hits[:limit]
    remark(results.limit)
    remark(results.warning())
    if wants_json:
        print_json([hit_data(catalog, hit) for hit in best])
    elif best:
        click.echo("\n\n".join("\n".join(finding_lines(catalog, hit.finding)) for hit in best))
        if len(results.hits) > limit:
            remark(f"\nThe best {limit} of {len(results.hits):,} matches; --limit shows more.")
    else:
        remark(f"Nothing matches. Try other words{', or no filter' if any(filters) else ''}.")
    return code
