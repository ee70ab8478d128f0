import compileall
import gc
import os
import select
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

import whydocs
from quick_command import quick_command
from scratch import Scratch
from whydocs.publish.site import build
from whydocs.store import common_shelf

_OUTSIDE_SETTINGS = ("GIT", "CLAUDE_", "CODEX_", "COORDINAT", "AGENT_COORDINATOR_", "CF_ACCESS_", "DB_PATH", "XDG_")


def pytest_configure():
    # Many containers forbid bytecode files. Each worker and each spawned command would then compile everything anew.
    sys.dont_write_bytecode = False
    compileall.compile_dir(whydocs.__path__[0], quiet=1)
    gc.set_threshold(50_000)  # commands make many small objects and little garbage


def pytest_collection_finish():
    gc.freeze()  # the modules and the tests stay to the end


@pytest.fixture(scope="session", autouse=True)
def waiting_without_naps():
    """Given a timeout, Python sleeps a millisecond before it sees that a process has ended. The tests start 20,000."""
    wait = subprocess.Popen.wait

    def until_it_ends(process, timeout=None):
        if timeout and process.returncode is None:
            with suppress(AttributeError, OSError), open(os.pidfd_open(process.pid), "rb", buffering=0) as ending:
                has_ended = select.select([ending], [], [], max(timeout, 0))[0]
                timeout = timeout if has_ended else 0
        return wait(process, timeout)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(subprocess.Popen, "wait", until_it_ends)
        yield


@pytest.fixture(scope="session", autouse=True)
def frame_built_once():
    """This process keeps the site's frame, so no helper need build it for each test's empty cache."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(build, "is_frame_kept", lambda: True)
        yield


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """Keeps every test away from the real home folder and the caller's settings."""
    folder = tmp_path / "home"
    folder.mkdir()
    for name in list(os.environ):
        if name.startswith(_OUTSIDE_SETTINGS):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HOME", str(folder))
    monkeypatch.setenv("USERPROFILE", str(folder))
    monkeypatch.setenv("WHYDOCS_DEBUG", "1")
    return folder


@pytest.fixture
def used_before(home, tmp_path_factory):
    """Spares spawned commands what whydocs makes once for all projects."""
    shared = tmp_path_factory.getbasetemp() / "common-shelf"
    shared.mkdir(exist_ok=True)
    own = common_shelf().folder
    own.parent.mkdir(parents=True)
    own.symlink_to(shared)


@pytest.fixture
def installed_on_path(monkeypatch):
    monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)


@pytest.fixture
def on_path(installed_on_path, monkeypatch):
    """For a script that runs `whydocs` many times."""
    if sys.platform != "linux":
        yield
        return
    with quick_command() as folder:
        monkeypatch.setenv("PATH", folder, prepend=os.pathsep)
        yield


@pytest.fixture
def project(tmp_path):
    """A project with the capabilities `caching` and `storage`."""
    scratch = Scratch(tmp_path / "project")
    for name in ("caching", "storage"):
        scratch.write(f"openspec/specs/{name}/spec.md", f"# {name}\n")
    return scratch


@pytest.fixture
def repository(project):
    """The same project under git, with no commit yet."""
    project.init_git()
    return project
