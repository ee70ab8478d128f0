"""From a project's files to its catalog: discovery, reading and resolving."""

from whydocs.files import read_bytes
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.document import Document
from whydocs.model.errors import FileError
from whydocs.model.layout import SourceFile
from whydocs.read.discovery import discover
from whydocs.read.documents import Depth, read_document, unreadable
from whydocs.resolve.catalog import build_catalog


def load_catalog(project: Project, depth: Depth = "full") -> Catalog:
    """Everything, excluded changes too. A file that cannot be read is an `error` among the diagnostics."""
    layout = discover(project)
    documents = {file.path: _read(project, file, "full") for file in layout.source_files()}
    return build_catalog(layout, documents, project.config, twins=depth == "full")


def _read(project: Project, file: SourceFile, depth: Depth) -> Document:
    try:
        return read_document(file, read_bytes(project.root / file.path), depth)
    except FileError as error:
        return unreadable(error)
