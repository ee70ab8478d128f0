"""Keeps results by the content that they were made from, in the user's cache folder.

A cache file is a line with a checksum, then a line for each entry: its key, a tab, and JSON.
"""

import os
import time
import zlib
from contextlib import suppress
from functools import cache
from hashlib import sha256
from importlib.util import find_spec
from pathlib import Path

from platformdirs import user_cache_path

from whydocs import __version__
from whydocs.model.errors import FileError
from whydocs.system.files import read_bytes, write_atomically

_KEEP_SECONDS = 30 * 24 * 3600
_ENTRIES_FOR_EACH_RECENT = 50
_PACKAGE = Path(__file__).parents[1]
_SHAPES_RESULTS = ("system", "model", "secrets", "markdown", "project", "sources", "resolve", "load")


def cache_file(root: Path, purpose: str) -> Path:
    project = sha256(os.fsencode(root)).hexdigest()[:20]
    return user_cache_path("whydocs", appauthor=False) / f"{project}-{purpose}.cache"


class KeptEntries:
    """One cache's entries. A large cache puts a few new ones in a second file, so that one edit writes little."""

    def __init__(self, file: Path) -> None:
        self._main_file = file
        self._recent_file = file.with_stem(f"{file.stem}-recent")
        self._main = read_entries(self._main_file)
        self._recent = read_entries(self._recent_file)
        self.known = self._main | self._recent

    def keep(self, used: dict[bytes, bytes]) -> None:
        """A key must always stand for the same value. Unused entries go when the main file is next written."""
        recent = {key: value for key, value in used.items() if key not in self._main}
        unused = len(self._main) - (len(used) - len(recent))
        if len(recent) + unused > len(used) // _ENTRIES_FOR_EACH_RECENT:
            write_entries(self._main_file, used)
            self._main, recent = used, {}
        if recent.keys() != self._recent.keys():
            write_entries(self._recent_file, recent)
            self._recent = recent
        self.known = used


def read_entries(file: Path) -> dict[bytes, bytes]:
    """Nothing, if the file is missing, damaged or another version's."""
    entries = {}
    try:
        with file.open("rb", buffering=1 << 20) as lines:
            expected = lines.readline()
            checksum = 0
            for line in lines:
                checksum = zlib.crc32(line, checksum)
                tab = line.find(b"\t")
                entries[line[:tab]] = line[tab + 1 : -1]
    except OSError:
        return {}
    return entries if expected == _header(checksum) else {}


def write_entries(file: Path, entries: dict[bytes, bytes]) -> None:
    """A cache that cannot be written costs time and nothing else."""
    parts = [b""]
    for key, data in entries.items():
        parts += (key, b"\t", data, b"\n")
    checksum = 0
    for part in parts:
        checksum = zlib.crc32(part, checksum)
    parts[0] = _header(checksum)
    with suppress(OSError, FileError):
        write_atomically(file, b"".join(parts), mode=0o600, durable=False)
        _remove_old_files(file.parent)


@cache
def code_version() -> str:
    """whydocs is installed from git, where the readers change more often than the version number does."""
    digest = sha256(__version__.encode())
    for part in _SHAPES_RESULTS:
        digest.update(source_digest(part))
    # This file holds the parser's version. Importing it would cost more than a run from the cache does.
    parser = find_spec("markdown_it")
    if parser and parser.origin:
        digest.update(Path(parser.origin).read_bytes())
    return digest.hexdigest()[:32]


def source_digest(part: str) -> bytes:
    """Changes with any edit to the code in this folder of the package."""
    digest = sha256()
    for source in _python_files(_PACKAGE / part):
        digest.update(read_bytes(source))
    return digest.digest()


def _python_files(top: Path) -> list[str]:
    """Every command calls this, and `rglob` takes three times as long."""
    found = []
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        found += [f"{folder}/{name}" for name in names if name.endswith((".py", ".toml"))]
    return sorted(found)


def _header(checksum: int) -> bytes:
    return f"{code_version()} {checksum:08x}\n".encode()


@cache  # once in a run is enough
def _remove_old_files(folder: Path) -> None:
    oldest_kept = time.time() - _KEEP_SECONDS
    for file in folder.iterdir():
        if file.suffix in (".cache", ".tmp") and file.stat().st_mtime < oldest_kept:
            file.unlink()
