"""The one way to ask a project a question. The command line, the MCP server and the hook all come through here.

Each method imports what it needs, because a command runs one of them and must start quickly.
"""

from __future__ import annotations

from collections.abc import Callable, Container, Iterable, Sequence
from functools import cached_property
from typing import TYPE_CHECKING

from whydocs.load.kept_catalog import kept_catalog
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.diagnostics import SEVERITIES, Diagnostic
from whydocs.model.errors import WhydocsError
from whydocs.model.text import escape_controls
from whydocs.query.filters import NO_FILTERS, Filters
from whydocs.store import Shelf, key_of

if TYPE_CHECKING:
    from whydocs.code.hunks import Edit
    from whydocs.query.brief.budget import Topic
    from whydocs.query.brief.notes import Brief
    from whydocs.query.overview import Overview
    from whydocs.query.related.suspects import Suspect
    from whydocs.query.requirements import ShownSpec
    from whydocs.query.risk.index import DecisionIndex
    from whydocs.query.risk.ranking import Ranker, Risk
    from whydocs.query.search.answer import Results
    from whydocs.query.search.meaning import Progress
    from whydocs.query.search.searcher import Searcher
    from whydocs.query.show import Story
    from whydocs.query.why.answer import Explanation, Reason
    from whydocs.query.why.path_keys import Place
    from whydocs.query.why.ties import PathIndex
    from whydocs.query.why.tracer import Tracer

BRIEF_CHARACTERS = 4000
_LOSE_A_LINK = (
    "broken-mark",
    "stale-mark",
    "unknown-reference",
    "ambiguous-reference",
    "invalid-reference",
    "not-a-decision",
    "supersession-cycle",
)


class Inquiry:
    """Questions about a project as it is now. After an edit, open a new one."""

    def __init__(
        self, project: Project, catalog: Catalog | None = None, *, remember: bool = True, progress: Progress = iter
    ) -> None:
        """Without `remember`, not even the cache is written. `progress` is shown the texts that a model must read."""
        self.project = project
        self.catalog = catalog or kept_catalog(project, remember=remember)
        self._shelf = Shelf(project.root, remember)
        self._progress = progress

    def show(self, reference: str) -> Story:
        from whydocs.query.show import show

        return show(self.catalog, reference)

    def spec(self, reference: str) -> ShownSpec | None:
        """A capability or a whole system, or one of its requirements or answers. None for any other reference."""
        written, _, anchor = reference.partition("#")
        name = written.removeprefix("specs/")
        is_a_spec = name != written or not anchor
        if not is_a_spec or written in self.catalog.changes:
            return None
        if name not in self.catalog.capabilities and (name == written or name not in self.catalog.accounts):
            return None
        from whydocs.query.requirements import show_spec

        return show_spec(self.catalog, name, anchor)

    def overview(self, reference: str) -> Overview | None:
        """Of a change or a phase. None for anything else, such as a decision's reference."""
        change_id, _, slug = reference.partition("#")
        if change_id not in self.catalog.changes or "/" in slug:
            return None
        from whydocs.query.overview import find_overview

        return find_overview(self.catalog, change_id, slug)

    def search(self, question: str, filters: Filters = NO_FILTERS, *, meaning: bool | None = None) -> Results:
        """With `meaning` None, the setting decides."""
        filters = filters.checked(self.catalog, self.project.config)
        # An alternative that stands in a decision's own text is found with that decision.
        return self._searcher.search(question, filters, meaning, with_own_alternatives="alternative" in filters.kinds)

    def brief(
        self,
        task: str,
        filters: Filters = NO_FILTERS,
        *,
        meaning: bool | None = None,
        max_chars: int = BRIEF_CHARACTERS,
        more_topics: Sequence[Topic] = (),
        as_json: Callable[[object], str] | None = None,
    ) -> Brief:
        """`max_chars` limits the brief's text or, if that is given, what `as_json` makes of its data."""
        from whydocs.query.brief.budget import count_notes, fit, layout, with_lean_data
        from whydocs.query.brief.notes import Brief, logged_topics

        filters = filters.checked(self.catalog, self.project.config)
        results = self._searcher.search(task, filters, meaning, with_own_alternatives=True)
        topics = [*logged_topics(self.project, self.catalog, self._shelf, results.hits), *more_topics]
        warning = results.warning()

        def brief_of(shown: list[Topic]) -> Brief:
            return Brief(shown, count_notes(topics) - count_notes(shown), warning, results.limit)

        if as_json is None:
            return brief_of(fit(topics, max_chars, layout))
        return brief_of(fit(with_lean_data(topics), max_chars, lambda shown: as_json(brief_of(shown).data())))

    def why(self, places: Sequence[Place], filters: Filters = NO_FILTERS) -> Explanation:
        from whydocs.query.why.answer import Explanation, in_order
        from whydocs.query.why.explanation import findings

        filters = filters.checked(self.catalog, self.project.config)
        tied, limits = findings(self.catalog, self.ranker(place.path for place in places), places)
        reasons = in_order(self.catalog, tied)
        return Explanation([reason for reason in reasons if filters.admit_decision(reason.decision)], limits)

    def tied_to(self, places: Sequence[Place]) -> list[Reason]:
        """As `why`, by ties alone. It needs no index of words, which is slow to make where nothing is remembered."""
        from whydocs.query.why.answer import in_order
        from whydocs.query.why.ties import closest_of_each

        tracer = self._tracer(place.path for place in places)
        return in_order(self.catalog, closest_of_each(tied for place in places for tied in tracer.trace(place)))

    def at_risk(self, edits: Sequence[Edit], among: Container[str] | None = None) -> list[Risk]:
        """The decisions that the edits may break, the likeliest first. `among` holds the references to consider."""
        return self.ranker(edit.path for edit in edits).at_risk(edits, among) if edits else []

    def related(self, reference: str, limit: int = 10) -> list[Suspect]:
        from whydocs.query.related.suspects import related
        from whydocs.query.show import find_reference

        ref = find_reference(self.catalog, reference)
        if ref not in self.catalog.decisions:
            raise WhydocsError(f"{ref} is in another project; ask there, or at the top of the repository")
        return related(self.catalog, ref, limit, project=self.project, shelf=self._shelf)

    @cached_property
    def _searcher(self) -> Searcher:
        from whydocs.query.search.searcher import Searcher

        return Searcher(self.project, self.catalog, self._shelf, self._progress)

    @cached_property
    def path_index(self) -> PathIndex:
        from whydocs.query.why.ties import PathIndex

        def build() -> PathIndex:
            from whydocs.query.why.path_index import build_path_index

            return build_path_index(self.catalog, self._shelf)

        return self._shelf.get("paths", self.catalog.digest, PathIndex, build)

    @cached_property
    def decision_index(self) -> DecisionIndex:
        from whydocs.query.risk.index import DecisionIndex
        from whydocs.system.checkout import head_commit

        head = head_commit(self.project.root)

        def build() -> DecisionIndex:
            from whydocs.query.risk.indexing import build_decision_index

            return build_decision_index(self.project, self.catalog, head, self._shelf)

        return self._shelf.get("risks", key_of(self.catalog.digest, head), DecisionIndex, build)

    def ranker(self, paths: Iterable[str]) -> Ranker:
        """For questions about these files."""
        from whydocs.query.risk.ranking import Ranker

        return Ranker(self.decision_index, self._tracer(paths))

    def _tracer(self, paths: Iterable[str]) -> Tracer:
        from whydocs.query.why.commits import project_files, read_history
        from whydocs.query.why.tracer import Tracer

        root = self.project.root
        return Tracer(root, self.path_index, read_history(root, self._shelf), project_files(root, paths), self._shelf)


def gap_warnings(catalog: Catalog) -> list[str]:
    """Names the files, tags and marks that an answer lacks, since one may supersede a part of it."""
    warnings = [f"{found}; the answer may be incomplete" for found in unread_files(catalog)]
    if lost := lost_links(catalog):
        more = f" ('whydocs lint' lists {len(lost) - 1} more)" if len(lost) > 1 else ""
        warnings.append(f"{lost[0]}{more}; a decision that is shown as holding may have been reversed")
    return list(map(escape_controls, warnings))


def lost_links(catalog: Catalog) -> list[Diagnostic]:
    """The findings that mean a tag or a mark does not count. A team that made one a note has accepted it."""
    lost = []
    for found in catalog.diagnostics:
        was_accepted = found.severity == "note" and SEVERITIES[found.code] != "note"
        if found.code in _LOSE_A_LINK and not was_accepted:
            lost.append(found)
    return lost


def unread_files(catalog: Catalog) -> list[Diagnostic]:
    """The findings that mean decisions are missing. One that `[severity]` raised to an error hides none."""
    unread = []
    for found in catalog.diagnostics:
        if SEVERITIES[found.code] == "error" or found.code == "unread-sibling":
            unread.append(found)
    return unread
