"""Reads a built site."""

import logging
import os
import re
import shutil
from contextlib import contextmanager
from html.parser import HTMLParser
from pathlib import Path
from unittest import mock
from urllib.parse import unquote, urljoin, urlsplit

import pytest
from mkdocs.__main__ import cli as mkdocs_cli

from scratch import phase
from whydocs.load import load_catalog
from whydocs.markdown.html import text_of
from whydocs.model.marks import Mark
from whydocs.project.settings import open_project
from whydocs.publish.pages import pagination, phases
from whydocs.write.marks import record_marks

EXAMPLE = Path(__file__).parents[2] / "examples/parcel-tracker"

OLD = "**Cache in memory** `architectural: caching` — one process serves all"
NEW = "**Cache on disk** `architectural: storage` `supersedes: add-cache#D1` — restarts lose too much"
HOSTILE = phase(
    "Plan <img src=x onerror=alert(1)>",
    "2026-01-05",
    "**Zebra Vec<Item> <script>alert(2)</script> {{ 7 * 191 }}** `architectural: caching` — [go](javascript:alert(3)) "
    '![pixel](https://tracker.example/p.png) </svg>]]> {% raise %} "quoted" \x0b',
    '**<svg onload=alert(4)>** `architectural: caching` `supersedes: hostile#D1` — `<b onclick="alert(5)">`',
).replace("codex", '"><img src=x onerror=alert(6)>') + (
    '\n### <iframe src=x onload=alert(7)>\n--8<-- "private.txt"\n\ntext\n{: onclick="alert(8)" }\n\n'
    '```mermaid\n--8<-- "private.txt"\n```\n\n<!-- --><script>alert(9)</script>\n\n'
    "### Open Questions\n- [ ] <img src=x onerror=alert(10)>\n"
)


def copy_example(folder):
    return shutil.copytree(EXAMPLE, folder, ignore=shutil.ignore_patterns("_site"))


@contextmanager
def with_small_pages(home):
    """For a build that several tests share. Few words then fill several pages, which a browser loads quickly."""
    with (
        mock.patch.dict(os.environ, HOME=str(home), XDG_CACHE_HOME=str(home)),
        mock.patch.object(pagination, "PAGE_BYTES", 60_000),
        mock.patch.object(phases, "PART_CHARACTERS", 30_000),
    ):
        yield


def mkdocs_build(project, *options, code=0):
    """`mkdocs build`, in this process."""
    logger = logging.getLogger("mkdocs")
    with mock.patch.multiple(logger, handlers=[], level=logger.level, propagate=logger.propagate):
        return project.run_here(_mkdocs, "build", *options, code=code)


def _mkdocs(arguments):
    with pytest.raises(SystemExit) as ended:
        mkdocs_cli.main(arguments)
    return ended.value.code


class Page(HTMLParser):
    def __init__(self, file):
        super().__init__()
        self.tags, self._parts = [], []
        self.source = Path(file).read_text(encoding="utf-8")
        self.feed(self.source)
        self.text = " ".join("".join(self._parts).split())
        self.ids = [attributes["id"] for _, attributes in self.tags if "id" in attributes]
        self.links = [attributes["href"] for tag, attributes in self.tags if tag == "a" and attributes.get("href")]

    def handle_starttag(self, tag, attrs):
        self.tags.append((tag, dict(attrs)))
        self._parts.append("" if tag in ("a", "b", "code", "em", "strong") else " ")

    def handle_data(self, data):
        self._parts.append(data)


def page(project, folder="", site="_site"):
    return Page(project.root / site / folder / "index.html")


def faults(site):
    """Links that lead nowhere, and anchors that a page has twice."""
    pages = {"/" + file.relative_to(site).as_posix(): Page(file) for file in site.rglob("*.html")}
    del pages["/404.html"]
    assert pages
    found = [(address, "repeated anchor") for address, each in pages.items() if len(set(each.ids)) < len(each.ids)]
    for address, each in pages.items():
        for link in set(each.links):
            target = urlsplit(urljoin("/" + "/".join(map(_quote, address[1:].split("/"))), link))
            path = unquote(target.path) + ("index.html" if target.path.endswith("/") else "")
            lost_anchor = target.fragment and path in pages and unquote(target.fragment) not in pages[path].ids
            if not target.scheme and (lost_anchor or not (site / path[1:]).is_file()):
                found.append((address, link))
    return found


def assert_inert(site):
    for file in site.rglob("*.html"):
        each = Page(file)
        assert "PRIVATE-CONTENT" not in each.source and "1337" not in each.text, file
        assert "<script>alert" not in each.source, file
        for tag, attributes in each.tags:
            assert tag != "iframe" and "mermaid" not in (attributes.get("class") or ""), file
            assert not any(name.startswith("on") for name in attributes), file
            assert not (attributes.get("href") or "").startswith("javascript:"), file
            assert attributes.get("src") != "x" and "tracker" not in (attributes.get("src") or ""), file


def _quote(name):
    return name.replace("%", "%25").replace("#", "%23").replace("?", "%3F")


def in_order(text, *parts):
    return re.search(".*".join(map(re.escape, parts)), text, re.S) is not None


def card(project, change, anchor):
    """The words of one decision's card on its change's page."""
    source = page(project, f"sessions/{change}").source
    (html,) = re.findall(rf'<h4 id="{anchor}".*?</article>', source, re.S)
    return text_of(html.replace("><", "> <"))


def mark_checked(project, ref):
    opened = open_project(project.root)
    catalog = load_catalog(opened)
    record_marks(opened, catalog, [Mark("checked", ref, follows=catalog.last_audit)], by="judge")
