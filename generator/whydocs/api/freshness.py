"""`whydocs decisions --check`, for a Python script."""

from pathlib import Path

from whydocs.load import depth_for, load_catalog
from whydocs.model.errors import WhydocsError
from whydocs.project.members import find_members
from whydocs.project.settings import open_project
from whydocs.publish.decisions.update import update_pages


def stale_decision_pages(root: Path | str = ".") -> dict[Path, bytes | None]:
    """Each page that `whydocs decisions` would change, with its new content, or None if it would go.

    Writes nothing in the project. Raises an exception if a file cannot be read.
    """
    top = open_project(Path(root))
    projects = [top, *(member.project for member in find_members(top))]
    catalog = load_catalog(top, depth_for(projects), rehash=True)
    errors = [str(found) for found in catalog.diagnostics if found.severity == "error"]
    if errors:
        raise WhydocsError("\n".join(errors))
    stale = {}
    for update in update_pages(top, catalog, write=False):
        for edit in update.edits:
            stale[edit.path] = edit.new
    return stale
