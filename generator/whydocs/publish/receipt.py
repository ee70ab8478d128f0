"""Lets a publishing command that would change nothing say what it said before, without doing its work again."""

from pathlib import Path
from typing import NamedTuple

from whydocs.store import Shelf, key_of
from whydocs.store.snapshot import Snapshot


class _Kept(NamedTuple):
    messages: str
    files: tuple[Snapshot, ...]


class Receipt:
    """Of a command's last run. `options` are all that shapes its work, besides the catalog and the files."""

    def __init__(self, root: Path, command: str, *options: object) -> None:
        self._shelf = Shelf(root)
        self._name = f"{command}-receipt"
        self._options = options

    def messages(self, digest: str | None) -> str | None:
        """None if the command has work to do. `digest` is the catalog's, where that is known."""
        kept = self._shelf.read(self._name, _Kept, key_of(digest, self._options))
        if kept and all(snapshot.is_current() for snapshot in kept.files):
            return kept.messages
        return None

    def keep(self, digest: str, messages: str, *files: Snapshot) -> None:
        """`files` are the command's output, and all that it read besides the catalog."""
        self._shelf.write(self._name, _Kept(messages, files), key_of(digest, self._options))
