"""The files of the repository around a project. Paths are relative to the project's root, so they may start with `..`."""

import os
import posixpath
from functools import cached_property
from pathlib import Path

from whydocs.system.checkout import work_tree
from whydocs.system.repository_files import repository_files

_MOST_BYTES = 5_000_000  # a larger file is data, or was generated


class CodeFiles:
    """As they are at one moment. A file that git ignores is not among them."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self.top = work_tree(root) or root
        self.opened: set[str] = set()

    @cached_property
    def paths(self) -> list[str]:
        names = repository_files(self.top)
        if self.top == self.root:
            return names
        here = self.root.relative_to(self.top).as_posix()
        return [posixpath.relpath(f"/{name}", f"/{here}") for name in names]

    def __contains__(self, path: str) -> bool:
        return path in self._known

    def lines(self, path: str) -> list[str] | None:
        """None for what is not one of these files, or is not text."""
        if path not in self:
            return None
        self.opened.add(path)
        file = self.root / path
        try:
            # A link may lead out of the repository, or to an ignored file.
            if self.followed(path) != path or not file.is_file() or file.stat().st_size > _MOST_BYTES:
                return None
            text = file.read_bytes().decode("utf-8-sig", errors="replace")
        except OSError:
            return None
        return None if "\0" in text else text.removesuffix("\n").split("\n")

    def followed(self, written: str) -> str:
        """The path of the file itself, however it was written and through whichever links."""
        return Path(os.path.relpath(os.path.realpath(self.root / written), self.root)).as_posix()

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.paths)
