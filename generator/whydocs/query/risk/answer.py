"""A decision at risk, in words and as JSON."""

import re
from collections.abc import Sequence
from typing import TYPE_CHECKING

from whydocs.query.risk.ranking import Risk
from whydocs.text.words import is_name, terms

if TYPE_CHECKING:
    from whydocs.model.catalog import Catalog

_MOST_WORDS = 4
_WRITTEN_WORD = re.compile(r"\w+(?:-\w+)*")


def line_of(risk: Risk) -> int:
    """The first changed line, in the file as it is after the edit. Where lines were only removed, the one above."""
    return risk.hunk.new_first if risk.hunk.added else max(risk.hunk.new_first - 1, 1)


def grounds(risk: Risk, decision_text: str) -> str:
    """Why it is listed, as a clause. It quotes the decision's words and never the code's, which may hold a secret."""
    if risk.is_evidence:
        return "these lines carry it"
    found = ["a comment nearby cites it"] if risk.basis == "citation" else []
    if words := _as_written(risk.terms, decision_text):
        found.append(f"it also speaks of {', '.join(words)}")
    if risk.tie:
        found.insert(0 if risk.basis == "tie" else len(found), risk.tie.words)
    return "; ".join(found) or "it is about this code"


def risk_data(catalog: "Catalog", risk: Risk) -> dict[str, object]:
    from whydocs.model.decision_json import decision_data  # the edit hook needs none of the catalog's types

    decision = catalog.decisions[risk.ref]
    change = {
        "path": risk.path,
        "line": line_of(risk),
        "basis": risk.basis,
        "why": grounds(risk, f"{decision.title} {decision.rationale}"),
    }
    return decision_data(decision) | {"changed": change}


def _as_written(shared: Sequence[str], text: str) -> list[str]:
    """A term is a stem, so this finds the word that it came from. A name stands for its parts."""
    written: dict[str, str] = {}
    for word in sorted(dict.fromkeys(_WRITTEN_WORD.findall(text)), key=len):
        for term in terms(word):
            written.setdefault(term, word)
    found: list[str] = []
    for term in sorted(shared[: 2 * _MOST_WORDS], key=is_name, reverse=True):
        if term in written and term not in terms(" ".join(found)):
            found.append(written[term])
    return found[:_MOST_WORDS]
