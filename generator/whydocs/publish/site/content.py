"""All that a site holds, before a theme is put around it. `site`, `serve`, the export and the plugin start here."""

from collections.abc import Iterator
from functools import cached_property
from pathlib import Path

from whydocs.publish.export import export_bytes
from whydocs.publish.pages import overview
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.site import SitePage
from whydocs.publish.pages.summaries import Summary, summarize_capabilities
from whydocs.publish.search.index import SearchIndex
from whydocs.publish.site.changes import Progress, RenderedChanges, no_progress
from whydocs.store import Shelf
from whydocs.system.templates import shipped

EXPORT = "decisions.json"

_SEARCH_SCRIPTS = (
    "assets/whydocs/search-stemmer.js",
    "assets/whydocs/search-words.js",
    "assets/whydocs/search-files.js",
    "assets/whydocs/search.js",
)
_PAGES_SCRIPT = "assets/whydocs/pages.js"
_PAGES_SCRIPT_PARTS = ("assets/whydocs/pages-filters.js", "assets/whydocs/pages-diagrams.js")

# What every page loads, in any theme, in this order.
STYLES = ("assets/whydocs/pages.css", "assets/whydocs/explaining.css")
SCRIPTS = (*_SEARCH_SCRIPTS, _PAGES_SCRIPT)


class SiteContent:
    """Pages and files are made one at a time as they are asked for, so a large site is never in memory whole.

    Under a team's own theme only the list of decisions uses our index. That needs no `full_text`, and nothing to show.
    """

    def __init__(
        self,
        context: Context,
        cache: Shelf,
        progress: Progress = no_progress,
        earlier: "SiteContent | None" = None,
        *,
        full_text: bool = True,
    ) -> None:
        self.context = context
        self._cache = cache
        earlier_changes = earlier.changes if earlier else None
        self.changes: RenderedChanges = RenderedChanges(context, cache, progress, earlier_changes, full_text)
        self._views = self.changes.views
        self.navigation = overview.navigation(context, self._views)  # each entry's title, with its page's folder
        self.export_path = context.to.place(EXPORT)

    @cached_property
    def _summaries(self) -> list[Summary]:
        return summarize_capabilities(self.context)

    def pages(self) -> Iterator[SitePage]:
        yield from self.list_pages()
        for change_id in self._views:
            yield from self.changes.pages(change_id)

    def list_pages(self) -> Iterator[SitePage]:
        """Every page that is not a change's own."""
        return overview.list_pages(self.context, self._views, self._summaries)

    def files(self) -> Iterator[tuple[str, bytes]]:
        """Every file that is neither a page nor a part of the search index, with its path."""
        yield from self.files_of_lists()
        yield self.export_path, self.export()

    def files_of_lists(self) -> Iterator[tuple[str, bytes]]:
        """The images of list pages are known only once those pages have been made."""
        for path in (*STYLES, *SCRIPTS):
            yield path, shared_file(path)
        for path, content in overview.site_files(self.context, self._views, self._summaries):
            yield path, _as_bytes(content)

    def export(self) -> bytes:
        return export_bytes(self.context.catalog, self.context.git_dates)

    def search_index(self) -> SearchIndex:
        return SearchIndex(self.context, self._cache, self.changes)

    def files_for_another_theme(self) -> Iterator[tuple[str, bytes]]:
        yield from self.files()
        index = self.search_index()
        yield from index.files()
        self.tidy_cache(index)

    def tidy_cache(self, index: SearchIndex) -> None:
        self._cache.keep_only(self.changes.cache_keys() | index.cache_keys())


def shared_file(path: str) -> bytes:
    """One of `STYLES` and `SCRIPTS`."""
    parts = (path, *_PAGES_SCRIPT_PARTS) if path == _PAGES_SCRIPT else (path,)
    return b"".join((shipped("site") / part).read_bytes() for part in parts)


def _as_bytes(content: str | bytes | Path) -> bytes:
    if isinstance(content, Path):
        return content.read_bytes()
    if isinstance(content, str):
        return content.encode()
    return content
