"""The MkDocs plugin: `plugins: [whydocs]`."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from mkdocs.config import base, config_options
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.exceptions import PluginError
from mkdocs.livereload import LiveReloadServer
from mkdocs.plugins import BasePlugin, event_priority, get_plugin_logger
from mkdocs.structure.files import File, Files
from mkdocs.structure.nav import Navigation
from mkdocs.structure.pages import Page

from whydocs.load import load_catalog
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.diagnostics import Diagnostic
from whydocs.model.errors import WhydocsError
from whydocs.model.text import escape_controls
from whydocs.project.discovery import watched_paths
from whydocs.project.settings import open_project
from whydocs.publish.mkdocs.committed_pages import committed_names, remove_committed_pages
from whydocs.publish.mkdocs.internals import (
    FilesWithOtherNames,
    GeneratedPage,
    append_section,
    file_in_memory,
    show_under,
)
from whydocs.publish.mkdocs.own_records import OwnRecords
from whydocs.publish.pages.addresses import Addresses
from whydocs.publish.pages.context import site_context
from whydocs.publish.report import fails, tally
from whydocs.publish.site.content import SCRIPTS, STYLES, SiteContent
from whydocs.store import Shelf
from whydocs.system.templates import shipped

log = get_plugin_logger("whydocs")

_NAVIGATION_STYLES = "assets/whydocs/navigation.css"


class PluginOptions(base.Config):
    root = config_options.Type(str, default=".")
    section = config_options.Type(str, default="Decisions")
    strict = config_options.Optional(config_options.Type(bool))


class WhydocsPlugin(BasePlugin[PluginOptions]):
    def __init__(self) -> None:
        self._own_records: OwnRecords | None = None
        self._pages: list[GeneratedPage] = []
        self._entries: dict[str, GeneratedPage] = {}  # those that the navigation lists, by their section

    def on_config(self, config: MkDocsConfig) -> None:
        if _NAVIGATION_STYLES not in config.extra_css:
            config.extra_css[:0] = [*STYLES, _NAVIGATION_STYLES]  # first, so that the team's styles win
            config.extra_javascript += SCRIPTS

    @event_priority(-50)  # after the plugins that add pages, whose addresses must be known
    def on_files(self, files: Files, config: MkDocsConfig) -> Files:
        try:
            project = self._project(config)
            catalog = load_catalog(project)
            self._check(catalog.diagnostics, config)
            remove_committed_pages(files, project)
            content = _content(project, catalog, files, config)
            self._own_records = OwnRecords(content.context, files)
            files = self._with_pages(content, files, config)
            _add_files(content, files, config)
            self._check(sorted(content.context.findings), config)
        except WhydocsError as error:
            raise PluginError(f"whydocs: {error}") from error
        return files

    def on_nav(self, nav: Navigation, config: MkDocsConfig, files: Files) -> Navigation:
        placed = {page.file.src_uri for page in nav.pages}
        unplaced_entries = [page for page in self._entries.values() if page.file.src_uri not in placed]
        if unplaced_entries:
            append_section(nav, self.config.section, unplaced_entries)
        for page in self._pages:
            entry = self._entries.get(page.section)
            if entry is not None and page is not entry and page.file.src_uri not in placed:
                show_under(page, entry)
        return nav

    def on_page_content(self, html: str, page: Page, config: MkDocsConfig, files: Files) -> str:
        if self._own_records is None:
            return html
        return self._own_records.with_standing(page.file.src_uri, page.url, html)

    def on_serve(self, server: LiveReloadServer, config: MkDocsConfig, builder: object) -> LiveReloadServer:
        for path in watched_paths(self._project(config)):
            server.watch(str(path))
        return server

    def _project(self, config: MkDocsConfig) -> Project:
        folder = Path(config.config_file_path or "mkdocs.yml").absolute().parent
        return open_project(folder / self.config.root)

    def _check(self, diagnostics: Iterable[Diagnostic], config: MkDocsConfig) -> None:
        findings = [found for found in diagnostics if found.severity != "note"]
        strict = config.strict if self.config.strict is None else self.config.strict
        if fails(findings, strict=strict):
            lines = [escape_controls(str(found)) for found in findings]
            raise WhydocsError("\n".join([tally(findings), *lines]))
        if findings:
            log.info(f"{tally(findings)}; see 'whydocs lint'")

    def _with_pages(self, content: SiteContent, files: Files, config: MkDocsConfig) -> Files:
        """Each page is called `<its folder>/index.md`, and also as the committed page that it stands for."""
        entry_titles = {folder: title for title, folder in content.navigation.items()}
        second_names = committed_names(content.context, Path(config.docs_dir))
        team_labels = dict(_nav_labels(config.nav))
        other_names: dict[str, File] = {}
        by_folder = {}
        for page in content.pages():
            name = f"{page.folder}index.md"
            file = file_in_memory(config, name, f"{page.folder}index.html")
            files.append(file)
            label = team_labels.get(name)
            second_name = second_names.get(page.folder)
            if second_name and files.get_file_from_path(second_name) is None:
                other_names[second_name] = file
                label = label or team_labels.get(second_name)
            label = label or entry_titles.get(page.folder) or page.title
            by_folder[page.folder] = GeneratedPage(page, file, config, label)
        self._pages = list(by_folder.values())
        self._entries = {title: by_folder[folder] for title, folder in content.navigation.items()}
        return FilesWithOtherNames(files, other_names)


def _content(project: Project, catalog: Catalog, files: Files, config: MkDocsConfig) -> SiteContent:
    included = [file for file in files if file.inclusion.is_included()]
    taken = frozenset(file.dest_uri.removesuffix("index.html") for file in included)
    to = Addresses(taken, "" if config.use_directory_urls else "index.html")
    context = site_context(project, catalog, to, config.site_name, config.site_url, config.repo_url)
    return SiteContent(context, Shelf(project.root).section("plugin"), full_text=False)


def _add_files(content: SiteContent, files: Files, config: MkDocsConfig) -> None:
    styles = (_NAVIGATION_STYLES, (shipped("site") / _NAVIGATION_STYLES).read_bytes())
    for path, data in (styles, *content.files_for_another_theme()):
        if files.get_file_from_path(path) is not None:
            continue  # a team's own file of that name wins
        # MkDocs would render a file whose source is called *.md.
        source = f"{path}.txt" if path.endswith(".md") else path
        files.append(file_in_memory(config, source, path, data))


def _nav_labels(nav: object) -> Iterator[tuple[str, str]]:
    """Each file that a team's `nav` gives a title, with that title."""
    if isinstance(nav, list):
        for entry in nav:
            yield from _nav_labels(entry)
    elif isinstance(nav, dict):
        for label, target in nav.items():
            if isinstance(target, str):
                yield target, str(label)
            else:
                yield from _nav_labels(target)
