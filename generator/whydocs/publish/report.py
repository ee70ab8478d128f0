"""Diagnostics as text for people and for GitHub, and the verdict on them."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from whydocs.model.diagnostics import Diagnostic
from whydocs.model.text import counted, escape_controls

_GITHUB_LEVELS = {"error": "error", "warning": "warning", "note": "notice"}


class BadName(NamedTuple):
    name: str
    uses: int
    suggestion: str | None


def fails(diagnostics: Iterable[Diagnostic], *, strict: bool) -> bool:
    return any(found.severity == "error" or (strict and found.severity == "warning") for found in diagnostics)


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    counts = Counter(found.severity for found in diagnostics)
    return ", ".join(counted(counts[level], level) for level in ("error", "warning", "note") if counts[level])


def annotation(found: Diagnostic, prefix: str) -> str:
    """A GitHub workflow command. `prefix` is the way from the repository's root to the project's."""
    path = _workflow_text(prefix + found.path).replace(":", "%3A").replace(",", "%2C")
    level = _GITHUB_LEVELS[found.severity]
    return f"::{level} file={path},line={found.line},title={found.code}::{_workflow_text(found.message)}"


def bad_names(diagnostics: Iterable[Diagnostic]) -> list[BadName]:
    """The names in capability tags that were skipped, the most used first."""
    bad = [found for found in diagnostics if found.code.endswith("-capability") and found.subject]
    hints = {found.subject: re.search(r"did you mean '([^']+)'\?$", found.message) for found in bad}
    uses = Counter(found.subject for found in bad).most_common()
    return [BadName(name, count, hint[1] if (hint := hints[name]) else None) for name, count in uses]


def _workflow_text(text: str) -> str:
    return escape_controls(text.replace("%", "%25").replace("\r", "%0D").replace("\n", "%0A"))
