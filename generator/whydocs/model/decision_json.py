"""The one JSON shape of a decision. Every command prints these keys, and may add its own."""

import json

from whydocs.model.catalog import CatalogDecision
from whydocs.model.details import DETAILS
from whydocs.model.marks import Mark
from whydocs.model.verification import verification_data


def decision_data(decision: CatalogDecision) -> dict[str, object]:
    verification = decision.verification
    return {
        "ref": decision.ref,
        "project": decision.project,
        "source": decision.phase.source,
        "change": decision.change,
        "phase": decision.phase.slug,
        "date": decision.phase.date,
        "label": decision.label or None,
        "title": decision.title,
        "rationale": decision.rationale,
        "capabilities": decision.capabilities,
        "inferred_capabilities": decision.inferred_capabilities,
        **{detail.key: decision.written.details.get(detail.key, ()) for detail in DETAILS},
        "standing": decision.standing,
        "stated_status": decision.written.stated_status or decision.authors_word or None,
        "standing_reason": decision.reason,
        "supersedes": decision.supersedes,
        "superseded_by": decision.superseded_by,
        "amends": decision.amends,
        "amended_by": decision.amended_by,
        "proposed_changes": decision.proposed_changes,
        "holds_now_refs": decision.holds_now,
        "twin": decision.twin,
        "routine": decision.routine,
        "checked_on": decision.checked_on,
        "verification": verification and verification_data(verification),
        "statement": (verification and verification.statement) or None,
        "question": (verification and verification.question) or None,
        "importance": verification and verification.importance,
        "marks": [mark_data(mark) for mark in decision.marks],
        "path": decision.phase.path,
        "line": decision.line,
        "url": decision.url,
    }


def mark_data(mark: Mark) -> dict[str, object]:
    return {
        "kind": mark.kind,
        "ref": mark.ref,
        "other": mark.other or None,
        "why": mark.why,
        "by": mark.by,
        "date": mark.date,
        "path": mark.path,
        "line": mark.line,
    }


def as_json(data: object, indent: int | None = None) -> str:
    separators = None if indent else (",", ":")
    text = json.dumps(data, ensure_ascii=False, indent=indent, separators=separators)
    # Without "<", the JSON is harmless even where it is taken for HTML or pasted into a script.
    return text.replace("<", "\\u003c") + "\n"
