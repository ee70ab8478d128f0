"""Applies `[severity]` and `strict-since` to the findings."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable

from whydocs.model.catalog import Change
from whydocs.model.config import Config
from whydocs.model.diagnostics import Diagnostic
from whydocs.resolve.changes import archive_date


def grade(diagnostics: Iterable[Diagnostic], changes: Iterable[Change], config: Config) -> tuple[Diagnostic, ...]:
    """The findings in file order, each at the severity that the project wants."""
    graded = [
        found._replace(severity=config.severity[found.code]) if found.code in config.severity else found
        for found in diagnostics
    ]
    if config.strict_since:
        since, dates = config.strict_since.isoformat(), _phase_dates(changes)
        graded = [_excused(found, dates.get(found.path, []), since) for found in graded]
    return tuple(sorted(dict.fromkeys(graded), key=lambda found: (found.path, found.line)))


def _phase_dates(changes: Iterable[Change]) -> dict[str, list[tuple[int, str | None]]]:
    dates = defaultdict(list)
    for change in changes:
        for phase in change.phases:
            # An undated phase was written by the day its change was archived.
            dates[phase.path].append((phase.record.line, phase.date or archive_date(change)))
    return dates


def _excused(found: Diagnostic, phases: list[tuple[int, str | None]], since: str) -> Diagnostic:
    # A secret or a conflict does the same harm whatever the age of the phase it lands in.
    if found.severity != "warning" or not phases or found.code in ("secret", "merge-conflict", "unclosed-block"):
        return found
    date = phases[max(bisect_right(phases, found.line, key=lambda phase: phase[0]) - 1, 0)][1]
    return found._replace(severity="note") if date and date < since else found
