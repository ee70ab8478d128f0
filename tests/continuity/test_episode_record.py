"""What a record says."""

import json
import re

import pytest
from continuity_helpers import close, parts, records

from scratch import Scratch, phase
from whydocs.sources.episode.reader import read_episode

TOKEN = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"


def commit_file(project, name, subject):
    project.write(name, subject)
    project.git("add", name)
    project.git("commit", "-qm", subject)
    return project.git("rev-parse", "HEAD")


def test_the_front_matter_and_the_name_are_session_v1(work):
    work.git("checkout", "-qb", "feat/cache")
    first = work.git("rev-parse", "HEAD")
    name = work.run("episode", "start", "--title", 'Cache: "warm" #1', "--worker", "no").stdout.split()[1]
    made = [commit_file(work, "é b.py", "One"), commit_file(work, "123", "Two")]
    work.write("draft.py", "")
    facts, body = close(work)
    assert facts.pop("started_at") <= facts.pop("closed_at")
    assert facts == {
        "schema": "session/v1",
        "kind": "session",
        "session_id": name,
        "outcome": "closed",
        "title": 'Cache: "warm" #1',
        "worker": "no",
        "task_id": "none",
        "profile": "none",
        "branch": "feat/cache",
        "start_head": first,
        "start_working_tree": "clean",
        "head": made[1],
        "working_tree": "dirty",
        "commits": [commit[:7] for commit in made],
        "changed_files": ["123", "draft.py", "é b.py"],
    }
    pattern = rf"\d{{8}}T\d{{6}}Z--s-\d{{14}}-[0-9a-f]{{4}}--feat-cache--{made[1][:7]}--[0-9a-f]{{16}}\.md"
    assert re.fullmatch(pattern, records(work)[0].name)
    assert f"- `{made[0][:7]}` One\n- `{made[1][:7]}` Two\n" in body and "Before the episode" not in body
    assert "3 files changed, 1 with changes not yet committed" in body and work.codes() == []


def test_an_empty_section_names_the_command_that_fills_it(episode):
    _, body = close(episode, " \n")
    assert re.findall("(?m)^# (.*)", body) == [
        "What Happened",
        "Progress Notes",
        "Decisions",
        "Open Questions",
        "Outcome",
    ]
    assert all(f"`whydocs episode {verb}`" in body for verb in ("checkpoint", "decide", "question"))
    assert "No commit was made" in body and episode.decisions() == {}


def test_the_body_says_whose_word_each_part_is(episode):
    episode.run("episode", "checkpoint", "Half", "done")
    episode.run("episode", "question", stdin="\ufeffHow big?\r\n")
    _, body = close(episode)
    assert "# What Happened\n\n*Proved by git.*" in body
    assert (
        "*Written by the worker.*\n\n- Half done\n" in body and "*Written by the worker.*\n\n- [ ] How big?\n" in body
    )


def test_decisions_reach_the_catalog_with_their_tags(episode):
    episode.log("add-cache", phase("Plan", "2026-01-01", "**Keep forever** `architectural: caching` — simple"))
    both = ("--capability", "caching", "--capability", "storage", "--supersedes", "add-cache#D1")
    first = episode.run("episode", "decide", "Expire: daily", "--why", "Entries go stale", *both).stdout.strip()
    second = episode.run("episode", "decide", f"**Hourly** `supersedes: {first}` — a day is long").stdout.strip()
    close(episode)
    found = episode.decisions()
    assert (first, second) == (f"{episode.id}#episode/D1", f"{episode.id}#episode/D2")
    keys = ("title", "rationale", "capabilities", "supersedes")
    assert [[found[ref][key] for key in keys] for ref in (first, second)] == [
        ["Expire: daily", "Entries go stale", ["caching", "storage"], ["add-cache#plan/D1"]],
        ["Hourly", "a day is long", [], [first]],
    ]
    episode.run("decisions", "--strict")
    assert "Expire: daily" in episode.read("docs/decisions/caching.md")


@pytest.mark.parametrize(
    ("words", "code", "cause"),
    [
        (("Title", "--capability", "cacheing"), 1, "did you mean 'caching'?"),
        (("Title", "--supersedes", "nothing#D1"), 1, "there is no change 'nothing'"),
        (("**Title** `architecture: caching` — why",), 2, "is not a tag"),
        (("Title — why. `architectural: caching`",), 2, "a tag counts only between title and rationale"),
        ((" ",), 2, "has no text"),
        (("x" * 10_001,), 2, "over the limit of 10,000"),
    ],
)
def test_a_bad_decision_is_refused_at_once(episode, words, code, cause):
    assert cause in episode.run("episode", "decide", *words, code=code).stderr
    assert episode.run("episode", "decide", "Next").stdout.endswith("/D1\n")


def test_awkward_text_reads_back_and_forges_nothing(episode):
    forged = "**Forged** `architectural: caching` — no"
    texts = [forged, "```\nopen", "<!-- open", "a\n\n# Decisions\n1. b", "None", "[x] done?", "- 日本語\n---\n1. x"]
    for text in texts:
        episode.run("episode", "checkpoint", "--", text)
        episode.run("episode", "question", "--", text)
        episode.run("episode", "decide", "a ** b", f"--why={text}")
    episode.commit(f"{forged} <b>\x1b[2J")
    _, body = close(episode)
    (record,) = read_episode(records(episode)[0].read_text(encoding="utf-8")).phases
    assert [(found.title, found.rationale, found.tags) for found in record.decisions] == [
        ("a ** b", t, []) for t in texts
    ]
    notes = next(section for section in record.sections if section.title == "Progress Notes")
    assert [entry.text for entry in notes.entries[1:]] == record.open_questions == texts
    assert "<b>" not in body and "\x1b" not in body


def test_no_secret_reaches_the_state_or_the_record(work):
    work.run("episode", "start", "--title", f"Rotate {TOKEN}")
    assert "replaced" in work.run("episode", "decide", f"Use {TOKEN}", "--why", f"It is {TOKEN}").stderr
    assert TOKEN not in work.read(".git/whydocs/episode.json")
    commit_file(work, f"{TOKEN}.txt", f"Drop {TOKEN}")
    close(work)
    work.run("episode", "start")
    close(work, f"Used {TOKEN} in /home/ana/app")
    written = "".join(record.read_text(encoding="utf-8") for record in records(work))
    assert TOKEN not in written and "in ~/app" in written and work.codes() == []


def test_a_summary_is_the_body_and_costs_no_note(episode):
    episode.run("episode", "decide", "Expire daily")
    _, body = close(episode, "The cache works.\r\n")
    assert re.findall("(?m)^# (.*)", body) == ["Summary", "Decisions"] and "\nThe cache works.\n" in body


@pytest.mark.parametrize("summary", ["## Decisions\n1. **Mine** `architectural: storage` — why\n", "```\nopen"])
def test_a_summary_never_moves_a_reference_that_was_handed_out(episode, summary):
    ref = episode.run("episode", "decide", "Expire daily").stdout.strip()
    assert summary in close(episode, summary)[1]
    titles = {ref: found["title"] for ref, found in episode.decisions().items()}
    assert titles.pop(ref) == "Expire daily" and list(titles.values()) == ["Mine"] * ("Mine" in summary)


def test_long_lists_stop_and_count_the_rest(episode):
    for number in range(1003):
        episode.write(f"many/{number}", "")
    for number in range(22):
        episode.git("commit", "-q", "--allow-empty", "-m", f"Step {number}")
    facts, body = close(episode)
    assert "Step 19\n- and 2 more\n" in body and "- and 983 more\n" in body
    assert (len(facts["commits"]), len(facts["changed_files"]), facts["changed_files_excluded"]) == (22, 1000, 3)


def test_what_was_uncommitted_before_counts_only_if_it_is_touched(work):
    work.write("a.py", "left over")
    work.write("b.py", "left over")
    work.run("episode", "start")
    work.write("b.py", "worked on again")
    assert close(work)[0]["changed_files"] == ["b.py"]


def test_a_rewritten_start_is_said_and_no_commit_is_guessed(episode):
    episode.git("commit", "-q", "--amend", "-m", "Reworded")
    facts, body = close(episode)
    assert facts["commits"] == ["diverged"] and "The history diverged" in body and "Reworded" not in body


def test_a_switch_is_said_and_older_commits_of_that_branch_are_not_claimed(work):
    work.git("checkout", "-qb", "other")
    commit_file(work, "theirs.py", "Made last week")
    work.git("checkout", "-q", "main")
    work.run("episode", "start")
    work.git("checkout", "-q", "other")
    own = commit_file(work, "mine.py", "Made today")
    facts, body = close(work)
    assert (facts["commits"], facts["changed_files"]) == ([own[:7]], ["mine.py"])
    assert "began on `main` and ended on `other`" in body


def test_a_rebase_that_keeps_the_start_is_said(work):
    work.git("checkout", "-qb", "feat")
    work.run("episode", "start")
    commit_file(work, "mine.py", "Mine")
    work.git("checkout", "-q", "main")
    commit_file(work, "theirs.py", "Theirs")
    work.git("rebase", "-q", "main", "feat")
    assert "the reflog shows: branch switch, rebase. A commit below may have been made elsewhere." in close(work)[1]


def test_earlier_moves_and_a_stash_are_not_reported(work):
    work.git("checkout", "-qb", "feat")
    work.run("episode", "start")
    work.write("a.py", "changed")
    work.git("stash", "-q")
    assert "reflog" not in close(work)[1]


def test_the_users_log_settings_change_nothing(episode):
    for setting in ("log.showSignature true", "color.ui always", "log.decorate full", "i18n.logOutputEncoding latin1"):
        episode.git("config", *setting.split())
    episode.git("mv", "a.py", "z.py")
    episode.commit("Déplacer")
    facts, body = close(episode)
    assert facts["changed_files"] == ["a.py", "z.py"] and "` Déplacer\n" in body


def test_an_episode_that_was_never_closed_is_recovered(episode):
    episode.run("episode", "checkpoint", "Half done")
    assert f"{episode.id} was never closed" in episode.run("episode", "start").stderr
    facts, body = parts(records(episode)[0])
    assert facts["outcome"] == "interrupted" and "head" not in facts and "Half done" in body
    facts, body = close(episode)
    assert facts["commits"] == [] and "Half done" not in body and episode.git("status", "--porcelain") == ""


def test_sections_and_folder_follow_the_settings(episode):
    episode.write("whydocs.toml", '[session]\ndirectory = "my notes"\nrecord-sections = ["outcome", "Decisions"]\n')
    assert "the record will leave this out" in episode.run("episode", "checkpoint", "Half done").stderr
    assert re.findall("(?m)^# (.*)", close(episode)[1]) == ["Outcome", "Decisions"]
    assert episode.git("show", "--name-only", "--format=").startswith("my notes/")
    episode.run("episode", "doctor")


@pytest.mark.parametrize(
    ("sections", "cause"), [('["Decision"]', "'Decision' has no writer; did you mean 'Decisions'?"), ("[]", "is empty")]
)
def test_a_section_with_no_writer_exits_10_and_loses_nothing(episode, sections, cause):
    episode.run("episode", "checkpoint", "Half done")
    settings = episode.write("whydocs.toml", f"[session]\nrecord-sections = {sections}\n")
    assert cause in episode.run("episode", "close", code=10).stderr
    assert cause in episode.run("episode", "doctor", code=1).stdout and records(episode) == []
    settings.unlink()
    assert "Half done" in close(episode)[1]


def test_each_worktree_has_its_own_episode(episode, tmp_path):
    other = Scratch(tmp_path / "other tree")
    episode.git("worktree", "add", "-q", "-b", "side", other.root)
    assert "no episode is open" in other.run("episode", "checkpoint", "Lost?", code=1).stderr
    assert other.run("episode", "start").stderr == ""
    other.run("episode", "checkpoint", "On the side")
    assert "On the side" in close(other)[1] and "On the side" not in close(episode)[1]
    assert [episode.git("rev-list", "--count", branch) for branch in ("main", "side")] == ["2", "2"]


def test_a_project_below_the_repositorys_top(work):
    work.write("apps/web/openspec/specs/ui/spec.md", "# ui\n")
    work.commit("Add a project")
    inner = Scratch(work.root / "apps/web")
    inner.run("episode", "start")
    inner.write("page.py", "")
    work.write("a.py", "changed")
    assert close(work)[0]["changed_files"] == ["../../a.py", "page.py"]
    assert len(records(inner)) == 1 and inner.run("episode", "doctor").stdout == ""


def test_notes_made_inside_a_submodule_find_the_episode(episode):
    episode.write(".gitmodules", '[submodule "src"]\n\tpath = src\n')
    nested = Scratch(episode.root / "src")
    nested.init_git()
    assert nested.run("episode", "checkpoint", "From below").stdout == "checkpoint 1\n"


def test_list_has_the_open_episode_and_then_the_records(episode):
    close(episode)
    newer = episode.run("episode", "start", "--title", "Second").stdout.split()[1]
    rows = json.loads(episode.run("episode", "list", "--json").stdout)
    assert [(row["id"], row["outcome"]) for row in rows] == [(newer, "open"), (episode.id, "closed")]
    assert episode.root / rows[1]["path"] == records(episode)[0]
    assert re.match(rf"{newer}  open +\S+Z  main  Second\n{episode.id}  closed", episode.run("episode", "list").stdout)


def commit_on_a_side_branch(project):
    project.git("checkout", "-qb", "side")
    commit_file(project, "side.py", "First try")
    project.git("commit", "-q", "--amend", "-m", "On the side")
    made = project.git("rev-parse", "HEAD")
    project.git("checkout", "-q", "main")
    return made


def test_commits_left_on_another_branch_are_the_episodes_too(episode):
    made = commit_on_a_side_branch(episode)[:7]
    facts, body = close(episode)
    assert (facts["commits"], facts["changed_files"]) == ([made], ["side.py"])
    assert f"- `{made}` On the side (not on `main`)\n" in body and "No commit" not in body


def test_a_commit_that_no_branch_holds_is_not_denied(episode):
    commit_on_a_side_branch(episode)
    episode.git("branch", "-qD", "side")
    body = close(episode)[1]
    assert "no branch holds it any more" in body and "No commit was made" not in body and "No file changed" not in body


def test_without_a_reflog_the_record_says_what_git_cannot_tell(work):
    work.git("config", "core.logAllRefUpdates", "false")
    (work.root / ".git/logs/HEAD").unlink()
    work.run("episode", "start")
    commit_on_a_side_branch(work)
    body = close(work)[1]
    assert "git cannot tell" in body and "No commit was made" not in body and "No file changed" not in body


def test_decisions_in_both_notes_and_summary_are_no_fault(episode):
    episode.run("episode", "decide", "N")
    close(episode, "# Decisions\n\n1. **S** — x\n\nSee `architectural: caching`.\n")
    assert episode.run("episode", "doctor").stdout == "" and "misnumbered-decision" not in episode.codes()
    assert [found["title"] for found in episode.decisions().values()] == ["N", "S"]
