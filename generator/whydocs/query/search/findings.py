"""What a search can find: decisions, rejected alternatives, open questions, proposals, requirements and answers."""

from collections import defaultdict
from collections.abc import Iterator
from typing import Literal, NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision, Change, Phase
from whydocs.model.records import Alternative
from whydocs.resolve.questions import OpenQuestion, open_questions

Kind = Literal["decision", "alternative", "question", "proposal", "requirement", "answer"]


class Finding(NamedTuple):
    kind: Kind
    ref: str  # a decision's or a requirement's reference, a proposal's change, else `<change>#<phase>`
    change: str  # empty for a requirement or an answer
    date: str | None
    title: str
    rationale: str
    capabilities: tuple[str, ...]
    path: str
    line: int
    url: str
    decision: str | None = None  # for an alternative, the decision in whose own text it stands


def findings(catalog: Catalog) -> list[Finding]:
    """The newest change's first. Of two twins, only one is there."""
    decisions = decisions_by_change(catalog)
    found: list[Finding] = []
    for change in catalog.changes.values():
        found += change_findings(catalog, change, decisions[change.id])
    return found


def decisions_by_change(catalog: Catalog) -> defaultdict[str, list[CatalogDecision]]:
    decisions: defaultdict[str, list[CatalogDecision]] = defaultdict(list)
    for decision in catalog.decisions.values():
        decisions[decision.change].append(decision)
    return decisions


def change_findings(catalog: Catalog, change: Change, decisions: list[CatalogDecision]) -> Iterator[Finding]:
    touched = tuple(name for name in change.delta_capabilities if name in catalog.capabilities)
    for decision in decisions:
        if not catalog.is_repeat(decision):
            yield from_decision(catalog, decision)
        yield from _own_alternatives(catalog, change, decision)
    for phase in reversed(change.phases):
        yield from _phase_alternatives(change, phase, _tagged_in(phase, decisions) or touched)
    for question in open_questions(change):
        yield _question(change, question, _tagged_in(question.phase, decisions) or touched)
    if change.proposal:
        yield _proposal(change, change.proposal, touched)


def from_decision(catalog: Catalog, decision: CatalogDecision) -> Finding:
    return Finding(
        kind="decision",
        ref=decision.ref,
        change=decision.change,
        date=decision.phase.date,
        title=decision.title,
        rationale=decision.rationale,
        capabilities=_capabilities(catalog, decision),
        path=decision.phase.path,
        line=decision.line,
        url=decision.url,
    )


def _capabilities(catalog: Catalog, decision: CatalogDecision) -> tuple[str, ...]:
    twin = catalog.decisions[decision.twin or decision.ref]
    return decision.capabilities or decision.inferred_capabilities or twin.capabilities or twin.inferred_capabilities


def _tagged_in(phase: Phase | None, decisions: list[CatalogDecision]) -> tuple[str, ...]:
    names: list[str] = []
    for decision in decisions:
        if phase and decision.phase.slug == phase.slug:
            names += decision.capabilities
    return tuple(dict.fromkeys(names))


def _own_alternatives(catalog: Catalog, change: Change, decision: CatalogDecision) -> Iterator[Finding]:
    for alternative in decision.written.alternatives:
        found = _alternative(change, decision.phase, alternative, decision.line, _capabilities(catalog, decision))
        yield found._replace(url=decision.url, decision=decision.ref)


def _phase_alternatives(change: Change, phase: Phase, capabilities: tuple[str, ...]) -> Iterator[Finding]:
    for section in phase.record.sections:
        for entry in section.entries:
            if isinstance(entry.value, Alternative):
                yield _alternative(change, phase, entry.value, entry.line, capabilities)


def _alternative(
    change: Change, phase: Phase, alternative: Alternative, line: int, capabilities: tuple[str, ...]
) -> Finding:
    return Finding(
        kind="alternative",
        ref=f"{change.id}#{phase.slug}",
        change=change.id,
        date=phase.date,
        title=alternative.alternative,
        rationale=alternative.reason,
        capabilities=capabilities,
        path=phase.path,
        line=line,
        url=f"{change.url}#{phase.anchor}",
    )


def _question(change: Change, question: OpenQuestion, capabilities: tuple[str, ...]) -> Finding:
    found = Finding(
        kind="question",
        ref=f"{change.id}#design" if question.path == change.design else change.id,
        change=change.id,
        date=change.date,
        title=question.text,
        rationale="",
        capabilities=capabilities,
        path=question.path,
        line=question.line,
        url=change.url,
    )
    phase = question.phase
    if phase is None:
        return found
    return found._replace(ref=f"{change.id}#{phase.slug}", date=phase.date, url=f"{change.url}#{phase.anchor}")


def _proposal(change: Change, path: str, capabilities: tuple[str, ...]) -> Finding:
    document = change.documents[path]
    return Finding(
        kind="proposal",
        ref=change.id,
        change=change.id,
        date=change.date,
        title=document.title or change.id,
        rationale="\n\n".join(entry.text for entry in document.preamble),
        capabilities=capabilities,
        path=path,
        line=1,
        url=change.url,
    )
