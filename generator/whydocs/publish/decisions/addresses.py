"""Names and addresses on the pages of docs/decisions/. They are the same on every machine."""

import os
import posixpath
import re
from functools import cache
from pathlib import Path
from urllib.parse import quote

from whydocs.model.catalog import CatalogDecision
from whydocs.model.config import Project
from whydocs.model.members import Member
from whydocs.project.paths import store_of
from whydocs.system.checkout import work_tree

INDEX = "README.md"

_NOT_IN_AN_ANCHOR = re.compile(r"[^\w-]")


def page_name(capability: str) -> str:
    # These two names mean a folder's own page, to some file system or site builder.
    is_reserved = capability.rpartition("/")[2].lower() in ("readme", "index")
    return f"{capability}_.md" if is_reserved else f"{capability}.md"


def page_address(capability: str, seen_from: str = "") -> str:
    """The way to a capability's page from another capability's, or from the index."""
    return quote(posixpath.relpath(f"/{page_name(capability)}", posixpath.dirname(f"/{seen_from}")))


def page_anchor(decision: CatalogDecision) -> str:
    return f"{_anchor_prefix(decision.change)}--{decision.anchor}"


@cache
def _anchor_prefix(change: str) -> str:
    return _NOT_IN_AN_ANCHOR.sub(lambda odd: f"_{ord(odd[0]):x}", change.lower())


class Viewpoint:
    """Sees a catalog as from inside one project, also where it was loaded at a monorepo's top."""

    def __init__(self, top: Project, member: Member | None = None) -> None:
        self.project = member.project if member else top
        self.name = member.name if member else None
        self._top = top.root
        self._prefix = f"{member.name}:" if member else ""
        self._is_in_a_store = store_of(self.project) is not None
        output_folder = self.project.root / self.project.config.output_dir
        self._way_to_root = _relative(self.project.root, output_folder)

    def local(self, name: str) -> str:
        """A reference, a change's id or a capability's name, without this project's prefix."""
        return name.removeprefix(self._prefix)

    def anchor(self, decision: CatalogDecision) -> str:
        return f"{_anchor_prefix(self.local(decision.change))}--{decision.anchor}"

    def own_path(self, decision: CatalogDecision) -> str | None:
        """Its file, from this project's root. None for one whose place differs between machines."""
        path = decision.phase.path
        if self._prefix:
            path = _relative(self._top / path, self.project.root)
        if decision.project == self.name:
            return None if self._is_in_a_store and path.startswith("../") else path
        folder = Path(os.path.abspath(self.project.root / path)).parent
        return path if work_tree(folder) == work_tree(self.project.root) else None

    def file_address(self, own_path: str, depth: int) -> str:
        """The way to a file from a page that lies `depth` folders below the output folder."""
        return quote(f"{'../' * depth}{self._way_to_root}/{own_path}")


def _relative(path: Path, start: Path) -> str:
    return Path(os.path.relpath(path, start)).as_posix()
