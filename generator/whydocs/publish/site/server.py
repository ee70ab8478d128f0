"""The web server of `whydocs serve`."""

import mimetypes
import socket
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote

from whydocs.model.errors import WhydocsError
from whydocs.project.settings import open_project
from whydocs.publish.site.preview import Preview
from whydocs.publish.site.theme import NOT_FOUND
from whydocs.publish.site.watch import Watcher
from whydocs.system.templates import shipped

_NEXT_EDITION = "/.whydocs/edition-after/"  # reload.js asks here
_LONGEST_WAIT_SECONDS = 20
_WAKE_SECONDS = 0.5  # on Windows, Ctrl-C does not end a wait

# Windows takes these from its registry, where they are often wrong.
_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".md": "text/plain"}


def serve(start: Path, host: str, port: int, say: Callable[[str], None], *, poll: bool = False) -> None:
    """Runs until it is interrupted."""
    root = open_project(start).root
    preview = Preview(root, say)
    watcher = Watcher(root, poll=poll)
    with _listen(host, port, preview, say) as server:
        preview.start()  # before any thread starts, so that it can use all cores
        try:
            watcher.watch(preview.watched_paths)
            threading.Thread(target=server.serve_forever, daemon=True).start()
            say(f"Serving on http://{_address(host, port)}/ (Ctrl-C stops)")
            while True:
                if watcher.wait_for_edit(_WAKE_SECONDS) or preview.has_new_places():
                    preview.refresh()
                    server.announce_edition()
                    with suppress(FileNotFoundError):  # a folder that just went away is an edit of its own
                        watcher.watch(preview.watched_paths)
        finally:
            watcher.stop()


def _listen(host: str, port: int, preview: Preview, say: Callable[[str], None]) -> "_Server":
    try:
        return _Server(host, port, preview, say)
    except OSError as error:
        advice = "choose another --port or --host"
        raise WhydocsError(f"cannot serve on {_address(host, port)}: {error.strerror}; {advice}") from error


def _address(host: str, port: int) -> str:
    return f"[{host}]:{port}" if ":" in host else f"{host}:{port}"


class _Server(ThreadingHTTPServer):
    request_queue_size = 64  # a search asks for many files at once
    # On Windows the same option lets two servers share a port.
    allow_reuse_address = not hasattr(socket, "SO_EXCLUSIVEADDRUSE")

    def __init__(self, host: str, port: int, preview: Preview, say: Callable[[str], None]) -> None:
        self.address_family = socket.AF_INET6 if ":" in host else socket.AF_INET
        self.preview = preview
        self.say = say
        self.edition = str(time.time_ns())
        self._edition_changed = threading.Condition()
        super().__init__((host, port), _Handler)

    def announce_edition(self) -> None:
        with self._edition_changed:
            self.edition = str(time.time_ns())
            self._edition_changed.notify_all()

    def edition_after(self, known: str) -> str:
        with self._edition_changed:
            self._edition_changed.wait_for(lambda: self.edition != known, _LONGEST_WAIT_SECONDS)
            return self.edition


class _Handler(BaseHTTPRequestHandler):
    server: _Server

    def do_GET(self) -> None:
        address = self.path.partition("?")[0]
        with suppress(ConnectionError):  # the browser has moved on
            if address.startswith(_NEXT_EDITION):
                edition = self.server.edition_after(address.removeprefix(_NEXT_EDITION))
                self._send(HTTPStatus.OK, "edition.txt", edition.encode())
            else:
                self._send_from_site(address)

    do_HEAD = do_GET

    def log_message(self, format: str, *args: object) -> None:
        pass

    def _send_from_site(self, address: str) -> None:
        edition = self.server.edition  # read first: a page that is newer than this only reloads once more
        try:
            status, path, content = self._look_up(address)
        except Exception as error:  # such as a fault in the project's own template
            self.server.say(f"whydocs: {address}: {error}")
            status, path = HTTPStatus.INTERNAL_SERVER_ERROR, "error.html"
            content = b"<!doctype html><body>This page cannot be made. The terminal says why.</body>"
        if path.endswith(".html"):
            content = _with_reloading(content, edition)
        self._send(status, path, content)

    def _look_up(self, address: str) -> tuple[HTTPStatus, str, bytes]:
        preview = self.server.preview
        path = unquote(address).removeprefix("/")
        if address.endswith("/"):
            path += "index.html"
        content = preview.file(path)
        if content is not None:
            return HTTPStatus.OK, path, content
        if preview.file(f"{path}/index.html") is not None:
            return HTTPStatus.FOUND, f"{address}/", b""
        return HTTPStatus.NOT_FOUND, NOT_FOUND, preview.file(NOT_FOUND) or b""

    def _send(self, status: HTTPStatus, path: str, content: bytes) -> None:
        self.send_response(status)
        if status == HTTPStatus.FOUND:
            self.send_header("Location", path)
        self.send_header("Content-Type", _content_type(path))
        self.send_header("Content-Length", str(len(content)))
        self.send_header("Cache-Control", "no-cache")
        self.end_headers()
        if self.command != "HEAD":
            self.wfile.write(content)


def _content_type(path: str) -> str:
    kind = _TYPES.get(Path(path).suffix) or mimetypes.guess_type(path)[0] or "application/octet-stream"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") else kind


def _with_reloading(page: bytes, edition: str) -> bytes:
    script = (shipped("site") / "assets/whydocs/reload.js").read_bytes()
    tag = b'<script data-edition="%b">%b</script>' % (edition.encode(), script)
    before, end, after = page.rpartition(b"</body>")
    return before + tag + end + after
