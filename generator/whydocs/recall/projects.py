"""What the database calls a project."""

import os
import re
from pathlib import Path

from whydocs.model.text import printable


def project_folder(start: Path) -> Path:
    """The git root, else Claude Code's project folder, else the OpenSpec root, else `start`."""
    start = start.resolve()

    def holding(name: str) -> Path | None:
        return next((folder for folder in (start, *start.parents) if (folder / name).exists()), None)

    return holding(".git") or Path(os.environ.get("CLAUDE_PROJECT_DIR") or holding("openspec") or start).absolute()


def project_name(start: Path, given: str | None = None) -> str:
    return printable(project_folder(start).name if given is None else given)


def transcript_project(folder_name: str) -> str:
    """The project of a folder under Claude Code's `projects/`, which spells a path with hyphens."""
    prefix = rf"^(?:-home-[^-]+|{_hyphenated(Path.home())})-projects-"
    return printable(re.sub(prefix, "", folder_name))


def project_spellings(start: Path, given: str | None = None) -> list[str]:
    """Every name under which a project's messages may be stored."""
    name, folder = project_name(start, given), project_folder(start)
    names = [name, _hyphenated(name)] if name.isascii() else [name]
    return [*names, transcript_project(_hyphenated(folder))] if name == project_name(start) else names


def _hyphenated(path: Path | str) -> str:
    return re.sub(r"[^A-Za-z0-9]", "-", str(path))
