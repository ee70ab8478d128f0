"""Runs a team's own sanitizer, as `python SCRIPT IN OUT`."""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from whydocs.model.errors import FileError
from whydocs.model.text import shorten
from whydocs.system.files import read_text

_TIMEOUT_SECONDS = 30


def run_sanitizer_script(script: Path, entry: str) -> str:
    """The script sees a file with the new entry alone, so it cannot harm the earlier ones."""
    if not script.is_file():
        raise FileError(script, "no such file")
    with TemporaryDirectory() as folder:
        file = Path(folder, "session-log.md")
        file.write_bytes(entry.encode())
        command = [sys.executable, str(script.absolute()), str(file), str(file)]
        try:
            done = subprocess.run(command, stdin=subprocess.DEVNULL, capture_output=True, timeout=_TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired as error:
            raise FileError(script, f"did not end within {_TIMEOUT_SECONDS} s") from error
        if done.returncode != 0:
            last_words = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
            raise FileError(script, f"exit {done.returncode} {shorten(last_words, 200)}".strip())
        sanitized = read_text(file)
    if not sanitized.strip():
        raise FileError(script, "left nothing of the entry")
    return sanitized
