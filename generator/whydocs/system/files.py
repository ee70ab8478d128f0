"""Reading and writing whole files, with errors that name the cause."""

import os
import stat
import sys
import time
from pathlib import Path

from whydocs.model.errors import FileError

MAX_FILE_BYTES = 10_000_000
_PAUSES_FOR_READERS = (0.01, 0.02, 0.05, 0.1, 0.2, 0.4, 0.8, 1.6)  # seconds


class TooLargeError(FileError):
    """A file over the size limit."""


def read_bytes(path: Path | str) -> bytes:
    try:
        status = os.stat(path)
        if not stat.S_ISREG(status.st_mode):
            raise FileError(path, "not a regular file")
        if status.st_size > MAX_FILE_BYTES:
            raise TooLargeError(path, f"{status.st_size:,} bytes is over the file size limit of {MAX_FILE_BYTES:,}")
        with open(path, "rb", buffering=0) as file:
            return file.read()
    except OSError as error:
        raise FileError(path, f"cannot be read: {error.strerror}") from error


def decode(content: bytes, name: object) -> str:
    """UTF-8 as text, without a byte order mark and with every line ending as a line feed."""
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        raise FileError(name, "not UTF-8; save it as UTF-8", content.count(b"\n", 0, error.start) + 1) from error
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise FileError(name, "holds NUL bytes, so it is damaged or not UTF-8; save it as UTF-8", line)
    if "\r" in text:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text


def read_text(path: Path) -> str:
    return decode(read_bytes(path), path)


def write_atomically(path: Path, content: str | bytes, *more: bytes, mode: int = 0o666, durable: bool = True) -> None:
    """Replaces the file whole or not at all. An existing file keeps its permissions; `mode` is for a new one.

    A file that can be made again need not be `durable`, that is, safe from a power cut.
    """
    draft = path.with_name(f".whydocs-{os.urandom(6).hex()}.tmp")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if path.exists():
                draft.chmod(stat.S_IMODE(path.stat().st_mode))
            file.write(content.encode() if isinstance(content, str) else content)
            file.writelines(more)
            if durable:
                file.flush()
                os.fsync(file.fileno())
        replace_path(draft, path)
    except OSError as error:
        raise FileError(path, f"cannot be written: {error.strerror}") from error
    finally:
        if draft.exists():
            draft.unlink()


def replace_path(source: Path, target: Path) -> None:
    """`os.replace`, which Windows refuses while another program, such as a virus scanner, has either open."""
    pauses = _PAUSES_FOR_READERS if sys.platform == "win32" else ()
    for pause in pauses:
        try:
            os.replace(source, target)
            return
        except PermissionError:
            time.sleep(pause)
    os.replace(source, target)
