"""Types questions into the site's search in Chromium, and gives the same ones to `whydocs search`.

Each project is a checkout of a repository that the files of questions name, in a folder of that name.
"""

import argparse
import json
import shutil
import subprocess
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Page, sync_playwright

from measuring import WHYDOCS, environment

FIRST_QUESTIONS_REPOSITORY = "agentic-coding-tools"  # retrieval-questions.tsv has no column for it
SHOWN = 5
FINDINGS = ".wd-search [data-group=findings] li > a"

# The browser's own clock, from the key that opens the search to the frame after its first result.
TIME_FIRST_RESULT = """() => void (window.firstResult = new Promise((resolve) => {
    let start;
    addEventListener("keydown", () => (start ??= performance.now()), { capture: true });
    new MutationObserver(() => {
        if (document.querySelector(".wd-search li")) requestAnimationFrame(() => resolve(performance.now() - start));
    }).observe(document.body, { childList: true, subtree: true });
}))"""


def main() -> None:
    arguments = argparse.ArgumentParser(description=__doc__)
    arguments.add_argument("projects", type=Path, nargs="+")
    for project in arguments.parse_args().projects:
        with TemporaryDirectory() as scratch:
            compare(project, Path(scratch))


def compare(project: Path, scratch: Path) -> None:
    def whydocs(*words: str) -> str:
        command = (*WHYDOCS, "--root", str(project), *words)
        return subprocess.run(command, env=environment(scratch), capture_output=True, text=True).stdout

    questions = questions_about(project.resolve().name)
    whydocs("site", "--out", str(scratch / "site"))
    decisions = json.loads((scratch / "site/decisions.json").read_bytes())["decisions"]
    twin_of = {decision["ref"]: decision["twin"] for decision in decisions}
    in_browser = on_command_line = same = 0
    with visiting(scratch / "site", []) as page:
        page.keyboard.press("/")
        for question, refs in questions:
            right = {*refs, *map(twin_of.get, refs)}
            hits = json.loads(whydocs("search", "--json", "--limit", str(SHOWN), "--", question) or "[]")
            printed = [hit["ref"] for hit in hits if hit["kind"] == "decision"]
            shown = shown_decisions(page, question, twin_of)
            on_command_line += not right.isdisjoint(printed)
            in_browser += not right.isdisjoint(shown)
            same += shown == printed
    count = len(questions)
    print(
        f"{project.name}, {count} questions, among the first {SHOWN}: {in_browser / count:.0%} in the browser,"
        f" {on_command_line / count:.0%} on the command line (target: within 5 points); the same list for {same}"
    )


def questions_about(repository: str) -> list[tuple[str, list[str]]]:
    questions = []
    for file in sorted(Path(__file__).parent.glob("retrieval-*.tsv")):
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("#"):
                continue
            *named, _, question, refs = line.split("\t")
            decisions = [ref for ref in refs.split() if "#" in ref]  # the others are proposals
            if decisions and (named or [FIRST_QUESTIONS_REPOSITORY]) == [repository]:
                questions.append((question, decisions))
    if not questions:
        raise SystemExit(f"there are no questions about a repository called {repository}")
    return questions


def shown_decisions(page: Page, question: str, refs: dict[str, str]) -> list[str]:
    page.fill(".wd-search input", question)
    page.wait_for_function("!document.querySelector('.wd-search [aria-busy]')")
    facts = page.locator(f"{FINDINGS} small").all_text_contents()[:SHOWN]
    return [word for line in facts for word in line.split() if word in refs]


def first_result(site: Path, question: str) -> tuple[float, float]:
    """Seconds from opening the search on a fresh home page, and the megabytes that the whole answer takes."""
    sent: list[int] = []
    with visiting(site, sent) as page:
        sent.clear()
        page.evaluate(TIME_FIRST_RESULT)
        page.keyboard.press("/")
        page.keyboard.insert_text(question)
        seconds = page.evaluate("window.firstResult") / 1000
        page.wait_for_function("!document.querySelector('.wd-search [aria-busy]')")
        time.sleep(0.2)
    return seconds, sum(sent) / 1e6


@contextmanager
def visiting(site: Path, sent: list[int]) -> Iterator[Page]:
    """The home page. The server compresses nothing, and adds the size of each answer to `sent`."""

    class Handler(SimpleHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def send_header(self, keyword: str, value: str) -> None:
            if keyword == "Content-Length":
                sent.append(int(value))
            super().send_header(keyword, value)

        def log_message(self, *_: object) -> None:
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server, sync_playwright() as driver:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        program = shutil.which("chromium-headless-shell") or shutil.which("chromium")
        page = driver.chromium.launch(executable_path=program).new_page()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        page.wait_for_selector(".wd-open-search")
        page.wait_for_load_state("networkidle")
        yield page
        server.shutdown()


if __name__ == "__main__":
    main()
