"""Tells which of a project's files git ignores. Another clone lacks them, so they are never published unasked."""

import os
from pathlib import Path
from unicodedata import normalize

from whydocs.model.record_ids import RECORD_ENDINGS
from whydocs.system.checkout import common_directory, git_directory, work_tree
from whydocs.system.git import try_git
from whydocs.system.repository_files import ignored_paths

_READ = [f":(icase)*{ending}" for ending in (*RECORD_ENDINGS, ".toml", ".yaml")]


class IgnoredFiles:
    """Also answers for a submodule, and for a store in another repository. Paths are absolute."""

    def __init__(self, top: Path) -> None:
        self._top = top
        self._ignored: set[str] = set()
        self._folders: dict[str, bool] = {}
        self._repositories: list[Path] = []

    def holds(self, path: str | Path) -> bool:
        # On macOS, git and the disk may spell an accent differently.
        return self._holds_folder(os.path.dirname(path)) or normalize("NFC", str(path)) in self._ignored

    def consulted(self, *, has_found_any: bool) -> list[str]:
        """The files whose edits can change an answer that was given."""
        files = [f"{folder}{os.sep}.gitignore" for folder in self._folders]
        for top in self._repositories:
            files += map(str, _settings_of_git(top))
            # The index changes often. It matters only if a file can be added by force, or taken out again.
            if has_found_any or try_git(top, "ls-files", "--cached", "--ignored", "--exclude-standard", "--", *_READ):
                files.append(str(git_directory(top) / "index"))
        return files

    def _holds_folder(self, folder: str) -> bool:
        if folder not in self._folders:
            self._folders[folder] = self._enter(folder)
        return self._folders[folder]

    def _enter(self, folder: str) -> bool:
        """Whether the folder is ignored. If it is not, and it is a repository's top, its ignored files are learnt."""
        is_repository = os.access(f"{folder}/.git", os.F_OK)  # quicker than `exists`, which catches an exception
        is_apart = is_repository and not Path(folder).is_relative_to(self._top)
        is_own_top = folder == str(self._top)
        is_outermost = is_own_top or is_apart or os.path.dirname(folder) == folder
        if not is_outermost and self.holds(folder):
            return True
        if is_repository:
            self._repositories.append(Path(folder))
        if is_repository or (is_own_top and (self._top / ".gitignore").exists()):
            self._ignored.update(normalize("NFC", str(Path(folder, name))) for name in ignored_paths(Path(folder)))
        return False


def top_of(root: Path) -> Path:
    """Where a project's ignore rules start. A copy of a monorepo without .git keeps them beside its settings."""
    if top := work_tree(root):
        return top
    for folder in root.parents:
        if (folder / "whydocs.toml").exists() and (folder / ".gitignore").exists():
            return folder
    return root


def _settings_of_git(top: Path) -> list[Path]:
    common = common_directory(top)
    users_folder = Path(os.environ.get("XDG_CONFIG_HOME") or Path.home() / ".config") / "git"
    users_rules = try_git(top, "config", "--path", "core.excludesFile") or users_folder / "ignore"
    own = [common / "info/exclude", common / "config"]
    return [*own, Path.home() / ".gitconfig", users_folder / "config", top / users_rules]
