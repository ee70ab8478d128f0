"""The decisions behind the changed code, in the forms that GitHub and GitLab show on its lines."""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple

from whydocs.model.text import one_line
from whydocs.publish.report import workflow_command
from whydocs.query.risk.answer import line_of
from whydocs.review.diff.report import CARRIES, MAY_CONCERN, statement_of, why_listed
from whydocs.review.diff.review import Review
from whydocs.review.diff.risks import likenesses, touched
from whydocs.store import key_of


class _Note(NamedTuple):
    ref: str
    is_evidence: bool
    path: str  # from the top of the repository
    line: int
    title: str
    message: str


def github_annotations(review: Review, prefix: str) -> str:
    """`prefix` is the way from the repository's root to the project's. Neither level fails a job."""
    commands = []
    for note in _notes(review, prefix):
        level = "warning" if note.is_evidence else "notice"
        commands.append(workflow_command(level, note.path, note.line, note.title, note.message))
    return "".join(f"{command}\n" for command in commands)


def gitlab_findings(review: Review, prefix: str) -> list[dict[str, object]]:
    """A Code Quality report."""
    return [
        {
            "description": f"{note.title}. {note.message}",
            "check_name": "whydocs",
            "fingerprint": key_of(note.ref, note.path),
            "severity": "minor" if note.is_evidence else "info",
            "location": {"path": note.path, "lines": {"begin": note.line}},
        }
        for note in _notes(review, prefix)
    ]


def _notes(review: Review, prefix: str) -> Iterator[_Note]:
    for risk in (*touched(review.at_risk), *likenesses(review.at_risk)):
        decision = review.catalog.decisions[risk.ref]
        message = f"{risk.ref} ({decision.standing_words}): {statement_of(decision)}"
        if not risk.is_evidence:
            message += f" Listed because {why_listed(risk, decision)}."
        title = CARRIES if risk.is_evidence else MAY_CONCERN
        path = posixpath.normpath(prefix + risk.path)
        yield _Note(risk.ref, risk.is_evidence, path, line_of(risk), title, one_line(message))
