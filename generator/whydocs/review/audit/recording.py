"""Turns an answered packet into marks."""

from collections.abc import Sequence
from datetime import UTC, datetime
from typing import NamedTuple

from whydocs.load import load_catalog
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.errors import WhydocsError
from whydocs.model.marks import Mark
from whydocs.project.paths import relative
from whydocs.query.related.pairs import Pairs
from whydocs.query.related.suspects import is_settled
from whydocs.review.audit.answers import Verdict
from whydocs.review.audit.packets import Packet
from whydocs.write.marks import check_marks, record_marks


class Recorded(NamedTuple):
    verdicts: list[Verdict]
    left_out: list[str]  # why a verdict could not become a mark
    checked: int
    files: list[str]
    settled: int = 0  # verdicts on pairs that a link or a mark had settled already


def record_packet(
    project: Project, pairs: Pairs, packet: Packet, verdicts: Sequence[Verdict], by: str | None
) -> Recorded:
    """Writes the verdicts and what was checked together, so that a packet is recorded whole or not at all."""
    # Judging takes minutes. Meanwhile other packets were recorded, and files may have been edited.
    catalog = load_catalog(project)
    _refuse_edits(catalog, pairs, packet)
    fresh = [verdict for verdict in verdicts if not is_settled(catalog, verdict.old, verdict.new)]
    in_order = [verdict for verdict in fresh if pairs.may_precede(verdict.old, verdict.new)]
    kept, on_cycles = _without_cycles(catalog, in_order)
    backwards = _backwards(fresh, in_order)
    left_out = [*map(_why_backwards, backwards), *on_cycles]

    in_doubt = set()
    for verdict in backwards:
        in_doubt |= {verdict.old, verdict.new}
    checked = [ref for ref in packet.reviewed if ref not in in_doubt]
    marks = [as_mark(verdict) for verdict in kept]
    for ref in (*checked, *_checked_again(catalog, pairs, packet)):
        marks += [Mark("checked", version.ref) for version in pairs.with_twin(pairs.decisions[ref])]
    files = [relative(project, file) for file in record_marks(project, catalog, marks, by=by)]
    return Recorded(kept, left_out, len(checked), files, len(verdicts) - len(fresh))


def as_mark(verdict: Verdict) -> Mark:
    if verdict.verdict == "superseded":
        return Mark("superseded-by", verdict.old, verdict.new, verdict.why)
    return Mark("amended-by", verdict.old, verdict.new, verdict.why)


def _refuse_edits(catalog: Catalog, pairs: Pairs, packet: Packet) -> None:
    for ref in packet.refs:
        judged, now = pairs.decisions[ref], catalog.decisions.get(ref)
        if now is None or (now.title, now.rationale) != (judged.title, judged.rationale):
            raise WhydocsError(f"{ref} was edited while it was being judged")


def _backwards(verdicts: Sequence[Verdict], in_order: Sequence[Verdict]) -> list[Verdict]:
    """Those that go against the dates, unless the pair was also judged in the right order."""
    judged = [{verdict.old, verdict.new} for verdict in in_order]
    return [verdict for verdict in verdicts if {verdict.old, verdict.new} not in judged]


def _why_backwards(verdict: Verdict) -> str:
    """Dates can be wrong, but only a person should overrule them."""
    return (
        f"{verdict.old} {verdict.verdict} by {verdict.new}: {verdict.new} is the earlier of the two;"
        " they stay unchecked until another audit or 'whydocs mark' settles the pair"
    )


def _without_cycles(catalog: Catalog, verdicts: Sequence[Verdict]) -> tuple[list[Verdict], list[str]]:
    """A verdict that contradicts the record is left out. To refuse the packet would block it on every run."""
    if _objection(catalog, verdicts) is None:
        return list(verdicts), []
    kept: list[Verdict] = []
    left_out = []
    for verdict in verdicts:
        objection = _objection(catalog, [*kept, verdict])
        if objection is None:
            kept.append(verdict)
        else:
            left_out.append(f"{verdict.old} {verdict.verdict} by {verdict.new}: {objection}")
    return kept, left_out


def _objection(catalog: Catalog, verdicts: Sequence[Verdict]) -> str | None:
    try:
        check_marks(catalog, [as_mark(verdict) for verdict in verdicts])
    except WhydocsError as error:
        return str(error)
    return None


def _checked_again(catalog: Catalog, pairs: Pairs, packet: Packet) -> list[str]:
    """The decisions that were checked on an earlier day, and have now been compared with later ones."""
    today = datetime.now(UTC).date().isoformat()
    again = []
    for ref in packet.refs:
        checked_on = catalog.decisions[ref].checked_on
        if checked_on is None or checked_on >= today or ref in packet.reviewed:
            continue
        if any(pairs.may_precede(ref, later) for later in packet.reviewed):
            again.append(ref)
    return again
