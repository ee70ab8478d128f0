"""A scratch project to drive whydocs in, and builders for what goes into it."""

import contextlib
import io
import json
import subprocess
import sys
from dataclasses import dataclass
from itertools import zip_longest
from pathlib import Path
from unittest import mock

from forked import PROCESSES, Forked
from whydocs.cli.main import exit_code

# Maintenance would start one more process after each commit.
_GIT_SETTINGS = "[user]\n\tname = Test\n\temail = test@example.com\n[maintenance]\n\tauto = false\n"


@dataclass
class Result:
    code: int
    stdout: str
    stderr: str


class Scratch:
    def __init__(self, root):
        self.root = Path(root)

    def write(self, path, content):
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
        return file

    def read(self, path):
        return (self.root / path).read_text(encoding="utf-8")

    def log(self, folder, *phases):
        return self.write(f"openspec/changes/{folder}/session-log.md", "\n---\n\n".join(phases))

    def archive(self, change, date):
        changes = self.root / "openspec/changes"
        (changes / "archive").mkdir(exist_ok=True)
        (changes / change).rename(changes / "archive" / f"{date}-{change}")

    def run(self, *arguments, code=0, stdin=""):
        """Runs a command in this process, which is quick."""
        return self.run_here(exit_code, *arguments, code=code, stdin=stdin)

    def run_here(self, main, *arguments, code=0, stdin=""):
        """`main` takes a program's arguments, and returns its exit code."""
        given = io.TextIOWrapper(io.BytesIO(stdin if isinstance(stdin, bytes) else stdin.encode()), encoding="utf-8")
        out, err = (io.TextIOWrapper(io.BytesIO(), encoding="utf-8", write_through=True) for _ in range(2))
        with contextlib.chdir(self.root), mock.patch.multiple(sys, stdin=given, stdout=out, stderr=err):
            status = main([str(word) for word in arguments])
        return _expect(Result(status, out.buffer.getvalue().decode(), err.buffer.getvalue().decode()), code)

    def start(self, *arguments, stdin="", prepare=None):
        """Starts a command in a copy of this process, for a `with` block."""
        return Forked(self.root, arguments, stdin, prepare)

    def fork(self, *arguments, code=0, stdin="", prepare=None):
        with self.start(*arguments, stdin=stdin, prepare=prepare) as running:
            return _result_of(running, code)

    def run_at_once(self, commands, code=0, stdins=()):
        """Each command is a list of arguments. They begin at the same moment."""
        gate = PROCESSES.Barrier(len(commands))
        with contextlib.ExitStack() as stack:
            started = [
                stack.enter_context(self.start(*arguments, stdin=stdin, prepare=gate.wait))
                for arguments, stdin in zip_longest(commands, stdins, fillvalue="")
            ]
            return [_result_of(running, code) for running in started]

    def spawn(self, *arguments, code=0, stdin=""):
        """Runs a command in a new Python, which is slow, but shares no import and no hash seed with this one."""
        return self.call(sys.executable, "-m", "whydocs", *arguments, code=code, stdin=stdin)

    def call(self, *command, code=0, stdin=""):
        words = [str(word) for word in command]
        done = subprocess.run(words, cwd=self.root, input=stdin, capture_output=True, encoding="utf-8", timeout=300)
        return _expect(Result(done.returncode, done.stdout, done.stderr), code)

    def git(self, *arguments):
        return self.call("git", *arguments).stdout.strip()

    def init_git(self):
        self.git("init", "-q", "-b", "main", "--template=")  # without its sample hooks
        self.write(".git/config", self.read(".git/config") + _GIT_SETTINGS)

    def commit(self, subject):
        self.git("add", "-A")
        self.git("commit", "-q", "--allow-empty", "-m", subject)

    def export(self):
        result = self.run("export", code=None)
        assert result.stdout, result.stderr
        data = json.loads(result.stdout)
        has_error = any(found["severity"] == "error" for found in data["diagnostics"])
        assert result.code == 0 or has_error, result.stderr
        return data

    def decisions(self):
        return {decision["ref"]: decision for decision in self.export()["decisions"]}

    def codes(self):
        return [diagnostic["code"] for diagnostic in self.export()["diagnostics"]]


def _result_of(running, code):
    return _expect(Result(running.wait(), running.stdout, running.stderr), code)


def _expect(result, code):
    assert "Traceback" not in result.stderr, result.stderr
    assert code is None or result.code == code, f"exit {result.code}\n{result.stdout}\n{result.stderr}"
    return result


def phase(name, date, *decisions):
    """A phase whose first decision is on its sixth line."""
    items = "".join(f"{number}. {text}\n" for number, text in enumerate(decisions, 1))
    return f"## Phase: {name} ({date})\n\n**Agent**: codex | **Session**: N/A\n\n### Decisions\n{items}"
