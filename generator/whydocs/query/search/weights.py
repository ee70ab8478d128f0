"""How much each term says about one finding. It depends on no other change, so it can be kept between runs."""

from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision, Change
from whydocs.query.search.findings import Finding, Kind
from whydocs.text.words import count_names, terms

FULL_WEIGHT = 90  # the site's index has one byte for a weight, and that must be printable


class Field(NamedTuple):
    """A part of a finding, as in BM25F. A term counts less in a text that is longer than is typical."""

    weight: float
    typical_terms: int
    length_effect: float  # from 0, where length is ignored, to 1


TITLE = Field(weight=2, typical_terms=7, length_effect=0.5)
RATIONALE = Field(weight=1, typical_terms=50, length_effect=0.75)
# A judge's plain sentence, and the question that a newcomer would ask.
RESTATED = Field(weight=1.5, typical_terms=20, length_effect=0.5)
# All of a proposal or an ADR.
WHOLE_TEXT = Field(weight=0.5, typical_terms=500, length_effect=0.75)
# A decision rarely names the feature that it belongs to, and a question nearly always does.
# A word of the feature's name has this share of the full weight, and the finding's own text can add the rest.
FEATURE_SHARE = 0.6

# However short a rationale is, a word in it counts less than one in a title.
SHORTEST_LENGTH = 0.65

# The count at which a term has half of its full weight.
HALF_WEIGHT_COUNT = 1.6

# The other kinds are short or hold every word, which the formula rewards. But the decision is the answer.
KIND_FACTORS: dict[Kind, float] = {"decision": 1, "alternative": 0.6, "question": 0.6, "proposal": 0.6}
ROUTINE_FACTOR = 0.8
# Of two that fit equally, what holds or is planned comes first. A closer fit still wins.
NOT_HOLDING_FACTOR = 0.85


def term_weights(catalog: Catalog, finding: Finding) -> dict[str, int]:
    """Each term that finds it, with a weight from 1 to FULL_WEIGHT."""
    return weights_of(_fields(catalog, finding), _feature_text(catalog, finding), _factor(catalog, finding))


def weights_of(fields: list[tuple[Field, str]], feature: str, factor: float = 1) -> dict[str, int]:
    counts = _weighted_counts(fields)
    most = FULL_WEIGHT * factor
    # Most terms occur once or twice, so each count is worked out once.
    weight_of = {count: round(most * _share(count)) or 1 for count in set(counts.values())}
    weights = {term: weight_of[count] for term, count in counts.items()}
    for term in terms(feature):
        own_share = _share(counts.get(term, 0))
        weights[term] = round(most * (FEATURE_SHARE + (1 - FEATURE_SHARE) * own_share))
    return weights


def whole_text(catalog: Catalog, finding: Finding) -> str:
    """The file of a finding that stands for a whole file, else nothing."""
    change = catalog.changes[finding.change]
    is_adr = change.kind == "adr" and finding.kind == "decision"
    if is_adr or finding.kind == "proposal":
        return change.documents[finding.path].text
    return ""


def restated(decision: CatalogDecision) -> str:
    verification = decision.verification
    return f"{verification.question} {verification.statement}".strip() if verification else ""


def feature_title(change: Change) -> str:
    """What a change is called. An ADR is its one decision, whose title says that already."""
    if change.kind == "adr":
        return ""
    title = change.documents[change.proposal].title if change.proposal else ""
    return title or change.id


def searched_text(catalog: Catalog, finding: Finding) -> str:
    """All that it is found by."""
    return " ".join([_feature_text(catalog, finding), *(text for _, text in _fields(catalog, finding))])


def word_count(found_terms: list[str]) -> int:
    """A whole name repeats words that are counted already."""
    return len(found_terms) - count_names(found_terms)


def _weighted_counts(fields: list[tuple[Field, str]]) -> dict[str, float]:
    counts: dict[str, float] = {}
    for field, text in fields:
        found = terms(text)
        length = 1 - field.length_effect + field.length_effect * word_count(found) / field.typical_terms
        worth = field.weight / max(length, SHORTEST_LENGTH)
        for term in found:
            counts[term] = counts.get(term, 0) + worth
    return counts


def _share(count: float) -> float:
    """Of the full weight. Each repeat of a term adds less than the one before."""
    return count / (count + HALF_WEIGHT_COUNT)


def _feature_text(catalog: Catalog, finding: Finding) -> str:
    change = catalog.changes[finding.change]
    # An ADR's id is a path, and the folders in that say nothing.
    name = change.id.rpartition("/")[2] if change.kind == "adr" else change.id
    return " ".join((name, feature_title(change), *finding.capabilities))


def _fields(catalog: Catalog, finding: Finding) -> list[tuple[Field, str]]:
    title, rationale = finding.title, finding.rationale
    if finding.kind == "decision" and (twin_ref := catalog.decisions[finding.ref].twin):
        twin = catalog.decisions[twin_ref]
        title, rationale = f"{title} {twin.title}", f"{rationale} {twin.rationale}"
    fields = [(TITLE, title), (RATIONALE, rationale), (WHOLE_TEXT, whole_text(catalog, finding))]
    if finding.kind == "decision":
        fields.append((RESTATED, restated(catalog.decisions[finding.ref])))
    return fields


def _factor(catalog: Catalog, finding: Finding) -> float:
    factor = KIND_FACTORS[finding.kind]
    if finding.kind == "decision":
        decision = catalog.decisions[finding.ref]
        factor *= ROUTINE_FACTOR if decision.routine else 1
        factor *= 1 if decision.holds or decision.standing == "proposed" else NOT_HOLDING_FACTOR
    return factor
