"""Has the release 2aa1ca7 write fixtures/: python tests/released/make_fixtures.py PATH/TO/ITS/whydocs

Never run it with a later whydocs, and never edit its output: users have files just like these.
"""

import json
import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from released_project import FIXTURES, QUESTIONS, SOURCE_FILES, copy_file, start_repository

SETTINGS = """\
archive-root = "openspec"
capabilities-root = "openspec/specs"
output-dir = "docs/why"
merge-logs = "docs/merges"
capabilities = "specs"
design-decisions = "all"
exclude = ["private-*"]
strict-since = 2026-01-01
site-name = "Shop decisions"
site-url = "https://example.com/shop/"
repo-url = "https://example.com/team/shop"
repo-branch = "main"

[aliases]
cache = "caching"

[severity]
misplaced-tag = "warning"

[session]
directory = "openspec/episodes"
record-sections = ["What Happened", "Progress Notes", "Decisions", "Open Questions", "Outcome"]
push = false
"""

# A line that ends in a backslash goes on in the next.
COMMANDS = """
log add-cache --phase Plan --agent codex --session s-1 --date 2026-01-05 --summary 'Chose where to cache.' \
  --decision 'Cache in memory' 'One process serves all' --decision 'Key by path' 'Café & <b> stay text' \
  --capability caching --alternative Redis 'it needs a server' --trade-off Staleness Latency 'reads dominate' \
  --gap scope_violation 'No load test' planning low --question 'How large?' --done 'Measured the reads' \
  --in-progress Eviction --next 'Bound the size' --file src/cache.py 'The cache' --handoff
log use-disk --phase Implementation --agent codex --date 2026-02-01 --summary 'Moved it.' \
  --decision 'Cache on disk' 'Restarts lose too much' --capability caching --supersedes add-cache#plan/D1
log private-audit --phase Plan --date 2026-02-02 --summary Hidden. --decision 'Not for the site' 'It is private'
log --merge --date 2026-02-03 --summary 'Merged the disk cache.'
register record --slug use-disk --id D1 --title Medium --chosen Tape --timestamp 2026-02-01T09:00:00Z
register record --slug use-disk --id D2 --title Medium --chosen SSD --rationale 'It is fast' \
  --alternatives 'A RAM disk' --blocking --supersede D1 --timestamp 2026-02-01T10:00:00Z
register publish use-disk --capability storage
register record --slug use-disk --id D3 --title Layout --chosen 'One file' --timestamp 2026-02-01T11:00:00Z
transcripts ingest ../talk.jsonl shop
episode start --title 'Bound the cache' --worker codex
episode checkpoint 'Entries expire'
episode decide 'Evict the least used' --why 'A few keys take most reads' --capability caching
episode question 'Is 100 enough?'
episode close
decisions --strict
"""

OPEN_EPISODE = """
episode start --title 'Measure the cache'
episode checkpoint 'The benchmark runs'
episode decide 'Key by content' --why 'Paths move' --capability caching --supersedes add-cache#plan/D2
episode question 'Which hash?'
"""

HANDSHAKE = """\
## Goal
Keep the cache's memory bounded.
## File Anchors
- `src/cache.py` — `SIZE`: the limit
- `src/store.py` — `FOLDER`: where it goes
- `tests/check_cache.py` — the pattern for the next test
## Next Actions
1. **Test eviction** — Why it remains: no time left.
"""


def write_transcript(file):
    said = [("user", "which eviction rule do we use?"), ("assistant", "Eviction drops the least used entry.")]
    with open(file, "w", encoding="utf-8") as transcript:
        for role, text in said:
            record = {"type": role, "uuid": role, "timestamp": "2026-02-01T08:00:00Z", "message": {"content": text}}
            print(json.dumps(record), file=transcript)


def make(release, scratch):
    root, home = scratch / "shop", scratch / "home"
    environment = {"PATH": os.environ["PATH"], "HOME": str(home)}

    def run(command, stdin=""):
        words = [release, *shlex.split(command)]
        return subprocess.check_output(words, cwd=root, env=environment, input=stdin, encoding="utf-8")

    start_repository(root)
    (root / "whydocs.toml").write_text(SETTINGS, encoding="utf-8")
    write_transcript(scratch / "talk.jsonl")
    handshake = Path(run("handshake close", HANDSHAKE).strip())
    for command in COMMANDS.strip().splitlines():
        run(command)
    # Back to the first commit, the only one that the tests can make again.
    subprocess.run(["git", "reset", "-q", "HEAD~"], cwd=root, check=True)
    for command in OPEN_EPISODE.strip().splitlines():
        run(command)

    shutil.rmtree(FIXTURES, ignore_errors=True)
    for file in root.rglob("*"):
        name = file.relative_to(root)
        if file.is_file() and name.parts[0] != ".git" and name.as_posix() not in SOURCE_FILES:
            copy_file(file, FIXTURES / "project" / name)
    copy_file(handshake, FIXTURES / handshake.name)
    copy_file(root / ".git/whydocs/episode.json", FIXTURES / "episode.json")
    copy_file(home / ".claude/decision-log/decisions.db", FIXTURES / "decisions.db")
    answers = {question: run(question) for question in QUESTIONS}
    answers["export"] = json.loads(run("export"))
    answers["episode list --json"] = json.loads(run("episode list --json"))
    (FIXTURES / "answers.json").write_text(json.dumps(answers, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        make(sys.argv[1], Path(folder))
