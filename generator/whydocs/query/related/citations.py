"""Which changes a text names."""

from collections.abc import Iterable
from typing import NamedTuple

from whydocs.model.catalog import Change
from whydocs.query.related.words import speaks_of_replacing
from whydocs.resolve.change_names import ChangeNames
from whydocs.text.sentences import sentences


class Citations(NamedTuple):
    named: set[str]  # ids of changes
    replacing: dict[str, str]  # those among them that a sentence about replacing names, with that sentence


def citations(change: Change, names: ChangeNames) -> Citations:
    """What a change's proposal, design and decisions say of other changes."""
    found = Citations(set(), {})
    for text in _texts(change):
        named = set(names.named_in(text, change)) - {change.id}
        if not named:
            continue
        found.named.update(named)
        for sentence in filter(speaks_of_replacing, sentences(text)):
            for other in names.named_in(sentence, change):
                if other != change.id:
                    found.replacing.setdefault(other, sentence)
    return found


def _texts(change: Change) -> Iterable[str]:
    for path, document in change.documents.items():
        if path not in change.task_files:
            yield document.text
    for phase in change.phases:
        if not change.documents[phase.path].text:
            for decision in phase.record.decisions:
                yield f"{decision.title}. {decision.rationale}"
