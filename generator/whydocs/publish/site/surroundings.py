"""All that a site may depend on besides its catalog: the files that its pages consult, its history and its host."""

import os
import time
from collections.abc import Iterable
from pathlib import Path

from whydocs.model.config import Project
from whydocs.project.members import find_members
from whydocs.project.paths import store_of
from whydocs.store import key_of
from whydocs.store.snapshot import Snapshot
from whydocs.system.git import try_git


class Surroundings:
    """As they are before a build."""

    def __init__(self, top: Project) -> None:
        self._began = time.time_ns()
        projects = [top, *(member.project for member in find_members(top))]
        roots = {project.root for project in projects} | {store.root for store in map(store_of, projects) if store}
        histories = []
        for root in sorted(roots):
            histories.append(try_git(root, "rev-parse", "--is-shallow-repository", "--show-prefix", "HEAD"))
            histories.append(try_git(root, "remote", "--verbose"))
        self.key = key_of(histories)

    def snapshot(self, consulted: Iterable[str | Path]) -> Snapshot:
        ssh_aliases = os.path.expanduser("~/.ssh/config")
        return Snapshot.take([*consulted, ssh_aliases], self._began)
