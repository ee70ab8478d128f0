"""An episode's decisions: their links, what they may reverse, and the pages that show them."""

import shutil
from itertools import count

import pytest
from continuity_helpers import close, records, run_dying

from scratch import Scratch, phase

PAGE = "docs/decisions/caching.md"
TAGGED = "`architectural: caching`"


@pytest.fixture
def history(episode):
    decisions = [f"**{title}** {TAGGED} — why" for title in ("Keep forever", "Key by path", "One file", "No limit")]
    episode.log("old", phase("Plan", "2026-01-01", *decisions))
    episode.commit("Plan the cache")
    return episode


@pytest.fixture
def pages(history):
    """The decision pages are committed, and the episode has a decision that belongs on one."""
    history.run("decisions")
    history.commit("Add the pages")
    history.run("episode", "decide", "Expire daily", "--capability", "caching", "--supersedes", "old#D1")
    return history


def assert_a_clone_passes(project, tmp_path, folder="."):
    clone = tmp_path / "clone"
    shutil.rmtree(clone, ignore_errors=True)
    project.git("clone", "-q", ".", clone)
    Scratch(clone / folder).run("decisions", "--strict", "--check")


def test_one_decision_supersedes_and_amends_several(history):
    flags = ("--supersedes", "old#D1", "--supersedes", "old#D2", "--amends", "old#D3", "--amends", "old#plan/D4")
    ref = history.run("episode", "decide", "Rebuild the cache", *flags).stdout.strip()
    close(history)
    found = history.decisions()
    assert (found[ref]["supersedes"], found[ref]["amends"]) == (
        ["old#plan/D1", "old#plan/D2"],
        ["old#plan/D3", "old#plan/D4"],
    )
    standings = [found[f"old#plan/D{number}"]["standing"] for number in (1, 2, 3, 4)]
    assert standings == ["superseded", "superseded", "amended", "amended"] and history.codes() == []


def test_an_amends_tag_in_the_text_stays_one(history):
    ref = history.run("episode", "decide", "**Two files** `amends: old#D3` — one grew large").stdout.strip()
    close(history)
    assert history.decisions()["old#plan/D3"]["amended_by"] == [ref]


@pytest.mark.parametrize(
    ("flags", "cause"),
    [
        (("--amends", "old#D9"), "has no such decision"),
        (("--amends", "old#D1", "--supersedes", "old#plan/D1"), "cannot both supersede and amend old#plan/D1"),
    ],
)
def test_a_bad_link_is_refused(history, flags, cause):
    assert cause in history.run("episode", "decide", "Expire", *flags, code=1).stderr


def test_a_decision_cannot_come_to_supersede_itself_or_a_later_one(history):
    first, second = (history.run("episode", "decide", title).stdout.strip() for title in ("A", "B"))
    for target in (first, second):
        history.run("episode", "decide", "A", "--supersedes", target, code=1)


def test_a_likely_reversal_is_named_and_the_link_can_be_added_at_once(episode):
    old = "**Keep the session cache in `RedisStore`** — `RedisStore` is shared by all workers"
    episode.log("add-redis-cache", phase("Plan", "2026-01-01", old, "**Log as JSON** — easy to parse"))
    episode.log("add-billing", phase("Plan", "2026-01-02", "**Bill monthly** — fewer invoices"))
    why = "add-redis-cache chose it, but `RedisStore` is no longer shared by workers"
    words = ("episode", "decide", "Keep the session cache on disk instead of in `RedisStore`")
    result = episode.run(*words, "--why", why)
    ref = f"{episode.id}#episode/D1"
    assert result.stdout == f"{ref}\n"
    assert f"{ref} may reverse add-redis-cache#plan/D1" in result.stderr and "repeat this command" in result.stderr
    again = episode.run(*words, "--supersedes", "add-redis-cache#D1")
    assert (again.stdout, again.stderr) == (f"{ref}\n", "")
    assert episode.run("episode", "decide", "Translate the footer").stderr == ""
    close(episode)
    found = episode.decisions()[ref]
    assert (found["supersedes"], found["rationale"]) == (["add-redis-cache#plan/D1"], why)


def test_committed_pages_are_renewed_in_a_second_commit(pages, tmp_path):
    assert "renewed the decision pages" in pages.run("episode", "close").stderr
    assert pages.git("show", "--name-only", "--format=", "HEAD~") == f"openspec/sessions/{records(pages)[0].name}"
    assert pages.git("show", "--name-only", "--format=") == PAGE
    assert pages.git("status", "--porcelain") == "" and "Expire daily" in pages.read(PAGE)
    assert_a_clone_passes(pages, tmp_path)


def test_that_commit_holds_nothing_that_is_uncommitted(pages, tmp_path):
    pages.log("draft", phase("Plan", "2026-02-01", f"**Unready idea** {TAGGED} — secret"))
    pages.git("add", "openspec/changes/draft")
    pages.run("mark", "old#D2", "--retired")
    pages.write("whydocs.toml", 'exclude = ["old"]\n')
    before = pages.git("status", "--porcelain")
    close(pages)
    committed = pages.git("show", f"HEAD:{PAGE}")
    assert "Expire daily" in committed and "Unready idea" not in committed
    assert pages.git("status", "--porcelain") == before
    assert_a_clone_passes(pages, tmp_path)


@pytest.mark.parametrize("staged", [False, True])
def test_a_page_that_the_user_has_renewed_stays_as_it_is(pages, tmp_path, staged):
    pages.log("draft", phase("Plan", "2026-02-01", f"**Unready idea** {TAGGED} — secret"))
    pages.run("decisions")
    if staged:
        pages.git("add", PAGE)
    before = pages.read(PAGE)
    assert f"your uncommitted {PAGE} stays as it is" in pages.run("episode", "close").stderr
    assert pages.read(PAGE) == before and ("Unready idea" in pages.git("show", f":{PAGE}")) == staged
    assert_a_clone_passes(pages, tmp_path)


def test_a_new_capability_gets_its_page(pages, tmp_path):
    pages.run("episode", "decide", "Store as rows", "--capability", "storage")
    close(pages)
    assert "Store as rows" in pages.read("docs/decisions/storage.md") and pages.git("status", "--porcelain") == ""
    assert_a_clone_passes(pages, tmp_path)


def test_where_no_page_is_committed_there_is_one_commit(history):
    history.write("docs/decisions/README.md", "# By hand\n")
    history.commit("Describe the folder")
    history.run("decisions")
    history.run("episode", "decide", "Expire daily", "--capability", "caching")
    close(history)
    assert history.git("log", "-1", "--format=%s") == f"Record episode {history.id}"


def test_pages_that_cannot_be_made_cost_no_record(pages):
    pages.write("openspec/changes/bad/session-log.md", b"caf\xe9")
    pages.commit("Add a broken log")
    said = pages.run("episode", "close").stderr
    assert "committed as" in said and "were not renewed" in said and "not UTF-8" in said


def test_both_commits_are_pushed(pages, tmp_path):
    pages.write("whydocs.toml", "[session]\npush = true\n")
    pages.git("clone", "-q", "--bare", ".", tmp_path / "remote.git")
    pages.git("remote", "add", "origin", tmp_path / "remote.git")
    close(pages)
    assert pages.git("ls-remote", "origin", "main").startswith(pages.git("rev-parse", "HEAD"))


def test_a_close_killed_while_it_renews_is_finished_by_the_next(pages, tmp_path):
    for step in count(25, 4):
        copy = Scratch(shutil.copytree(pages.root, tmp_path / str(step)))
        if not run_dying(copy, step, "episode", "close"):
            break
        copy.run("episode", "close", code=None)
        assert copy.git("status", "--porcelain") == "" and "Expire daily" in copy.git("show", f"HEAD:{PAGE}")
    assert step > 33


def test_a_draft_that_a_killed_close_left_among_the_pages_is_removed(pages):
    pages.write("docs/decisions/.whydocs-0123456789ab.tmp", "half a pa")
    close(pages)
    assert pages.git("status", "--porcelain") == ""


def test_in_a_monorepo_a_linked_projects_pages_are_renewed_too(tmp_path):
    top = Scratch(tmp_path / "mono")
    for name in ("api", "web"):
        top.write(f"{name}/openspec/specs/caching/spec.md", "# caching\n")
        Scratch(top.root / name).log("old", phase("Plan", "2026-01-01", f"**Keep in {name}** {TAGGED} — why"))
    top.init_git()
    assert "run this inside one, such as api, web" in top.run("episode", "start", code=2).stderr
    api = Scratch(top.root / "api")
    for folder in (".", "api", "web"):
        Scratch(top.root / folder).run("decisions")
    top.commit("Start")
    api.run("episode", "start")
    api.run("episode", "decide", "Expire daily", "--capability", "caching", "--supersedes", "web:old#D1")
    assert "renewed the decision pages" in api.run("episode", "close").stderr
    assert top.run("episode", "doctor").stdout == ""
    for folder in (".", "api", "web"):
        assert_a_clone_passes(top, tmp_path, folder)


def test_a_repository_with_only_adrs_gets_no_openspec_folder(tmp_path):
    top = Scratch(tmp_path / "adrs")
    top.write("docs/adr/0001-cache.md", "# 1. Cache in memory\n\n## Status\n\nAccepted\n\n## Decision\n\nWe do.\n")
    top.init_git()
    assert "[session] directory" in top.run("episode", "start", code=2).stderr
    top.write("whydocs.toml", '[session]\ndirectory = "docs/episodes"\n')
    top.run("episode", "start")
    ref = top.run("episode", "decide", "Cache on disk", "--supersedes", "ADR-1").stdout.strip()
    close(top)
    assert top.decisions()["docs/adr/0001-cache#adr/D1"]["superseded_by"] == [ref]
    assert not (top.root / "openspec").exists()


def test_an_episode_leaves_a_store_pointer_working(work):
    shutil.rmtree(work.root / "openspec/specs")
    work.write("openspec/config.yaml", "store: plans\n")
    work.run("episode", "start")
    assert "not compared with earlier decisions" in work.run("episode", "decide", "Expire daily").stderr
    assert "store 'plans'" in work.run("episode", "decide", "Key by path", "--capability", "caching", code=1).stderr
    close(work)
    assert sorted(path.name for path in (work.root / "openspec").iterdir()) == ["config.yaml", "sessions"]


def test_a_link_to_a_later_decision_gets_a_caution(history):
    history.log("future", phase("Plan", "2999-01-01", "**Shard** — why"))
    result = history.run("episode", "decide", "Expire", "--supersedes", "future#D1", "--amends", "old#D1")
    assert result.stderr.count("caution: ") == 1 and "is older than future#plan/D1 (2999-01-01)" in result.stderr
