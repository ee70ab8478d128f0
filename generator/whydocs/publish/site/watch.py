"""Tells `whydocs serve` when a file of the project was saved."""

import os
import threading
from collections.abc import Collection, Iterable
from pathlib import Path

from watchdog.events import (
    DirCreatedEvent,
    DirDeletedEvent,
    DirMovedEvent,
    FileCreatedEvent,
    FileDeletedEvent,
    FileModifiedEvent,
    FileMovedEvent,
    FileSystemEvent,
    FileSystemEventHandler,
)
from watchdog.observers import Observer
from watchdog.observers.api import BaseObserver
from watchdog.observers.polling import PollingObserver

# Not the events of reading, which a build causes itself.
_EDITS: list[type[FileSystemEvent]] = [
    *(FileCreatedEvent, FileDeletedEvent, FileModifiedEvent, FileMovedEvent),
    *(DirCreatedEvent, DirDeletedEvent, DirMovedEvent),
]
_USUAL_PARENTS = ("docs", "doc", ".whydocs")  # of ADRs, merge logs and marks
_SOURCE_ENDINGS = (".md", ".toml", ".yml", ".yaml", ".adr-dir")
_QUIET_SECONDS = 0.06  # one save is several events, and a file must have stood still before it is read
_POLLING_SECONDS = 0.5


class Watcher(FileSystemEventHandler):
    def __init__(self, root: Path, *, poll: bool) -> None:
        self._root = root
        self._poll = poll
        self._edited = threading.Event()
        self._folders: dict[Path, bool] = {}  # whether each is watched with all below it
        self._identities: list[int] = []
        self._named: set[Path] = set()
        self._observer: BaseObserver | None = None

    def on_any_event(self, event: FileSystemEvent) -> None:
        if self._matters(event):
            self._edited.set()

    def watch(self, paths: Collection[Path]) -> None:
        """Watches these paths in place of the earlier ones, and the folders in which more may appear."""
        self._named = {path.parent.resolve() / path.name for path in paths}
        folders = self._folders_for(paths)
        identities = [folder.stat().st_ino for folder in folders]  # a branch switch may make a folder anew
        if (folders, identities) == (self._folders, self._identities):
            return
        self.stop()
        self._folders = folders
        self._identities = identities
        try:
            self._start()
        except OSError:  # Linux limits how many folders a user may watch
            self.stop()
            self._poll = True
            self._start()
        self._edited.set()  # something may have been saved while nobody watched

    def wait_for_edit(self, seconds: float) -> bool:
        if not self._edited.wait(seconds):
            return False
        self._edited.clear()
        while self._edited.wait(_QUIET_SECONDS):
            self._edited.clear()
        return True

    def stop(self) -> None:
        if self._observer is not None:
            self._observer.stop()
            self._observer = None

    def _matters(self, event: FileSystemEvent) -> bool:
        """A folder that is watched only for what may appear in it also holds files that are none of ours."""
        if event.is_directory:
            return True
        for path in map(os.fsdecode, (event.src_path, event.dest_path)):
            is_among_sources = self._folders.get(Path(path).parent, True)
            if path and (is_among_sources or path.endswith(_SOURCE_ENDINGS) or Path(path) in self._named):
                return True
        return False

    def _folders_for(self, paths: Iterable[Path]) -> dict[Path, bool]:
        folders = {self._root: False}
        for name in _USUAL_PARENTS:
            folders[self._root / name] = False
            folders |= dict.fromkeys(sorted((self._root / name).glob("*/")), False)
        for path in paths:
            if path.is_dir():
                folders[path] = True
            else:
                folders.setdefault(path.parent, False)
        whole_ones = {folder for folder, whole in folders.items() if whole}
        needed = {}
        for folder, whole in folders.items():
            if folder.is_dir() and whole_ones.isdisjoint(folder.parents):
                needed[folder.resolve()] = whole
        return needed

    def _start(self) -> None:
        self._observer = PollingObserver(timeout=_POLLING_SECONDS) if self._poll else Observer()
        for folder, whole in self._folders.items():
            self._observer.schedule(self, str(folder), recursive=whole, event_filter=_EDITS)
        self._observer.start()
