"""The steps of `whydocs site`, in order."""

from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from typing import NamedTuple

from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.diagnostics import Diagnostic
from whydocs.publish.pages.addresses import Addresses
from whydocs.publish.pages.context import site_context
from whydocs.publish.site.alongside import alongside, can_start_helper
from whydocs.publish.site.changes import Progress, own_templates
from whydocs.publish.site.content import SiteContent
from whydocs.publish.site.folder import Draft, replacing
from whydocs.publish.site.frame import frame, is_frame_kept
from whydocs.publish.site.theme import Theme
from whydocs.store import Shelf, key_of

_WORTH_A_HELPER = 200  # changes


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
    builds_frame = not as_docs_tree and can_start_helper() and not is_frame_kept(project.root)
    with alongside(partial(frame, project.root)) if builds_frame else nullcontext():
        content = SiteContent(context, Shelf(project.root).section(purpose), progress)
    with replacing(folder, Shelf(project.root)) as draft:
        if as_docs_tree:
            from whydocs.publish.site.docs_tree import write_docs_tree

            pages = write_docs_tree(content, draft)
        else:
            pages = _write_site(content, draft, progress)
        findings = check(sorted(context.findings))
    return Built(pages, [*context.consulted, *own_templates(project)], findings)


def _write_site(content: SiteContent, draft: Draft, progress: Progress) -> int:
    theme = Theme(content)
    index = content.search_index(full_text=True)
    changes = content.context.catalog.changes
    # After a small edit the index has little to do, which leaves a core free.
    is_small_edit = len(changes) >= _WORTH_A_HELPER and content.changes.were_mostly_kept
    has_helper = is_small_edit and can_start_helper()

    def write_export() -> None:
        draft.write(content.export_path, content.export())

    draft.add(content.export_path)  # a helper's draft is its own
    folders = []
    with alongside(write_export) if has_helper else nullcontext(), index.indexing():  # on the other cores
        for page in content.list_pages():
            draft.write(f"{page.folder}index.html", theme.page(page))
            index.add_list_page(page)
            folders.append(page.folder)
        folders += [folder for change_id in changes for folder in content.changes.folders(change_id)]
        draft.write_all(content.files_of_lists())
        draft.write_all(theme.files(folders))
        _write_changes(content, theme, draft, progress)
        progress("Indexing", 0, 1)
    if not has_helper:
        write_export()  # only now, or its memory would add to that of the index's workers
    draft.write_all(index.files())
    content.tidy_cache(index)
    return len(folders)


def _write_changes(content: SiteContent, theme: Theme, draft: Draft, progress: Progress) -> None:
    changes = content.context.catalog.changes
    for done, change_id in enumerate(changes, 1):
        key = key_of(theme.key, content.changes.pages_key(change_id))
        paths = [f"{folder}index.html" for folder in content.changes.folders(change_id)]
        for path in paths:
            draft.add(path, key)
        if not all(map(draft.is_up_to_date, paths)):
            draft.write_all(zip(paths, map(theme.page, content.changes.pages(change_id)), strict=True))
        progress("Writing", done, len(changes))
