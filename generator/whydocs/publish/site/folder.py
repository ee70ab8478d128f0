"""Replaces a built site as a whole, and keeps the files that someone has added to it."""

import ctypes
import os
import shutil
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from whydocs.model.errors import UsageError
from whydocs.publish.site.manifest import carry_over, read_manifest, write_manifest
from whydocs.system.files import replace_path
from whydocs.system.locks import locked

# From the manual pages of renameat2 on Linux and renamex_np on macOS.
_AT_FDCWD = -100
_RENAME_EXCHANGE = 2
_RENAME_SWAP = 2


class Draft:
    """The next site, in a folder beside the current one."""

    def __init__(self, folder: Path, current: Path) -> None:
        self._folder = str(folder)
        self._current = str(current)
        self._made_folders: set[str] = set()

    def write(self, path: str, content: bytes) -> None:
        target = f"{self._folder}/{path}"
        parent = os.path.dirname(target)
        if parent not in self._made_folders:
            os.makedirs(parent, exist_ok=True)
            self._made_folders.add(parent)
        if self._link_if_unchanged(path, content, target):
            return
        try:
            _create(target, content)
        except FileExistsError:
            # Two names can be one file, as on a disk that ignores case. Writing into it could reach the current site.
            os.unlink(target)
            _create(target, content)

    def write_all(self, files: Iterable[tuple[str, bytes]]) -> None:
        for path, content in files:
            self.write(path, content)

    def _link_if_unchanged(self, path: str, content: bytes, target: str) -> bool:
        """A linked file keeps its time, so tools that upload a site can skip it."""
        current = f"{self._current}/{path}"
        with suppress(OSError):
            status = os.lstat(current)
            if stat.S_ISREG(status.st_mode) and status.st_size == len(content) and _read(current) == content:
                os.link(current, target)
                return True
        return False


def check_replaceable(folder: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise UsageError(f"{folder}: is not a folder")
    if (folder / ".git").exists():
        raise UsageError(f"{folder}: holds a git repository; choose another folder")
    read_manifest(folder)


@contextmanager
def replacing(folder: Path) -> Iterator[Draft]:
    """Yields an empty site that takes the place of `folder` if the block succeeds."""
    folder = folder.resolve()
    new = folder.with_name(f".{folder.name}.whydocs-new")
    old = folder.with_name(f".{folder.name}.whydocs-old")
    with locked(folder.parent):
        if old.exists() and not folder.exists():  # a run was killed between its two renames
            replace_path(old, folder)
        check_replaceable(folder)
        try:
            shutil.rmtree(new, ignore_errors=True)
            shutil.rmtree(old, ignore_errors=True)
            new.mkdir()
            draft = Draft(new, folder)
            yield draft
            write_manifest(new)
            carry_over(folder, new)
            _put_in_place(new, folder, old)
        finally:
            shutil.rmtree(new, ignore_errors=True)
            if folder.exists():
                shutil.rmtree(old, ignore_errors=True)


def _put_in_place(new: Path, folder: Path, old: Path) -> None:
    if not folder.exists():
        replace_path(new, folder)
    elif not _swap(new, folder):
        replace_path(folder, old)
        replace_path(new, folder)


def _swap(first: Path, second: Path) -> bool:
    """Swaps two folders in one step, so that there is no moment without a site. Not every system can."""
    if sys.platform == "win32":
        return False
    system = ctypes.CDLL(None)
    if hasattr(system, "renameat2"):
        return bool(system.renameat2(_AT_FDCWD, bytes(first), _AT_FDCWD, bytes(second), _RENAME_EXCHANGE) == 0)
    if hasattr(system, "renamex_np"):
        return bool(system.renamex_np(bytes(first), bytes(second), _RENAME_SWAP) == 0)
    return False


def _create(path: str, content: bytes) -> None:
    with open(path, "xb") as file:
        file.write(content)


def _read(path: str) -> bytes:
    with open(path, "rb", buffering=0) as file:
        return file.read()
