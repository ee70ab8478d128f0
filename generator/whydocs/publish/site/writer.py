"""Writes a site's content, in its theme, into a draft. A helper on another core takes half of the work."""

from collections.abc import Iterator

from whydocs.publish.pages.site import SitePage
from whydocs.publish.site.content import SiteContent
from whydocs.publish.site.folder import Draft
from whydocs.publish.site.theme import Theme
from whydocs.store import key_of
from whydocs.system.parallel import alongside

_WORTH_A_HELPER = 60  # changes in the project
_MOST_FOR_A_HELPER = 3000  # it ends up with its own copy of much of the catalog, and memory then matters more
_SMALL_EDIT = 60  # changes whose pages have to be written


def write_site(content: SiteContent, draft: Draft) -> int:
    """Returns the number of pages."""
    return _Writer(content, draft).write()


class _Writer:
    def __init__(self, content: SiteContent, draft: Draft) -> None:
        self._content = content
        self._draft = draft
        self._theme = Theme(content)
        self._index = content.search_index()
        self._change_ids = list(content.context.catalog.changes)
        self._list_folders: list[str] = []

    def write(self) -> int:
        content, draft = self._content, self._draft
        # This process does not learn what the helper writes, so those files are added first.
        outdated = [change_id for change_id in self._change_ids if not self._add_change(change_id)]
        draft.add(content.export_path)
        # The export takes much memory, which a full build cannot spare once it has two processes and the lists.
        helper_exports = len(outdated) < _SMALL_EDIT
        if not helper_exports:
            self._write_export()
        has_helper = _WORTH_A_HELPER <= len(self._change_ids) <= _MOST_FOR_A_HELPER
        with alongside(lambda: self._help(outdated, helper_exports), has_helper):
            self._index.add_list_pages(self._written_lists())
            draft.write_all(content.files_of_lists())
        folders = self._list_folders + [folder for each in self._change_ids for folder in content.changes.folders(each)]
        draft.write_all(self._theme.files(folders))
        draft.write_all(self._index.files())
        content.tidy_cache(self._index)
        return len(folders)

    def _add_change(self, change_id: str) -> bool:
        """Says whether the site has the change's pages already."""
        changes = self._content.changes
        key = key_of(self._theme.key, changes.content_key(change_id))
        paths = list(map(_path, changes.folders(change_id)))
        for path in paths:
            self._draft.add(path, key)
        return all(map(self._draft.is_up_to_date, paths))

    def _help(self, outdated: list[str], exports: bool) -> None:
        self._index.fill_cache()
        for change_id in outdated:
            for page in self._content.changes.pages(change_id):
                self._write_page(page)
        if exports:
            self._write_export()

    def _written_lists(self) -> Iterator[SitePage]:
        """One at a time, so that they are never all in memory."""
        for page in self._content.list_pages():
            self._write_page(page)
            self._list_folders.append(page.folder)
            yield page

    def _write_page(self, page: SitePage) -> None:
        self._draft.write(_path(page.folder), self._theme.page(page))

    def _write_export(self) -> None:
        self._draft.write(self._content.export_path, self._content.export())


def _path(folder: str) -> str:
    return f"{folder}index.html"
