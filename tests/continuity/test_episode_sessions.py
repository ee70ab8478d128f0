"""Episodes that Claude Code's hooks open and close: idle sessions, and sessions that move between worktrees."""

import json

import pytest
from continuity_helpers import close, event, parts, records

from scratch import Scratch


def subjects(project, branch="HEAD"):
    return project.git("log", "--format=%s", branch).splitlines()


def open_episodes(project):
    rows = json.loads(project.run("episode", "list", "--json").stdout)
    return [row for row in rows if row["outcome"] == "open"]


def enter_worktree(project, name="fox"):
    project.git("worktree", "add", "-q", "-b", f"worktree-{name}", f".claude/worktrees/{name}")
    return Scratch(project.root / ".claude/worktrees" / name)


@pytest.mark.parametrize("ending", [("close", "one"), ("start", "two")])
def test_a_session_in_which_nothing_happened_leaves_nothing(work, ending):
    work.write("a.py", "left over from before")
    event(work, "start", "one")
    assert event(work, *ending).stderr == ""
    assert records(work) == [] and subjects(work) == ["Before the episode"]
    assert len(open_episodes(work)) == (ending[0] == "start")


def test_looking_at_another_branch_is_nothing(work):
    work.git("branch", "older")
    work.git("commit", "-q", "--allow-empty", "-m", "Newer")
    event(work, "start", "one")
    work.git("checkout", "-q", "older")
    event(work, "close", "one")
    assert records(work) == []


@pytest.mark.parametrize(
    "something",
    [
        lambda work: work.write("a.py", "edited"),
        lambda work: work.commit("An empty commit"),
        lambda work: work.git("commit", "-q", "--amend", "-m", "Reworded"),
        lambda work: work.run("episode", "question", "Why?"),
    ],
)
def test_anything_else_is_recorded(work, something):
    event(work, "start", "one")
    something(work)
    event(work, "close", "one")
    assert subjects(work)[0].startswith("Record episode")


def test_closing_by_hand_always_records(work):
    event(work, "start", "one")
    assert close(work)[0]["outcome"] == "closed"


@pytest.mark.parametrize("makes_a_note", [True, False])
def test_a_session_that_enters_a_worktree_is_recorded_there(work, makes_a_note):
    event(work, "start", "one", cwd=str(work.root))
    fox = enter_worktree(work)
    fox.write("cache.py", "")
    fox.commit("Add the cache")
    fox.write("draft.py", "")
    if makes_a_note:
        fox.run("episode", "checkpoint", "Half done")
    event(work, "close", "one", cwd=str(fox.root))
    facts, body = parts(records(fox)[0])
    assert (facts["branch"], facts["changed_files"]) == ("worktree-fox", ["cache.py", "draft.py"])
    assert "Add the cache" in body and ("Half done" in body) == makes_a_note
    assert subjects(work) == ["Before the episode"] and subjects(fox)[0].startswith("Record episode")
    assert open_episodes(work) == open_episodes(fox) == []


def test_work_in_two_checkouts_is_recorded_in_each_wherever_the_session_ends(work):
    event(work, "start", "one")
    work.run("episode", "checkpoint", "In the main checkout")
    fox = enter_worktree(work)
    fox.run("episode", "checkpoint", "In the worktree")
    assert "still open" in event(fox, "start", "one", source="compact").stdout
    event(work, "close", "one", cwd=str(work.root))
    facts, body = parts(records(work)[0])
    assert "In the main checkout" in body and facts["changed_files"] == []
    assert "In the worktree" in parts(records(fox)[0])[1]


def test_any_worktree_is_followed_where_the_session_is_known(work, tmp_path, monkeypatch):
    side = Scratch(tmp_path / "side")
    work.git("worktree", "add", "-q", side.root)
    side.commit("Made before the session")
    event(work, "start", "one")
    side.run("episode", "checkpoint", "A person's note", code=1)
    monkeypatch.setenv("CLAUDE_CODE_SESSION_ID", "one")
    side.run("episode", "checkpoint", "The agent's note")
    event(work, "close", "one")
    assert parts(records(side)[0])[0]["commits"] == []


def test_parallel_sessions_leave_each_other_alone(work):
    fox, owl = enter_worktree(work), enter_worktree(work, "owl")
    for checkout, session in ((work, "main"), (fox, "fox"), (owl, "owl")):
        assert event(work, "start", session, cwd=str(checkout.root)).stderr == ""
        checkout.run("episode", "checkpoint", session)
    event(work, "close", "fox", cwd=str(fox.root))
    assert [len(open_episodes(checkout)) for checkout in (work, fox, owl)] == [1, 0, 1]


@pytest.mark.parametrize("ending", [("close", "one"), ("start", "two")])
def test_the_notes_of_a_removed_worktree_are_kept_but_not_committed(work, ending):
    fox = enter_worktree(work)
    event(fox, "start", "one")
    fox.run("episode", "decide", "Cache on disk")
    work.git("worktree", "remove", fox.root)
    folder = fox.root if ending[0] == "close" else work.root
    assert "not committed: its worktree was removed" in event(work, *ending, cwd=str(folder)).stderr
    body = parts(records(work)[0])[1]
    assert "Cache on disk" in body and "The worktree was removed" in body
    assert subjects(work) == ["Before the episode"]


def test_the_end_of_a_removed_worktree_does_not_close_the_main_checkouts_episode(episode):
    fox = enter_worktree(episode)
    event(fox, "start", "one")
    episode.git("worktree", "remove", fox.root)
    event(episode, "close", "one", cwd=str(fox.root))
    assert records(episode) == [] and open_episodes(episode)[0]["id"] == episode.id


def test_an_episode_that_is_stored_in_a_worktree_s_own_folder_closes(work):
    fox = enter_worktree(work)
    fox.run("episode", "start")
    fox.run("episode", "checkpoint", "Half done")
    (work.root / ".git/whydocs/worktrees/fox").rename(work.root / ".git/worktrees/fox/whydocs")
    assert "Half done" in close(fox)[1]


def test_a_worktree_without_the_project_does_not_borrow_the_main_checkouts(work):
    fox = enter_worktree(work)
    fox.git("rm", "-rq", "openspec")
    assert "has no openspec/ folder" in fox.run("episode", "start", code=2).stderr
    assert open_episodes(work) == []
