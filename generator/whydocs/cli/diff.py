"""`whydocs diff`."""

from pathlib import Path

import click

from whydocs.cli._ask import json_option, print_json


@click.command()
@click.argument("revision", metavar="REV")
@click.option("--merge-base", is_flag=True, help="Compare with the commit where HEAD left REV, as a pull request does.")
@click.option("--full", is_flag=True, help="Do not shorten the report to the size of a pull-request comment.")
@click.option("--strict", is_flag=True, help="Exit 1 if a decision was renumbered, or a tag has come to mean another.")
@click.option(
    "--annotate",
    type=click.Choice(["github", "gitlab"]),
    help="Print only the decisions behind the changed code, in the form that this host shows on its lines.",
)
@json_option
@click.pass_obj
def command(
    start: Path, revision: str, merge_base: bool, full: bool, strict: bool, annotate: str | None, wants_json: bool
) -> int:
    """Report the decisions that a branch changes or may break, as Markdown.

    Compares REV with the files as they are now, committed or not, and changes none of them.
    """
    from whydocs.model.text import escape_controls
    from whydocs.project.settings import open_project
    from whydocs.review.diff.annotations import github_annotations, gitlab_findings
    from whydocs.review.diff.report import review_data, review_markdown
    from whydocs.review.diff.review import review_since
    from whydocs.system.git import git

    if annotate and wants_json:
        raise click.UsageError("give --annotate or --json, not both")
    project = open_project(start)
    review = review_since(project, revision, merge_base=merge_base)
    if annotate:
        prefix = git(project.root, "rev-parse", "--show-prefix")
        if annotate == "github":
            click.echo(github_annotations(review, prefix), nl=False)
        else:
            print_json(gitlab_findings(review, prefix))
    elif wants_json:
        print_json(review_data(review))
    else:
        click.echo(review_markdown(review, full=full), nl=False)
    for before, after, *_ in review.difference.renumbered:
        warning = f"{after.phase.path}:{after.line}: warning: {before.ref} is now {after.ref}"
        click.echo(escape_controls(warning), err=True)
    for found in review.findings:
        click.echo(escape_controls(str(found)), err=True)
    return 1 if strict and review.fails_strict else 0
