"""Finds the tags that mean another decision now than when they were committed.

A merge can turn a phase `review` into `review-2`, and a new log or design can take over a short reference.
"""

import posixpath
from collections.abc import Iterator
from typing import NamedTuple
from urllib.parse import quote

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.records import Tag
from whydocs.resolve.references import ReferenceIndex
from whydocs.resolve.stated_links import stated_targets
from whydocs.review.pairing import is_unrelated, pair
from whydocs.review.revision import Commits, Past
from whydocs.system.git import git, try_git

# For `git log -G`: a line with a tag or an ADR's link, or with a reference that a tag wraps onto.
_TAG_LINE = "super[sc]ede|amend|replace|#[^ #]*D[0-9]"

_Tagged = tuple[str, Tag]  # a decision's reference, and one of its tags


class _Use(NamedTuple):
    line: int
    means: CatalogDecision | None


class BentTag(NamedTuple):
    decision: CatalogDecision  # the one that has the tag
    tag: Tag  # for a link in a decision's own words, the value is what it names
    line: int
    meant: CatalogDecision  # as it was then
    means: CatalogDecision | None
    right: CatalogDecision | None  # what it meant, as that is now
    right_tag: str  # how a tag names that

    @property
    def written(self) -> str:
        if self.decision.phase.source == "adr":
            return self.tag.value
        return f"{self.tag.kind}: {self.tag.value}"

    @property
    def correction(self) -> str:
        """What to write instead, or nothing if the decision is gone."""
        if self.right is None:
            return ""
        if self.decision.phase.source != "adr":
            return f"{self.tag.kind}: {self.right_tag}"
        if self.right.phase.source != "adr":
            return self.right_tag
        address = posixpath.relpath(self.right.phase.path, posixpath.dirname(self.decision.phase.path) or ".")
        return f"[{self.right.title}]({quote(address)})"

    @property
    def message(self) -> str:
        now = f"'{self.means.title}'" if self.means else "no one decision"
        fix = "that decision is gone, so restore it or remove the tag"
        if self.right:
            fix = f"write `{self.correction}`"
        return f"`{self.written}` meant '{self.meant.title}' when it was committed, and means {now} now; {fix}"


def bent_tags(past: Past, base: Commits, earlier: Catalog, later: Catalog) -> list[BentTag]:
    """A tag that the base has is judged by the base. A newer one is judged by the commit that brought it."""
    pending = _uses(later)
    if not pending:
        return []
    bent = []
    for then in _catalogs(past, base, earlier):
        for (ref, tag), meant, right in _meanings(then, later):
            use = pending.pop((ref, tag), None)
            if use and _differ(use.means, right):
                right_tag = ReferenceIndex.of(later).for_tag(right.ref) if right else ""
                bent.append(BentTag(later.decisions[ref], tag, use.line, meant, use.means, right, right_tag))
        if not pending:
            break
    return sorted(bent, key=lambda found: (found.decision.phase.path, found.line))


def _differ(means: CatalogDecision | None, right: CatalogDecision | None) -> bool:
    if means is None or right is None:
        return means is not right  # if both are gone, `lint` reports an unknown reference
    return means.ref not in (right.ref, right.twin)


def _catalogs(past: Past, base: Commits, earlier: Catalog) -> Iterator[Catalog]:
    """The base, then each later commit that touched a tag, oldest first. Each is read only if it is needed."""
    yield earlier
    head = git(past.top, "rev-parse", "HEAD")
    for top, commit in base.items():
        # While a merge is under way, the other branch's commits are not yet behind HEAD.
        is_merging = try_git(top, "rev-parse", "--verify", "--quiet", "MERGE_HEAD")
        heads = ["HEAD", "MERGE_HEAD"] if is_merging else ["HEAD"]
        order = ("--reverse", "--date-order", "--full-history", "-m", "--no-patch", "--format=%H")
        selection = ("-i", f"-G{_TAG_LINE}", *heads, f"^{commit}", "--", *past.folders_in(top))
        log = try_git(top, "--literal-pathspecs", "log", "--no-show-signature", *order, *selection) or ""
        for found in dict.fromkeys(log.split()):
            yield past.catalog_at({past.top: head, top: found}, "tags")


def _meanings(then: Catalog, now: Catalog) -> Iterator[tuple[_Tagged, CatalogDecision, CatalogDecision | None]]:
    """Each tag of that time under its decision's present reference, what it meant, and what that has become."""
    old_decisions = {**then.elsewhere, **then.decisions}
    new_decisions = {**now.elsewhere, **now.decisions}
    became = pair(old_decisions.values(), new_decisions.values(), across_phases=True)
    for (ref, tag), (_, meant) in _uses(then).items():
        if meant is None or ref not in became:
            continue
        right = new_decisions.get(became.get(meant.ref, ""))
        if right and is_unrelated(meant, right):
            right = None
        yield (became[ref], tag), meant, right


def _uses(catalog: Catalog) -> dict[_Tagged, _Use]:
    """Each tag that names a decision, and each link in an ADR's own words."""
    references = ReferenceIndex.of(catalog)
    known = {**catalog.elsewhere, **catalog.decisions}
    uses = {}
    for decision in catalog.decisions.values():
        written = decision.written
        for tag, line in zip(written.tags, written.tag_lines, strict=False):
            if tag.kind != "architectural":
                change = catalog.changes[decision.change]
                found = references.find_for(tag.value, change, decision.phase, decision.ref, tag.kind)
                uses[decision.ref, tag] = _Use(line, known.get(found) if isinstance(found, str) else None)
    for decision, stated, target in stated_targets(catalog.decisions.values(), catalog.changes, references):
        named = known.get(target) if isinstance(target, str) else None
        uses[decision.ref, Tag(stated.kind, stated.name)] = _Use(stated.line, named)
    return uses
