"""`whydocs lint`."""

import os
from collections.abc import Sequence
from pathlib import Path

import click

from whydocs.cli._publishing import print_result, strict_option
from whydocs.model.diagnostics import Diagnostic
from whydocs.model.text import counted, escape_controls
from whydocs.publish.report import annotation, bad_names, fails, tally


@click.command()
@strict_option
@click.option(
    "--format",
    "form",
    type=click.Choice(["text", "json", "github"]),
    help="[default: github under GitHub Actions, else text]",
)
@click.pass_obj
def command(start: Path, strict: bool, form: str | None) -> int:
    """List bad tags, secrets and other faults in the logs.

    Exits 1 on an error, and with --strict on a warning too. Notes never fail.
    """
    from whydocs.load import load_catalog
    from whydocs.project.settings import open_project
    from whydocs.publish.linked_files import linked_findings

    project = open_project(start)
    catalog = load_catalog(project, "decisions")
    diagnostics = [*catalog.diagnostics, *linked_findings(project, catalog)]
    if form is None:
        form = "github" if os.environ.get("GITHUB_ACTIONS") == "true" else "text"
    if form == "json":
        print_result(_as_json(diagnostics))
    elif form == "github":
        print_result(_as_annotations(diagnostics, project.root) + _advice_on_bad_names(diagnostics))
    else:
        print_result(_as_text(diagnostics) + _advice_on_bad_names(diagnostics))
    print_result(f"{tally(diagnostics) or 'No findings.'}\n", err=True)
    return int(fails(diagnostics, strict=strict))


def _as_text(diagnostics: Sequence[Diagnostic]) -> str:
    return "".join(f"{escape_controls(str(found))}\n" for found in diagnostics)


def _as_json(diagnostics: Sequence[Diagnostic]) -> str:
    from whydocs.model.decision_json import as_json
    from whydocs.publish.export import diagnostics_data

    return as_json(diagnostics_data(diagnostics), indent=2)


def _as_annotations(diagnostics: Sequence[Diagnostic], root: Path) -> str:
    from whydocs.system.git import try_git

    prefix = try_git(root, "rev-parse", "--show-prefix") or ""
    return "".join(f"{annotation(found, prefix)}\n" for found in diagnostics)


def _advice_on_bad_names(diagnostics: Sequence[Diagnostic]) -> str:
    names = bad_names(found for found in diagnostics if found.severity != "note")
    if not names:
        return ""
    from whydocs.system.templates import render

    return render("messages/bad_names.txt", names=names, counted=counted, escape_controls=escape_controls)
