"""Lists the questions of a change that are still open."""

from bisect import bisect_right
from typing import NamedTuple

from whydocs.model.catalog import Change, Phase
from whydocs.model.records import Question

# A later mention may go on after the question. Fewer words than this could open another question.
_FEWEST_WORDS_OF_AN_OPENING = 4


class OpenQuestion(NamedTuple):
    text: str  # in Markdown
    path: str
    line: int
    phase: Phase | None  # None in a proposal or a design, and above a log's first phase


def open_questions(change: Change) -> list[OpenQuestion]:
    """Each once, where it was first asked. The proposal comes first, then the design, then the phases."""
    still_open: dict[str, OpenQuestion] = {}
    for path in sorted(change.documents, key=lambda path: (path != change.proposal, path != change.design)):
        phases = [phase for phase in change.phases if phase.path == path and phase.source != "design"]
        for question in change.documents[path].questions:
            key = question.key or question.text
            if question.is_open:
                phase = _phase_at(phases, question.line)
                still_open.setdefault(key, OpenQuestion(question.text, path, question.line, phase))
            elif still_open.pop(key, None) is None:
                _close_by_opening(still_open, question)
    return list(still_open.values())


def _close_by_opening(still_open: dict[str, OpenQuestion], answered: Question) -> None:
    """Closes "Pick the largest size" for "Pick the largest size — 10 MB"."""
    words = answered.key.split()
    for length in range(len(words) - 1, _FEWEST_WORDS_OF_AN_OPENING - 1, -1):
        if still_open.pop(" ".join(words[:length]), None):
            return


def _phase_at(phases: list[Phase], line: int) -> Phase | None:
    above = bisect_right(phases, line, key=lambda phase: phase.record.line)
    return phases[above - 1] if above else None
