"""The site's search index.

Changes are dealt into segments by a hash of their id, so an edit makes just one segment anew.
"""

import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager

import msgspec

from whydocs.model.catalog import CatalogDecision
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.site import SitePage
from whydocs.publish.search.files import KeyedSegment, ranking_files, record_files
from whydocs.publish.search.passages import without_excluded
from whydocs.publish.search.records import ChangeEntries, all_that_records_show, change_entries, page_entries
from whydocs.publish.search.segment import Segment, SegmentBuilder
from whydocs.publish.site.changes import CHANGES_IN_A_SHIFT, RenderedChanges
from whydocs.store import Shelf, key_of
from whydocs.store.program import program_key
from whydocs.system.parallel import CAN_FORK, in_shifts, map_on_all_cores, started_on_all_cores

_CHANGES_IN_A_SEGMENT = 40
_DECISIONS_IN_A_SEGMENT = 400
_MOST_SEGMENTS = 128
_BUCKETS_FOR_A_SEGMENT = 24
_MOST_BUCKETS = 1024
_WORTH_A_POOL = 60  # changes in the project

_segment_decoder = msgspec.msgpack.Decoder(Segment)


class SearchIndex:
    """Without `changes` it has no full text and nothing to show: it only ranks references."""

    def __init__(self, context: Context, cache: Shelf, changes: RenderedChanges | None) -> None:
        self._context = context
        self._cache = cache
        self._changes = changes
        self._decisions: defaultdict[str, list[CatalogDecision]] = defaultdict(list)
        for decision in context.catalog.decisions.values():
            self._decisions[decision.change].append(decision)
        count = _segment_count(context)
        self._buckets = min(count * _BUCKETS_FOR_A_SEGMENT, _MOST_BUCKETS)
        # The files are named after the keys, and a browser must not keep one across an upgrade.
        self._shared_key = key_of(program_key(), self._buckets, _addresses(context))
        self._members = {self._key(change_ids): change_ids for change_ids in _deal(context, count)}
        self._list_pages: list[SitePage] = []
        self._segments: dict[str, Segment] = {}  # by key
        self._order = list(self._members)  # of the segments, in every file

    @contextmanager
    def indexing(self) -> Iterator[None]:
        """The index is whole when the block ends. Other cores may work on it while the block runs."""
        stale = [key for key in self._members if not self._take_from_cache(key)]
        worthwhile = CAN_FORK and len(self._context.catalog.changes) >= _WORTH_A_POOL
        stale_changes = sum(len(self._members[key]) for key in stale)
        if stale_changes <= CHANGES_IN_A_SHIFT:
            with started_on_all_cores(self._index_changes, stale, worthwhile) as results:
                yield
                self._keep(stale, results)
        else:
            yield  # beside workers, it would take a second copy of a catalog that is this large
            for shift in in_shifts(stale, max(1, len(stale) * CHANGES_IN_A_SHIFT // stale_changes)):
                self._keep(shift, map_on_all_cores(self._index_changes, shift, worthwhile))
        self._index_list_pages()

    def index_now(self, list_pages: Iterable[SitePage] = ()) -> None:
        with self.indexing():
            for page in list_pages:
                self.add_list_page(page)

    def add_list_page(self, page: SitePage) -> None:
        if page.searchable:
            self._list_pages.append(page._replace(body=without_excluded(page.body), headings=()))

    def cache_keys(self) -> set[str]:
        return set(self._segments)

    def files(self) -> Iterator[tuple[str, bytes]]:
        segments = [KeyedSegment(key, self._segments[key], self._members.get(key, [])) for key in self._order]
        yield from ranking_files(self._context, segments, self._buckets)
        if self._changes is not None:
            yield from record_files(segments)

    def _key(self, change_ids: list[str]) -> str:
        inputs: list[object] = [self._shared_key]
        for change_id in change_ids:
            change = self._context.catalog.changes[change_id]
            inputs.append(all_that_records_show(self._context, change, self._decisions[change_id]))
            if self._changes is not None:
                inputs.append(self._changes.pages_key(change_id))
        return key_of(*inputs)

    def _index_changes(self, key: str) -> bytes:
        builder = SegmentBuilder(self._buckets)
        for change_id in self._members[key]:
            change = self._context.catalog.changes[change_id]
            pages = self._changes.pages(change_id) if self._changes else []
            builder.add(change_entries(self._context, change, self._decisions[change_id], pages))
        return msgspec.msgpack.encode(builder.finish())

    def _index_list_pages(self) -> None:
        """Capabilities, projects and merge logs make one more segment."""
        pages = self._list_pages
        key = key_of(self._shared_key, "lists", pages)
        self._order.append(key)
        if self._take_from_cache(key):
            return
        builder = SegmentBuilder(self._buckets)
        for page in pages:
            builder.add(ChangeEntries([], [], False, list(page_entries(self._context, page))))
        self._keep([key], [msgspec.msgpack.encode(builder.finish())])

    def _take_from_cache(self, key: str) -> bool:
        part = self._cache.read_bytes(key)
        if part is not None:
            self._segments[key] = _segment_decoder.decode(part)
        return part is not None

    def _keep(self, keys: Sequence[str], parts: Iterable[bytes]) -> None:
        for key, part in zip(keys, parts, strict=True):
            self._cache.write_bytes(key, part)
            self._segments[key] = _segment_decoder.decode(part)


def _segment_count(context: Context) -> int:
    """A power of two, so that it seldom changes as a project grows."""
    catalog = context.catalog
    wanted = max(len(catalog.changes) / _CHANGES_IN_A_SEGMENT, len(catalog.decisions) / _DECISIONS_IN_A_SEGMENT)
    count = 1
    while count < min(wanted, _MOST_SEGMENTS):
        count *= 2
    return count


def _deal(context: Context, count: int) -> list[list[str]]:
    segments: list[list[str]] = [[] for _ in range(count)]
    for change_id in sorted(context.catalog.changes):
        segments[zlib.crc32(change_id.encode()) % count].append(change_id)
    return [change_ids for change_ids in segments if change_ids]


def _addresses(context: Context) -> object:
    return sorted(context.to.taken), context.to.index_name
