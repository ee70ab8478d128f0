"""Builds the search index with Pagefind."""

import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from html import escape
from pathlib import Path
from tempfile import TemporaryDirectory

from pagefind_bin import get_executable

from whydocs.model.errors import WhydocsError
from whydocs.publish.export import as_json
from whydocs.publish.pages.site import ROOT, Site

FOLDER = "pagefind"

_NOT_CONTENT = ".wd-notice, .wd-related, .wd-label, .wd-box"
_READY_MADE_DIALOGS = ("*-ui.*", "pagefind-highlight.js")


@contextmanager
def indexing(site: Site, target: Path) -> Iterator[None]:
    """Runs beside the block, and is finished when the block is left. `target` must not exist yet."""
    with TemporaryDirectory(prefix="whydocs-") as records:
        # Pagefind reads bare records, one a phase, so it neither waits for the pages nor parses their theme.
        for number, record in enumerate(site.search_records or [("", "Overview", "No sessions yet")]):
            address, title, html = record
            facts = (("address", address), ("title", title))
            head = "".join(
                f'<meta data-pagefind-meta="{key}[content]" content="{escape(text)}">' for key, text in facts
            )
            page = f"<html><head>{head}</head><body>{html.replace(ROOT, '')}</body></html>"
            Path(records, f"{number}.html").write_bytes(page.encode())
        options = ["--site", records, "--output-path", str(target), "--force-language", "en", "--silent"]
        command = [str(get_executable()), *options, "--exclude-selectors", _NOT_CONTENT]
        with subprocess.Popen(command, cwd=records, stdout=subprocess.PIPE, stderr=subprocess.STDOUT) as pagefind:
            try:
                yield
                output = pagefind.communicate()[0]
            finally:
                pagefind.kill()
        if pagefind.returncode:
            raise WhydocsError(f"Pagefind could not build the search index: {output.decode(errors='replace').strip()}")
    for pattern in _READY_MADE_DIALOGS:
        for file in target.glob(pattern):
            file.unlink()
    (target / "successors.json").write_bytes(as_json(site.successors).encode())
