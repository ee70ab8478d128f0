"""Reads projects' files, and parses only those that the store does not know."""

import time
from collections.abc import Callable, Sequence
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from whydocs.model.config import Project
from whydocs.model.document import Document
from whydocs.model.errors import FileError
from whydocs.model.layout import Layout
from whydocs.sources.documents import read_document, unreadable
from whydocs.sources.source import Depth, Request
from whydocs.sources.stored_form import restore, store
from whydocs.store import Shelf, Table, key_of
from whydocs.store.snapshot import UNSETTLED, stamp
from whydocs.system.files import read_bytes
from whydocs.system.parallel import CAN_FORK, map_on_all_cores

_WORTH_A_POOL = 1_500_000 if CAN_FORK else 3_000_000  # bytes to parse

_Hashes = dict[str, tuple[int, bytes]]  # by path: a file's stamp, and the hash of what it held then


class _Job(NamedTuple):
    request: Request
    content: bytes


class _Survey(NamedTuple):
    """One project's files, looked up in its table of documents."""

    table: Table
    keys: dict[str, str]  # by path
    jobs: dict[str, _Job]  # what the table lacks
    unreadable: dict[str, Document]  # by path


class CachedReader:
    """Reading again through one reader reuses unchanged documents. With `rehash`, it trusts no file's times."""

    def __init__(self, depth: Depth, shelf_of: Callable[[Path, bool], Shelf], *, rehash: bool = False) -> None:
        self._depth = depth
        self._shelf_of = shelf_of
        self._rehash = rehash
        self._tables: dict[Path, Table] = {}
        self._documents: dict[Path, dict[str, Document]] = {}

    def read(self, layouts: Sequence[tuple[Project, Layout]], *, remember: bool) -> list[dict[str, Document]]:
        """Each project's documents, by path."""
        surveys = [self._survey(project, layout, self._shelf_of(project.root, remember)) for project, layout in layouts]
        # Starting workers costs as much as parsing a small project, so all projects share them.
        parsed = _parse_all({key: job for survey in surveys for key, job in survey.jobs.items()})
        documents = []
        for (project, _), survey in zip(layouts, surveys, strict=True):
            survey.jobs.clear()  # the files' bytes take as much memory as their documents
            survey.table.keep({key: parsed.get(key) or survey.table.known[key] for key in survey.keys.values()})
            self._documents[project.root] = self._restored(project.root, survey)
            documents.append(self._documents[project.root])
        return documents

    def _survey(self, project: Project, layout: Layout, shelf: Shelf) -> _Survey:
        if project.root not in self._tables:
            self._tables[project.root] = Table(shelf, f"{self._depth}-documents")
        survey = _Survey(self._tables[project.root], {}, {}, {})
        earlier = {} if self._rehash else shelf.read(f"{self._depth}-hashes", _Hashes) or {}
        hashes: _Hashes = {}
        began = time.time_ns()
        root = str(project.root)
        config = project.config
        for file in layout.files:
            request = Request(file, self._depth, config.decision_headings, config.accepted_secrets)
            path = f"{root}/{file.path}"
            stamp_now = stamp(path, began)
            stamp_then, content_hash = earlier.get(file.path, (UNSETTLED, b""))
            key = key_of(request, content_hash)
            if stamp_now == UNSETTLED or stamp_now != stamp_then or key not in survey.table.known:
                try:
                    content = read_bytes(path)
                except FileError as error:
                    survey.unreadable[file.path] = unreadable(request, error)
                    survey.unreadable[file.path].digest = key_of(request, error.cause)
                    continue
                content_hash = sha256(content).digest()
                key = key_of(request, content_hash)
                if key not in survey.table.known:
                    survey.jobs[key] = _Job(request, content)
            survey.keys[file.path] = key
            hashes[file.path] = stamp_now, content_hash
        if hashes != earlier:
            shelf.write(f"{self._depth}-hashes", hashes)
        return survey

    def _restored(self, root: Path, survey: _Survey) -> dict[str, Document]:
        """Fresh results take the same way as cached ones, so the two cannot differ."""
        earlier = self._documents.get(root, {})
        documents = dict(survey.unreadable)
        for path, key in survey.keys.items():
            if path in earlier and earlier[path].digest == key:
                documents[path] = earlier[path]
            else:
                documents[path] = restore(survey.table.known[key], key)
        return documents


def _parse_all(jobs: dict[str, _Job]) -> dict[str, bytes]:
    # One file of each kind comes first, so that forked workers find the readers ready.
    samples = {job.request.file.kind: key for key, job in jobs.items()}
    parsed = {key: _parse(jobs[key]) for key in samples.values()}
    others = {key: job for key, job in jobs.items() if key not in parsed}
    is_large = sum(len(job.content) for job in others.values()) > _WORTH_A_POOL
    parsed.update(zip(others, map_on_all_cores(_parse, list(others.values()), is_large), strict=True))
    return parsed


def _parse(job: _Job) -> bytes:
    return store(read_document(job.request, job.content))
