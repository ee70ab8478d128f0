import hashlib
import json
import os
import re
import shutil
import subprocess
import sys
from itertools import count
from pathlib import Path

import pytest
from continuity_helpers import ANCHORS, fill_disk, run_dying

from scratch import Scratch, phase
from whydocs.model.standing import NOTHING_RECORDED, STANDING_WORDS, holds

TOKEN = "ghp_" + "a1B2c3D4e5" * 3 + "f6G7h8"


def save(project, text=ANCHORS):
    return Path(project.run("handshake", "close", stdin=text).stdout.strip())


def write_by_hand(project, text):
    path = save(project, "")
    path.write_bytes(text.encode())
    return path


def briefing(project):
    return project.run("handshake").stdout


def files_under(*folders):
    return {file: file.stat().st_mtime_ns for folder in folders for file in folder.rglob("*")}


def test_without_a_handshake_open_says_so_and_creates_nothing(work, home):
    assert briefing(work) == f"No handshake exists yet for the branch 'main' of {work.root}.\n"
    assert not list(home.iterdir())


def test_open_writes_nothing(work, home):
    save(work)
    work.write("a.py", "changed\n")
    before = files_under(home, work.root)
    assert "`a.py` has changed" in briefing(work)
    assert files_under(home, work.root) == before


def test_json_has_the_existing_scripts_keys_and_paths(work, tmp_path, monkeypatch):
    monkeypatch.setenv("CODEX_SESSION_HANDSHAKE_DIR", str(tmp_path / "kept"))
    work.git("checkout", "-qb", "Feat/Ünï_x")
    key = "project-" + hashlib.sha256(str(work.root).encode()).hexdigest()[:10]
    folder = tmp_path / "kept" / key
    same = {"project": str(work.root), "project_key": key, "branch": "Feat/Ünï_x", "handshake_dir": str(folder)}
    for mode, path in (("open", None), ("close", str(folder / "handshake-feat-n-_x.md"))):
        assert not folder.exists()
        printed = Scratch(tmp_path).run("handshake", mode, "--cwd", work.root / "src", "--json").stdout
        assert json.loads(printed) == {"mode": mode, **same, "handshake": path}
    assert list(folder.iterdir()) == []


def test_detached_and_outside_git_there_is_no_branch(work, tmp_path):
    work.git("checkout", "-q", "--detach")
    assert save(work).name == "handshake-no-branch.md"
    plain = Scratch(tmp_path / "no git, no openspec")
    for name in ("a.py", "b.py", "src/c.py"):
        plain.write(name, "")
    assert save(plain).name == "handshake-no-branch.md"
    plain.write("b.py", "changed")
    assert briefing(plain).endswith("## Checked Against the Repository\n- `b.py` has changed.\n")


def test_where_git_is_missing_no_branch_is_guessed(work, monkeypatch):
    monkeypatch.setenv("PATH", "")
    assert "the branch is unknown: git cannot be run" in work.run("handshake", code=1).stderr


@pytest.mark.parametrize(
    "names", [("feat/x", "feat-x", "feat+x"), ("功能", "修复"), ("a`b", "a-b"), ("x/" * 140 + "y",)]
)
def test_branches_that_share_a_slug_keep_their_own(work, names):
    for number, name in enumerate(names):
        work.git("checkout", "-qb", name)
        assert briefing(work).startswith("No handshake")
        save(work, f"## Goal\nGoal {number}\n{ANCHORS}")
    for number, name in enumerate(names):
        work.git("checkout", "-q", name)
        assert re.findall(r"Goal \d", briefing(work)) == [f"Goal {number}"]


def test_a_file_that_names_no_branch_is_read_only_while_one_branch_fits(work):
    work.git("checkout", "-qb", "feat/x")
    path = write_by_hand(work, "## Goal\nShip it.\n")
    assert "Ship it." in briefing(work)
    work.git("checkout", "-qb", "feat-x")
    result = work.run("handshake")
    assert result.stdout.startswith("No handshake") and f"{path} is left alone" in result.stderr
    assert save(work) != path and path.read_text() == "## Goal\nShip it.\n"


@pytest.mark.parametrize("line", ["- **Branch**: feat-x", "Branch: `feat-x` (2 ahead)", "* **branch:** `feat-x`"])
def test_a_typed_branch_line_keeps_other_branches_out(work, line):
    work.git("checkout", "-qb", "feat/x")
    write_by_hand(work, f"\ufeff# Notes\r\n{line}\r\n## Goal\r\nShip it.\r\n")
    assert briefing(work).startswith("No handshake")
    work.git("branch", "-m", "feat-x")
    assert "## Goal\nShip it.\n" in briefing(work)


def test_the_briefing_has_the_reading_order_whatever_the_files(work):
    titles = ["Goal", "Macro Vision & Architectural Context", "File Anchors", "Relevant Skill Memory", "Next Actions"]
    write_by_hand(work, "".join(f"## {title}\nText\x1b[2J\n" for title in ["Mine", *reversed(titles)]))
    assert re.findall("(?m)^## (.*)", briefing(work)) == [*titles, "Mine", "Checked Against the Repository"]
    assert "\x1b" not in briefing(work)


def test_the_briefing_names_what_moved(work):
    work.write("src/c.py", "edited before the close\n")
    save(work)
    assert briefing(work).endswith("- Every anchor is as it was saved.\n- No commit since.\n")
    work.write("a.py", "changed\n")
    (work.root / "b.py").unlink()
    work.commit("Move *on*")
    short = work.git("rev-parse", "HEAD")[:7]
    expected = (
        f"- `a.py` has changed.\n- `b.py` is gone.\n- 1 commit since, newest first:\n  - `{short}` Move \\*on\\*\n"
    )
    assert briefing(work).endswith(expected)


def test_a_rewritten_history_is_said(work):
    save(work)
    work.git("commit", "-q", "--amend", "-m", "Reworded")
    assert "The history was rewritten" in briefing(work) and "Reworded" not in briefing(work)


def test_an_older_file_is_checked_by_its_time(project, monkeypatch):
    project.init_git()
    for day, name in (("01", "a.py"), ("03", "b.py")):
        monkeypatch.setenv("GIT_COMMITTER_DATE", f"2020-01-{day}T00:00:00Z")
        project.write(name, "")
        project.commit(f"Add {name}")
    header = "- Branch: `main`\n- Last updated: `2020-01-02T09:00:00+09:00`\n"
    write_by_hand(project, f"{header}## Important Files\n- `a.py`\n- b.py: why\n- `c.py`\n")
    text = briefing(project)
    assert "- `b.py` has changed.\n- `c.py` is gone.\n- 1 commit since" in text
    assert "Add b.py" in text and "Add a.py" not in text


FILES = "\n### Relevant Files\n- `src/c.py`\n"


def test_the_briefing_adds_the_decisions_that_hold(work):
    work.log("old", phase("Plan", "2026-01-01", "**Keep forever** — simple", "**Key by path** — stable") + FILES)
    work.log("new", phase("Plan", "2026-02-01", "**Expire** `supersedes: old#D1` — stale", "**Unrelated** — other"))
    save(work)
    holding, others = briefing(work).split("Anchored Files\n")[1].split("\n## Decisions That Do Not Hold\n")
    in_force = f"  - Recorded: {NOTHING_RECORDED}\n"
    assert holding == (
        f"- **Key by path** (`old#plan/D2`) — stable\n{in_force}- **Expire** (`new#plan/D1`) — stale\n{in_force}"
    )
    reason = work.decisions()["old#plan/D1"]["standing_reason"]
    assert others == f"- **Keep forever** (`old#plan/D1`)\n  - Superseded: {reason}\n  - Now: Expire (`new#plan/D1`)\n"


def test_the_briefing_shows_every_standing_as_the_export_does(work):
    titles = ["Key by path", "Keep forever", "Bound the size", "Shard by user", "Compress values"]
    work.log("old", phase("Plan", "2026-01-01", *(f"**{title}** — why" for title in titles)) + FILES)
    work.log("new", phase("Plan", "2026-02-01", "**Expire** `supersedes: old#D2` `amends: old#D3` — stale"))
    work.log("later", phase("Plan", "2026-03-01", "**Key by hash** `supersedes: old#D1` — paths move") + FILES)
    work.write("openspec/changes/later/proposal.md", "# Later\n")
    work.run("mark", "old#D4", "--retired")
    work.run("mark", "old#D5", "--rejected")
    save(work)
    holding, others = briefing(work).split("## Decisions That Do Not Hold")
    decisions = work.decisions()
    assert {found["standing"] for found in decisions.values()} == set(STANDING_WORDS) - {"drifted", "unclear"}
    for ref, found in decisions.items():
        part = holding if holds(found["standing"]) else others
        standing = f"{STANDING_WORDS[found['standing']]}: {found['standing_reason']}"
        assert re.search(rf"\*\* \(`{ref}`\).*\n  - {re.escape(standing)}\n", part)
    assert "  - Amended by: Expire (`new#plan/D1`)" in holding
    assert "  - Proposed change: Key by hash (`later#plan/D1`)" in holding
    assert "Do Not Hold" not in save(work, briefing(work)).read_text(encoding="utf-8")


def test_a_store_that_is_not_there_does_not_cost_the_briefing(work):
    shutil.rmtree(work.root / "openspec/specs")
    work.write("openspec/config.yaml", "store: plans\n")
    save(work)
    assert "`A`: first" in briefing(work) and "points at the store 'plans'" in briefing(work)


@pytest.mark.parametrize("anchors", ["", "## File Anchors\n- None\n", "## File Anchors\n- `a.py` — the only file\n"])
def test_a_task_with_few_files_has_a_handshake(work, anchors):
    save(work, f"## Goal\nFix a typo.\n{anchors}")
    assert "in shape" in work.run("handshake", "check").stdout and "Fix a typo." in briefing(work)


@pytest.fixture
def worktree(work):
    work.git("worktree", "add", "-q", "-b", "feat", ".claude/worktrees/fox")
    return Scratch(work.root / ".claude/worktrees/fox")


def test_a_branchs_handshake_follows_it_from_worktree_to_worktree(work, tmp_path):
    work.git("checkout", "-qb", "feat")
    save(work, f"## Goal\nShip it.\n{ANCHORS}")
    work.git("checkout", "-q", "main")
    work.git("worktree", "add", "-q", tmp_path / "side", "feat")
    side = Scratch(tmp_path / "side")
    assert "Ship it." in briefing(side) and briefing(work).startswith("No handshake")
    saved = save(side, "## Current State\nHalf done.\n")
    assert saved.parent.name.startswith("side-")  # where the existing script looks
    work.git("worktree", "remove", side.root)
    work.git("checkout", "-q", "feat")
    assert "Ship it." in briefing(work) and "Half done." in briefing(work)


@pytest.mark.parametrize("removed", [False, True])
def test_a_file_that_another_tool_wrote_in_a_worktree_is_found(work, worktree, removed):
    write_by_hand(worktree, f"- Project: `{worktree.root}`\n- Branch: `feat`\n## Goal\nShip it.\n")
    worktree.git("checkout", "-q", "--detach")
    if removed:
        work.git("worktree", "remove", worktree.root)
    work.git("checkout", "-q", "feat")
    assert "Ship it." in briefing(work)


def test_detached_worktrees_and_other_repositories_share_nothing(work, worktree, tmp_path):
    other = Scratch(shutil.copytree(work.root, tmp_path / "other/project", ignore=shutil.ignore_patterns("worktrees")))
    save(work)
    assert briefing(other).startswith("No handshake")
    for checkout in (work, worktree):
        checkout.git("checkout", "-q", "--detach")
    save(worktree)
    assert briefing(work).startswith("No handshake")


def test_broken_settings_do_not_cost_the_briefing(work):
    save(work)
    work.write("whydocs.toml", "colour = 1\n")
    assert "`A`: first" in briefing(work) and "They could not be read" in briefing(work)


def test_close_keeps_other_sections_and_replaces_the_delta(work):
    goal = "## Goal\n\nShip   it.  \n\n```\n## Next Actions\n```\n### Why\n* because"
    old = f"- Last updated: `2020-01-01T00:00:00Z`\nA remark.\n{goal}\n## Current State\nOld\n## Mine\nKept\n{ANCHORS}"
    path = write_by_hand(work, f"{old}## Open Questions\n- Settled?\n## Session Delta\n- Earlier\n")
    save(work, "## current state:\nNew\n## Open Questions\n## Session Delta\n- Later\n")
    text = path.read_text(encoding="utf-8")
    assert all(kept in text for kept in (goal, ANCHORS, "A remark.", "## Mine\nKept", "\nNew\n", "- Later"))
    assert not any(gone in text for gone in ("Old", "Earlier", "Open Questions", "2020"))
    save(work, "## Verification\nPassed\n")
    assert "## Session Delta\n- None\n" in path.read_text(encoding="utf-8") and "Later" not in briefing(work)
    assert list(path.parent.iterdir()) == [path]


def test_close_takes_a_file_as_windows_saves_it(work):
    draft = work.write("my draft.md", f"\ufeff# Goal\nLivrer le café\n{ANCHORS[1:]}".replace("\n", "\r\n"))
    assert "in shape" in work.run("handshake", "check", draft).stdout
    work.run("handshake", "close", draft)
    assert f"## Goal\nLivrer le café\n\n{ANCHORS}" in briefing(work)


def test_close_is_sanitized_and_private(work):
    work.git("checkout", "-qb", "db.internal")
    result = work.run("handshake", "close", stdin=f"{ANCHORS}## Goal\nUse {TOKEN} in /home/ana/app\n")
    path = Path(result.stdout.strip())
    assert TOKEN not in path.read_text(encoding="utf-8") and "in ~/app" in briefing(work)
    assert "1 home-path" in result.stderr and work.git("status", "--porcelain") == ""
    assert sys.platform == "win32" or (path.stat().st_mode & 0o77, path.parent.stat().st_mode & 0o77) == (0, 0)


@pytest.mark.parametrize(
    "form", ["`./d.py:12`", "**`d.py::run`** — x", "d.py — x", "[the file](d.py)", "`src\\..\\d.py`"]
)
def test_an_anchor_may_be_typed_in_several_ways(work, form):
    work.write("d.py", "")
    save(work, f"{ANCHORS}- {form}\n  - a nested remark\n")
    work.write("d.py", "changed")
    assert "- `d.py` has changed." in briefing(work)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        (f"{ANCHORS}## Macro Vision\n- a\n- b\n- c\n- d\n", ":9: Macro Vision & Architectural Context has 4 bullets"),
        (f"{ANCHORS}## Next actions\n1. a\n2. b\n3. c\n\nAlso:\n- d\n", ":11: Next Actions has 4 actions, at most 3"),
        (f"{ANCHORS}- `src`\n", ":5: the anchor 'src' is a folder"),
        (f"{ANCHORS}- `nope.py`\n", ":5: the anchor 'nope.py' is not a file"),
        (
            f"{ANCHORS}- `../project/a.py`\n",
            ":5: the anchor '../project/a.py' must be a path from the repository's root",
        ),
        (f"{ANCHORS}- `C:\\a.py`\n", ":5: the anchor 'C:/a.py' must be a path from"),
        (ANCHORS + "".join(f"- `{number}.py`\n" for number in range(6)), ":1: File Anchors lists 9"),
    ],
)
def test_check_and_close_enforce_one_shape(work, text, problem):
    for number in range(6):
        work.write(f"{number}.py", "")
    path = save(work)
    before = path.read_bytes()
    assert f"standard input{problem}" in work.run("handshake", "close", stdin=text, code=1).stderr
    assert path.read_bytes() == before
    path.write_bytes(text.encode())
    assert f"{path}{problem}" in work.run("handshake", "check", code=1).stdout


def test_the_limits_themselves_are_allowed(work):
    more = "".join(f"- `{work.write(f'{number}.py', '').name}`\n" for number in range(5))
    save(work, f"{ANCHORS}{more}## Macro Vision\n- a\n- b\n- c\n## Next Actions\n1. a\n   - a step\n2. b\n3. c\n")
    assert json.loads(work.run("handshake", "check", "--json").stdout)["problems"] == []


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("We got far.\n", ":1: this text is in no section"),
        ("## Goal\n```\nopen\n", ":1: a code fence or comment in this section is never closed"),
        ("- Branch: `other`\n## Goal\nTheirs\n", ": is the handshake of the branch 'other', not of 'main'"),
        (b"## Goal\ncaf\xe9\n", ":2: not UTF-8"),
        pytest.param("x" * 1_000_001, ": over the limit of 1,000,000 bytes", id="too long"),
    ],
)
def test_text_that_would_be_lost_or_misfiled_is_refused(work, text, cause):
    path = save(work)
    before = path.read_bytes()
    assert f"standard input{cause}" in work.run("handshake", "close", stdin=text, code=1).stderr
    assert path.read_bytes() == before


def test_a_misspelt_heading_is_pointed_out(work):
    assert (
        "did you mean 'Current State'?" in work.run("handshake", "close", stdin=f"{ANCHORS}## Curent State\nx").stderr
    )


def test_closes_at_once_lose_no_section(work):
    save(work)
    work.run_at_once([("handshake", "close")] * 4, stdins=[f"## Part {n}\nText\n" for n in range(4)])
    assert sorted(re.findall(r"## Part (\d)", briefing(work))) == list("0123")


def test_a_killed_close_leaves_the_old_file_and_the_next_one_tidies_up(work):
    path = save(work)
    before = path.read_bytes()
    for step in count(1):
        if not run_dying(work, step, "handshake", "close", stdin="## Goal\nNew\n"):
            break
        assert path.read_bytes() == before
    assert step > 1 and "New" in briefing(work) and os.listdir(path.parent) == [path.name]


def test_a_full_disk_leaves_the_old_file(work, monkeypatch):
    path = save(work)
    before = path.read_bytes()
    fill_disk(monkeypatch)
    assert "No space left" in work.run("handshake", "close", stdin="## Goal\nNew\n", code=1).stderr
    assert path.read_bytes() == before and os.listdir(path.parent) == [path.name]


@pytest.mark.parametrize("title", ["Current State", "Mine"])
def test_a_subheading_stays_in_its_section(work, title):
    path = save(work, f"{ANCHORS}## Goal\nAll\n## Next Actions\n1. everything\n")
    given = f"## {title}\nParser done.\n### Next Actions\n1. parser only\n### Goal\nparser goal\n"
    assert f"'Next Actions' stays inside '{title}'" in work.run("handshake", "close", stdin=given).stderr
    save(work, "### Verification\nPassed\n### Open Questions\nWhy?\n")
    kept = (given, "\n## Goal\nAll\n", "\n## Next Actions\n1. everything\n", "\n## Open Questions\nWhy?\n")
    assert all(part in path.read_text(encoding="utf-8") for part in kept)
    assert "never closed" in work.run("handshake", "close", stdin=f"{given}```\n", code=1).stderr


def test_the_generated_sections_of_a_briefing_are_not_saved(work):
    work.log("old", phase("Plan", "2026-01-01", "**Keep** — simple") + "\n### Relevant Files\n- `a.py`\n")
    save(work)
    given = briefing(work)
    text = save(work, given).read_text(encoding="utf-8")
    for title in ("Checked Against the Repository", "Decisions That Hold"):
        assert title in given and title not in text and briefing(work).count(title) == 1


def test_close_with_json_reads_standard_input_only_on_request(work):
    command = [sys.executable, "-m", "whydocs", "handshake", "close", "--json"]
    with subprocess.Popen(command, cwd=work.root, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL) as process:
        assert process.wait(timeout=20) == 0
    assert "nothing was saved" in work.run("handshake", "close", "--json", stdin=ANCHORS).stderr
    saved = json.loads(work.run("handshake", "close", "-", "--json", stdin=ANCHORS).stdout)["handshake"]
    assert ANCHORS in Path(saved).read_text(encoding="utf-8")


def test_the_briefing_names_a_log_that_could_not_be_read(work):
    work.log("old", phase("Plan", "2026-01-01", "**Keep forever** — simple") + FILES)
    work.log("new", phase("Plan", "2026-02-01", "**Expire** `supersedes: old#D1` — stale"))
    save(work)
    assert "Caution" not in briefing(work)
    with (work.root / "openspec/changes/new/session-log.md").open("ab") as log:
        log.write(b"\xff")
    caution = briefing(work).split("## Caution")[1].split("## Decisions That Hold")[0]
    assert "openspec/changes/new/session-log.md" in caution and "may be incomplete" in caution
