"""What bears on a task, as notes under headings. Only what holds is given as settled."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from whydocs.markdown.excerpt import text_excerpt, title_excerpt
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.config import Project
from whydocs.model.decision_json import decision_data
from whydocs.model.standing import Standing
from whydocs.model.text import one_line
from whydocs.query import UNCHECKED
from whydocs.query.brief.budget import Note, Topic, layout
from whydocs.query.search.answer import Hit, hit_data, requirement_of
from whydocs.query.wording import (
    code_lines,
    later_decisions,
    link_line,
    remarks,
    requirement_words,
    without_twins,
)
from whydocs.store import Shelf
from whydocs.text.words import stems

TITLE_CHARACTERS = 160
REASON_CHARACTERS = 260
_RELEVANT_SHARE = 0.3  # of the best score; a match below it is chance
_MOST_HOLDING = 8
_MOST_REJECTED = 5
_MOST_OTHERS = 3
_MOST_LATER_DECISIONS = 3
# Two titles share a subject if they share this many words, and this much of the shorter one.
_WORDS_OF_A_SUBJECT = 2
_SUBJECT_SHARE = 0.4


class Brief(NamedTuple):
    topics: list[Topic]
    left_out: int  # the notes that did not fit
    warning: str  # that nothing fits well, or nothing
    limit: str  # why meaning was not used, although the setting asks for it

    def text(self) -> str:
        return layout(self.topics)

    def data(self) -> dict[str, object]:
        data: dict[str, object] = {topic.key: [note.data for note in topic.notes] for topic in self.topics}
        has_matches = self.left_out > 0 or any(topic.notes for topic in self.topics)
        caution = " ".join(topic.caution for topic in self.topics if topic.caution)
        return data | {"fits": has_matches and not self.warning, "caution": caution or None, "left_out": self.left_out}


def logged_topics(project: Project, catalog: Catalog, shelf: Shelf, hits: Sequence[Hit]) -> list[Topic]:
    relevant = _relevant(catalog, [hit for hit in hits if hit.finding.change])
    required = [hit for hit in hits if hit.finding.kind == "requirement" and hit.fits][:_MOST_OTHERS]
    answered = [hit for hit in hits if hit.finding.kind == "answer" and hit.fits][:_MOST_OTHERS]
    decisions = [catalog.decisions[hit.finding.ref] for hit in relevant if hit.finding.kind == "decision"]

    def notes_of(standing: Standing) -> list[Note]:
        found = [decision for decision in decisions if decision.standing == standing]
        return [_note(catalog, decision) for decision in found[:_MOST_OTHERS]]

    holders = _holding(catalog, decisions)[:_MOST_HOLDING]
    suspected = _suspected(project, catalog, shelf, holders)
    holding = []
    for decision in holders:
        note = _note(catalog, decision, suspected.get(decision.ref, ()))
        holding.append(note if decision.checked_on else note._replace(caution=UNCHECKED))
    rejected = list(islice(_rejected(catalog, relevant), _MOST_REJECTED))
    return [
        Topic("holds", "Decisions that hold", holding, delay=0),
        Topic("drifted", "Code differs, not settled", notes_of("drifted"), delay=1),
        Topic("unclear", "Status unclear, not settled", notes_of("unclear"), delay=1),
        Topic("requirements", "The specs require", [_requirement(catalog, hit) for hit in required], delay=3),
        Topic("answers", "How it works, in a model's words", [_answer(catalog, hit) for hit in answered], delay=3),
        Topic("rejected", "Already rejected", rejected, delay=2),
        Topic("superseded", "Superseded", notes_of("superseded"), delay=1),
        Topic("retired", "Retired", notes_of("retired"), delay=3),
        Topic("proposed", "Proposed, not settled", notes_of("proposed"), delay=2),
    ]


def _relevant(catalog: Catalog, hits: Sequence[Hit]) -> list[Hit]:
    relevant: list[Hit] = []
    for hit in hits:
        if relevant and hit.score < relevant[0].score * _RELEVANT_SHARE:
            break
        is_lasting = hit.finding.kind == "decision" and not catalog.decisions[hit.finding.ref].routine
        if is_lasting or hit.finding.kind == "alternative":
            relevant.append(hit)
    return relevant


def _holding(catalog: Catalog, decisions: Iterable[CatalogDecision]) -> list[CatalogDecision]:
    """A successor may share no word with the task, so it takes the place of what it replaced."""
    holding: dict[str, CatalogDecision] = {}
    for decision in decisions:
        holders = [decision] if decision.holds else without_twins(catalog, decision.holds_now)
        for holder in holders:
            if holder.holds and holder.twin not in holding and not holder.routine:
                holding.setdefault(holder.ref, holder)
    return list(holding.values())


def _suspected(
    project: Project, catalog: Catalog, shelf: Shelf, holders: Sequence[CatalogDecision]
) -> dict[str, list[CatalogDecision]]:
    """For each of these, the others that seem to reverse it although nothing records that."""
    suspected: dict[str, list[CatalogDecision]] = {}
    for later in holders:
        # Looking for suspects takes longer than all the rest, so it waits for a cause.
        if later.ref in catalog.decisions and any(_share_a_subject(later, other) for other in holders):
            from whydocs.query.related.suspects import strong_suspects

            for suspect in strong_suspects(catalog, later.ref, project=project, shelf=shelf):
                suspected.setdefault(suspect.decision.ref, []).append(later)
    return suspected


def _share_a_subject(one: CatalogDecision, other: CatalogDecision) -> bool:
    if (one.change, one.phase.slug) == (other.change, other.phase.slug):
        return False
    shorter, longer = sorted((set(stems(one.title)), set(stems(other.title))), key=len)
    return len(shorter & longer) >= max(_WORDS_OF_A_SUBJECT, _SUBJECT_SHARE * len(shorter))


def _rejected(catalog: Catalog, hits: Iterable[Hit]) -> Iterator[Note]:
    for hit in hits:
        finding = hit.finding
        if finding.kind == "decision":
            if catalog.decisions[finding.ref].standing == "rejected":
                yield _note(catalog, catalog.decisions[finding.ref])
            continue
        deciders = _deciders(catalog, hit)
        if not _is_settled(catalog, hit, deciders):
            continue
        facts = [finding.decision or finding.ref, finding.date]
        if changed := _changed_since(deciders):
            whose = "that decision" if finding.decision else "a decision of that phase"
            facts.append(f"{whose} was {changed} since")
        reason = text_excerpt(finding.rationale, REASON_CHARACTERS)
        yield Note(_cited(finding.title, facts), reason, hit_data(catalog, hit) | {"changed_since": changed})


def _requirement(catalog: Catalog, hit: Hit) -> Note:
    finding = hit.finding
    requirement = requirement_of(catalog, finding)
    statement = text_excerpt(finding.rationale, REASON_CHARACTERS)
    facts = [finding.ref, requirement_words(requirement)]
    return Note(_cited(finding.title, facts), f"{statement} {requirement.warning}".strip(), hit_data(catalog, hit))


def _answer(catalog: Catalog, hit: Hit) -> Note:
    finding = hit.finding
    return Note(_cited(finding.title, [f"{finding.path}:{finding.line}"]), finding.rationale, hit_data(catalog, hit))


def _deciders(catalog: Catalog, hit: Hit) -> list[CatalogDecision]:
    """The decisions that were taken in place of an alternative. A log lists alternatives for a whole phase."""
    if hit.finding.decision:
        return [catalog.decisions[hit.finding.decision]]
    prefix = f"{hit.finding.ref}/D"
    return [decision for ref, decision in catalog.decisions.items() if ref.startswith(prefix)]


def _is_settled(catalog: Catalog, hit: Hit, deciders: list[CatalogDecision]) -> bool:
    """What a plan turns down is as open as the plan, and housekeeping turns down nothing of note."""
    if catalog.changes[hit.finding.change].stage in ("planned", "abandoned"):
        return False
    if not deciders:
        return True
    return any(not found.routine and found.standing not in ("proposed", "rejected") for found in deciders)


def _changed_since(deciders: list[CatalogDecision]) -> Standing | None:
    standings = {decision.standing for decision in deciders}
    changes: tuple[Standing, ...] = ("superseded", "retired", "amended")
    return next((standing for standing in changes if standing in standings), None)


def _note(catalog: Catalog, decision: CatalogDecision, suspected_by: Sequence[CatalogDecision] = ()) -> Note:
    """Later decisions are part of the headline, so that no budget parts them from it."""
    facts = [decision.ref, decision.standing_words, decision.phase.date, *remarks(decision)]
    lines = [_cited(decision.title, facts)]
    lines += code_lines(decision)
    later = list(later_decisions(catalog, decision))
    later += [("May be reversed by", found) for found in suspected_by if found.ref not in decision.doubted_by]
    for words, found in later[:_MOST_LATER_DECISIONS]:
        lines.append(link_line(words, found, _cited(found.title, [found.ref])))
    if len(later) > _MOST_LATER_DECISIONS:
        lines.append(f"and {len(later) - _MOST_LATER_DECISIONS} more")
    doubts = {"doubted_by": decision.doubted_by, "suspected_by": [found.ref for found in suspected_by]}
    return Note("\n  ".join(lines), _reason(decision), decision_data(decision) | doubts)


def _reason(decision: CatalogDecision) -> str:
    """Why it was decided or, once it no longer holds, why that is so."""
    if decision.holds or decision.standing in ("proposed", "unclear"):
        return text_excerpt(decision.rationale, REASON_CHARACTERS)
    explained = [mark.why for mark in decision.marks if mark.kind in ("superseded-by", "retired", "rejected")]
    return text_excerpt(" ".join([decision.reason, *explained]), REASON_CHARACTERS)


def _cited(title: str, facts: Iterable[str | None]) -> str:
    known = ", ".join(fact for fact in facts if fact)
    return one_line(f"{title_excerpt(title, TITLE_CHARACTERS)} [{known}]")
