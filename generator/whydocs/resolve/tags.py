"""Makes each decision that was read into one of the catalog's, and follows its tags."""

from collections.abc import Iterable, Iterator, Mapping

from whydocs.model.catalog import CatalogDecision, Change, Phase
from whydocs.model.diagnostics import Diagnostic, Problem
from whydocs.model.links import Link
from whydocs.model.records import Decision, Tag
from whydocs.model.references import format_reference
from whydocs.resolve.capabilities import CapabilityIndex
from whydocs.resolve.references import ReferenceIndex, declared_or_unknown


class TagResolver:
    """`capabilities` has an index for each project."""

    def __init__(self, capabilities: Mapping[str | None, CapabilityIndex], references: ReferenceIndex) -> None:
        self._capabilities = capabilities
        self._references = references
        self.decisions: dict[str, CatalogDecision] = {}
        self.links: list[Link] = []
        self.diagnostics: list[Diagnostic] = []

    def add(self, changes: Iterable[Change]) -> None:
        for change, phase in _phases_newest_first(changes):
            for written in phase.record.decisions:
                ref = format_reference(change.id, phase.slug, written.number)
                capabilities = self._follow_tags(change, phase, written, ref) if written.tag_lines else ()
                self.decisions[ref] = CatalogDecision(
                    ref,
                    change.id,
                    phase,
                    written.number,
                    written.title,
                    written.rationale,
                    written.line,
                    written,
                    capabilities,
                    project=change.project,
                )

    def would_have_worked(self, mention: str, project: str | None) -> bool:
        """Whether prose that looks like a tag names something real."""
        if "#" in mention:
            return bool(self._references.changes_named(mention.rpartition("#")[0], project))
        capabilities = self._capabilities[project]
        if capabilities.real_name(mention) or capabilities.real_name(mention.lower()):
            return True
        return isinstance(self._references.find(mention, project), str)

    def _follow_tags(self, change: Change, phase: Phase, written: Decision, ref: str) -> tuple[str, ...]:
        """Records the decision's links and faults, and returns its capabilities."""
        capabilities = []
        for tag, line in zip(written.tags, written.tag_lines, strict=True):
            found = self._find(tag, change, phase, ref)
            if isinstance(found, Problem):
                self.diagnostics.append(found.at(phase.path, line, tag.value))
            elif tag.kind != "architectural":
                self.links.append(Link(tag.kind, ref, found, "tag", phase.path, line))
            elif found not in capabilities:
                capabilities.append(found)
        return tuple(capabilities)

    def _find(self, tag: Tag, change: Change, phase: Phase, ref: str) -> str | Problem:
        if tag.kind == "architectural":
            return self._capabilities[change.project].find(tag.value)
        found = self._references.find_for(tag.value, change, phase, ref, tag.kind)
        return declared_or_unknown(found, tag.value, self._capabilities[change.project].config)


def _phases_newest_first(changes: Iterable[Change]) -> Iterator[tuple[Change, Phase]]:
    dated = []
    for rank, change in enumerate(changes):
        # An undated phase is placed with the one above it.
        date = next((phase.date for phase in change.phases if phase.date), change.date or "")
        # Episodes of one day are already in the order in which they closed.
        name = "" if change.episode else change.id
        for position, phase in enumerate(change.phases):
            date = phase.date or date
            dated.append(((date, name, -rank, position), change, phase))
    dated.sort(key=lambda item: item[0], reverse=True)
    for _, change, phase in dated:
        yield change, phase
