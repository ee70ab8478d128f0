"""The edits that a patch would make in a project."""

from collections import defaultdict
from pathlib import Path

from whydocs.code.files import CodeFiles
from whydocs.code.hunks import Edit
from whydocs.code.patches import Replacement, edits_of, read_patch
from whydocs.model.errors import UsageError


def patch_edits(root: Path, working_folder: Path, patch: str) -> tuple[list[Edit], list[str]]:
    """With a note for each file that the patch does not fit. Git's paths start at the top, an agent's in its folder."""
    replacements = read_patch(patch)
    if not replacements:
        raise UsageError("the patch changes no file; give a unified diff, or one that begins with '*** Begin Patch'")
    files = CodeFiles(root)
    by_path: defaultdict[str, list[Replacement]] = defaultdict(list)
    for replacement in replacements:
        paths = [files.followed(str(base / replacement.path)) for base in (working_folder, root, files.top)]
        by_path[next((path for path in paths if path in files), paths[0])].append(replacement)
    edits, notes = [], []
    for path, own in by_path.items():
        found = list(edits_of(path, files.lines(path) or [], own))
        if len(found) > 1:
            notes.append(f"The patch does not fit {path} as it is now, so it may touch evidence that is not listed.")
        edits += found
    return edits, notes
