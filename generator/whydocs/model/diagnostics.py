"""Findings as data. They are formatted last."""

from typing import Literal, NamedTuple

Severity = Literal["error", "warning", "note"]

SEVERITIES: dict[str, Severity] = {
    "unreadable-file": "error",
    "limit-exceeded": "error",
    "unknown-capability": "warning",
    "invalid-capability": "warning",
    "unknown-reference": "warning",
    "ambiguous-reference": "warning",
    "invalid-reference": "warning",
    "supersession-cycle": "warning",
    "merge-conflict": "warning",
    "unclosed-block": "warning",
    "secret": "warning",
    "outside-link": "warning",
    "broken-front-matter": "warning",
    "unused-exclude": "warning",
    "misplaced-tag": "note",
    "misspelt-tag": "warning",
    "unlisted-decision": "warning",
    "misnamed-log": "warning",
    "stranded-decision": "note",
    "undated-phase": "note",
    "misnumbered-decision": "note",
    "empty-episode": "note",
}


class Diagnostic(NamedTuple):
    code: str
    severity: Severity
    path: str
    line: int
    message: str
    subject: str = ""  # the capability or reference that it is about

    def __str__(self) -> str:
        return f"{self.path}:{self.line}: {self.severity} {self.code}: {self.message}"


def diagnose(code: str, line: int, message: str, *, path: str = "", subject: str = "") -> Diagnostic:
    """A finding at its default severity. Readers leave the path to their caller."""
    return Diagnostic(code, SEVERITIES[code], path, line, message, subject)
