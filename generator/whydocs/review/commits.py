"""Finds the commit that a revision names, and says why where there is none."""

import re
from pathlib import Path

from whydocs.model.errors import WhydocsError, did_you_mean
from whydocs.system.checkout import head_of
from whydocs.system.git import GitError, git, try_git

_SHALLOW = "this clone is shallow; run 'git fetch --unshallow', or in CI check out with fetch-depth: 0 (GIT_DEPTH: 0)"
_STEPS_BACK = re.compile("[~^].*")  # main~2, HEAD^


def find_commit(root: Path, revision: str, *, merge_base: bool = False) -> str:
    try:
        is_shallow = git(root, "rev-parse", "--is-shallow-repository") == "true"
    except GitError as error:
        raise WhydocsError(f"{root}: its history cannot be read: {error}") from error
    commit = try_git(root, "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}")
    if commit is None or not commit.isalnum():
        raise WhydocsError(f"unknown revision '{revision}': {_why_unknown(root, revision, is_shallow)}")
    if not merge_base:
        return commit
    base = try_git(root, "merge-base", commit, "HEAD")
    if base is None:
        cause = f": {_SHALLOW}" if is_shallow else ""
        raise WhydocsError(f"'{revision}' and HEAD share no commit{cause}")
    return base


def _why_unknown(root: Path, revision: str, is_shallow: bool) -> str:
    if ".." in revision:
        return "give one revision, not a range; --merge-base compares from where HEAD left a branch"
    if head_of(root) is None:
        return "the repository has no commit yet"
    names = git(root, "for-each-ref", "--format=%(refname:short)", "refs/heads", "refs/remotes", "refs/tags").split()
    start = _STEPS_BACK.sub("", revision)
    if start == "HEAD" or start in names:
        return _SHALLOW if is_shallow else "the history does not reach that far"
    hint = did_you_mean(start, names, cutoff=0.5 if f"origin/{start}" in names else 0.7)
    if is_shallow:
        return f"it has not been fetched, and {_SHALLOW}{hint}"
    return f"no such branch, tag or commit{hint}"
