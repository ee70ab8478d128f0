"""Gives requirements their verdicts, and capabilities their accounts, from the marks that `explain` wrote."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace

from whydocs.model.accounts import Account, is_system
from whydocs.model.catalog import Catalog
from whydocs.model.marks import Mark
from whydocs.model.requirements import Requirement


def with_explanations(catalog: Catalog, marks: Iterable[Mark]) -> Catalog:
    """`marks` are the latest of each subject. One on something that is gone says nothing."""
    explained = {(mark.ref, mark.other): mark.each(mark.signed) for mark in marks}
    if not explained:
        return catalog
    archived = archived_changes(catalog)
    accounts = {}
    for (subject, anchor), mark in sorted(explained.items()):
        if mark.verification and not anchor and (subject in catalog.capabilities or is_system(subject)):
            overall = mark.verification._replace(is_outdated=archived[subject] > mark.verification.amendments)
            accounts[subject] = Account(subject, overall, mark.replies)
    requirements = {}
    for name, own in catalog.requirements.items():
        requirements[name] = tuple(_with_verdict(each, explained) for each in own)
    return replace(catalog, accounts=accounts, requirements=requirements)


def archived_changes(catalog: Catalog) -> Counter[str]:
    """By capability. One more makes its summary out of date, though the cited lines may be the same."""
    touched = {(change.id, name) for change in catalog.changes.values() for name in change.delta_capabilities}
    for decision in catalog.decisions.values():
        if not decision.is_placed_by_model:
            touched.update((decision.change, name) for name in decision.capabilities)
    return Counter(name for change_id, name in touched if catalog.changes[change_id].archived)


def _with_verdict(requirement: Requirement, explained: Mapping[tuple[str, str], Mark]) -> Requirement:
    """A verdict is on one wording. Rewriting the requirement is how a team settles it."""
    mark = explained.get((requirement.capability, requirement.anchor))
    if mark is None or mark.digest != requirement.written.digest:
        return requirement
    return requirement._replace(verification=mark.verification)
