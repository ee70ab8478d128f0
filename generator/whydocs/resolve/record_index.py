"""Finds the ADRs that an id, an address or a title may mean."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterable

from whydocs.model.catalog import Change
from whydocs.model.document import Document
from whydocs.model.record_ids import RECORD_ENDINGS, RecordId, parse_id, split_id
from whydocs.model.stated_links import StatedLink
from whydocs.text.words import subject_stems

_DATE = re.compile(r"^\d{4}-?\d\d-?\d\d\b")


class RecordIndex:
    def __init__(self, records: Iterable[Change]) -> None:
        self._by_name: defaultdict[str, list[Change]] = defaultdict(list)
        self._by_words: defaultdict[str, list[Change]] = defaultdict(list)
        self._by_number: defaultdict[int, list[Change]] = defaultdict(list)
        self._shared_files: set[str] = set()
        for record in records:
            # The name of a file with many records means none of them.
            own_file = "" if document_of(record).is_part else record.folder
            if own_file:
                self._by_name[file_name(own_file)].append(record)
            else:
                self._shared_files.add(file_name(record.folder))
            for words in {_slug(own_file), _words(title_of(record))} - {""}:
                self._by_words[words].append(record)
            if own := id_of(record):
                self._by_number[own.number].append(record)

    def with_id(self, wanted: RecordId) -> list[Change]:
        """Where no record has just that id, "ADR-1" may mean OPS-001. "HR-1" never does."""
        same_number = self._by_number.get(wanted.number, [])
        exact = [record for record in same_number if id_of(record) == wanted]
        if wanted.prefix or wanted.letter or not all(document_of(record).is_secondary for record in exact):
            return exact
        numbered = [record for record in same_number if document_of(record).facts.get("number")]
        return exact + [record for record in numbered if not (exact and document_of(record).is_secondary)]

    def candidates(self, stated: StatedLink, source: Change, path: str) -> list[Change]:
        """The records that a link in the source's file at `path` may mean."""

        def others(records: list[Change]) -> list[Change]:
            found = [record for record in records if record.id != source.id]
            if source.kind == "adr" and document_of(source).is_secondary:
                return [record for record in found if record.folder == path] or found
            return primary_first(found)

        if named := [record for record in self._by_name.get(file_name(stated.address), []) if record.id != source.id]:
            nearest = _nearest_to_address(named, stated.address, path)
            return others(nearest)
        if "://" in stated.address:
            return []  # a web address with another name leads to another repository's record
        slug = "" if file_name(stated.address) in self._shared_files else _slug(stated.address)
        # Records are renumbered and renamed, so the words of a dead address weigh more than its number.
        if same_words := others(self._by_words.get(slug or ("" if stated.id else _words(stated.written)), [])):
            return _in_same_folder(same_words, path) or same_words
        numbered = others(self.with_id(stated.id)) if stated.id else []
        by_title = [record for record in numbered if _repeats_title(f"{stated.written} {slug}", record)]
        if slug or len(by_title) == 1:
            return by_title
        return _in_same_folder(numbered, path) or numbered


def primary_first(records: list[Change]) -> list[Change]:
    """Secondary records count only where no other does, so that finding more of them changes no reference."""
    return [record for record in records if not document_of(record).is_secondary] or records


def document_of(record: Change) -> Document:
    return record.documents[record.folder]


def id_of(record: Change) -> RecordId | None:
    return parse_id(str(document_of(record).facts.get("id", "")))


def shown_id(record: Change) -> str:
    """Such as "ADR 3" or "OPS-1". Empty if it has none."""
    return str(id_of(record) or "").replace("ADR-", "ADR ")


def title_of(record: Change) -> str:
    return record.phases[0].record.decisions[0].title


def file_name(path: str) -> str:
    """Without its ending, which site generators drop. A record that is a folder has the folder's name."""
    stem, ending = posixpath.splitext(path.casefold().rstrip("/"))
    parts = (stem if ending in (*RECORD_ENDINGS, ".html") else stem + ending).split("/")
    if len(parts) > 1 and parts[-1] in ("readme", "index"):
        return parts[-2]
    return parts[-1]


def _slug(path: str) -> str:
    """The words of a file's name, without its number or date."""
    name = _DATE.sub("", file_name(path))
    return _words(split_id(name.upper())[1])


def _words(text: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", text.casefold()))


def _nearest_to_address(records: list[Change], address: str, path: str) -> list[Change]:
    """An address starts at the record's folder, at the repository's root, or at a web host."""
    beside = posixpath.normpath(posixpath.join(posixpath.dirname(path), address))
    exact = [record for record in records if record.folder == beside]
    from_root = [record for record in records if f"/{address}".endswith(f"/{record.folder}")]
    return exact or from_root or _in_same_folder(records, path) or records


def _in_same_folder(records: list[Change], path: str) -> list[Change]:
    return [record for record in records if posixpath.dirname(record.folder) == posixpath.dirname(path)]


def _repeats_title(written: str, record: Change) -> bool:
    words = set(subject_stems(written))
    names = (set(subject_stems(title_of(record))), set(subject_stems(_slug(record.folder))))
    return any(2 * len(name & words) > len(name) for name in names)
