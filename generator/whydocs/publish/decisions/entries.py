"""Turns a decision into what the template of a capability's page shows. All text comes out as safe Markdown."""

import posixpath
from collections.abc import Sequence, Set
from functools import cache
from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.details import shown_details
from whydocs.model.marks import PAIR_KINDS, Mark, MarkKind
from whydocs.model.records import Alternative
from whydocs.model.standing import NOTHING_RECORDED
from whydocs.model.text import one_line
from whydocs.publish.decisions.addresses import Viewpoint, page_address
from whydocs.publish.links import Origin, fragment, is_relative, linked_paths, outside_address
from whydocs.publish.safe_markdown import code_span, escape_text, safe_blocks, safe_inline
from whydocs.resolve.listing import Listing

_MARK_WORDS: dict[MarkKind, str] = {
    "superseded-by": "as superseded by",
    "amended-by": "as amended by",
    "not-reversed-by": "as not reversed by",
    "twin": "as the twin of",
    "not-twin": "as no twin of",
    "retired": "as retired",
    "rejected": "as rejected",
    "routine": "as routine",
    "lasting": "as lasting",
    "abandoned": "as part of an abandoned change",
}

_safe_reason = cache(escape_text)  # a few sentences recur on every entry


class Link(NamedTuple):
    title: str
    ref: str
    address: str  # empty where the other decision lies in another repository


class MarkNote(NamedTuple):
    what: str
    by: str
    date: str
    why: str


class PageEntry(NamedTuple):
    anchor: str
    title: str
    rationale: str
    date: str | None
    ref: str
    source_name: str
    source_address: str  # empty for a file in a store
    inferred: bool
    is_placed_by_model: bool
    supersedes: Sequence[Link]
    superseded_by: Sequence[Link]
    holds_now: Sequence[Link]  # empty unless that is further along the chain
    standing: str
    standing_words: str
    reason: str
    is_uncontested: bool  # nothing is recorded against it
    takes_effect: bool  # on what it supersedes and amends
    amends: Sequence[Link]
    amended_by: Sequence[Link]
    proposed_changes: Sequence[Link]
    doubted_by: Sequence[Link]
    checked_on: str | None
    statement: str  # written by a model
    finding: str  # the verdict of its verification, with the day
    details: Sequence[str]  # such as "Tags: cache, speed"
    marks: Sequence[MarkNote]
    twin: Link | None
    other_anchors: Sequence[str]  # its twin's
    alternatives: Sequence[str]
    phase_alternatives: Sequence[str]  # only on one entry of each phase


class _Source(NamedTuple):
    name: str
    address: str  # less the line's number
    origin: Origin


class EntryWriter:
    """Writes the entries of one page. `page` is its capability, or empty for the index."""

    def __init__(
        self,
        catalog: Catalog,
        listing: Listing,
        viewpoint: Viewpoint,
        page: str = "",
        phase_closers: Set[str] = frozenset(),
    ) -> None:
        self._catalog = catalog
        self._listing = listing
        self._viewpoint = viewpoint
        self._page = page
        self.phase_closers = phase_closers  # the decisions that their phase's alternatives follow
        self._sources: dict[str, _Source] = {}

    def entry(self, decision: CatalogDecision) -> PageEntry:
        source = self._source(decision)
        twin = self._catalog.linked(decision.twin) if decision.twin else None
        is_further_along = decision.holds_now != decision.superseded_by
        own_alternatives, phase_alternatives = self._alternatives(decision, twin)
        return PageEntry(
            anchor=self._viewpoint.anchor(decision),
            title=self._title(decision),
            rationale=safe_blocks(decision.rationale, source.origin),
            date=decision.phase.date,
            ref=self._ref(decision.ref),
            source_name=source.name,
            source_address=self._address_in_file(decision),
            inferred=self._listing.is_inferred(decision),
            is_placed_by_model=decision.is_placed_by_model,
            supersedes=self._links(decision.supersedes),
            superseded_by=self._links(decision.superseded_by),
            holds_now=self._links(decision.holds_now) if is_further_along else (),
            standing=decision.standing,
            standing_words=decision.lasting_words,
            reason=_safe_reason(decision.reason),
            is_uncontested=decision.reason == NOTHING_RECORDED,
            takes_effect=self._takes_effect(decision),
            amends=self._links(decision.amends),
            amended_by=self._links(decision.amended_by),
            proposed_changes=self._links(decision.proposed_changes),
            doubted_by=self._links(decision.doubted_by),
            checked_on=decision.checked_on,
            details=[
                f"{detail.heading}: {escape_text(', '.join(values))}"
                for detail, values in shown_details(decision.written.details)
            ],
            statement=escape_text(decision.verification.statement) if decision.verification else "",
            finding=_finding(decision),
            marks=self._marks(decision),
            twin=twin and Link(self._source(twin).name, self._ref(twin.ref), self._address_in_file(twin)),
            other_anchors=[self._viewpoint.anchor(twin)] if twin and twin.project == decision.project else [],
            alternatives=own_alternatives,
            phase_alternatives=phase_alternatives,
        )

    def _takes_effect(self, decision: CatalogDecision) -> bool:
        for ref in decision.supersedes + decision.amends:
            old = self._catalog.linked(ref)
            if {decision.ref, decision.twin}.isdisjoint(old.superseded_by + old.amended_by):
                return False
        return True

    def _title(self, decision: CatalogDecision) -> str:
        return safe_inline(decision.title) or escape_text(self._viewpoint.local(decision.ref))

    def _ref(self, ref: str) -> str:
        return code_span(self._viewpoint.local(ref))

    def _links(self, refs: tuple[str, ...]) -> Sequence[Link]:
        if not refs:
            return ()
        return [self._link(self._catalog.linked(ref)) for ref in refs]

    def _link(self, other: CatalogDecision) -> Link:
        return Link(self._title(other), self._ref(other.ref), self._address(other))

    def _address(self, other: CatalogDecision) -> str:
        """To its entry on this page, else on another of this project, else to its file."""
        pages = self._listing.capabilities_of(other)
        if not pages:
            return self._address_in_file(other)
        anchor = self._viewpoint.anchor(self._listing.listed_form(other))
        if self._page in pages:
            return f"#{anchor}"
        local = self._viewpoint.local
        return f"{page_address(local(pages[0]), local(self._page))}#{anchor}"

    def _address_in_file(self, decision: CatalogDecision) -> str:
        address = self._source(decision).address
        if not address or decision.phase.source == "adr":
            return address
        return f"{address}?plain=1#L{decision.line}"

    def _source(self, decision: CatalogDecision) -> _Source:
        path = decision.phase.path
        if path not in self._sources:
            self._sources[path] = self._describe_source(decision)
        return self._sources[path]

    def _describe_source(self, decision: CatalogDecision) -> _Source:
        own_path = self._viewpoint.own_path(decision)
        depth = self._page.count("/")

        def rebase(href: str) -> str | None:
            if not is_relative(href):
                return outside_address(href)
            # The disk is not asked what exists, since an untracked file would make machines disagree.
            paths = linked_paths(href, own_path) if own_path else []
            return self._viewpoint.file_address(paths[0], depth) + fragment(href) if paths else None

        change = self._catalog.changes.get(decision.change)
        definitions = change.documents[decision.phase.path].link_definitions if change else {}
        name = escape_text(posixpath.basename(decision.phase.path))
        address = self._viewpoint.file_address(own_path, depth) if own_path else ""
        return _Source(name, address, Origin(rebase, definitions))

    def _marks(self, decision: CatalogDecision) -> list[MarkNote]:
        marks = (*self._catalog.changes[decision.change].marks, *decision.marks)
        # The page itself says which capability a decision belongs to.
        return [self._mark(mark) for mark in marks if mark.kind != "capability"]

    def _mark(self, mark: Mark) -> MarkNote:
        what = _MARK_WORDS[mark.kind]
        if mark.kind in PAIR_KINDS:
            what = f"{what} {self._ref(mark.other)}"
        return MarkNote(what, escape_text(mark.by), escape_text(mark.date), escape_text(one_line(mark.why)))

    def _alternatives(self, decision: CatalogDecision, twin: CatalogDecision | None) -> tuple[list[str], list[str]]:
        """Its own, and its phase's. Those that a design lists are in its rationale already."""
        record = decision.phase.record
        own = self._options(twin.written.alternatives, twin) if twin else []
        if decision.ref not in self.phase_closers or decision.phase.source == "design":
            return own, []
        of_phase = self._options(record.alternatives, decision)
        if len(record.decisions) == 1:
            return own + of_phase, []
        return own, of_phase

    def _options(self, alternatives: Sequence[Alternative], owner: CatalogDecision) -> list[str]:
        lines = []
        for option in alternatives:
            text = f"{option.alternative} — {option.reason}" if option.reason else option.alternative
            lines.append(safe_inline(text, self._source(owner).origin, opens_line=True))
        return list(filter(None, lines))


def _finding(decision: CatalogDecision) -> str:
    verification = decision.verification
    if verification is None:
        return ""
    why = "" if verification.why == decision.reason else verification.why
    edited = "The decision has changed since." if verification.is_outdated else ""
    return escape_text(one_line(f"{verification.finding} {why} {edited}"))
