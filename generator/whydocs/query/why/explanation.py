"""Finds the decisions behind a place, with the ranking that also serves `diff` and the edit hook."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydocs.code.files import lines_on_disk
from whydocs.code.hunks import Edit, Hunk
from whydocs.model.catalog import Catalog
from whydocs.model.text import counted, one_line
from whydocs.query.risk.answer import grounds
from whydocs.query.risk.ranking import LIKELY, Ranker, Risk
from whydocs.query.why.commits import Commit
from whydocs.query.why.path_keys import Place
from whydocs.query.why.ties import STRENGTHS, Tie, Tied, closest_of_each
from whydocs.system.git import GitError

_MOST_FOR_LINES = 8
_MOST_UNTIED_FOR_FILE = 3
_MESSAGE_LINES = 8


class Findings(NamedTuple):
    tied: list[Tied]  # the closest first
    notes: list[str]  # what the answer could not draw on, and which lines no decision explains


def findings(catalog: Catalog, ranker: Ranker, places: Sequence[Place]) -> Findings:
    tied: list[Tied] = []
    notes = ranker.tracer.limits
    for place in places:
        lapsed = list(_lapsed(catalog, ranker, place))
        tied += lapsed
        lines = None if ranker.is_record(place.path) else lines_on_disk(ranker.tracer.root / place.path)
        if not lines or not any(lines):
            tied += ranker.tracer.trace(place)
            continue
        if place.lines and 1 <= place.lines[0] <= len(lines):
            risks = _for_lines(ranker, place, place.lines, lines, lapsed, notes)
        else:
            risks = _for_file(ranker, place, lines, notes)
        # That its evidence was here says more than any tie but evidence that still is.
        lapsed_ties = {each.ref: each.tie for each in closest_of_each(lapsed)}
        for risk in risks:
            is_lapsed = risk.ref in lapsed_ties and not risk.sighting
            tied.append(Tied(risk.ref, risk.score, lapsed_ties[risk.ref] if is_lapsed else _tie(catalog, risk)))
    return Findings(closest_of_each(tied), notes)


def _lapsed(catalog: Catalog, ranker: Ranker, place: Place) -> Iterator[Tied]:
    """Whoever has just edited a decision's evidence needs that decision most, and the lines no longer lead to it."""
    for ref in ranker.cited_in(place.path):
        verification = catalog.decisions[ref].verification
        for evidence in verification.evidence if verification else ():
            if evidence.is_found or evidence.path != place.path:
                continue
            words = f"its evidence was at {evidence.place}, and that code has changed since"
            first, last = place.lines or (evidence.first, evidence.last)
            if first <= evidence.last and evidence.first <= last:
                tie = Tie("evidence", ref, STRENGTHS["line"], place.path, words)
            else:
                tie = Tie("decision", ref, STRENGTHS["decision"], place.path, words)
            yield Tied(ref, tie.strength, tie)


def _for_file(ranker: Ranker, place: Place, lines: list[str], notes: list[str]) -> list[Risk]:
    if place.lines:
        notes.append(f"The answer is for all of {place.path}, which has {counted(len(lines), 'line')}.")
    risks = _ranked(ranker, place, (1, len(lines)), lines)
    # A whole file shares some words with most decisions, so words alone count only for the very first.
    untied = {risk.ref for risk in risks[:_MOST_UNTIED_FOR_FILE] if _explains(risk)}
    return [risk for risk in risks if risk.tie or risk.is_evidence or risk.ref in untied]


def _for_lines(
    ranker: Ranker, place: Place, span: tuple[int, int], lines: list[str], lapsed: Sequence[Tied], notes: list[str]
) -> list[Risk]:
    writers = []
    try:
        writers = ranker.tracer.writers(place.path, span)
    except GitError as error:
        notes.append(f"Which commit wrote {place.label} is unknown, since git says: {one_line(str(error))}")
    risks = [risk for risk in _ranked(ranker, place, span, lines, writers) if risk.tie or _explains(risk)]
    risks = risks[:_MOST_FOR_LINES]
    was_evidence = any(each.tie.kind == "evidence" for each in lapsed)
    if not was_evidence and not any(map(_explains, risks)):
        notes += _unexplained(place, writers, has_list=bool(risks or lapsed))
    return risks


def _ranked(
    ranker: Ranker, place: Place, span: tuple[int, int], lines: list[str], writers: Sequence[Commit] = ()
) -> list[Risk]:
    """Asking about lines is asking what their removal would concern."""
    first, last = span
    hunk = Hunk(first, last, lines[first - 1 : last], (), first)
    return ranker.rank(Edit(place.path, lines, lines), hunk, ranker.tracer.trace(place, writers))


def _explains(risk: Risk) -> bool:
    is_by_writer = risk.tie is not None and risk.tie.kind == "line"
    return risk.score >= LIKELY or risk.basis == "citation" or is_by_writer


def _tie(catalog: Catalog, risk: Risk) -> Tie:
    decision = catalog.decisions[risk.ref]
    words = grounds(risk, f"{decision.title} {decision.rationale}")
    if risk.sighting:
        return Tie("evidence", risk.ref, risk.score, risk.path, f"its evidence is at {risk.path}:{risk.sighting.first}")
    if risk.basis == "citation":
        return Tie("citation", risk.ref, risk.score, risk.path, words)
    return risk.tie._replace(words=words) if risk.tie else Tie("words", risk.ref, risk.score, risk.path, words)


def _unexplained(place: Place, writers: Sequence[Commit], *, has_list: bool) -> Iterator[str]:
    rest = " Those listed are tied only to its file." if has_list else ""
    yield f"No recorded decision explains {place.label}.{rest}"
    for commit in writers[:1]:
        message = "\n".join(f"    {line}".rstrip() for line in commit.message.split("\n")[:_MESSAGE_LINES])
        yield f"Commit {commit.id[:8]} wrote it on {commit.date}:\n{message}"
