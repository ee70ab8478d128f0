"""Builds verdicts, and hands them to `whydocs verify`."""

import json

from scratch import phase

REF = "add-cache#plan/D1"
CODE = """\
import time


class MemoryCache:
    def __init__(self):
        self.slots = {}


def now():
    return time.time()
"""


def add_cache(project, *more_decisions):
    first = "**Cache in memory** `architectural: caching` — one process serves every request, in `src/cache.py`"
    project.log("archive/2026-01-09-add-cache", phase("Plan", "2026-01-05", first, *more_decisions))
    project.write("src/cache.py", CODE)


def place(project, first=4, last=6, path="src/cache.py"):
    return {"path": path, "first": first, "last": last, "quote": project.read(path).split("\n")[first - 1]}


def verdict(ref, word, *evidence, **more):
    said = {"why": "Lookups go to a dictionary.", "statement": "Prices stay inside the process."}
    return {"ref": ref, "verdict": word, "evidence": list(evidence), **said, **more}


def packets(project, *options):
    return json.loads(project.run("verify", "--json", *options).stdout)["packets"]


def answer(project, *verdicts, options=("--confirmed",), code=0):
    """Answers the packet of just these decisions."""
    only = [word for each in verdicts for word in ("--ref", each["ref"])]
    (packet,) = packets(project, "--again", *only)
    text = json.dumps({"verdicts": verdicts})
    return project.run("verify", "--answer", packet["id"], *options, stdin=text, code=code)
