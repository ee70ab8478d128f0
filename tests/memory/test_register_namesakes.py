"""Two repositories whose folders have the same name share the database, and not their registers."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from scratch import Scratch
from whydocs.memory.database import database_path


def make_repository(folder):
    repository = Scratch(folder)
    repository.write("openspec/specs/caching/spec.md", f"# caching in {folder}\n")
    repository.init_git()
    repository.commit("First")
    return repository


@pytest.fixture
def ours(tmp_path):
    return make_repository(tmp_path / "work/app")


@pytest.fixture
def theirs(tmp_path):
    return make_repository(tmp_path / "client/app")


def record(repository, name, chosen, *more, slug="cache", code=0):
    words = ("--slug", slug, "--id", name, "--title", "Store", "--chosen", chosen, *more)
    return repository.run("register", "record", *words, code=code)


def choices(repository, *more, slug="cache"):
    lines = repository.run("register", "show", slug, *more).stdout.splitlines()
    return [line.removeprefix("Chosen: ") for line in lines if line.startswith("Chosen: ")]


def record_as_the_scripts_do(repository, name, chosen):
    repository.run("transcripts", "init")
    with closing(sqlite3.connect(database_path())) as database, database:
        columns = "project, slug, decision_id, title, chosen, timestamp"
        database.execute(f"INSERT INTO decisions ({columns}) VALUES ('app', 'cache', ?, 'S', ?, 't')", (name, chosen))


def test_each_keeps_and_publishes_its_own(ours, theirs):
    assert "recorded app/cache/D1" in record(ours, "D1", "Disk").stdout
    assert "recorded app~2/cache/D1" in record(theirs, "D1", "Secret sauce").stdout
    record(theirs, "D2", "Ketchup", "--supersede", "D1")
    assert (choices(ours), choices(theirs)) == (["Disk"], ["Secret sauce", "Ketchup"])
    assert "superseded" not in ours.run("register", "list").stdout
    for repository, titles in ((ours, ["Store: Disk"]), (theirs, ["Store: Secret sauce", "Store: Ketchup"])):
        assert repository.run("register", "publish", "cache").stderr == ""
        assert [found["title"] for found in repository.decisions().values()] == titles


@pytest.mark.parametrize("flag", [(), ("--project", "app")])
def test_the_others_plan_is_out_of_reach(ours, theirs, flag):
    record(theirs, "D1", "Secret sauce", *flag)
    for words in (("list",), ("search", "sauce"), ("show", "cache")):
        assert ours.run("register", *words, *flag).stdout == ""
    assert "has no plan 'cache'" in ours.run("register", "publish", "cache", *flag, code=1).stderr
    record(ours, "D2", "Disk", "--supersede", "D1", *flag, code=9)
    assert "[accepted]" in theirs.run("register", "show", "cache").stdout


def test_a_plan_keeps_the_plain_name_while_its_slug_is_free(ours, theirs):
    record(ours, "D1", "Disk")
    assert "recorded app/queue/D1" in record(theirs, "D1", "Kafka", slug="queue").stdout
    assert choices(ours, slug="queue") == []


def test_folders_outside_git_are_told_apart(tmp_path):
    one, two = (Scratch(tmp_path / name / "app") for name in ("one", "two"))
    for folder, chosen in ((one, "Disk"), (two, "Tape")):
        folder.write("openspec/config.yaml", "")
        record(folder, "D1", chosen)
    assert (choices(one), choices(two)) == (["Disk"], ["Tape"])


def test_two_clones_of_one_remote_share_a_register(ours, theirs):
    ours.git("remote", "add", "origin", "https://me:hunter2@example.com/team/App.git")
    theirs.git("remote", "add", "origin", "git@example.com:team/app")
    record(ours, "D1", "Disk")
    assert choices(theirs) == ["Disk"] and b"hunter2" not in database_path().read_bytes()


def test_a_project_that_began_as_a_copy_is_another(ours, tmp_path):
    record(ours, "D1", "Disk")
    assert choices(Scratch(shutil.copytree(ours.root, tmp_path / "copy/app"))) == []


def test_a_moved_repository_is_known_again(ours, tmp_path):
    record(ours, "D1", "Disk")
    ours.root.parent.rename(tmp_path / "moved")
    assert choices(Scratch(tmp_path / "moved/app")) == ["Disk"]


def test_a_new_remote_and_a_reworded_first_commit_lose_nothing(ours):
    ours.git("remote", "add", "origin", "https://example.com/old/app")
    record(ours, "D1", "Disk")
    ours.git("remote", "set-url", "origin", "https://example.com/new/app")
    ours.git("commit", "-q", "--amend", "-m", "Reworded")
    assert choices(ours) == ["Disk"]


def test_where_git_is_missing_the_folder_decides(ours, monkeypatch):
    record(ours, "D1", "Disk")
    monkeypatch.setenv("PATH", "")
    assert choices(ours) == ["Disk"]


def test_another_repository_in_the_same_folder_starts_empty_and_can_take_the_rows_over(ours, theirs):
    record(ours, "D1", "Disk")
    ours.root.rename(ours.root.with_name("old"))
    newcomer = Scratch(theirs.root.rename(ours.root))
    assert "add --project app" in newcomer.run("register", "show", "cache").stderr
    assert choices(newcomer) == [] and choices(newcomer, "--project", "app") == ["Disk"]
    newcomer.run("register", "publish", "cache", "--project", "app")
    assert choices(newcomer) == ["Disk"]


def test_a_worktree_that_is_named_like_another_repository_does_not_get_its_rows(ours, tmp_path):
    record(ours, "D1", "Disk")
    record_as_the_scripts_do(ours, "D2", "Tape")
    shop = make_repository(tmp_path / "shop")
    shop.git("worktree", "add", "-q", ".claude/worktrees/app")
    worktree = Scratch(shop.root / ".claude/worktrees/app")
    assert choices(worktree) == []
    assert "recorded shop/cache/D1" in record(worktree, "D1", "Memory").stdout


def test_rows_without_an_owner_wait_for_the_users_word_though_no_namesake_is_known(ours):
    record_as_the_scripts_do(ours, "D1", "Disk")
    assert "publish with --project app" in ours.run("register", "publish", "cache", code=1).stderr
    assert ours.decisions() == {}
    assert "published D1" in ours.run("register", "publish", "cache", "--project", "app").stdout
    assert "nothing new" in ours.run("register", "publish", "cache").stdout


def test_beside_a_namesake_they_are_published_only_on_the_users_word(ours, theirs):
    record_as_the_scripts_do(ours, "D1", "Disk")
    assert choices(theirs) == choices(ours) == ["Disk"]
    for repository in (ours, theirs):
        assert "publish with --project app" in repository.run("register", "publish", "cache", code=1).stderr
        assert repository.decisions() == {}
    assert ours.run("register", "publish", "cache", "--project", "app").stderr == ""
    assert (choices(ours), choices(theirs)) == (["Disk"], [])


def test_a_later_namesake_does_not_overwrite_them(ours, theirs):
    record_as_the_scripts_do(ours, "D1", "Disk")
    assert choices(ours) == ["Disk"]
    record(theirs, "D1", "Tape")
    record(ours, "D2", "Memory", "--supersede", "D1")
    assert (choices(ours), choices(theirs)) == (["Disk", "Memory"], ["Tape"])


def test_a_row_that_the_scripts_add_to_our_plan_is_in_doubt_too(ours, theirs):
    record(ours, "D1", "Disk")
    assert choices(theirs) == []
    record_as_the_scripts_do(theirs, "D2", "Secret sauce")
    assert "recorded D2" in ours.run("register", "publish", "cache", code=1).stderr
    assert choices(theirs, "--project", "app") == ["Secret sauce"]


@pytest.mark.parametrize("older", [True, False])
def test_a_read_only_database_can_be_read(ours, monkeypatch, older):
    record_as_the_scripts_do(ours, "D1", "Disk")
    connect = sqlite3.connect
    if older:
        with closing(connect(database_path())) as database:
            database.executescript("DROP TABLE whydocs_owners; DROP TABLE whydocs_checkouts")
    monkeypatch.setattr(sqlite3, "connect", lambda path, **more: connect(f"{path.as_uri()}?mode=ro", uri=True, **more))
    assert choices(ours) == ["Disk"]
