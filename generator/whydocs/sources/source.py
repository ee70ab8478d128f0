"""The one interface of a source: find its files, and read one."""

from collections.abc import Callable, Iterable
from typing import Literal, NamedTuple

from whydocs.model.config import Project
from whydocs.model.document import Document
from whydocs.model.layout import Layout, SourceFile

# "tags" reads what docs/decisions/ shows, "decisions" every decision and note, and "full" all that the site shows.
Depth = Literal["tags", "decisions", "full"]


class Request(NamedTuple):
    """All that may shape a document besides its file's bytes. The cache's key is made of both."""

    file: SourceFile
    depth: Depth
    decision_headings: tuple[str, ...] = ()
    accepted_secrets: tuple[str, ...] = ()


class Source(NamedTuple):
    find: Callable[[Project, Layout], Iterable[SourceFile]]
    # It imports its reader late, since a run that finds every file in the cache needs none.
    read: Callable[[str, Request], Document]
    keeps_text: bool = False  # whether the site or a search needs the whole text
    depths: tuple[Depth, ...] = ("tags", "decisions", "full")  # those at which it is read
    redacts_itself: bool = False  # otherwise `read` gets the text with its secrets taken out
