"""The tools that ask. Each gives what its command prints with --json."""

from typing import Annotated

from whydocs.mcp.budget import compact_json
from whydocs.mcp.tool import Reply, Tool, described
from whydocs.mcp.workspace import Workspace
from whydocs.memory.database import DatabaseError
from whydocs.model.details import DETAILS
from whydocs.model.standing import Standing
from whydocs.query.brief.private import private_topics
from whydocs.query.filters import Filters
from whydocs.query.inquiry import BRIEF_CHARACTERS, Inquiry, gap_warnings
from whydocs.query.overview import overview_data
from whydocs.query.related.suspects import suspect_data
from whydocs.query.risk.answer import risk_data
from whydocs.query.risk.patch import patch_edits
from whydocs.query.search.answer import hit_data
from whydocs.query.search.findings import Kind
from whydocs.query.show import story_data
from whydocs.query.why.answer import reason_data, strongest
from whydocs.query.why.path_keys import typed_places

Reference = Annotated[str, described("A decision's reference, such as add-cache#plan/D1 or ADR-7")]
Limit = Annotated[int, described("The most results", ge=1)]
Names = str | tuple[str, ...]
Projects = Annotated[Names, described("Only these, where there are several projects")]
Standings = Annotated[tuple[Standing, ...], described("Only decisions with these standings")]
Meaning = Annotated[bool | None, described("Also compare meanings. May download a small model; default: the setting")]

_DETAIL_KEYS = ", ".join(detail.key for detail in DETAILS)


class Search(Tool):
    """Find decisions, requirements, answers from the code, rejected alternatives, open questions and proposals, best
    first. Rely on a decision only if its `standing` is in-force or amended; `holds_now` names what replaced a
    superseded one. `fits: false` means that a result only shares a word with the query."""

    name = "search"
    query: Annotated[str, described("A question or a few words. Naming the feature helps most")]
    capability: Annotated[Names, described("Only these capabilities")] = ()
    standing: Standings = ()
    kind: Annotated[tuple[Kind, ...], described("Only results of these kinds")] = ()
    having: Annotated[dict[str, str] | None, described(f"Only ADRs with these values of: {_DETAIL_KEYS}")] = None
    project: Projects = ()
    meaning: Meaning = None
    limit: Limit = 10

    def run(self, workspace: Workspace) -> Reply:
        inquiry = workspace.inquiry()
        details = list((self.having or {}).items())
        filters = Filters(listed(self.capability), self.kind, self.standing, listed(self.project), details)
        results = inquiry.search(self.query, filters, meaning=self.meaning)
        data = [hit_data(inquiry.catalog, hit) for hit in results.hits[: self.limit]]
        return _reply(inquiry, data, results.limit, results.warning() if data else "Nothing matches. Try other words.")


class Show(Tool):
    """One decision in full: its rationale, standing, alternatives, marks, what it replaced, and what holds now.
    For a change's id or `<change>#<phase>`, a list of what it records. For `specs/<capability>`, its requirements
    and how it works; for `specs/`, how the whole system works; for a requirement's `ref`, its text and the
    changes and decisions behind it."""

    name = "show"
    ref: Reference

    def run(self, workspace: Workspace) -> Reply:
        inquiry = workspace.inquiry()
        if spec := inquiry.spec(self.ref):
            return _reply(inquiry, spec.data)
        if overview := inquiry.overview(self.ref):
            return _reply(inquiry, overview_data(inquiry.catalog, overview))
        return _reply(inquiry, story_data(inquiry.show(self.ref)))


class Why(Tool):
    """The decisions behind files, lines or folders, the closest first. Ask before changing code that you did not
    write. `tie` says how each is connected to the path."""

    name = "why"
    paths: Annotated[Names, described("Such as src/cache.py, src/cache.py:42 or src/")]
    standing: Standings = ()
    project: Projects = ()
    limit: Limit = 10

    def run(self, workspace: Workspace) -> Reply:
        inquiry = workspace.inquiry()
        places = []
        for path in listed(self.paths):
            places += typed_places(inquiry.project.root, path, workspace.folder)
        reasons, limits = inquiry.why(places, Filters(standings=self.standing, projects=listed(self.project)))
        shown = strongest(reasons, self.limit)
        notes = [*limits]
        if not reasons:
            notes.append("No decision is tied to this. Try search.")
        elif len(shown) < len(reasons):
            notes.append(f"These are the closest {len(shown)} of {len(reasons)} decisions.")
        return _reply(inquiry, [reason_data(reason) for reason in shown], *notes)


class CheckPatch(Tool):
    """The decisions that a patch may break, the likeliest first. Ask before you apply it; nothing is written.
    `changed.basis` is `evidence` where the patch changes lines that are known to carry the decision. Any other basis
    is a likeness: read the decision and judge."""

    name = "check_patch"
    patch: Annotated[str, described("A unified diff, or a patch that begins with *** Begin Patch")]
    limit: Limit = 5

    def run(self, workspace: Workspace) -> Reply:
        inquiry = workspace.inquiry()
        edits, notes = patch_edits(inquiry.project.root, workspace.folder, self.patch)
        risks = inquiry.at_risk(edits)
        if not risks:
            notes.append("No recorded decision is likely to be concerned.")
        elif len(risks) > self.limit:
            notes.append(f"These are the likeliest {self.limit} of {len(risks)} decisions.")
        return _reply(inquiry, [risk_data(inquiry.catalog, risk) for risk in risks[: self.limit]], *notes)


class Brief(Tool):
    """What is already settled about a task. Ask before planning. Only `holds` is settled; `rejected`, `superseded` and
    `retired` say what not to bring back, and `proposed` is still open. `drifted` is what the code does not follow."""

    name = "brief"
    task: Annotated[str, described("What you are about to do, in a sentence")]
    project: Projects = ()
    meaning: Meaning = None
    max_chars: Annotated[int, described("The most characters in the answer", ge=0)] = BRIEF_CHARACTERS

    def run(self, workspace: Workspace) -> Reply:
        inquiry = workspace.inquiry()
        private, notes = [], []
        if workspace.private:
            try:
                private = private_topics(inquiry.catalog, self.task, workspace.folder)
            except DatabaseError as error:
                notes.append(f"{error}; the brief lacks the register and conversation")
        filters = Filters(projects=listed(self.project))
        brief = inquiry.brief(
            self.task,
            filters,
            meaning=self.meaning,
            max_chars=self.max_chars,
            more_topics=private,
            as_json=compact_json,
        )
        return _reply(inquiry, brief.data(), *notes, brief.limit, brief.warning)


class Related(Tool):
    """The earlier decisions that a decision may reverse, best first. These are suspects: read each, and settle it with
    mark."""

    name = "related"
    ref: Reference
    limit: Limit = 10

    def run(self, workspace: Workspace) -> Reply:
        inquiry = workspace.inquiry()
        return _reply(inquiry, [suspect_data(suspect) for suspect in inquiry.related(self.ref, self.limit)])


def listed(names: Names) -> tuple[str, ...]:
    return (names,) if isinstance(names, str) else names


def _reply(inquiry: Inquiry, data: object, *notes: str) -> Reply:
    return Reply(data, [*gap_warnings(inquiry.catalog), *filter(None, notes)])
