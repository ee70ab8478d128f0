"""Cuts what has not been checked into packets that a judge can answer without anything else.

Each unchecked decision is under review in just one packet, beside the earlier and later decisions on its topic.
"""

from collections.abc import Collection, Sequence
from itertools import groupby

from whydocs.model.text import one_line, shorten
from whydocs.query.related.pairs import Pairs
from whydocs.review.audit.gists import Gists, plain
from whydocs.review.audit.topics import Topics
from whydocs.review.judge.review import Packet
from whydocs.system.templates import render

# Lengths in characters. A gist is a shortened rationale.
_TITLE = 300
_REVIEWED_GIST = 320
_CONTEXT_GIST = 230
_LONGEST_REMARK = 500
_MOST_REMARKS = 2
_REVIEWED_SHARE = 0.43  # of a packet's room; the rest is for what they are compared with
_SMALL_PACKET = 18_000  # the room that even one new decision gets
# Where room is left over, gists grow by the largest of these factors that fits.
_STRETCHES = (8, 4, 2, 1.5, 1.2)


def instructions() -> str:
    """A packet with no decision."""
    return render("audit/packet.md", changes=[])


def cut_packets(pairs: Pairs, unchecked: Collection[str], max_chars: int) -> list[Packet]:
    cutter = _Cutter(pairs, max_chars)
    return [cutter.packet(group) for group in cutter.groups(unchecked)]


class _Cutter:
    def __init__(self, pairs: Pairs, max_chars: int) -> None:
        self._pairs = pairs
        self._topics = Topics(pairs)
        self._gists = Gists(pairs)
        self._room = max_chars - len(instructions())
        self._position = {ref: position for position, ref in enumerate(pairs.decisions)}
        self._headings: dict[str, str] = {}
        self._titles: dict[str, str] = {}
        self._fits_whole = self._size(dict.fromkeys(pairs.decisions, _CONTEXT_GIST)) <= self._room
        self._reviewed_gist = _CONTEXT_GIST if self._fits_whole else _REVIEWED_GIST

    def groups(self, unchecked: Collection[str]) -> list[list[str]]:
        if self._fits_whole:
            return [[ref for ref in self._pairs.decisions if ref in unchecked]]
        return self._topics.groups(unchecked, self._reviewed_size, int(self._room * _REVIEWED_SHARE))

    def packet(self, group: list[str]) -> Packet:
        # Each decision in the packet, with the length that its gist may have.
        limits = dict.fromkeys(group, self._reviewed_gist)
        room = self._room
        if len(group) < len(self._pairs.decisions):
            # A few new decisions do not need a whole packet of context.
            in_proportion = int(self._size(limits) / _REVIEWED_SHARE)
            room = min(room, max(_SMALL_PACKET, in_proportion))
        self._add_context(limits, group, room)
        limits = self._stretched(limits, room)
        refs = sorted(limits, key=self._position.__getitem__)
        text = render("audit/packet.md", changes=self._sections(refs, set(group), limits))
        return Packet(tuple(refs), tuple(group), text)

    def _stretched(self, limits: dict[str, int], room: int) -> dict[str, int]:
        for stretch in _STRETCHES:
            longer = {ref: int(limit * stretch) for ref, limit in limits.items()}
            if self._size(longer) <= room:
                return longer
        return limits

    def _add_context(self, limits: dict[str, int], group: list[str], room: int) -> None:
        """Adds the decisions that the group is compared with, as far as the room goes."""
        wanted = self._topics.context(group)
        if self._fits_whole:
            wanted += reversed(self._pairs.decisions)
        changes = {self._pairs.decisions[ref].change for ref in group}
        used = self._size(limits)
        for ref in wanted:
            change_id = self._pairs.decisions[ref].change
            size = self._line_size(ref, _CONTEXT_GIST)
            if change_id not in changes:
                size += self._heading_size(change_id)
            if ref not in limits and used + size <= room:
                limits[ref] = _CONTEXT_GIST
                changes.add(change_id)
                used += size

    def _sections(self, refs: Sequence[str], group: set[str], limits: dict[str, int]) -> list[tuple[str, list[str]]]:
        sections = []
        for change_id, members in groupby(refs, lambda ref: self._pairs.decisions[ref].change):
            lines = []
            for ref in members:
                gist = self._gists.gist(ref, limits[ref])
                bullet = "*" if ref in group else "-"
                cells = (f"{bullet} {ref}", self._title(ref), gist)
                lines.append(" | ".join(filter(None, cells)))
            sections.append((self._heading(change_id), lines))
        return sections

    def _size(self, limits: dict[str, int]) -> int:
        """The most that these decisions can take, with gists of at most these lengths."""
        changes = {self._pairs.decisions[ref].change for ref in limits}
        headings = sum(map(self._heading_size, changes))
        return headings + sum(self._line_size(ref, limit) for ref, limit in limits.items())

    def _heading_size(self, change_id: str) -> int:
        return len(f"\n{self._heading(change_id)}\n")

    def _reviewed_size(self, ref: str) -> int:
        change_id = self._pairs.decisions[ref].change
        share_of_heading = len(self._heading(change_id)) // len(self._pairs.by_change[change_id]) + 1
        return self._line_size(ref, _REVIEWED_GIST) + share_of_heading

    def _line_size(self, ref: str, limit: int) -> int:
        return len(f"* {ref} | {self._title(ref)} | \n") + len(self._gists.gist(ref, limit))

    def _title(self, ref: str) -> str:
        if ref not in self._titles:
            title = shorten(plain(self._pairs.decisions[ref].title), _TITLE)
            self._titles[ref] = f"{flag(self._pairs, ref)} {title}".lstrip()
        return self._titles[ref]

    def _heading(self, change_id: str) -> str:
        if change_id not in self._headings:
            lines = [f"### {change_id} ({self._pairs.timeline.dates_in_words(change_id)})"]
            lines += [f"It says: {remark}" for remark in remarks(self._pairs, change_id)[:_MOST_REMARKS]]
            self._headings[change_id] = "\n".join(lines)
        return self._headings[change_id]


def remarks(pairs: Pairs, change_id: str) -> list[str]:
    """The sentences in which a change speaks of replacing another. They are often in its proposal alone."""
    sentences = dict.fromkeys(pairs.citations(change_id).replacing.values())
    return [one_line(plain(sentence)) for sentence in sentences if len(sentence) <= _LONGEST_REMARK]


def flag(pairs: Pairs, ref: str) -> str:
    """Warns a judge of a decision that never took effect. No verdict changes this, so no packet's id does either."""
    decision = pairs.decisions[ref]
    change = pairs.catalog.changes[decision.change]
    stated = (decision.written.stated_standing, change.stated_standing)
    if change.stage == "abandoned" or "rejected" in stated:
        return "[turned down]"
    if change.stage == "planned" or "proposed" in stated:
        return "[plan]"
    return ""
