"""Finds requirements. They have an index of their own, so that they change no decision's score."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import chain

from whydocs.model.catalog import Catalog
from whydocs.model.requirements import Requirement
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


def requirement_findings(catalog: Catalog) -> list[Finding]:
    return [from_requirement(each) for own in catalog.requirements.values() for each in own]


def requirement_weights(requirement: Requirement) -> dict[str, int]:
    written = requirement.written
    fields = [(TITLE, written.name), (RATIONALE, written.statement), (WHOLE_TEXT, written.scenarios)]
    return weights_of(fields, requirement.capability)


def build_requirement_index(catalog: Catalog, aliases: Mapping[str, str], shelf: Shelf) -> WordIndex:
    builders = {}
    for name, own in catalog.requirements.items():
        builders[key_of(name, [(each.name, each.written.digest) for each in own])] = partial(_weigh, own)
    weights = chain.from_iterable(shelf.parts("requirement-parts", list[dict[str, int]], builders))
    return packed_index(requirement_findings(catalog), weights, aliases)


def _weigh(requirements: Sequence[Requirement]) -> list[dict[str, int]]:
    return list(map(requirement_weights, requirements))


def merged(question: str, recorded: list[Hit], required: list[Hit]) -> Iterator[Hit]:
    """Both lists are best first. Their scores come from two indexes, so they are compared by their shares."""
    first, later = recorded[:_PLACES_OF_DECISIONS], recorded[_PLACES_OF_DECISIONS:]
    to_beat = max((hit.share for hit in first), default=0) + _CLEAR_LEAD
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
