"""Counts a change's tasks as OpenSpec does: line by line, so also in fences and comments."""

from whydocs.model.config import Project
from whydocs.model.document import Document, TaskCount
from whydocs.model.layout import Layout, SourceFile
from whydocs.sources.source import Request, Source
from whydocs.text.patterns import lazy_pattern

# Such as "- [x] Done", "  1. [ ] Open" or "* [~] Open", but not the link "- [x](address)".
_TASK = lazy_pattern(r"(?m)^[ \t]*+(?:[-*+]|\d{1,9}[.)])[ \t]*+\[[ \t]*+([^\]\s]?)[ \t]*+\](\(|\[)?")


def count_tasks(text: str) -> TaskCount:
    done = total = 0
    for state, link_opening in _TASK.findall(text):
        if state and link_opening:
            continue
        total += 1
        done += state in ("x", "X")
    return TaskCount(done, total)


def _find(_project: Project, layout: Layout) -> list[SourceFile]:
    return [SourceFile("tasks", path, change.id) for change in layout.changes for path in change.task_files]


def _read(text: str, _request: Request) -> Document:
    return Document(tasks=count_tasks(text))


TASKS = Source(_find, _read, keeps_text=True)
