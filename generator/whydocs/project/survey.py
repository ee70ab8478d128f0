"""What lies anywhere below a folder: decision records and other projects. The answer is kept between commands."""

import os
import posixpath
import time
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from whydocs.project.roots import holds_openspec
from whydocs.store import Shelf
from whydocs.store.snapshot import Snapshot
from whydocs.system.checkout import common_directory, git_directory, work_tree

# Git's index shows every tracked file. To notice new ones too, this many folders are checked, the shallowest first.
_WATCHED_FOLDERS = 300


class Survey(NamedTuple):
    openspec_roots: list[str]  # the folders below that hold an `openspec/`
    records: list[str]  # folders that are given over to them, and single files elsewhere


class _Kept(NamedTuple):
    snapshot: Snapshot
    survey: Survey


_latest: dict[Path, _Kept] = {}


def survey(root: Path) -> Survey:
    shelf = Shelf(root)
    kept = _latest.get(root)
    if kept is None or not kept.snapshot.is_current():
        kept = shelf.read("survey", _Kept)
        if kept is None or not kept.snapshot.is_current():
            kept = _take_survey(root)
    _latest[root] = kept
    return kept.survey


def _take_survey(root: Path) -> _Kept:
    from whydocs.project.record_search import RecordSearch
    from whydocs.system.repository_files import repository_files

    began = time.time_ns()
    files = repository_files(root)
    folders = _folders_of(files)
    named_openspec = (folder for folder in folders if folder.endswith("/openspec"))
    openspec_roots = sorted(
        filter(lambda folder: holds_openspec(root / folder), map(posixpath.dirname, named_openspec))
    )
    elsewhere = tuple(f"{folder}/" for folder in (*openspec_roots, *_other_projects(root, files, folders)))
    search = RecordSearch(root, (path for path in files if not path.startswith(elsewhere)))
    search.run()

    shallow = sorted(folders, key=lambda folder: (folder.count("/"), folder))[:_WATCHED_FOLDERS]
    watched = [*shallow, *_empty_folders(root, shallow, folders), *search.folders, *search.opened[:_WATCHED_FOLDERS]]
    watched += map(posixpath.dirname, search.files)
    watched += (path for path in files if path.endswith(".gitignore"))
    snapshot = Snapshot.take([*(root / path for path in watched), *_files_of_git(root)], began)
    kept = _Kept(snapshot, Survey(openspec_roots, [*search.folders, *search.files]))
    # A command that keeps nothing, or reads a scratch copy, must not start a cache.
    shelf = Shelf(root)
    if shelf.folder.is_dir():
        shelf.write("survey", kept)
    return kept


def _folders_of(files: Sequence[str]) -> set[str]:
    folders = {""}
    for folder in {path.rpartition("/")[0] for path in files}:
        while folder not in folders:
            folders.add(folder)
            folder = posixpath.dirname(folder)
    return folders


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
