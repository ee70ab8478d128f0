"""How every answer words a decision's standing, its links and its marks."""

from collections.abc import Iterator

from whydocs.markdown.excerpt import title_excerpt
from whydocs.model.accounts import Answer
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.marks import Mark, MarkKind
from whydocs.model.requirements import Requirement
from whydocs.model.standing import STANDING_WORDS, VERIFIED_WORD
from whydocs.model.text import one_line
from whydocs.model.verification import Verification

ANSWER_WORDS = "a model's answer from the code"

_TITLE_CHARACTERS = 160
_PROPOSED_CHANGE = "Proposed change"

_MARK_WORDS: dict[MarkKind, str] = {
    "superseded-by": "{ref} is superseded by {other}",
    "amended-by": "{ref} is amended by {other}",
    "not-reversed-by": "{ref} is not reversed by {other}",
    "twin": "{ref} is the same decision as {other}",
    "not-twin": "{ref} is not the same decision as {other}",
    "capability": "{ref} belongs to {other}",
    "retired": "{ref} is retired",
    "rejected": "{ref} is rejected",
    "routine": "{ref} is routine",
    "lasting": "{ref} is lasting",
    "abandoned": "{ref} is abandoned",
    "checked": "{ref} was checked",
    "verified": "{ref} was compared with the code",
    "explained": "{ref} was explained from the code",
}


def cited(decision: CatalogDecision) -> str:
    return f"{one_line(decision.ref)}: {title_excerpt(decision.title, _TITLE_CHARACTERS)}"


def remarks(decision: CatalogDecision) -> list[str]:
    """The short facts that follow a decision's standing and date."""
    found = []
    if decision.label:
        found.append(f"labelled {decision.label}")
    if decision.routine:
        found.append("routine")
    if decision.checked_on:
        found.append(f"checked {decision.checked_on}")
    return found


def later_decisions(catalog: Catalog, decision: CatalogDecision) -> Iterator[tuple[str, CatalogDecision]]:
    """What a reader must know of before relying on the decision, each under the words that introduce it."""
    links = {
        "Now": decision.holds_now,
        "Superseded by": () if decision.holds_now else decision.superseded_by,
        "Amended by": decision.amended_by,
        _PROPOSED_CHANGE: decision.proposed_changes,
        "May be replaced by": decision.doubted_by,
    }
    for words, refs in links.items():
        for later in without_twins(catalog, refs):
            yield words, later


def link_line(words: str, later: CatalogDecision, name: str) -> str:
    """Adds the standing of a later decision that does not hold itself, unless the words say so already."""
    if later.holds or words == _PROPOSED_CHANGE:
        return f"{words}: {name}"
    return f"{words}: {name} ({later.standing_words})"


def standing_lines(catalog: Catalog, decision: CatalogDecision) -> Iterator[str]:
    """For a list, in which most decisions need no line."""
    if decision.standing != "in-force":
        yield one_line(f"{decision.standing_words}: {decision.reason}")
    yield from code_lines(decision)
    for words, later in later_decisions(catalog, decision):
        yield link_line(words, later, cited(later))
    for mark in decision.marks:
        yield mark_line(mark, decision)


def code_lines(decision: CatalogDecision) -> Iterator[str]:
    """Where the code differs, in its core or in a detail."""
    verification = decision.verification
    if verification is None:
        return
    if decision.holds and verification.caveat:
        yield one_line(f"{verification.caveat} {verification.lapse}")
    elif decision.standing == "drifted":
        yield one_line(f"{verification.finding} {verification.lapse}")
    else:
        return
    if verification.places:
        yield evidence_line(verification)


def evidence_line(verification: Verification) -> str:
    return one_line(f"Evidence: {', '.join(each.place for each in verification.places)}")


def statement_line(decision: CatalogDecision) -> str:
    """Empty if there is none."""
    statement = decision.verification and decision.verification.statement
    return one_line(f"In a model's words: {statement}") if statement else ""


def requirement_words(requirement: Requirement) -> str:
    """Those of a decision's standing, or nothing if the code says nothing on it."""
    if requirement.is_drifted:
        return STANDING_WORDS["drifted"]
    return VERIFIED_WORD if requirement.is_verified else ""


def warning_lines(requirement: Requirement) -> Iterator[str]:
    if requirement.warning and requirement.verification:
        yield one_line(requirement.warning)
        if requirement.verification.places:
            yield evidence_line(requirement.verification)


def answer_lines(answer: Answer) -> Iterator[str]:
    yield one_line(answer.found.why)
    yield evidence_line(answer.found)


def history_lines(requirement: Requirement) -> Iterator[str]:
    if requirement.changes:
        yield one_line(f"Written by: {', '.join(requirement.changes)}")
    if requirement.open_changes:
        yield one_line(f"An open change may alter it: {', '.join(requirement.open_changes)}")


def mark_line(mark: Mark, decision: CatalogDecision) -> str:
    subject = "this" if mark.ref == decision.ref else mark.ref
    said = _MARK_WORDS[mark.kind].format(ref=subject, other=mark.other)
    who = f" by {mark.by}" if mark.by else ""
    when = f" on {mark.date}" if mark.date else ""
    why = f" ({mark.why})" if mark.why else ""
    return one_line(f"Marked{who}{when}: {said}{why}")


def without_twins(catalog: Catalog, refs: tuple[str, ...]) -> list[CatalogDecision]:
    """Where links lead to both statements of a decision, the one that lists show."""
    decisions = [catalog.linked(ref) for ref in refs]
    return [found for found in decisions if not (found.twin in refs and catalog.is_repeat(found))]
