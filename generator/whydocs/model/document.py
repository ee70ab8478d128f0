"""What a reader makes of one file."""

from dataclasses import dataclass, field
from typing import NamedTuple

from whydocs.model.diagnostics import Diagnostic
from whydocs.model.marks import Mark
from whydocs.model.records import Entry, PhaseRecord, Question
from whydocs.model.requirements import RequirementEdit, WrittenRequirement


class TaskCount(NamedTuple):
    done: int
    total: int


@dataclass(slots=True)
class Document:
    phases: list[PhaseRecord] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)
    preamble: list[Entry] = field(default_factory=list)  # what stands above the first phase
    title: str = ""
    link_definitions: dict[str, dict[str, str]] = field(default_factory=dict)
    digest: str = ""  # of the bytes that it was read from
    facts: dict[str, str | list[str]] = field(default_factory=dict)  # front matter, all as text
    text: str = ""  # a design, proposal, task list or ADR: whole and redacted, but only at the depth "full"
    tasks: TaskCount | None = None
    questions: list[Question] = field(default_factory=list)
    marks: list[Mark] = field(default_factory=list)
    requirements: list[WrittenRequirement] = field(default_factory=list)  # of a main spec
    edits: list[RequirementEdit] = field(default_factory=list)  # of a delta spec
    parts: dict[str, "Document"] = field(default_factory=dict)  # of a file with many records: each, by its key
    is_part: bool = False
    is_secondary: bool = False  # see SourceFile
