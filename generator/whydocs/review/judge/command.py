"""Runs the user's own agent. Its command gets each question on standard input."""

import os
import shlex
import shutil
import signal
import subprocess
import sys
import threading
from contextlib import suppress
from pathlib import Path, PurePath

from whydocs.model.errors import UsageError
from whydocs.model.text import one_line
from whydocs.review.judge.agents import AGENTS, Agent, Task
from whydocs.review.judge.answers import BadAnswer
from whydocs.secrets.sanitize import sanitize
from whydocs.system.process import INSIDE_JUDGE, NO_WINDOW

_LAST_WORDS = 300  # how much of a failed command's message is shown


class Judge:
    def __init__(self, command: str, task: Task, root: Path, timeout: float, model: str | None = None) -> None:
        """`command` is an agent's name, or else a line for the shell."""
        self.name = _program_of(command)
        self._agent = AGENTS.get(one_line(command))
        if model and not self._agent:
            raise UsageError("--model goes with --judge claude, codex or gemini; put it into any other command")
        self._command = _arguments(self._agent, task, model) if self._agent else command
        # The paths in a packet start at the root. Otherwise a user's own command runs where it was typed.
        self._folder = root if self._agent or task.reads_code else None
        self._timeout = timeout
        self._running: set[subprocess.Popen[bytes]] = set()
        self._lock = threading.Lock()
        self._is_stopped = False

    def ask(self, question: str) -> str:
        if self._agent:
            question = self._agent.escape(question)
        with self._start() as process:
            try:
                output, errors = process.communicate(question.encode(errors="replace"), self._timeout)
            except subprocess.TimeoutExpired:
                _kill(process)
                raise BadAnswer(f"the judge gave no answer within {self._timeout:g} s (--timeout)") from None
            finally:
                with self._lock:
                    self._running.discard(process)
        if process.returncode:
            said = (errors.strip() or output).decode(errors="replace")
            message = one_line(sanitize(said).text)[-_LAST_WORDS:]
            raise BadAnswer(f"the judge exited with {process.returncode}: {message or 'it printed nothing'}")
        return output.decode(errors="replace")

    def stop(self) -> None:
        """Ends the commands that are running, and lets no other start."""
        with self._lock:
            self._is_stopped = True
            for process in self._running:
                _kill(process)

    def _start(self) -> subprocess.Popen[bytes]:
        with self._lock:
            if self._is_stopped:
                raise BadAnswer("the run was stopped")
            # The shell gets the user's command as typed. No decision's text is ever a part of it.
            process = subprocess.Popen(
                self._command,
                shell=isinstance(self._command, str),
                cwd=self._folder,
                env=os.environ | {INSIDE_JUDGE: "1"},
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                start_new_session=True,
                creationflags=NO_WINDOW,
            )
            self._running.add(process)
        return process


def _arguments(agent: Agent, task: Task, model: str | None) -> list[str]:
    program = shutil.which(agent.program)
    if program is None:
        raise UsageError(f"--judge: '{agent.program}' is not installed, or not on the PATH")
    arguments = [os.path.abspath(program), *agent.options(task)]
    return [*arguments, "--model", model] if model else arguments


def _program_of(command: str) -> str:
    """The name for the marks. The rest of a command may hold a key or a private path."""
    try:
        words = shlex.split(command, posix=os.name != "nt")
    except ValueError as error:
        raise UsageError(f"the judge's command cannot be read: {error}") from error
    programs = [word for word in words if "=" not in word and word != "env"]
    if not programs:
        raise UsageError("--judge needs claude, codex, gemini or a command")
    return PurePath(programs[0].strip('"')).name


def _kill(process: subprocess.Popen[bytes]) -> None:
    """Ends the shell and all that it started."""
    if sys.platform == "win32":
        command = ["taskkill", "/F", "/T", "/PID", str(process.pid)]
        subprocess.run(command, capture_output=True, check=False, creationflags=NO_WINDOW)
    else:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(process.pid, signal.SIGKILL)
