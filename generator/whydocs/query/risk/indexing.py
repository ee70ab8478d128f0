"""Weighs each decision's words by how rare they are in the code.

How rare they are among the decisions does not count: what several decisions speak of is what an edit can break.
"""

import os
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

from whydocs.code.files import CodeFiles, CommittedFiles, Files
from whydocs.load.evidence import as_resolved
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.config import Project
from whydocs.project import paths
from whydocs.query.risk.index import DecisionIndex, Entry, term_group
from whydocs.query.why.path_keys import is_within
from whydocs.query.wording import without_twins
from whydocs.store import Shelf, key_of
from whydocs.store.groups import Groups, in_groups
from whydocs.text.rarity import rarity
from whydocs.text.words import is_name, tells_subject, terms

# A sample tells common words from rare ones, and costs the same in a repository of any size.
_SAMPLED_FILES = 400
_SAMPLED_LINES = 400
_SAMPLED_CHARACTERS = 20_000
# Counts are scaled to this many texts, so that a score means the same in a project of any size.
_STANDARD_TEXTS = 400
_FEWEST_TEXTS = 40  # fewer cannot show that a word is common
_TITLE_REPEATS = 2
# BM25's two constants: how soon repeats stop counting, and how much a long text is discounted.
_SATURATION = 1.2
_LENGTH_SHARE = 0.8
# The parts of a name count too.
_NAME_SHARE = 0.5
_FEWEST_DIGITS = 3


class _CodeWords(NamedTuple):
    files: int
    users: dict[int, int]  # by a term's checksum, so that the store holds none of the code's text


def build_decision_index(project: Project, catalog: Catalog, head: str | None, shelf: Shelf) -> DecisionIndex:
    catalog = as_resolved(catalog)
    listed = [decision for decision in catalog.decisions.values() if not catalog.is_repeat(decision)]
    folders = list(_record_folders(project, catalog))
    code = shelf.get(
        "code-words",
        key_of(head or catalog.digest, folders),
        _CodeWords,
        lambda: _code_words(CommittedFiles(project.root, head) if head else CodeFiles(project.root), folders),
    )
    return DecisionIndex(
        entries={decision.ref: _entry(catalog, decision) for decision in listed},
        weights=_weights([_terms(catalog, decision) for decision in listed], code),
        evidence=[(each.ref, place) for each in listed if each.verification for place in each.verification.evidence],
        record_folders=folders,
    )


def _entry(catalog: Catalog, decision: CatalogDecision) -> Entry:
    design = next((each for each in catalog.with_twin(decision) if each.phase.source == "design"), decision)
    label = "" if decision.phase.source == "adr" else f"D{design.label.removeprefix('D') or design.number}"
    holds_now = [each.ref for each in without_twins(catalog, decision.holds_now)]
    is_breakable = decision.is_unreversed or decision.standing == "unclear"
    return Entry(label, is_breakable, decision.routine, holds_now)


def _terms(catalog: Catalog, decision: CatalogDecision) -> Counter[str]:
    texts = [decision.change.rpartition("/")[2], decision.verification.statement if decision.verification else ""]
    for each in catalog.with_twin(decision):
        texts += [*[each.title] * _TITLE_REPEATS, each.rationale]
    return Counter(terms("\n".join(texts)))


def _weights(counts: Sequence[Counter[str]], code: _CodeWords) -> Groups:
    usual_length = sum(each.total() for each in counts) / max(len(counts), 1) or 1
    shares: defaultdict[str, dict[int, float]] = defaultdict(dict)
    for place, count in enumerate(counts):
        damping = _SATURATION * (1 - _LENGTH_SHARE + _LENGTH_SHARE * count.total() / usual_length)
        for term, repeats in count.items():
            shares[term][place] = repeats * (_SATURATION + 1) / (repeats + damping)
    weights = {}
    for term in filter(_is_telling, shares):
        worth = _NAME_SHARE if is_name(term) else 1
        worth *= _rareness(code.users.get(_checksum(term), 1), code.files)
        largest_first = sorted(shares[term].items(), key=lambda item: -item[1])
        weights[term] = {place: worth * share for place, share in largest_first}
    return in_groups(weights, term_group)


def _is_telling(term: str) -> bool:
    """A long number is a limit, a port or an error's code."""
    return tells_subject(term) or (term.isdigit() and len(term) >= _FEWEST_DIGITS)


def _rareness(users: int, texts: int) -> float:
    """1 for a word of one text, and near 0 for a word of all."""
    others = round((users - 1) * _STANDARD_TEXTS / max(texts, _FEWEST_TEXTS))
    return rarity(1 + others, _STANDARD_TEXTS) / rarity(1, _STANDARD_TEXTS)


def _code_words(files: Files, record_folders: Sequence[str]) -> _CodeWords:
    code = [path for path in files.paths if not any(is_within(path, folder) for folder in record_folders)]
    sample = sorted(code, key=_checksum)[:_SAMPLED_FILES]
    users: Counter[str] = Counter()
    for _, lines in files.read(sample):
        users.update(set(terms("\n".join((lines or [])[:_SAMPLED_LINES])[:_SAMPLED_CHARACTERS])))
    return _CodeWords(len(sample), {_checksum(term): count for term, count in users.items() if count > 1})


def _checksum(text: str) -> int:
    return crc32(text.encode(errors="replace"))


def _record_folders(top: Project, catalog: Catalog) -> Iterator[str]:
    for project in (top, *(member.project for member in catalog.projects.values())):
        folders = [paths.changes_folder(project), paths.capabilities_root(project), paths.merge_logs_folder(project)]
        folders += [project.root / project.config.output_dir, *paths.marks_folders(project)]
        yield from (Path(os.path.relpath(folder, top.root)).as_posix() for folder in folders)
