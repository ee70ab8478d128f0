"""Has the release 8b2d192 write marks/: python tests/released/make_marks.py PATH/TO/ITS/whydocs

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

from released_project import MARKS, start_repository

LONG = "One process serves every request, and a restart is so rare that nobody minds a cold start"
COMMANDS = f"""
log add-cache --phase Plan --decision 'Cache in memory' '{LONG}' --decision 'Key by path' 'Café & "quotes" stay text'
log add-cache --phase Review --decision 'Warm it at night' 'It is cheap' --decision 'Use tape' 'It lasts'
log add-cache --phase Cleanup --decision 'Renamed a helper' 'It was unclear' --decision 'Ran the linter' 'Our rule'
log use-disk --phase Plan --decision 'Cache on disk' 'Restarts lose too much' --decision 'Key by hash' 'Paths move'
log use-disk --phase Review --decision 'Keep the cache in files' 'So that a restart loses nothing'
log try-redis --phase Plan --decision 'Cache in Redis' 'It is shared'
mark add-cache#plan/D2 --amended-by use-disk#plan/D2 --capability caching --why 'Only the key changed.'
mark add-cache#review/D1 --retired --not-reversed-by use-disk#plan/D1
mark add-cache#review/D2 --rejected
mark add-cache#cleanup/D1 --routine
mark add-cache#cleanup/D2 --lasting
mark use-disk#plan/D1 --twin use-disk#review/D1
mark use-disk#plan/D2 --not-twin use-disk#review/D1
mark try-redis --abandoned
"""
VERDICT = {"old": "add-cache#plan/D1", "new": "use-disk#plan/D1", "verdict": "superseded", "why": "It is on disk."}


def make(release, scratch):
    root = scratch / "shop"
    environment = {"PATH": os.environ["PATH"], "HOME": str(scratch / "home")}

    def run(command, stdin=""):
        words = [release, *shlex.split(command)]
        return subprocess.check_output(words, cwd=root, env=environment, input=stdin, encoding="utf-8")

    start_repository(root)
    for command in COMMANDS.strip().splitlines():
        run(command)
    (packet,) = json.loads(run("audit --json"))["packets"]
    run(f"audit --answer {packet['id']} --confirmed --by judge", json.dumps([VERDICT]))

    shutil.rmtree(MARKS, ignore_errors=True)
    for folder in ("openspec", ".whydocs"):
        shutil.copytree(root / folder, MARKS / "project" / folder)
    decisions = json.loads(run("export"))["decisions"]
    (MARKS / "decisions.json").write_text(json.dumps(decisions, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        make(sys.argv[1], Path(folder))
