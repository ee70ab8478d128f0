"""What the handshake and episode tests share."""

import errno
import json
import os
import sys
from functools import partial
from itertools import count

import yaml

ANCHORS = "## File Anchors\n- `a.py` — `A`: first\n- `b.py` — `B`: second\n- `src/c.py` — `C`: third\n"


def _die_at(step):
    """Just before that change to a file or call of git, with no chance to tidy up."""
    steps = count(1)

    def watch(event, _):
        if event in ("os.rename", "os.remove", "subprocess.Popen") and next(steps) == step:
            os._exit(137)

    sys.addaudithook(watch)


def run_dying(project, step, *arguments, stdin=""):
    """Whether the command was killed, or had fewer steps than that."""
    result = project.fork(*arguments, stdin=stdin, code=None, prepare=partial(_die_at, step))
    assert result.code in (0, 137), result.stderr
    return result.code == 137


def fill_disk(monkeypatch, after=0):
    """Every write after the first few finds no space."""
    writes = iter(range(after))

    def fsync(_):
        if next(writes, None) is None:
            raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", fsync)


def records(project):
    return sorted((project.root / "openspec/sessions").glob("*.md"))


def close(project, stdin=""):
    """The front matter and the body of the record that closing writes."""
    return parts(project.root / project.run("episode", "close", stdin=stdin).stdout.strip())


def parts(record):
    _, front, body = record.read_text(encoding="utf-8").split("---\n", 2)
    return yaml.safe_load(front), body


def hook(project, name, script):
    project.write(f".git/hooks/{name}", f"#!/bin/sh\n{script}\n").chmod(0o755)


def event(project, verb, session, **more):
    """Runs the command as Claude Code's hook does."""
    return project.run("episode", verb, "--hook", stdin=json.dumps({"session_id": session, **more}))
