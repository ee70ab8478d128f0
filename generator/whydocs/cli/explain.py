"""`whydocs explain`."""

from pathlib import Path
from typing import Any

import click

from whydocs.cli._judging import judging_options, run_review, scope_of
from whydocs.review.verify import MAX_CHARS


@click.command()
@judging_options(
    max_chars=MAX_CHARS,
    check="Exit 1 while any topic has no current explanation.",
    limit="Judge at most this many topics, the whole system first.",
)
@click.option("--again", is_flag=True, help="Also the topics whose explanation is current.")
@click.pass_obj
def command(start: Path, /, **options: Any) -> int:
    """Have your coding agent tell from the code how the system works today, and check the specs against it.

    The topics are the whole system, each capability and each requirement. Without options it only lists their packets,
    and with --json it prints them. What has real evidence becomes marks in .whydocs/marks/, for you to review and
    commit. The site shows an answer for as long as the lines that it cites are unchanged.
    """
    from whydocs.project.settings import open_project
    from whydocs.review.explain.steps import Explain

    return run_review(Explain(open_project(start), scope_of(options), again=options["again"]), options)
