"""The site's search index.

Changes are dealt into segments by a hash of their id, so an edit makes just one segment anew.
"""

import zlib
from collections.abc import Iterable, Iterator
from functools import partial

from whydocs.publish.pages.context import Context
from whydocs.publish.pages.site import SitePage
from whydocs.publish.search.files import KeyedSegment, ranking_files, record_files
from whydocs.publish.search.part import Part, part_of
from whydocs.publish.search.passages import without_excluded
from whydocs.publish.search.records import page_entries
from whydocs.publish.search.segment import Segment, build_segment
from whydocs.publish.site.changes import RenderedChanges
from whydocs.store import Shelf, key_of
from whydocs.store.program import program_key

_CHANGES_IN_A_SEGMENT = 40
_DECISIONS_IN_A_SEGMENT = 400
_MOST_SEGMENTS = 128
_BUCKETS_FOR_A_SEGMENT = 16
_MOST_BUCKETS = 1024


class SearchIndex:
    def __init__(self, context: Context, cache: Shelf, changes: RenderedChanges) -> None:
        self._context = context
        self._cache = cache
        self._changes = changes
        count = _segment_count(context)
        self._buckets = min(count * _BUCKETS_FOR_A_SEGMENT, _MOST_BUCKETS)
        # The files are named after the keys, and a browser must not keep one across an upgrade.
        self._shared_key = key_of(program_key(), self._buckets, _addresses(context))
        self._members = {self._key(change_ids): change_ids for change_ids in _deal(context, count)}
        self._of_lists: list[KeyedSegment] = []

    def fill_cache(self) -> None:
        """Does most of the work of `files`, and can do so in another process."""
        for key in self._members:
            self._of_changes(key)

    def add_list_pages(self, pages: Iterable[SitePage]) -> None:
        """Capabilities, projects and merge logs make one more segment."""
        searched = [page._replace(body=without_excluded(page.body), headings=()) for page in pages if page.searchable]
        key = key_of(self._shared_key, "lists", searched)
        parts = (part_of(page_entries(self._context, page)) for page in searched)
        self._of_lists = [KeyedSegment(key, self._segment(key, parts), [])]

    def cache_keys(self) -> set[str]:
        return {*self._members, *(each.key for each in self._of_lists)}

    def files(self) -> Iterator[tuple[str, bytes]]:
        segments = [*map(self._of_changes, self._members), *self._of_lists]
        yield from ranking_files(self._context, segments, self._buckets)
        if self._changes.full_text:
            yield from record_files(segments)

    def _key(self, change_ids: list[str]) -> str:
        return key_of(self._shared_key, list(map(self._changes.content_key, change_ids)))

    def _of_changes(self, key: str) -> KeyedSegment:
        change_ids = self._members[key]
        return KeyedSegment(key, self._segment(key, map(self._changes.search_part, change_ids)), change_ids)

    def _segment(self, key: str, parts: Iterator[Part]) -> Segment:
        """The parts are made only if the cache lacks the segment."""
        return self._cache.get(key, "", Segment, partial(build_segment, parts, self._buckets))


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
