"""The tools that record decisions."""

from typing import Annotated, Any

import msgspec

from whydocs.mcp.asking_tools import Names, Reference, listed
from whydocs.mcp.tool import Arguments, Reply, Tool, described
from whydocs.mcp.workspace import Workspace
from whydocs.model.decision_json import decision_data
from whydocs.model.errors import WhydocsError
from whydocs.project import paths
from whydocs.review.unread import refuse_unread
from whydocs.write.log_phase import log_from_data
from whydocs.write.marks import check_marks, record_marks, refuse_shared_names, stated_marks

Author = Annotated[str | None, described("Who records it, such as your own name as an agent; default: git's user")]


class NewDecision(Arguments):
    title: Annotated[str, described("What was decided, in a line")]
    rationale: Annotated[str, described("Why")] = ""
    capability: Annotated[Names, described("The capabilities that it belongs to, if it is meant to last")] = ()
    supersedes: Annotated[Names, described("References of the decisions that it replaces")] = ()
    amends: Annotated[Names, described("References of the decisions of which it changes a part")] = ()


class RejectedOption(Arguments):
    alternative: str
    reason: str = ""


class TradeOff(Arguments):
    accepted: str
    over: str = ""
    reason: str = ""


class RelevantFile(Arguments):
    path: str
    description: str = ""


class Log(Tool):
    """Record a phase of work in a change's session log. Tags are checked and secrets redacted first. Gives the new
    decisions' references; the notes name earlier decisions that they may reverse, to settle with mark."""

    name = "log"
    writes = True
    change: Annotated[str, described("The change's id, such as add-cache")]
    phase: Annotated[str, described("Such as Plan, Implementation or Plan Iteration")]
    summary: Annotated[str, described("The goal and what happened")] = ""
    decisions: tuple[NewDecision, ...] = ()
    alternatives: tuple[RejectedOption, ...] = ()
    trade_offs: tuple[TradeOff, ...] = ()
    open_questions: tuple[str, ...] = ()
    completed_work: tuple[str, ...] = ()
    next_steps: tuple[str, ...] = ()
    relevant_files: tuple[RelevantFile, ...] = ()
    agent: Annotated[str, described("Your name as an agent")] = ""

    def run(self, workspace: Workspace) -> Reply:
        phase: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        names = {"change_id": phase.pop("change"), "phase_name": phase.pop("phase"), "agent_type": phase.pop("agent")}
        if not any(phase.values()):
            raise WhydocsError("nothing to log: give a summary or at least one item")
        logged = log_from_data(workspace.inquiry().project, phase | names)
        if not logged.written:
            raise WhydocsError("\n".join(logged.messages))
        return Reply({"references": logged.references}, logged.messages, may_be_cut=False)


class Mark(Tool):
    """Correct the record of an earlier decision, without editing its file: say that a later one supersedes or amends
    it, or only seems to, or that it is retired or rejected. Writes a small file to commit."""

    name = "mark"
    writes = True
    ref: Reference
    superseded_by: Annotated[Names, described("That later decision replaces it")] = ()
    amended_by: Annotated[Names, described("That later decision changes a part of it")] = ()
    not_reversed_by: Annotated[Names, described("That later decision only seems to reverse it")] = ()
    retired: Annotated[bool, described("It no longer applies, and has no successor")] = False
    rejected: Annotated[bool, described("It was turned down")] = False
    abandoned: Annotated[bool, described("ref is a whole change, which was given up")] = False
    capability: Annotated[Names, described("It belongs to that capability")] = ()
    routine: Annotated[bool, described("It is housekeeping")] = False
    lasting: Annotated[bool, described("It is no housekeeping")] = False
    twin: Annotated[Names, described("That is the same decision, written twice")] = ()
    not_twin: Annotated[Names, described("That only looks like the same decision")] = ()
    why: Annotated[str, described("The reason, which pages show")] = ""
    by: Author = None

    def run(self, workspace: Workspace) -> Reply:
        marks = stated_marks(self.ref, self.why, self._statements())
        inquiry = workspace.inquiry()
        refuse_unread(inquiry.catalog, "so nothing was written, since it may bear on the mark")
        refuse_shared_names(inquiry.catalog, marks)
        marked = check_marks(inquiry.catalog, marks, inquiry.project)[0]
        files = record_marks(inquiry.project, inquiry.catalog, marks, by=self.by)
        data: dict[str, object] = {"files": [paths.relative(inquiry.project, file) for file in files]}
        if marked.kind != "abandoned":
            data["decision"] = decision_data(workspace.inquiry().catalog.linked(marked.ref))
        return Reply(data)

    def _statements(self) -> dict[str, bool | tuple[str, ...]]:
        statements: dict[str, bool | tuple[str, ...]] = {}
        for name, value in msgspec.structs.asdict(self).items():
            if name not in ("ref", "why", "by"):
                statements[name] = value if isinstance(value, bool) else listed(value)
        return statements
