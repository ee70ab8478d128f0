"""What pages call a change, and how they sum it up."""

from collections.abc import Iterable, Iterator
from datetime import datetime

from whydocs.markdown.html import plain_title
from whydocs.markdown.parser import opens_block
from whydocs.model.catalog import Change
from whydocs.model.references import phase_slug
from whydocs.model.text import shorten
from whydocs.text.dates import month_name

_SUMMARY_CHARACTERS = 260


def change_title(change: Change) -> str:
    """People know a change by its id, and an episode or an ADR by what it is about."""
    if change.kind == "adr":
        document = change.documents[change.folder]
        return plain_title(document.title or change.phases[0].record.decisions[0].title) or change.id
    if change.episode is None:
        return change.id
    if title := plain_title(change.documents[change.folder].title):
        return title
    started = _readable_time(str(change.episode["started_at"]))
    if decisions := change.phases[0].record.decisions:
        return f"Episode of {started}: {plain_title(decisions[0].title)}"
    return f"Episode of {started}"


def subtitle(change: Change) -> str:
    """The proposal's own title, if it says more than the id."""
    if change.proposal is None:
        return ""
    title = plain_title(change.documents[change.proposal].title)
    own_id = change.id.rpartition(":")[2]
    return "" if phase_slug(title) in ("phase", "proposal", phase_slug(own_id)) else title


def readable_period(started_at: str, closed_at: str) -> str:
    """Such as "18 June 2026, 14:05 to 16:40 UTC"."""
    start, end = _moment(started_at), _moment(closed_at)
    if start and end and start.date() == end.date() and start.tzinfo == end.tzinfo:
        return f"{_day(start)}, {start:%H:%M} to {end:%H:%M %Z}".strip()
    return f"{_readable_time(started_at)} to {_readable_time(closed_at)}"


def _readable_time(written: str) -> str:
    moment = _moment(written)
    return f"{_day(moment)}, {moment:%H:%M %Z}".strip() if moment else written


def _moment(written: str) -> datetime | None:
    """A bare date has no time, and must not be shown as midnight."""
    if ":" not in written:
        return None
    try:
        return datetime.fromisoformat(written)
    except ValueError:
        return None


def _day(moment: datetime) -> str:
    return f"{moment.day} {month_name(moment.date().isoformat())}"


def change_summary(change: Change) -> str:
    return summarize(next(filter(None, _openings(change)), ""))


def summarize(markdown: str) -> str:
    # Markup takes room that the plain text does not.
    return shorten(plain_title(markdown[: _SUMMARY_CHARACTERS * 4]), _SUMMARY_CHARACTERS)


def with_stop(sentence: str) -> str:
    """A tagline or a list's item has none, and would run into the next sentence."""
    return sentence if sentence.endswith((*".!?…。！？", '."')) else f"{sentence.rstrip(':;,')}."


def _openings(change: Change) -> Iterator[str]:
    """The texts that could say what a change is about, the best first."""
    records = [phase.record for phase in change.phases]
    if change.kind == "adr":
        yield from _paragraphs(records[0].decisions[0].rationale.split("\n\n"))
        return
    if change.proposal:
        yield from _paragraphs(entry.text for entry in change.documents[change.proposal].preamble)
    for record in records:
        yield record.summary.partition("\n\n")[0]
    if change.episode:
        for section in records[0].sections:
            yield from _paragraphs(entry.text for entry in section.entries if entry.form == "prose")
    for record in records:
        yield from (decision.title for decision in record.decisions)


def _paragraphs(blocks: Iterable[str]) -> Iterator[str]:
    return (block for block in blocks if not opens_block(block))
