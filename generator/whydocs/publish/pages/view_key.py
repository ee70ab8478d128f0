"""What a change's pages and search records depend on, so that a build can keep those that nothing has touched."""

from hashlib import sha256

import msgspec

from whydocs.model.catalog import CatalogDecision, Change
from whydocs.publish.pages.badges import badge_of
from whydocs.publish.pages.chains import find_chains
from whydocs.publish.pages.changes import ChangeView
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.targets import Targets
from whydocs.publish.pages.titles import change_title

# From this field on, a decision holds what was resolved. The fields before it come from its file.
_FIRST_RESOLVED_FIELD = CatalogDecision._fields.index("capabilities")


def shared_key(context: Context) -> bytes:
    """What every change's pages depend on, apart from the code and the templates."""
    return _digest(
        sorted(context.to.taken),
        context.to.index_name,
        context.to.has_projects,
        context.hosts.by_folder,
        context.name,
        context.changes_heading,
        context.hidden_folders,
        context.project.config.mermaid_script,
    )


def change_key(context: Context, change: Change) -> bytes:
    decisions = [decision for phase in change.phases for decision in context.decisions_in(change, phase)]
    neighbours = context.touched_by(change)
    neighbours += context.episodes_by_change.get(change.id, []) + context.records_by_change.get(change.id, [])
    return _digest(
        change._replace(phases=(), documents={}),
        [(path, document.digest) for path, document in change.documents.items()],
        [(phase.slug, phase.date, context.date_of(phase)) for phase in change.phases],
        [_shown_of(context, decision) for decision in decisions],
        [(other.id, change_title(other)) for other in neighbours],
        [name for name in change.delta_capabilities if name in context.catalog.capabilities],
        _chain_shown(context, change),
    )


def still_true(context: Context, view: ChangeView) -> bool:
    """Whether the view's links and images would lead to the same places now."""
    targets = Targets(context, view.project)
    is_each_the_same = all(targets.answer(lookup) == answer for lookup, answer in view.looked_up)
    return is_each_the_same and targets.images == view.images


def _shown_of(context: Context, decision: CatalogDecision) -> object:
    return (
        decision.ref,
        decision[_FIRST_RESOLVED_FIELD:],
        context.catalog.is_repeat(decision),
        context.listing.is_inferred(decision),
        context.took_effect(decision),
        context.is_check_incomplete(decision),
        [context.catalog.capabilities.get(name) for name in context.pages_of(decision)],
        [_shown_of_linked(context, ref) for ref in _linked_refs(decision)],
        [_searched_of_twin(twin) for twin in context.catalog.with_twin(decision)[1:]],
        [_shown_of_amendment(context, later) for later in context.decisions(decision.amended_by)],
    )


def _searched_of_twin(twin: CatalogDecision) -> object:
    return twin.rationale, twin.capabilities, twin.inferred_capabilities


def _chain_shown(context: Context, change: Change) -> object:
    """An ADR's page draws its whole chain."""
    record = context.record_of(change)
    chain = record and next(find_chains(context.catalog, [record]), None)
    if not chain:
        return None
    steps = []
    for number, decision, supersedes, amends in chain.steps:
        facts = decision.ref, context.shown_date(decision.phase), context.took_effect(decision)
        steps.append((number, supersedes, amends, facts, _shown_of_linked(context, decision.ref)))
    return steps, chain.left_out, [context.record_name(each) for each in chain.numbered.values()]


def _linked_refs(decision: CatalogDecision) -> list[str]:
    refs = [*decision.supersedes, *decision.amends, *decision.superseded_by, *decision.amended_by]
    refs += [*decision.proposed_changes, *decision.holds_now, *decision.doubted_by]
    if decision.twin:
        refs.append(decision.twin)
    return refs + [mark.other for mark in decision.marks]


def _shown_of_amendment(context: Context, later: CatalogDecision) -> object:
    successors = [(ref, _shown_of_linked(context, ref)) for ref in later.holds_now]
    return later.twin, later.phase.record.agent_type, context.shown_date(later.phase), successors


def _shown_of_linked(context: Context, ref: str) -> object:
    other = context.find(ref)
    if other is None:
        return None
    title = context.record_name(other), other.title
    place = other.anchor, other.phase.source, context.has_page(other)
    return title, badge_of(other), place, other.twin, context.catalog.is_repeat(other)


def _digest(*facts: object) -> bytes:
    return sha256(msgspec.msgpack.encode(facts)).digest()
