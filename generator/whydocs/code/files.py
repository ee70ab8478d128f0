"""The files of the repository around a project. Paths start at the project's root, and may begin with `..`."""

import os
import posixpath
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from functools import cached_property
from io import BytesIO
from pathlib import Path

from whydocs.store.snapshot import MISSING, UNSETTLED, stamp
from whydocs.system.checkout import work_tree
from whydocs.system.git import git, git_bytes
from whydocs.system.repository_files import repository_files
from whydocs.text.words import terms

_MOST_BYTES = 5_000_000  # a larger file is data, or was generated

Lines = list[str] | None  # None for what is not one of the files, or is not text


class Files(ABC):
    def __init__(self, root: Path) -> None:
        self.root = root
        self.top = work_tree(root) or root
        self._here = root.relative_to(self.top).as_posix()

    @property
    @abstractmethod
    def paths(self) -> Sequence[str]: ...

    @abstractmethod
    def read(self, paths: Sequence[str]) -> Iterator[tuple[str, Lines]]: ...

    def stamp(self, path: str, reading_began: int) -> int:
        """A number that changes when the file does."""
        return UNSETTLED

    def from_root(self, name: str) -> str:
        """For a name that starts at the repository's top."""
        return name if self._here == "." else posixpath.relpath(f"/{name}", f"/{self._here}")


class CodeFiles(Files):
    """As they are on the disk. A file that git ignores is not among them."""

    @cached_property
    def paths(self) -> list[str]:
        return [self.from_root(name) for name in repository_files(self.top)]

    def __contains__(self, path: str) -> bool:
        return path in self._known

    def read(self, paths: Sequence[str]) -> Iterator[tuple[str, Lines]]:
        return ((path, self.lines(path)) for path in paths)

    def stamp(self, path: str, reading_began: int) -> int:
        return stamp(f"{self.root}/{path}", reading_began) if path in self else MISSING

    def lines(self, path: str) -> Lines:
        # A link may lead out of the repository, or to an ignored file.
        if path not in self or self.followed(path) != path:
            return None
        return lines_on_disk(self.root / path)

    def followed(self, written: str) -> str:
        """The path of the file itself, however it was written and through whichever links."""
        return Path(os.path.relpath(os.path.realpath(self.root / written), self.root)).as_posix()

    @cached_property
    def _known(self) -> frozenset[str]:
        return frozenset(self.paths)


class CommittedFiles(Files):
    """As they were at one commit."""

    def __init__(self, root: Path, commit: str) -> None:
        super().__init__(root)
        self._blobs = {}
        for entry in filter(None, git(self.top, "ls-tree", "-r", "-l", "-z", commit).split("\0")):
            facts, _, name = entry.partition("\t")
            mode, _, blob, size = facts.split()
            is_file = mode.startswith("100")  # neither a link nor a submodule
            # Git gives no size for a file whose content this clone lacks.
            if is_file and size.isdigit() and int(size) <= _MOST_BYTES:
                self._blobs[self.from_root(name)] = blob

    @property
    def paths(self) -> list[str]:
        return list(self._blobs)

    def read(self, paths: Sequence[str]) -> Iterator[tuple[str, Lines]]:
        blobs = {path: self._blobs[path] for path in paths if path in self._blobs}
        contents = dict(zip(blobs, _read_blobs(self.top, list(blobs.values())), strict=True))
        for path in paths:
            yield path, _lines(contents[path]) if path in contents else None


def lines_on_disk(file: Path) -> Lines:
    try:
        return _lines(file.read_bytes()) if file.is_file() and file.stat().st_size <= _MOST_BYTES else None
    except OSError:
        return None


def _read_blobs(top: Path, blobs: Sequence[str]) -> Iterator[bytes]:
    """Git answers each with a line `<id> blob <size>`, the content and a line end."""
    output = BytesIO(git_bytes(top, "cat-file", "--batch", stdin="".join(f"{blob}\n" for blob in blobs).encode()))
    for _ in blobs:
        size = int(output.readline().split()[-1])
        yield output.read(size + 1)[:size]


def _lines(content: bytes) -> Lines:
    if b"\0" in content:
        return None
    return content.decode("utf-8-sig", errors="replace").removesuffix("\n").split("\n")


def is_test(path: str) -> bool:
    return "test" in terms(path)
