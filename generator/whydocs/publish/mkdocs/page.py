"""A finished page, as MkDocs sees it."""

import re
from functools import cached_property
from typing import Any

from markupsafe import escape
from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files, InclusionLevel
from mkdocs.structure.pages import Page
from mkdocs.structure.toc import AnchorLink, TableOfContents

from whydocs.publish.pages.site import Heading, SitePage


class GeneratedFile(File):
    """A file that exists in memory only. A dirty build skips it unless it is `modified`."""

    modified = True

    def is_modified(self) -> bool:
        return self.modified

    @classmethod
    def at(cls, config: MkDocsConfig, source: str, target: str, content: str = "") -> "GeneratedFile":
        inclusion = InclusionLevel.NOT_IN_NAV
        file = cls(source, None, config.site_dir, config.use_directory_urls, dest_uri=target, inclusion=inclusion)
        file.generated_by = "whydocs"
        file.content_bytes = content.encode()
        return file


class GeneratedPage(Page):
    """Its Markdown is empty, so that no extension or macro of the team's site ever sees a log's text."""

    def __init__(self, page: SitePage, file: File, config: MkDocsConfig, label: str) -> None:
        super().__init__(escape(label), file, config)  # themes print titles unescaped
        self._page = page
        self._meta: dict[str, Any] = {"title": escape(page.title), "whydocs_section": page.section}
        if not page.searchable:
            self._meta["search"] = {"exclude": True}
        if not page.headings:
            self._meta["hide"] = ["toc"]

    def read_source(self, config: MkDocsConfig) -> None:
        self.markdown, self.meta = "", self._meta

    def render(self, config: MkDocsConfig, files: Files) -> None:
        self.content = self._page.html
        self.toc = TableOfContents([_toc_entry(heading, 2) for heading in self._page.headings])

    @cached_property
    def present_anchor_ids(self) -> set[str]:  # type: ignore[override]
        return set(re.findall(r' id="([^"]+)"', self._page.body))


def _toc_entry(heading: Heading, level: int) -> AnchorLink:
    entry = AnchorLink(escape(heading.title), heading.anchor, level)
    entry.children = [_toc_entry(child, level + 1) for child in heading.children]
    return entry
