"""The store's files, in the user's cache folder. Each is one line with a label and a checksum, then the content.

A file is replaced whole, and one that is missing or damaged is made again. So commands share them without a lock.
"""

import os
import time
import zlib
from contextlib import suppress
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

from whydocs.model.errors import FileError
from whydocs.system.files import write_atomically

_DAY = 24 * 3600
_KEEP_SECONDS = 30 * _DAY
_DOWNLOADS = "models"  # fetched, not made, so they stay


def cache_folder() -> Path:
    return user_cache_path("whydocs", appauthor=False)


def read_file(file: Path, label: str) -> memoryview | None:
    """None if the file is missing, damaged, or has another label."""
    try:
        whole = file.read_bytes()
    except OSError:
        return None
    start = whole.find(b"\n") + 1
    content = memoryview(whole)[start:]
    return content if whole[:start] == _header(label, content) else None


def write_file(file: Path, label: str, content: bytes) -> None:
    """A cache that cannot be written costs time and nothing else."""
    with suppress(OSError, FileError):
        write_atomically(file, _header(label, content), content, mode=0o600, durable=False)
        _remove_old_files(cache_folder())


def _header(label: str, content: bytes | memoryview) -> bytes:
    return f"{label!a} {zlib.crc32(content)}\n".encode()


@cache
def _remove_old_files(top: Path) -> None:
    """At most once a day."""
    last_look = top / "tidied"
    if last_look.exists() and last_look.stat().st_mtime > time.time() - _DAY:
        return
    last_look.touch()
    oldest_kept = time.time() - _KEEP_SECONDS
    for folder, subfolders, names in os.walk(top):
        subfolders[:] = [name for name in subfolders if name != _DOWNLOADS]
        for name in names:
            file = Path(folder, name)
            if file.lstat().st_mtime < oldest_kept:
                file.unlink()
        if not names and os.stat(folder).st_mtime < oldest_kept:
            with suppress(OSError):  # it holds further folders
                os.rmdir(folder)
