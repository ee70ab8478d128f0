"""Turns an answered packet into marks."""

from collections.abc import Sequence
from datetime import UTC, datetime

from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.errors import WhydocsError
from whydocs.model.marks import Mark
from whydocs.project.paths import relative
from whydocs.query.related.pairs import Pairs
from whydocs.query.related.suspects import is_settled
from whydocs.review.audit.answers import Verdict
from whydocs.review.judge.review import Packet, Recorded
from whydocs.write.marks import check_marks, record_marks


def record_packet(
    project: Project, catalog: Catalog, pairs: Pairs, packet: Packet, verdicts: Sequence[Verdict], by: str | None
) -> Recorded[Verdict]:
    """Writes the verdicts and what was checked together, so that a packet is recorded whole or not at all."""
    fresh = [verdict for verdict in verdicts if not is_recorded(catalog, verdict)]
    in_order = [verdict for verdict in fresh if pairs.may_precede(verdict.old, verdict.new)]
    kept, on_cycles = _without_cycles(catalog, in_order)
    backwards = _backwards(fresh, in_order)
    left_out = [*map(_why_backwards, backwards), *on_cycles]

    in_doubt = set()
    for verdict in backwards:
        in_doubt |= {verdict.old, verdict.new}
    checked = [ref for ref in packet.reviewed if ref not in in_doubt]
    marks = [_as_mark(catalog, verdict) for verdict in kept]
    for ref in (*checked, *_checked_again(catalog, pairs, packet)):
        for version in pairs.catalog.with_twin(pairs.decisions[ref]):
            marks.append(Mark("checked", version.ref, follows=catalog.last_audit))
    files = [relative(project, file) for file in record_marks(project, catalog, marks, by=by)]
    return Recorded(kept, left_out, len(checked), files, len(verdicts) - len(fresh))


def is_recorded(catalog: Catalog, verdict: Verdict) -> bool:
    """Whether a tag or a mark has settled what the verdict is about."""
    if verdict.verdict == "obsolete" and catalog.decisions[verdict.old].standing == "retired":
        return True
    return is_settled(catalog, verdict.old, verdict.new)


def _as_mark(catalog: Catalog, verdict: Verdict) -> Mark:
    if verdict.verdict == "amended":
        return Mark("amended-by", verdict.old, verdict.new, verdict.why)
    # A plan retires nothing. As a link, the verdict takes effect once the work has begun.
    if verdict.verdict == "obsolete" and catalog.decisions[verdict.new].standing not in ("proposed", "rejected"):
        return Mark("retired", verdict.old, why=f"Obsolete since {verdict.new}. {verdict.why}")
    return Mark("superseded-by", verdict.old, verdict.new, verdict.why)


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
        check_marks(catalog, [_as_mark(catalog, verdict) for verdict in verdicts])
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
