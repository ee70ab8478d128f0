"""The steps of `whydocs site`, in order."""

from collections.abc import Callable, Iterator
from contextlib import nullcontext
from pathlib import Path
from typing import NamedTuple

from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.diagnostics import Diagnostic
from whydocs.publish.pages.addresses import Addresses
from whydocs.publish.pages.context import site_context
from whydocs.publish.pages.site import SitePage
from whydocs.publish.site.changes import Progress, own_templates
from whydocs.publish.site.content import SiteContent
from whydocs.publish.site.folder import Draft, replacing
from whydocs.publish.site.frame import frame, is_frame_kept
from whydocs.publish.site.theme import Theme
from whydocs.store import Shelf, key_of
from whydocs.system.parallel import alongside

_WORTH_A_HELPER = 60  # changes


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
            pages = _write_site(content, draft)
        findings = check(sorted(context.findings))
    return Built(pages, [*context.consulted, *context.ignore_rules(), *own_templates(project)], findings)


def _write_site(content: SiteContent, draft: Draft) -> int:
    theme = Theme(content)
    index = content.search_index()
    changes = content.context.catalog.changes
    # A helper has a draft of its own, so its files are added here.
    outdated = [change_id for change_id in changes if not _add_change(content, theme, draft, change_id)]
    draft.add(content.export_path)
    # The export takes much memory, which a full build cannot spare while it has two processes.
    is_small_edit = len(outdated) < _WORTH_A_HELPER
    folders = []

    def write_export() -> None:
        draft.write(content.export_path, content.export())

    def write_changes() -> None:
        index.fill_cache()
        for change_id in outdated:
            for page in content.changes.pages(change_id):
                draft.write(_path(page.folder), theme.page(page))
        if is_small_edit:
            write_export()

    def written_lists() -> Iterator[SitePage]:
        for page in content.list_pages():
            draft.write(_path(page.folder), theme.page(page))
            folders.append(page.folder)
            yield page

    with alongside(write_changes, len(changes) >= _WORTH_A_HELPER):
        index.add_list_pages(written_lists())
        folders += [folder for change_id in changes for folder in content.changes.folders(change_id)]
        draft.write_all(content.files_of_lists())
        draft.write_all(theme.files(folders))
    if not is_small_edit:
        write_export()
    draft.write_all(index.files())
    content.tidy_cache(index)
    return len(folders)


def _add_change(content: SiteContent, theme: Theme, draft: Draft, change_id: str) -> bool:
    """Says whether the site has the change's pages already."""
    key = key_of(theme.key, content.changes.content_key(change_id))
    paths = list(map(_path, content.changes.folders(change_id)))
    for path in paths:
        draft.add(path, key)
    return all(map(draft.is_up_to_date, paths))


def _path(folder: str) -> str:
    return f"{folder}index.html"
