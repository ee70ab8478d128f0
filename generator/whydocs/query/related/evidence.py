"""Says in words why one decision may reverse another."""

from collections import Counter

from whydocs.model.text import shorten
from whydocs.query.related.likeness import cosine
from whydocs.query.related.pairs import Pairs
from whydocs.query.related.words import spellings, terms, turned_down
from whydocs.text.words import is_name

_MOST_USES_OF_A_RARE_NAME = 8
_MOST_NAMES = 3
_MOST_WORDS = 4
_SAME_OPTION = 0.3  # the likeness of a title and an alternative that names the same thing
_QUOTE = 80


def evidence(pairs: Pairs, old: str, new: str) -> tuple[str, ...]:
    """Short clauses, the most telling first. "It" is the new decision, and "this" the old one."""
    return (*_ties(pairs, old, new), *_alternatives(pairs, old, new), *_shared_words(pairs, old, new))


def _adopted_alternative(pairs: Pairs, old: str, new: str) -> str | None:
    """What the old decision turned down and the new one's title chooses."""
    wording = pairs.wordings[old]
    passages = [*wording.rejected, *turned_down(f"{wording.title}\n\n{wording.rationale}")]
    for decision in pairs.catalog.with_twin(pairs.decisions[old]):
        passages += [option.alternative for option in decision.written.alternatives]
    # "Disk instead of memory" chooses the disk alone.
    chosen = pairs.wordings[new].title
    for passage in turned_down(chosen):
        chosen = chosen.replace(passage, "")
    return _most_alike(pairs, passages, chosen, apart_from=pairs.decisions[old].title)


def _ties(pairs: Pairs, old: str, new: str) -> list[str]:
    old_change, new_change = pairs.decisions[old].change, pairs.decisions[new].change
    clauses = []
    if pairs.cites_number(old, new):
        clauses.append("it cites this decision's number")
    if old_change == new_change:
        return [*clauses, "both are in one change"]
    cited = pairs.citations(new_change)
    if old_change in pairs.changes_named_by(new):
        clauses.append(f"it cites {old_change}")
    elif old_change in cited.replacing:
        clauses.append(f"its change cites {old_change} where it speaks of replacing")
    elif old_change in cited.named:
        clauses.append(f"its change cites {old_change}")
    requirement = pairs.history.modifies.get(new_change, {}).get(old_change)
    if requirement:
        name = shorten(requirement, _QUOTE)
        clauses.append(f'its change modifies the requirement "{name}", which {old_change} added')
    return clauses


def _alternatives(pairs: Pairs, old: str, new: str) -> list[str]:
    option = _adopted_alternative(pairs, old, new)
    if option is None:
        return []
    return [f'it may adopt what this one turned down: "{shorten(option.strip(" :*_-—."), _QUOTE)}"']


def _most_alike(pairs: Pairs, passages: list[str], title: str, apart_from: str) -> str | None:
    # An alternative repeats the subject of its decision. Only the other words tell it from what was chosen.
    subject = set(terms(apart_from))
    for passage in turned_down(apart_from):
        subject -= set(terms(passage))
    wanted = pairs.texts.vector(Counter(term for term in terms(title) if term not in subject))
    best, best_likeness = None, _SAME_OPTION
    for passage in passages:
        likeness = cosine(wanted, pairs.texts.vector(Counter(terms(passage))))
        if likeness > best_likeness:
            best, best_likeness = passage, likeness
    return best


def _shared_words(pairs: Pairs, old: str, new: str) -> list[str]:
    first, second = pairs.texts.vectors[old], pairs.texts.vectors[new]
    shared = sorted(first.keys() & second.keys(), key=lambda term: (-first[term] * second[term], term))
    rare = [term for term in shared if is_name(term) and pairs.texts.uses[term] <= _MOST_USES_OF_A_RARE_NAME]
    # `src/cache.py` also gives the name `cache.py`.
    names = [name for name in rare if not any(name.strip("`") in other for other in rare if other != name)]
    clauses = []
    spelt = spellings(pairs.wordings[new].whole)
    if names:
        quoted = [f"`{spelt[name]}`" if name in spelt else name for name in names[:_MOST_NAMES]]
        clauses.append(f"both name {', '.join(quoted)}")
    in_names = set(terms(" ".join(names[:_MOST_NAMES])))
    words: list[str] = []
    for term in shared:
        word = spelt.get(term, "").lower()
        if word and word not in words and not is_name(term) and term not in in_names:
            words.append(word)
    if words:
        clauses.append(f"both speak of {', '.join(words[:_MOST_WORDS])}")
    return clauses
