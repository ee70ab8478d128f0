"""Where things are on the site."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote, urlencode

from whydocs.model.accounts import account_folder
from whydocs.model.catalog import CatalogDecision, change_folder
from whydocs.model.requirements import capability_folder
from whydocs.publish.pages.site import ROOT

_quoted = lru_cache(maxsize=1 << 15)(quote)


@dataclass(frozen=True)
class Addresses:
    taken: frozenset[str] = frozenset()  # the folders and files that a team's own site already has
    index_name: str = ""  # "index.html" where links to folders do not work
    markdown_suffix: str = ".md"  # ".txt" where a builder would make a page of a Markdown file
    has_projects: bool = False  # then every change's id starts with its project

    def place(self, path: str) -> str:
        """Where a page's folder or a file really goes."""
        return f"whydocs/{path}" if path in self.taken else path

    def link(self, folder: str, anchor: str = "") -> str:
        page = f"{ROOT}{_quoted(self.place(folder))}{self.index_name}"
        return f"{page}#{anchor}" if anchor else page

    def file(self, path: str) -> str:
        return ROOT + _quoted(self.place(path))

    def change_folder(self, change_id: str) -> str:
        return change_folder(change_id, has_prefix=self.has_projects)

    def change(self, change_id: str, anchor: str = "") -> str:
        return self.link(self.change_folder(change_id), anchor)

    def decision(self, decision: CatalogDecision) -> str:
        return self.change(decision.change, decision.anchor)

    def capability(self, name: str) -> str:
        return self.link(capability_folder(name))

    def account(self, subject: str) -> str:
        return self.link(account_folder(subject))

    def project(self, name: str) -> str:
        return self.link(project_folder(name))

    def filtered(self, **filters: object) -> str:
        """The list of decisions, with the filters that have a value."""
        query = urlencode({name: value for name, value in filters.items() if value})
        page = self.link("decisions/")
        return f"{page}?{query}" if query else page


def project_folder(name: str) -> str:
    return f"projects/{name}/"


def root_from(path: str, site_url: str | None) -> str:
    """What stands for the site's root in a file that is no page. Without `site-url` it is relative."""
    if site_url:
        return quote(site_url.rstrip("/"), safe=":/%~@") + "/"
    return "../" * path.count("/") or "./"
