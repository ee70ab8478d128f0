"""Git also reports a file of which only the time has changed."""

import json
import os

from scratch import phase


def test_files_that_were_only_touched_do_not_change_the_list(repository):
    repository.log("limit", phase("Plan", "2026-01-05", "**Refuse private hosts** — they are ours"))
    repository.write("a.py", "check(private)\n")
    others = [repository.write(f"other/{number}.py", f"x = {number}\n") for number in range(30)]
    repository.commit("Start")
    repository.write("a.py", "check()\n")
    for file in others:
        os.utime(file, (0, 0))
    for _ in ("cold", "warm"):
        at_risk = json.loads(repository.run("diff", "HEAD", "--json").stdout)["at_risk"]
        assert [each["ref"] for each in at_risk] == ["limit#plan/D1"]
