"""Ranks findings by a question's words. The site's script repeats these steps, so change the two together."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from whydocs.query.search.weights import FULL_WEIGHT
from whydocs.query.search.word_index import WordIndex
from whydocs.text.rarity import rarity
from whydocs.text.words import name_term, names, stems, words

MOST_QUERY_TERMS = 200
# What another word for the same thing counts, against the word that was asked for.
OTHER_WORD_FACTOR = 0.7
# A question's everyday words are often rare in a project by chance. So a score grows more slowly than rarity does.
RARITY_POWER = 0.75
# The share of its proposal's score that a finding gains. A proposal says in plain words what its decisions are for.
PROPOSAL_SHARE = 0.4
# A short question, such as "Why Postgres?", asks about a whole subject. That is what a proposal explains, while a
# decision is mostly about a detail. So the best proposals' scores are multiplied, for 1, 2, 3 and 4 terms, by:
PROPOSAL_LIFTS = (1.75, 1.75, 1.5, 1.25)
# The rest of the first five is left to decisions, since only they say whether they still hold.
LIFTED_PROPOSALS = 3
# A long text holds some word of any question, so a proposal is lifted only from this share of the question.
LIFTING_SHARE = 0.6
# A name counts as a whole from this share of the question's terms. In a long question it is seldom the point.
NAME_SHARE = 0.5
# A finding fits when it holds this share of the question, in which rare words count for more.
FITTING_SHARE = 0.4
# A word that is found nowhere counts for more still, since it often is the subject.
UNKNOWN_FACTOR = 2


class Match(NamedTuple):
    place: int
    score: float  # above 0; higher is better
    share: float  # of the question, from 0 to 1


Ranked = tuple[int, float]  # a finding's place and its score


def query_terms(question: str) -> list[str]:
    """The distinct stems, in the question's order."""
    return list(dict.fromkeys(stems(question)))[:MOST_QUERY_TERMS]


def rank(index: WordIndex, question: str, guessed: Mapping[str, Sequence[str]]) -> list[Match]:
    """All that holds any of the question's terms, or another word for one. Best first, and newest among equals.

    `guessed` has the words that each of the question's unknown words may mean.
    """
    terms = query_terms(question)
    stand_ins = {stems(word)[0]: stems(" ".join(meant)) for word, meant in guessed.items()}
    scores: defaultdict[int, float] = defaultdict(float)
    held: defaultdict[int, float] = defaultdict(float)
    whole = 0.0
    for term in terms:
        meant = stand_ins.get(term, [])
        # A mistyped word is as rare as the word that it stands for.
        own_rarity = min(_rarity(index, spelling) for spelling in (term, *meant))
        others = [*index.synonyms.get(term, ()), *meant]
        best = _best_spellings(index, term, others, own_rarity)
        whole += own_rarity if best else own_rarity * UNKNOWN_FACTOR
        for place, (score, worth) in best.items():
            scores[place] += score
            held[place] += worth
    proposals = [place for place in index.proposals if place in held and held[place] / whole >= LIFTING_SHARE]
    lifts = _lifts(proposals, scores, len(terms))
    matches = {}
    for place, score in scores.items():
        from_proposal = PROPOSAL_SHARE * scores.get(index.proposal_of[place], 0)
        matches[place] = Match(place, score * lifts.get(place, 1) + from_proposal, held[place] / whole)
    _lift_names(index, question, matches)
    return sorted(matches.values(), key=lambda match: (-match.score, match.place))


def unknown_words(index: WordIndex, question: str) -> list[str]:
    """The question's words that no finding holds, in any form."""
    unknown = []
    for word in list(dict.fromkeys(words(question)))[:MOST_QUERY_TERMS]:
        terms = stems(word)
        if terms and not any(index.count(term) for term in terms):
            unknown.append(word)
    return unknown


def _rarity(index: WordIndex, term: str) -> float:
    return rarity(index.count(term), index.size)


def _lift_names(index: WordIndex, question: str, matches: dict[int, Match]) -> None:
    """What spells out a name gains the best score, times the name's part of the question.

    So for `max_size` alone, all that say `max_size` come before any that speak of a maximum and a size.
    """
    best_score = max((match.score for match in matches.values()), default=1)
    asked = query_terms(question)
    for name in list(dict.fromkeys(names(question)))[:MOST_QUERY_TERMS]:
        # A name such as `get_all` may be all stop words.
        part = max(len(query_terms(name)), 1) / max(len(asked), 1)
        if part < NAME_SHARE:
            continue
        for place, _ in index.postings(name_term(name)):
            match = matches.get(place, Match(place, 0, 0))
            matches[place] = Match(place, match.score + part * best_score, max(match.share, part))


def _lifts(proposals: list[int], scores: dict[int, float], term_count: int) -> dict[int, float]:
    """For the proposals that answer a short question best, the factor for their scores."""
    if term_count > len(PROPOSAL_LIFTS):
        return {}
    best_first = sorted(proposals, key=lambda place: -scores[place])
    return dict.fromkeys(best_first[:LIFTED_PROPOSALS], PROPOSAL_LIFTS[term_count - 1])


def _best_spellings(
    index: WordIndex, term: str, others: list[str], own_rarity: float
) -> dict[int, tuple[float, float]]:
    """For each finding, its score for one term and the worth of the word that gave it. Only the best word counts."""
    best: dict[int, tuple[float, float]] = {}
    for spelling in dict.fromkeys([term, *others]):
        factor = 1 if spelling == term else OTHER_WORD_FACTOR
        # A rare synonym says no more than the word that was asked for.
        its_rarity = min(own_rarity, _rarity(index, spelling))
        worth = factor * its_rarity
        full_score = factor * its_rarity**RARITY_POWER
        for place, weight in index.postings(spelling):
            score = full_score * weight / FULL_WEIGHT
            if place not in best or score > best[place][0]:
                best[place] = score, worth
    return best
