"""`whydocs search`."""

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


@click.command()
@click.argument("terms", metavar="TERMS...", nargs=-1, required=True)
@click.option(
    "--capability", "capabilities", multiple=True, metavar="NAME", help="Only this capability. May be repeated."
)
@standing_option
@click.option(
    "--kind",
    "kinds",
    multiple=True,
    type=click.Choice(["decision", "alternative", "question", "proposal"], case_sensitive=False),
    help="Only results of this kind. May be repeated.",
)
@project_option
@meaning_option
@click.option("--limit", type=click.IntRange(1), default=10, show_default=True, help="The most results to print.")
@json_option
@click.pass_obj
def command(
    start: Path,
    terms: tuple[str, ...],
    capabilities: tuple[str, ...],
    standings: tuple[str, ...],
    kinds: tuple[str, ...],
    projects: tuple[str, ...],
    meaning: bool | None,
    limit: int,
    wants_json: bool,
) -> int:
    """Find decisions, rejected alternatives, open questions and proposals, best first.

    TERMS is any text, such as a few words or a whole question. Put -- before a term that starts with a hyphen.
    """
    from whydocs.query.filters import Filters
    from whydocs.query.search.answer import finding_lines, hit_data

    inquiry = open_inquiry(start)
    catalog = inquiry.catalog
    code = warn_of_gaps(catalog)
    filters = Filters(capabilities, kinds, standings, projects)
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
