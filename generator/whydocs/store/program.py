"""Names the running program, so that no result outlives the code that made it.

whydocs is installed from git, so its version number alone says too little.
"""

import os
import sys
import time
from collections.abc import Iterator
from functools import cache
from importlib.util import find_spec
from typing import NamedTuple

from msgspec import msgpack

from whydocs.store.disk import cache_folder, read_file, write_file
from whydocs.store.keys import key_of
from whydocs.store.snapshot import Snapshot
from whydocs.system.files import read_bytes

_PACKAGES = ("whydocs", "whydocs.templates", "whydocs.site")


class _Known(NamedTuple):
    snapshot: Snapshot
    key: str


@cache
def program_key() -> str:
    """Of Python, the installed libraries and the content of whydocs' files. A fresh install of the same keeps it."""
    # An upgrade leaves this file in place, so its name tells its shape too.
    installation = key_of(sys.version, __file__, _library_folders(), _Known._fields, Snapshot._fields)
    file = cache_folder() / f"program-{installation}"
    if stored := read_file(file, installation):
        known = msgpack.decode(stored, type=_Known)
        if known.snapshot.is_current():
            return known.key
    known = _hash_program()
    if file.parent.is_dir():  # a command that keeps nothing makes no cache
        write_file(file, installation, msgpack.encode(known))
    return known.key


def _hash_program() -> _Known:
    began = time.time_ns()
    libraries = [name for folder in _library_folders() for name in os.listdir(folder) if name.endswith("-info")]
    own_paths = [path for package in _PACKAGES for path in _paths_in(package)]
    contents = [read_bytes(path) for path in own_paths if os.path.isfile(path)]
    snapshot = Snapshot.take([*_library_folders(), *own_paths], began)
    return _Known(snapshot, key_of(sys.version, sorted(libraries), contents))


def _library_folders() -> list[str]:
    """Each holds a folder such as `jinja2-3.1.6.dist-info` for each library."""
    return [folder for folder in sys.path if folder.endswith("-packages") and os.path.isdir(folder)]


def _paths_in(package: str) -> Iterator[str]:
    spec = find_spec(package)
    assert spec and spec.origin
    for folder, subfolders, names in os.walk(os.path.dirname(spec.origin)):
        subfolders[:] = sorted(name for name in subfolders if name != "__pycache__")
        yield folder
        yield from (f"{folder}/{name}" for name in sorted(names))
