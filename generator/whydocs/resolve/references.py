"""Finds the decision that a reference means."""

from collections import defaultdict
from collections.abc import Iterable
from itertools import chain, islice, takewhile

from whydocs.model.catalog import Change
from whydocs.model.errors import did_you_mean
from whydocs.model.references import Reference, change_name, format_reference, parse_reference
from whydocs.resolve.capabilities import Problem

_MOST_CHOICES = 20
_MOST_COMPARISONS = 20_000  # a suggestion compares with every known name, so only the first mistakes get one


class ReferenceIndex:
    def __init__(self, changes: Iterable[Change]) -> None:
        self._by_id: dict[str, Change] = {}
        self._by_folder: defaultdict[str, list[Change]] = defaultdict(list)
        self._by_name: defaultdict[str, list[Change]] = defaultdict(list)
        self._numbers: dict[str, dict[tuple[str | None, int], list[str]]] = {}
        self._comparisons = 0
        for change in changes:
            folder = change.folder.rpartition("/")[2].casefold()
            self._by_id[change.id.casefold()] = change
            self._by_folder[folder].append(change)
            self._by_name[change_name(folder)].append(change)

    def find(self, written: str) -> str | Problem:
        """The full reference of the one decision that is meant."""
        reference = parse_reference(written)
        if reference is None:
            forms = "<change>#D<n> or <change>#<phase>/D<n>"
            return Problem("invalid-reference", f"'{written}' is not a reference: write {forms}, one to a tag")
        changes = self.changes_named(reference.change)
        if not changes:
            hint = self._suggest(reference.change.casefold(), self._by_id)
            hint = hint.replace("'?", f"#{written.rpartition('#')[2]}'?")
            return Problem("unknown-reference", f"'{written}': there is no change '{reference.change}'{hint}")
        matches = [self._matches(change, reference) for change in changes]
        count, candidates = sum(map(len, matches)), chain.from_iterable(matches)
        if count == 1:
            return next(candidates)
        if count:
            choices = " or ".join(f"`supersedes: {candidate}`" for candidate in islice(candidates, _MOST_CHOICES))
            return Problem("ambiguous-reference", f"'{written}' could mean {count} decisions; write {choices}")
        hint = self._suggest(written, self._references(changes[0]))
        return Problem("unknown-reference", f"'{written}': '{changes[0].id}' has no such decision{hint}")

    def find_for(self, written: str, change: Change, successor: str) -> str | Problem:
        """Like `find`. In a change that reuses an earlier one's name, its author may mean either by that name."""
        found = self.find(written)
        name, _, target = written.rpartition("#")
        if isinstance(found, Problem) or not change.id.casefold().startswith(f"{name.strip().casefold()}--"):
            return found
        own = self.find(f"{change.id}#{target}")
        if isinstance(own, Problem) or own not in takewhile(lambda ref: ref != successor, self._references(change)):
            return found
        dated = self.changes_named(name.strip())[0].folder.rpartition("/")[2]
        choices = f"`supersedes: {own}` or `supersedes: {dated}#{found.rpartition('#')[2]}`"
        return Problem("ambiguous-reference", f"'{written}' could mean this change or an earlier one; write {choices}")

    def changes_named(self, written: str) -> list[Change]:
        """By id, else by folder name, else by the name under another archive date."""
        name = written.casefold()
        if name in self._by_id:
            return [self._by_id[name]]
        return self._by_folder.get(name) or self._by_name.get(change_name(name), [])

    def _matches(self, change: Change, reference: Reference) -> list[str]:
        if change.id not in self._numbers:
            self._numbers[change.id] = _by_phase_and_number(change)
        return self._numbers[change.id].get((reference.phase, reference.number), [])

    def _references(self, change: Change) -> Iterable[str]:
        for phase in change.phases:
            yield from (format_reference(change.id, phase.slug, found.number) for found in phase.record.decisions)

    def _suggest(self, written: str, known: Iterable[str]) -> str:
        if self._comparisons >= _MOST_COMPARISONS:
            return ""
        names = list(known)
        self._comparisons += len(names)
        return did_you_mean(written, names)


def _by_phase_and_number(change: Change) -> dict[tuple[str | None, int], list[str]]:
    """The decisions that each target may mean. A bare `#D<n>` has no phase, and means a design only without a log."""
    has_log = any(path.lower().endswith("/session-log.md") for path in change.documents)
    numbers: defaultdict[tuple[str | None, int], list[str]] = defaultdict(list)
    for phase in change.phases:
        for decision in phase.record.decisions:
            ref = format_reference(change.id, phase.slug, decision.number)
            numbers[phase.slug, decision.number].append(ref)
            if phase.source != "design" or not has_log:
                numbers[None, decision.number].append(ref)
    return numbers
