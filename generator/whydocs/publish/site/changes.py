"""Renders and indexes the changes, which is most of a build's work. Untouched ones come from the cache."""

from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import msgspec

from whydocs.model.config import Project
from whydocs.publish.pages.changes import ChangeView, view_change
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.site import SitePage
from whydocs.publish.pages.view_key import change_key, shared_key, still_true
from whydocs.publish.search.part import Part, part_of
from whydocs.publish.search.records import change_entries
from whydocs.query.search.findings import decisions_by_change
from whydocs.store import Shelf, key_of
from whydocs.system.parallel import CAN_FORK, in_shifts, map_on_all_cores

Progress = Callable[[str, int, int], None]  # the step, how much of it is done, and of how much

_CHANGES_IN_A_SHIFT = 1200
_WORTH_A_POOL = 60  # changes


def no_progress(step: str, done: int, total: int) -> None:
    pass


class _Summary(NamedTuple):
    """What stays in memory of a rendered change. Its content is read from the cache when it is needed."""

    view: ChangeView  # without its pages
    folders: list[str]  # of its pages
    content_key: str


class _Content(NamedTuple):
    """Each still packed, since no step needs both."""

    pages: msgspec.Raw
    search_part: msgspec.Raw


# Markup is a kind of str, which msgspec does not take unasked.
_encoder = msgspec.msgpack.Encoder(enc_hook=str.__str__)
_summary_decoder = msgspec.msgpack.Decoder(_Summary)
_content_decoder = msgspec.msgpack.Decoder(_Content)
_pages_decoder = msgspec.msgpack.Decoder(list[SitePage])
_part_decoder = msgspec.msgpack.Decoder(Part)


class RenderedChanges:
    """All changes of one catalog. With `earlier`, what that one holds in memory is not even read again."""

    def __init__(
        self, context: Context, cache: Shelf, progress: Progress, earlier: "RenderedChanges | None", full_text: bool
    ) -> None:
        self.full_text = full_text
        self._context = context
        self._cache = cache
        self._decisions = decisions_by_change(context.catalog)
        self._keys = _cache_keys(context, full_text)
        self._summaries: dict[str, _Summary] = {}  # by key
        stale = self._reuse(earlier._summaries if earlier else {})
        self._render_all(stale, progress)

    @property
    def views(self) -> dict[str, ChangeView]:
        return {change_id: self._summaries[key].view for change_id, key in self._keys.items()}

    def folders(self, change_id: str) -> list[str]:
        return self._summaries[self._keys[change_id]].folders

    def content_key(self, change_id: str) -> str:
        """Changes whenever anything on the change's pages or in its part of the search index does."""
        return self._summaries[self._keys[change_id]].content_key

    def pages(self, change_id: str) -> list[SitePage]:
        return _pages_decoder.decode(self._content(change_id).pages)

    def search_part(self, change_id: str) -> Part:
        return _part_decoder.decode(self._content(change_id).search_part)

    def cache_keys(self) -> set[str]:
        return {*self._summaries, *(summary.content_key for summary in self._summaries.values())}

    def _content(self, change_id: str) -> _Content:
        stored = self._cache.read_bytes(self.content_key(change_id))
        return _content_decoder.decode(stored or self._render(change_id)[1])

    def _reuse(self, in_memory: dict[str, _Summary]) -> list[str]:
        """Returns the changes that have to be rendered."""
        stale = []
        for change_id, key in self._keys.items():
            summary = in_memory.get(key) or self._stored_summary(key)
            if summary and still_true(self._context, summary.view):
                self._summaries[key] = summary
            else:
                stale.append(change_id)
        return stale

    def _stored_summary(self, key: str) -> _Summary | None:
        stored = self._cache.read_bytes(key)
        return None if stored is None else _summary_decoder.decode(stored)

    def _render_all(self, change_ids: list[str], progress: Progress) -> None:
        worthwhile = CAN_FORK and len(change_ids) >= _WORTH_A_POOL
        packed = []
        for shift in in_shifts(change_ids, _CHANGES_IN_A_SHIFT):
            for result in map_on_all_cores(lambda change_id: self._render(change_id)[0], shift, worthwhile):
                packed.append(result)
                progress("Rendering", len(packed), len(change_ids))
        # Fresh results are decoded like cached ones, so the two cannot differ. Only now is there memory for that.
        for change_id in reversed(change_ids):
            summary = self._summaries[self._keys[change_id]] = _summary_decoder.decode(packed.pop())
            if worthwhile:  # a worker's context is its own, and this one must know what was consulted
                still_true(self._context, summary.view)

    def _render(self, change_id: str) -> tuple[bytes, bytes]:
        """Puts the change's summary and its content into the cache, and returns both."""
        change = self._context.catalog.changes[change_id]
        view = view_change(self._context, change)
        pages, view.pages = view.pages, []
        entries = change_entries(self._context, change, self._decisions[change_id], pages if self.full_text else [])
        content = _encoder.encode((pages, part_of(entries)))
        content_key = key_of(content)
        summary = _encoder.encode(_Summary(view, [page.folder for page in pages], content_key))
        self._cache.write_bytes(content_key, content)
        self._cache.write_bytes(self._keys[change_id], summary)
        return summary, content


def _cache_keys(context: Context, full_text: bool) -> dict[str, str]:
    project = context.project
    members = [member.project.config for member in context.catalog.projects.values()]
    templates = {str(file): file.read_bytes() for file in own_templates(project) if file.is_file()}
    shared = key_of(project.config, members, context.site_url, templates, full_text, shared_key(context))
    changes = context.catalog.changes
    return {change_id: key_of(shared, change_key(context, change)) for change_id, change in changes.items()}


def own_templates(project: Project) -> list[Path]:
    """The team's templates, with their folders."""
    if project.config.templates is None:
        return []
    folder = project.root / project.config.templates
    return [folder, *sorted(folder.rglob("*"))]
