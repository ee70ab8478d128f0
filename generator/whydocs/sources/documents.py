"""Turns one file's bytes into a document, with its secrets taken out first."""

from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.document import Document
from whydocs.model.errors import FileError
from whydocs.sources.kinds import SOURCES
from whydocs.sources.source import Depth as Depth
from whydocs.sources.source import Request
from whydocs.system.files import TooLargeError, decode

MAX_LINES = 200_000  # the parser needs some kilobytes of memory for each


def read_document(request: Request, content: bytes) -> Document:
    from whydocs.model.escapes import without_unwritable
    from whydocs.sources.redaction import without_secrets

    source = SOURCES[request.file.kind]
    try:
        text = without_unwritable(_text_of(content, request.file.path))
    except FileError as error:
        return unreadable(request, error)
    findings: list[Diagnostic] = []
    if not source.redacts_itself:
        text, findings = without_secrets(text, frozenset(request.accepted_secrets))
    try:
        document = source.read(text, request)
    except FileError as error:
        return unreadable(request, error)
    document.diagnostics += findings
    keeps_text = source.keeps_text and request.depth == "full"
    for each in document.parts.values() or [document]:
        # A reader gives a text of its own where the file is not Markdown, or holds several records.
        each.text = (each.text or text) if keeps_text else ""
    return document


def unreadable(_request: Request, error: FileError) -> Document:
    code = "limit-exceeded" if isinstance(error, TooLargeError) else "unreadable-file"
    return Document(diagnostics=[diagnose(code, error.line or 1, error.cause)])


def _text_of(content: bytes, path: str) -> str:
    text = decode(content, path)
    if text.count("\n") > MAX_LINES:
        raise TooLargeError(path, f"the file has more lines than the limit of {MAX_LINES:,}", MAX_LINES + 1)
    return text
