"""A person's way through the decisions from which the code differs."""

from collections.abc import Iterator, Sequence

from whydocs.model.catalog import CatalogDecision
from whydocs.model.marks import Mark
from whydocs.model.text import shorten
from whydocs.model.verification import Verification
from whydocs.review.judge.walk import Step, Walk
from whydocs.review.verify.steps import lasting_decisions
from whydocs.system.templates import render


class DriftWalk(Walk):
    nothing_left = "No decision is known to differ from the code."

    def steps(self) -> Iterator[Step]:
        unconfirmed = [each for each in lasting_decisions(self.review.catalog) if not each.is_verified]
        drifted = [decision for decision in self.review.wanted if decision.standing == "drifted"]
        drifted.sort(key=lambda decision: decision.change)
        for number, decision in enumerate(drifted, start=1):
            settled = {mark.ref for mark in self.marks}
            if decision.ref in settled or decision.verification is None:
                continue
            in_change = [each for each in unconfirmed if each.change == decision.change and each.ref not in settled]
            differing = [each for each in in_change if each.standing == "drifted"]
            choices = {"r": _retired([decision]), "w": [_overruled(decision, decision.verification)]}
            if len(differing) > 1:
                choices["c"] = _retired(differing)
            if len(in_change) > len(differing):
                choices["a"] = _retired(in_change)
            counts = {"number": number, "total": len(drifted), "differing": len(differing), "all": len(in_change)}
            yield Step(render("verify/step.txt", decision=decision, keys=choices, shorten=shorten, **counts), choices)


def _retired(decisions: Sequence[CatalogDecision]) -> list[Mark]:
    marks = []
    for decision in decisions:
        why = decision.reason if decision.standing == "drifted" else "Retired with the rest of its change."
        marks.append(Mark("retired", decision.ref, why=why))
    return marks


def _overruled(decision: CatalogDecision, verification: Verification) -> Mark:
    """The person has shown no evidence either, so the decision is recorded and not verified."""
    why = "A person found that the judge was wrong to say that the code differs."
    overruled = verification._replace(verdict="uncheckable", why=why, evidence=tuple(verification.places))
    return Mark("verified", decision.ref, verification=overruled)
