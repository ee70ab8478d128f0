"""What a link in a log may mean."""

import posixpath
import re
from collections.abc import Callable, Mapping
from typing import NamedTuple
from urllib.parse import unquote

_SCHEME = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.I)  # "https:", "javascript:" or "//host"
_ARCHIVED = re.compile(r"(.*/)archive/([^/]+)")  # changes/archive/2026-01-09-add-cache


def is_relative(href: str) -> bool:
    return not _SCHEME.match(href)


def outside_address(href: str) -> str | None:
    """The address if it is a web or mail address. Any other link becomes plain text."""
    return href if href.lower().startswith(("http://", "https://", "mailto:")) else None


class Origin(NamedTuple):
    """What a piece of Markdown needs from the file that it was cut out of."""

    address: Callable[[str], str | None] = outside_address  # where a link leads once published
    link_definitions: Mapping[str, Mapping[str, str]] = {}


def linked_paths(href: str, source: str) -> list[str]:
    """The project paths that a relative link in the file `source` may mean, the likeliest first."""
    path = unquote(href.partition("#")[0].partition("?")[0])
    if not path:
        return [source]
    folder = posixpath.dirname(source)
    bases = [folder, ""]
    if path.startswith("/"):
        bases = [""]
    elif path.startswith("../") and (archived := _ARCHIVED.fullmatch(folder)):
        # The link was most likely written before archiving moved its log one folder down.
        bases = [archived[1] + archived[2], folder]
    paths = (posixpath.normpath(posixpath.join(base, path.lstrip("/"))) for base in bases)
    return [path for path in paths if path.partition("/")[0] != ".."]


def fragment(href: str) -> str:
    return "".join(href.partition("#")[1:])
