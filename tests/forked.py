"""Runs a command in a copy of this process. It can be killed or run beside others, and has nothing left to import."""

import multiprocessing
import os
import signal
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from whydocs.cli.main import run

PROCESSES = multiprocessing.get_context("fork" if sys.platform == "linux" else "spawn")
_PATIENCE_SECONDS = 300


class Forked:
    """`prepare` runs in the new process, before the command. It must be picklable, since only Linux forks."""

    def __init__(self, root, arguments, stdin="", prepare=None):
        self._scratch = TemporaryDirectory()
        self._streams = [Path(self._scratch.name, name) for name in ("stdin", "stdout", "stderr")]
        for file, text in zip(self._streams, (stdin, "", ""), strict=True):
            file.write_text(text, encoding="utf-8")
        words = [str(word) for word in arguments]
        self.process = PROCESSES.Process(target=_run, args=(root, words, self._streams, prepare))
        self.process.start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        self._scratch.cleanup()

    @property
    def stdout(self):
        return self._streams[1].read_text(encoding="utf-8")

    @property
    def stderr(self):
        return self._streams[2].read_text(encoding="utf-8")

    def wait(self):
        """The exit code, which is negative after a signal."""
        self.process.join(_PATIENCE_SECONDS)
        assert self.process.exitcode is not None, self.stderr
        return self.process.exitcode

    def kill(self):
        self.process.kill()
        self.process.join()


def _run(root, words, files, prepare):
    streams = [os.open(file, os.O_RDWR | os.O_APPEND) for file in files]
    run_on_streams(root, words, streams, prepare)


def run_on_streams(root, words, streams, prepare=None):
    """Makes this process the command, up to its `SystemExit`. The streams are three file descriptors."""
    os.chdir(root)
    for number, name in enumerate(("stdin", "stdout", "stderr")):
        os.dup2(streams[number], number)
        setattr(sys, name, os.fdopen(streams[number], "w" if number else "r", buffering=1, encoding="utf-8"))
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a test run in the background ignores it
    signal.signal(signal.SIGTERM, signal.SIG_DFL)  # a command that an earlier test ran may have caught it
    if prepare:
        prepare()
    sys.argv = ["whydocs", *words]
    run()
