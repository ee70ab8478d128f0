"""Diagnostics as text for people and for GitHub, and the verdict on them."""

import posixpath
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from whydocs.model.diagnostics import Diagnostic
from whydocs.model.text import counted, escape_controls

_GITHUB_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}
_SUGGESTION = re.compile(r"did you mean '([^']+)'\?$")


class BadName(NamedTuple):
    name: str
    uses: int
    suggestion: str | None


def fails(diagnostics: Iterable[Diagnostic], *, strict: bool) -> bool:
    failing = ("error", "warning") if strict else ("error",)
    return any(found.severity in failing for found in diagnostics)


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    counts = Counter(found.severity for found in diagnostics)
    return ", ".join(counted(counts[level], level) for level in ("error", "warning", "note") if counts[level])


def annotation(found: Diagnostic, prefix: str) -> str:
    """A GitHub workflow command. `prefix` is the way from the repository's root to the project's."""
    path = posixpath.normpath(prefix + found.path)
    return workflow_command(_GITHUB_LEVELS[found.severity], path, found.line, found.code, found.message)


def workflow_command(level: str, path: str, line: int, title: str, message: str) -> str:
    # GitHub shows only ten annotations of a kind. The rest are lines in the job's log, with only their message.
    text = _workflow_text(f"{path}:{line}: {message}")
    return f"::{level} file={_workflow_property(path)},line={line},title={_workflow_property(title)}::{text}"


def bad_names(diagnostics: Iterable[Diagnostic]) -> list[BadName]:
    """The names in capability tags that were skipped, the most used first."""
    uses: Counter[str] = Counter()
    suggestions = {}
    for found in diagnostics:
        if found.code.endswith("-capability") and found.subject:
            uses[found.subject] += 1
            if suggestion := _SUGGESTION.search(found.message):
                suggestions[found.subject] = suggestion[1]
    return [BadName(name, count, suggestions.get(name)) for name, count in uses.most_common()]


def _workflow_property(text: str) -> str:
    return _workflow_text(text).replace(":", "%3A").replace(",", "%2C")


def _workflow_text(text: str) -> str:
    return escape_controls(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
