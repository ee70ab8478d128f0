"""What lies anywhere below a folder: decision records and other projects. The answer is kept between commands."""

import os
import posixpath
import re
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import NamedTuple

from whydocs.model.passed_over import PassedOver
from whydocs.model.record_ids import RECORD_ENDINGS
from whydocs.project.roots import holds_openspec
from whydocs.store import Shelf, key_of
from whydocs.store.snapshot import SITE_FOLDER, Snapshot
from whydocs.system.checkout import common_directory, git_directory, work_tree

# Git's index shows every tracked file. To notice new ones too, this many folders are checked, the shallowest first.
_MOST_WATCHED = 300
# Most of a project's folders lie here. Discovery lists them, and the search passes over them.
_CHANGES = "openspec/changes"
# A document, or a numbered file that may be a record in another format.
_MAY_MATTER = re.compile(rf"(?:{'|'.join(map(re.escape, RECORD_ENDINGS))}|0\d\d[^/]*)$", re.I)


class Survey(NamedTuple):
    openspec_roots: list[str]  # the folders below that hold an `openspec/`
    records: list[str]  # folders that are given over to them, and single files elsewhere
    passed_over: list[PassedOver]


class _Records(NamedTuple):
    """The costly part, which most changes to the code leave as it is."""

    names_key: str  # of the files that were candidates
    opened: Snapshot
    paths: list[str]
    passed_over: list[PassedOver]


class _Kept(NamedTuple):
    snapshot: Snapshot
    openspec_roots: list[str]
    records: _Records


_latest: dict[Path, _Kept] = {}
_held: ContextVar[dict[Path, Survey] | None] = ContextVar("held", default=None)


@contextmanager
def surveying_once() -> Iterator[None]:
    """A load asks several times. Within this block it gets one answer for each root, and the files are checked once."""
    before = _held.set(_held.get() or {})
    try:
        yield
    finally:
        _held.reset(before)


def survey(root: Path) -> Survey:
    held = _held.get()
    if held is None:
        return _survey_now(root)
    if root not in held:
        held[root] = _survey_now(root)
    return held[root]


def keep_survey(root: Path) -> None:
    """For a project's first command, which took its survey before there was a cache to keep it in."""
    shelf = Shelf(root)
    if root in _latest and not (shelf.folder / "survey").exists():
        shelf.write("survey", _latest[root])


def _survey_now(root: Path) -> Survey:
    kept = _latest.get(root) or Shelf(root).read("survey", _Kept)
    if kept is None or not kept.snapshot.is_current():
        kept = _take_survey(root, kept.records if kept else None)
        if _may_keep(root):
            Shelf(root).write("survey", kept)
    _latest[root] = kept
    return Survey(kept.openspec_roots, kept.records.paths, kept.records.passed_over)


def _take_survey(root: Path, earlier: _Records | None) -> _Kept:
    from whydocs.system.repository_files import folders_of, repository_files

    began = time.time_ns()
    files = repository_files(root, without=(_CHANGES, SITE_FOLDER))
    folders = folders_of(files)
    parents = (posixpath.dirname(folder) for folder in folders if folder.endswith("/openspec"))
    openspec_roots = sorted(parent for parent in parents if holds_openspec(root / parent))
    projects = sorted({*openspec_roots, *_other_projects(root, files, folders)})
    candidates = [path for path in files if _MAY_MATTER.search(path)]
    records = _find_records(root, candidates, projects, earlier, began)

    shallow = sorted(folders, key=lambda folder: (folder.count("/"), folder))[:_MOST_WATCHED]
    listed = {*shallow, *_empty_folders(root, shallow, folders), *map(posixpath.dirname, records.paths)}
    read = os.fsdecode(records.opened.paths).split("\0")[:_MOST_WATCHED]
    read += (path for path in files if path.endswith(".gitignore"))
    watched = [*(root / path for path in read if path), *_files_of_git(root)]
    snapshot = Snapshot.take(watched, began, busy_folders=(root / folder for folder in listed))
    return _Kept(snapshot, openspec_roots, records)


def _find_records(
    root: Path, candidates: list[str], projects: list[str], earlier: _Records | None, began: int
) -> _Records:
    names_key = key_of(candidates, projects)
    if earlier and earlier.names_key == names_key and earlier.opened.is_current():
        return earlier
    from whydocs.project.record_search import RecordSearch

    search = RecordSearch(root, candidates, projects)
    search.run()
    opened = Snapshot.take((root / path for path in search.opened), began)
    return _Records(names_key, opened, [*search.folders, *search.files], search.passed_over)


def _may_keep(root: Path) -> bool:
    """A command that keeps nothing must not start a cache, nor must a scratch copy, which has no index."""
    folder = Shelf(root).folder
    top = work_tree(root)
    tracks_files = top is not None and (git_directory(top) / "index").exists()
    return folder.is_dir() or (tracks_files and folder.parent.is_dir())


def _other_projects(root: Path, files: Sequence[str], folders: set[str]) -> list[str]:
    """Those with settings of their own. Without git, the files of whole repositories are listed too."""
    found = [posixpath.dirname(path) for path in files if path.endswith("/whydocs.toml")]
    if work_tree(root) is None:
        found += [folder for folder in folders if os.path.exists(root / folder / ".git")]
    return found


def _empty_folders(root: Path, parents: Sequence[str], known: set[str]) -> Iterator[str]:
    """No file shows them, and the next record may be saved in one."""
    for parent in parents:
        _, names, _ = next(os.walk(root / parent), ("", [], []))
        for name in names:
            if posixpath.join(parent, name) in known:
                continue
            for folder, _, files in os.walk(root / parent / name):
                if files:
                    break  # so git ignores it
                yield folder


def _files_of_git(root: Path) -> list[Path]:
    top = work_tree(root)
    if top is None:
        return []
    return [git_directory(top) / "index", common_directory(top) / "info/exclude", top / ".gitignore"]
