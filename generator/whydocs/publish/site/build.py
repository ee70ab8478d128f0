"""The steps of `whydocs site`, in order."""

from collections.abc import Callable
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.diagnostics import Diagnostic
from whydocs.publish.pages.addresses import Addresses
from whydocs.publish.pages.context import site_context
from whydocs.publish.site.changes import Progress, own_templates
from whydocs.publish.site.content import SiteContent
from whydocs.publish.site.folder import replacing
from whydocs.publish.site.frame import frame, is_frame_kept
from whydocs.publish.site.writer import write_site
from whydocs.store import Shelf
from whydocs.system.parallel import alongside


class Built(NamedTuple):
    pages: int
    consulted: list[str | Path]  # files outside the catalog that shaped the site
    findings: str  # as `check` worded them


def publish_site(
    project: Project,
    catalog: Catalog,
    folder: Path,
    *,
    as_docs_tree: bool,
    offline: bool,
    progress: Progress,
    check: Callable[[list[Diagnostic]], str],
) -> Built:
    """`check` gets the findings in linked files. If it raises, the folder stays as it was."""
    addresses = Addresses(
        index_name="index.html" if offline else "",
        markdown_suffix=".txt" if as_docs_tree else ".md",
    )
    context = site_context(project, catalog, addresses)
    # Each kind of build keeps its own parts, since a build drops all those that it did not use.
    purpose = "export" if as_docs_tree else "site"
    if offline:
        purpose += "-offline"
    cache = Shelf(project.root).section(purpose)
    with nullcontext() if as_docs_tree else alongside(frame, not is_frame_kept()):
        content = SiteContent(context, cache, progress, full_text=not as_docs_tree)
    with replacing(folder, Shelf(project.root)) as draft:
        if as_docs_tree:
            from whydocs.publish.site.docs_tree import write_docs_tree

            pages = write_docs_tree(content, draft)
        else:
            progress("Writing", 0, 1)
            pages = write_site(content, draft)
        findings = check(sorted(context.findings))
    return Built(pages, [*context.consulted, *context.ignore_rules(), *own_templates(project)], findings)
