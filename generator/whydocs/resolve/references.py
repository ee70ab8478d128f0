"""Finds the decision that a reference means."""

from collections import defaultdict
from collections.abc import Iterable

from whydocs.model.catalog import Change
from whydocs.model.errors import did_you_mean
from whydocs.model.references import Reference, change_name, format_reference, parse_reference
from whydocs.resolve.capabilities import MAX_SUGGESTIONS, Problem


class ReferenceIndex:
    def __init__(self, changes: Iterable[Change]) -> None:
        self._by_id: dict[str, Change] = {}
        self._by_folder: defaultdict[str, list[Change]] = defaultdict(list)
        self._by_name: defaultdict[str, list[Change]] = defaultdict(list)
        self._numbers: dict[str, dict[int, dict[str, bool]]] = {}
        self._suggestions = 0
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
        candidates = [found for change in changes for found in self._matches(change, reference)]
        if len(candidates) == 1:
            return candidates[0]
        if candidates:
            choices = " or ".join(f"`supersedes: {candidate}`" for candidate in candidates[:20])
            return Problem(
                "ambiguous-reference", f"'{written}' could mean {len(candidates)} decisions; write {choices}"
            )
        hint = self._suggest(written, self._references(changes[0]))
        return Problem("unknown-reference", f"'{written}': '{changes[0].id}' has no such decision{hint}")

    def changes_named(self, written: str) -> list[Change]:
        """By id, else by folder name, else by the name under another archive date."""
        name = written.casefold()
        if name in self._by_id:
            return [self._by_id[name]]
        return self._by_folder.get(name) or self._by_name.get(change_name(name), [])

    def _matches(self, change: Change, reference: Reference) -> list[str]:
        if change.id not in self._numbers:
            self._numbers[change.id] = _phases_by_number(change)
        phases = self._numbers[change.id].get(reference.number, {})
        if reference.phase is None:
            slugs = [slug for slug, takes_bare in phases.items() if takes_bare]
        else:
            slugs = [reference.phase] if reference.phase in phases else []
        return [format_reference(change.id, slug, reference.number) for slug in slugs]

    def _references(self, change: Change) -> Iterable[str]:
        for phase in change.phases:
            yield from (format_reference(change.id, phase.slug, found.number) for found in phase.record.decisions)

    def _suggest(self, written: str, known: Iterable[str]) -> str:
        self._suggestions += 1
        return did_you_mean(written, known) if self._suggestions <= MAX_SUGGESTIONS else ""


def _phases_by_number(change: Change) -> dict[int, dict[str, bool]]:
    """For each number, the phases that have it, and whether a bare `#D<n>` may mean them."""
    has_log = any(path.lower().endswith("/session-log.md") for path in change.documents)
    numbers: defaultdict[int, dict[str, bool]] = defaultdict(dict)
    for phase in change.phases:
        for decision in phase.record.decisions:
            numbers[decision.number][phase.slug] = phase.source != "design" or not has_log
    return numbers
