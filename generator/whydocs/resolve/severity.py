"""Applies each project's `[severity]` and `strict-since` to the findings."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from whydocs.model.catalog import Change
from whydocs.model.config import Config
from whydocs.model.diagnostics import Diagnostic
from whydocs.resolve.project_files import ProjectFiles

# These do the same harm whatever the age of the phase that they land in.
_NEVER_EXCUSED = ("secret", "merge-conflict", "unclosed-block")

_PhaseDates = list[tuple[int, str | None]]  # each phase's first line, with its date


def grade(
    diagnostics: Iterable[Diagnostic], changes: Iterable[Change], projects: Sequence[ProjectFiles]
) -> tuple[Diagnostic, ...]:
    """The findings in file order, each with its project and at the severity that the project wants."""
    dates = _phase_dates(changes) if any(project.config.strict_since for project in projects) else {}
    owners = _owners(projects)
    graded = []
    for found in diagnostics:
        project = owners.get(found.path, projects[0])
        if project.name:
            found = found._replace(project=project.name)
        if found.code in project.config.severity:
            found = found._replace(severity=project.config.severity[found.code])
        if _is_excused(found, dates.get(found.path, []), project.config):
            found = found._replace(severity="note")
        graded.append(found)
    return tuple(sorted(dict.fromkeys(graded), key=lambda found: (found.path, found.line)))


def _owners(projects: Sequence[ProjectFiles]) -> dict[str, ProjectFiles]:
    """The project of each path that does not belong to the first one."""
    owners = {}
    for project in projects[1:]:
        for path in (*project.documents, *(found.path for found in project.layout.diagnostics)):
            owners[project.full_path(path)] = project
    return owners


def _phase_dates(changes: Iterable[Change]) -> dict[str, _PhaseDates]:
    dates = defaultdict(list)
    for change in changes:
        # A file without phases, such as a proposal, is as old as its change.
        for path in change.documents.keys() - {phase.path for phase in change.phases}:
            dates[path].append((1, change.archived_on or change.date))
        for phase in change.phases:
            # An undated phase was written by the day its change was archived.
            dates[phase.path].append((phase.record.line, phase.date or change.archived_on))
    # The records of one file come newest first.
    return {path: sorted(phases, key=lambda phase: phase[0]) for path, phases in dates.items()}


def _is_excused(found: Diagnostic, phases: _PhaseDates, config: Config) -> bool:
    if config.strict_since is None or not phases:
        return False
    if found.severity != "warning" or found.code in _NEVER_EXCUSED:
        return False
    date = phases[0][1]
    for first_line, phase_date in phases:
        if first_line <= found.line:
            date = phase_date
    return date is not None and date < config.strict_since.isoformat()
