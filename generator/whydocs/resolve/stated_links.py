"""Turns the links that authors state in words, such as "Superseded by ADR-9", into links between decisions."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache

from whydocs import languages
from whydocs.model.catalog import CatalogDecision, Change
from whydocs.model.diagnostics import Diagnostic, Problem, diagnose
from whydocs.model.links import Link
from whydocs.model.records import Decision
from whydocs.model.references import format_reference
from whydocs.model.stated_links import StatedLink
from whydocs.model.text import shorten
from whydocs.resolve.record_index import RecordIndex, document_of, id_of
from whydocs.resolve.references import ReferenceIndex

_MOST_CANDIDATES = 5
_LONGEST_NAME = 120


def stated_links(
    decisions: Mapping[str, CatalogDecision], changes: Mapping[str, Change], references: ReferenceIndex
) -> tuple[list[Link], list[Diagnostic]]:
    """Where both decisions state a link, it is given once. One that cannot be resolved gets a note."""
    links: dict[tuple[str, str], Link] = {}
    notes: dict[tuple[str, str], Diagnostic] = {}
    for source, stated, target in stated_targets(decisions.values(), changes, references):
        path = source.phase.path
        if isinstance(target, Problem):
            note = diagnose("unknown-record-link", stated.line, f"no link is made: {target.message}", path=path)
            notes.setdefault((source.ref, stated.name), note)
            continue
        old, new = (source.ref, target) if stated.is_from_old else (target, source.ref)
        written = decisions[old].written
        kind = "amends" if _is_partly_superseded_by_someone(written) else stated.kind
        link = links.setdefault((new, old), Link(kind, new, old, "adr", path, stated.line))
        # Where one statement says the whole and another a part, the old decision's status settles it.
        if link.kind != kind and (kind == "supersedes") == (written.stated_standing == "superseded"):
            link = link._replace(kind=kind, path=path, line=stated.line)
        links[new, old] = link._replace(is_conceded=link.is_conceded or stated.is_from_old)
    return list(links.values()), list(notes.values())


def stated_targets(
    decisions: Iterable[CatalogDecision], changes: Mapping[str, Change], references: ReferenceIndex
) -> Iterator[tuple[CatalogDecision, StatedLink, str | Problem]]:
    """Each link in a decision's own words, with the reference of the decision that it names."""

    @cache
    def records_of(project: str | None) -> RecordIndex:
        return RecordIndex(change for change in changes.values() if change.kind == "adr" and change.project == project)

    for decision in decisions:
        change = changes[decision.change]
        for stated in decision.written.stated_links:
            if stated.target_line:
                yield decision, stated, _in_same_file(decision, stated.target_line)
            elif stated.is_reference:
                yield decision, stated, references.find(stated.address, decision.project, stated.kind)
            elif candidates := records_of(decision.project).candidates(stated, change, decision.phase.path):
                yield decision, stated, _the_one(candidates, stated)
            elif not (change.kind == "adr" and stated.id and stated.id == id_of(change) and not stated.address):
                yield decision, stated, _problem(stated, "is none of this project's records")


def _in_same_file(decision: CatalogDecision, line: int) -> str:
    other = next(other for other in decision.phase.record.decisions if other.line == line)
    return format_reference(decision.change, decision.phase.slug, other.number)


def _the_one(candidates: list[Change], stated: StatedLink) -> str | Problem:
    if len(candidates) == 1:
        return format_reference(candidates[0].id, candidates[0].phases[0].slug, 1)
    names = [record.id if document_of(record).is_part else record.folder for record in candidates[:_MOST_CANDIDATES]]
    return _problem(stated, f"could be {' or '.join(names)}")


def _problem(stated: StatedLink, cause: str) -> Problem:
    return Problem("unknown-record-link", f"'{shorten(stated.name, _LONGEST_NAME)}' {cause}")


def _is_partly_superseded_by_someone(decision: Decision) -> bool:
    """Its status is "Partly superseded" and names nobody, so whoever claims it has only a part."""
    if decision.stated_standing != "amended" or any(stated.is_from_old for stated in decision.stated_links):
        return False
    return any(word in decision.stated_status.lower() for word in languages.words("parts.partly"))
