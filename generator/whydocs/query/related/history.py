"""When git first saw a change, and whose requirements it modifies."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from whydocs.model.catalog import Catalog, Change
from whydocs.model.config import Project
from whydocs.model.references import change_name
from whydocs.store import Shelf, key_of
from whydocs.system.checkout import file_history, head_of


class FirstCommit(NamedTuple):
    number: int  # among the commits that added decisions; 0 may have imported many old changes at once
    day: str


@dataclass(frozen=True)
class History:
    first_commits: Mapping[str, FirstCommit] = field(default_factory=dict)  # by a change's id
    # By a change's id and then by another's: a requirement that the first modifies or removes, and the other added.
    modifies: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


def read_history(project: Project, catalog: Catalog, shelf: Shelf | None = None) -> History:
    changes = [change for change in catalog.changes.values() if change.phases]
    head = head_of(project.root) if _needs_git(changes) else None
    has_history = head is not None and not head.is_shallow

    def build() -> History:
        return History(_first_commits(project, changes) if has_history else {}, _modified_requirements(changes))

    key = key_of(catalog.digest, [change.id for change in changes], head)
    return shelf.get("history", key, History, build) if shelf else build()


def states_its_start(change: Change) -> bool:
    """A design with no date of its own carries the day of archiving, which is its end."""
    for phase in change.phases:
        if phase.date and (phase.source != "design" or phase.date != change.archived_on):
            return True
    return False


def _needs_git(changes: list[Change]) -> bool:
    days = [change.date for change in changes]
    return len(set(days)) < len(days) or not all(map(states_its_start, changes))


def _first_commits(project: Project, changes: list[Change]) -> dict[str, FirstCommit]:
    # Archiving moves a change, so the search starts above the archive and goes by the folder's name.
    folders = {change.folder.rpartition("/")[0].removesuffix("/archive") or "." for change in changes}
    inside = sorted(folder for folder in folders if not folder.startswith("../"))
    first_seen: dict[str, FirstCommit] = {}
    for number, found in enumerate(file_history(project.root, "HEAD", inside, "--no-renames", "--diff-filter=A")):
        for part in {part for _, _, path in found.changes for part in path.split("/")}:
            first_seen.setdefault(change_name(part), FirstCommit(number, found.day))
    names = Counter(_name(change) for change in changes)
    # A name that several changes have had says nothing about any one of them.
    known = [change for change in changes if names[_name(change)] == 1 and _name(change) in first_seen]
    return {change.id: first_seen[_name(change)] for change in known}


def _name(change: Change) -> str:
    return change_name(change.folder.rpartition("/")[2])


def _modified_requirements(changes: list[Change]) -> dict[str, dict[str, str]]:
    added_by: dict[tuple[str, str], str] = {}
    modified = []
    for change in changes:
        for capability, edit in change.requirement_edits():
            if edit.operation == "added":
                added_by[capability, edit.name] = change.id
            elif edit.operation in ("modified", "removed"):
                modified.append((change.id, capability, edit.name))
    modifies: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for change_id, capability, name in modified:
        author = added_by.get((capability, name), change_id)
        if author != change_id:
            modifies[change_id].setdefault(author, name)
    return modifies
