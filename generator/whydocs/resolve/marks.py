"""Finds the decision that each mark was written for. A mark follows its decision or lapses, and never hits another."""

from collections.abc import Iterable, Mapping

from whydocs.model.accounts import system_name
from whydocs.model.catalog import CatalogDecision, Change
from whydocs.model.diagnostics import Diagnostic, Problem
from whydocs.model.marks import PAIR_KINDS, Mark, opening_of, same_words, text_digest, title_of
from whydocs.model.references import format_reference
from whydocs.model.requirements import project_of
from whydocs.resolve.capabilities import CapabilityIndex
from whydocs.resolve.references import ReferenceIndex

_REVERSALS = ("superseded-by", "amended-by")


class MarkResolver:
    def __init__(
        self,
        decisions: Mapping[str, CatalogDecision],
        changes: Mapping[str, Change],
        references: ReferenceIndex,
        capabilities: Mapping[str | None, CapabilityIndex],
    ) -> None:
        self._decisions = decisions
        self._changes = changes
        self._renumbered = [change for change in changes.values() if change.id_by_folder]
        self._references = references
        self._capabilities = capabilities
        self.diagnostics: list[Diagnostic] = []
        self.without_successor: set[str] = set()  # decisions marked as reversed by one that is not found

    def resolve(self, mark: Mark, project: str | None) -> Mark | None:
        """The mark with today's full references. `project` is the one whose folder holds it."""
        if mark.kind == "explained":
            return mark._replace(ref=self._subject(mark.ref, project))
        if mark.kind == "abandoned":
            return self._about_change(mark, project)
        ref = self._decision(mark, mark.ref, mark.title, mark.opening, project)
        if ref is None:
            return None
        if mark.kind == "checked" and mark.digest and mark.digest != text_digest(self._decisions[ref]):
            return None
        other: str | None = ""
        if mark.kind in PAIR_KINDS:
            other = self._decision(mark, mark.other, mark.other_title, mark.other_opening, project)
        elif mark.kind == "capability":
            other = self._capability(mark, self._decisions[ref])
        if other is None:
            if mark.kind in _REVERSALS:
                self.without_successor.add(ref)
            return None
        if other == ref:
            code = "supersession-cycle" if mark.kind in _REVERSALS else "broken-mark"
            self._report(mark, Problem(code, f"{ref} is on both sides of the mark"))
            return None
        return mark._replace(ref=ref, other=other)

    def _subject(self, written: str, project: str | None) -> str:
        """Through its alias. The top keeps the marks on other repositories, with their prefix."""
        project = project_of(written) or project
        own_name = written.rpartition(":")[2]
        index = self._capabilities.get(project)
        return (index and index.real_name(own_name)) or system_name(project) + own_name

    def _about_change(self, mark: Mark, project: str | None) -> Mark | None:
        changes = self._references.changes_named(mark.ref, project)
        if len(changes) == 1:
            for change in self._with_former_holder(changes):
                if self._is_same_change(mark, change):
                    return mark._replace(ref=change.id)
            message = f"this mark was written for a change '{mark.ref}' with the decision '{mark.title}', which is gone"
            self._report(mark, Problem("stale-mark", message))
        elif changes:
            choices = " or ".join(change.id for change in changes)
            self._report(mark, Problem("ambiguous-reference", f"'{mark.ref}' could mean {choices}"))
        else:
            self._report(mark, Problem("stale-mark", f"there is no change '{mark.ref}'"))
        return None

    def _is_same_change(self, mark: Mark, change: Change) -> bool:
        """An abandoned change is often deleted, and its name used again."""
        return not mark.title or any(_has_text(decision, mark.title, "") for decision in self._decisions_in([change]))

    def _capability(self, mark: Mark, decision: CatalogDecision) -> str | None:
        found = self._capabilities[decision.project].find(mark.other)
        if isinstance(found, Problem):
            self._report(mark, found, mark.other)
            return None
        return found

    def _decision(self, mark: Mark, written: str, title: str, opening: str, project: str | None) -> str | None:
        # Nearly every mark holds a full reference, which needs no parsing.
        full = f"{project}:{written}" if project else written
        found = full if full in self._decisions else self._references.find(written, project)
        named = None if isinstance(found, Problem) else self._decisions[found]
        if isinstance(found, Problem) and (not title or found.code == "absent-project"):
            self._report(mark, found, written)
            return None
        if named and (not title or _has_text(named, title, opening)):
            return named.ref

        namesakes = self._namesakes(written, title, named, project)
        # An audit judged the rationale too, so its mark does not outlast a new one.
        if named and namesakes == [named] and mark.kind != "checked":
            return named.ref  # only its rationale was reworded
        moved = [decision for decision in namesakes if _has_text(decision, title, opening)]
        if len(moved) == 1:
            self._report(mark, Problem("moved-mark", f"'{title}' was {written} and is {moved[0].ref} now"), written)
            return moved[0].ref
        today = f"is '{title_of(named.title)}' now" if named else "is gone"
        message = f"this mark was written for '{title}', but {written} {today}; the mark does not count"
        self._report(mark, Problem("stale-mark", message), written)
        return None

    def _namesakes(
        self, written: str, title: str, named: CatalogDecision | None, project: str | None
    ) -> list[CatalogDecision]:
        """Those with this title, in the same change and the same kind of file. Elsewhere, it is another decision."""
        change_name, _, target = written.rpartition("#")
        changes = [self._changes[named.change]] if named else self._references.changes_named(change_name, project)
        in_design = named.phase.source == "design" if named else target.startswith("design")
        namesakes = []
        for decision in self._decisions_in(self._with_former_holder(changes)):
            if (decision.phase.source == "design") == in_design and same_words(title_of(decision.title), title):
                namesakes.append(decision)
        return namesakes

    def _with_former_holder(self, changes: list[Change]) -> list[Change]:
        """A stored mark may count the changes of one name by the order of their folders."""
        ids = {change.id for change in changes}
        return [*changes, *(other for other in self._renumbered if other.id_by_folder in ids and other.id not in ids)]

    def _decisions_in(self, changes: Iterable[Change]) -> Iterable[CatalogDecision]:
        for change in changes:
            for phase in change.phases:
                for written in phase.record.decisions:
                    yield self._decisions[format_reference(change.id, phase.slug, written.number)]

    def _report(self, mark: Mark, problem: Problem, subject: str = "") -> None:
        # A decision that was edited since it was judged is simply unchecked again.
        if mark.kind not in ("checked", "verified"):
            self.diagnostics.append(problem.at(mark.path, mark.line, subject))


def _has_text(decision: CatalogDecision, title: str, opening: str) -> bool:
    if decision.title != title and not same_words(title_of(decision.title), title):
        return False
    return decision.rationale.startswith(opening) or same_words(opening_of(decision.rationale), opening)


def without_overruled(marks: Iterable[Mark]) -> list[Mark]:
    """Where marks answer the same question, the last one counts. They come oldest first."""
    latest: dict[tuple[str, ...], Mark] = {}
    for mark in marks:
        question = _question(mark)
        latest.pop(question, None)
        latest[question] = mark
    return list(latest.values())


def _question(mark: Mark) -> tuple[str, ...]:
    if mark.kind in (*_REVERSALS, "not-reversed-by"):
        return "reversed", mark.ref, mark.other
    if mark.kind in ("twin", "not-twin"):
        return "twins", *sorted((mark.ref, mark.other))
    if mark.kind in ("routine", "lasting"):
        return "routine", mark.ref
    return mark.kind, mark.ref, mark.other
