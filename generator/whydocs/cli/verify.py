"""`whydocs verify`."""

from pathlib import Path
from typing import Any

import click

from whydocs.cli._judging import judging_options, run_review, run_walk, scope_of
from whydocs.review.verify import MAX_CHARS


@click.command()
@judging_options(
    max_chars=MAX_CHARS,
    walk="Settle the decisions from which the code differs, with one key for each.",
    check="Exit 1 while any decision has no current verification.",
    since="Only the decisions that were added, or that the code changed since HEAD left REV may break.",
)
@click.option("--ref", multiple=True, metavar="REF", help="Only this decision. May be repeated.")
@click.option("--path", multiple=True, metavar="PATH", help="Only decisions on this file or folder. May be repeated.")
@click.option("--again", is_flag=True, help="Also the decisions whose verification is current.")
@click.pass_obj
def command(start: Path, /, **options: Any) -> int:
    """Check whether the code still does what was decided, with your coding agent as the judge.

    Cuts the unverified decisions into packets by the code that they concern. Without options it only lists them, and
    with --json it prints them. Verdicts whose evidence is real become marks in .whydocs/marks/, for you to review and
    commit.
    """
    from whydocs.project.settings import open_project
    from whydocs.query.why.path_keys import typed_places
    from whydocs.review.verify.steps import Choice, Verify

    project = open_project(start)
    paths = [place.path for typed in options["path"] for place in typed_places(project.root, typed, start)]
    verify = Verify(project, scope_of(options), choice=Choice(options["ref"], tuple(paths), options["again"]))
    if options["walk"]:
        from whydocs.review.verify.walk import DriftWalk

        return run_walk(DriftWalk(verify), options["by"])
    return run_review(verify, options)
