"""Lays out supersession chains as drawings: one row a decision, the newest on top."""

from collections.abc import Iterable, Iterator
from graphlib import TopologicalSorter
from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision

MAX_ROWS = 40
ROW_HEIGHT = 52
_LANE_WIDTH = 9
_MAX_LANES = 6


class Drawing(NamedTuple):
    rows: list[tuple[CatalogDecision, int]]  # each with the height of its dot
    paths: list[str]  # SVG path data, from the older dot to the newer
    dots_at: int
    height: int
    left_out: int


def draw_chains(catalog: Catalog, decisions: Iterable[CatalogDecision]) -> Iterator[Drawing]:
    """One drawing for each chain that any of the decisions is part of."""
    seen: set[str] = set()
    for decision in decisions:
        if (decision.supersedes or decision.superseded_by) and decision.ref not in seen:
            chain = _chain(catalog, decision.ref)
            seen.update(found.ref for found in chain)
            yield _draw(chain)


def _chain(catalog: Catalog, ref: str) -> list[CatalogDecision]:
    successors: dict[str, tuple[str, ...]] = {}
    pending = [ref]
    while pending:
        decision = catalog.decisions[pending.pop()]
        if decision.ref not in successors:
            successors[decision.ref] = decision.superseded_by
            pending += (*decision.supersedes, *decision.superseded_by)
    return [catalog.decisions[found] for found in TopologicalSorter(successors).static_order()]


def _draw(chain: list[CatalogDecision]) -> Drawing:
    shown = chain[:MAX_ROWS]
    row_of = {decision.ref: row for row, decision in enumerate(shown)}
    edges = [(row_of[old], row_of[new.ref]) for new in shown for old in new.supersedes if old in row_of]
    lanes = {edge: min(edge[0] - edge[1], _MAX_LANES) for edge in edges if edge[0] - edge[1] > 1}
    x = 12 + _LANE_WIDTH * max(lanes.values(), default=0)
    paths = []
    for old, new in edges:
        start, end = _height(old), _height(new)
        if (old, new) in lanes:
            bend = x - 8 - _LANE_WIDTH * lanes[old, new]
            paths.append(f"M{x - 7} {start}C{bend} {start} {bend} {end} {x - 8} {end}m-5 -2l5 2l-3 5")
        else:
            paths.append(f"M{x} {start - 7}V{end + 9}m-4 5l4 -5l4 5")
    rows = [(decision, _height(row)) for row, decision in enumerate(shown)]
    return Drawing(rows, paths, x, ROW_HEIGHT * len(shown) - 8, len(chain) - len(shown))


def _height(row: int) -> int:
    return 14 + ROW_HEIGHT * row
