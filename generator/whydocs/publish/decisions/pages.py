"""Renders the Markdown pages of docs/decisions/."""

from collections.abc import Iterable, Sequence
from functools import partial
from operator import itemgetter
from typing import TYPE_CHECKING

from whydocs.model.catalog import Capability, Catalog, CatalogDecision
from whydocs.model.config import Project
from whydocs.model.members import Member
from whydocs.model.standing import Standing
from whydocs.publish.decisions.addresses import INDEX, Viewpoint, page_address, page_name
from whydocs.publish.decisions.entries import EntryWriter
from whydocs.publish.safe_markdown import escape_text
from whydocs.resolve.listing import Listing, guess_for
from whydocs.store import Shelf, key_of
from whydocs.system.parallel import CAN_FORK, in_shifts, map_on_all_cores

if TYPE_CHECKING:
    from jinja2 import Environment

_SECTIONS: dict[Standing, str] = {
    "in-force": "Decisions",
    "amended": "Decisions",
    "drifted": "Code differs",
    "unclear": "Status unclear",
    "proposed": "Proposed",
    "superseded": "History",
    "retired": "History",
    "rejected": "History",
}
_WORTH_A_POOL = 8000  # entries
_SHIFTS = 4
_RENDERED_FIRST = 2  # pages; the shortest is often the index, which has a template of its own
_MOST_TABLE_ROWS = 100

# The rest of a decision comes from its file, for which the document's digest stands.
_FROM_THE_FILE = ("phase", "written", "title", "rationale")
_resolved_part = itemgetter(*(at for at, name in enumerate(CatalogDecision._fields) if name not in _FROM_THE_FILE))


def render_together(wanted: Sequence[tuple["DecisionPages", Iterable[str]]]) -> list[dict[str, str]]:
    """The named pages of each project. They share one pool of workers, since no project alone may be worth one."""
    sizes = {}
    for position, (pages, names) in enumerate(wanted):
        for name in names:
            sizes[position, name] = len(pages._decisions_on(name))
    longest_first = sorted(sizes, key=lambda job: -sizes[job])  # to keep all cores busy
    worthwhile = CAN_FORK and sum(sizes.values()) > _WORTH_A_POOL and len(sizes) > 1

    def render(job: tuple[int, str]) -> str:
        position, name = job
        return wanted[position][0]._render(name)

    # The shortest pages come first, so that forked workers find Jinja imported and the templates compiled.
    shared, shortest = longest_first[:-_RENDERED_FIRST], longest_first[-_RENDERED_FIRST:]
    texts = {job: render(job) for job in shortest}
    for shift in in_shifts(shared, len(shared) // _SHIFTS + 1):
        texts.update(zip(shift, map_on_all_cores(render, shift, worthwhile), strict=True))
    rendered: list[dict[str, str]] = [{} for _ in wanted]
    for (position, name), text in texts.items():
        rendered[position][name] = text
    return rendered


class DecisionPages:
    """One project's pages. `member` says which, where the catalog holds several."""

    def __init__(self, top: Project, catalog: Catalog, member: Member | None = None, *, remember: bool = False) -> None:
        self._catalog = catalog
        self._viewpoint = Viewpoint(top, member)
        self.project = self._viewpoint.project
        # A team's own template may include any file, so nothing tells when its pages would change.
        self.remembers = remember and self.project.config.templates is None
        self._seen_from = self.project.config.output_dir, self._viewpoint.name
        guess = guess_for(self.project.config.untagged_sources)
        self._listing = Listing(catalog, guess, only_project=self._viewpoint.name)
        self._capabilities: dict[str, Capability] = {}  # by the name of its page
        for name, capability in catalog.capabilities.items():
            if name in self._listing.by_capability:
                self._capabilities[page_name(self._viewpoint.local(name))] = capability
        self.names = [INDEX, *self._capabilities]

    def render(self, names: Iterable[str]) -> dict[str, str]:
        return render_together([(self, names)])[0]

    def inputs(self, name: str) -> object:
        """All that a page is made from, besides code and templates. It is far quicker to hash than to render."""
        capabilities = list(self._capabilities.values()) if name == INDEX else self._capabilities[name]
        return capabilities, list(map(self._inputs_of, self._decisions_on(name)))

    def _inputs_of(self, decision: CatalogDecision) -> object:
        """All that its entry is made from: itself, what it links to, and where those are listed."""
        linked = []
        for other in map(self._catalog.linked, _linked_refs(decision)):
            place = self._listing.listed_form(other).ref, self._listing.capabilities_of(other)
            linked.append((self._state_of(other), place, self._viewpoint.own_path(other)))
        return self._seen_from, self._state_of(decision), self._listing.is_inferred(decision), linked

    def _state_of(self, decision: CatalogDecision) -> object:
        change = self._catalog.changes.get(decision.change) or self._catalog.changes_elsewhere[decision.change]
        path = decision.phase.path
        return _resolved_part(decision), path, decision.phase.date, change.documents[path].digest, change.marks

    def _decisions_on(self, name: str) -> Sequence[CatalogDecision]:
        if name != INDEX:
            return self._listing.by_capability[self._capabilities[name].name]
        records = []
        for change in self._catalog.changes.values():
            if change.kind == "adr" and change.project == self._viewpoint.name:
                records.append(self._catalog.decisions[f"{change.id}#adr/D1"])
        return sorted(records, key=lambda record: record.change)

    def _render(self, name: str) -> str:
        from whydocs.system.templates import project_environment

        templates = project_environment(self.project)
        helpers = {"escape_text": escape_text, "page_name": page_name, "page_address": page_address}
        if name == INDEX:
            return templates.get_template("decisions/index.md").render(**helpers, **self._index_values())
        values = self._capability_values(name, templates)
        return templates.get_template("decisions/capability.md").render(**helpers, **values)

    def _index_values(self) -> dict[str, object]:
        writer = EntryWriter(self._catalog, self._listing, self._viewpoint)
        return {
            "capabilities": list(map(self._local, self._capabilities.values())),
            "records": list(map(writer.entry, self._decisions_on(INDEX))),
        }

    def _capability_values(self, name: str, templates: "Environment") -> dict[str, object]:
        capability = self._capabilities[name]
        decisions = self._decisions_on(name)
        writer = EntryWriter(self._catalog, self._listing, self._viewpoint, capability.name, _phase_closers(decisions))
        sections: dict[str, list[str]] = {heading: [] for heading in _SECTIONS.values()}
        for decision, text in zip(decisions, self._entry_texts(name, writer, templates), strict=True):
            sections[_SECTIONS[decision.standing]].append(text)
        holding = [decision for decision in decisions if decision.holds]
        return {
            "capability": self._local(capability),
            "index": "../" * name.count("/") + INDEX,
            "table": list(map(writer.entry, holding[:_MOST_TABLE_ROWS])),
            "is_table_cut": len(holding) > _MOST_TABLE_ROWS,
            "sections": sections,
        }

    def _entry_texts(self, name: str, writer: EntryWriter, templates: "Environment") -> list[str]:
        macro = vars(templates.get_template("decisions/entry.md").module)["entry_text"]

        def render(decision: CatalogDecision) -> str:
            return str(macro(writer.entry(decision)))

        if not self.remembers:
            return list(map(render, self._decisions_on(name)))
        builders = {}
        for decision in self._decisions_on(name):
            key = key_of(self._inputs_of(decision), decision.ref in writer.phase_closers)
            builders[key] = partial(render, decision)
        return Shelf(self.project.root).parts(f"page-{key_of(name)}", str, builders)

    def _local(self, capability: Capability) -> Capability:
        return capability._replace(name=self._viewpoint.local(capability.name))


def _linked_refs(decision: CatalogDecision) -> tuple[str, ...]:
    earlier = decision.supersedes + decision.amends
    later = decision.superseded_by + decision.amended_by + decision.holds_now + decision.proposed_changes
    twin = (decision.twin,) if decision.twin else ()
    return earlier + later + decision.doubted_by + twin


def _phase_closers(decisions: Sequence[CatalogDecision]) -> set[str]:
    """A log lists alternatives for a whole phase. They follow its last decision, one that holds if there is any."""
    last = {}
    for decision in sorted(decisions, key=lambda decision: decision.holds):
        last[decision.change, decision.phase.slug] = decision.ref
    return set(last.values())
