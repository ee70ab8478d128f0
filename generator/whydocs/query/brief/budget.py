"""Fits a brief into a number of characters. Notes are left out whole, never cut."""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from whydocs.model.text import shorten

# The turns that a note's reason waits after its headline.
_REASON_DELAY = 3
# What a reference implies, or only `show` needs to tell.
_DETAILS = (
    *("source", "change", "phase", "path", "line", "url", "twin", "marks", "score"),
    *("capabilities", "inferred_capabilities", "standing_reason", "question"),
)
_TEXT_CHARACTERS = 240


class Note(NamedTuple):
    headline: str
    reason: str
    data: Mapping[str, object]  # the same as JSON
    caution: str = ""  # follows the topic's notes once, where there are several


class Topic(NamedTuple):
    key: str  # in JSON
    heading: str
    notes: Sequence[Note]  # best first
    delay: int  # the turns that its notes wait for room

    @property
    def caution(self) -> str:
        return next((note.caution for note in self.notes if note.caution), "")


class _Turn(NamedTuple):
    time: int
    is_reason: bool
    topic: int
    place: int


def fit(topics: Sequence[Topic], max_chars: int, write: Callable[[list[Topic]], str]) -> list[Topic]:
    """The topics with the notes for which there is room in what `write` makes of them.

    They take turns, so that each gets its best notes in.
    """
    shown: list[list[Note]] = [[] for _ in topics]
    is_full = False
    for turn in sorted(_turns(topics)):
        note = topics[turn.topic].notes[turn.place]
        trial = [list(notes) for notes in shown]
        if turn.is_reason and turn.place < len(shown[turn.topic]):
            trial[turn.topic][turn.place] = note
        elif not turn.is_reason and not is_full:
            trial[turn.topic].append(note._replace(reason=""))
        if len(write(_with_notes(topics, trial))) <= max_chars:
            shown = trial
        elif not turn.is_reason:
            # Otherwise a lesser note would get in by being shorter.
            is_full = True
    return _with_notes(topics, shown)


def with_lean_data(topics: Sequence[Topic]) -> list[Topic]:
    """For JSON that has to fit. Without details, empty values and long texts, more notes do."""
    return _with_notes(topics, [[note._replace(data=_lean(note.data)) for note in topic.notes] for topic in topics])


def layout(topics: Sequence[Topic]) -> str:
    blocks = []
    for topic in topics:
        if not topic.notes:
            continue
        caution = f"{topic.caution}\n" if topic.caution and len(topic.notes) > 1 else ""
        blocks.append(f"{topic.heading}:\n{''.join(map(_bullet, topic.notes))}{caution}")
    return "\n".join(blocks)


def count_notes(topics: Sequence[Topic]) -> int:
    return sum(len(topic.notes) for topic in topics)


def _turns(topics: Sequence[Topic]) -> list[_Turn]:
    turns = []
    for number, topic in enumerate(topics):
        for place in range(len(topic.notes)):
            time = topic.delay + place
            turns += [_Turn(time, False, number, place), _Turn(time + _REASON_DELAY, True, number, place)]
    return turns


def _with_notes(topics: Sequence[Topic], shown: Sequence[Sequence[Note]]) -> list[Topic]:
    return [topic._replace(notes=notes) for topic, notes in zip(topics, shown, strict=True)]


def _lean(data: Mapping[str, object]) -> dict[str, object]:
    lean = {key: value for key, value in data.items() if value and key not in _DETAILS}
    for key in lean.keys() & {"title", "rationale"}:
        lean[key] = shorten(str(lean[key]), _TEXT_CHARACTERS)
    return lean


def _bullet(note: Note) -> str:
    if note.reason:
        return f"- {note.headline}\n  {note.reason}\n"
    return f"- {note.headline}\n"
