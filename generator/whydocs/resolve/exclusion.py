"""Takes the changes that `exclude` names out of a catalog."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from whydocs.model.accounts import Account, system_name
from whydocs.model.catalog import Capability, Catalog, CatalogDecision, Change
from whydocs.model.diagnostics import RULES, Diagnostic
from whydocs.model.errors import UsageError
from whydocs.model.marks import Mark
from whydocs.model.references import change_name
from whydocs.model.requirements import Requirement
from whydocs.system.notices import warn_once

# What people write around a change's path: "./", a closing "/" or "/**", or one of its files.
_PATTERN_ENDS = re.compile(r"^\.?/|/(?:\*\*|session-log\.md|design\.md)?$")
_AREAS = re.compile(r"(?<=changes/).+/")  # in openspec/changes/backend/add-cache, "backend/"
# backend/*, or openspec/changes/backend/fix-*
_IN_AN_AREA = re.compile(r"(?:^|changes/)(?!(?:changes|archive|openspec|adrs?|decisions|\*+)/)[^/]+/[^/]+$")

ABOUT_PATTERNS = ("unused-exclude", "area-exclude")


def published(catalog: Catalog, patterns: Sequence[str]) -> Catalog:
    """What may be shown. A decision that a hidden one replaced stays superseded, with no successor named.

    What git ignores has no effect at all, since another clone must give the same pages.
    """
    _check_patterns(catalog)
    if catalog.shared is not None:
        _explain_absence(catalog, catalog.shared)
        catalog = catalog.shared
    # A pattern may give away what it is meant to hide.
    diagnostics = tuple(found for found in catalog.diagnostics if found.code not in ABOUT_PATTERNS)
    return without_changes(replace(catalog, diagnostics=diagnostics), excluded(catalog, patterns))


def excluded(catalog: Catalog, patterns: Sequence[str]) -> list[Change]:
    """Where there are several projects, each one's own `exclude` counts beside these patterns."""
    own_patterns = {name: member.project.config.exclude for name, member in catalog.projects.items()}
    hidden = []
    for change in catalog.changes.values():
        its_patterns = [*patterns, *own_patterns.get(change.project or "", ())]
        if change.id in catalog.excluded_by_top or matches(change, its_patterns):
            hidden.append(change)
    return hidden


def _check_patterns(catalog: Catalog) -> None:
    for found in catalog.diagnostics:
        if found.code in ABOUT_PATTERNS and found.severity != "note":
            consequence = "Nothing is published while 'exclude' may miss what it is meant to hide"
            raise UsageError(f"{found.path}:{found.line}: {found.message}\n{consequence}. {RULES[found.code].fix}")


def _explain_absence(whole: Catalog, shared: Catalog) -> None:
    remedy = "to use them all the same, set publish-ignored = true in whydocs.toml"
    if whole.decisions and not shared.decisions:
        warn_once(f"git ignores every file that holds a decision, so none is published or audited; {remedy}")
    elif whole.marks and not shared.marks and len(whole.decisions) == len(shared.decisions):
        warn_once(f"git ignores the marks, so they count for nothing that is published or audited; {remedy}")


def may_be_for_later(pattern: str) -> bool:
    return any(wildcard in _tidied(pattern) for wildcard in "*?[")


def names_an_area(pattern: str, matched: Sequence[Change]) -> bool:
    """Archiving moves a change out of its area, and leaves no trace of where it was."""
    if _IN_AN_AREA.search(_tidied(pattern)) and not matched:
        return True
    for change in matched:
        if change.kind not in ("change", "area") or change.archived:
            continue
        is_empty = not (change.documents or change.proposal or change.task_files or change.delta_specs)
        outside = change._replace(folder=_AREAS.sub("", change.folder))
        if change.kind == "area" or is_empty or not matches(outside, [pattern]):
            return True
    return False


def matches(change: Change, patterns: Sequence[str]) -> bool:
    """A path matches from any folder on, and as it was before archiving, so that archiving publishes nothing."""
    if not patterns:
        return False
    parent, _, folder_name = change.folder.rpartition("/")
    before_archiving = f"{parent.removesuffix('/archive')}/{change_name(folder_name)}"
    ids = [change.id, change.id_by_folder or change.id]
    names = [*ids, *(each.removeprefix(f"{change.project}:") for each in ids)]
    for path in (change.folder, before_archiving):
        parts = path.split("/")
        names += ["/".join(parts[start:]) for start in range(len(parts))]
    return any(fnmatchcase(name.casefold(), pattern) for pattern in map(_tidied, patterns) for name in names)


def _tidied(pattern: str) -> str:
    return _PATTERN_ENDS.sub("", pattern.casefold().replace("\\", "/"))


def without_changes(catalog: Catalog, named: Collection[Change]) -> Catalog:
    """The catalog with no trace of these changes, or of what lies in their folders."""
    if not named:
        return catalog
    hidden = _Hidden(catalog, named)
    changes = {}
    for change in catalog.changes.values():
        if change.id not in hidden.ids:
            changes[change.id] = hidden.tidy_change(change)
    decisions = hidden.tidy_decisions(catalog.decisions)
    capabilities = _capabilities_in_use(catalog, changes.values(), decisions.values(), hidden)
    secret_names = [*hidden.ids, *hidden.folder_names, *catalog.capabilities.keys() - capabilities.keys()]
    return replace(
        catalog,
        changes=changes,
        decisions={ref: _inferred_among(each, capabilities) for ref, each in decisions.items()},
        requirements={name: hidden.tidy_requirements(own) for name, own in catalog.requirements.items()},
        accounts=hidden.tidy_accounts(catalog.accounts),
        elsewhere=hidden.tidy_decisions(catalog.elsewhere),
        capabilities=capabilities,
        marks=hidden.tidy_marks(catalog.marks),
        diagnostics=_tidy_diagnostics(catalog.diagnostics, hidden, secret_names),
    )


def subjects_concerned(catalog: Catalog, change_ids: Collection[str]) -> set[str]:
    """Those whose account could tell from the code what these changes did. One that names none may concern any."""
    named = {change_id: set(catalog.changes[change_id].delta_capabilities) for change_id in change_ids}
    subjects: set[str] = set()
    for decision in catalog.decisions.values():
        if decision.change in named:
            named[decision.change].update(decision.capabilities)
            subjects.update(decision.inferred_capabilities)
    for change_id, names in named.items():
        project = catalog.changes[change_id].project
        subjects.add(system_name(project))
        subjects.update(names or (each.name for each in catalog.capabilities.values() if each.project == project))
    return subjects


class _Hidden:
    def __init__(self, catalog: Catalog, named: Collection[Change]) -> None:
        self._folders = {change.folder for change in named}
        changes = [change for change in catalog.changes.values() if self.holds(change.folder)]
        self.ids = {change.id for change in changes}
        self._refs = {ref for ref, decision in catalog.decisions.items() if decision.change in self.ids}
        self._subjects = subjects_concerned(catalog, self.ids)
        self.folder_names = {change_name(change.folder.rpartition("/")[2]) for change in changes}
        any_name = "|".join(map(re.escape, self.folder_names))
        # A whole name, also after an archive's date.
        self._mention = re.compile(rf"(?:(?<![\w-])|(?<=\d\d-))(?:{any_name})(?![\w-])")

    def holds(self, path: str) -> bool:
        while path.strip("/"):
            if path in self._folders:
                return True
            path = posixpath.dirname(path)
        return False

    def tidy_decisions(self, decisions: Mapping[str, CatalogDecision]) -> dict[str, CatalogDecision]:
        shown = {}
        for ref, decision in decisions.items():
            if ref in self._refs:
                continue
            shown[ref] = decision._replace(
                supersedes=self._visible(decision.supersedes),
                amends=self._visible(decision.amends),
                superseded_by=self._visible(decision.superseded_by),
                amended_by=self._visible(decision.amended_by),
                proposed_changes=self._visible(decision.proposed_changes),
                holds_now=self._visible(decision.holds_now),
                doubted_by=self._visible(decision.doubted_by),
                twin=None if decision.twin in self._refs else decision.twin,
                marks=self.tidy_marks(decision.marks),
                reason=self._tidy_sentence(decision.reason) if decision.verification else decision.reason,
                verification=decision.verification and decision.verification.reworded(self._tidy_sentence),
            )
        return shown

    def tidy_requirements(self, requirements: Iterable[Requirement]) -> tuple[Requirement, ...]:
        """One whose text is from a hidden change would publish that change's words."""
        shown = []
        for each in requirements:
            if each.worded_by not in self.ids:
                changes = tuple(change for change in each.changes if change not in self.ids)
                open_changes = tuple(change for change in each.open_changes if change not in self.ids)
                tidy = self._withhold if each.capability in self._subjects else self._tidy_sentence
                verification = each.verification and each.verification.reworded(tidy)
                shown.append(each._replace(changes=changes, open_changes=open_changes, verification=verification))
        return tuple(shown)

    def tidy_accounts(self, accounts: Mapping[str, Account]) -> dict[str, Account]:
        shown = {}
        for subject, account in accounts.items():
            if subject not in self._subjects:
                shown[subject] = account.each(lambda found: found.reworded(self._tidy_sentence))
        return shown

    def tidy_marks(self, marks: Iterable[Mark]) -> tuple[Mark, ...]:
        shown = []
        for mark in marks:
            if mark.ref in self._refs or mark.ref in self.ids or mark.other in self._refs:
                continue
            shown.append(mark._replace(why="") if self._mention.search(mark.why) else mark)
        return tuple(shown)

    def tidy_change(self, change: Change) -> Change:
        """An episode lists files and commits by itself, and nobody chose to name a hidden change there."""
        if change.episode is None:
            return change._replace(marks=self.tidy_marks(change.marks)) if change.marks else change
        (phase,) = change.phases
        sections = []
        for section in phase.record.sections:
            entries = [entry for entry in section.entries if entry.value or not self._mention.search(entry.text)]
            sections.append(section._replace(entries=entries))
        facts = dict(change.episode)
        facts["changed_files"] = [path for path in facts.get("changed_files", []) if not self._mention.search(path)]
        if self._mention.search(str(facts.get("branch", ""))):
            del facts["branch"]
        phase = phase._replace(record=replace(phase.record, sections=sections))
        return change._replace(episode=facts, phases=(phase,))

    def _tidy_sentence(self, sentence: str) -> str:
        """A judge reads the whole repository, and may name a hidden change."""
        return self._mention.sub("…", sentence)

    def _withhold(self, sentence: str) -> str:
        return sentence and "What the code does is not published."

    def _visible(self, refs: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(ref for ref in refs if ref not in self._refs)


def _inferred_among(decision: CatalogDecision, capabilities: Collection[str]) -> CatalogDecision:
    """It may have taken a capability from a hidden decision that it replaces."""
    known = tuple(name for name in decision.inferred_capabilities if name in capabilities)
    return decision._replace(inferred_capabilities=known)


def _capabilities_in_use(
    catalog: Catalog, changes: Iterable[Change], decisions: Iterable[CatalogDecision], hidden: _Hidden
) -> dict[str, Capability]:
    """A capability that only hidden changes know is hidden with them."""
    used = {name for decision in decisions for name in decision.capabilities}
    used.update(name for change in changes for name in change.delta_capabilities)
    capabilities = {}
    for name, capability in catalog.capabilities.items():
        if name in used or not (capability.proposed or capability.retired):
            is_spec_hidden = hidden.holds(capability.spec or "")
            capabilities[name] = capability._replace(spec=None) if is_spec_hidden else capability
    return capabilities


def _tidy_diagnostics(
    diagnostics: Iterable[Diagnostic], hidden: _Hidden, secret_names: Iterable[str]
) -> tuple[Diagnostic, ...]:
    secret_name = re.compile("|".join(map(re.escape, secret_names)), re.I)
    shown = []
    for found in diagnostics:
        if hidden.holds(found.path):
            continue
        if secret_name.search(found.message):
            found = found._replace(message="run 'whydocs lint' for the details", subject="")
        shown.append(found)
    return tuple(shown)
