"""Turns reStructuredText and AsciiDoc into Markdown, with the pandoc of the extra `formats`."""

import re
import shutil
from importlib.util import find_spec
from pathlib import Path

from whydocs.model.errors import FileError
from whydocs.model.record_ids import Markup
from whydocs.model.text import one_line, shorten
from whydocs.text.patterns import lazy_pattern

PANDOC_MARKUPS = ("rst", "asciidoc")

_SECONDS = 30
_MEMORY = ("+RTS", "-M512M", "-RTS")
_INCLUDE = lazy_pattern(r"^include::(?=\S+\[)", re.M)  # in the sandbox it would fail the whole file
_FENCE = lazy_pattern(r" *(?:```|~~~)")
_NOT_A_LETTER = lazy_pattern(r"[\W_]+")
_LETTERS_COMPARED = 12


def find_pandoc() -> str | None:
    """Never the user's own, whose version would make pages differ between machines."""
    package = find_spec("pypandoc")
    if package is None or package.origin is None:
        return None
    return shutil.which("pandoc", path=Path(package.origin).with_name("files"))


def to_markdown(text: str, markup: Markup) -> str:
    import subprocess

    from whydocs.system.process import NO_WINDOW
    from whydocs.system.templates import shipped

    own_files = shipped("templates") / "formats"
    # The sandbox lets a record read no other file and no address.
    safety = ("--sandbox", f"--data-dir={own_files}", *_MEMORY)
    conversion = (f"--from={markup}", "--to=gfm", "--wrap=preserve", "--eol=lf", f"--lua-filter={own_files}/plain.lua")
    try:
        done = subprocess.run(
            [str(find_pandoc()), *safety, *conversion],
            input=_INCLUDE.sub("link:", text).encode(),
            capture_output=True,
            timeout=_SECONDS,
            check=False,
            creationflags=NO_WINDOW,
        )
    except subprocess.TimeoutExpired as error:
        raise FileError("", f"pandoc took more than {_SECONDS} s to read it") from error
    if done.returncode:
        raise FileError("", f"pandoc cannot read it: {shorten(one_line(done.stderr.decode(errors='replace')), 200)}")
    return _on_source_lines(done.stdout.decode(), text)


def _on_source_lines(markdown: str, source: str) -> str:
    """Adds blank lines until each block starts where it does in the source, so that messages name the right line."""
    openings = [_opening(line) for line in source.split("\n")]
    lines: list[str] = []
    is_in_code = False
    for line in markdown.split("\n"):
        opening = _opening(line)
        starts_block = not is_in_code and (not lines or not lines[-1])
        nearby = openings[len(lines) : len(lines) + 20]
        if starts_block and opening and opening in nearby:
            lines += [""] * nearby.index(opening)
        is_in_code ^= bool(_FENCE.match(line))
        lines.append(line)
    return "\n".join(lines)


def _opening(line: str) -> str:
    return _NOT_A_LETTER.sub("", line[:100])[:_LETTERS_COMPARED].lower()
