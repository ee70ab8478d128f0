"""Finds the decision that a reference means."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property
from itertools import dropwhile
from typing import Self

from whydocs.model.catalog import Catalog, Change, Phase
from whydocs.model.config import Config
from whydocs.model.diagnostics import Problem
from whydocs.model.errors import did_you_mean
from whydocs.model.record_ids import RecordId, parse_id, without_ending
from whydocs.model.references import change_name, format_reference, parse_reference, phase_slug
from whydocs.resolve.namesakes import begun_by
from whydocs.resolve.record_index import RecordIndex, primary_first

_MOST_CHOICES = 20
_MOST_COMPARISONS = 20_000  # a suggestion compares with every known name, so only the first mistakes get one

_PROJECT_PREFIX = re.compile(r"(\w[\w.-]*):\s*(?!/)(.+)", re.S)  # api:add-cache#plan/D1
_RECORD_ID = re.compile(r"(?:ADR[- ]?|[A-Z]{2,}-(?:[A-Z]+-){0,3})\d{1,6}[a-z]?", re.I)  # ADR-7, adr 0004a, OPS-001
_LABEL = re.compile(r"[^\W_]{0,8}-?\d[\w.-]{0,10}|[A-Z]")  # 2a, D1.2, G1, B

# A phase's slug, or None for any phase, with a decision's number or its author's label.
_Target = tuple[str | None, int | str]


class ReferenceIndex:
    """`own_name` is what other projects call the one whose references have no prefix."""

    def __init__(self, changes: Iterable[Change], own_name: str | None = None, projects: Iterable[str] = ()) -> None:
        self._projects: dict[str | None, _ProjectIndex] = {name: _ProjectIndex() for name in projects}
        self._changes = {change.id: change for change in changes}
        for change in self._changes.values():
            if change.project not in self._projects:
                self._projects[change.project] = _ProjectIndex()
            self._projects[change.project].add(change)
        self._by_prefix: dict[str, str | None] = {name.casefold(): name for name in self._projects if name}
        if own_name:
            self._by_prefix[own_name.casefold()] = None
        self._targets: dict[str, dict[_Target, list[str]]] = {}
        self._comparisons = 0

    @classmethod
    def of(cls, catalog: Catalog) -> Self:
        """Knows all that a tag in this catalog may name, in a monorepo's other projects too."""
        changes = [*catalog.changes.values(), *catalog.changes_elsewhere.values()]
        return cls(changes, catalog.own_name, catalog.projects)

    def find(self, written: str, project: str | None = None, tag: str = "supersedes") -> str | Problem:
        """The full reference of the one decision that is meant. `project` is the one that it is written in.

        This is for references as whydocs prints them, so a change's id means that change alone.
        """
        return self._the_one(written, tag, self._candidates(written, project, _ProjectIndex.named))

    def find_written(
        self, written: str, project: str | None, tag: str, day: str | None = None, later: Iterable[str] = ()
    ) -> str | Problem:
        """For a tag, where a name may mean any change that had it by the `day` of writing, or else by today.

        The decisions in `later` did not exist yet. They count only if nothing else fits.
        """
        found = self._candidates(written, project, lambda index, name: index.named_on(day, name))
        if not isinstance(found, Problem) and len(set(map(_change_id, found))) > 1:
            unwritten = set(later)
            found = [ref for ref in found if ref not in unwritten] or found
        return self._the_one(written, tag, found)

    def find_for(self, written: str, change: Change, phase: Phase, holder: str, tag: str) -> str | Problem:
        """For a tag of the decision `holder`."""
        # A design or an ADR is edited after its date.
        day = phase.date if phase.source in ("session-log", "episode") else None
        later = dropwhile(lambda ref: ref != holder, _references(change))
        return self.find_written(written, change.project, tag, day or change.archived_on, later)

    def for_tag(self, ref: str) -> str:
        """The reference in a form that fits no other change."""
        change = self._changes.get(_change_id(ref))
        if change is None or not change.sure_names:
            return ref
        return f"{change.sure_names[-1]}#{ref.rpartition('#')[2]}"

    def _candidates(self, written: str, project: str | None, named: "_Lookup") -> list[str] | Problem:
        found = self._in_scope(written, project, named)
        if not isinstance(found, Problem) or found.code != "unknown-reference":
            return found
        # A forgotten prefix is likelier than a slip in the name.
        prefixed = (f"{name}:{written.strip()}" for name in self._projects if name and name != project)
        fitting = [each for each in prefixed if not isinstance(self._in_scope(each, project, named), Problem)]
        if not fitting:
            return found
        choices = " or ".join(f"'{each}'" for each in fitting[:_MOST_CHOICES])
        return Problem("unknown-reference", f"'{written}' is not in this project; did you mean {choices}?")

    def _in_scope(self, written: str, project: str | None, named: "_Lookup") -> list[str] | Problem:
        scope, local = self._scope(written.strip(), project)
        if not scope:
            return self._absent_project(written)
        if "#" in local:
            return self._in_changes(written, local, scope, named)
        return _records(written, local, scope)

    def _the_one(self, written: str, tag: str, found: list[str] | Problem) -> str | Problem:
        if isinstance(found, Problem):
            return found
        if len(found) == 1:
            return found[0]
        choices = " or ".join(f"`{tag}: {self.for_tag(candidate)}`" for candidate in found[:_MOST_CHOICES])
        return Problem("ambiguous-reference", f"'{written}' could mean {len(found)} decisions; write {choices}")

    def changes_named(self, written: str, project: str | None = None) -> list[Change]:
        scope, name = self._scope(written, project)
        return [change for index in scope for change in index.named(name)]

    def changes_meant(self, written: str) -> list[Change]:
        """Those that someone who types this name today may mean."""
        scope, name = self._scope(written, None)
        return [change for index in scope for change in index.named_on(None, name)]

    def _scope(self, written: str, project: str | None) -> tuple[list["_ProjectIndex"], str]:
        """The projects to look in, and the reference without its prefix. An unknown prefix gives no project."""
        if project in self._projects:
            own = [self._projects[project]]
        elif None in self._by_prefix.values() or not self._projects:
            own = [_ProjectIndex()]
        else:
            own = list(self._projects.values())  # from a monorepo's top, any project may be meant
        prefixed = _PROJECT_PREFIX.fullmatch(written)
        if prefixed is None:
            return own, written
        prefix = prefixed[1].casefold()
        if prefix in self._by_prefix:
            return [self._projects.get(self._by_prefix[prefix], _ProjectIndex())], prefixed[2]
        has_colon_in_its_name = any(index.named(written.partition("#")[0]) for index in own)
        names_a_decision = "#" in prefixed[2] or _as_id(prefixed[2])
        if has_colon_in_its_name or not names_a_decision:
            return own, written
        return [], written

    def _absent_project(self, written: str) -> Problem:
        name = written.strip().partition(":")[0]
        # A second folder of one name gives both projects longer names.
        namesakes = [known for known in self._by_prefix if known.endswith(f"-{name.casefold()}")]
        if len(namesakes) > 1:
            choices = " or ".join(f"'{known}:'" for known in sorted(namesakes))
            remedy = "or name the projects under [projects]"
            return Problem("ambiguous-reference", f"'{written}' could mean several projects; write {choices}, {remedy}")
        hint = did_you_mean(name.casefold(), self._by_prefix)
        return Problem("absent-project", f"'{written}' links nothing here: the project '{name}' is not there{hint}")

    def _in_changes(
        self, written: str, local: str, scope: list["_ProjectIndex"], named: "_Lookup"
    ) -> list[str] | Problem:
        name, _, target_text = unicodedata.normalize("NFC", local).rpartition("#")
        name = name.strip()
        target = _parse_target(local, target_text)
        if target is None or not name:
            return _not_a_reference(written)
        changes = [change for index in scope for change in named(index, name)]
        if not changes and "#" in name:
            return _not_a_reference(written)
        if not changes:
            hint = self._suggest(name.casefold(), (known for index in scope for known in index.by_id))
            hint = hint.replace("'?", f"#{target_text}'?")
            return Problem("unknown-reference", f"'{written}': there is no change '{name}'{hint}")
        found = [ref for change in changes for ref in self._targets_in(change).get(target, ())]
        if found:
            return found
        if any(_was_no_decision(change, target) for change in changes):
            message = f"'{written}' is a heading or a remark, and no decision; name the decisions that you mean"
            return Problem("not-a-decision", message)
        if isinstance(target[1], str) and not any(_has_labels(change) for change in changes):
            return _not_a_reference(written)
        hint = self._suggest(written, _references(changes[0]))
        return Problem("unknown-reference", f"'{written}': '{changes[0].id}' has no such decision{hint}")

    def _targets_in(self, change: Change) -> dict[_Target, list[str]]:
        if change.id not in self._targets:
            self._targets[change.id] = _by_target(change)
        return self._targets[change.id]

    def _suggest(self, written: str, known: Iterable[str]) -> str:
        if self._comparisons >= _MOST_COMPARISONS:
            return ""
        names = list(known)
        self._comparisons += len(names)
        return did_you_mean(written, names)


def declared_or_unknown(found: str | Problem, written: str, config: Config) -> str | Problem:
    """A project that is not here may as well be mistyped, unless the settings name it."""
    if not isinstance(found, Problem) or found.code != "absent-project":
        return found
    prefix = written.strip().partition(":")[0].casefold()
    if prefix in map(str.casefold, config.other_projects):
        return found
    return Problem("unknown-reference", f"{found.message} (list a project of another repository in other-projects)")


class _ProjectIndex:
    """One project's changes, under every name that a reference may give them."""

    def __init__(self) -> None:
        self.by_id: dict[str, Change] = {}
        self.records: list[Change] = []
        self._by_sure_name: dict[str, Change] = {}
        self._by_folder: defaultdict[str, list[Change]] = defaultdict(list)
        self._by_name: defaultdict[str, list[Change]] = defaultdict(list)

    def add(self, change: Change) -> None:
        self.by_id[_local_id(change).casefold()] = change
        for name in change.sure_names:
            self._by_sure_name[_local(name, change).casefold()] = change
        if change.kind == "adr":
            self.records.append(change)
            return
        folder = change.folder.rpartition("/")[2].casefold()
        self._by_folder[folder].append(change)
        self._by_name[change_name(folder)].append(change)

    @cached_property
    def by_record_id(self) -> RecordIndex:
        """Ask only once all changes are in."""
        return RecordIndex(self.records)

    def named(self, written: str) -> list[Change]:
        """By id, else by folder name, else by the name under another archive date."""
        name = written.casefold()
        if name in self.by_id:
            return [self.by_id[name]]
        if name in self._by_sure_name:
            return [self._by_sure_name[name]]
        return self._by_folder.get(name) or self._by_name.get(change_name(name), [])

    def named_on(self, day: str | None, written: str) -> list[Change]:
        """Those that the author of a tag may have meant on that day."""
        name = written.casefold()
        found = self._by_name.get(name) or self.named(name)
        if len(found) == 1 and found[0].id_by_folder and name in self.by_id:
            found = [*found, *self._numbered_so_by_folder(found[0], day)]
        return begun_by(day, found)

    def _numbered_so_by_folder(self, change: Change, day: str | None) -> list[Change]:
        """Stored tags may count namesakes by their folders. That order is known unless one was archived since."""
        namesakes = self._by_name[change_name(change.folder.rpartition("/")[2].casefold())]
        if day and any(day <= (other.archived_on or "") for other in namesakes):
            return []
        return [other for other in namesakes if other.id_by_folder == change.id]


_Lookup = Callable[[_ProjectIndex, str], list[Change]]


def _change_id(ref: str) -> str:
    return ref.rpartition("#")[0]


def _local_id(change: Change) -> str:
    return _local(change.id, change)


def _local(name: str, change: Change) -> str:
    return name.removeprefix(f"{change.project}:") if change.project else name


def _not_a_reference(written: str) -> Problem:
    forms = "<change>#D<n> or <change>#<phase>/D<n>"
    return Problem("invalid-reference", f"'{written}' is not a reference: write {forms}, one to a tag")


def _records(written: str, local: str, scope: list[_ProjectIndex]) -> list[str] | Problem:
    """The ADRs that an id or a path means."""
    records = [record for index in scope for record in index.records]
    if wanted := _as_id(local):
        found = primary_first([record for index in scope for record in index.by_record_id.with_id(wanted)])
        if not found:
            return Problem("unknown-reference", f"'{written}': no ADR has {_described(wanted)}")
    else:
        path = local.removeprefix("./").casefold()
        found = [record for record in records if path == record.folder.casefold()]
        found = found or primary_first([record for record in records if without_ending(path) in _paths_of(record)])
        if not found:
            return _not_a_reference(written)
    return [ref for record in found for ref in _references(record)]


def _as_id(text: str) -> RecordId | None:
    return parse_id(text[:-1].upper() + text[-1].lower()) if _RECORD_ID.fullmatch(text) else None


def _described(wanted: RecordId) -> str:
    return f"the id {wanted}" if wanted.prefix else f"the number {wanted.number}{wanted.letter}"


def _paths_of(record: Change) -> tuple[str, str]:
    return _local_id(record).casefold(), without_ending(record.folder).casefold()


def _parse_target(reference: str, text: str) -> _Target | None:
    if numbered := parse_reference(reference):
        return numbered.phase, numbered.number
    phase, _, label = text.strip().rpartition("/")
    if not _LABEL.fullmatch(label.strip()):
        return None
    return phase_slug(phase) if phase else None, _label_key(label)


def _label_key(label: str) -> str:
    """`D2a` and `2a` are one label."""
    key = label.strip().casefold()
    return key[1:] if key[:1] == "d" and key[1:2].isdigit() else key


def _was_no_decision(change: Change, target: _Target) -> bool:
    """Some headings and remarks hold a number, which stored tags may name."""
    slug, number = target
    for phase in change.phases:
        if phase.source == "session-log" and slug in (None, phase.slug, phase.former_slug):
            unused = change.documents[phase.path].facts.get("unused-numbers", [])
            if f"{phase.record.line}/{number}" in unused:
                return True
    design = change.documents.get(change.design or "")
    if design is None or slug not in (None, "design"):
        return False
    return str(number) in design.facts.get("unused-numbers", [])


def _has_labels(change: Change) -> bool:
    return any(decision.label for phase in change.phases for decision in phase.record.decisions)


def _references(change: Change) -> Iterator[str]:
    for phase in change.phases:
        for decision in phase.record.decisions:
            yield format_reference(change.id, phase.slug, decision.number)


def _by_target(change: Change) -> dict[_Target, list[str]]:
    """The decisions that each target may mean. A bare `#D<n>` has no phase, and means a design only without a log."""
    has_log = any(path.lower().endswith("/session-log.md") for path in change.documents)
    refs: defaultdict[_Target, list[str]] = defaultdict(list)
    # A decision of the second round of numbering makes no bare reference ambiguous.
    second_refs: defaultdict[_Target, list[str]] = defaultdict(list)
    for phase in change.phases:
        slugs = [phase.slug, phase.former_slug] if phase.former_slug else [phase.slug]
        for decision in phase.record.decisions:
            ref = format_reference(change.id, phase.slug, decision.number)
            targets: list[_Target] = [(slug, decision.number) for slug in slugs]
            if phase.source != "design" or not has_log:
                comes_second = decision.is_second_round or phase.record.is_second_round or not _is_usual(phase)
                (second_refs if comes_second else refs)[None, decision.number].append(ref)
            if decision.label:
                targets += [(slug, _label_key(decision.label)) for slug in (*slugs, None)]
            for target in targets:
                refs[target].append(ref)
    # Nor may it take over a bare reference to something that turned out to be no decision.
    free = {target: found for target, found in second_refs.items() if not _was_no_decision(change, target)}
    return free | refs


def _is_usual(phase: Phase) -> bool:
    return phase.source != "design" or phase.slug == "design"
