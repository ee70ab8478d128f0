"""Starts and closes episodes."""

import os
import re
from pathlib import Path
from typing import Literal, NamedTuple

from whydocs.continuity.episode.commit import commit_file
from whydocs.continuity.episode.evidence import gather_evidence, take_baseline
from whydocs.continuity.episode.hook import WORKER, HookEvent
from whydocs.continuity.episode.sections import check_sections
from whydocs.continuity.episode.state import Episode, Workspace, find_workspace, new_id, now
from whydocs.continuity.episode.worktrees import load_or_follow, other_workspaces, readable_episode, removed_workspaces
from whydocs.model.config import Project
from whydocs.model.errors import UsageError, WhydocsError
from whydocs.model.text import one_line, shorten
from whydocs.project import paths
from whydocs.project.members import find_members
from whydocs.project.roots import holds_openspec
from whydocs.project.settings import open_project, output_folder
from whydocs.secrets.sanitize import sanitize
from whydocs.system.checkout import main_checkout, work_tree
from whydocs.system.files import write_atomically
from whydocs.system.git import GitError
from whydocs.system.locks import locked, remove_drafts

Outcome = Literal["closed", "interrupted"]

_TITLE_CHARACTERS = 200
# Git wraps its reason in advice. The reason is a line such as "fatal: no email was given".
_GITS_REASON = re.compile(r"(?m)^(?:fatal|error): (.*)")


class Closed(NamedTuple):
    id: str
    top: Path
    record: Path
    wants_push: bool
    written_before: bool  # by a close that was cut short
    commit: str | None = None
    obstacle: str = ""  # why there is no commit
    pages_commit: str | None = None  # the second commit, which renews the decision pages
    pages_remark: str = ""


class Started(NamedTuple):
    id: str
    continued: bool
    recovered: list[Closed]


def start_episode(event: HookEvent, title: str = "", worker: str = "") -> Started:
    """An episode that is still open is recovered first, unless it is the same session's."""
    project = open_project(event.folder)
    here = find_workspace(event.folder)
    if obstacle := why_no_episodes(project):
        raise UsageError(obstacle)
    if not project.root.is_relative_to(here.top):
        raise UsageError(f"the worktree {here.top} has no openspec/ folder")
    recovered = []
    with locked(here.folder):
        before = load_or_follow(here, event.session) if event.session else here.load()
        if before and _goes_on(before, event) and not here.written_record(before):
            return Started(before.id, continued=True, recovered=[])
        if before:
            recovered += _finish(here, before, "interrupted", drop_if_idle=bool(before.owner))
        if main_checkout(here.top) == here.top:
            for removed in removed_workspaces(here):
                recovered += _finish_if_open(removed, "interrupted")
        episode = _new_episode(here, project, title, worker, event.session)
        remove_drafts(here.folder)
        here.save(episode)
    return Started(episode.id, continued=False, recovered=recovered)


def close_episode(start: Path, summary: str = "") -> Closed:
    here = find_workspace(start)
    with locked(here.folder):
        episode = load_or_follow(here)
        if episode is None:
            raise WhydocsError("no episode is open; run 'whydocs episode start'")
        if not one_line(summary):  # only spaces or control characters
            summary = ""
        (closed,) = _finish(here, episode, "closed", summary=summary)
    return closed


def end_session(event: HookEvent) -> list[Closed]:
    """Closes the session's episodes in every worktree. One in which nothing happened leaves no record."""
    here = find_workspace(event.folder)
    closed = []
    with locked(here.folder):
        episode = here.load() if event.folder_is_gone else load_or_follow(here, event.session)
        if episode and _ends_with(episode, event):
            is_hooked = episode.worker == WORKER or bool(episode.owner)
            closed += _finish(here, episode, "closed", drop_if_idle=is_hooked)
    if event.session:
        for workspace in (*other_workspaces(here), *removed_workspaces(here)):
            closed += _finish_if_open(workspace, "closed", owner=event.session)
    return closed


def why_no_episodes(project: Project) -> str | None:
    members = find_members(project)
    if members and all(member.project.root != project.root for member in members):
        folders = ", ".join(member.folder for member in members[:3])
        return f"an episode belongs to one project; run this inside one, such as {folders}"
    openspec = project.root / "openspec"
    if paths.episode_folders(project)[0].is_relative_to(openspec) and not holds_openspec(project.root):
        return 'there is no openspec/ for episode records; name a folder in whydocs.toml: [session] directory = "…"'
    return None


def _goes_on(episode: Episode, event: HookEvent) -> bool:
    is_same_session = bool(event.session) and episode.owner == event.session
    return is_same_session or event.is_compaction


def _ends_with(episode: Episode, event: HookEvent) -> bool:
    if event.session and episode.owner:
        return episode.owner == event.session
    # Without a session id on both sides, only the folder says that it is this session's episode.
    return not event.folder_is_gone


def _new_episode(here: Workspace, project: Project, title: str, worker: str, owner: str) -> Episode:
    started_at = now()
    return Episode(
        id=new_id(started_at),
        started_at=started_at,
        project=project.root.relative_to(here.top).as_posix(),
        baseline=take_baseline(here.top),
        title=shorten(sanitize(title).text, _TITLE_CHARACTERS),
        worker=shorten(sanitize(worker).text, _TITLE_CHARACTERS),
        owner=owner,
    )


def _finish_if_open(workspace: Workspace, outcome: Outcome, owner: str | None = None) -> list[Closed]:
    with locked(workspace.folder):
        episode = readable_episode(workspace)
        if episode is None or owner not in (None, episode.owner):
            return []
        return _finish(workspace, episode, outcome, drop_if_idle=True)


def _finish(
    workspace: Workspace, episode: Episode, outcome: Outcome, *, summary: str = "", drop_if_idle: bool = False
) -> list[Closed]:
    """The closed episode, or nothing if it was dropped.

    The state goes last, so whichever step is cut short, the next close or start does the rest.
    """
    project = workspace.project_of(episode)
    earlier_record = workspace.written_record(episode)
    record = earlier_record or _write_record(workspace, project, episode, outcome, summary, drop_if_idle)
    closed = []
    if record is not None:
        written = Closed(
            episode.id,
            workspace.top,
            record,
            wants_push=project.config.session.push,
            written_before=earlier_record is not None,
        )
        closed.append(_commit(workspace, project, episode, written))
    workspace.forget()
    return closed


def _write_record(
    workspace: Workspace, project: Project, episode: Episode, outcome: Outcome, summary: str, drop_if_idle: bool
) -> Path | None:
    evidence = None if workspace.is_removed else gather_evidence(workspace.top, episode.baseline)
    is_idle = not episode.notes and not (evidence and evidence.shows_work)
    if is_idle and drop_if_idle:
        return None
    from whydocs.continuity.episode.compose import Ending, compose, record_name

    check_sections(project)
    ending = Ending(outcome, now(), evidence, summary, workspace.is_removed)
    content = compose(workspace.top, project, episode, ending)
    record = output_folder(project, project.config.session.directory).resolve() / record_name(episode, ending)
    episode.record = Path(os.path.relpath(record, workspace.top)).as_posix()
    workspace.save(episode)
    remove_drafts(record.parent)
    write_atomically(record, content)
    return record


def _commit(workspace: Workspace, project: Project, episode: Episode, closed: Closed) -> Closed:
    if workspace.is_removed:
        return closed._replace(obstacle="its worktree was removed, and its work may have been thrown away")
    if work_tree(workspace.top) is None:
        return closed._replace(obstacle="there is no git repository")
    try:
        commit = commit_file(workspace.top, episode.record, f"Record episode {episode.id}")
    except (GitError, OSError) as error:
        return closed._replace(obstacle=_cause(error))
    closed = closed._replace(commit=commit)
    if not _has_decisions(closed.record):
        return closed
    from whydocs.continuity.episode.pages import renew_pages

    try:
        pages_commit, remark = renew_pages(workspace.top, project, episode)
    except (WhydocsError, OSError) as error:
        remark = f"the decision pages were not renewed: {_cause(error)}. Run 'whydocs decisions' and commit them"
        return closed._replace(pages_remark=remark)
    return closed._replace(pages_commit=pages_commit, pages_remark=remark)


def _has_decisions(record: Path) -> bool:
    """The record is read, since a summary can hold decisions that no note has."""
    from whydocs.sources.episode.reader import read_episode

    document = read_episode(record.read_text(encoding="utf-8"))
    return any(phase.decisions for phase in document.phases)


def _cause(error: Exception) -> str:
    reason = _GITS_REASON.search(str(error))
    return one_line(reason[1] if reason else str(error))
