"""Runs `whydocs serve`, and times it as an open page sees it."""

import re
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median
from urllib.request import ProxyHandler, build_opener

from measuring import WHYDOCS, environment

EDITION = re.compile(r'data-edition="(\d+)"')
SAVES = 3


@contextmanager
def serving(project: Path, scratch: Path) -> Iterator[Callable[[str], str]]:
    """Gives a function that fetches a page."""
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def get(path: str) -> str:
        return build_opener(ProxyHandler({})).open(f"http://127.0.0.1:{port}/{path}").read().decode()

    command = (*WHYDOCS, "serve", "--port", str(port))
    with subprocess.Popen(command, cwd=project, env=environment(scratch), stderr=subprocess.PIPE, text=True) as server:
        try:
            if not any(line.startswith("Serving on") for line in server.stderr):
                sys.exit("serve did not start")
            yield get
        finally:
            server.terminate()


def save_to_page(get: Callable[[str], str], path: str, edit: Callable[[], str], pause: float = 0.3) -> float:
    """Seconds until the page shows the words that `edit` returns. It is told of each edit, and loads again."""
    times = []
    for _ in range(SAVES):
        time.sleep(pause)
        page = get(path)
        start = time.perf_counter()
        words = edit()
        while words not in page:
            get(f".whydocs/edition-after/{EDITION.search(page)[1]}")
            page = get(path)
        times.append(time.perf_counter() - start)
    return median(times)
