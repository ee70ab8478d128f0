"""`whydocs export`."""

from pathlib import Path

import click

from whydocs.cli._ask import warn_of_gaps


@click.command()
@click.option("--schema", is_flag=True, help="Print the JSON Schema of the export instead.")
@click.pass_obj
def command(start: Path, schema: bool) -> int:
    """Print every change, decision and diagnostic as JSON.

    It exits 1 if a file cannot be read, since a standing may then be wrong.
    """
    from whydocs.load import load_catalog
    from whydocs.project.settings import open_project
    from whydocs.publish.export import export_json
    from whydocs.resolve.exclusion import published
    from whydocs.system.files import read_text
    from whydocs.system.templates import shipped

    if schema:
        click.echo(read_text(shipped("site") / "export.schema.json"), nl=False)
        return 0
    project = open_project(start)
    catalog = load_catalog(project, "decisions")
    # An excluded file counts too, since it may supersede a published decision.
    code = warn_of_gaps(catalog)
    click.echo(export_json(published(catalog, project.config.exclude), indent=2), nl=False)
    return code
