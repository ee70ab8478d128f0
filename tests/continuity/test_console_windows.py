"""On Windows, no program that whydocs starts may open a console window."""

import sys

# Stands in for Windows: gives the module that system's name, and prints the flags that each start asks for.
AS_ON_WINDOWS = """
import subprocess
from pathlib import Path
from unittest import mock
import whydocs.system
with mock.patch("sys.platform", "win32"):
    import whydocs.system.process
real = subprocess.Popen
def start(command, creationflags=0, **options):
    print(hex(creationflags))
    return real(["git", "--version"], **options)
subprocess.Popen = start
from whydocs.continuity.episode.push import start_push
from whydocs.memory.transcripts.hook import start_sweep
from whydocs.system.git import git
start_push(Path(), "HEAD")
start_sweep()
git(Path(), "status")
"""


def test_the_push_the_sweep_and_git_get_a_console_without_a_window(project):
    assert project.call(sys.executable, "-c", AS_ON_WINDOWS).stdout.split() == ["0x8000000"] * 3
