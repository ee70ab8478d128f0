"""The steps of `whydocs site`, in order."""

from collections.abc import Callable
from functools import partial
from itertools import count
from pathlib import Path

from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.publish import search_index
from whydocs.publish.docs_tree import write_docs_tree
from whydocs.publish.mkdocs.build import build_with_material
from whydocs.publish.pages.assemble import Views, assemble
from whydocs.publish.pages.context import site_context
from whydocs.publish.site_folder import replacing


def publish_site(
    project: Project, catalog: Catalog, folder: Path, *, as_docs_tree: bool, progress: Callable[[str, int, int], None]
) -> int:
    """Returns the number of pages."""
    context = site_context(project, catalog)
    site = assemble(context, Views().update(context, partial(progress, "Rendering")))
    with replacing(folder) as draft:
        if as_docs_tree:
            write_docs_tree(context, site, draft)
        else:
            done = count(1)
            # MkDocs empties its folder first, but spares hidden names.
            with search_index.indexing(site, draft / ".index"):
                build_with_material(
                    context, site, draft, None, lambda: progress("Writing", next(done), len(site.pages))
                )
                progress("Indexing", 0, 1)
            (draft / ".index").rename(draft / search_index.FOLDER)
    return len(site.pages)
