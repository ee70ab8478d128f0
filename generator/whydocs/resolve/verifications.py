"""Says which verification counts for a decision, and whether it was made for the decision as it is now."""

from collections.abc import Iterable, Mapping, Sequence

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.marks import Mark, text_digest
from whydocs.model.verification import Verification
from whydocs.resolve.capabilities import CapabilityIndex
from whydocs.store import key_of


def latest_verification(
    marks: Sequence[Mark], versions: Iterable[CatalogDecision], amendments: int
) -> Verification | None:
    """`marks` come oldest first. `versions` are a decision and its twin."""
    for mark in reversed(marks):
        if mark.verification is None:
            continue
        verification = mark.signed(mark.verification)
        if not set(map(text_digest, versions)) <= set(mark.digest.split()):
            # These put the old text in other words, which may now be wrong.
            return verification._replace(is_outdated=True, statement="", question="")
        return verification._replace(is_outdated=amendments > verification.amendments)
    return None


def with_judged_capabilities(
    decisions: Mapping[str, CatalogDecision], indexes: Mapping[str | None, CapabilityIndex]
) -> dict[str, CatalogDecision]:
    """A judge places only the lasting decisions that nobody has tagged. A verification keeps the names that count."""
    result = dict(decisions)
    for ref, decision in decisions.items():
        verification = decision.verification
        if verification is None or not verification.capabilities:
            continue
        twin = decisions[decision.twin] if decision.twin else decision
        is_routine = decision.routine or verification.importance == "routine"
        real_names = filter(None, map(indexes[decision.project].real_name, verification.capabilities))
        names = () if is_routine or decision.capabilities or twin.capabilities else tuple(dict.fromkeys(real_names))
        if names:
            decision = decision._replace(capabilities=names, inferred_capabilities=())
        result[ref] = decision._replace(verification=verification._replace(capabilities=names))
    return result


def evidence_digest(catalog: Catalog) -> str:
    """Empty if there is no evidence."""
    evidence = catalog.evidence()
    return key_of(evidence) if evidence else ""
