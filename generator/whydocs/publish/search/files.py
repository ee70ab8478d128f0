"""The search index as files that a browser fetches a few at a time. search-files.js reads them.

A term's postings from all segments go into one file. So a question costs one request for each term, however many
segments there are.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import msgspec

from whydocs.publish.pages.context import Context
from whydocs.publish.pages.packing import packed
from whydocs.publish.search.records import ANSWER_TERM
from whydocs.publish.search.segment import Segment
from whydocs.query.filters import all_aliases
from whydocs.query.search import answer, ranking, vocabulary, weights
from whydocs.store import key_of
from whydocs.text import words

FOLDER = "assets/whydocs/search/"

_NAME_LENGTH = 12


class KeyedSegment(NamedTuple):
    key: str
    segment: Segment
    change_ids: list[str]  # one for each run; none in the segment of the list pages

    @property
    def name(self) -> str:
        return self.key[:_NAME_LENGTH]


def ranking_files(context: Context, keyed: Sequence[KeyedSegment], buckets: int) -> Iterator[tuple[str, bytes]]:
    """What it takes to put results in order."""
    edition = _edition(keyed)
    yield _script("head", edition, msgspec.json.encode(_head(context, keyed, buckets)))
    yield _script("references", edition, _array([each.segment.references for each in keyed]))
    known_words = sorted({word for each in keyed for word in each.segment.vocabulary})
    yield _script("vocabulary", edition, packed(msgspec.json.encode(known_words)))
    for bucket in range(buckets):
        postings = [each.segment.postings[bucket] for each in keyed]
        yield _script(f"t{bucket}", edition, _array(postings))


def record_files(keyed: Sequence[KeyedSegment]) -> Iterator[tuple[str, bytes]]:
    """What it takes to show results."""
    for each in keyed:
        for number, chunk in enumerate(each.segment.chunks):
            # A chunk's name changes with its content, so it needs no edition, and outlasts most builds.
            yield _script(f"{each.name}-{number}", "", chunk)


def _edition(keyed: Sequence[KeyedSegment]) -> str:
    """The files say which build they are from, so that a browser never mixes two."""
    return key_of([each.key for each in keyed])[:_NAME_LENGTH]


def _head(context: Context, keyed: Sequence[KeyedSegment], buckets: int) -> dict[str, object]:
    """All that the browser needs before its first question."""
    age_of = {change_id: age for age, change_id in enumerate(context.catalog.changes)}
    segments = []
    for each in keyed:
        ages = [age_of[change_id] for change_id in each.change_ids]
        segments.append(
            {"name": each.name, "runs": each.segment.runs, "ages": ages, "chunks": each.segment.chunk_starts}
        )
    return {
        "segments": segments,
        "buckets": buckets,
        "passages": sum(each.segment.passages for each in keyed),
        "answerTerm": ANSWER_TERM if context.catalog.accounts else None,
        "words": _word_rules(),
        "synonyms": vocabulary.synonym_table(all_aliases(context.catalog, context.project.config)),
        "ranking": _ranking_constants(),
    }


def _word_rules() -> dict[str, object]:
    return {
        "unspaced": words.UNSPACED,
        "stopWords": sorted(words.stop_words()),
        "speltOut": words.SPELT_OUT,
        "longestTerm": words.LONGEST_TERM,
        "mostQueryTerms": ranking.MOST_QUERY_TERMS,
        "shortestOpening": vocabulary.SHORTEST_OPENING,
        "shortestTypo": vocabulary.SHORTEST_TYPO,
        "mostGuesses": vocabulary.MOST_GUESSES,
        "namedGuesses": answer.NAMED_GUESSES,
    }


def _ranking_constants() -> dict[str, object]:
    return {
        "fullWeight": weights.FULL_WEIGHT,
        "otherWordFactor": ranking.OTHER_WORD_FACTOR,
        "rarityPower": ranking.RARITY_POWER,
        "proposalShare": ranking.PROPOSAL_SHARE,
        "proposalLifts": ranking.PROPOSAL_LIFTS,
        "liftedProposals": ranking.LIFTED_PROPOSALS,
        "liftingShare": ranking.LIFTING_SHARE,
        "unknownFactor": ranking.UNKNOWN_FACTOR,
        "nameShare": ranking.NAME_SHARE,
        "fittingShare": ranking.FITTING_SHARE,
    }


def _array(items: list[bytes]) -> bytes:
    return b"[%b]" % b",".join(items)


def _script(name: str, edition: str, json: bytes) -> tuple[str, bytes]:
    """A page that was opened from a disk may load a script, but no data.

    The byte order mark wins over whatever encoding a host claims.
    """
    call = f'\ufeffwhydocsSearch.receive("{name}","{edition}",'.encode()
    return f"{FOLDER}{name}.js", call + json.replace(b"<", b"\\u003c") + b")\n"
