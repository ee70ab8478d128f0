"""What a change or one of its phases records: `show` for the references that `search` prints beside decisions."""

from typing import NamedTuple

from whydocs.model.catalog import Catalog, Change
from whydocs.model.text import one_line, printable
from whydocs.query.search.answer import finding_data, finding_lines
from whydocs.query.search.findings import Finding, change_findings, from_decision
from whydocs.query.search.weights import feature_title


class Overview(NamedTuple):
    ref: str
    change: Change
    findings: list[Finding]  # its proposal, decisions, alternatives and open questions


def find_overview(catalog: Catalog, change_id: str, slug: str) -> Overview | None:
    """Of the whole change if `slug` is empty. None for a phase that records nothing, and for an ADR's own name."""
    change = catalog.changes[change_id]
    if change.kind == "adr" and not slug:
        return None
    decisions = [decision for decision in catalog.decisions.values() if decision.change == change_id]
    recorded = list(change_findings(catalog, change, decisions))
    if slug:
        ref = f"{change_id}#{slug}"
        # A phase shows all its own decisions, also those that have a twin.
        stated = [from_decision(catalog, decision) for decision in decisions if decision.phase.slug == slug]
        found = stated + [finding for finding in recorded if finding.ref == ref]
        return Overview(ref, change, found) if found else None
    order = ("proposal", "decision", "alternative", "question")
    found = [finding for finding in recorded if not finding.decision]
    return Overview(change_id, change, sorted(found, key=lambda finding: order.index(finding.kind)))


def overview_data(catalog: Catalog, overview: Overview) -> dict[str, object]:
    change = overview.change
    return {
        "kind": "change",
        "ref": overview.ref,
        "title": feature_title(change) or change.id,
        "stage": change.stage,
        "date": change.date,
        "url": change.url,
        "findings": [finding_data(catalog, finding) for finding in overview.findings],
    }


def overview_text(catalog: Catalog, overview: Overview) -> str:
    change = overview.change
    facts = [overview.ref, change.date or "undated"]
    if change.kind != "adr":
        facts.append(change.stage.replace("-", " "))
    blocks = [f"{one_line(feature_title(change) or change.id)}\n{' · '.join(facts)}"]
    blocks += ["\n".join(finding_lines(catalog, finding)) for finding in overview.findings]
    return printable("\n\n".join(blocks))
