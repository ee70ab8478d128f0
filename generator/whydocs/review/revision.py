"""Reads a project as it was at a git revision, under today's settings, so that a new setting is not taken for an edit.

The old files are laid out in a scratch folder as they are on the disk, so relative paths between projects still work.
"""

from __future__ import annotations

import os
import pickle
import re
import shutil
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING

from whydocs.model.catalog import Catalog
from whydocs.model.config import Config, Project
from whydocs.model.errors import UsageError, WhydocsError
from whydocs.project import paths
from whydocs.project.adr_folders import POINTER_FILES
from whydocs.project.ignored import IgnoredFiles
from whydocs.project.members import find_members, siblings_of
from whydocs.project.record_places import record_places
from whydocs.resolve.exclusion import ABOUT_PATTERNS
from whydocs.review.commits import find_commit
from whydocs.review.old_files import check_out
from whydocs.store import Shelf, key_of
from whydocs.system.checkout import work_tree
from whydocs.system.git import git, try_git

if TYPE_CHECKING:
    from whydocs.load.loader import Loader
    from whydocs.sources.source import Depth

Commits = Mapping[Path, str]  # by the top folder of each repository; one that is left out is read as it is now

_MOST_KEPT = 12  # catalogs of past commits

# Folders that may have held decisions then, and are gone today: api/openspec/, doc/adr/, docs/decision-log/
_FORMER_FOLDER = re.compile(r"(?:^|/)(?:openspec|\.whydocs|adrs?|[^/]*decision[^/]*)/", re.IGNORECASE)


@contextmanager
def open_past(project: Project) -> Iterator[Past]:
    with TemporaryDirectory(prefix="whydocs-") as scratch:
        yield Past(project, Path(scratch).resolve() / "tree")


class Past:
    def __init__(self, project: Project, scratch: Path) -> None:
        self._project = project
        self._scratch = scratch
        self._loaders: dict[Depth, Loader] = {}
        self.top = _top_of(project.root)
        self._members = [member.project for member in (*find_members(project), *siblings_of(project).members)]
        self._folders: dict[Path, list[str]] = {self.top: []}  # what is read in each repository
        self._beside_records: set[Path] = set()  # folders that hold records among other files
        for each in (project, *self._members):
            self._add_folders(each)

    def commits(self, revision: str, *, merge_base: bool) -> dict[Path, str]:
        """The revision must exist here. Another checkout takes part if it has one of that name."""
        commits = {self.top: find_commit(self._project.root, revision, merge_base=merge_base)}
        for top in self._folders:
            if top == self.top or not (top / ".git").exists():
                continue
            pinned = self._submodule_commit(top, commits[self.top])
            with suppress(WhydocsError):
                if pinned:
                    commits[top] = find_commit(top, pinned)
                else:
                    commits[top] = find_commit(top, revision, merge_base=merge_base)
        return commits

    def not_compared(self, commits: Commits) -> list[str]:
        return [paths.relative(self._project, top) for top in self._folders if top not in commits]

    def folders_in(self, top: Path) -> list[str]:
        return self._folders[top]

    def catalog_at(self, commits: Commits, depth: Depth = "full") -> Catalog:
        """A commit never changes, so the store keeps what it gave under today's settings."""
        if commits.keys() != self._folders.keys():
            return self._load(commits, depth)
        shelf = Shelf(self._project.root).section("past")
        places = [(top, commits[top], folders) for top, folders in self._folders.items()]
        key = key_of(self._project, self._members, sorted(self._beside_records))
        name = key_of(places, depth)
        if kept := shelf.read_bytes(name, key):
            catalog: Catalog = pickle.loads(kept)
        else:
            catalog = self._load(commits, depth)
            shelf.write_bytes(name, pickle.dumps(catalog, pickle.HIGHEST_PROTOCOL), key)
            shelf.keep_newest(_MOST_KEPT)
        return catalog

    def _load(self, commits: Commits, depth: Depth) -> Catalog:
        from whydocs.load.loader import Loader

        shutil.rmtree(self._scratch, ignore_errors=True)
        for top in sorted(self._folders):
            self._lay_out(top, commits.get(top))
        for each in (self._project, *self._members):
            self._set_up(each)
        for top in self._folders:
            self._set_up_top(top)
        # One loader for all revisions parses only the files that differ.
        loader = self._loaders.setdefault(depth, Loader(depth, shelf_of=self._todays_shelf))
        copy = Project(self._copy_of(self._project.root), _portable(self._project))
        catalog = loader.load(copy, remember=False)
        # Today's patterns may name changes that did not exist yet.
        diagnostics = tuple(found for found in catalog.diagnostics if found.code not in ABOUT_PATTERNS)
        return replace(catalog, diagnostics=diagnostics)

    def _todays_shelf(self, copy: Path, remember: bool) -> Shelf:
        """It knows documents by their content, so only the files that differ from today's are parsed."""
        return Shelf(self.top.anchor / copy.relative_to(self._scratch), remember)

    def _add_folders(self, project: Project) -> None:
        store = paths.store_of(project)
        tops = [_top_of(project.root)]
        if store:
            tops.append(_top_of(store.root))
        records = [project.root / folder for folder in record_places(project).all]
        self._beside_records.update(place.parent for place in records if place.is_file())
        pointers = [project.root / name for name in (*POINTER_FILES, *paths.OPENSPEC_SETTINGS)]
        for folder in (*paths.source_folders(project), *records, *pointers):
            holders = [top for top in tops if folder.is_relative_to(top)]
            if holders:
                top = max(holders)  # the innermost
                self._folders.setdefault(top, []).append(folder.relative_to(top).as_posix())
            elif folder != paths.merge_logs_folder(project):
                raise UsageError(f"{folder}: lies outside the repository, so its history is unknown")

    def _submodule_commit(self, top: Path, commit: str) -> str | None:
        if not top.is_relative_to(self.top):
            return None
        path = top.relative_to(self.top).as_posix()
        return try_git(self.top, "rev-parse", "--verify", "--quiet", f"{commit}:{path}")

    def _lay_out(self, top: Path, commit: str | None) -> None:
        copy = self._copy_of(top)
        if commit:
            check_out(top, commit, self._folders[top], self._may_have_been_read, copy)
            return
        ignored = IgnoredFiles(top)
        for folder in self._folders[top]:
            _copy(top / folder, copy / folder, ignored)

    def _may_have_been_read(self, path: str) -> bool:
        if (self.top / path).parent in self._beside_records:
            return True
        if not _FORMER_FOLDER.search(path):
            return False
        # With several projects, any folder of the repository may have been one.
        return bool(self._members) or (self.top / path).is_relative_to(self._project.root)

    def _set_up(self, project: Project) -> None:
        """Gives the old files today's settings, and the folders that those name."""
        copy = self._copy_of(project.root)
        for folder in (project.root, *paths.folders_around(project)):
            self._copy_settings(folder)
        store = paths.store_of(project)
        if store:
            # The pointer would lead to today's store, so the store's old files are put beside
            # it. A project's own changes win over its pointer.
            for name in ("openspec", paths.MARKS):
                _copy(self._copy_of(store.root) / name, copy / name)
        named = (paths.archive_root(project), paths.capabilities_root(project))
        records = [project.root / folder for folder in project.config.adr_folders or ()]
        for folder in (*named, *records):
            if folder.exists() and not os.path.lexists(self._copy_of(folder)):
                self._copy_of(folder).mkdir(parents=True)

    def _set_up_top(self, top: Path) -> None:
        """The copy is a repository that ignores nothing, whatever the user's own rules say."""
        copy = self._copy_of(top)
        copy.mkdir(parents=True, exist_ok=True)
        git(copy, "init", "--quiet", "--template=")
        (copy / ".gitignore").write_text("!*\n", encoding="utf-8")

    def _copy_settings(self, root: Path) -> None:
        self._copy_of(root).mkdir(parents=True, exist_ok=True)
        for name in paths.SETTINGS_FILES:
            (self._copy_of(root) / name).unlink(missing_ok=True)
            _copy(root / name, self._copy_of(root) / name)

    def _copy_of(self, path: Path) -> Path:
        return self._scratch / path.relative_to(path.anchor)


def _top_of(folder: Path) -> Path:
    return work_tree(folder) or folder


def _copy(source: Path, target: Path, ignored: IgnoredFiles | None = None) -> None:
    def ignored_names(folder: str, names: list[str]) -> list[str]:
        return [name for name in names if ignored and ignored.holds(Path(folder, name))]

    if source.is_dir():
        shutil.copytree(source, target, ignore=ignored_names, dirs_exist_ok=True, ignore_dangling_symlinks=True)
    elif source.is_file():
        target.parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(source, target)


def _portable(project: Project) -> Config:
    """The settings with every folder relative to the root, so that they lead into the copy."""

    def relative(folder: str) -> str:
        return paths.relative(project, project.root / folder)

    config = project.config
    return replace(
        config,
        archive_root=relative(config.archive_root),
        capabilities_root=relative(config.capabilities_root),
        projects={name: relative(folder) for name, folder in config.projects.items()},
        session=replace(config.session, directory=relative(config.session.directory)),
    )
