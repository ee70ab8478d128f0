"""Session logs as a source."""

from whydocs.model.config import Project
from whydocs.model.document import Document
from whydocs.model.layout import Layout, SourceFile
from whydocs.model.records import PhaseRecord
from whydocs.sources.source import Request, Source


def _find(_project: Project, layout: Layout) -> list[SourceFile]:
    return layout.files_of("session-log")


def _read(text: str, request: Request) -> Document:
    from whydocs.sources.log.reader import read_session_log

    decisions_only = request.depth == "tags"
    change = request.file.change
    document = read_session_log(text, change, decisions_only=decisions_only, headings=request.decision_headings)
    if decisions_only:
        document.preamble = []
        document.phases = [_decisions_alone(record) for record in document.phases]
    return document


def _decisions_alone(record: PhaseRecord) -> PhaseRecord:
    """All that docs/decisions/ needs. A smaller document is quicker to load from the cache."""
    return PhaseRecord(
        record.change_id,
        record.phase_name,
        record.agent_type,
        summary="",
        decisions=record.decisions,
        alternatives=record.alternatives,
        date=record.date,
        line=record.line,
        is_second_round=record.is_second_round,
    )


SESSION_LOG = Source(_find, _read)
