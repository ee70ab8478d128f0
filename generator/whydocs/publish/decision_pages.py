"""Renders the Markdown pages of docs/decisions/."""

import os
import posixpath
import re
from collections import defaultdict
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.config import Project
from whydocs.publish.links import Origin, fragment, is_relative, linked_paths, outside_address
from whydocs.publish.safe_markdown import code_span, escape_text, safe_blocks, safe_inline
from whydocs.templating import project_environment

INDEX = "README.md"


class Link(NamedTuple):
    title: str
    ref: str
    address: str


class PageEntry(NamedTuple):
    """One decision as the template sees it. All text is safe Markdown."""

    anchor: str
    title: str
    rationale: str
    status: str
    date: str | None
    ref: str
    source_name: str
    source_address: str
    inferred: bool
    supersedes: list[Link]
    superseded_by: list[Link]
    holds_now: list[Link]  # empty unless that is further along the chain


def page_name(capability: str) -> str:
    # These two names mean a folder's own page, to some file system or site builder.
    reserved = capability.rpartition("/")[2] in ("readme", "index")
    return f"{capability}_.md" if reserved else f"{capability}.md"


def page_anchor(decision: CatalogDecision) -> str:
    return f"{_anchor_prefix(decision.change)}--{decision.anchor}"


@cache
def _anchor_prefix(change: str) -> str:
    return re.sub(r"[^\w-]", lambda odd: f"_{ord(odd[0]):x}", change.lower())


def render_decision_pages(project: Project, catalog: Catalog) -> dict[str, str]:
    """Each page's text, by its path within the output folder."""
    pages = _Pages(project, catalog)
    listed = defaultdict(list)
    for decision in catalog.decisions.values():
        for name in pages.capabilities_of(decision):
            listed[name].append(decision)
    templates = project_environment(project)
    capabilities = [capability for name, capability in catalog.capabilities.items() if name in listed]
    index = templates.get_template("decisions/index.md").render(capabilities=capabilities, page_name=page_name)
    rendered = {INDEX: index}
    for capability in capabilities:
        rendered[page_name(capability.name)] = templates.get_template("decisions/capability.md").render(
            capability=capability,
            entries=[pages.entry(decision, capability.name) for decision in listed[capability.name]],
            index="../" * capability.name.count("/") + INDEX,
        )
    return rendered


class _Pages:
    def __init__(self, project: Project, catalog: Catalog) -> None:
        self.catalog = catalog
        self.with_inferred = project.config.design_decisions == "all"
        self.way_to_root = quote(
            Path(os.path.relpath(project.root, project.root / project.config.output_dir)).as_posix()
        )
        self.quote = cache(quote)

    def capabilities_of(self, decision: CatalogDecision) -> tuple[str, ...]:
        if decision.capabilities or not self.with_inferred:
            return decision.capabilities
        twin = self.catalog.decisions[decision.twin].capabilities if decision.twin else ()
        return tuple(name for name in decision.inferred_capabilities if name not in twin)

    def entry(self, decision: CatalogDecision, page: str) -> PageEntry:
        path = decision.phase.path
        definitions = self.catalog.changes[decision.change].documents[path].link_definitions
        further = decision.holds_now if decision.holds_now != decision.superseded_by else ()
        return PageEntry(
            page_anchor(decision),
            safe_inline(decision.title) or escape_text(decision.ref),
            safe_blocks(decision.rationale, Origin(partial(self._rebase, path, page), definitions)),
            decision.status,
            decision.phase.date,
            code_span(decision.ref),
            escape_text(path.rpartition("/")[2]),
            self._source_address(decision, page),
            not decision.capabilities,
            [self._link(ref, page) for ref in decision.supersedes],
            [self._link(ref, page) for ref in decision.superseded_by],
            [self._link(ref, page) for ref in further],
        )

    def _link(self, ref: str, page: str) -> Link:
        """To the other decision on this page, else on its own, else in its log."""
        other = self.catalog.decisions[ref]
        pages = self.capabilities_of(other)
        if page in pages:
            address = f"#{page_anchor(other)}"
        elif pages:
            way = posixpath.relpath(f"/{page_name(pages[0])}", posixpath.dirname(f"/{page}"))
            address = f"{way}#{page_anchor(other)}"
        else:
            address = self._source_address(other, page)
        return Link(safe_inline(other.title) or escape_text(ref), code_span(ref), address)

    def _source_address(self, decision: CatalogDecision, page: str) -> str:
        return f"{self._file_address(decision.phase.path, page)}?plain=1#L{decision.line}"

    def _file_address(self, path: str, page: str) -> str:
        return f"{'../' * page.count('/')}{self.way_to_root}/{self.quote(path)}"

    def _rebase(self, source: str, page: str, href: str) -> str | None:
        # The disk is not asked what exists, since an untracked file would make machines disagree.
        if not is_relative(href):
            return outside_address(href)
        paths = linked_paths(href, source)
        return self._file_address(paths[0], page) + fragment(href) if paths else None
