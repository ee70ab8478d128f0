"""The list of the files that a build wrote. The next build may delete these, and no others."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path

import msgspec

from whydocs.model.errors import UsageError

MANIFEST = ".whydocs-site"


def manifest_of(paths: Iterable[str]) -> bytes:
    return f"{json.dumps(sorted(paths), indent=0)}\n".encode()


def read_manifest(site: Path) -> set[str]:
    """Raises unless the folder is missing, empty or has a manifest."""
    if not site.exists() or not any(site.iterdir()):
        return set()
    try:
        return {MANIFEST, *msgspec.json.decode((site / MANIFEST).read_bytes(), type=list[str])}
    except FileNotFoundError:
        cause = "is not empty, and whydocs did not make it"
    except msgspec.DecodeError:
        cause = f"its {MANIFEST} does not list the files that whydocs wrote, so none is deleted"
    raise UsageError(f"{site}: {cause}; choose another folder or empty it")


def contents(folder: Path | str, prefix: str = "") -> Iterator[str]:
    """The paths of its files, links and empty folders. A folder that cannot be read raises."""
    entries = list(os.scandir(folder)) if os.path.exists(folder) else []
    if prefix and not entries:
        yield prefix
    for entry in entries:
        if entry.is_dir(follow_symlinks=False):
            yield from contents(entry.path, f"{prefix}{entry.name}/")
        else:
            yield f"{prefix}{entry.name}"
