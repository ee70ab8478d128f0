"""Failures that a user can act on. The command line prints them without a traceback."""

from collections.abc import Iterable


class WhydocsError(Exception):
    """A job that failed. The message names the cause."""

    def __init__(self, message: str, exit_code: int = 1) -> None:
        super().__init__(message)
        self.exit_code = exit_code


class UsageError(WhydocsError):
    """Wrong usage or configuration."""

    def __init__(self, message: str) -> None:
        super().__init__(message, exit_code=2)


class FileError(WhydocsError):
    """A file that cannot be read or written."""

    def __init__(self, path: object, cause: str, line: int | None = None) -> None:
        super().__init__(f"{path}:{line}: {cause}" if line else f"{path}: {cause}")
        self.cause = cause
        self.line = line


def did_you_mean(word: str, known: Iterable[str], cutoff: float = 0.6) -> str:
    """A clause that suggests the nearest known word, or nothing."""
    from difflib import get_close_matches

    nearest = get_close_matches(word[:200], sorted(known), n=1, cutoff=cutoff)
    return f"; did you mean '{nearest[0]}'?" if nearest else ""
