"""A person's way through what needs settling, with one key for each."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from whydocs.model.marks import Mark
from whydocs.review.judge.decisions import DecisionReview
from whydocs.write.marks import check_marks, record_marks


class Step(NamedTuple):
    text: str  # it ends in a question that names the keys
    choices: Mapping[str, Sequence[Mark]]  # the marks that each key writes


class Walk:
    """A command gives `steps`. That may look at `marks`, to pass over what an earlier answer has settled."""

    nothing_left = "Nothing is left to settle."

    def __init__(self, review: DecisionReview[Any]) -> None:
        self.review = review
        self.marks: list[Mark] = []

    def steps(self) -> Iterator[Step]:
        raise NotImplementedError

    def choose(self, marks: Sequence[Mark]) -> None:
        """Raises an error, and keeps nothing, if they contradict the record."""
        check_marks(self.review.catalog, [*self.marks, *marks], self.review.project)
        self.marks += marks

    def save(self, by: str | None) -> list[Path]:
        if not self.marks:
            return []
        return record_marks(self.review.project, self.review.catalog, self.marks, by=by)
