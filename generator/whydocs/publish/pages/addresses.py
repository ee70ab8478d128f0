"""Where things are on the site."""

from dataclasses import dataclass
from functools import lru_cache
from urllib.parse import quote

from whydocs.model.catalog import CatalogDecision
from whydocs.publish.pages.site import ROOT

_quoted = lru_cache(maxsize=1 << 15)(quote)


@dataclass(frozen=True)
class Addresses:
    taken: frozenset[str] = frozenset()  # the folders and files that a team's own site already has
    index_name: str = ""  # "index.html" where links to folders do not work

    def place(self, path: str) -> str:
        """Where a page's folder or a file really goes."""
        return f"whydocs/{path}" if path in self.taken else path

    def link(self, folder: str, anchor: str = "") -> str:
        return f"{ROOT}{_quoted(self.place(folder))}{self.index_name}{'#' if anchor else ''}{anchor}"

    def file(self, path: str) -> str:
        return ROOT + self.place(path)

    def change(self, change_id: str, anchor: str = "") -> str:
        return self.link(change_folder(change_id), anchor)

    def decision(self, decision: CatalogDecision) -> str:
        return self.change(decision.change, decision.anchor)

    def capability(self, name: str) -> str:
        return self.link(capability_folder(name))


def change_folder(change_id: str) -> str:
    return f"sessions/{change_id}/"


def capability_folder(name: str) -> str:
    return f"decisions/{name}/"
