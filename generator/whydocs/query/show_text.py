"""A decision's story as text for a terminal."""

from collections.abc import Iterator
from textwrap import indent

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.details import shown_details
from whydocs.model.text import counted, one_line, printable
from whydocs.query.show import Story
from whydocs.query.wording import evidence_line, later_decisions, link_line, mark_line, statement_line, without_twins


def story_text(catalog: Catalog, story: Story) -> str:
    decision = story.decision
    of_phase = f" ({story.phase_name} phase)" if story.phase_name else ""
    is_adr = decision.phase.source == "adr"
    # A design's own alternatives are in its rationale already.
    alternatives = story.alternatives if story.phase_name or is_adr else []
    parts = {
        "Standing": _standing(catalog, decision),
        "Code": _code(decision),
        "Context": [decision.phase.record.summary] if is_adr else [],
        f"Alternatives considered{of_phase}": map(_bullet, alternatives),
        f"Trade-offs{of_phase}": map(_bullet, story.trade_offs),
        "Also stated as": [_named(story.twin)] if story.twin else [],
        "What it changes": _changed(catalog, story),
        "Chain, oldest first": _chain(story),
        "Holds now": _holders(story),
    }
    blocks = [_heading(decision)]
    if decision.rationale:
        blocks.append(indent(decision.rationale, "  "))
    if statement := statement_line(decision):
        blocks.append(f"  {statement}")
    for heading, lines in parts.items():
        if body := "\n".join(lines):
            blocks.append(f"{heading}\n{indent(body, '  ')}")
    return printable("\n\n".join(blocks))


def _heading(decision: CatalogDecision) -> str:
    facts = [decision.ref, decision.standing_words, decision.phase.date or "undated"]
    if decision.is_placed_by_model:
        facts.append(f"{', '.join(decision.capabilities)} (given by a model)")
    elif decision.capabilities:
        facts.append(", ".join(decision.capabilities))
    elif decision.inferred_capabilities:
        facts.append(f"{', '.join(decision.inferred_capabilities)} (inferred)")
    if decision.label:
        facts.append(f"labelled {decision.label}")
    if decision.routine:
        facts.append("routine")
    details = [f"{detail.heading}: {', '.join(values)}" for detail, values in shown_details(decision.written.details)]
    return "\n".join([decision.title, " · ".join(facts), *details, f"{decision.phase.path}:{decision.line}"])


def _standing(catalog: Catalog, decision: CatalogDecision) -> Iterator[str]:
    yield f"{decision.standing_words}: {decision.reason}"
    change = catalog.changes.get(decision.change)
    if change and change.tasks and change.stage == "in-progress":
        yield f"Its change is in progress: {change.tasks.done} of {counted(change.tasks.total, 'task')} done."
    for words, later in later_decisions(catalog, decision):
        if words != "Now":  # that has a part of its own
            yield link_line(words, later, _named(later))
    for mark in decision.marks:
        yield mark_line(mark, decision)
    if decision.checked_on:
        yield f"Last checked by an audit on {decision.checked_on}."
    elif decision.holds:
        yield "No audit has checked it."


def _code(decision: CatalogDecision) -> Iterator[str]:
    verification = decision.verification
    if verification is None:
        if decision.holds:
            yield "Nobody has compared it with the code."
        return
    yield one_line(f"{verification.finding} {verification.lapse}")
    if verification.why != decision.reason:
        yield one_line(verification.why)
    if verification.places:
        yield evidence_line(verification)
    if changed := [each.place for each in verification.evidence if not each.is_found]:
        yield one_line(f"The changed evidence was at: {', '.join(changed)}")


def _changed(catalog: Catalog, story: Story) -> Iterator[str]:
    """The links that the chain does not show."""
    decision = story.decision
    in_chain = {ref for link in story.chain for ref in (link.ref, link.twin)}
    for earlier in without_twins(catalog, decision.supersedes):
        if earlier.ref not in in_chain:
            yield f"Would supersede: {_named(earlier)}"
    for earlier in without_twins(catalog, decision.amends):
        took_effect = {decision.ref, decision.twin}.intersection(earlier.amended_by)
        yield f"{'Amends' if took_effect else 'Would amend'}: {_named(earlier)}"


def _chain(story: Story) -> Iterator[str]:
    for link in story.chain:
        pointer = ">" if link.ref == story.decision.ref else " "
        yield f"{pointer} {link.phase.date or 'undated':10}  {_named(link)}"
        if link.superseded_by:
            yield f"{'':16}superseded by {', '.join(link.superseded_by)}"
        elif link.standing != "in-force":
            yield f"{'':16}{link.standing_words}"


def _holders(story: Story) -> Iterator[str]:
    decision = story.decision
    if decision.holds:
        yield "This decision, as amended." if decision.standing == "amended" else "This decision."
        return
    if decision.standing == "proposed":
        yield "Not this decision: it is only proposed."
    elif decision.standing == "unclear":
        yield "Not known: say what its status means, under [statuses] in the settings."
    elif decision.standing == "drifted":
        yield "Not settled: fix the code, or amend or retire the decision."
    elif decision.superseded and not decision.superseded_by:
        yield "Its successor is not known here."
    elif not story.holds_now:
        yield "Nothing that is recorded takes its place."
    for holder in story.holds_now:
        yield _named(holder) + ("" if holder.standing == "in-force" else f" ({holder.standing_words})")
        if holder.rationale:
            yield indent(holder.rationale, "  ")


def _named(decision: CatalogDecision) -> str:
    return f"{decision.ref}  {decision.title}"


def _bullet(text: str) -> str:
    return "- " + indent(text, "  ").lstrip()
