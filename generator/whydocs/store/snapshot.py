"""Tells whether files have changed, without reading them."""

import os
import stat
import time
from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from whydocs.store.keys import key_of

MISSING = 0
UNSETTLED = 1
_BROKEN_LINK = 2

SITE_FOLDER = "_site"  # nothing is made from it, so its coming is no change to the folder that holds it

_SECOND = 1_000_000_000  # in nanoseconds
# A disk's clock moves in steps. Two edits within one step leave a file with the same times.
_FINE_STEP = _SECOND // 20
_COARSE_STEP = 2 * _SECOND  # where it keeps whole seconds only


def stamp(path: str, reading_began: int | None = None) -> int:
    """A number that changes when the file is edited or replaced, or when the folder's names change.

    `reading_began` is a `time.time_ns()`. What was edited since then, or only just before, is `UNSETTLED`:
    its stamp would not stand for what was read.
    """
    try:
        status = os.lstat(path)
    except OSError:
        return MISSING
    if stat.S_ISLNK(status.st_mode):
        try:
            status = os.stat(path)
        except OSError:
            return _BROKEN_LINK
    # Tools can set the first time back, but not the second.
    modified, changed = status.st_mtime_ns, status.st_ctime_ns
    if reading_began is not None and (_is_recent(modified, reading_began) or _is_recent(changed, reading_began)):
        return UNSETTLED
    return hash((modified, changed, status.st_size, status.st_ino))


def _is_recent(moment: int, reading_began: int) -> bool:
    step = _FINE_STEP if moment % _SECOND else _COARSE_STEP
    # An archive can give a file a time in the future, which says nothing of edits.
    return reading_began - step <= moment <= time.time_ns() + step


class Snapshot(NamedTuple):
    """Files and folders as they were when something was made from them. Missing ones count too."""

    paths: bytes  # absolute, with NUL between them
    stamps: list[int]
    listings: dict[bytes, str]  # by folder: a key of its names

    @classmethod
    def take(
        cls, paths: Iterable[str | Path], reading_began: int | None, busy_folders: Iterable[str | Path] = ()
    ) -> "Snapshot":
        """Many programs save a file by replacing it, which changes its folder's stamp.

        For the `busy_folders`, that is no change as long as their names stay the same.
        """
        folders = list(map(str, busy_folders))
        listings = {os.fsencode(folder): _key_of_listing(folder) for folder in folders}
        stamps = {name: stamp(name, reading_began) for name in map(str, (*paths, *folders))}
        for name in [name for name in stamps if stamps[name] == MISSING]:
            # Its folder's stamp will show that it has come.
            if stamps.get(os.path.dirname(name), MISSING) not in (MISSING, _BROKEN_LINK):
                del stamps[name]
        return cls(os.fsencode("\0".join(stamps)), list(stamps.values()), listings)

    def is_current(self) -> bool:
        if UNSETTLED in self.stamps:
            return False
        names = os.fsdecode(self.paths).split("\0")
        changed = (name for name, known in zip(names, self.stamps, strict=False) if stamp(name) != known)
        return all(map(self._lists_the_same, changed))

    def _lists_the_same(self, path: str) -> bool:
        known = self.listings.get(os.fsencode(path))
        return bool(known) and known == _key_of_listing(path)


def _key_of_listing(folder: str) -> str:
    """Empty for what is no folder. A folder or a link that was replaced may hold other names, so that counts too."""
    try:
        with os.scandir(folder) as entries:
            names = [(entry.name, 0 if entry.is_file(follow_symlinks=False) else entry.inode()) for entry in entries]
    except OSError:
        return ""
    return key_of(sorted(each for each in names if each[0] != SITE_FOLDER))
