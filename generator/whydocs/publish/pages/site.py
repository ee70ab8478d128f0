"""A site as plain data, for any builder to put into a theme."""

from dataclasses import dataclass, field
from typing import NamedTuple

# Opens every address within the site, so that a fragment fits a page at any depth. No file that we read holds one.
ROOT = "\0"


class Heading(NamedTuple):
    title: str  # plain text, like every title here
    anchor: str
    children: tuple["Heading", ...] = ()


class SitePage(NamedTuple):
    folder: str  # from the site's root, ending in a slash; empty for the root itself
    title: str
    body: str  # HTML
    section: str  # the entry of the navigation that it belongs under
    headings: tuple[Heading, ...] = ()
    searchable: bool = False  # a page that only lists what stands elsewhere is not

    @property
    def html(self) -> str:
        return self.body.replace(ROOT, "../" * self.folder.count("/") or "./")


class SearchRecord(NamedTuple):
    address: str  # from the site's root
    title: str
    html: str


@dataclass
class Site:
    name: str = ""
    pages: list[SitePage] = field(default_factory=list)
    navigation: dict[str, str] = field(default_factory=dict)  # each entry's title, with its page's folder
    files: dict[str, str] = field(default_factory=dict)  # the text of each file that is no page, by its path
    search_records: list[SearchRecord] = field(default_factory=list)
    successors: dict[str, list[tuple[str, str]]] = field(default_factory=dict)  # by address: what holds now instead
