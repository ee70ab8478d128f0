"""What a branch has to verify: the decisions that it added, whose verification it ended, or that it may break."""

from collections.abc import Sequence
from typing import NamedTuple

from whydocs.code.evidence import Search
from whydocs.code.files import CommittedFiles
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.config import Project
from whydocs.model.verification import Verification
from whydocs.review.diff.risks import likenesses, risks_since
from whydocs.review.pairing import is_unrelated, pair
from whydocs.review.revision import open_past


class Branch(NamedTuple):
    touched: set[str]  # those that it verified itself count too, and those that it amended do not
    resembled: dict[str, str]  # further ones that `diff` says its code may concern, each with the changed file


def on_this_branch(project: Project, whole: Catalog, decisions: Sequence[CatalogDecision], revision: str) -> Branch:
    with open_past(project) as past:
        commits = past.commits(revision, merge_base=True)
        earlier = past.catalog_at(commits)
    formerly = {}
    for old_ref, ref in pair(earlier.decisions.values(), whole.decisions.values()).items():
        if not is_unrelated(earlier.decisions[old_ref], whole.decisions[ref]):
            formerly[ref] = earlier.decisions[old_ref]

    touched = set()
    lapsed = {}
    for decision in decisions:
        old = formerly.get(decision.ref) or formerly.get(decision.twin or "")
        now = decision.verification
        if old is None or _is_new(now, old.verification):
            touched.add(decision.ref)
        elif len(decision.amended_by) > len(old.amended_by):
            continue
        elif old.verification and not old.verification.is_outdated and not (now and now.current):
            lapsed[decision.ref] = old.verification.evidence

    evidence = [each for places in lapsed.values() for each in places]
    found_then = Search(CommittedFiles(project.root, commits[past.top]), evidence).located()
    touched.update(ref for ref, places in lapsed.items() if all(each in found_then for each in places))
    risks = likenesses(risks_since(project, commits[past.top], earlier, whole))
    return Branch(touched, {risk.ref: risk.path for risk in risks if risk.ref not in touched})


def _is_new(now: Verification | None, then: Verification | None) -> bool:
    return now is not None and (then is None or now.file != then.file)
