"""Renews the committed pages of every project in a catalog, and renders only those that may have changed."""

from collections.abc import Iterator
from contextlib import ExitStack
from pathlib import Path
from typing import NamedTuple

from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.errors import UsageError
from whydocs.model.members import Member
from whydocs.project.settings import output_folder
from whydocs.publish.decisions.folder import Edit, apply_edits, content_of, plan_edits
from whydocs.publish.decisions.pages import DecisionPages, render_together
from whydocs.resolve.exclusion import published
from whydocs.store import Shelf, key_of
from whydocs.system.checkout import work_tree
from whydocs.system.locks import locked


class Update(NamedTuple):
    """What was changed in one project's folder, or would have to be."""

    folder: Path
    capability_pages: int
    edits: list[Edit]
    is_repeatable: bool  # whether the same catalog and pages will give the same update again


def update_pages(top: Project, catalog: Catalog, *, write: bool) -> list[Update]:
    """`catalog` is as loaded, with its excluded changes. If any page's place is taken, nothing is written."""
    catalog = published(catalog, top.config.exclude)
    members = _members_to_write(top, catalog)
    folders = [_Folder(DecisionPages(top, catalog, member, remember=True)) for member in members]
    if len({folder.path for folder in folders}) < len(folders):
        raise UsageError("two projects would write their pages in one folder; give each its own 'output-dir'")
    with ExitStack() as locks:
        if write:
            for folder in folders:
                locks.enter_context(locked(folder.path))
        rendered = render_together([(folder.pages, folder.find_stale()) for folder in folders])
        updates = [folder.plan(texts) for folder, texts in zip(folders, rendered, strict=True)]
        for folder, update in zip(folders, updates, strict=True):
            if write:
                apply_edits(update.folder, update.edits)
            if write or not update.edits:
                folder.remember()
    return updates


def _members_to_write(top: Project, catalog: Catalog) -> Iterator[Member | None]:
    """Another repository's pages are that repository's to write."""
    if not catalog.projects:
        yield None
    repository = work_tree(top.root)
    for member in catalog.projects.values():
        root = member.project.root
        if root.is_relative_to(repository or top.root) and work_tree(root) == repository:
            yield member


class _Folder:
    """The cache holds, for the inputs of each page, the digest of a file that was found right for them."""

    def __init__(self, pages: DecisionPages) -> None:
        self.pages = pages
        self.path = output_folder(pages.project, pages.project.config.output_dir)
        self._shelf = Shelf(pages.project.root)
        self._keys = {name: key_of(name, pages.inputs(name)) for name in pages.names}
        self._known = self._shelf.read("decision-pages", dict[str, str]) or {}
        self._current: dict[str, str] = {}

    def find_stale(self) -> list[str]:
        """The pages that have to be rendered."""
        stale = []
        for name, key in self._keys.items():
            if self.pages.remembers and key in self._known and self._known[key] == self._digest(name):
                self._current[key] = self._known[key]
            else:
                stale.append(name)
        return stale

    def plan(self, rendered: dict[str, str]) -> Update:
        current_names = [name for name in self._keys if name not in rendered]
        edits = plan_edits(self.path, rendered, current_names)
        return Update(self.path, len(self._keys) - 1, edits, is_repeatable=self.pages.remembers and not edits)

    def remember(self) -> None:
        if not self.pages.remembers:
            return
        entries = {key: self._current.get(key) or self._digest(name) for name, key in self._keys.items()}
        if entries != self._known:
            self._shelf.write("decision-pages", entries)

    def _digest(self, name: str) -> str:
        return key_of(content_of(self.path / name))
