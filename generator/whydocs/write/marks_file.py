"""Words marks as TOML. docs/reference/marks.md describes the format."""

import datetime
import json
from collections.abc import Iterator, Sequence

from whydocs.model.marks import FORMAT_VERSION, Mark
from whydocs.model.verification import Evidence, Verification


def marks_lines(marks: Sequence[Mark], author: str, day: datetime.date) -> Iterator[str]:
    yield f"version = {FORMAT_VERSION}\nby = {_quoted(author)}\ndate = {day}\n"
    checked = {mark.ref: mark for mark in marks if mark.kind == "checked"}
    if follows := max((mark.follows for mark in checked.values()), default=""):
        yield f"follows = {_quoted(follows)}\n"
    for mark in marks:
        if mark.kind == "explained" and mark.verification:
            yield from _explained_lines(mark, mark.verification)
        elif mark.verification:
            yield from _verified_lines(mark, mark.verification)
        elif mark.kind != "checked":
            yield "\n[[mark]]\n"
            yield from _given(mark, "kind", "ref", "title", "opening", "other", "other_title", "other_opening", "why")
    if checked:
        yield "\n[checked]\n"
        for ref, mark in checked.items():
            yield f"{_quoted(ref)} = [{_quoted(mark.title)}, {_quoted(mark.opening)}, {_quoted(mark.digest)}]\n"


def _verified_lines(mark: Mark, verification: Verification) -> Iterator[str]:
    yield "\n[[verified]]\n"
    for key in ("ref", "title", "opening", "digest"):
        yield f"{key} = {_quoted(getattr(mark, key))}\n"
    yield from _verdict_lines(verification)


def _explained_lines(mark: Mark, verification: Verification) -> Iterator[str]:
    yield f"\n[[explained]]\ncapability = {_quoted(mark.ref)}\n"
    if mark.other:
        yield f"requirement = {_quoted(mark.other)}\ndigest = {_quoted(mark.digest)}\n"
    yield from _verdict_lines(verification)
    for reply in mark.replies:
        yield f"\n[[explained.answers]]\nquestion = {_quoted(reply.question)}\nanswer = {_quoted(reply.why)}\n"
        yield from _evidence_lines(reply.evidence)


def _verdict_lines(verification: Verification) -> Iterator[str]:
    yield from _given(
        verification, "verdict", "why", "statement", "question", "importance", "capabilities", "amendments"
    )
    yield from _evidence_lines(verification.evidence)


def _given(record: Mark | Verification, *fields: str) -> Iterator[str]:
    """A line for each of the fields that has a value."""
    for field in fields:
        if value := getattr(record, field):
            yield f"{field.replace('_', '-')} = {_quoted(value)}\n"


def _evidence_lines(places: Sequence[Evidence]) -> Iterator[str]:
    if not places:
        return
    yield "evidence = [\n"
    for evidence in places:
        place = f"path = {_quoted(evidence.path)}, lines = [{evidence.first}, {evidence.last}]"
        copies = "" if evidence.copies == (1, 1) else f", copies = {_quoted(evidence.copies)}"
        yield f"  {{ {place}, fingerprint = {_quoted(evidence.fingerprint)}{copies} }},\n"
    yield "]\n"


def _quoted(value: object) -> str:
    # For a line of printable text, a number or a list of those, JSON is TOML too.
    return json.dumps(value, ensure_ascii=False)
