"""Marks as a source."""

from whydocs.model.config import Project
from whydocs.model.document import Document
from whydocs.model.layout import Layout, SourceFile
from whydocs.model.marks import Mark
from whydocs.sources.source import Request, Source


def _find(_project: Project, layout: Layout) -> list[SourceFile]:
    return [SourceFile("marks", path) for path in layout.marks]


def _read(text: str, request: Request) -> Document:
    """Only the free texts are redacted. A reference or a title that changed would no longer find its decision."""
    from whydocs.sources.marks.reader import read_marks

    document = read_marks(text)
    accepted = frozenset(request.accepted_secrets)
    for position, mark in enumerate(document.marks):
        if mark.kind != "checked":  # nothing of that is published but its date
            document.marks[position] = _redacted(mark, accepted, document)
    return document


def _redacted(mark: Mark, accepted: frozenset[str], document: Document) -> Mark:
    from whydocs.sources.redaction import without_secrets

    def redact(text: str) -> str:
        redacted, secrets = without_secrets(text, accepted)
        document.diagnostics += [found._replace(line=mark.line) for found in secrets]
        return redacted

    mark = mark.each(lambda verification: verification.reworded(redact))
    return mark._replace(why=redact(mark.why), by=redact(mark.by))


MARKS = Source(_find, _read, redacts_itself=True)
