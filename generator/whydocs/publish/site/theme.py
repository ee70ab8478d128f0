"""Puts the pages of `whydocs site` into Material.

MkDocs builds one empty page, the frame, and each page is a filled copy of it. That spares MkDocs a
run through Material's templates for every page.
"""

import gzip
import re
from collections.abc import Iterable, Iterator
from functools import cache
from html import escape
from importlib.resources import files
from pathlib import Path
from urllib.parse import quote, urlsplit

from whydocs.publish.pages.site import SitePage
from whydocs.publish.site.content import SCRIPTS, STYLES, SiteContent, shared_file
from whydocs.publish.site.frame import ROOT_SLOT, frame
from whydocs.store import key_of
from whydocs.system.templates import shipped

NOT_FOUND = "404.html"

_SLOT = re.compile(f"({ROOT_SLOT}|SLOT_[a-z]+)")  # SLOT_title
_ICON = "assets/images/favicon.png"
_SOURCE_MAP = re.compile(rb"/\*# sourceMappingURL=.*?\*/")  # names a file that the site lacks

_NO_SUCH_PAGE = SitePage(
    folder="",
    title="No such page",
    body='<div class="wd"><h1>No such page</h1><p class="wd-lead">Search for it, or start from the overview.</p></div>',
    section="",
)


class Theme:
    def __init__(self, content: SiteContent) -> None:
        self._context = content.context
        self._navigation = content.navigation
        site_url = content.context.site_url
        self._site_url = f"{site_url.rstrip('/')}/" if site_url else None
        self.assets = _assets()
        self._texts_and_slots = _SLOT.split(frame())
        # All that it adds to a page, apart from whydocs' own files.
        self.key = key_of(self._context.name, self._context.to.index_name, self._site_url, self._navigation)

    def page(self, page: SitePage) -> bytes:
        root = "../" * page.folder.count("/") or "./"
        return self._filled(page, root, self._published_address(page.folder))

    def not_found(self) -> bytes:
        """A host shows this page at any depth, so its links start at the host's root."""
        return self._filled(_NO_SUCH_PAGE, escape(urlsplit(self._site_url or "/").path), None)

    def files(self, folders: Iterable[str]) -> Iterator[tuple[str, bytes]]:
        """All that the theme adds to a site with pages in these folders."""
        yield from self.assets.items()
        yield NOT_FOUND, self.not_found()
        sitemap = self._sitemap(folders)
        yield "sitemap.xml", sitemap
        yield "sitemap.xml.gz", gzip.compress(sitemap, mtime=0)

    def _filled(self, page: SitePage, root: str, canonical: str | None) -> bytes:
        name = self._context.name
        home = root + self._context.to.index_name
        values = {
            ROOT_SLOT: root,
            "SLOT_title": escape(name if page.title == name else f"{page.title} - {name}"),
            "SLOT_canonical": f'<link rel="canonical" href="{escape(canonical)}">' if canonical else "",
            "SLOT_home": f'<a class="wd-name" href="{home}">{escape(name)}</a>',
            "SLOT_navigation": self._navigation_links(page, root),
            "SLOT_content": page.html,
            "SLOT_sidebar": _sidebar(page),
        }
        parts = self._texts_and_slots.copy()
        parts[1::2] = [values[slot] for slot in parts[1::2]]
        return "".join(parts).encode()

    def _navigation_links(self, page: SitePage, root: str) -> str:
        links = []
        for title, folder in self._navigation.items():
            current = ' aria-current="true"' if title == page.section else ""
            links.append(f'<a href="{root}{folder}{self._context.to.index_name}"{current}>{escape(title)}</a>')
        return "".join(links)

    def _published_address(self, folder: str) -> str | None:
        return self._site_url + quote(folder) if self._site_url else None

    def _sitemap(self, folders: Iterable[str]) -> bytes:
        lines = ['<?xml version="1.0" encoding="UTF-8"?>']
        lines.append('<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">')
        for folder in folders:
            if address := self._published_address(folder):
                lines.append(f"<url><loc>{escape(address)}</loc></url>")
        lines.append("</urlset>\n")
        return "\n".join(lines).encode()


def _sidebar(page: SitePage) -> str:
    if not page.headings:
        return ""
    links = "".join(f'<a href="#{escape(heading.anchor)}">{escape(heading.title)}</a>' for heading in page.headings)
    return f'<nav class="wd-sidebar" aria-label="Sections"><b>On this page</b>{links}</nav>'


@cache
def _assets() -> dict[str, bytes]:
    """By path. The styles are one file and the scripts another, so a page makes few requests."""
    material = Path(str(files("material"))) / "templates"
    own = shipped("site") / "overrides/assets/whydocs"
    styles = [
        *material.glob("assets/stylesheets/main.*.css"),
        *material.glob("assets/stylesheets/palette.*.css"),
        *(shipped("site") / path for path in STYLES),
        own / "theme.css",
    ]
    scripts = [shared_file(path) for path in SCRIPTS]
    scripts += [(own / name).read_bytes() for name in ("search-result.js", "search-dialog.js")]
    return {
        _ICON: (material / _ICON).read_bytes(),
        "assets/whydocs/site.css": _SOURCE_MAP.sub(b"", b"\n".join(map(Path.read_bytes, styles))),
        "assets/whydocs/site.js": b"\n".join(scripts),
        "assets/whydocs/theme.js": (own / "theme.js").read_bytes(),
    }
