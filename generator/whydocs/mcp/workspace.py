"""The project that a running server answers about."""

from pathlib import Path

from whydocs.load.evidence import with_evidence
from whydocs.load.inputs import current_digest
from whydocs.load.loader import Loader
from whydocs.project.settings import open_project
from whydocs.query.inquiry import Inquiry


class Workspace:
    """Keeps the catalog and its indexes for as long as no file changes."""

    def __init__(self, folder: Path, *, private: bool) -> None:
        self.folder = folder
        self.private = private
        self._loader = Loader("full")
        self._inquiry: Inquiry | None = None

    def inquiry(self) -> Inquiry:
        project = open_project(self.folder)
        kept = self._inquiry
        if kept and kept.catalog.digest == current_digest(project):
            catalog = kept.catalog
        else:
            catalog = self._loader.load(project)
        if kept and kept.catalog.digest == catalog.digest:
            catalog = with_evidence(kept.catalog, project.root)
        if kept is None or kept.catalog is not catalog:
            kept = self._inquiry = Inquiry(project, catalog)
        return kept
