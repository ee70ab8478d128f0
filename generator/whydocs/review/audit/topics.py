"""Sorts the unchecked decisions into groups by topic, and finds what each group must be compared with.

No step here looks at links or standings, and taking a whole group away leaves the other groups as they were.
So a packet keeps its id while the others are answered.
"""

import math
from collections import defaultdict
from collections.abc import Callable, Collection, Iterable, Sequence
from typing import NamedTuple

from whydocs.query.related.pairs import Pairs

_MOST_CANDIDATES = 110
_MOST_PARTNERS = 60
_MOST_CITING_CHANGES = 8
_SOFTNESS = 1.5  # spreads the weight over more partners than the very best
_EVENNESS = 0.7  # at 1, the weights of each decision's partners would add up to the same
_LATER_PARTNER = 0.8  # weighs less, since the later decision's own packet compares the two again


class Partner(NamedTuple):
    weight: float
    ref: str


class Topics:
    def __init__(self, pairs: Pairs) -> None:
        self._pairs = pairs
        self._partners: dict[str, list[Partner]] = {}
        self._cited_by: defaultdict[str, list[str]] = defaultdict(list)
        for change_id in pairs.by_change:
            for other in pairs.tied_changes(change_id):
                self._cited_by[other].append(change_id)

    def partners(self, ref: str) -> list[Partner]:
        """The decisions that it may reverse or be reversed by, likeliest first."""
        if ref not in self._partners:
            self._partners[ref] = self._weigh(ref)
        return self._partners[ref]

    def groups(self, unchecked: Collection[str], size_of: Callable[[str], int], room: int) -> list[list[str]]:
        """Each unchecked decision is in one group. A change stays together unless it is too large."""
        units = self._units(unchecked, size_of, room)
        sizes = [sum(map(size_of, unit)) for unit in units]
        clusters = _join(sizes, self._bonds(units), room)
        groups = []
        for unit_numbers in _pack(clusters, sizes, room):
            group = []
            for number in sorted(unit_numbers):
                group += units[number]
            groups.append(group)
        return groups

    def context(self, group: Sequence[str]) -> list[str]:
        """The decisions outside the group that matter to it, those that matter most first."""
        weights: defaultdict[str, float] = defaultdict(float)
        for ref in group:
            for weight, partner in self.partners(ref):
                weights[partner] += weight
        for ref in group:
            weights.pop(ref, None)
        return sorted(weights, key=lambda ref: (-weights[ref], ref))

    def _units(self, unchecked: Collection[str], size_of: Callable[[str], int], room: int) -> list[list[str]]:
        """A unit is never split: the unchecked decisions of a change, or of a large one's part."""
        units = []
        for refs in self._pairs.by_change.values():
            if not any(ref in unchecked for ref in refs):
                continue
            for part in _parts_that_fit(refs, size_of, room):
                unit = [ref for ref in part if ref in unchecked]
                if unit:
                    units.append(unit)
        return units

    def _weigh(self, ref: str) -> list[Partner]:
        citing = self._cited_by[self._pairs.decisions[ref].change][:_MOST_CITING_CHANGES]
        earlier, later = {}, {}
        for other in self._pairs.candidates(ref, _MOST_CANDIDATES, citing):
            if self._pairs.may_precede(other, ref):
                earlier[other] = self._odds(other, ref)
            if self._pairs.may_precede(ref, other):
                later[other] = self._odds(ref, other)
        weights: defaultdict[str, float] = defaultdict(float)
        for odds, share in ((earlier, 1.0), (later, _LATER_PARTNER)):
            # After this division, a decision with only weak partners still gets its best ones.
            total = math.fsum(odds.values()) ** _EVENNESS
            for other, value in odds.items():
                weights[other] += share * value / total
        partners = [Partner(weight, other) for other, weight in weights.items()]
        return sorted(partners, reverse=True)[:_MOST_PARTNERS]

    def _odds(self, old: str, new: str) -> float:
        return math.exp(self._pairs.score(old, new) / _SOFTNESS)

    def _bonds(self, units: Sequence[Sequence[str]]) -> list[tuple[int, int]]:
        """Pairs of units that have partners in each other, the closest first."""
        unit_of: dict[str, int] = {}
        for number, refs in enumerate(units):
            unit_of |= dict.fromkeys(refs, number)
        bonds: defaultdict[tuple[int, int], float] = defaultdict(float)
        for ref, unit in unit_of.items():
            for weight, partner in self.partners(ref):
                other = unit_of.get(partner, unit)
                if other == unit:
                    continue
                # Large units have many partners by their size alone.
                mean_size = math.sqrt(len(units[unit]) * len(units[other]))
                bonds[min(unit, other), max(unit, other)] += weight / mean_size
        return sorted(bonds, key=lambda bond: (-bonds[bond], bond))


def _parts_that_fit(refs: Iterable[str], size_of: Callable[[str], int], room: int) -> list[list[str]]:
    parts: list[list[str]] = [[]]
    used = 0
    for ref in refs:
        if parts[-1] and used + size_of(ref) > room:
            parts.append([])
            used = 0
        parts[-1].append(ref)
        used += size_of(ref)
    return parts


def _join(sizes: Sequence[int], bonds: Iterable[tuple[int, int]], room: int) -> list[list[int]]:
    """Joins the units along each bond in turn, where the result still fits."""
    cluster_of = [[unit] for unit in range(len(sizes))]
    for first, second in bonds:
        if cluster_of[first] is cluster_of[second]:
            continue
        joined = sorted(cluster_of[first] + cluster_of[second])
        if _size_of(joined, sizes) <= room:
            for unit in joined:
                cluster_of[unit] = joined
    # All units of a cluster point to it, so it is taken only at its first.
    return [cluster for unit, cluster in enumerate(cluster_of) if cluster[0] == unit]


def _pack(clusters: Iterable[list[int]], sizes: Sequence[int], room: int) -> list[list[int]]:
    """Puts each cluster, the largest first, into the first bin that has room for it."""
    bins: list[list[int]] = []
    used: list[int] = []
    for cluster in sorted(clusters, key=lambda cluster: -_size_of(cluster, sizes)):
        size = _size_of(cluster, sizes)
        for number, units in enumerate(bins):
            if used[number] + size <= room:
                units += cluster
                used[number] += size
                break
        else:
            bins.append(list(cluster))
            used.append(size)
    return sorted(bins, key=min)


def _size_of(units: Iterable[int], sizes: Sequence[int]) -> int:
    return sum(sizes[unit] for unit in units)
