"""What is wrong in the files that records link to. Only the site's pages know which those are."""

from contextlib import suppress
from pathlib import Path

from whydocs.load import load_catalog
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.diagnostics import Diagnostic
from whydocs.model.errors import FileError, UsageError
from whydocs.store import Shelf
from whydocs.system.files import read_bytes


def linked_findings(project: Project, catalog: Catalog) -> list[Diagnostic]:
    paths = [*catalog.specs, *catalog.merge_logs]
    paths += [path for change in catalog.changes.values() for path in change.documents]
    # Making the pages is slow, and an SVG is the only linked file that they read.
    if not any(_may_show_an_svg(project.root / path) for path in paths):
        return []
    from whydocs.publish.pages.context import site_context
    from whydocs.publish.site.content import SiteContent

    try:
        context = site_context(project, load_catalog(project))
    except UsageError:  # nothing is published then, and the catalog has the finding that says why
        return []
    content = SiteContent(context, Shelf(project.root).section("site"))
    list(content.list_pages())
    return sorted(context.findings)


def _may_show_an_svg(file: Path) -> bool:
    with suppress(FileError):  # the catalog reports a file that cannot be read
        text = read_bytes(file).lower()
        return b".svg" in text and (b"![" in text or b"<img" in text)
    return False
