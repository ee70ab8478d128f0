"""What happened to a project's decisions between two catalogs."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.marks import Mark
from whydocs.review.pairing import pair, tidy


class Edit(NamedTuple):
    before: CatalogDecision
    after: CatalogDecision

    @property
    def new_title(self) -> bool:
        return tidy(self.before.title) != tidy(self.after.title)

    @property
    def new_rationale(self) -> bool:
        return tidy(self.before.rationale) != tidy(self.after.rationale)


class Retagging(NamedTuple):
    decision: CatalogDecision
    before: list[str]
    after: list[str]


class Reversal(NamedTuple):
    decision: CatalogDecision
    successors: list[CatalogDecision]  # empty where `exclude` hides them, or an ADR names none


class Renumbering(NamedTuple):
    before: CatalogDecision
    after: CatalogDecision
    usurper: CatalogDecision | None  # what the earlier reference points at now
    cited_by: tuple[str, ...]  # the decisions that superseded it and no longer reach it


@dataclass
class Difference:
    renumbered: list[Renumbering] = field(default_factory=list)
    added: list[CatalogDecision] = field(default_factory=list)
    superseded: list[Reversal] = field(default_factory=list)
    amended: list[Reversal] = field(default_factory=list)
    proposed_changes: list[Reversal] = field(default_factory=list)
    restored: list[CatalogDecision] = field(default_factory=list)
    standing_changed: list[Edit] = field(default_factory=list)  # in a way that no list above shows
    reworded: list[Edit] = field(default_factory=list)
    retagged: list[Retagging] = field(default_factory=list)
    removed: list[CatalogDecision] = field(default_factory=list)
    marks_added: list[Mark] = field(default_factory=list)
    marks_removed: list[Mark] = field(default_factory=list)
    checked: list[CatalogDecision] = field(default_factory=list)


def compare(earlier: Catalog, later: Catalog) -> Difference:
    return _Comparison(earlier, later).difference()


class _Comparison:
    def __init__(self, earlier: Catalog, later: Catalog) -> None:
        self._earlier = earlier
        self._later = later
        self._became = pair(earlier.decisions.values(), later.decisions.values())
        self._found = Difference()

    def difference(self) -> Difference:
        origins = {new: self._earlier.decisions[old] for old, new in self._became.items()}
        self._found.removed = [old for old in self._earlier.decisions.values() if old.ref not in self._became]
        for new in self._later.decisions.values():
            old = origins.get(new.ref)
            is_listed = not self._later.is_repeat(new)
            if old:
                self._compare_texts(old, new)
            elif is_listed or new.twin in origins:
                self._found.added.append(new)
            if is_listed:
                # Twins share their standing, so one that has just been written has its twin's past.
                self._compare_standings(old or origins.get(new.twin or ""), new)
        self._compare_marks()
        return self._found

    def _compare_texts(self, old: CatalogDecision, new: CatalogDecision) -> None:
        edit = Edit(old, new)
        if edit.new_title or edit.new_rationale:
            self._found.reworded.append(edit)
        before, after = _written_capabilities(old), _written_capabilities(new)
        if before != after:
            self._found.retagged.append(Retagging(new, before, after))
        if old.ref != new.ref:
            usurper = self._later.decisions.get(old.ref)
            lost = self._lost_successors(old, new)
            self._found.renumbered.append(Renumbering(old, new, usurper, lost))

    def _lost_successors(self, old: CatalogDecision, new: CatalogDecision) -> tuple[str, ...]:
        lost = []
        for ref in old.superseded_by:
            successor = self._became.get(ref)
            if successor and successor not in new.superseded_by:
                lost.append(successor)
        return tuple(lost)

    def _compare_standings(self, old: CatalogDecision | None, new: CatalogDecision) -> None:
        before = old or _as_first_written(new)
        self._compare_links(before, new)
        if before.standing != new.standing:
            is_shown_as_reversal = new.standing in ("superseded", "amended")
            if before.superseded:
                self._found.restored.append(new)
            elif old and not is_shown_as_reversal:
                self._found.standing_changed.append(Edit(old, new))
        if new.checked_on and new.checked_on != before.checked_on:
            self._found.checked.append(new)

    def _compare_links(self, before: CatalogDecision, new: CatalogDecision) -> None:
        """A standing can change without a link, where an ADR names no successor."""
        has_changed = before.standing != new.standing
        successors = self._gained(before.superseded_by, new.superseded_by)
        if successors or (has_changed and new.superseded):
            self._found.superseded.append(Reversal(new, successors))

        amenders = self._gained(before.amended_by, new.amended_by)
        is_newly_amended = has_changed and new.standing == "amended" and not before.superseded
        if amenders or is_newly_amended:
            self._found.amended.append(Reversal(new, amenders))

        plans = self._gained(before.proposed_changes, new.proposed_changes)
        if plans:
            self._found.proposed_changes.append(Reversal(new, plans))

    def _gained(self, before: Iterable[str], after: Iterable[str]) -> list[CatalogDecision]:
        """The links that are new. A link to a decision and one to its twin are the same."""
        known = {self._today(ref) for ref in before}
        gained = []
        for decision in map(self._later.linked, after):
            if decision.ref not in known and decision.twin not in known:
                gained.append(decision)
                known.add(decision.ref)
        return gained

    def _compare_marks(self) -> None:
        before = {}
        for mark in self._earlier.marks:
            before[_statement(mark, self._today(mark.ref), self._today(mark.other))] = mark
        after = {_statement(mark, mark.ref, mark.other): mark for mark in self._later.marks}
        self._found.marks_added = _only_in(after, before)
        self._found.marks_removed = _only_in(before, after)

    def _today(self, ref: str) -> str:
        """What an earlier reference has become: nothing, if its decision was removed."""
        if ref in self._earlier.decisions:
            return self._became.get(ref, "")
        return ref  # a capability's or a change's name


def _as_first_written(decision: CatalogDecision) -> CatalogDecision:
    """A new decision is compared with this, so that what has already happened to it shows."""
    return decision._replace(standing="in-force", superseded_by=(), amended_by=(), proposed_changes=(), checked_on=None)


_Statement = tuple[str, ...]


def _statement(mark: Mark, ref: str, other: str) -> _Statement:
    """What a mark says, wherever it is kept."""
    return mark.kind, ref, other, mark.why, mark.by, mark.date


def _only_in(marks: dict[_Statement, Mark], others: dict[_Statement, Mark]) -> list[Mark]:
    return [mark for statement, mark in marks.items() if statement not in others and mark.kind != "checked"]


def _written_capabilities(decision: CatalogDecision) -> list[str]:
    """As written, since archiving can create or retire a capability while no tag changes."""
    return sorted({tag.value for tag in decision.written.tags if tag.kind == "architectural"})
