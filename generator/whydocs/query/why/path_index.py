"""Collects the paths that a catalog's files name."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import partial
from typing import NamedTuple

from whydocs.markdown.inline import code_spans, mask_code
from whydocs.model.catalog import Catalog, CatalogDecision, Change, Phase
from whydocs.model.record_ids import spellings_of
from whydocs.model.references import change_name
from whydocs.query.search.findings import decisions_by_change
from whydocs.query.why.commit_changes import STILL_OPEN, Bearer, ChangeLookup
from whydocs.query.why.path_keys import path_key, without_place
from whydocs.query.why.ties import Mention, PathIndex, TieKind, mention_group
from whydocs.store import Shelf, key_of
from whydocs.store.groups import in_groups
from whydocs.text import words

_WORD = re.compile(r"[^\s\0\"'`()<>\[\],;|—–*]+")  # anything between spaces, quotes and brackets
_FILE_NAME = re.compile(r"[^./]\.[A-Za-z]\w{1,5}$")  # "cache.py", not "e.g" or "1.2"


class _Reading(NamedTuple):
    """All that is slow to get from one change's files."""

    mentions: list[tuple[str, Mention]]  # each with its path's key
    terms: dict[str, str]  # of each decision, with spaces between


def build_path_index(catalog: Catalog, shelf: Shelf) -> PathIndex:
    changes = [change for change in catalog.changes.values() if change.kind != "area"]
    changes.sort(key=lambda change: change.archived_on or STILL_OPEN)
    mentions: defaultdict[str, list[Mention]] = defaultdict(list)
    terms: dict[str, str] = {}
    for reading in _readings(catalog, changes, shelf):
        terms |= reading.terms
        for key, mention in reading.mentions:
            mentions[key].append(mention)
    index = PathIndex(
        mentions=in_groups(mentions, mention_group),
        decisions_of=defaultdict(list),
        terms={},
        routine=set(),
        changes=ChangeLookup(defaultdict(list), defaultdict(list)),
    )
    for change in changes:
        _add_names(index.changes, change, _base(catalog, change))
    for decision in catalog.decisions.values():
        _add_decision(index, catalog, decision, terms.get(decision.ref, ""))
    return index


def _readings(catalog: Catalog, changes: Iterable[Change], shelf: Shelf) -> list[_Reading]:
    decisions = decisions_by_change(catalog)
    builders = {}
    for change in changes:
        base = _base(catalog, change)
        digests = [document.digest for document in change.documents.values()]
        builders[key_of(change.id, base, digests)] = partial(_read, change, decisions[change.id], base)
    return shelf.parts("path-parts", _Reading, builders)


def mentioned_paths(text: str) -> Iterator[str]:
    """What may be a path. A word with no dot or slash is one only as a code span with a capital, like `Makefile`."""
    spans = code_spans(text)
    code = [text[start:end].strip("` ") for start, end in spans]
    for span in code:
        if "\n" not in span and (_has_path_signs(span) or span[:1].isupper()):
            yield span
    for word in _WORD.findall(" ".join([mask_code(text, spans), *code])):
        bare = word.rstrip(".:!?")
        if _has_path_signs(bare):
            yield bare


def _has_path_signs(word: str) -> bool:
    return "/" in word or "." in word


def _add_decision(index: PathIndex, catalog: Catalog, decision: CatalogDecision, terms: str) -> None:
    """A tie to a repeat counts for the twin that stands for it."""
    listed = catalog.listed_form(decision)
    for owner in (decision.ref, f"{decision.change}#{decision.phase.slug}", decision.change):
        index.decisions_of[owner].append(listed.ref)
    index.terms[listed.ref] = f"{index.terms.get(listed.ref, '')} {terms} "
    if listed.routine:
        index.routine.add(listed.ref)


def _add_names(lookup: ChangeLookup, change: Change, base: str) -> None:
    bearer = Bearer(change.id, change.archived_on or STILL_OPEN, base)
    lookup.by_folder[path_key(change.folder)].append(bearer)
    name = change.folder.rpartition("/")[2]
    if change.kind == "change":
        lookup.by_name[change_name(name).casefold()].append(bearer)
    elif change.kind == "adr":
        for document in change.documents.values():
            for spelling in spellings_of(str(document.facts.get("id", ""))):
                lookup.by_name[spelling].append(bearer)


def _base(catalog: Catalog, change: Change) -> str:
    member = catalog.projects.get(change.project or "")
    if member is None or member.folder == ".":
        return ""
    return path_key(member.folder)


def _read(change: Change, decisions: list[CatalogDecision], base: str) -> _Reading:
    terms = {}
    for decision in decisions:
        terms[decision.ref] = " ".join(dict.fromkeys(words.terms(f"{decision.title} {decision.rationale}")))
    return _Reading(_mentions(change, decisions, base), terms)


def _mentions(change: Change, decisions: list[CatalogDecision], base: str) -> list[tuple[str, Mention]]:
    mentions = []

    def add(kind: TieKind, owner: str, paths: Iterable[str]) -> set[str]:
        written = _by_key(paths)
        among = len({key.rpartition("/")[2] for key in written if _FILE_NAME.search(key)})
        for key, path in written.items():
            mentions.append((key, Mention(kind, owner, path, base, among)))
        return set(written)

    in_decisions: set[str] = set()
    for decision in decisions:
        in_decisions |= add("decision", decision.ref, mentioned_paths(_decision_text(change, decision)))
    for phase in change.phases:
        # A design spans the whole change, so each of its decisions speaks for itself.
        if phase.source not in ("design", "adr"):
            listed = _listed_files(change, phase)
            add("phase", f"{change.id}#{phase.slug}", [*listed, *_phase_paths(phase)])
            add("folder", f"{change.id}#{phase.slug}", listed)
    add("task", change.id, _file_paths(change, change.task_files))
    add("proposal", change.id, _file_paths(change, [change.proposal]))
    in_design = _by_key(_file_paths(change, [change.design]))
    add("design", change.id, [path for key, path in in_design.items() if key not in in_decisions])
    return mentions


def _by_key(paths: Iterable[str]) -> dict[str, str]:
    """The first spelling of each."""
    written: dict[str, str] = {}
    for path in dict.fromkeys(paths):
        written.setdefault(path_key(without_place(path)), path)
    return written


def _decision_text(change: Change, decision: CatalogDecision) -> str:
    if change.kind == "adr":
        return change.documents[decision.phase.path].text
    return f"{decision.title}\n{decision.rationale}"


def _listed_files(change: Change, phase: Phase) -> list[str]:
    changed_in_episode = (change.episode or {}).get("changed_files", [])
    return [*(file.path for file in phase.record.relevant_files), *changed_in_episode]


def _phase_paths(phase: Phase) -> Iterator[str]:
    for section in phase.record.sections:
        for entry in section.entries:
            if entry.form != "comment":
                yield from mentioned_paths(entry.text)


def _file_paths(change: Change, files: Iterable[str | None]) -> Iterator[str]:
    for file in filter(None, files):
        # Line by line, because a stray backtick or a fence must not swallow what follows.
        for line in change.documents[file].text.split("\n"):
            yield from mentioned_paths(line)
