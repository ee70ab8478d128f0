"""Renders the changes, which is most of a build's work. Those that nothing has touched come from the cache."""

from collections.abc import Callable
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import msgspec

from whydocs.model.config import Project
from whydocs.publish.pages.changes import ChangeView, view_change
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.site import SitePage
from whydocs.publish.pages.view_key import change_key, shared_key, still_true
from whydocs.store import Shelf, key_of
from whydocs.system.parallel import CAN_FORK, in_shifts, map_on_all_cores

Progress = Callable[[str, int, int], None]  # the step, how much of it is done, and of how much

CHANGES_IN_A_SHIFT = 1200

_WORTH_A_POOL = 60  # changes


def no_progress(step: str, done: int, total: int) -> None:
    pass


class _Summary(NamedTuple):
    """What stays in memory of a rendered change. Its pages are read from the cache when they are needed."""

    view: ChangeView  # without its pages
    folders: list[str]  # of its pages
    pages_key: str


class _Rendered(NamedTuple):
    summary: bytes
    pages: bytes


# Markup is a kind of str, which msgspec does not take unasked.
_encoder = msgspec.msgpack.Encoder(enc_hook=str.__str__)
_summary_decoder = msgspec.msgpack.Decoder(_Summary)
_pages_decoder = msgspec.msgpack.Decoder(list[SitePage])


class RenderedChanges:
    """All changes of one catalog. With `earlier`, what that one holds in memory is not even read again."""

    def __init__(
        self,
        context: Context,
        cache: Shelf,
        progress: Progress = no_progress,
        earlier: "RenderedChanges | None" = None,
    ) -> None:
        self._context = context
        self._cache = cache
        self._keys = _cache_keys(context)
        self._summaries: dict[str, _Summary] = {}  # by key
        stale = self._reuse(earlier._summaries if earlier else {})
        self.were_mostly_kept = len(stale) < _WORTH_A_POOL
        self._render_all(stale, progress)

    @property
    def views(self) -> dict[str, ChangeView]:
        return {change_id: self._summaries[key].view for change_id, key in self._keys.items()}

    def folders(self, change_id: str) -> list[str]:
        return self._summaries[self._keys[change_id]].folders

    def pages_key(self, change_id: str) -> str:
        """Changes whenever anything on the change's pages does."""
        return self._summaries[self._keys[change_id]].pages_key

    def pages(self, change_id: str) -> list[SitePage]:
        key = self.pages_key(change_id)
        stored = self._cache.read_bytes(key)
        if stored is None:
            pages = self._render(change_id).pages
            self._cache.write_bytes(key_of(pages), pages)
            return _pages_decoder.decode(pages)
        return _pages_decoder.decode(stored)

    def cache_keys(self) -> set[str]:
        return {*self._summaries, *(summary.pages_key for summary in self._summaries.values())}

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
        shifts = in_shifts(change_ids, CHANGES_IN_A_SHIFT)
        results = chain.from_iterable(map_on_all_cores(self._render, shift, worthwhile) for shift in shifts)
        for done, (change_id, rendered) in enumerate(zip(change_ids, results, strict=True), 1):
            # Fresh results are decoded like cached ones, so the two cannot differ.
            summary = _summary_decoder.decode(rendered.summary)
            if worthwhile:  # a worker's context is its own, and this one must know what was consulted
                still_true(self._context, summary.view)
            key = self._keys[change_id]
            self._summaries[key] = summary
            self._cache.write_bytes(summary.pages_key, rendered.pages)
            self._cache.write_bytes(key, rendered.summary)
            progress("Rendering", done, len(change_ids))

    def _render(self, change_id: str) -> _Rendered:
        view = view_change(self._context, self._context.catalog.changes[change_id])
        pages = _encoder.encode(view.pages)
        folders = [page.folder for page in view.pages]
        view.pages = []
        return _Rendered(_encoder.encode(_Summary(view, folders, key_of(pages))), pages)


def _cache_keys(context: Context) -> dict[str, str]:
    project = context.project
    members = [member.project.config for member in context.catalog.projects.values()]
    templates = {str(file): file.read_bytes() for file in own_templates(project) if file.is_file()}
    shared = key_of(project.config, members, context.site_url, templates, shared_key(context))
    changes = context.catalog.changes
    return {change_id: key_of(shared, change_key(context, change)) for change_id, change in changes.items()}


def own_templates(project: Project) -> list[Path]:
    """The team's templates, with their folders."""
    if project.config.templates is None:
        return []
    folder = project.root / project.config.templates
    return [folder, *sorted(folder.rglob("*"))]
