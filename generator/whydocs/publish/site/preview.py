"""The site as `whydocs serve` holds it. After an edit it makes only what a browser asks for."""

import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import cached_property
from pathlib import Path

from whydocs.load.loader import Loader
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.errors import WhydocsError
from whydocs.model.text import counted, escape_controls
from whydocs.project.discovery import watched_paths
from whydocs.project.settings import open_project
from whydocs.publish.pages.context import site_context
from whydocs.publish.pages.introduction import introduction_files
from whydocs.publish.pages.site import SitePage
from whydocs.publish.report import fails
from whydocs.publish.search import files as search_files
from whydocs.publish.site.content import SiteContent
from whydocs.publish.site.theme import NOT_FOUND, Theme
from whydocs.store import Shelf
from whydocs.store.snapshot import Snapshot

_PAUSE_SECONDS = 0.06  # after which the store trusts a file's stamp
_PATIENCE_SECONDS = 5  # for files that keep changing. Their last edit brings another refresh.


class Preview:
    """Follows a project. Whatever is typed into it, the last good site stays up."""

    def __init__(self, root: Path, say: Callable[[str], None]) -> None:
        self._root = root
        self._say = say
        self._loader = Loader("full")
        self._cache = Shelf(root).section("serve")
        self._lock = threading.Lock()  # requests wait for a refresh, so none gets a stale page
        self._edition: _Edition | None = None
        self._findings: set[str] | None = None  # None until the first load
        self._failure = ""
        self._sources: list[Path] = watched_paths(open_project(root))

    @property
    def watched_paths(self) -> list[Path]:
        """What the catalog is read from, what the home page may quote, and the code that a judge has cited."""
        if self._edition is None:
            return self._sources
        context = self._edition.content.context
        cited = dict.fromkeys(context.project.root / place.path for place in context.catalog.evidence())
        return [*self._sources, *introduction_files(context), *cited]

    def start(self) -> None:
        """Also fills the cache with the search index, so that the first question does not wait for all of it."""
        self.refresh()
        with suppress(Exception):  # a browser that asks for it is told of the fault
            self.file(f"{search_files.FOLDER}head.js")

    def refresh(self) -> None:
        with self._lock:
            try:
                self._edition = self._next_edition()
                self._failure = ""
            except Exception as error:
                if str(error) != self._failure:
                    self._say(f"whydocs: {error}; the site stays as it was")
                self._failure = str(error)

    def file(self, path: str) -> bytes | None:
        """A file of the site, by its path from the site's root. Raises if it cannot be made."""
        with self._lock:
            if self._edition is None:
                raise WhydocsError("the site cannot be built yet; the terminal says why")
            return self._edition.file(path)

    def has_new_places(self) -> bool:
        """A project or a folder of records may appear anywhere, also where nothing is watched."""
        with self._lock, suppress(WhydocsError, OSError):  # the next refresh tells of it
            return watched_paths(open_project(self._root)) != self._sources
        return False

    def _load_at_rest(self) -> tuple[Project, Catalog]:
        """A save empties a file and then fills it. What was read in between must not become the last good site."""
        deadline = time.monotonic() + _PATIENCE_SECONDS
        while True:
            began = time.time_ns()
            project = open_project(self._root, site_url=None)
            self._sources = watched_paths(project)
            catalog = self._loader.load(project)
            settings = Snapshot.take(self._sources, began)
            if settings.is_current() and self._loader.files_stood_still():
                return project, catalog
            if time.monotonic() > deadline:
                raise WhydocsError("files keep changing")
            time.sleep(_PAUSE_SECONDS)

    def _next_edition(self) -> "_Edition":
        project, catalog = self._load_at_rest()
        self._say_new_findings(catalog)
        if fails(catalog.diagnostics, strict=False):
            raise WhydocsError("a file has an error")
        earlier = self._edition.content if self._edition else None
        return _Edition(SiteContent(site_context(project, catalog), self._cache, earlier=earlier))

    def _say_new_findings(self, catalog: Catalog) -> None:
        """A note may explain why an edit has no effect. Those that were there at the start are only counted."""
        is_first_load = self._findings is None
        old_notes = 0
        findings = set()
        for found in catalog.diagnostics:
            # Without its line, so that typing above a finding does not repeat it.
            identity = f"{found.path} {found.code} {found.message}"
            findings.add(identity)
            if is_first_load and found.severity == "note":
                old_notes += 1
            elif identity not in (self._findings or ()):
                self._say(escape_controls(str(found)))
        if old_notes:
            self._say(f"{counted(old_notes, 'note')}; 'whydocs lint' and the Health page list them")
        self._findings = findings


class _Edition:
    """The site of one state of the project."""

    def __init__(self, content: SiteContent) -> None:
        self.content = content
        self._theme = Theme(content)
        self._change_at = {}
        for change_id in content.context.catalog.changes:
            for folder in content.changes.folders(change_id):
                self._change_at[f"{folder}index.html"] = change_id

    def file(self, path: str) -> bytes | None:
        """The cheap kinds come first, so that a change's page and what it loads never wait for the lists."""
        if path in self._change_at:
            return self._change_page(path)
        if path in self._theme.assets:
            return self._theme.assets[path]
        if path == NOT_FOUND:
            return self._theme.not_found()
        if path.startswith(search_files.FOLDER):
            return self._search_files.get(path)
        if path in self._list_pages:
            return self._theme.page(self._list_pages[path])
        return self._other_files.get(path)  # after the list pages, which name some of these

    def _change_page(self, path: str) -> bytes | None:
        for page in self.content.changes.pages(self._change_at[path]):
            if f"{page.folder}index.html" == path:
                return self._theme.page(page)
        return None

    @cached_property
    def _list_pages(self) -> dict[str, SitePage]:
        return {f"{page.folder}index.html": page for page in self.content.list_pages()}

    @cached_property
    def _other_files(self) -> dict[str, bytes]:
        return dict(self.content.files())

    @cached_property
    def _search_files(self) -> dict[str, bytes]:
        index = self.content.search_index()
        index.add_list_pages(self._list_pages.values())
        files = dict(index.files())
        self.content.tidy_cache(index)
        return files
