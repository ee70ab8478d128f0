"""Finds requirements, and a judge's answers. With an index of their own, they change no decision's score."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache, partial
from itertools import chain

from whydocs.model.accounts import Answer, is_system
from whydocs.model.catalog import Catalog
from whydocs.model.requirements import Requirement, subject_of
from whydocs.query.search.answer import Hit
from whydocs.query.search.findings import Finding
from whydocs.query.search.ranking import query_terms
from whydocs.query.search.weights import RATIONALE, TITLE, WHOLE_TEXT, weights_of
from whydocs.query.search.word_index import WordIndex, packed_index
from whydocs.store import Shelf, key_of

# The first places are the decisions', since only they say why. The best requirements follow those.
_PLACES_OF_DECISIONS = 5
_MOST_PROMOTED = 3
# A requirement comes before them if it holds this much more of the question than any of them does.
_CLEAR_LEAD = 0.3
# The best answer is worded for such questions. It comes first or second, if it has this much of the best share.
_SHARE_OF_AN_ANSWER = 0.5


def from_requirement(requirement: Requirement) -> Finding:
    return Finding(
        kind="requirement",
        ref=requirement.ref,
        change="",
        date=None,
        title=requirement.name,
        rationale=requirement.written.statement,
        capabilities=(requirement.capability,),
        path=requirement.path,
        line=requirement.written.line,
        url=requirement.url,
    )


def from_answer(answer: Answer) -> Finding:
    place = answer.found.evidence[0]
    return Finding(
        kind="answer",
        ref=answer.ref,
        change="",
        date=answer.found.date,
        title=answer.found.question,
        rationale=answer.found.why,
        capabilities=() if is_system(answer.subject) else (answer.subject,),
        path=place.path,
        line=place.first,
        url=answer.url,
    )


def requirement_findings(catalog: Catalog) -> list[Finding]:
    """Lapsed answers too, so that an edit to the code needs no new index. `as_of_today` takes them out."""
    found = [from_requirement(each) for own in catalog.requirements.values() for each in own]
    return found + [from_answer(each) for account in catalog.accounts.values() for each in account.all_answers]


def as_of_today(catalog: Catalog, hits: Iterable[Hit]) -> Iterator[Hit]:
    @cache
    def current(subject: str) -> dict[str, Answer]:
        return {answer.ref: answer for answer in catalog.accounts[subject].answers}

    for hit in hits:
        if hit.finding.kind != "answer":
            yield hit
        elif answer := current(subject_of(hit.finding.ref)).get(hit.finding.ref):
            yield hit._replace(finding=from_answer(answer))


def requirement_weights(requirement: Requirement) -> dict[str, int]:
    written = requirement.written
    fields = [(TITLE, written.name), (RATIONALE, written.statement), (WHOLE_TEXT, written.scenarios)]
    return weights_of(fields, requirement.capability)


def build_requirement_index(catalog: Catalog, aliases: Mapping[str, str], shelf: Shelf) -> WordIndex:
    builders = {}
    for name, own in catalog.requirements.items():
        builders[key_of(name, [(each.name, each.written.digest) for each in own])] = partial(_weigh, own)
    for subject, account in catalog.accounts.items():
        texts = [(each.question, each.why) for each in account.replies]
        builders[key_of("answers", subject, texts)] = partial(_weigh_answers, subject, texts)
    weights = chain.from_iterable(shelf.parts("requirement-parts", list[dict[str, int]], builders))
    return packed_index(requirement_findings(catalog), weights, aliases)


def _weigh(requirements: Sequence[Requirement]) -> list[dict[str, int]]:
    return list(map(requirement_weights, requirements))


def _weigh_answers(subject: str, texts: Sequence[tuple[str, str]]) -> list[dict[str, int]]:
    return [weights_of([(TITLE, question), (RATIONALE, answer)], subject) for question, answer in texts]


def merged(question: str, recorded: list[Hit], others: list[Hit]) -> list[Hit]:
    """Both lists are best first. Their scores come from two indexes, so they are compared by their shares."""
    best_share = max((hit.share for hit in recorded[:_PLACES_OF_DECISIONS]), default=0)
    answer = next((hit for hit in others if hit.finding.kind == "answer"), None)
    if answer is None or not (answer.fits or answer.share >= _SHARE_OF_AN_ANSWER * best_share):
        return list(_with_requirements(question, recorded, others, best_share))
    # Capabilities overlap, so a judge answers some questions for several.
    rest = [hit for hit in others if hit.finding.title != answer.finding.title]
    hits = list(_with_requirements(question, recorded, rest, best_share))
    hits.insert(0 if answer.share > best_share else 1, answer)
    return hits


def _with_requirements(question: str, recorded: list[Hit], required: list[Hit], best_share: float) -> Iterator[Hit]:
    first, later = recorded[:_PLACES_OF_DECISIONS], recorded[_PLACES_OF_DECISIONS:]
    to_beat = best_share + _CLEAR_LEAD
    asked = query_terms(question)
    promoted = [hit for hit in required[:_MOST_PROMOTED] if hit.fits]
    leading = [hit for hit in promoted if hit.share >= to_beat or _is_named(hit, asked)]
    yield from leading
    yield from first
    yield from (hit for hit in promoted if hit not in leading)
    yield from later
    yield from (hit for hit in required if hit not in promoted)


def _is_named(hit: Hit, asked: list[str]) -> bool:
    return len(asked) > 1 and asked == query_terms(hit.finding.title)
