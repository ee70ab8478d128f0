"""Lists a project's folders without following a link out of the project."""

import os
import posixpath
from pathlib import Path
from typing import NamedTuple

from whydocs.model.config import Project
from whydocs.model.diagnostics import diagnose
from whydocs.model.layout import Layout
from whydocs.model.record_ids import RECORD_ENDINGS
from whydocs.project import paths

MAX_FOLDER_DEPTH = 50


class Listing(NamedTuple):
    folders: list[str]
    files: list[str]


class FolderLister:
    """Notes in the layout each folder that it looks into, and each fault."""

    def __init__(self, project: Project, layout: Layout) -> None:
        self._root = project.root
        self._layout = layout
        # A folder that the user named outright may lie outside the project. One reached by a link may not.
        self._allowed = [project.root, paths.archive_root(project), paths.capabilities_root(project)]
        self._allowed += paths.marks_folders(project)
        self.links: dict[str, Path] = {}  # each link to a folder that was met, with its target

    def list(self, folder: str) -> Listing:
        """The names in a folder, sorted. A missing folder has none."""
        return self.list_known(folder) if self._may_enter(folder) else Listing([], [])

    def list_known(self, folder: str) -> Listing:
        """The same for a folder that an earlier listing gave, and so has checked."""
        listing = Listing([], [])
        if folder.count("/") >= MAX_FOLDER_DEPTH:
            self.report("limit-exceeded", folder, f"folders are nested deeper than the limit of {MAX_FOLDER_DEPTH}")
            return listing
        self._layout.folders.append(folder)
        try:
            with os.scandir(f"{self._root}/{folder}") as entries:
                for entry in entries:
                    self._add(listing, folder, entry)
        except (FileNotFoundError, NotADirectoryError):
            pass
        except OSError as error:
            self.report("unreadable-file", folder, f"cannot be read: {error.strerror}")
        listing.folders.sort()
        listing.files.sort()
        return listing

    def may_read(self, file: str) -> bool:
        """For a file that was found without listing its folder."""
        self._layout.folders.append(posixpath.dirname(file) or ".")
        return self._may_enter(file)

    def _may_enter(self, path: str) -> bool:
        if path in self._layout.left_out or not self._stays_inside(path):
            return False
        if os.path.realpath(self._root / path) != os.path.abspath(self._root / path):
            self._layout.links.append(path)
        return True

    def report(self, code: str, path: str, message: str) -> None:
        self._layout.diagnostics.append(diagnose(code, 1, message, path=path))

    def _add(self, listing: Listing, folder: str, entry: os.DirEntry[str]) -> None:
        name = entry.name
        path = name if folder == "." else f"{folder}/{name}"
        if path in self._layout.left_out:
            return
        is_link = entry.is_symlink()
        # For a link in a loop, only os.path answers without raising.
        is_folder = os.path.isdir(entry) if is_link else entry.is_dir()
        if is_folder and name[0] == ".":
            return
        if not name.isascii() and not self._has_text_name(folder, name, is_folder):
            return
        if is_link and not self._may_follow(path):
            return
        if is_link:
            self._layout.links.append(path)
        if is_folder:
            listing.folders.append(name)
        else:
            listing.files.append(name)

    def _has_text_name(self, folder: str, name: str, is_folder: bool) -> bool:
        shown = name.encode(errors="surrogateescape").decode(errors="backslashreplace")
        if shown == name:
            return True
        if is_folder or name.lower().endswith(RECORD_ENDINGS):
            self.report("unreadable-file", f"{folder}/{shown}", "its name is not UTF-8; rename it")
        return False

    def _stays_inside(self, path: str) -> bool:
        target = Path(os.path.realpath(self._root / path))
        is_allowed = any(target.is_relative_to(folder) for folder in self._allowed)
        is_in_git = ".git" in target.parts[len(self._root.parts) :]
        if is_allowed and not is_in_git:
            return True
        if os.path.lexists(self._root / path):
            self.report("outside-link", path, "leads outside the project, so it is not read")
        return False

    def _may_follow(self, link: str) -> bool:
        target = Path(os.path.realpath(self._root / link))
        if not target.is_dir():
            would_be_read = link.lower().endswith((*RECORD_ENDINGS, ".yaml", ".toml"))
            return not would_be_read or self._stays_inside(link)
        self.links[link] = target
        if not self._stays_inside(link):
            return False
        # A link to a folder above itself would be walked for ever.
        above = (Path(os.path.realpath(folder)) for folder in (self._root / link).parents)
        return not any(folder.is_relative_to(target) for folder in above)
