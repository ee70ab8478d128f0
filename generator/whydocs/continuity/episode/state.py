"""The open episode: one JSON file for each worktree, which no commit can pick up."""

import json
import os
from dataclasses import asdict, dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from whydocs.model.config import Project
from whydocs.model.errors import FileError
from whydocs.project.config_file import read_config
from whydocs.project.settings import find_root, open_project
from whydocs.system.checkout import common_directory, git_directory, main_checkout, work_tree
from whydocs.system.files import write_atomically

STATE_FILE = "episode.json"
# In the common git directory. A linked worktree's own is deleted with it, and would take the notes along.
WORKTREE_STATES = "whydocs/worktrees"


@dataclass
class Baseline:
    """The checkout at the start."""

    branch: str
    head: str | None
    tips: list[str]  # of all branches: what they hold is older than the episode
    uncommitted: dict[str, list[int]]  # each file's size and time
    last_move: str  # the newest line of HEAD's reflog


@dataclass
class Note:
    kind: str  # checkpoint, decision or question
    text: str
    why: str = ""
    tags: list[list[str]] = field(default_factory=list)  # each a kind and a value


@dataclass
class Episode:
    id: str
    started_at: str
    project: str  # from the top of the work tree, which may hold several
    baseline: Baseline | None  # None where git had no answer
    title: str = ""
    worker: str = ""
    owner: str = ""  # the agent's session, where a hook started the episode
    notes: list[Note] = field(default_factory=list)
    record: str = ""  # set just before the record is written, so that a close cut short never writes a second one

    def notes_of(self, kind: str) -> list[Note]:
        return [note for note in self.notes if note.kind == kind]


class Workspace(NamedTuple):
    top: Path  # of the work tree, or the project's root where there is no repository
    folder: Path  # holds the state; every writer locks it
    is_removed: bool = False  # its worktree is gone, and `top` is another of the same repository

    def load(self) -> Episode | None:
        file = self.folder / STATE_FILE
        try:
            saved = json.loads(file.read_bytes())
            if saved["baseline"]:
                saved["baseline"] = Baseline(**saved["baseline"])
            saved["notes"] = [Note(**note) for note in saved["notes"]]
            return Episode(**saved)
        except FileNotFoundError:
            return None
        except (ValueError, KeyError, TypeError) as error:
            raise FileError(file, "the open episode is damaged; copy its notes out, then delete the file") from error

    def save(self, episode: Episode) -> None:
        write_atomically(self.folder / STATE_FILE, json.dumps(asdict(episode), indent=1), mode=0o600)

    def forget(self) -> None:
        (self.folder / STATE_FILE).unlink()

    def project_of(self, episode: Episode) -> Project:
        root = (self.top / episode.project).resolve()
        return Project(root, read_config(root))

    def written_record(self, episode: Episode) -> Path | None:
        if episode.record and (self.top / episode.record).exists():
            return self.top / episode.record
        return None


def find_workspace(start: Path) -> Workspace:
    top = work_tree(start)
    is_linked_worktree = top is not None and main_checkout(top) != top
    if not is_linked_worktree:
        # The user may stand in a submodule. The episode belongs to the project's own work tree.
        top = work_tree(find_root(start) or start)
    if top is None:
        root = open_project(start).root
        return Workspace(root, _folder_outside_git(root))
    return workspace_of(top)


def workspace_of(top: Path) -> Workspace:
    """An open episode ends where it is stored, which may be from before `git init`, or in a worktree's own folder."""
    own = git_directory(top)
    for folder in (_folder_outside_git(top), own / "whydocs"):
        if (folder / STATE_FILE).exists():
            return Workspace(top, folder)
    if main_checkout(top) == top:
        return Workspace(top, own / "whydocs")
    return Workspace(top, common_directory(top) / WORKTREE_STATES / own.name)


def now() -> str:
    return datetime.now(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")


def new_id(started_at: str) -> str:
    """Such as s-20260302090000-7b6c."""
    digits = "".join(filter(str.isdigit, started_at))
    return f"s-{digits}-{os.urandom(2).hex()}"


def _folder_outside_git(root: Path) -> Path:
    from platformdirs import user_state_path

    return user_state_path("whydocs") / "episodes" / sha256(os.fsencode(root)).hexdigest()[:16]
