"""A person's way through the strongest suspects, one pair at a time."""

from collections.abc import Iterator

from whydocs.model.marks import Mark
from whydocs.model.text import shorten
from whydocs.query.related.suspects import Suspect, strong_suspects
from whydocs.review.judge.walk import Step, Walk
from whydocs.system.templates import render


class SuspectWalk(Walk):
    nothing_left = "No strong suspect is left. A judge finds more: see --judge."

    def steps(self) -> Iterator[Step]:
        suspects: list[Suspect] = []
        for decision in self.review.wanted:
            suspects += strong_suspects(self.review.catalog, decision.ref, project=self.review.project)
        suspects.sort(key=lambda suspect: -suspect.score)
        for number, suspect in enumerate(suspects, start=1):
            if not any(_settles(mark, suspect) for mark in self.marks):
                text = render("audit/suspect.txt", suspect=suspect, number=number, total=len(suspects), shorten=shorten)
                yield Step(text, _choices(suspect.decision.ref, suspect.later.ref))


def _choices(old: str, new: str) -> dict[str, list[Mark]]:
    return {
        "s": [Mark("superseded-by", old, new)],
        "a": [Mark("amended-by", old, new)],
        "o": [Mark("retired", old, why=f"Obsolete since {new}.")],
        "n": [Mark("not-reversed-by", old, new)],
    }


def _settles(mark: Mark, suspect: Suspect) -> bool:
    if mark.kind in ("superseded-by", "retired") and mark.ref == suspect.decision.ref:
        return True
    # Where the order of two decisions is unknown, each is a suspect of the other.
    is_other_way_round = (mark.other, mark.ref) == (suspect.decision.ref, suspect.later.ref)
    return is_other_way_round and mark.kind != "not-reversed-by"
