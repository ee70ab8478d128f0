"""Finds the records that ADRs name in their own words, and leaves out copies of records."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from whydocs.model.catalog import Change
from whydocs.model.diagnostics import Diagnostic, Problem, diagnose
from whydocs.model.document import Document
from whydocs.model.links import Link
from whydocs.model.records import Decision
from whydocs.model.references import format_reference
from whydocs.model.stated_links import StatedLink
from whydocs.model.text import shorten
from whydocs.resolve.references import ReferenceIndex
from whydocs.text.words import subject_stems

_MOST_CANDIDATES = 5


def without_copies(changes: Sequence[Change]) -> list[Change]:
    """Leaves out a record in a change's folder that an ADR folder has too, by name or by title."""
    records = [change for change in changes if change.kind == "adr"]
    holders = {change.id for change in changes if change.kind == "change"} if records else set()
    in_changes = {record.id for record in records if record.id.partition("/")[0] in holders}
    originals = set()
    for record in records:
        if record.id not in in_changes:
            originals |= _identities(record)
    copies = {record.id for record in records if record.id in in_changes and originals & _identities(record)}
    return [change for change in changes if change.id not in copies]


def _identities(record: Change) -> set[str]:
    title = " ".join(re.findall(r"\w+", _decision(record).title.casefold()))
    return {_file_name(record.folder), title} - {"", "adr"}


def adr_links(changes: Iterable[Change], references: ReferenceIndex) -> tuple[list[Link], list[Diagnostic]]:
    """The links that records state. Where both records state a link, it is given once."""
    linker = _Linker(references)
    for records in _records_by_project(changes):
        index = _RecordIndex(records)
        for record in records:
            for stated in _stated_links(record):
                linker.add(stated, record, index)
    return list(linker.links.values()), list(linker.notes.values())


def stated_targets(
    changes: Iterable[Change], references: ReferenceIndex
) -> Iterator[tuple[str, StatedLink, str | None]]:
    """Each link in a record's own words: the record's reference, the link, and the decision that it names."""
    for records in _records_by_project(changes):
        index = _RecordIndex(records)
        for record in records:
            for stated in _stated_links(record):
                yield _ref(record), stated, _target(stated, record, index, references)


def _records_by_project(changes: Iterable[Change]) -> list[list[Change]]:
    by_project = defaultdict(list)
    for change in changes:
        if change.kind == "adr":
            by_project[change.project].append(change)
    return list(by_project.values())


def _target(stated: StatedLink, source: Change, index: "_RecordIndex", references: ReferenceIndex) -> str | None:
    if stated.is_reference:
        found = references.find(stated.address, source.project, stated.kind)
        return None if isinstance(found, Problem) else found
    candidates = index.candidates(stated, source)
    return _ref(candidates[0]) if len(candidates) == 1 else None


class _Linker:
    def __init__(self, references: ReferenceIndex) -> None:
        self._references = references
        self.links: dict[tuple[str, str], Link] = {}
        self.notes: dict[tuple[str, int | None, str], Diagnostic] = {}

    def add(self, stated: StatedLink, source: Change, index: "_RecordIndex") -> None:
        if stated.is_reference:
            self._add_reference(stated, source)
            return
        candidates = index.candidates(stated, source)
        if len(candidates) == 1:
            self._add_link(stated, source, candidates[0])
        elif candidates:
            paths = " or ".join(candidate.folder for candidate in candidates[:_MOST_CANDIDATES])
            self._note(stated, source, f"'{_name(stated)}' could be {paths}")
        elif _names_a_record(stated, source):
            self._note(stated, source, f"'{_name(stated)}' is none of this project's records")

    def _add_reference(self, stated: StatedLink, source: Change) -> None:
        found = self._references.find(stated.address, source.project, stated.kind)
        if isinstance(found, Problem):
            self._note(stated, source, found.message)
            return
        old, new = (_ref(source), found) if stated.is_from_old else (found, _ref(source))
        link = Link(stated.kind, new, old, "adr", source.folder, stated.line, stated.is_from_old)
        self.links.setdefault((new, old), link)

    def _add_link(self, stated: StatedLink, source: Change, other: Change) -> None:
        old, new = (source, other) if stated.is_from_old else (other, source)
        kind = "amends" if _is_partly_superseded_by_someone(old) else stated.kind
        pair = _ref(new), _ref(old)
        # Where one statement says the whole and another a part, the old record's status settles it.
        fitting_kind = "supersedes" if _decision(old).stated_standing == "superseded" else "amends"
        is_conceded = stated.is_from_old or (pair in self.links and self.links[pair].is_conceded)
        if pair not in self.links or self.links[pair].kind != fitting_kind == kind:
            self.links[pair] = Link(kind, *pair, "adr", source.folder, stated.line)
        self.links[pair] = self.links[pair]._replace(is_conceded=is_conceded)

    def _note(self, stated: StatedLink, source: Change, cause: str) -> None:
        note = diagnose("unknown-record-link", stated.line, f"no link is made: {cause}", path=source.folder)
        self.notes.setdefault((source.folder, stated.number, stated.address), note)


class _RecordIndex:
    def __init__(self, records: Sequence[Change]) -> None:
        self._by_name: defaultdict[str, list[Change]] = defaultdict(list)
        self._by_number: defaultdict[str, list[Change]] = defaultdict(list)
        for record in records:
            self._by_name[_file_name(record.folder)].append(record)
            self._by_number[_number(record)].append(record)

    def candidates(self, stated: StatedLink, source: Change) -> list[Change]:
        """The records that the link may mean: by its address if it can be, else by its number."""
        if named := _others(self._by_name.get(_file_name(stated.address), []), source):
            return _nearest_to_address(named, stated.address, source)
        if "://" in stated.address or stated.number is None:
            return []  # a web address with another name leads to another repository's record
        numbered = _others(self._by_number.get(str(stated.number), []), source)
        by_title = _best_by_title(numbered, f"{stated.written} {stated.address}")
        return by_title or _in_same_folder(numbered, source) or numbered


def _file_name(path: str) -> str:
    """Without its ending, which site generators drop. A record that is a folder has the folder's name."""
    parts = path.casefold().rstrip("/").removesuffix(".md").removesuffix(".html").split("/")
    if len(parts) > 1 and parts[-1] in ("readme", "index"):
        return parts[-2]
    return parts[-1]


def _others(records: list[Change], source: Change) -> list[Change]:
    return [record for record in records if record is not source]


def _nearest_to_address(records: list[Change], address: str, source: Change) -> list[Change]:
    """An address starts at the record's folder, at the repository's root, or at a web host."""
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(source.folder), address))
    exact = [record for record in records if record.folder == beside]
    from_root = [record for record in records if f"/{address}".endswith(f"/{record.folder}")]
    return exact or from_root or _in_same_folder(records, source) or records


def _in_same_folder(records: list[Change], source: Change) -> list[Change]:
    folder = posixpath.dirname(source.folder)
    return [record for record in records if posixpath.dirname(record.folder) == folder]


def _best_by_title(records: list[Change], written: str) -> list[Change]:
    """Two records with one number are told apart by the title that the link repeats."""
    words = set(subject_stems(written))
    fitting = []
    for record in records:
        title = set(subject_stems(_decision(record).title))
        if 2 * len(title & words) > len(title):
            fitting.append(record)
    return fitting if len(fitting) == 1 else []


def _is_partly_superseded_by_someone(record: Change) -> bool:
    """Its status is "Partly superseded" and names nobody, so whoever claims it has only a part."""
    if "part" not in _decision(record).stated_status.lower():
        return False
    return not any(stated.is_from_old for stated in _stated_links(record))


def _names_a_record(stated: StatedLink, source: Change) -> bool:
    """A link to a library's home page, or a record's mention of its own number, deserves no note."""
    return stated.number is not None and str(stated.number) != _number(source)


def _name(stated: StatedLink) -> str:
    return shorten(stated.address or f"ADR-{stated.number}", 120)


def _stated_links(record: Change) -> list[StatedLink]:
    return [StatedLink.from_fact(fact) for fact in _document(record).facts.get("links", ())]


def _number(record: Change) -> str:
    return str(_document(record).facts.get("number", ""))


def _document(record: Change) -> Document:
    return record.documents[record.phases[0].path]


def _decision(record: Change) -> Decision:
    return record.phases[0].record.decisions[0]


def _ref(record: Change) -> str:
    return format_reference(record.id, record.phases[0].slug, 1)
