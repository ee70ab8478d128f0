"""The catalog as JSON. site/export.schema.json describes it."""

from collections.abc import Iterable
from io import BytesIO

import msgspec

from whydocs.model.accounts import account_data
from whydocs.model.catalog import Capability, Catalog, CatalogDecision, Change, Phase
from whydocs.model.decision_json import as_json, decision_data, mark_data
from whydocs.model.diagnostics import Diagnostic
from whydocs.model.requirements import requirement_data
from whydocs.publish.git_dates import GitDates

SCHEMA = 1


def export_json(catalog: Catalog, git_dates: GitDates, indent: int | None = None) -> str:
    lists = {key: list(items) for key, items in _lists(catalog, git_dates).items()}
    return as_json({"schema": SCHEMA, **lists}, indent)


def export_bytes(catalog: Catalog, git_dates: GitDates) -> bytes:
    """The bytes of `export_json`. One item at a time, since all at once take three times their memory."""
    output = BytesIO()
    output.write(b'{"schema":%d' % SCHEMA)
    for key, items in _lists(catalog, git_dates).items():
        output.write(b',"%b":[' % key.encode())
        for position, item in enumerate(items):
            output.write(b"," if position else b"")
            output.write(msgspec.json.encode(item).replace(b"<", b"\\u003c"))
        output.write(b"]")
    output.write(b"}\n")
    return output.getvalue()


def _lists(catalog: Catalog, git_dates: GitDates) -> dict[str, Iterable[object]]:
    changes = catalog.changes.values()
    return {
        "projects": catalog.projects,
        "changes": (_change(change, git_dates) for change in changes if _is_a_change(change)),
        "episodes": (_episode(change) for change in changes if change.kind == "episode"),
        "records": (_record(change, git_dates) for change in changes if change.kind == "adr"),
        "capabilities": map(_capability, catalog.capabilities.values()),
        "requirements": (requirement_data(each) for own in catalog.requirements.values() for each in own),
        "accounts": map(account_data, catalog.accounts.values()),
        "decisions": (_decision(decision, git_dates) for decision in catalog.decisions.values()),
        "diagnostics": diagnostics_data(catalog.diagnostics),
    }


def diagnostics_data(diagnostics: Iterable[Diagnostic]) -> list[dict[str, object]]:
    return [_diagnostic(found) for found in diagnostics]


def _decision(decision: CatalogDecision, git_dates: GitDates) -> dict[str, object]:
    return decision_data(decision) | _date(decision.phase, git_dates)


def _date(phase: Phase, git_dates: GitDates) -> dict[str, object]:
    if from_git := git_dates.get((phase.path, phase.slug)):
        return {"date": from_git, "date_from_git": True}
    return {"date": phase.date, "date_from_git": False}


def _diagnostic(found: Diagnostic) -> dict[str, object]:
    return {
        "code": found.code,
        "severity": found.severity,
        "path": found.path,
        "line": found.line,
        "message": found.message,
    }


def _is_a_change(change: Change) -> bool:
    """A folder that only groups changes is listed where it has a log or design of its own."""
    return change.kind == "change" or (change.kind == "area" and bool(change.phases))


def _change(change: Change, git_dates: GitDates) -> dict[str, object]:
    return {
        "id": change.id,
        "project": change.project,
        "archived": change.archived,
        "stage": change.stage,
        "tasks": change.tasks._asdict() if change.tasks else None,
        "marks": [mark_data(mark) for mark in change.marks],
        "path": change.folder,
        "url": change.url,
        "phases": [_phase(phase, git_dates) for phase in change.phases],
    }


def _phase(phase: Phase, git_dates: GitDates) -> dict[str, object]:
    return {
        "slug": phase.slug,
        "name": phase.record.phase_name,
        **_date(phase, git_dates),
        "agent": phase.record.agent_type or None,
        "source": phase.source,
    }


def _episode(change: Change) -> dict[str, object]:
    return {
        "id": change.id,
        "project": change.project,
        "date": change.date,
        "outcome": (change.episode or {})["outcome"],
        "path": change.folder,
        "url": change.url,
    }


def _record(change: Change, git_dates: GitDates) -> dict[str, object]:
    facts = change.documents[change.folder].facts
    (decision,) = change.phases[0].record.decisions
    number = str(facts.get("number", ""))
    return {
        "id": change.id,
        "project": change.project,
        "number": int(number) if number else None,
        "name": facts.get("id") or None,
        **_date(change.phases[0], git_dates),
        "stated_status": decision.stated_status or None,
        "deciders": decision.details.get("deciders", ()),
        "alternatives": [option.alternative for option in decision.alternatives],
        "path": change.folder,
        "url": change.url,
    }


def _capability(capability: Capability) -> dict[str, object]:
    return {
        "name": capability.name,
        "project": capability.project,
        "proposed": capability.proposed,
        "retired": capability.retired,
    }
