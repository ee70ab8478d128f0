"""`whydocs decisions` when the machine or the user interferes."""

import errno
import os
import random
import signal
import subprocess
import sys
from functools import partial
from itertools import count

import pytest

from scratch import phase

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")

NAMES = [f"area-{number}" for number in range(8)]


def signal_at(step, number):
    """Sends this process a signal at that step among those that change a file."""
    steps = count(1)

    def watch(event, arguments):
        is_step = event in ("os.rename", "os.chmod") or (event == "open" and str(arguments[0]).endswith(".tmp"))
        if is_step and next(steps) == step:
            os.kill(os.getpid(), number)

    sys.addaudithook(watch)


def pages(project):
    return {path.name: path.read_bytes() for path in (project.root / "docs/decisions").iterdir()}


@pytest.fixture
def states(project):
    """The old pages, which are on disk, and the new ones, which the log asks for."""
    found = []
    for name in NAMES:
        project.write(f"openspec/specs/{name}/spec.md", "")
    for word in ("old ", "new "):
        project.log("a", phase("Plan", "2026-01-05", *(f"**A** `architectural: {n}` — {word * 3000}" for n in NAMES)))
        project.run("decisions")
        found.append(pages(project))
    for name, content in found[0].items():
        project.write(f"docs/decisions/{name}", content)
    return found


def start(project, *arguments, **options):
    options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True, **options}
    return subprocess.Popen([sys.executable, *map(str, arguments)], cwd=project.root, **options)


@pytest.mark.parametrize("step", random.Random(1).sample(range(1, 25), 5))
def test_killed_it_tears_no_page_and_the_next_run_recovers(project, states, step):
    project.fork("decisions", code=-signal.SIGKILL, prepare=partial(signal_at, step, signal.SIGKILL))
    left = pages(project)
    assert all(left[name] in (states[0][name], states[1][name]) for name in states[0])
    project.run("decisions")
    assert pages(project) == states[1]


def test_ctrl_c_ends_quietly_and_leaves_no_draft(project, states):
    assert project.fork("decisions", code=130, prepare=partial(signal_at, 6, signal.SIGINT)).stderr.strip() == ""
    assert all(content in (states[0][name], states[1][name]) for name, content in pages(project).items())


def test_a_write_that_fails_halfway_leaves_the_old_pages(project, states):
    import resource

    run = start(
        project,
        "-B",
        "-m",
        "whydocs",
        "decisions",
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (99, 99)),
    )
    assert run.communicate()[1].endswith(f".md: cannot be written: {os.strerror(errno.EFBIG)}\n")
    assert (run.returncode, pages(project)) == (1, states[0])


def test_a_full_disk_leaves_the_old_pages(project, states, monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "replace", full)
        assert project.run("decisions", code=1).stderr.endswith(".md: cannot be written: No space left on device\n")
    assert pages(project) == states[0]
    project.run("decisions")
    assert pages(project) == states[1]


def test_of_several_at_once_one_does_the_work(project, states):
    endings = sorted(run.stderr.rpartition(", ")[2] for run in project.run_at_once([["decisions"]] * 3))
    assert endings == ["8 files changed\n", "up to date\n", "up to date\n"]
    assert pages(project) == states[1]


@pytest.mark.parametrize(
    ("command", "message", "code"),
    [
        (("decisions", "--check"), "8 pages out of date; run 'whydocs decisions' and commit.\n", 1),
        (("export",), "", 1),
        (("lint", "--format", "json"), "No findings.\n", 0),
    ],
)
def test_a_closed_pipe_changes_no_verdict(project, states, command, message, code):
    reader, writer = os.pipe()
    os.close(reader)
    run = start(project, "-m", "whydocs", *command, stdout=writer)
    os.close(writer)
    assert (run.communicate()[1], run.returncode) == (message, code)
