"""`whydocs register publish`: copies a plan's settled decisions into its change's session log."""

from collections.abc import Iterable, Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from whydocs.load import load_catalog
from whydocs.memory.register.provenance import differs, logged_rationale, logged_title, mark, marked
from whydocs.memory.register.store import RegisterEntry, by_id, chain
from whydocs.model.catalog import Catalog, CatalogDecision, Change
from whydocs.model.config import Project
from whydocs.model.errors import WhydocsError
from whydocs.model.records import Alternative, Decision, PhaseRecord, Tag
from whydocs.model.references import change_name, format_reference, phase_slug
from whydocs.model.text import one_line
from whydocs.project import paths
from whydocs.query.filters import capability_names
from whydocs.resolve.references import ReferenceIndex
from whydocs.system.locks import locked
from whydocs.write.append import append_record
from whydocs.write.log_location import LogPlace, locate_log
from whydocs.write.record_texts import with_tags

_SUMMARY = "Decisions settled while planning, from the decision register."


class Published(NamedTuple):
    log: Path
    refs: dict[str, str]  # of what was appended, by register id
    remarks: list[str]


def publish(top: Project, entries: Sequence[RegisterEntry], capabilities: Iterable[str]) -> Published:
    """`entries` is one whole plan. The logs themselves say which of them they have, so each goes in once."""
    place = locate_log(top, entries[0].slug)
    project, log = place.project, place.path
    # Held from reading the logs to appending, which locks the log's own folder.
    with locked(_folder_to_lock(project)):
        catalog = load_catalog(project, "decisions")
        names = _capability_tags(catalog, place, capabilities)
        _check_readable(project, catalog, log)
        prefix = f"{place.project_name}:" if catalog.projects else ""
        change = _change_in(project, catalog, log.parent)
        change_id = change.id if change else prefix + change_name(log.parent.name)
        publication = _Publication(catalog, change_id, entries)
        if publication.refs:
            append_record(log, publication.phase(log.parent.name, names), accepted=project.config.accepted_secrets)
    remarks = publication.remarks()
    if publication.refs and place.hint:
        remarks.append(f"'{entries[0].slug}' is a new change{place.hint}")
    if place.project_name and not prefix:  # seen from a monorepo's top
        refs = {name: f"{place.project_name}:{ref}" for name, ref in publication.refs.items()}
        return Published(log, refs, remarks)
    return Published(log, publication.refs, remarks)


def _folder_to_lock(project: Project) -> Path:
    """One that exists, since locking would create it."""
    folder = paths.archive_root(project)
    return folder if folder.is_dir() else project.root


def _capability_tags(catalog: Catalog, place: LogPlace, written: Iterable[str]) -> list[str]:
    """As the project's own logs spell them."""
    prefix = f"{place.project_name}:"
    own = [name.removeprefix(prefix) for name in written]
    if catalog.projects:
        own = [prefix + name for name in own]
    return [name.removeprefix(prefix) for name in capability_names(catalog, place.project.config, own)]


def _check_readable(project: Project, catalog: Catalog, log: Path) -> None:
    for found in catalog.diagnostics:
        if found.severity == "error" and (project.root / found.path).resolve() == log.resolve():
            raise WhydocsError(f"{found}; nothing was published")


def _change_in(project: Project, catalog: Catalog, folder: Path) -> Change | None:
    for change in catalog.changes.values():
        is_there = change.folder.endswith(folder.name) and (project.root / change.folder).resolve() == folder.resolve()
        if is_there:
            return change
    return None


class _Publication:
    """Works out what one run appends to the log of a change, which may have no folder yet."""

    def __init__(self, catalog: Catalog, change_id: str, entries: Sequence[RegisterEntry]) -> None:
        change = catalog.changes.get(change_id)
        self._references = ReferenceIndex.of(catalog)
        self._plan = by_id(entries)
        self._phase_name = _free_phase_name(change)
        self._copies = _copies_in_logs(catalog, change_id, entries)
        self._forerunner = _forerunner(catalog, change)
        self.refs: dict[str, str] = {}
        for entry in filter(self._is_due, self._plan.values()):
            number = len(self.refs) + 1
            self.refs[entry.decision_id] = format_reference(change_id, phase_slug(self._phase_name), number)

    def phase(self, folder_name: str, capabilities: list[str]) -> PhaseRecord:
        record = PhaseRecord(change_name(folder_name), self._phase_name, "whydocs", _SUMMARY)
        for name in self.refs:
            entry = self._plan[name]
            tags = [Tag("architectural", capability) for capability in capabilities]
            tags += [Tag("supersedes", self._references.for_tag(ref)) for ref in self._replaced_by(entry)]
            record.decisions.append(with_tags(Decision(logged_title(entry), logged_rationale(entry)), tags))
            if rejected := one_line(entry.alternatives):
                record.alternatives.append(Alternative(rejected, f"the choice was “{one_line(entry.chosen)}”"))
        return record

    def remarks(self) -> list[str]:
        remarks = []
        for name, entry in self._plan.items():
            if name in self._copies:
                if mismatch := self._mismatch(entry, self._copies[name]):
                    remarks.append(mismatch)
            elif name not in self.refs:
                remarks.append(f"{name} was left out: {self._why_left_out(entry)}")
        return remarks

    def _is_due(self, entry: RegisterEntry) -> bool:
        """A superseded entry is published only with its successors. Alone, it would seem to hold."""
        trail = chain(self._plan, entry)
        if trail[-1].status != "accepted":
            return False
        for step in trail:
            if step.decision_id in self._copies or self._belongs_to_forerunner(step):
                return False
        return True

    def _belongs_to_forerunner(self, entry: RegisterEntry) -> bool:
        """Whether it was recorded before an earlier change of the same name was archived."""
        if self._forerunner is None or self._forerunner.archived_on is None:
            return False
        return _local_day(entry.timestamp) < self._forerunner.archived_on

    def _replaced_by(self, successor: RegisterEntry) -> list[str]:
        refs = []
        for name, old in self._plan.items():
            if old.status != "superseded" or old.superseded_by != successor.decision_id:
                continue
            if name in self.refs:
                refs.append(self.refs[name])
            elif name in self._copies and not _has_successor(self._copies[name]):
                refs.append(self._copies[name].ref)
        return refs

    def _why_left_out(self, entry: RegisterEntry) -> str:
        if self._forerunner and self._belongs_to_forerunner(entry):
            return f"it dates from the archived change {self._forerunner.id}; record it again to publish it here"
        if entry.status == "proposed":
            return "it is proposed"
        return f"it is {entry.status}, and no accepted successor goes in with it"

    def _mismatch(self, entry: RegisterEntry, copy: CatalogDecision) -> str | None:
        name = entry.decision_id
        is_replaced = _has_successor(copy) or entry.superseded_by in self.refs
        is_withdrawn = copy.standing in ("retired", "rejected")
        if entry.status != "accepted" and not is_replaced and not is_withdrawn:
            return f"{name} is {entry.status} here but still holds as {copy.ref}; publish a new, accepted successor"
        if differs(entry, copy):
            return f"{name} differs from {copy.ref}, which stays; to replace it, record a new id with --supersede"
        return None


def _copies_in_logs(catalog: Catalog, change_id: str, entries: Sequence[RegisterEntry]) -> dict[str, CatalogDecision]:
    """What was published before, by register id.

    When a change's name is used again, its plan holds the old change's entries, and new ones may reuse their ids.
    So a copy in another change counts only if it states the same choice.
    """
    by_change: dict[str, list[CatalogDecision]] = {change_id: []}
    for decision in catalog.decisions.values():
        by_change.setdefault(decision.change, []).append(decision)
    copies: dict[str, CatalogDecision] = {}
    for other_id, decisions in by_change.items():
        in_log = marked(decisions)
        if not in_log:
            continue
        for entry in entries:
            copy = in_log.get(mark(entry))
            if copy and (other_id == change_id or copy.title == logged_title(entry)):
                copies.setdefault(entry.decision_id, copy)
    return copies


def _forerunner(catalog: Catalog, change: Change | None) -> Change | None:
    """The last archived change that had the same name before this one."""
    if change is None:
        return None
    earlier = []
    for other in catalog.changes.values():
        is_namesake = other.project == change.project and _name_of(other) == _name_of(change)
        if not is_namesake or not other.archived_on:
            continue
        if not change.archived_on or other.archived_on < change.archived_on:
            earlier.append(other)
    return max(earlier, key=lambda other: other.archived_on or "", default=None)


def _name_of(change: Change) -> str:
    return change_name(change.folder.rpartition("/")[2]).casefold()


def _local_day(timestamp: str) -> str:
    """In local time, as OpenSpec dates an archive."""
    try:
        return datetime.fromisoformat(timestamp).astimezone().date().isoformat()
    except (ValueError, OverflowError):  # the shell scripts store any text
        return timestamp


def _has_successor(copy: CatalogDecision) -> bool:
    return bool(copy.superseded_by or copy.proposed_changes)


def _free_phase_name(change: Change | None) -> str:
    taken = {phase.slug for phase in change.phases} if change else set()
    name, number = "Register", 1
    while phase_slug(name) in taken:
        number += 1
        name = f"Register {number}"
    return name
