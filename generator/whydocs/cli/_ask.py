"""What `show`, `why` and `diff` share."""

import click

from whydocs.model.catalog import Catalog
from whydocs.model.diagnostics import SEVERITIES, Diagnostic

json_option = click.option("--json", "wants_json", is_flag=True, help="Print JSON.")


def unread_files(catalog: Catalog) -> list[Diagnostic]:
    """The findings that mean decisions are missing. One that `[severity]` raised to an error hides none."""
    return [found for found in catalog.diagnostics if SEVERITIES[found.code] == "error"]


def warn_of_gaps(catalog: Catalog) -> int:
    """Names the files that the answer lacks, since one may supersede a part of it. Returns the exit code."""
    from whydocs.model.text import escape_controls

    unread = unread_files(catalog)
    for found in unread:
        click.echo(escape_controls(f"{found}; the answer may be incomplete"), err=True)
    return int(bool(unread))
