"""The projects of a monorepo. Every command looks for them, even one that needs no catalog."""

from typing import NamedTuple

from whydocs.model.config import Project


class Member(NamedTuple):
    """One of several projects in a catalog."""

    name: str
    folder: str  # its root; the paths of its files start with this, unless it is "."
    project: Project


class Siblings(NamedTuple):
    """What one project of a monorepo knows of the others, and of the top."""

    own_name: str | None = None
    members: tuple[Member, ...] = ()
