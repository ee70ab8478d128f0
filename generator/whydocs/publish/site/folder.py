"""Brings a built site up to date, and keeps the files that someone has added to it.

What differs is first written beside the site, and moved in only when all of it is there.
"""

import os
import shutil
import signal
import stat
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from whydocs.model.errors import UsageError
from whydocs.publish.site.manifest import MANIFEST, contents, manifest_of, read_manifest
from whydocs.store import Shelf, key_of
from whydocs.store.snapshot import stamp
from whydocs.system.files import replace_path
from whydocs.system.locks import locked


class _Origin(NamedTuple):
    """What a file of the site was made from, as long as it has this stamp."""

    key: str
    stamp: int


class Draft:
    """The next site. Its folder gets only the files that differ, so the others keep their times for an upload."""

    def __init__(self, folder: Path, site: Path, cache: Shelf) -> None:
        self._folder = folder
        self._site = site
        self._cache = cache
        found = set(contents(site))
        self._written_before = found & read_manifest(site)
        self._added_by_others = found - self._written_before
        self._origins = cache.read("site-origins", dict[str, _Origin], key_of(site)) or {}
        self._keys: dict[str, str] = {}  # by path, for each file of the next site
        self._made_folders: set[str] = set()

    def add(self, path: str, key: str = "") -> None:
        """Makes a file a part of the site before it is written. `key` stands for all that it is made from."""
        self._keys[path] = key

    def is_up_to_date(self, path: str) -> bool:
        """Whether an added file is in the site already, made from the same key. Then it need not be written."""
        origin = _Origin(self._keys[path], stamp(f"{self._site}/{path}"))
        return path in self._written_before and self._origins.get(path) == origin

    def write(self, path: str, content: bytes) -> None:
        self._keys.setdefault(path, "")
        if path in self._written_before and _holds(f"{self._site}/{path}", content):
            return
        target = f"{self._folder}/{path}"
        parent = os.path.dirname(target)
        if parent not in self._made_folders:
            os.makedirs(parent, exist_ok=True)
            self._made_folders.add(parent)
        with open(target, "wb") as file:
            file.write(content)

    def write_all(self, files: Iterable[tuple[str, bytes]]) -> None:
        for path, content in files:
            self.write(path, content)

    def publish(self) -> None:
        self.write(MANIFEST, manifest_of(self._keys))
        for path in sorted(self._added_by_others):
            if _takes_name(self._folder, path):
                cause = "whydocs did not write this, and the site needs its name; move it"
                raise UsageError(f"{self._site / path}: {cause}")
        with _uninterrupted():
            # In this order, the manifest lists all of our files even if the process is killed.
            for path in self._written_before - self._keys.keys():
                _delete(self._site / path)
            if self._site.exists() and (self._folder / MANIFEST).exists():
                replace_path(self._folder / MANIFEST, self._site / MANIFEST)
            _merge(self._folder, self._site)
        origins = {path: _Origin(key, stamp(f"{self._site}/{path}")) for path, key in self._keys.items() if key}
        self._cache.write("site-origins", origins, key_of(self._site))


def check_replaceable(folder: Path) -> None:
    if not folder.exists():
        return
    if not folder.is_dir():
        raise UsageError(f"{folder}: is not a folder")
    if (folder / ".git").exists():
        raise UsageError(f"{folder}: holds a git repository; choose another folder")
    read_manifest(folder)


@contextmanager
def replacing(site: Path, cache: Shelf) -> Iterator[Draft]:
    """Yields an empty site that takes the place of this one if the block succeeds."""
    site = site.resolve()
    folder = site.with_name(f".{site.name}.whydocs-new")
    with locked(site.parent):
        check_replaceable(site)
        try:
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            draft = Draft(folder, site, cache)
            yield draft
            draft.publish()
        finally:
            shutil.rmtree(folder, ignore_errors=True)


def _holds(file: str, content: bytes) -> bool:
    with suppress(OSError):
        status = os.lstat(file)
        if stat.S_ISREG(status.st_mode) and status.st_size == len(content):
            with open(file, "rb", buffering=0) as opened:
                return opened.read() == content
    return False


def _takes_name(folder: Path, path: str) -> bool:
    """Asks the disk, which may ignore case. A path that ends in a slash is an empty folder, and can be filled."""
    try:
        os.lstat(f"{folder}/{path}")
    except OSError as error:
        return isinstance(error, NotADirectoryError)
    return not path.endswith("/")


def _delete(file: Path) -> None:
    file.unlink(missing_ok=True)
    with suppress(OSError):  # the folder holds more
        os.removedirs(file.parent)


def _merge(source: Path, target: Path) -> None:
    if not (source.is_dir() and target.is_dir()):
        replace_path(source, target)
        return
    for name in os.listdir(source):
        _merge(source / name, target / name)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Ctrl-C and a cancelled job take effect after the block."""
    if sys.platform == "win32":
        yield
        return
    blocked_before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT, signal.SIGTERM, signal.SIGHUP})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, blocked_before)
