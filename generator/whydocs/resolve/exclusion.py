"""Takes the changes that `exclude` names out of a catalog."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from whydocs.model.catalog import Catalog, Change
from whydocs.model.diagnostics import Diagnostic
from whydocs.model.references import change_name

_PATTERN_ENDS = re.compile(r"^\.?/|/(?:\*\*|session-log\.md|design\.md)?$")


def published(catalog: Catalog, patterns: Sequence[str]) -> Catalog:
    """What may be shown. A decision that a hidden one replaced stays superseded, with no successor named."""
    if patterns:  # a pattern may give away what it is meant to hide
        kept = tuple(found for found in catalog.diagnostics if found.code != "unused-exclude")
        catalog = replace(catalog, diagnostics=kept)
    hidden = {change.id: change for change in catalog.changes.values() if patterns and _matches(change, patterns)}
    if not hidden:
        return catalog
    folders = tuple(f"{change.folder}/" for change in hidden.values())

    def is_shown(path: str) -> bool:
        return not f"{path}/".startswith(folders)

    def visible(refs: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(ref for ref in refs if catalog.decisions[ref].change not in hidden)

    decisions = {
        ref: decision._replace(
            supersedes=visible(decision.supersedes),
            superseded_by=visible(decision.superseded_by),
            holds_now=visible(decision.holds_now),
        )
        for ref, decision in catalog.decisions.items()
        if decision.change not in hidden
    }
    folder_names = (change_name(change.folder.rpartition("/")[2]) for change in hidden.values())
    mention = re.compile(rf"(?:(?<![\w-])|(?<=\d\d-))(?:{'|'.join(map(re.escape, folder_names))})(?![\w-])")
    shown = (change for change in catalog.changes.values() if change.id not in hidden)
    changes = {change.id: _without_mentions(change, mention) for change in shown}
    used = {name for decision in decisions.values() for name in decision.capabilities}
    used.update(name for change in changes.values() for name in change.delta_capabilities)
    capabilities = {
        name: capability if is_shown(capability.spec or "") else capability._replace(spec=None)
        for name, capability in catalog.capabilities.items()
        if not capability.proposed or name in used
    }
    names = re.compile("|".join(map(re.escape, [*hidden, *catalog.capabilities.keys() - capabilities.keys()])), re.I)
    diagnostics = tuple(_without_names(found, names) for found in catalog.diagnostics if is_shown(found.path))
    return replace(catalog, changes=changes, decisions=decisions, capabilities=capabilities, diagnostics=diagnostics)


def unused_patterns(catalog: Catalog, patterns: Sequence[str]) -> list[str]:
    changes = catalog.changes.values()
    return [pattern for pattern in patterns if not any(_matches(change, [pattern]) for change in changes)]


def _matches(change: Change, patterns: Sequence[str]) -> bool:
    """A path matches from any folder on, and as it was before archiving, so that archiving publishes nothing."""
    parent, _, folder_name = change.folder.rpartition("/")
    paths = (change.folder, f"{parent.removesuffix('/archive')}/{change_name(folder_name)}")
    parts = [path.casefold().split("/") for path in paths]
    names = [change.id.casefold(), *("/".join(path[start:]) for path in parts for start in range(len(path)))]
    tidied = (_PATTERN_ENDS.sub("", pattern.casefold().replace("\\", "/")) for pattern in patterns)
    return any(fnmatchcase(name, pattern) for pattern in tidied for name in names)


def _without_mentions(change: Change, hidden: re.Pattern[str]) -> Change:
    """An episode lists files and commits by itself, and nobody chose to name a hidden change there."""
    if change.episode is None:
        return change
    files = [path for path in change.episode.get("changed_files", []) if not hidden.search(path)]
    (phase,) = change.phases
    sections = [
        section._replace(entries=[entry for entry in section.entries if entry.value or not hidden.search(entry.text)])
        for section in phase.record.sections
    ]
    phase = phase._replace(record=replace(phase.record, sections=sections))
    facts = {key: value for key, value in change.episode.items() if key != "branch" or not hidden.search(str(value))}
    return change._replace(episode={**facts, "changed_files": files}, phases=(phase,))


def _without_names(found: Diagnostic, names: re.Pattern[str]) -> Diagnostic:
    if names.search(found.message):
        return found._replace(message="run 'whydocs lint' for the details", subject="")
    return found
