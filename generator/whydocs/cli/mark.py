"""`whydocs mark`."""

import os
from pathlib import Path

import click

from whydocs.cli._piped import report_done
from whydocs.model.errors import WhydocsError


@click.command()
@click.argument("reference", metavar="REF")
@click.option("--superseded-by", metavar="REF", multiple=True, help="That later decision replaces it.")
@click.option("--amended-by", metavar="REF", multiple=True, help="That later decision changes a part of it.")
@click.option("--not-reversed-by", metavar="REF", multiple=True, help="That later decision only seems to reverse it.")
@click.option("--retired", is_flag=True, help="It no longer applies, and has no successor.")
@click.option("--rejected", is_flag=True, help="It was turned down.")
@click.option("--abandoned", is_flag=True, help="REF is a whole change, which was given up.")
@click.option("--capability", metavar="NAME", multiple=True, help="It belongs to that capability.")
@click.option("--routine", is_flag=True, help="It is housekeeping.")
@click.option("--lasting", is_flag=True, help="It is no housekeeping.")
@click.option("--twin", metavar="REF", multiple=True, help="That is the same decision, written twice.")
@click.option("--not-twin", metavar="REF", multiple=True, help="That only looks like the same decision.")
@click.option("--why", metavar="TEXT", default="", help="The reason, which pages show.")
@click.option("--by", metavar="NAME", help="Who records it.  [default: git's user.name]")
@click.pass_obj
def command(start: Path, /, reference: str, why: str, by: str | None, **statements: bool | tuple[str, ...]) -> None:
    """Correct the record of a decision, without editing the file that holds it.

    Writes a new file in .whydocs/marks/, to commit. To undo a mark, delete it there.
    """
    from whydocs.load import load_catalog
    from whydocs.model.text import one_line
    from whydocs.project.settings import open_project
    from whydocs.query.inquiry import unread_files
    from whydocs.write.marks import cautions, check_marks, record_marks, refuse_shared_names, stated_marks

    marks = stated_marks(reference, why, statements)
    project = open_project(start)
    catalog = load_catalog(project, "decisions")
    for unread in unread_files(catalog):
        if unread.severity == "error":
            raise WhydocsError(f"{unread}; nothing was written, since that file may bear on the mark")
    refuse_shared_names(catalog, marks)
    checked = check_marks(catalog, marks, project)
    files = record_marks(project, catalog, marks, by=by)
    remarks = [f"wrote {Path(os.path.relpath(file)).as_posix()}" for file in files]
    remarks += cautions(catalog, checked)
    if checked[0].why != one_line(why):
        remarks.append(f"the reason was redacted to: {checked[0].why}")
    if checked[0].kind == "abandoned":
        result = f"{checked[0].ref}: abandoned, so its decisions are rejected"
    else:
        decision = load_catalog(project, "decisions").linked(checked[0].ref)
        result = f"{decision.ref}: {decision.standing_words}. {decision.reason}"
    report_done([one_line(result)], remarks)
