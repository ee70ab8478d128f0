"""All that the edit hook knows of a project, kept in one piece. An edit never waits for a large one to be made."""

import sys
import time
from pathlib import Path
from typing import NamedTuple

from whydocs.load.inputs import current_digest
from whydocs.model.config import Project
from whydocs.model.text import one_line
from whydocs.query.hook.cards import Card, cards_of
from whydocs.query.risk.index import DecisionIndex
from whydocs.query.why.commits import Commit, History, project_files, read_history
from whydocs.query.why.ties import PathIndex
from whydocs.store import Shelf
from whydocs.store.snapshot import stamp
from whydocs.system.checkout import git_directory, work_tree
from whydocs.system.repository_files import repository_files

# With no more files than this, making the guide takes little longer than starting another process.
_FILES_OF_SMALL_PROJECT = 200
# The hook unpacks these for every edit. `why` reads further.
_MOST_COMMITS = 2000
_LONGEST_BUILD = 120  # in seconds; after that, a builder is taken for dead


class Guide(NamedTuple):
    digest: str  # of the catalog
    head: list[int]  # see `_head_stamps`
    cards: dict[str, Card]
    unread: list[str]  # files whose decisions, tags or marks are missing
    decisions: DecisionIndex
    paths: PathIndex
    history: History | None
    files: list[str]
    is_outdated: bool = False  # the records may have changed since


def guide_now(project: Project) -> Guide | None:
    """The last one that was made, if a new one has to be made in the background."""
    kept = Shelf(project.root).read("hook", Guide)
    is_outdated = kept is None or kept.digest != current_digest(project)
    if kept and not is_outdated and kept.head == _head_stamps(project):
        return kept
    files = kept.files if kept and kept.files else repository_files(project.root)
    would_skip_consent = kept is None and project.config.ask_before_evidence_edits
    if len(files) <= _FILES_OF_SMALL_PROJECT or would_skip_consent:
        return make_guide(project)
    _start_builder(project)
    return kept and kept._replace(is_outdated=is_outdated)


def make_guide(project: Project) -> Guide:
    from whydocs.query.inquiry import Inquiry, lost_links, unread_files

    shelf = Shelf(project.root)
    head = _head_stamps(project)
    inquiry = Inquiry(project)
    catalog = inquiry.catalog
    history = read_history(project.root, shelf, _MOST_COMMITS)
    gaps = [*unread_files(catalog), *lost_links(catalog)]
    guide = Guide(
        digest=catalog.digest,
        head=head,
        cards=cards_of(catalog, inquiry.decision_index),
        unread=list(dict.fromkeys(one_line(found.path) for found in gaps)),
        decisions=inquiry.decision_index,
        paths=inquiry.path_index,
        history=history and _telling(history, inquiry.path_index),
        files=sorted(filter(None, project_files(project.root, ()))),
    )
    shelf.write("hook", guide)
    return guide


def _head_stamps(project: Project) -> list[int]:
    """These change with a commit or a checkout, and are quicker to get than git's answer."""
    top = work_tree(project.root)
    return [stamp(f"{git_directory(top)}/{name}") for name in ("HEAD", "logs/HEAD", "reftable")] if top else []


def _telling(history: History, paths: PathIndex) -> History:
    """Without the commits that tie no file to a decision."""
    commits = [each for each in history.commits[:_MOST_COMMITS] if each.old_names or paths.changes.of_commit(each)]
    return history._replace(commits=[_lightened(commit, paths) for commit in commits])


def _lightened(commit: Commit, paths: PathIndex) -> Commit:
    """Without its message's body, unless that names its change."""
    light = commit._replace(message=commit.subject)
    return light if paths.changes.of_commit(light) == paths.changes.of_commit(commit) else commit


def _start_builder(project: Project) -> None:
    from whydocs.system.process import start_detached

    shelf = Shelf(project.root)
    if time.time() - (shelf.read("hook-builder", float) or 0) > _LONGEST_BUILD:
        shelf.write("hook-builder", time.time())
        start_detached("whydocs.query.hook.guide", str(project.root))


def _build(root: Path) -> None:
    from whydocs.project.settings import open_project

    make_guide(open_project(root))
    Shelf(root).write("hook-builder", 0.0)


if __name__ == "__main__":
    _build(Path(sys.argv[1]))
