"""Resolves what was read into one catalog."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from whydocs.model.catalog import Capability, Catalog, CatalogDecision, Change
from whydocs.model.diagnostics import Diagnostic
from whydocs.model.document import Document
from whydocs.model.marks import Mark
from whydocs.resolve.capabilities import CapabilityIndex, capabilities_of
from whydocs.resolve.changes import build_changes, in_catalog, newest_first
from whydocs.resolve.checks import counting_files, without_half_checks, without_lapsed_checks
from whydocs.resolve.doubts import with_doubts, with_lapsed_marks
from whydocs.resolve.explanations import with_explanations
from whydocs.resolve.impressions import Impressions
from whydocs.resolve.links import links_of_marks, marked_twins, without_contradicted, without_cycles
from whydocs.resolve.listing import with_listed_capabilities
from whydocs.resolve.marks import MarkResolver, without_overruled
from whydocs.resolve.project_files import ProjectFiles
from whydocs.resolve.record_copies import with_record_twins, without_copies
from whydocs.resolve.references import ReferenceIndex
from whydocs.resolve.relevance import with_relevance
from whydocs.resolve.requirements import traced_requirements
from whydocs.resolve.severity import grade
from whydocs.resolve.standing import with_standings
from whydocs.resolve.stated_links import stated_links
from whydocs.resolve.tags import TagResolver
from whydocs.resolve.team_words import team_standing
from whydocs.resolve.verifications import evidence_digest, with_judged_capabilities


def changes_of(project: ProjectFiles) -> list[Change]:
    changes = without_copies(list(build_changes(project.layout, project.documents).values()))
    return [in_catalog(change, project) for change in changes]


def build_catalog(
    projects: Sequence[ProjectFiles], found: Sequence[Change], impressions: Impressions, own_name: str | None = None
) -> Catalog:
    """`found` holds each project's `changes_of`. `own_name` is what the others call the project that has no prefix."""
    changes = newest_first(found)
    capabilities = {name: each for project in projects for name, each in capabilities_of(project).items()}
    indexes = {project.name: CapabilityIndex(capabilities, project.config, project.name) for project in projects}
    references = ReferenceIndex(changes.values(), own_name, [project.name for project in projects if project.name])

    tags = TagResolver(indexes, references)
    tags.add(changes.values())
    mark_resolver = MarkResolver(tags.decisions, changes, references, indexes)
    audits = counting_files(mark for project in projects for mark in _written_marks(project))
    marks = _valid_marks(projects, mark_resolver, audits)
    explained = [mark for mark in marks if mark.kind == "explained"]
    marks = [mark for mark in marks if mark.kind != "explained"]
    changes = _with_abandoned(changes, marks)
    decisions = _with_marked_capabilities(tags.decisions, marks)

    twins = marked_twins(with_record_twins(impressions.twins, changes), marks)
    stated, unclear_links = stated_links(decisions, changes, references)
    links, cycles = without_cycles([*tags.links, *stated, *links_of_marks(marks, twins)])
    twins = without_contradicted(twins, links)
    marks = without_half_checks(marks, twins)
    statuses = {project.name: project.config.statuses for project in projects}
    decisions = with_standings(decisions, changes, capabilities, twins, links, marks, statuses)
    decisions = with_relevance(decisions, impressions, indexes, changes)
    decisions = with_judged_capabilities(decisions, indexes)
    decisions, doubts = with_doubts(decisions, changes, impressions.claimants)
    decisions = with_lapsed_marks(decisions, mark_resolver.without_successor)

    findings = [*_findings_in_files(projects, tags), *tags.diagnostics, *mark_resolver.diagnostics, *cycles, *doubts]
    findings += unclear_links
    specs = _specs(projects, capabilities)
    catalog = Catalog(
        changes=changes,
        decisions=decisions,
        capabilities=capabilities,
        diagnostics=grade(findings, changes.values(), projects),
        merge_logs=_merge_logs(projects),
        specs={path: replace(spec, requirements=[]) for path, spec in specs.items()},  # so that each is kept once
        requirements=traced_requirements(capabilities, specs, changes.values()),
        marks=tuple(mark for mark in marks if mark.kind != "verified"),
        last_audit=audits[-1] if audits else "",
        own_name=own_name,
    )
    catalog = with_explanations(catalog, explained)
    return with_listed_capabilities(replace(catalog, evidence_digest=evidence_digest(catalog)))


def _written_marks(project: ProjectFiles) -> Iterator[Mark]:
    for path in project.layout.marks:
        full_path = project.full_path(path)
        for written in project.documents[path].marks:
            yield written._replace(path=full_path).each(lambda verification: verification.moved(project.full_path))


def _valid_marks(projects: Iterable[ProjectFiles], resolver: MarkResolver, audits: Sequence[str]) -> list[Mark]:
    """Oldest first. Within a day, a file's name gives the order."""
    marks = []
    for project in projects:
        for written in without_lapsed_checks(_written_marks(project), audits):
            if mark := resolver.resolve(written, project.name):
                marks.append(mark)
    marks.sort(key=lambda mark: (mark.date, mark.file_name, mark.line))
    return without_overruled(marks)


def _with_abandoned(changes: dict[str, Change], marks: Iterable[Mark]) -> dict[str, Change]:
    changes = dict(changes)
    for mark in marks:
        if mark.kind != "abandoned":
            continue
        folder = changes[mark.ref].folder
        for change in list(changes.values()):
            is_record_inside = change.kind == "adr" and change.folder.startswith(f"{folder}/")
            if change.id == mark.ref or is_record_inside:
                changes[change.id] = change._replace(stage="abandoned", marks=(mark,))
    return changes


def _with_marked_capabilities(
    decisions: dict[str, CatalogDecision], marks: Iterable[Mark]
) -> dict[str, CatalogDecision]:
    decisions = dict(decisions)
    for mark in marks:
        if mark.kind == "capability" and mark.other not in decisions[mark.ref].capabilities:
            decision = decisions[mark.ref]
            decisions[mark.ref] = decision._replace(capabilities=(*decision.capabilities, mark.other))
    return decisions


def _findings_in_files(projects: Iterable[ProjectFiles], tags: TagResolver) -> Iterator[Diagnostic]:
    for project in projects:
        for found in project.layout.diagnostics:
            yield found._replace(path=project.full_path(found.path))
        for path, document in project.documents.items():
            for found in document.diagnostics:
                if found.code == "unknown-status" and team_standing(found.subject, project.config.statuses):
                    continue
                # What only resembles a tag has a subject, and matters if that names something real.
                may_be_no_tag = found.code in ("misplaced-tag", "unread-tag") and found.subject
                if not may_be_no_tag or tags.would_have_worked(found.subject, project.name):
                    yield found._replace(path=project.full_path(path))


def _merge_logs(projects: Iterable[ProjectFiles]) -> dict[str, Document]:
    logs = {}
    for project in projects:
        logs.update({project.full_path(path): project.documents[path] for path in project.layout.merge_logs})
    return dict(sorted(logs.items(), key=lambda log: log[0].rpartition("/")[2], reverse=True))


def _specs(projects: Iterable[ProjectFiles], capabilities: Mapping[str, Capability]) -> dict[str, Document]:
    wanted = {capability.spec for capability in capabilities.values()}
    specs = {}
    for project in projects:
        for file in project.layout.files:
            if file.kind == "spec" and project.full_path(file.path) in wanted:
                specs[project.full_path(file.path)] = project.documents[file.path]
    return specs
