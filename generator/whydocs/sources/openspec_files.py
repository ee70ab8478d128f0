"""The sources that hold no decisions: proposals, a change's metadata and merge logs."""

from whydocs.model.config import Project
from whydocs.model.document import Document
from whydocs.model.layout import Layout, SourceFile
from whydocs.sources.source import Request, Source


def _find_proposals(_project: Project, layout: Layout) -> list[SourceFile]:
    return layout.files_of("proposal")


def _find_metadata(_project: Project, layout: Layout) -> list[SourceFile]:
    return layout.files_of("metadata")


def _find_merge_logs(_project: Project, layout: Layout) -> list[SourceFile]:
    return [SourceFile("merge-log", path) for path in layout.merge_logs]


def _read_proposal(text: str, request: Request) -> Document:
    from whydocs.sources.prose import read_proposal

    return read_proposal(text, request.depth)


def _read_metadata(text: str, request: Request) -> Document:
    from whydocs.sources.metadata import read_change_metadata

    return read_change_metadata(text)


def _read_merge_log(text: str, request: Request) -> Document:
    if request.depth != "full" and "<<<<<<<" not in text:
        return Document()
    from whydocs.sources.prose import read_merge_log

    return read_merge_log(text)


PROPOSAL = Source(_find_proposals, _read_proposal, keeps_text=True)
METADATA = Source(_find_metadata, _read_metadata)
MERGE_LOG = Source(_find_merge_logs, _read_merge_log)
