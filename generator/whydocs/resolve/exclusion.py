"""Takes the changes that `exclude` names out of a catalog."""

import re
from collections.abc import Sequence
from dataclasses import replace
from fnmatch import fnmatchcase

from whydocs.model.catalog import Catalog, Change
from whydocs.model.diagnostics import Diagnostic
from whydocs.model.references import change_name


def published(catalog: Catalog, patterns: Sequence[str]) -> Catalog:
    """What may be shown. A decision that a hidden one replaced stays superseded, with no successor named."""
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
    changes = {
        change.id: _without_files(change, folders) for change in catalog.changes.values() if change.id not in hidden
    }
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


def _matches(change: Change, patterns: Sequence[str]) -> bool:
    folder_name = change.folder.rpartition("/")[2]
    names = [name.casefold() for name in (change.id, change_name(folder_name), folder_name, change.folder)]
    tidied = (pattern.casefold().removeprefix("./").removesuffix("/**").rstrip("/") for pattern in patterns)
    return any(fnmatchcase(name, pattern) for pattern in tidied for name in names)


def _without_files(change: Change, folders: tuple[str, ...]) -> Change:
    if change.episode is None:
        return change
    files = [path for path in change.episode.get("changed_files", []) if not f"{path}/".startswith(folders)]
    return change._replace(episode={**change.episode, "changed_files": files})


def _without_names(found: Diagnostic, names: re.Pattern[str]) -> Diagnostic:
    if names.search(found.message):
        return found._replace(message="run 'whydocs lint' for the details", subject="")
    return found
