"""What a branch's decisions may reverse without saying so."""

from collections.abc import Sequence

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.config import Project
from whydocs.query.related.suspects import Suspect, strong_suspects
from whydocs.review.diff.compare import Difference
from whydocs.store import Shelf

_MOST_SHOWN = 3
_FEW_DECISIONS = 3
# Among more decisions than those, some resemble an older one by chance. Below this score nearly all pairs are such.
_LEAST_AMONG_MANY = 6.0


def suspects_of(project: Project, catalog: Catalog, difference: Difference) -> list[Suspect]:
    """The likeliest first."""
    # The catalog lacks what is not published, so its index is not that of `related`.
    shelf = Shelf(project.root).section("published")
    suspects: dict[frozenset[str], Suspect] = {}
    for decision in _new_rules(difference):
        for suspect in strong_suspects(catalog, decision.ref, project=project, shelf=shelf):
            # Twins, and two decisions whose order is unknown, would raise one pair twice.
            pair = frozenset((_either_twin(decision), _either_twin(suspect.decision)))
            suspects.setdefault(pair, suspect)
    return sorted(suspects.values(), key=lambda suspect: (not suspect.is_claimed, -suspect.score))


def worth_asking(suspects: Sequence[Suspect], difference: Difference) -> list[Suspect]:
    """The few that a reviewer is shown."""
    if len(_new_rules(difference)) <= _FEW_DECISIONS:
        return list(suspects[:_MOST_SHOWN])
    chosen = []
    seen: set[str] = set()
    for suspect in suspects:
        refs = (suspect.decision.ref, suspect.later.ref)
        is_likely = suspect.is_claimed or suspect.score >= _LEAST_AMONG_MANY
        if is_likely and seen.isdisjoint(refs):
            chosen.append(suspect)
            seen.update(refs)
    return chosen[:_MOST_SHOWN]


def _new_rules(difference: Difference) -> list[CatalogDecision]:
    """The decisions that were added or retitled, and the plans that came into force."""
    retitled = [edit.after for edit in difference.reworded if edit.new_title]
    begun = [edit.after for edit in difference.standing_changed if edit.before.standing == "proposed"]
    return [*difference.added, *retitled, *begun]


def _either_twin(decision: CatalogDecision) -> str:
    return min(decision.ref, decision.twin or decision.ref)
