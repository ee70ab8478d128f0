"""Compares paths as people write them with the paths that are asked about."""

import os
import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from whydocs.model.errors import UsageError

# What follows a path to name a place in the file: ":12", ":12-40", "::Store" or "#L3". Not the colon of "C:\".
_PLACE_IN_FILE = re.compile(r"(?<=..)(?::(?![/\\])|(?<=\w)#(?=\w)).*")
_WILDCARD = re.compile(r"[*?[]")
_LINES = re.compile(r"(?::|#L)([0-9]{1,9})(?:-L?([0-9]{1,9}))?(?::[0-9]+)?:?")  # ":12", ":12-40", ":12:5", "#L3-L9"
_ARCHIVE_FOLDER = re.compile(r"(?<![^/])(?:changes/)?archive/(?:\d{4}-\d\d-\d\d-)+")  # "changes/archive/2026-01-09-"
_LONGEST_PATH = 1000


class Place(NamedTuple):
    """What `why` is asked about."""

    path: str  # relative to the root
    lines: tuple[int, int] | None = None  # the first and the last

    @property
    def label(self) -> str:
        return f"{self.path}:{'-'.join(map(str, dict.fromkeys(self.lines)))}" if self.lines else self.path


def typed_places(root: Path, typed: str, folder: Path) -> list[Place]:
    """What a typed path may mean: from the user's folder or from the root, whichever exists."""
    fault = UsageError(f"{typed!r} is not a path in the project at {root}")
    if not typed or "\0" in typed:
        raise fault
    written = typed.replace("\\", "/")
    bases = [folder.resolve(), root]
    is_whole_name = any(os.path.lexists(base / written) for base in bases)
    name = written if is_whole_name else without_place(written)
    inside = [path for base in bases if (path := _inside(root, base / name))]
    if not inside:
        raise fault
    existing = [path for path in inside if os.path.lexists(path)]
    lines = _lines(written.removeprefix(name))
    return [Place(path.relative_to(root).as_posix(), lines) for path in dict.fromkeys(existing[:1] or inside)]


def without_place(written: str) -> str:
    return _PLACE_IN_FILE.sub("", written)


def path_key(path: str) -> str:
    """The same for every way of writing one path, and for a change's files before and after archiving."""
    plain = unicodedata.normalize("NFC", path).casefold().replace("\\", "/").removesuffix("/**")
    key = posixpath.normpath(plain).lstrip("/")
    return _ARCHIVE_FOLDER.sub("changes/", key) if "archive/" in key else key


def folders_above(path: str) -> Iterator[str]:
    """The nearest first."""
    folder = path[:_LONGEST_PATH].rpartition("/")[0]
    while folder:
        yield folder
        folder = folder.rpartition("/")[0]


def is_within(path: str, folder: str) -> bool:
    return folder in (path, ".") or path.startswith(f"{folder}/")


def is_pattern(key: str) -> bool:
    """Such as "src/**/*.py". One that names no folder fits too much."""
    return "*" in key and "/" in key and not key.startswith("*")


def fits_pattern(path: str, pattern: str) -> bool:
    # Compiling a pattern is slow, and most are for another folder.
    plain_start = _WILDCARD.split(pattern, maxsplit=1)[0]
    return path.startswith(plain_start) and fnmatchcase(path, pattern.replace("**/", "*"))


class FileNames:
    """The project's files, by which a short name such as `cache.py` is understood."""

    def __init__(self, files: Iterable[str]) -> None:
        self._by_name: defaultdict[str, list[str]] = defaultdict(list)
        self._keys_by_name: dict[str, list[str]] = {}
        for file in files:
            self._by_name[unicodedata.normalize("NFC", file.rpartition("/")[2]).casefold()].append(file)

    def has(self, key: str) -> bool:
        return key in self._keys(key)

    def in_full(self, key: str, base: str = "") -> str:
        """The one file that fits, else the name itself. `base` is the folder of the project that wrote the name."""
        from_base = posixpath.normpath(f"{base}/{key}") if base and not is_within(key, base) else key
        if is_pattern(key):
            return from_base
        fitting = [file for file in self._keys(key) if f"/{file}".endswith(f"/{key}")]
        if from_base in fitting:
            return from_base
        if key in fitting:
            return key
        own = [file for file in fitting if is_within(file, base or ".")]
        return own[0] if len(own) == 1 else from_base

    def _keys(self, key: str) -> list[str]:
        """Of the files with the same last name."""
        name = key.rpartition("/")[2]
        if name not in self._keys_by_name:
            self._keys_by_name[name] = [path_key(file) for file in self._by_name.get(name, ())]
        return self._keys_by_name[name]


def _inside(root: Path, path: Path) -> Path | None:
    """Folders above the root may be links. A link inside the project is asked about under its own name."""
    for spelling in (os.path.abspath(path), os.path.realpath(path)):
        if Path(spelling).is_relative_to(root):
            return Path(spelling)
    return None


def _lines(place: str) -> tuple[int, int] | None:
    match = _LINES.fullmatch(place)
    if match is None:
        return None
    first, last = sorted((int(match[1]), int(match[2] or match[1])))
    return first, last
