"""All that a site may depend on besides its catalog: the repository's other files, its history and its host."""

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
from whydocs.system.repository_files import repository_files


class Surroundings:
    """As they are before a build into `folder`."""

    def __init__(self, top: Project, folder: Path) -> None:
        self._began = time.time_ns()
        projects = [top, *(member.project for member in find_members(top))]
        roots = {project.root for project in projects} | {store.root for store in map(store_of, projects) if store}
        output = folder.resolve()
        self._files: list[str] = []
        histories = []
        for root in sorted(roots):
            # Any file may be linked, shown or quoted as evidence.
            without = [output.relative_to(root).as_posix()] if output.is_relative_to(root) else []
            start = f"{root}/"
            self._files += [start + path for path in repository_files(root, without)]
            histories.append(try_git(root, "rev-parse", "--is-shallow-repository", "--show-prefix", "HEAD"))
            histories.append(try_git(root, "remote", "--verbose"))
        self.key = key_of(self._files, histories)

    def snapshot(self, consulted: Iterable[str | Path]) -> Snapshot:
        """`consulted` adds the files that git may not list: ignored and missing ones."""
        ssh_aliases = os.path.expanduser("~/.ssh/config")
        return Snapshot.take([*self._files, *consulted, ssh_aliases], self._began)
