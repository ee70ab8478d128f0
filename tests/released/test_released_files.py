"""What users stored with the release 2aa1ca7 opens whole. make_fixtures.py had that release write the files."""

import json
import shlex
import shutil
from datetime import date
from hashlib import sha256

import pytest
from released_project import FIXTURES, QUESTIONS, copy_file, start_repository

from scratch import Scratch
from whydocs import (
    Alternative,
    CapabilityGap,
    Decision,
    FileRef,
    PhaseRecord,
    TradeOff,
    parse_markdown,
)
from whydocs.model.config import Config, SessionConfig
from whydocs.project.config_file import read_config

ANSWERS = json.loads((FIXTURES / "answers.json").read_text(encoding="utf-8"))
LOG = "openspec/changes/add-cache/session-log.md"
PLAN = PhaseRecord(
    "add-cache",
    "Plan",
    "codex",
    "Chose where to cache.",
    "s-1",
    decisions=[
        Decision("Cache in memory", "One process serves all", "caching"),
        Decision("Key by path", "Café & <b> stay text", "caching"),
    ],
    alternatives=[Alternative("Redis", "it needs a server")],
    trade_offs=[TradeOff("Staleness", "Latency", "reads dominate")],
    capability_gaps=[CapabilityGap("scope_violation", "No load test", "planning", "low")],
    open_questions=["How large?"],
    completed_work=["Measured the reads"],
    in_progress=["Eviction"],
    next_steps=["Bound the size"],
    relevant_files=[FileRef("src/cache.py", "The cache")],
)


@pytest.fixture
def shop(tmp_path, home):
    """The project and the home folder as the release left them."""
    root = (tmp_path / "shop").resolve()
    start_repository(root)
    shutil.copytree(FIXTURES / "project", root, dirs_exist_ok=True)
    copy_file(FIXTURES / "episode.json", root / ".git/whydocs/episode.json")
    copy_file(FIXTURES / "decisions.db", home / ".claude/decision-log/decisions.db")
    key = f"shop-{sha256(bytes(root)).hexdigest()[:10]}"
    copy_file(FIXTURES / "handshake-main.md", home / "codex-session-handshakes" / key / "handshake-main.md")
    return Scratch(root)


def assert_holds(now, then):
    """Everything that the release printed is there. Objects may have more keys."""
    if isinstance(then, dict):
        for key, value in then.items():
            assert_holds(now[key], value)
    elif isinstance(then, list):
        for item_now, item_then in zip(now, then, strict=True):
            assert_holds(item_now, item_then)
    else:
        assert now == then


def test_the_settings(shop):
    assert read_config(shop.root) == Config(
        output_dir="docs/why",
        merge_logs="docs/merges",
        capabilities="specs",
        design_decisions="all",
        exclude=("private-*",),
        strict_since=date(2026, 1, 1),
        site_name="Shop decisions",
        site_url="https://example.com/shop/",
        repo_url="https://example.com/team/shop",
        repo_branch="main",
        aliases={"cache": "caching"},
        severity={"misplaced-tag": "warning"},
        session=SessionConfig(directory="openspec/episodes"),
    )


def test_the_log_reads_back_in_all_ten_sections(shop):
    assert parse_markdown(shop.read(LOG), "add-cache") == PLAN


def test_the_log_takes_another_phase_and_keeps_its_bytes(shop):
    before = shop.read(LOG)
    words = ("log", "add-cache", "--phase", "Review", "--decision", "Key by name", "Shorter")
    assert shop.run(*words, "--supersedes", "add-cache#plan/D2").stdout == "add-cache#review/D1\n"
    assert shop.read(LOG).startswith(before)


def test_the_export_keeps_every_value(shop):
    assert len(ANSWERS["export"]["decisions"]) == 6
    for decision in ANSWERS["export"]["decisions"]:
        decision["standing"] = decision.pop("status").replace("active", "in-force")
    assert_holds(shop.export(), ANSWERS["export"])


def test_the_handoff_reads_back_and_is_written_the_same_today(shop):
    payload = json.loads(shop.read("openspec/changes/add-cache/handoffs/plan-1.json"))["payload"]
    record = PhaseRecord.from_handoff_payload(payload, "add-cache", "Plan")
    assert (record.decisions, record.relevant_files) == (PLAN.decisions, PLAN.relevant_files)
    assert record.to_handoff_payload() == payload == PLAN.to_handoff_payload()


def test_the_generated_pages_are_known_as_ours_and_renewed(shop):
    shop.run("decisions", "--strict")
    shop.run("decisions", "--strict", "--check")
    assert "Evict the least used" in shop.read("docs/why/caching.md")


def test_the_handshake_is_found_and_checked_against_its_stamp(shop):
    shop.write("src/store.py", "changed\n")
    shop.commit("Move the store")
    shop.run("handshake", "check")
    briefing = shop.run("handshake").stdout
    assert "Keep the cache's memory bounded." in briefing and "**Test eviction**" in briefing
    assert "- `src/store.py` has changed.\n- 1 commit since" in briefing
    shop.run("handshake", "close", stdin="## Verification\nPassed\n")
    assert "Keep the cache's memory bounded." in shop.run("handshake").stdout


def test_the_episodes_are_listed(shop):
    assert_holds(json.loads(shop.run("episode", "list", "--json").stdout), ANSWERS["episode list --json"])
    shop.commit("Keep the record")
    shop.run("episode", "doctor")


def test_the_open_episode_takes_more_notes_and_closes(shop):
    shop.commit("Work of the episode")
    name = ANSWERS["episode list --json"][0]["id"]
    assert shop.run("episode", "decide", "Hash with SHA-256").stdout == f"{name}#episode/D2\n"
    record = shop.read(shop.run("episode", "close").stdout.strip())
    for part in ('title: "Measure the cache"', "Work of the episode", "The benchmark runs", "Which hash?"):
        assert part in record
    decision = shop.decisions()[f"{name}#episode/D1"]
    assert (decision["title"], decision["supersedes"]) == ("Key by content", ["add-cache#plan/D2"])


@pytest.mark.parametrize("question", QUESTIONS)
def test_the_database_gives_the_same_answers(shop, question):
    assert ANSWERS[question]
    assert shop.run(*shlex.split(question)).stdout == ANSWERS[question]


def test_a_plan_in_the_database_goes_on_and_nothing_is_published_twice(shop):
    entry = ("--slug", "use-disk", "--id", "D4", "--title", "Medium", "--chosen", "NVMe", "--supersede", "D2")
    assert "recorded shop/use-disk/D4" in shop.run("register", "record", *entry).stdout
    # The old entries name no repository, so it takes the changelog's upgrade step.
    assert "publish with --project shop" in shop.run("register", "publish", "use-disk", code=1).stderr
    published = shop.run("register", "publish", "use-disk", "--project", "shop").stdout.splitlines()
    assert published[:-1] == [
        "[decision-log] published D3 as use-disk#register-2/D1",
        "[decision-log] published D4 as use-disk#register-2/D2",
    ]
    assert shop.decisions()["use-disk#register/D2"]["superseded_by"] == ["use-disk#register-2/D2"]
