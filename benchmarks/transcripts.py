"""Measures the transcript index on generated transcripts: python benchmarks/transcripts.py [--megabytes N]"""

import argparse
import itertools
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
import uuid
from datetime import UTC, datetime, timedelta
from pathlib import Path

WHYDOCS = [sys.executable, "-m", "whydocs"]

# The least that an indexer can do: no sanitizing, no second table, no cursor, one transaction.
BARE_LOOP = """
import json, sqlite3, sys
database = sqlite3.connect(sys.argv[2])
database.execute("CREATE VIRTUAL TABLE messages USING fts5(content, tokenize='porter unicode61')")
with open(sys.argv[1], "rb") as file, database:
    for line in file:
        record = json.loads(line)
        if record["type"] in ("user", "assistant"):
            content = record["message"]["content"]
            if not isinstance(content, str):
                content = "\\n".join(block["text"] for block in content if block["type"] == "text")
            if len(content) >= 10:
                database.execute("INSERT INTO messages VALUES (?)", (content[:10000],))
"""

COUNT_OPENED = """
import sys
from whydocs.cli.main import exit_code
opened = []
sys.addaudithook(lambda event, details: event == "open" and ".jsonl" in str(details[0]) and opened.append(details[0]))
assert exit_code(["transcripts", "ingest-all"]) == 0
print(len(opened))
"""


class Writer:
    """Makes up conversation whose words follow Zipf's law, with code, paths and hashes among them."""

    def __init__(self):
        self.random = random.Random(1)
        syllables = [consonant + vowel for consonant in "bdfgklmnprstv" for vowel in "aeiou"]
        made_up = ("".join(self.random.choices(syllables, k=self.random.randint(2, 4))) for _ in range(30_000))
        self.vocabulary = list(dict.fromkeys(made_up))
        weights = list(itertools.accumulate(1 / rank for rank in range(1, len(self.vocabulary) + 1)))
        self.sentences = [
            " ".join(self.random.choices(self.vocabulary, cum_weights=weights, k=12)).capitalize() + "."
            for _ in range(100_000)
        ]

    def prose(self):
        sentences = self.random.choices(self.sentences, k=self.random.randint(1, 10))
        if self.random.random() < 0.2:
            commit = self.random.randbytes(20).hex()
            sentences.append(f"See `loadUserConfig(path=root)` in /home/dev/app/src/config.py at {commit}.")
        return " ".join(sentences)

    def line(self, number, tool_share):
        if self.random.random() < tool_share:
            output = "\n".join(self.random.choices(self.sentences, k=self.random.randint(5, 80)))
            role, content = "user", [{"type": "tool_result", "content": output}]
        elif number % 2:
            role, content = "assistant", [{"type": "text", "text": self.prose()}]
        else:
            role, content = "user", self.prose()
        record = {
            "type": role,
            "uuid": str(uuid.UUID(int=self.random.getrandbits(128))),
            "timestamp": f"{datetime(2026, 1, 1, tzinfo=UTC) + timedelta(minutes=number):%Y-%m-%dT%H:%M:%SZ}",
            "cwd": "/home/dev/app",
            "message": {"role": role, "content": content},
        }
        return json.dumps(record) + "\n"


def measure(command, environment):
    """Seconds, and the peak of resident memory in MB."""
    start = time.perf_counter()
    process = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = status
    if status:
        raise SystemExit(f"failed: {command}")
    return time.perf_counter() - start, usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)


def ingest(folder, environment, writer, megabytes, tool_share):
    transcript, databases = folder / "large.jsonl", [folder / "bare.db", folder / "large.db"]
    with open(transcript, "w", encoding="utf-8") as file:
        size, numbers = 0, itertools.count()
        while size < megabytes * 1e6:
            size += file.write(writer.line(next(numbers), tool_share))
    bare, _ = measure([sys.executable, "-c", BARE_LOOP, transcript, databases[0]], environment)
    ours, peak = measure([*WHYDOCS, "transcripts", "ingest", transcript], environment | {"DB_PATH": str(databases[1])})
    print(
        f"ingest, {megabytes} MB, {tool_share:.0%} of lines tool output: {ours:.1f} s against {bare:.1f} s bare, "
        f"{bare / ours:.2f} of its speed (target 0.33 or more); {peak:.0f} MB (target under 150)"
    )
    for path in (transcript, *databases):
        path.unlink()


def sweep(folder, environment, writer, messages):
    sessions = messages // 200
    for session in range(sessions):
        path = folder / f".claude/projects/-home-dev-projects-app{session % 10}/{session:05}.jsonl"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("".join(writer.line(session * 200 + number, 0) for number in range(200)), encoding="utf-8")
    for name in ("first", "idle"):
        start = time.perf_counter()
        output = subprocess.check_output([sys.executable, "-c", COUNT_OPENED], env=environment, text=True)
        print(f"{name} sweep, {sessions} files: {time.perf_counter() - start:.2f} s, {output.split()[-1]} opened")


def queries(environment, writer, messages):
    word = writer.vocabulary
    cases = {f"the word of rank {rank}": [word[rank - 1]] for rank in (1, 10, 100, 150, 300, 1000, 10_000)}
    cases["the three commonest words"] = [" ".join(word[:3])]
    cases["two middling words"] = [f"{word[50]} {word[200]}"]
    cases["the commonest word, in one project"] = [word[0], "10", "app3"]
    for name, arguments in cases.items():
        commands = ([*WHYDOCS, "--version"], [*WHYDOCS, "transcripts", "query", *arguments])
        runs = [[measure(command, environment)[0] for command in commands] for _ in range(9)]
        version, query = map(statistics.median, zip(*runs, strict=True))
        print(f"query, {messages:,} rows, {name}: {query * 1000:.0f} ms, {query / version:.1f} × --version (target 3)")
    task = " ".join(word[rank] for rank in (20, 50, 200, 1000, 5000))
    seconds = statistics.median(measure([*WHYDOCS, "transcripts", "briefing", task], environment)[0] for _ in range(5))
    print(f"briefing, {messages:,} rows, any of five words: {seconds * 1000:.0f} ms")


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--megabytes", type=int, default=500, help="size of the large transcript; 0 leaves it out")
    parser.add_argument("--messages", type=int, default=200_000, help="messages to sweep and query; 0 leaves them out")
    parser.add_argument("--tool-share", type=float, default=0.7, help="its share of lines that are tool output")
    options = parser.parse_args()
    writer = Writer()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment = {"PATH": os.environ["PATH"], "HOME": name}
        if options.megabytes:
            ingest(folder, environment, writer, options.megabytes, options.tool_share)
        if options.messages:
            sweep(folder, environment, writer, options.messages)
            queries(environment, writer, options.messages)


if __name__ == "__main__":
    main()
