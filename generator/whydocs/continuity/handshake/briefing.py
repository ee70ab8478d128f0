"""The continuation briefing: the saved sections, checked against the repository. It writes nothing."""

from pathlib import Path
from typing import NamedTuple

from whydocs.continuity.handshake.drift import find_drift
from whydocs.continuity.handshake.limits import anchor_paths
from whydocs.continuity.handshake.location import Place
from whydocs.continuity.handshake.snapshot import in_reading_order, read_snapshot
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.errors import UsageError, WhydocsError
from whydocs.model.text import one_line, printable, shorten
from whydocs.project import paths
from whydocs.project.settings import find_root, open_project
from whydocs.publish.safe_markdown import code_span, escape_text
from whydocs.query.inquiry import Inquiry, gap_warnings
from whydocs.query.why import path_keys
from whydocs.query.wording import later_decisions, without_twins
from whydocs.system.files import read_text
from whydocs.system.templates import render

# A start-up hook may add 10,000 characters to an agent's context.
MOST_LISTED = 10
MOST_THAT_DO_NOT_HOLD = 5
MOST_LINKS = 2


class Listed(NamedTuple):
    decision: CatalogDecision
    later: list[tuple[str, CatalogDecision]]  # each with the words that introduce it, such as "Amended by"


class AnchoredDecisions(NamedTuple):
    holding: list[Listed]
    others: list[Listed]
    trouble: str = ""
    gaps: tuple[str, ...] = ()  # a warning for each file that could not be read


def briefing(place: Place, file: Path, start: Path) -> str:
    snapshot = read_snapshot(read_text(file), file)
    anchors = anchor_paths(snapshot.sections, place.root)
    text = render(
        "handshake/briefing.md",
        place=place,
        snapshot=snapshot,
        sections=[section for section in in_reading_order(snapshot.sections) if section.body],
        drift=find_drift(place, snapshot, anchors, file),
        decisions=_anchored_decisions(place, anchors, start),
        most=MOST_LISTED,
        most_others=MOST_THAT_DO_NOT_HOLD,
        most_links=MOST_LINKS,
        code=code_span,
        literal=escape_text,
        one_line=one_line,
        shorten=shorten,
    )
    return printable(text)


def _anchored_decisions(place: Place, anchors: list[str], start: Path) -> AnchoredDecisions:
    if not anchors:
        return AnchoredDecisions([], [])
    try:
        inquiry = Inquiry(open_project(start), remember=False)
        asked = [path_keys.Place(paths.relative(inquiry.project, place.root / path)) for path in anchors]
        reasons = inquiry.tied_to(asked)
    except WhydocsError as error:  # the rest is still worth reading
        is_no_project = isinstance(error, UsageError) and find_root(start) is None
        return AnchoredDecisions([], [], "" if is_no_project else str(error))
    catalog = inquiry.catalog
    holding: dict[str, Listed] = {}
    others = []
    for reason in sorted(reasons, key=lambda reason: -reason.strength):
        decision = reason.decision
        if decision.routine:
            continue
        if decision.holds:
            holding.setdefault(decision.ref, _listed(catalog, decision))
            continue
        others.append(_listed(catalog, decision))
        # A successor need not name the file, and bears on it all the same.
        for successor in without_twins(catalog, decision.holds_now):
            holding.setdefault(successor.ref, _listed(catalog, successor))
    return AnchoredDecisions(list(holding.values()), others, gaps=tuple(gap_warnings(catalog)))


def _listed(catalog: Catalog, decision: CatalogDecision) -> Listed:
    return Listed(decision, list(later_decisions(catalog, decision)))
