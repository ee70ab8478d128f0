"""Which decisions belong on which capability's page, in docs/decisions/ and on the site."""

from collections import defaultdict
from collections.abc import Callable, Collection
from dataclasses import replace
from functools import cached_property

from whydocs.model.catalog import Catalog, CatalogDecision

Guess = Callable[[CatalogDecision], tuple[str, ...]]


def no_guess(_decision: CatalogDecision) -> tuple[str, ...]:
    return ()


def every_guess(decision: CatalogDecision) -> tuple[str, ...]:
    return () if decision.routine else decision.inferred_capabilities


def guess_for(sources: Collection[str]) -> Guess:
    if not sources:
        return no_guess
    return lambda decision: every_guess(decision) if decision.phase.source in sources else ()


def with_listed_capabilities(catalog: Catalog) -> Catalog:
    """An untagged decision's inferred capabilities become those that list it, so that pages, filters and JSON agree."""
    listing = Listing(catalog)
    decisions = dict(catalog.decisions)
    for ref, decision in catalog.decisions.items():
        if decision.capabilities:
            continue
        names = listing.capabilities_of(decision)
        if names != decision.inferred_capabilities and not decisions[decision.twin or ref].capabilities:
            decisions[ref] = decision._replace(inferred_capabilities=names)
    return replace(catalog, decisions=decisions)


class Listing:
    """A decision is listed under its capabilities and its twin's, and under those of what it changes.

    One that has none of these goes where `guess` says. Of two twins, only one is listed.
    """

    def __init__(self, catalog: Catalog, guess: Guess = every_guess, only_project: str | None = None) -> None:
        """With `only_project`, the result is what that project would find on its own."""
        self._catalog = catalog
        self._only_project = only_project
        self._decisions = catalog.decisions
        if only_project:
            self._decisions = {ref: each for ref, each in catalog.decisions.items() if each.project == only_project}
        self._pages: dict[str, tuple[str, ...]] = {}
        self._inferred: set[str] = set()
        self._place_tagged()
        self._place_successors()
        if guess is not no_guess:
            self._place_guessed(guess)
        if self._inferred:
            self._place_successors()

    @cached_property
    def by_capability(self) -> dict[str, list[CatalogDecision]]:
        """Each list is newest first."""
        groups = defaultdict(list)
        for ref, decision in self._decisions.items():
            if ref in self._pages and self.listed_form(decision) is decision:
                for name in self._pages[ref]:
                    groups[name].append(decision)
        return dict(groups)

    def capabilities_of(self, decision: CatalogDecision) -> tuple[str, ...]:
        """The pages that list it or its twin."""
        return self._pages.get(decision.ref, ())

    def is_inferred(self, decision: CatalogDecision) -> bool:
        """Whether it is on its pages only by a guess."""
        return decision.ref in self._inferred

    def listed_form(self, decision: CatalogDecision) -> CatalogDecision:
        """The decision itself, or the twin that is listed for it."""
        if decision.twin and decision.twin in self._decisions and self._catalog.is_repeat(decision):
            return self._decisions[decision.twin]
        return decision

    def _with_twin(self, decision: CatalogDecision) -> list[CatalogDecision]:
        twin = self._decisions.get(decision.twin or "")
        return [decision, twin] if twin else [decision]

    def _add(self, decision: CatalogDecision, names: tuple[str, ...]) -> None:
        if decision.ref in self._pages:
            names = tuple(dict.fromkeys(self._pages[decision.ref] + names))
        self._pages[decision.ref] = names
        if decision.twin and decision.twin in self._decisions:
            self._pages[decision.twin] = names

    def _place_tagged(self) -> None:
        own = {name for name, each in self._catalog.capabilities.items() if self._only_project in (None, each.project)}
        for decision in self._decisions.values():
            names = decision.capabilities
            if names and not own.issuperset(names):  # a tag may name another project's capability
                names = tuple(name for name in names if name in own)
            if names:
                self._add(decision, names)

    def _place_successors(self) -> None:
        """Follows the links from the listed decisions to the later ones that have no page yet."""
        settled = set(self._pages)
        waiting = [ref for ref in self._pages if _later_refs(self._decisions[ref])]
        while waiting:
            old = self._decisions[waiting.pop()]
            for ref in _later_refs(old):
                new = self._decisions.get(ref)
                if new is None or ref in settled or new.project != old.project:
                    continue
                if set(self._pages[old.ref]).issubset(self.capabilities_of(new)):
                    continue
                self._add(new, self._pages[old.ref])
                for form in self._with_twin(new):
                    waiting.append(form.ref)
                    if old.ref in self._inferred:
                        self._inferred.add(form.ref)

    def _place_guessed(self, guess: Guess) -> None:
        for decision in self._decisions.values():
            if decision.ref in self._pages or not decision.inferred_capabilities:
                continue
            forms = self._with_twin(decision)
            # A design says more than the log's line about it, so its guess is the better one.
            forms.sort(key=lambda form: form.phase.source != "design")
            if names := guess(forms[0]) or guess(forms[-1]):
                self._add(decision, names)
                self._inferred.update(form.ref for form in forms)


def _later_refs(decision: CatalogDecision) -> tuple[str, ...]:
    return decision.superseded_by + decision.amended_by + decision.proposed_changes
