"""Chains of decisions that supersede or amend one another, the newest on top."""

from collections.abc import Iterable, Iterator
from graphlib import CycleError, TopologicalSorter
from heapq import heappop, heappush
from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision

MAX_ROWS = 40


class Step(NamedTuple):
    number: int  # the oldest is 1
    decision: CatalogDecision
    supersedes: list[int]  # the numbers of earlier steps
    amends: list[int]


class Chain(NamedTuple):
    steps: list[Step]
    left_out: int
    numbered: dict[int, CatalogDecision]  # the steps that are left out too


def find_chains(catalog: Catalog, decisions: Iterable[CatalogDecision]) -> Iterator[Chain]:
    """Each chain that any of the decisions is part of, the one with the latest change first."""
    chains = []
    seen: set[str] = set()
    for decision in decisions:
        if decision.ref in seen or not (_earlier_refs(decision) or _later_refs(decision)):
            continue
        members = _newest_first(catalog, decision)
        seen.update(member.ref for member in members)
        if len(members) > 1:
            chains.append(_number(catalog, members))
    return iter(sorted(chains, key=lambda chain: chain.steps[0].decision.phase.date or "", reverse=True))


def _earlier_refs(decision: CatalogDecision) -> tuple[str, ...]:
    return decision.supersedes + decision.amends


def _later_refs(decision: CatalogDecision) -> tuple[str, ...]:
    return decision.superseded_by + decision.amended_by + decision.proposed_changes


def _known(catalog: Catalog, refs: tuple[str, ...]) -> list[CatalogDecision]:
    """A sibling project's decision may have links that lead out of this catalog."""
    known = [catalog.linked(ref) for ref in refs if ref in catalog.decisions or ref in catalog.elsewhere]
    return list(map(catalog.listed_form, known))


def _newest_first(catalog: Catalog, start: CatalogDecision) -> list[CatalogDecision]:
    members: dict[str, CatalogDecision] = {}
    pending = [start]
    while pending:
        decision = pending.pop()
        if decision.ref not in members:
            members[decision.ref] = decision
            pending += _known(catalog, _earlier_refs(decision) + _later_refs(decision))
    by_date = sorted(members.values(), key=lambda member: member.phase.date or "", reverse=True)
    order: TopologicalSorter[str] = TopologicalSorter({member.ref: () for member in by_date})
    for member in by_date:
        order.add(member.ref, *(later.ref for later in _known(catalog, _later_refs(member))))
    try:
        order.prepare()
    except CycleError:  # two ADRs may each say that they amend the other
        return by_date
    # By date, except that a decision never stands above one that changed it.
    position = {member.ref: number for number, member in enumerate(by_date)}
    ready: list[int] = []
    ordered = []
    while order.is_active():
        for ref in order.get_ready():
            heappush(ready, position[ref])
        ordered.append(by_date[heappop(ready)])
        order.done(ordered[-1].ref)
    return ordered


def _number(catalog: Catalog, members: list[CatalogDecision]) -> Chain:
    numbers = {member.ref: len(members) - position for position, member in enumerate(members)}

    def numbers_of(refs: tuple[str, ...]) -> list[int]:
        return sorted({numbers[earlier.ref] for earlier in _known(catalog, refs)})

    steps = [
        Step(numbers[member.ref], member, numbers_of(member.supersedes), numbers_of(member.amends))
        for member in members[:MAX_ROWS]
    ]
    numbered = {numbers[member.ref]: member for member in members}
    return Chain(steps, len(members) - len(steps), numbered)
