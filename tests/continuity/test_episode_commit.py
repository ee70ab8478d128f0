"""How a record is committed and pushed, on real repositories."""

import os
import time
from itertools import count

import pytest
from continuity_helpers import close, event, fill_disk, hook, parts, records, run_dying

from scratch import Scratch
from whydocs.continuity.episode import commit


def committed_last(project):
    return project.git("show", "--name-only", "--format=").splitlines()


def assert_stays_uncommitted(project, cause):
    before = project.git("rev-parse", "HEAD"), project.git("ls-files", "--stage")
    assert cause in project.run("episode", "close").stderr
    assert (project.git("rev-parse", "HEAD"), project.git("ls-files", "--stage")) == before
    assert f"{records(project)[0].name}:1: warning untracked-episode" in project.run("episode", "doctor", code=1).stdout


def test_only_the_record_is_committed_and_no_hook_runs(episode):
    episode.write("a.py", "staged\n")
    episode.write("planned.py", "")
    episode.git("add", "a.py")
    episode.git("add", "--intent-to-add", "planned.py")
    episode.git("rm", "-q", "b.py")
    episode.write("a.py", "staged, then edited\n")
    episode.write("untracked.py", "")
    views = (("status", "--porcelain"), ("diff",), ("diff", "--cached"))
    before = [episode.git(*view) for view in views]
    hooks = "pre-commit prepare-commit-msg commit-msg post-commit reference-transaction post-index-change"
    for name in hooks.split():
        hook(episode, name, "touch .git/hook-ran; exit 1")
    close(episode)
    assert not (episode.root / ".git/hook-ran").exists()
    assert committed_last(episode) == [f"openspec/sessions/{records(episode)[0].name}"]
    assert [episode.git(*view) for view in views] == before
    assert episode.run("episode", "doctor").stderr == "No findings.\n"


def test_the_record_can_be_the_first_commit(repository):
    repository.run("episode", "start")
    facts, _ = close(repository)
    assert "head" not in facts and len(committed_last(repository)) == 1


def test_a_sparse_checkout_loses_no_file(episode):
    episode.git("sparse-checkout", "set", "--cone", "--sparse-index", "openspec")
    close(episode)
    assert len(committed_last(episode)) == 1 and episode.git("status", "--porcelain") == ""


def test_a_commit_that_arrives_meanwhile_is_kept(episode, monkeypatch):
    build, rivals = commit._build_commit, ["rival.py"]

    def build_while_another_commits(*arguments):
        built = build(*arguments)
        if rivals:
            episode.git("add", episode.write(rivals.pop(), ""))
            episode.git("commit", "-qm", "Rival")
        return built

    monkeypatch.setattr(commit, "_build_commit", build_while_another_commits)
    close(episode)
    assert episode.git("log", "--format=%s").splitlines()[:2] == [f"Record episode {episode.id}", "Rival"]
    assert len(committed_last(episode)) == 1 and episode.git("status", "--porcelain") == ""


@pytest.mark.parametrize("operation", ["merge", "rebase", "cherry-pick"])
def test_nothing_is_committed_into_an_operation_under_way(episode, operation):
    episode.git("branch", "other")
    for branch in ("other", "main"):
        episode.git("checkout", "-q", branch)
        episode.write("a.py", branch)
        episode.commit(branch)
    episode.call("git", operation, "other", code=1)
    assert_stays_uncommitted(episode, f"a {operation} is under way")


@pytest.mark.parametrize("lock", ["index.lock", "refs/heads/main.lock"])
def test_a_lock_is_respected(episode, lock):
    file = episode.write(f".git/{lock}", "")
    assert_stays_uncommitted(episode, lock)
    assert file.exists()


def test_without_an_identity(episode):
    episode.git("config", "--unset", "user.email")
    episode.git("config", "user.useConfigOnly", "true")
    assert_stays_uncommitted(episode, "no email was given")


def test_a_commit_that_must_be_signed_is_never_made_unsigned(episode):
    episode.git("config", "commit.gpgSign", "true")
    episode.git("config", "gpg.program", "false")
    assert_stays_uncommitted(episode, "gpg failed")


def test_on_a_detached_head(episode):
    episode.git("checkout", "-q", "--detach")
    assert_stays_uncommitted(episode, "HEAD is detached")


def test_an_ignored_folder_is_not_committed(episode):
    episode.write(".git/info/exclude", "sessions/\n")
    assert_stays_uncommitted(episode, "git is set to ignore it")


def test_where_git_has_gone_missing(episode, monkeypatch):
    episode.run("episode", "checkpoint", "Half done")
    monkeypatch.setenv("PATH", "")
    assert "not committed: git cannot be run" in episode.run("episode", "close").stderr
    assert "Half done" in parts(records(episode)[0])[1]
    assert records(episode)[0].name in episode.run("episode", "doctor", code=1).stdout


def test_without_a_repository(project):
    project.run("episode", "start")
    project.run("episode", "checkpoint", "Half done")
    facts, body = close(project)
    assert "commits" not in facts and "Git gave no answer" in body and "Half done" in body
    assert "there is no git repository" in project.run("episode", "doctor", code=1).stdout
    assert os.listdir(project.root) == ["openspec"]


def test_an_episode_outlives_git_init(project):
    project.run("episode", "start")
    project.init_git()
    close(project)
    assert len(committed_last(project)) == 1


def test_a_close_killed_at_any_step_is_finished_by_the_next_with_one_record(work):
    for step in count(1):
        work.run("episode", "start")
        work.run("episode", "checkpoint", f"Note {step}.")
        if not run_dying(work, step, "episode", "close"):
            break
        assert "D " not in work.git("status", "--porcelain")
        close(work)
        assert work.git("status", "--porcelain") == ""
    assert step > 10 and len(records(work)) == step == int(work.git("rev-list", "--count", "HEAD")) - 1
    notes = "".join(parts(record)[1] for record in records(work))
    assert all(notes.count(f"Note {number}.") == 1 for number in range(1, step + 1))


@pytest.mark.parametrize("writes", [0, 1])
def test_a_full_disk_leaves_the_episode_open(episode, monkeypatch, writes):
    episode.run("episode", "checkpoint", "Half done")
    with monkeypatch.context() as patch:
        fill_disk(patch, after=writes)
        assert "No space left" in episode.run("episode", "close", code=1).stderr
        assert "No space left" in episode.run("episode", "checkpoint", "More", code=1).stderr
    assert episode.git("status", "--porcelain") == "" and "- Half done\n\n" in close(episode)[1]


def test_commands_at_once_lose_no_note_and_write_one_record(episode):
    episode.run_at_once([("episode", "checkpoint")] * 4, stdins=[f"Note {n}" for n in range(4)])
    assert sorted(result.code for result in episode.run_at_once([("episode", "close")] * 2, code=None)) == [0, 1]
    (record,) = records(episode)
    assert all(f"Note {n}" in parts(record)[1] for n in range(4))


def test_a_damaged_state_is_named_and_kept(episode):
    state = episode.write(".git/whydocs/episode.json", "{")
    assert f"{state}: the open episode is damaged" in episode.run("episode", "start", code=1).stderr
    assert str(state) in episode.run("episode", "doctor", code=1).stdout and state.read_text() == "{"


def test_hooks_follow_one_session(work):
    event(work, "start", "one", source="startup")
    assert "still open" in event(work, "start", "one", source="resume").stdout
    work.write("a.py", "worked on")
    event(work, "close", "another")
    assert records(work) == []
    event(work, "close", "one", reason="logout")
    facts, body = parts(records(work)[0])
    assert (facts["worker"], facts["outcome"]) == ("claude-code", "closed") and "logout" not in body
    assert event(work, "close", "one").stderr == ""


def test_a_compaction_keeps_any_episode_and_a_new_session_recovers_it(episode):
    assert event(episode, "start", "one", source="compact").stdout == f"Episode {episode.id} is still open.\n"
    assert "was never closed" in event(episode, "start", "two", source="startup").stderr


def test_the_end_hook_finds_a_project_that_the_agent_has_left(episode, home, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", str(episode.root))
    event(Scratch(home), "close", "one", cwd=str(home))
    assert len(records(episode)) == 1


@pytest.fixture
def remote(episode, tmp_path):
    bare = Scratch(tmp_path / "remote.git")
    episode.git("init", "-q", "--bare", "-b", "main", bare.root)
    episode.write("whydocs.toml", "[session]\npush = true\n")
    episode.commit("Push records")
    episode.git("remote", "add", "origin", bare.root)
    episode.git("push", "-qu", "origin", "main")
    return bare


def assert_not_pushed(project, remote, cause):
    before = remote.git("for-each-ref")
    assert cause in project.run("episode", "close").stderr
    assert remote.git("for-each-ref") == before and records(project)[0].name in committed_last(project)[0]


def test_pushing_is_off_unless_configured(episode, remote):
    (episode.root / "whydocs.toml").unlink()
    assert_not_pushed(episode, remote, "committed as")


def test_a_push_goes_through_the_pre_push_hook(episode, remote):
    hook(episode, "pre-push", "touch .git/asked")
    assert "pushed to origin/main" in episode.run("episode", "close").stderr
    assert (
        remote.git("rev-parse", "main") == episode.git("rev-parse", "HEAD") and (episode.root / ".git/asked").exists()
    )


def test_the_pre_push_hook_may_refuse(episode, remote):
    hook(episode, "pre-push", "echo 'not ready' >&2; exit 1")
    assert_not_pushed(episode, remote, "not ready")


def test_only_a_fast_forward_is_pushed(episode, remote):
    episode.git("commit", "-q", "--amend", "-m", "Reworded")
    episode.git("config", "remote.origin.push", "+refs/heads/*:refs/heads/*")
    assert_not_pushed(episode, remote, "it would not be a fast-forward of origin/main")


def test_a_branch_is_never_created_nor_pushed_onto_the_one_it_tracks(episode, remote):
    episode.git("checkout", "-qb", "feat", "--track", "origin/main")
    assert_not_pushed(episode, remote, "origin/feat does not exist")


def test_a_remote_that_is_gone(episode, remote, tmp_path):
    episode.git("remote", "set-url", "origin", tmp_path / "gone.git")
    assert_not_pushed(episode, remote, "not pushed")


def test_the_end_hook_does_not_wait_for_the_push(episode, remote):
    hook(episode, "pre-push", "for _ in $(seq 300); do [ -e .git/go ] && exit 0; sleep 0.1; done; exit 1")
    episode.spawn("episode", "close", "--hook", stdin="{}")
    head = episode.git("rev-parse", "HEAD")
    assert remote.git("rev-parse", "main") != head
    episode.write(".git/go", "")
    deadline = time.monotonic() + 30
    while remote.git("rev-parse", "main") != head:
        assert time.monotonic() < deadline
        time.sleep(0.05)
