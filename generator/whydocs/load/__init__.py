"""From a project's files to its catalog: finding, reading and resolving, with the store in between.

The imports are late, since a command that finds its answer in the store needs no reader.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from whydocs.model.catalog import Catalog
    from whydocs.model.config import Project
    from whydocs.sources.source import Depth


def load_catalog(project: Project, depth: Depth = "full", *, remember: bool = True, rehash: bool = False) -> Catalog:
    """Everything, excluded changes too. A file that cannot be read is an `error` among the diagnostics.

    Without `remember`, not even the cache is written. With `rehash`, no file is taken as unchanged by its times.
    """
    from whydocs.load.loader import Loader

    return Loader(depth, rehash=rehash).load(project, remember=remember)


def depth_for(projects: list[Project]) -> Depth:
    """For the committed pages.

    The quickest reading guesses no capabilities, and passes over notes that a project may raise to warnings.
    """
    for project in projects:
        if project.config.severity or project.config.untagged_sources:
            return "decisions"
    return "tags"
