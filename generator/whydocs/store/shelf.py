"""One project's part of the store.

Put in only what has been redacted. A value is plain data that msgspec can read back by its `shape`.
"""

import math
import os
from collections.abc import Callable, Collection, Mapping
from contextlib import suppress
from copy import copy
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, msgpack

from whydocs.store.disk import cache_folder, read_file, write_file
from whydocs.store.keys import key_of
from whydocs.store.program import program_key

T = TypeVar("T")
Packed = bytes | memoryview

_PARTS_IN_A_SHIFT = 2000
_ENTRIES_FOR_EACH_RECENT = 50


class Shelf:
    """Holds one value for each name. Its `key` says what it was made from, and under another key it is missing."""

    def __init__(self, root: Path, is_writable: bool = True) -> None:
        self.folder = cache_folder() / key_of(root)
        self._is_writable = is_writable
        self._outlives_program = False

    def get(self, name: str, key: str, shape: type[T], build: Callable[[], T]) -> T:
        value = self.read(name, shape, key)
        if value is None:
            value = build()
            self.write(name, value, key)
        return value

    def parts(
        self, name: str, shape: type[T], builders: Mapping[str, Callable[[], T]], worth_a_pool: float = math.inf
    ) -> list[T]:
        """A value for each key. Only the new keys' are built, on all cores if they are more than `worth_a_pool`."""
        from whydocs.system.parallel import CAN_FORK, in_shifts, map_on_all_cores

        table = Table(self, name)
        new_keys = [key for key in builders if key not in table.known]
        # Only a forked worker has the builders without their being sent to it.
        is_large = CAN_FORK and len(new_keys) > worth_a_pool

        def build(key: str) -> bytes:
            return msgpack.encode(builders[key]())

        # The first is built here, so that forked workers find imported what it needs.
        built = list(map(build, new_keys[:1]))
        for shift in in_shifts(new_keys[1:], _PARTS_IN_A_SHIFT):
            built += map_on_all_cores(build, shift, is_large)
        fresh = dict(zip(new_keys, built, strict=True))
        packed = {key: fresh.get(key) or table.known[key] for key in builders}
        table.keep(packed)
        return list(map(msgpack.Decoder(shape).decode, packed.values()))

    def read(self, name: str, shape: type[T], key: str = "") -> T | None:
        packed = self.read_bytes(name, key)
        try:
            return None if packed is None else msgpack.decode(packed, type=shape)
        except DecodeError:
            return None

    def write(self, name: str, value: object, key: str = "") -> None:
        if self._is_writable:
            with suppress(UnicodeEncodeError):  # a file name that is not UTF-8
                self.write_bytes(name, msgpack.encode(value), key)

    def read_bytes(self, name: str, key: str = "") -> memoryview | None:
        return read_file(self.folder / name, self._label(name, key))

    def write_bytes(self, name: str, content: bytes, key: str = "") -> None:
        if self._is_writable:
            write_file(self.folder / name, self._label(name, key), content)

    def _label(self, name: str, key: str) -> str:
        return f"{'' if self._outlives_program else program_key()} {name} {key}"

    def across_upgrades(self) -> "Shelf":
        """For a value that is very slow to make, and whose key names the code that makes it."""
        same = copy(self)
        same._outlives_program = True
        return same

    def section(self, name: str) -> "Shelf":
        """A shelf within this one, for values that are named after what they were made from, such as a git blob."""
        inner = copy(self)
        inner.folder = self.folder / name
        return inner

    def keep_only(self, names: Collection[str]) -> None:
        """For a section. Without this, a value goes 30 days after it was written."""
        with suppress(OSError):
            for name in os.listdir(self.folder):
                if self._is_writable and name not in names:
                    (self.folder / name).unlink(missing_ok=True)

    def keep_newest(self, count: int) -> None:
        """For a section of large values."""
        with suppress(OSError):
            files = sorted(self.folder.iterdir(), key=os.path.getmtime)
            self.keep_only([file.name for file in files[-count:]])


def common_shelf() -> Shelf:
    """For what depends on the program alone, and so serves every project and worktree."""
    return Shelf(Path())  # a project's root is absolute


class Table:
    """Many small values that are needed together. A key must always stand for the same value.

    A large table puts a few new entries in a second file, so that one edit writes little.
    """

    def __init__(self, shelf: Shelf, name: str) -> None:
        self._shelf = shelf
        self._name = name
        self._main = self._read(name)
        self._recent = self._read(f"{name}-recent")
        self.known: Mapping[str, Packed] = {**self._main, **self._recent}

    def keep(self, used: Mapping[str, Packed]) -> None:
        """Unused entries go when the main file is next written."""
        recent = {key: value for key, value in used.items() if key not in self._main}
        unused = len(self._main) - (len(used) - len(recent))
        if len(recent) + unused > len(used) // _ENTRIES_FOR_EACH_RECENT:
            self._shelf.write(self._name, used)
            self._main, recent = used, {}
        if recent.keys() != self._recent.keys():
            self._shelf.write(f"{self._name}-recent", recent)
            self._recent = recent
        self.known = used

    def _read(self, name: str) -> Mapping[str, Packed]:
        return self._shelf.read(name, dict[str, memoryview]) or {}
