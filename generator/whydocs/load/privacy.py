"""Works out what must not be published, and whether each `exclude` can be trusted to hide it."""

import os
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from whydocs.model.catalog import Catalog, Change
from whydocs.model.config import Project
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.errors import did_you_mean
from whydocs.model.layout import Layout
from whydocs.project import paths
from whydocs.project.config_file import place_of_setting
from whydocs.project.ignored import IgnoredFiles, top_of
from whydocs.project.members import member_names, publishes_ignored, settings_around
from whydocs.resolve.exclusion import excluded, matches, may_be_for_later, names_an_area


class Part(NamedTuple):
    """One project of a catalog."""

    project: Project
    layout: Layout
    changes: Sequence[Change]  # as the catalog spells them


def apply_exclusions(top: Project, parts: Sequence[Part]) -> frozenset[str]:
    """Notes each doubtful pattern in a layout. Returns the ids that settings outside the projects exclude."""
    every_change = [change for part in parts for change in part.changes]
    around: dict[Path, Project] = {}
    for part in parts:
        # The top's patterns cover every project.
        changes = every_change if part.project.root == top.root else part.changes
        part.layout.diagnostics += _doubts(part.project, changes, part.project, knows_all=True)
        around.update((outer.root, outer) for outer in settings_around(part.project) if outer.config.exclude)
        part.layout.consulted += map(str, paths.settings_files_around(part.project))
    excluded = set()
    for outer in around.values():
        excluded |= _apply_outer(top, outer, parts)
    return frozenset(excluded)


def _apply_outer(top: Project, outer: Project, parts: Sequence[Part]) -> set[str]:
    """Its patterns are written for ids and paths as they are seen from there."""
    names = member_names(outer)
    seen = {}
    for part in parts:
        name = names.get(part.project.root) or names.get(paths.archive_root(part.project).parent)
        for change in part.changes:
            folder = paths.relative(outer, top.root / change.folder)
            own_id = change.id.removeprefix(f"{change.project}:")
            its_id = f"{name}:{own_id}" if name else own_id
            if name or not folder.startswith("../"):
                seen[change.id] = change._replace(id=its_id, project=name, folder=folder)
    roots = {part.project.root for part in parts}
    if outer.root not in roots:
        knows_all = bool(names) and names.keys() <= roots
        parts[0].layout.diagnostics += _doubts(outer, list(seen.values()), parts[0].project, knows_all=knows_all)
    return {change_id for change_id, change in seen.items() if matches(change, outer.config.exclude)}


def _doubts(owner: Project, changes: Sequence[Change], reader: Project, *, knows_all: bool) -> Iterator[Diagnostic]:
    """`knows_all` says that no change which the owner's patterns could mean is missing from `changes`."""
    patterns = owner.config.exclude
    if not patterns:
        return
    file, line = place_of_setting(owner.root, "exclude")
    path = paths.relative(reader, owner.root / file)
    for pattern in patterns:
        matched = [change for change in changes if matches(change, [pattern])]
        if names_an_area(pattern, matched):
            message = f"'{pattern}' hides a change only until it is archived out of its area; name the changes instead"
            found = diagnose("area-exclude", line, message, path=path)
            may_have_left = any(change.archived and not matches(change, patterns) for change in changes)
            yield found if may_have_left else found._replace(severity="note")
        elif knows_all and not matched:
            hint = did_you_mean(pattern, (change.id for change in changes))
            found = diagnose("unused-exclude", line, f"'{pattern}' matches no change{hint}", path=path)
            yield found._replace(severity="note") if may_be_for_later(pattern) else found


def private_paths(
    top: Project, catalog: Catalog, found: Sequence[tuple[Project, Layout]]
) -> dict[Path, frozenset[str]]:
    """By each project's root: what git ignores, and the links that lead into an excluded change."""
    hidden_folders = [Path(os.path.abspath(top.root / each.folder)) for each in excluded(catalog, top.config.exclude)]
    repositories: dict[Path, IgnoredFiles] = {}
    private = {}
    for project, layout in found:
        own = _links_into(hidden_folders, project, layout)
        if not publishes_ignored(project):
            repository = top_of(project.root)
            ignored = repositories.setdefault(repository, IgnoredFiles(repository))
            own.update(_ignored_paths(project, layout, ignored))
        private[project.root] = frozenset(own)
    _, first_layout = found[0]
    for ignored in repositories.values():
        first_layout.consulted += sorted(ignored.consulted(has_found_any=any(private.values())))
    return private


def _ignored_paths(project: Project, layout: Layout, ignored: IgnoredFiles) -> Iterator[str]:
    """Of all that can leave a trace in the catalog. What lies behind a link has two places, and either counts."""
    files = {file.path for file in layout.files}
    files.update(filter(None, layout.specs.values()))
    for change in layout.changes:
        files.update(change.files.values(), change.delta_specs.values())
    root = str(project.root)
    links = tuple(f"{link}/" for link in layout.links)
    for path in files.union(layout.folders):
        place = os.path.normpath(f"{root}/{path}")
        is_ignored = ignored.holds(place)
        if f"{path}/".startswith(links):
            is_ignored |= ignored.holds(os.path.realpath(place))
        if is_ignored and (path in files or os.path.isdir(place)):
            yield path


def _links_into(hidden_folders: Sequence[Path], project: Project, layout: Layout) -> set[str]:
    """The links that would show a hidden change's files in a public place."""
    found = set()
    for link in layout.links:
        place = Path(os.path.abspath(project.root / link))
        target = Path(os.path.realpath(place))
        is_public = not any(map(place.is_relative_to, hidden_folders))
        if is_public and any(target.is_relative_to(os.path.realpath(folder)) for folder in hidden_folders):
            found.add(link)
    return found
