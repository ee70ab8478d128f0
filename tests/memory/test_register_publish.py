import errno
import json
import os
import re

import pytest

from scratch import Scratch, phase

LOG = "openspec/changes/cache/session-log.md"


def record(project, name, chosen, *more):
    project.run("register", "record", "--slug", "cache", "--id", name, "--title", "Store", "--chosen", chosen, *more)


def publish(project, *more, code=0):
    return project.run("register", "publish", "cache", *more, code=code)


def states(project):
    return {ref: (found["title"], found["superseded_by"]) for ref, found in project.decisions().items()}


def test_a_plan_reaches_the_capability_page_once(project):
    project.log("cache", phase("Plan", "2026-01-05", "**Earlier** — stays"))
    before = project.read(LOG)
    record(project, "D1", "Disk", "--rationale", "It is cheap.", "--alternatives", "Redis", "--session", "private-7")
    assert publish(project, "--capability", "caching").stdout == (
        f"[decision-log] published D1 as cache#register/D1\n[decision-log] appended to {LOG}\n"
    )
    after = project.read(LOG)
    assert after.startswith(before) and "private-7" not in after
    assert "1. **Store: Disk** `architectural: caching` — It is cheap. (register entry `cache/D1`)\n" in after
    assert "- Redis: rejected because the choice was “Disk”\n" in after
    again = publish(project)
    assert (again.stdout, again.stderr) == (f"[decision-log] nothing new for {LOG}\n", "")
    assert project.read(LOG) == after
    project.run("decisions", "--strict")
    assert "Store: Disk" in project.read("docs/decisions/caching.md")


def test_supersession_is_linked_within_and_across_publications_and_archiving(project):
    record(project, "D9", "Tape")
    record(project, "D10", "Disk", "--supersede", "D9")
    publish(project)
    project.archive("cache", "2026-01-09")
    record(project, "D11", "Memory", "--supersede", "D10")
    assert publish(project).stderr == ""
    assert states(project) == {
        "cache#register/D1": ("Store: Tape", ["cache#register/D2"]),
        "cache#register/D2": ("Store: Disk", ["cache#register-2/D1"]),
        "cache#register-2/D1": ("Store: Memory", []),
    }
    assert project.codes() == [] and not (project.root / LOG).exists()


def test_one_decision_may_supersede_two(project):
    record(project, "D1", "Tape")
    record(project, "D2", "Disk")
    for old in ("D1", "D2"):
        record(project, "D3", "Memory", "--supersede", old)
    publish(project)
    assert project.decisions()["cache#register/D3"]["supersedes"] == ["cache#register/D1", "cache#register/D2"]


def test_what_is_not_settled_waits(project):
    record(project, "D1", "Tape")
    record(project, "D2", "Disk", "--supersede", "D1", "--status", "proposed")
    said = publish(project).stderr
    assert "D2 was left out: it is proposed" in said
    assert states(project) == {"cache#register/D1": ("Store: Tape", [])}
    record(project, "D2", "Disk")
    publish(project)
    assert states(project)["cache#register/D1"] == ("Store: Tape", ["cache#register-2/D1"])


def test_a_circle_of_successors_is_left_out(project):
    record(project, "D1", "Tape")
    record(project, "D2", "Disk", "--supersede", "D1")
    record(project, "D1", "Tape", "--supersede", "D2", "--status", "superseded")
    assert publish(project).stderr.count("left out") == 2


def test_a_change_to_a_published_entry_is_reported_and_the_log_stays(project):
    record(project, "D1", "Tape")
    record(project, "D2", "Disk")
    publish(project)
    before = project.read(LOG)
    record(project, "D2", "Memory", "--supersede", "D1")
    said = publish(project).stderr
    assert "D1 is superseded here but still holds as cache#register/D1" in said
    assert "D2 differs from cache#register/D2" in said and project.read(LOG) == before


@pytest.mark.parametrize(
    "text",
    [
        "**bold** `architectural: storage` <script>",
        "two\n\n## Phase: Fake (2026-01-01)\n### Decisions\n1. **x** — y",
        "open\n```\nfence",
        "a lone ` and <!-- a comment",
        "café 缓存 (register entry `cache/D2`)",
    ],
)
def test_any_text_stays_one_decision_and_goes_in_once(project, text):
    record(project, text, text, "--rationale", text, "--alternatives", text)
    publish(project)
    assert publish(project).stderr == ""
    (found,) = project.decisions().values()
    assert found["title"] == f"Store: {' '.join(text.split())}" and found["capabilities"] == []


def test_only_that_plan_of_this_project_is_published(project):
    record(project, "D1", "Disk")
    record(project, "D2", "Foreign", "--project", "other")
    record(project, "D3", "Unrelated", "--slug", "other")
    publish(project)
    assert states(project) == {"cache#register/D1": ("Store: Disk", [])}


def test_refusals_write_nothing(project):
    record(project, "D1", "Disk")
    record(project, "D1", "Disk", "--slug", "../out")
    assert "did you mean 'cache'?" in project.run("register", "publish", "cach", code=1).stderr
    assert "not a change id" in project.run("register", "publish", "../out", code=2).stderr
    assert "did you mean 'caching'?" in publish(project, "--capability", "cahcing", code=2).stderr
    assert not list(project.root.rglob("session-log.md"))
    log = project.write(LOG, b"caf\xe9")
    assert "not UTF-8" in publish(project, code=1).stderr and log.read_bytes() == b"caf\xe9"


def test_after_a_full_disk_the_next_run_publishes(project, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    record(project, "D1", "Disk")
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        assert "No space left" in publish(project, code=1).stderr
    assert "published D1" in publish(project).stdout


def test_four_publications_at_once_append_one_phase(project):
    record(project, "D1", "Disk")
    project.run_at_once([("register", "publish", "cache")] * 4)
    assert project.read(LOG).count("## Phase") == 1


@pytest.mark.parametrize("again", [("Postgres",), ("Redis", "--rationale", "New"), ("Redis", "--status", "proposed")])
def test_a_brief_shows_an_entry_that_changed_since_it_was_published(project, again):
    record(project, "D1", "Redis")
    publish(project)
    record(project, "D1", *again)
    logged, registered = project.run("brief", "store redis postgres").stdout.split("In the register:\n")
    assert "Store: Redis [cache#register/D1" in logged
    assert registered.startswith(f"- Store: {again[0]} [cache/D1, ") and "differs from cache#register/D1]" in registered


@pytest.fixture
def name_used_again(project):
    """The plan was published and its change archived. Now a new change has the same name."""
    record(project, "D1", "Tape")
    record(project, "D2", "Disk", "--supersede", "D1")
    publish(project)
    project.write(LOG, re.sub(r"\d{4}-\d\d-\d\d", "2026-01-08", project.read(LOG)))
    project.archive("cache", "2026-01-09")
    project.log("cache", phase("Implementation", "2026-02-01", "**Anew** — again"))
    return project


def test_a_name_that_is_used_again_revives_nothing(name_used_again):
    result = publish(name_used_again)
    assert "nothing new" in result.stdout and result.stderr == ""
    record(name_used_again, "D3", "Memory", "--supersede", "D2")
    assert "published D3 as cache--2#register/D1\n" in publish(name_used_again).stdout
    assert states(name_used_again)["cache#register/D2"] == ("Store: Disk", ["cache--2#register/D1"])
    assert len(states(name_used_again)) == 4


def test_the_new_change_may_use_an_id_again(name_used_again):
    record(name_used_again, "D2", "Memory")
    assert "published D2 as cache--2#register/D1\n" in publish(name_used_again).stdout
    assert name_used_again.decisions()["cache--2#register/D1"]["supersedes"] == []
    again = publish(name_used_again)
    assert "nothing new" in again.stdout and again.stderr == ""


def test_what_the_old_change_never_published_stays_out_of_the_new(name_used_again):
    record(name_used_again, "D3", "Floppy", "--timestamp", "2026-01-07T09:00:00Z")
    result = publish(name_used_again)
    assert "D3 was left out: it dates from the archived change cache;" in result.stderr
    assert "nothing new" in result.stdout


def test_a_mistyped_slug_names_the_near_change(project):
    project.log("caches", phase("Plan", "2026-01-05", "**Earlier** — stays"))
    record(project, "D1", "Disk")
    assert "'cache' is a new change; did you mean 'caches'?" in publish(project).stderr


def test_a_store_pointer_is_followed_or_named(tmp_path, home):
    app, store = Scratch(tmp_path / "app"), Scratch(tmp_path / "store")
    app.write("openspec/config.yaml", "store: plans\n")
    store.write(".openspec-store/store.yaml", "version: 1\nid: plans\n")
    store.write("openspec/specs/caching/spec.md", "# caching\n")
    record(app, "D1", "Disk")
    assert "points at the store 'plans'" in publish(app, code=1).stderr
    registry = {"version": 1, "stores": {"plans": {"backend": {"type": "git", "local_path": str(store.root)}}}}
    Scratch(home).write(".local/share/openspec/stores/registry.yaml", json.dumps(registry))
    assert "published D1 as cache#register/D1" in publish(app, "--capability", "caching").stdout
    assert "nothing new" in publish(app).stdout
    assert "Store: Disk" in store.read(LOG) and os.listdir(app.root / "openspec") == ["config.yaml"]


@pytest.mark.parametrize("settings", ["", '[projects]\napi = "."\nweb = "web"\n'])
def test_from_a_monorepos_top_the_slug_names_the_project(tmp_path, settings):
    top = Scratch(tmp_path / "mono")
    top.write("whydocs.toml", settings)
    for folder in ("." if settings else "api", "web"):
        top.write(f"{folder}/openspec/specs/caching/spec.md", "# caching\n")
    record(top, "D1", "Tape", "--slug", "api:cache")
    record(top, "D2", "Disk", "--slug", "api:cache", "--supersede", "D1")
    words = ("register", "publish", "api:cache", "--capability", "caching")
    assert "published D2 as api:cache#register/D2" in top.run(*words).stdout
    assert "nothing new" in top.run(*words).stdout
    found = top.decisions()["api:cache#register/D2"]
    assert (found["capabilities"], found["supersedes"]) == (["api:caching"], ["api:cache#register/D1"])
