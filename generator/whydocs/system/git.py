"""The one way that whydocs calls git. No setting of the user's changes the form of its answers."""

import os
from collections.abc import Mapping
from pathlib import Path

from whydocs.model.errors import WhydocsError
from whydocs.system.notices import warn_once

# Git's defaults, for each setting that changes the text which we send or parse.
_DEFAULTS = {
    "color.branch": "never",
    "color.diff": "never",
    "color.grep": "never",
    "color.status": "never",
    "color.ui": "never",
    "core.quotePath": "false",  # not the default, which writes other letters than ASCII as numbers
    "diff.algorithm": "myers",
    "diff.context": "3",
    "diff.indentHeuristic": "true",
    "diff.interHunkContext": "0",
    "diff.mnemonicPrefix": "false",
    "diff.noprefix": "false",
    "diff.orderFile": os.devnull,
    "diff.relative": "false",
    "diff.renameLimit": "1000",
    "diff.renames": "true",
    "diff.submodule": "short",
    "diff.suppressBlankEmpty": "false",
    "i18n.commitEncoding": "UTF-8",
    "i18n.logOutputEncoding": "UTF-8",
    "log.date": "default",
    "log.decorate": "false",
    "log.diffMerges": "separate",
    "log.follow": "false",
    "log.showRoot": "true",
    "log.showSignature": "false",
}
# Other settings give way only to an option.
_PLAIN_DIFF = ("--no-ext-diff", "--no-textconv", "--src-prefix=a/", "--dst-prefix=b/")
_OPTIONS = {
    "blame": ("--no-ignore-revs-file", "--no-textconv"),
    "diff": _PLAIN_DIFF,
    "log": _PLAIN_DIFF,
    "show": _PLAIN_DIFF,
}
_DROPPED_VARIABLES = {
    # A git hook sets these. They hold for its own folder, and we ask in others.
    *("GIT_DIR", "GIT_WORK_TREE", "GIT_COMMON_DIR", "GIT_INDEX_FILE"),
    *("GIT_LITERAL_PATHSPECS", "GIT_GLOB_PATHSPECS", "GIT_NOGLOB_PATHSPECS", "GIT_ICASE_PATHSPECS", "GIT_DIFF_OPTS"),
}
# Reading must not refresh the index, and nobody is there to answer a prompt.
_QUIET = {"GIT_OPTIONAL_LOCKS": "0", "GIT_TERMINAL_PROMPT": "0"}


class GitError(WhydocsError):
    """Git is missing, took too long or failed. The message is git's own."""


class UntrustedError(GitError):
    """Git does not trust the repository, because another user owns it."""


def git_bytes(
    folder: Path, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, timeout: float = 120
) -> bytes:
    import subprocess  # a warm command imports this module, and mostly calls no git

    from whydocs.system.process import NO_WINDOW

    inherited = {name: value for name, value in os.environ.items() if name not in _DROPPED_VARIABLES}
    try:
        done = subprocess.run(
            _command_line(arguments),
            cwd=folder,
            input=stdin,
            env={**inherited, **_QUIET, **(env or {})},
            capture_output=True,
            timeout=timeout,
            check=False,
            creationflags=NO_WINDOW,
        )
    except OSError as error:
        raise GitError(f"git cannot be run in {folder}: {error.strerror}") from error
    except subprocess.TimeoutExpired as error:
        raise GitError(f"git {arguments[0]} took more than {timeout:g} s") from error
    if done.returncode:
        raise _failure(done.stderr.decode(errors="replace").strip() or f"git {arguments[0]} failed")
    return done.stdout


def _command_line(arguments: tuple[str, ...]) -> list[str]:
    """Ours come first, so that the caller's own options win."""
    place = 0  # of the subcommand
    while arguments[place].startswith("-"):
        place += 2 if arguments[place] == "-c" else 1
    words = ["git"]
    for name, value in _DEFAULTS.items():
        words += ["-c", f"{name}={value}"]
    return [*words, *arguments[: place + 1], *_OPTIONS.get(arguments[place], ()), *arguments[place + 1 :]]


def _failure(message: str) -> GitError:
    # Git ends its refusal with the command that lifts it, in every language.
    last_line = message.splitlines()[-1].strip()
    if "--add safe.directory" in last_line:
        return UntrustedError(f"git refuses a repository that another user owns; if you trust it, run: {last_line}")
    return GitError(message)


def git(
    folder: Path, *arguments: str, stdin: bytes = b"", env: Mapping[str, str] | None = None, timeout: float = 120
) -> str:
    """Git's output, without the last line end."""
    return git_bytes(folder, *arguments, stdin=stdin, env=env, timeout=timeout).decode(errors="replace").rstrip("\n")


def try_git(folder: Path, *arguments: str) -> str | None:
    """Git's output, or None where git has no answer. A refusal must not pass for "no history", so it is reported."""
    try:
        return git(folder, *arguments)
    except UntrustedError as error:
        warn_once(str(error))
        return None
    except GitError:
        return None


def refusal(folder: Path) -> str | None:
    """Why git does not trust the repository here, and the remedy."""
    try:
        git(folder, "rev-parse", "--git-dir")
    except GitError as error:
        return str(error) if isinstance(error, UntrustedError) else None
    return None
