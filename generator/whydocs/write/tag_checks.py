"""Checks a new phase as a strict build would, and writes its references out in full."""

from dataclasses import replace
from functools import cached_property

from whydocs.load import load_catalog
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.diagnostics import Problem
from whydocs.model.records import Decision, PhaseRecord, Tag
from whydocs.resolve.capabilities import CapabilityIndex
from whydocs.resolve.references import ReferenceIndex, declared_or_unknown
from whydocs.write.log_location import LogPlace
from whydocs.write.record_texts import with_tags

_GAP_SEVERITIES = ("low", "medium", "high", "critical")


def checked_record(top: Project, place: LogPlace, record: PhaseRecord) -> tuple[PhaseRecord, list[str]]:
    """The record with full references, which no later phase can make ambiguous, and all its faults."""
    checker = _TagChecker(top, place)
    decisions, faults = [], []
    for number, decision in enumerate(record.decisions, 1):
        checked, own_faults = checker.check(decision)
        decisions.append(checked)
        faults += [f"decision {number}: {fault}" for fault in own_faults]
    for number, gap in enumerate(record.capability_gaps, 1):
        if gap.severity not in _GAP_SEVERITIES:
            faults.append(f"capability gap {number}: the severity must be one of: {', '.join(_GAP_SEVERITIES)}")
    return replace(record, decisions=decisions), faults


class _TagChecker:
    def __init__(self, top: Project, place: LogPlace) -> None:
        self._top = top
        self._place = place

    # A phase without tags needs no catalog.
    @cached_property
    def _catalog(self) -> Catalog:
        return load_catalog(self._top)

    @cached_property
    def _references(self) -> ReferenceIndex:
        return ReferenceIndex.of(self._catalog)

    @cached_property
    def _capabilities(self) -> CapabilityIndex:
        return CapabilityIndex(self._catalog.capabilities, self._place.project.config, self._place.project_name)

    def check(self, decision: Decision) -> tuple[Decision, list[str]]:
        tags, faults = [], []
        for tag in decision.tags:
            for found in self._resolved(tag):
                if isinstance(found, Problem):
                    faults.append(f"{found.code}: {found.message}")
                else:
                    tags.append(Tag(tag.kind, found))
        for tag in tags:
            if tag.kind == "amends" and Tag("supersedes", tag.value) in tags:
                faults.append(f"it both supersedes and amends {tag.value}; choose one")
        if not decision.title.strip():
            faults.append("the title is empty")
        return with_tags(decision, tags), faults

    def _resolved(self, tag: Tag) -> list[str | Problem]:
        """One value may list several with commas. A change's name may hold a comma too, so it is tried whole."""
        whole = self._resolved_value(tag)
        if isinstance(whole, str) or "," not in tag.value:
            return [whole]
        values = [value.strip() for value in tag.value.split(",")]
        found = [self._resolved_value(Tag(tag.kind, value)) for value in values if value]
        return found or [whole]

    def _resolved_value(self, tag: Tag) -> str | Problem:
        if tag.kind == "architectural":
            capability = self._capabilities.find(tag.value)
            if isinstance(capability, Problem):
                return capability
            return tag.value  # an alias stays as it was written
        ref = self._references.find_written(tag.value, self._place.project_name, tag.kind)
        if isinstance(ref, Problem):
            ref = declared_or_unknown(ref, tag.value, self._place.project.config)
        if isinstance(ref, Problem):
            return tag.value.strip() if ref.code == "absent-project" else ref
        return self._as_written_here(ref)

    def _as_written_here(self, ref: str) -> str:
        """Without the project's own prefix, so that it also works in the project alone."""
        own_prefix = f"{self._place.project_name}:" if self._place.project_name else ""
        return self._references.for_tag(ref).removeprefix(own_prefix)
