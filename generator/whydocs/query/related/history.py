"""What the catalog does not hold about a change: when git first saw it, and which requirements it touches."""

import re
import time
from collections import Counter, defaultdict
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from whydocs.model.catalog import Catalog, Change
from whydocs.model.config import Project
from whydocs.model.errors import FileError
from whydocs.model.references import change_name
from whydocs.store import Shelf, key_of
from whydocs.store.snapshot import Snapshot
from whydocs.system.files import decode, read_bytes
from whydocs.system.git import try_git

# "## MODIFIED Requirements", or "### Requirement: Cache expiry"
_DELTA_HEADING = re.compile(
    r"^## +(?P<operation>\w+) +Requirements|^### +Requirement: *(?P<name>.*\S)", re.IGNORECASE | re.MULTILINE
)


class FirstCommit(NamedTuple):
    number: int  # among the commits that added decisions; 0 may have imported many old changes at once
    day: str


@dataclass(frozen=True)
class History:
    first_commits: Mapping[str, FirstCommit] = field(default_factory=dict)  # by a change's id
    # By a change's id and then by another's: a requirement that the first modifies or removes, and the other added.
    modifies: Mapping[str, Mapping[str, str]] = field(default_factory=dict)


class _Kept(NamedTuple):
    delta_specs: Snapshot
    history: History


def read_history(project: Project, catalog: Catalog, shelf: Shelf | None = None) -> History:
    changes = [change for change in catalog.changes.values() if change.phases]
    head = try_git(project.root, "rev-parse", "--is-shallow-repository", "HEAD") if _needs_git(changes) else None
    key = key_of(catalog.digest, [change.id for change in changes], head)
    kept = shelf.read("history", _Kept, key) if shelf else None
    if kept and kept.delta_specs.is_current():
        return kept.history
    began = time.time_ns()
    has_history = head is not None and head.startswith("false")
    history = History(_first_commits(project, changes) if has_history else {}, _modified_requirements(project, changes))
    if shelf:
        delta_specs = [project.root / path for change in changes for path in change.delta_specs]
        shelf.write("history", _Kept(Snapshot.take(delta_specs, began), history), key)
    return history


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
    options = ("--reverse", "--diff-filter=A", "--no-renames", "--name-only", "--format=%x01%as", "-z")
    log = try_git(project.root, "--literal-pathspecs", "log", *options, "--", *inside) if inside else None
    first_seen: dict[str, FirstCommit] = {}
    for number, commit in enumerate((log or "").split("\x01")[1:]):
        day, _, paths = commit.partition("\0")
        for part in set(paths.replace("\0", "/").split("/")):
            first_seen.setdefault(change_name(part.strip()), FirstCommit(number, day))
    names = Counter(_name(change) for change in changes)
    # A name that several changes have had says nothing about any one of them.
    known = [change for change in changes if names[_name(change)] == 1 and _name(change) in first_seen]
    return {change.id: first_seen[_name(change)] for change in known}


def _name(change: Change) -> str:
    return change_name(change.folder.rpartition("/")[2])


def _modified_requirements(project: Project, changes: list[Change]) -> dict[str, dict[str, str]]:
    from whydocs.secrets.sanitize import sanitize  # delta specs do not pass through the readers, which redact

    added_by: dict[tuple[str | None, str, str], str] = {}
    modified = []
    for change in changes:
        for path in change.delta_specs:
            capability = path.rpartition("/specs/")[2]
            for operation, name in _requirements(project, path):
                requirement = (change.project, capability, name.casefold())
                if operation == "added":
                    added_by[requirement] = change.id
                elif operation in ("modified", "removed"):
                    modified.append((change.id, requirement, name))
    modifies: defaultdict[str, dict[str, str]] = defaultdict(dict)
    for change_id, requirement, name in modified:
        author = added_by.get(requirement, change_id)
        if author != change_id:
            modifies[change_id].setdefault(author, sanitize(name).text)
    return modifies


def _requirements(project: Project, path: str) -> list[tuple[str, str]]:
    """Each requirement's name, after what the delta spec does to it."""
    try:
        text = decode(read_bytes(f"{project.root}/{path}"), path)
    except FileError:
        return []  # one clue fewer
    requirements = []
    operation = ""
    for heading in _DELTA_HEADING.finditer(text):
        if heading["operation"]:
            operation = heading["operation"].lower()
        else:
            requirements.append((operation, heading["name"]))
    return requirements
