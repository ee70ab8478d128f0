"""The earlier decisions that a decision may reverse. Likeness only suggests: a link needs a tag or a mark."""

import math
import shlex
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.config import Project
from whydocs.model.decision_json import decision_data
from whydocs.model.text import one_line, shorten
from whydocs.query.related.evidence import evidence
from whydocs.query.related.history import History, read_history
from whydocs.query.related.pairs import Pairs, Scored
from whydocs.query.related.words import looks_back
from whydocs.store import Shelf
from whydocs.text.quantities import differ_in_quantity
from whydocs.text.words import stems

# The more decisions there are, the better the best match that chance alone gives. So the bar rises with their number.
_STRONG_SCORE = 7.05
_RISE = 0.4
_MOST_STRONG = 3
_SAID_AGAIN = 0.9  # above this likeness the new decision only repeats the old one, unless a number differs
_OTHER_MARKS = "Use --amended-by where only a part changes, and --not-reversed-by where it all still holds."


class Suspect(NamedTuple):
    decision: CatalogDecision  # the earlier one
    score: float  # higher is likelier
    evidence: tuple[str, ...]
    later: CatalogDecision  # the one that may reverse it
    is_claimed: bool = False  # the later one's prose says so

    @property
    def command(self) -> str:
        """What records the reversal."""
        return shlex.join(["whydocs", "mark", self.decision.ref, "--superseded-by", self.later.ref])


def related(
    catalog: Catalog, ref: str, limit: int = 10, *, project: Project | None = None, shelf: Shelf | None = None
) -> list[Suspect]:
    """Best first, for a full reference. With the project, git's dates and the delta specs are clues too."""
    pairs = pairs_of(catalog, project, shelf)
    return [_suspect(pairs, found, ref) for found in islice(_unsettled(pairs, ref), limit)]


def strong_suspects(
    catalog: Catalog, ref: str, *, project: Project | None = None, shelf: Shelf | None = None
) -> list[Suspect]:
    """The few that are worth interrupting someone for. Most decisions have none."""
    pairs = pairs_of(catalog, project, shelf)
    later = catalog.decisions[ref]
    if later.routine or not (later.is_unreversed or later.standing == "proposed"):
        return []
    bar = _STRONG_SCORE + _RISE * math.log(len(pairs.decisions))
    claimed, likely = [], []
    new = pairs.listed(ref)
    for found in _unsettled(pairs, ref, lambda old: _may_be_asked(pairs, old, new) or _is_claimed(pairs, old, new)):
        if _is_claimed(pairs, found.old, new):
            claimed.append(found)
        elif found.score >= bar and _is_worth_asking(pairs, found):
            likely.append(found)
    return [_suspect(pairs, found, ref) for found in (claimed + likely)[:_MOST_STRONG]]


def suspects_message(catalog: Catalog, refs: Iterable[str], *, project: Project | None = None) -> str:
    """Lines for standard error about decisions that were just written, or nothing. It has no final line end."""
    lines = []
    for ref in refs:
        if ref not in catalog.decisions:
            continue
        for suspect in strong_suspects(catalog, ref, project=project):
            lines.append(f"{ref} may reverse {suspect.decision.ref}: {shorten(suspect.decision.title, 100)}")
            lines.append(f"  why: {one_line('; '.join(suspect.evidence))}")
            lines.append(f"  if so: {suspect.command}")
    if lines:
        lines.append(_OTHER_MARKS)
    return "\n".join(lines)


def suspects_text(decision: CatalogDecision, suspects: Sequence[Suspect]) -> str:
    lines = [f"{decision.ref}  {decision.title}"]
    if not suspects:
        return f"{lines[0]}\nNo earlier decision resembles it, apart from any that a tag or a mark has settled."
    lines.append("It may reverse:")
    for number, suspect in enumerate(suspects, 1):
        old = suspect.decision
        lines += ["", f"{number}. {old.ref}  {old.title}"]
        lines.append(f"   {old.standing_words}, {old.phase.date or 'undated'}, {old.phase.path}:{old.line}")
        lines += [f"   - {clause}" for clause in suspect.evidence]
    lines += ["", "These are suggestions. To record the first as reversed:", f"  {suspects[0].command}", _OTHER_MARKS]
    return "\n".join(lines)


def suspect_data(suspect: Suspect) -> dict[str, object]:
    return decision_data(suspect.decision) | {"score": round(suspect.score, 2), "evidence": suspect.evidence}


_last_weighed: list[tuple[Project | None, Pairs]] = []


def pairs_of(catalog: Catalog, project: Project | None, shelf: Shelf | None = None) -> Pairs:
    """Callers ask about one decision after another, so the last index stays. With a shelf, it outlasts the run."""
    for known_project, pairs in _last_weighed:
        if pairs.catalog is catalog and known_project == project:
            return pairs
    pairs = Pairs(catalog, read_history(project, catalog, shelf) if project else History(), shelf)
    _last_weighed[:] = [(project, pairs)]
    return pairs


def is_settled(catalog: Catalog, first: str, second: str) -> bool:
    """Whether a link or a mark already says how the two stand to each other, either way round."""
    others = {found.ref for found in catalog.with_twin(catalog.decisions[second])}
    for decision in catalog.with_twin(catalog.decisions[first]):
        links = (*decision.supersedes, *decision.amends, *decision.superseded_by, *decision.amended_by)
        if others.intersection((*links, *decision.proposed_changes)):
            return True
        if any(mark.kind == "not-reversed-by" and mark.other in others for mark in decision.marks):
            return True
    return False


def _unsettled(pairs: Pairs, ref: str, is_wanted: Callable[[str], bool] = lambda old: True) -> Iterator[Scored]:
    for found in pairs.earlier(pairs.listed(ref), is_wanted):
        if not is_settled(pairs.catalog, found.old, found.new):
            yield found


def _is_claimed(pairs: Pairs, old: str, new: str) -> bool:
    """Whether the new one's prose says that it replaces the old one."""
    doubters = pairs.decisions[old].doubted_by
    return bool(doubters) and any(later.ref in doubters for later in pairs.catalog.with_twin(pairs.decisions[new]))


def _may_be_asked(pairs: Pairs, old_ref: str, new_ref: str) -> bool:
    """What can be told before the two are weighed."""
    old, new = pairs.decisions[old_ref], pairs.decisions[new_ref]
    if old.routine or not (old.is_unreversed or old.standing == "proposed"):
        return False
    # One change's decisions are all alike, so there it takes a later phase.
    return old.change != new.change or (old.phase.slug != new.phase.slug and new.phase.source != "design")


def _is_worth_asking(pairs: Pairs, found: Scored) -> bool:
    old, new = pairs.decisions[found.old], pairs.decisions[found.new]
    is_said_again = pairs.texts.between(found.old, found.new) > _SAID_AGAIN
    if is_said_again and not differ_in_quantity(f"{old.title} {old.rationale}", f"{new.title} {new.rationale}"):
        return False
    if old.change != new.change:
        return True
    # Within one change it also takes another number, or a word of reversal.
    return _differ_only_in_a_number(old.title, new.title) or looks_back(pairs.wordings[found.new].whole)


def _differ_only_in_a_number(one: str, other: str) -> bool:
    unshared = set(stems(one)) ^ set(stems(other))
    return len(unshared) == 2 and differ_in_quantity(one, other)


def _suspect(pairs: Pairs, found: Scored, ref: str) -> Suspect:
    reasons = evidence(pairs, found.old, found.new)
    is_claimed = _is_claimed(pairs, found.old, found.new)
    if is_claimed:
        reasons = ("it says that it replaces or amends this", *reasons)
    return Suspect(pairs.decisions[found.old], found.rank, reasons, pairs.catalog.decisions[ref], is_claimed)
