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
    from whydocs.publish.deleted_specs import with_deleted_specs
    from whydocs.publish.export import export_json
    from whydocs.publish.git_dates import dates_from_git
    from whydocs.resolve.exclusion import published
    from whydocs.system.files import read_text
    from whydocs.system.templates import shipped

    if schema:
        click.echo(read_text(shipped("site") / "export.schema.json"), nl=False)
        return 0
    project = open_project(start)
    catalog = load_catalog(project)
    # An excluded file counts too, since it may supersede a published decision.
    code = warn_of_gaps(catalog)
    shown = with_deleted_specs(project, published(catalog, project.config.exclude))
    click.echo(export_json(shown, dates_from_git(project, shown), indent=2), nl=False)
    return code
