"""All that a decision says, with its twin's text and the options that it turned down."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision, Phase
from whydocs.query.related.words import terms

TITLE_REPEATS = 3
_OPENING = 300  # characters; a rationale says first what it is about
_FEW_DECISIONS = 3


class Wording(NamedTuple):
    title: str
    rationale: str
    rejected: tuple[str, ...]  # the options that the rationale does not name itself
    background: str  # the whole of an ADR

    @property
    def whole(self) -> str:
        return f"{self.title}\n\n{self.background or self.rationale}"

    def term_counts(self) -> Counter[str]:
        counts = Counter(terms(self.title) * TITLE_REPEATS)
        for text in (self.rationale[:_OPENING], self.rationale, self.background, *self.rejected):
            counts.update(terms(text))
        return counts


def title_with_twin(catalog: Catalog, decision: CatalogDecision) -> str:
    return " ".join(found.title for found in catalog.with_twin(decision))


class Wordings(dict[str, Wording]):
    """By reference. Each is worked out when it is first asked for."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self._options: dict[tuple[str, str], dict[int, list[str]]] = {}

    def __missing__(self, ref: str) -> Wording:
        self[ref] = self._of(self._catalog.decisions[ref])
        return self[ref]

    def _of(self, decision: CatalogDecision) -> Wording:
        both = self._catalog.with_twin(decision)
        rationale = "\n\n".join(found.rationale for found in both)
        rejected = dict.fromkeys(option for found in both for option in self._turned_down_by(found))
        return Wording(
            title_with_twin(self._catalog, decision),
            rationale,
            tuple(option for option in rejected if option not in rationale),
            record_text(self._catalog, decision),
        )

    def _turned_down_by(self, decision: CatalogDecision) -> list[str]:
        own = [option.alternative for option in decision.written.alternatives]
        phase = (decision.change, decision.phase.slug)
        if phase not in self._options:
            self._options[phase] = _options_by_number(decision.phase)
        return own + self._options[phase].get(decision.number, [])


def record_text(catalog: Catalog, decision: CatalogDecision) -> str:
    """The whole ADR, if the decision is one."""
    if decision.phase.source != "adr":
        return ""
    return catalog.changes[decision.change].documents[decision.phase.path].text


def _options_by_number(phase: Phase) -> dict[int, list[str]]:
    """A log lists alternatives for a whole phase. Each goes to the decision that shares the most words with it."""
    record = phase.record
    if not record.alternatives:
        return {}
    words = {found.number: set(terms(f"{found.title} {found.rationale}")) for found in record.decisions}
    options: dict[int, list[str]] = {}
    for option in record.alternatives:
        for number in _owners(words, terms(f"{option.alternative} {option.reason}")):
            options.setdefault(number, []).append(option.alternative)
    return options


def _owners(words: dict[int, set[str]], option: Sequence[str]) -> list[int]:
    shared = {number: len(own.intersection(option)) for number, own in words.items()}
    if any(shared.values()):
        return [max(shared, key=shared.__getitem__)]
    return list(words) if len(words) <= _FEW_DECISIONS else []
