"""All that `diff` has to say about the work since a revision."""

from typing import NamedTuple

from whydocs.load.kept_catalog import kept_catalog
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.query.inquiry import unread_files
from whydocs.query.related.suspects import Suspect
from whydocs.query.risk.ranking import Risk
from whydocs.resolve.exclusion import published
from whydocs.review.diff.bent_tags import BentTag, bent_tags
from whydocs.review.diff.compare import Difference, compare
from whydocs.review.diff.risks import risks_since
from whydocs.review.diff.suspects import suspects_of
from whydocs.review.revision import open_past
from whydocs.review.unread import refuse_unread


class Review(NamedTuple):
    """Only `findings` may name a change that `exclude` hides. They are for standard error, as `lint`'s are."""

    revision: str
    commit: str
    difference: Difference
    suspects: list[Suspect]
    bent: list[BentTag]
    unread: list[Diagnostic]  # the files that cannot be read at the revision
    not_compared: list[str]  # the other repositories that lack the revision
    findings: list[Diagnostic]
    at_risk: list[Risk]  # the decisions behind the changed code, the likeliest to be broken first
    catalog: Catalog  # as it is now, without what must not be shown

    @property
    def fails_strict(self) -> bool:
        # An ADR is linked by its path or number, so moving one is a fault only where that bends a tag.
        if any(moved.after.phase.source != "adr" for moved in self.difference.renumbered):
            return True
        return any(found.severity != "note" for found in self.findings)


def review_since(project: Project, revision: str, *, merge_base: bool = False) -> Review:
    with open_past(project) as past:
        commits = past.commits(revision, merge_base=merge_base)
        later = kept_catalog(project)
        refuse_unread(later, "so decisions would seem to be removed")
        earlier = past.catalog_at(commits)
        bent = bent_tags(past, commits, earlier, later)
    earlier_shown = published(earlier, project.config.exclude)
    shown = published(later, project.config.exclude)
    difference = compare(earlier_shown, shown)
    hidden = earlier.changes.keys() - earlier_shown.changes.keys()
    hidden |= later.changes.keys() - shown.changes.keys()
    return Review(
        revision,
        commits[past.top],
        difference,
        suspects_of(project, shown, difference),
        [found for found in bent if not _touches(found, hidden)],
        unread_files(earlier_shown),
        past.not_compared(commits),
        [_finding(project, later, found) for found in bent],
        risks_since(project, commits[past.top], earlier, later),
        shown,
    )


def _touches(bent: BentTag, changes: set[str]) -> bool:
    decisions = (bent.decision, bent.meant, bent.means, bent.right)
    return any(decision and decision.change in changes for decision in decisions)


def _finding(project: Project, catalog: Catalog, bent: BentTag) -> Diagnostic:
    path = bent.decision.phase.path
    found = diagnose("bent-reference", bent.line, bent.message, path=path, subject=bent.tag.value)
    member = catalog.projects.get(bent.decision.project or "")
    severities = dict(project.config.severity)
    if member:
        severities.update(member.project.config.severity)
    return found._replace(severity=severities.get(found.code, found.severity))
