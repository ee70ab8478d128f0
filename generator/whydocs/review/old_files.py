"""Copies some of a commit's files to a scratch folder. The work tree and the index stay as they are."""

import os
import posixpath
from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from whydocs.model.errors import WhydocsError
from whydocs.model.record_ids import RECORD_ENDINGS
from whydocs.system.git import git, git_bytes

_LINK, _SUBMODULE = "120000", "160000"
_READ_ENDINGS = (*RECORD_ENDINGS, ".txt", ".yaml", ".yml", ".toml", ".adr-dir", ".gitkeep")
# Each of these would make git leave files out of the scratch index, or write beside the real one.
_PLAIN_INDEX = ("-c", "core.sparseCheckout=false", "-c", "core.splitIndex=false", "-c", "core.fsmonitor=false")


def check_out(
    top: Path, commit: str, folders: Sequence[str], is_also_wanted: Callable[[str], bool], copy: Path
) -> None:
    """Takes the texts in the folders, and those that links there lead to.

    It goes through a scratch index, because `git archive` would drop what is marked export-ignore.
    """
    with TemporaryDirectory(prefix="whydocs-") as scratch:
        index = {"GIT_INDEX_FILE": f"{scratch}/index"}
        git(top, *_PLAIN_INDEX, "read-tree", commit, env=index)
        modes = _modes(git_bytes(top, *_PLAIN_INDEX, "ls-files", "--stage", "-z", env=index))
        for folder in folders:
            if modes.get(folder) == _SUBMODULE:
                raise WhydocsError(f"{folder} is a submodule, so this repository does not hold its history")
        wanted = set(_texts_in(modes, folders))
        wanted.update(filter(is_also_wanted, _texts_in(modes, ["."])))
        # Each round takes what the last one's links lead to. `modes` keeps what is not yet taken.
        while wanted:
            paths = b"".join(os.fsencode(path) + b"\0" for path in sorted(wanted))
            options = ("--stdin", "-z", f"--prefix={copy.as_posix()}/")
            git(top, *_PLAIN_INDEX, "checkout-index", *options, stdin=paths, env=index)
            links = []
            for path in wanted:
                if modes.pop(path) == _LINK:
                    links.append(path)
            targets = _follow(links, copy)
            files = [path for path in targets if path in modes and modes[path] != _SUBMODULE]
            wanted = {*files, *_texts_in(modes, targets)}


def _follow(links: Sequence[str], copy: Path) -> list[str]:
    """Where the links lead. One that leaves the copy is removed, so nothing is written through it."""
    targets = []
    for path in links:
        link = copy / path
        if not link.is_symlink():
            continue
        if Path(os.path.realpath(link)).is_relative_to(copy):
            targets.append(posixpath.normpath(posixpath.join(path, "..", os.readlink(link))))
        else:
            link.unlink()
    return targets


def _modes(listing: bytes) -> dict[str, str]:
    """Each path with its mode, from lines such as `100644 <object> 0<tab>path`."""
    modes = {}
    for entry in filter(None, os.fsdecode(listing).split("\0")):
        facts, _, path = entry.partition("\t")
        modes[path] = facts.split()[0]
    return modes


def _texts_in(modes: dict[str, str], folders: Sequence[str]) -> list[str]:
    starts = tuple(f"{folder}/".removeprefix("./") for folder in folders)
    found = []
    for path, mode in modes.items():
        may_be_read = mode == _LINK or (mode != _SUBMODULE and path.lower().endswith(_READ_ENDINGS))
        if may_be_read and f"{path}/".startswith(starts):
            found.append(path)
    return found
