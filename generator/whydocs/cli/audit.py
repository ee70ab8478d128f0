"""`whydocs audit`."""

from pathlib import Path
from typing import Any

import click

from whydocs.cli._judging import judging_options, run_review, run_walk, scope_of
from whydocs.review.audit import MAX_CHARS


@click.command()
@judging_options(
    max_chars=MAX_CHARS,
    walk="Go through the strongest suspects yourself, with one key for each.",
    check="Exit 1 while any decision is unchecked.",
    since="Only the decisions that were added or edited, or lost their check, since HEAD left REV.",
)
@click.pass_obj
def command(start: Path, /, **options: Any) -> int:
    """Find the reversals that nobody tagged, with your coding agent as the judge.

    Cuts the unchecked decisions into packets by topic. Without options it only lists them, and with --json it prints
    them. Verdicts become marks in .whydocs/marks/, for you to review and commit.
    """
    from whydocs.project.settings import open_project
    from whydocs.review.audit.steps import Audit

    audit = Audit(open_project(start), scope_of(options))
    if options["walk"]:
        from whydocs.review.audit.walk import SuspectWalk

        return run_walk(SuspectWalk(audit), options["by"])
    return run_review(audit, options)
