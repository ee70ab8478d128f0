import json
import os
import random
import sqlite3
import subprocess
import sys
import time
import tracemalloc
from contextlib import closing
from datetime import UTC, datetime, timedelta

import pytest
from filelock import FileLock

from scratch import Scratch
from whydocs.memory.transcripts import batches, ingest, messages
from whydocs.memory.transcripts import line_reader as lines


def line(uuid, content, *, days_ago=1, kind="user"):
    when = f"{datetime.now(UTC) - timedelta(days=days_ago):%Y-%m-%dT%H:%M:%S}.000Z"
    record = {"type": kind, "uuid": uuid, "timestamp": when, "message": {"role": kind, "content": content}}
    return json.dumps(record) + "\n"


def numbered(numbers, prefix="m"):
    return "".join(line(f"{prefix}{number}", f"message number {number}") for number in numbers)


def rollout(*records):
    return "".join(
        json.dumps({"timestamp": "2026-01-05T10:00:00Z", "type": t, "payload": p}) + "\n" for t, p in records
    )


@pytest.fixture
def sql(home):
    def run(statement):
        with closing(sqlite3.connect(home / ".claude/decision-log/decisions.db")) as database, database:
            return [row if len(row) > 1 else row[0] for row in database.execute(statement)]

    return run


@pytest.fixture
def stored(sql):
    return lambda column="uuid": sql(f"SELECT {column} FROM messages ORDER BY id")


@pytest.fixture
def feed(project):
    def run(content, *more, name="t.jsonl", code=0):
        project.write(name, content)
        return project.run("transcripts", "ingest", name, *more, code=code).stderr

    return run


def found(project, *arguments):
    return [row.split("|")[2] for row in project.run("transcripts", "query", *arguments).stdout.splitlines()]


def test_only_conversation_is_kept(project, feed, stored):
    blocks = [{"type": "text", "text": "first part"}, {"type": "thinking"}, {"type": "text", "text": "second"}]
    said = feed(
        line("a", blocks, kind="assistant")
        + line("b", "too short")
        + line("c", "<command-name>/clear")
        + line("d", [{"type": "tool_result", "content": "a long tool result"}])
        + line("e", "a system notice", kind="system")
        + line("f", "word " * 3000)
        + line("a", "the same uuid again")
        + line(None, "one without a uuid")
        + line(None, "another without a uuid"),
        "shop",
    )
    assert said == "[decision-log] Ingested from t (shop), total: 4\n"
    assert stored("content") == ["first part\nsecond", "word " * 2000, "one without a uuid", "another without a uuid"]
    assert project.run("transcripts", "ingest", "t.jsonl").stderr == ""


def test_bad_lines_are_counted_and_lose_nothing_else(feed, stored):
    damage = b'{"type": "us\n[1]\n{"type": "user"}\n"caf\xe9"\n' + b"[" * 100_000 + b"\n{\n"
    odd = line("b", "with a NUL\0and half \ud83d of an emoji") + "\0\0" + line("c", "a raw NUL@here").replace("@", "\0")
    said = feed(line("a", "before the damage").encode() + damage + odd.encode())
    assert stored("content") == ["before the damage", "with a NUL and half   of an emoji", "a raw NUL here"]
    assert [remark.partition("t.jsonl:")[2] for remark in said.splitlines()[:-1]] == [
        "2: skipped 2 lines, this one first: not valid JSON",
        "3: skipped 2 lines, this one first: not a transcript record",
        "5: skipped 1 line: not UTF-8",
        "6: skipped 1 line: nested too deeply",
    ]


def test_a_half_written_line_waits(feed, stored, sql):
    whole = numbered(range(2))
    assert "t.jsonl:2: the last line is incomplete" in feed(whole[:-20])
    assert (stored(), sql("SELECT last_line FROM ingest_state")) == (["m0"], [1])
    assert "skipped" not in feed(whole)
    assert (stored(), sql("SELECT last_line FROM ingest_state")) == (["m0", "m1"], [2])


def test_bom_crlf_blank_lines_and_no_last_line_end(feed, stored):
    assert "skipped" not in feed("\ufeff" + numbered(range(3)).replace("\n", "\r\n\r\n").rstrip(), name="é x/a b.jsonl")
    assert stored("uuid, project") == [(f"m{number}", "é x") for number in range(3)]


@pytest.mark.parametrize("rewritten", [[9], [0, 9, 2], [0, 9, 2, 3]], ids=["shorter", "same size", "longer"])
def test_a_rewritten_file_is_indexed_again(feed, stored, rewritten):
    feed(numbered(range(3)))
    feed(numbered(rewritten))
    assert sorted(stored()) == [f"m{number}" for number in sorted({0, 1, 2, *rewritten})]


def test_only_appended_lines_are_parsed(feed, stored):
    start = "torn\n" + numbered([0])
    feed(start)
    assert "t.jsonl:3: skipped 1 line" in feed(start + "torn\n" + numbered([1]))
    assert stored() == ["m0", "m1"]


def test_an_overlong_line_is_refused_without_being_held(project, stored, monkeypatch):
    monkeypatch.setattr(lines, "MAX_LINE_BYTES", 1000)
    project.write("t.jsonl", line("a", "x" * 30_000_000) + numbered([1]))
    tracemalloc.start()
    said = project.run("transcripts", "ingest", "t.jsonl", code=1).stderr
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert "t.jsonl:1: skipped 1 line: over the line length limit of 16,000,000 bytes" in said
    assert stored() == ["m1"] and peak < 10_000_000


def test_the_cursor_moves_only_with_its_rows(project, feed, stored, sql, monkeypatch):
    monkeypatch.setattr(batches, "BATCH_MESSAGES", 2)
    project.run("transcripts", "init")
    sql("CREATE TRIGGER full BEFORE INSERT ON messages WHEN new.uuid = 'm3' BEGIN SELECT raise(FAIL, 'no room'); END")
    assert "no room" in feed(numbered(range(6)), code=1)
    assert (stored(), sql("SELECT last_line FROM ingest_state")) == (["m0", "m1"], [2])
    sql("DROP TRIGGER full")
    project.run("transcripts", "ingest", "t.jsonl")
    assert len(stored()) == 6


def test_an_ingest_killed_at_any_point_is_finished_by_the_next(project, stored, sql):
    project.write("t.jsonl", numbered(range(4000)))
    project.run("transcripts", "init")
    script = (
        "from whydocs.memory.transcripts import batches; from whydocs.cli.main import run;"
        "batches.BATCH_MESSAGES = 20; print(flush=True); run()"
    )
    for _ in range(4):
        command = [sys.executable, "-c", script, "transcripts", "ingest", "t.jsonl"]
        with subprocess.Popen(command, cwd=project.root, stdout=subprocess.PIPE) as process:
            process.stdout.readline()
            time.sleep(random.uniform(0.03, 0.2))
            process.kill()
        assert len(stored()) == sum(sql("SELECT last_line FROM ingest_state"))
    project.run("transcripts", "ingest", "t.jsonl")
    assert len(stored()) == 4000
    sql("INSERT INTO messages_fts (messages_fts, rank) VALUES ('integrity-check', 1)")


@pytest.mark.skipif(os.name == "nt", reason="POSIX limits")
def test_a_full_disk_loses_nothing(project, feed, stored):
    feed(numbered(range(5)))
    project.write("t.jsonl", numbered(range(3000)))
    script = (
        "import resource; from whydocs.cli.main import run;"
        "resource.setrlimit(resource.RLIMIT_FSIZE, (150_000, 150_000)); run()"
    )
    refused = project.call(sys.executable, "-c", script, "transcripts", "ingest", "t.jsonl", code=1)
    assert "decisions.db: " in refused.stderr and len(stored()) == 5
    project.run("transcripts", "ingest", "t.jsonl")
    assert len(stored()) == 3000


def test_colour_codes_hide_neither_a_word_nor_a_secret(project, feed):
    token = "ghp_" + "aB3dE5gH7j" * 3 + "K9mN1p"
    feed(line("a", f"\x1b[1;32mquokka\x1b[0m {token[:9]}\x1b[m{token[9:]}"))
    (text,) = found(project, "quokka")
    assert text.startswith("quokka [REDACTED:") and "K9mN1p" not in text


def test_eight_ingests_at_once_keep_everything(project, stored):
    for file in range(6):
        project.write(f"{file}.jsonl", numbered(range(1500), prefix=f"{file}-"))
    project.run_at_once([("transcripts", "ingest", f"{number % 6}.jsonl") for number in range(8)])
    assert len(stored()) == 9000


def test_a_secret_is_not_stored_even_across_the_cut(feed, home):
    token = "ghp_" + "aB3dE5gH7j" * 3 + "K9mN1p"
    feed(line("a", f"the token is {token}") + line("b", "x " * 4992 + token))
    content = (home / ".claude/decision-log/decisions.db").read_bytes().lower()
    assert b"the token is [redacted" in content and b"ab3de5" not in content


def test_reindex_starts_over_and_spares_a_namesake(feed, stored, sql):
    feed(numbered([7]), name="other/t.jsonl")
    feed(numbered(range(2)))
    feed(line("m0", "corrected wording"), "--reindex")
    assert stored("content") == ["message number 7", "corrected wording"]
    sql("INSERT INTO messages_fts (messages_fts, rank) VALUES ('integrity-check', 1)")


def test_resetting_last_line_by_hand_still_works(project, feed, stored, sql):
    feed(numbered(range(2)))
    sql("DELETE FROM messages")
    sql("UPDATE ingest_state SET last_line = 0")
    project.run("transcripts", "ingest", "t.jsonl")
    assert stored() == ["m0", "m1"]


@pytest.mark.parametrize("compressed", [False, True])
def test_codex_messages_are_stored_once_without_injected_context(feed, stored, compressed):
    def item(role, text):
        return "response_item", {"type": "message", "role": role, "content": [{"type": "input_text", "text": text}]}

    def completed(kind, block, text):
        return "event_msg", {
            "type": "item_completed",
            "item": {"type": kind, "content": [{"type": block, "text": text}]},
        }

    content = rollout(
        ("session_meta", {"id": "1", "cwd": "C:\\code\\shop"}),
        item("developer", "follow the sandbox rules"),
        item("user", "<environment_context>\n<cwd>/x</cwd>\n</environment_context>"),
        item("user", "# AGENTS.md instructions for /x"),
        item("user", "which cache do we use?"),
        ("event_msg", {"type": "user_message", "message": "which cache do we use?\n"}),
        ("event_msg", {"type": "agent_message", "message": "the one on disk"}),
        item("assistant", "the one on disk"),
        completed("UserMessage", "text", "and why that one?"),
        completed("AgentMessage", "Text", "it needs no server"),
        ("event_msg", {"type": "token_count"}),
        ("a_future_type", None),
    ).encode()
    said = feed(lines.zstd.compress(content) if compressed else content, name="rollout-1.jsonl" + ".zst" * compressed)
    assert said == "[decision-log] Ingested from rollout-1 (shop), total: 4\n"
    assert stored("role") == ["user", "assistant"] * 2


def test_the_sweep_finds_every_kind_and_survives_a_bad_file(project, home, stored, monkeypatch):
    files = Scratch(home)
    monkeypatch.setenv("CODEX_HOME", str(home / "codex"))
    files.write(".claude/projects/-home-dev-projects-shop/s1.jsonl", numbered([1]))
    files.write(".claude/projects/-home-dev-projects-shop/s1/subagents/deep/agent-a.jsonl", numbered([2]))
    said = rollout(("session_meta", {"cwd": "/x/blog"}), ("event_msg", {"type": "user_message", "message": "x" * 10}))
    files.write("codex/sessions/2026/01/05/rollout-0.jsonl.zst", "not compressed")
    files.write("codex/archived_sessions/rollout-1.jsonl", said)
    result = project.run("transcripts", "ingest-all", code=1)
    assert "rollout-0.jsonl.zst: cannot be decompressed" in result.stderr
    assert result.stdout.replace("[decision-log] ", "") == (
        "blog: 1 sessions\nshop: 2 sessions\nBackfill complete\nProjects: 2\nSessions: 3\nMessages: 3\n"
    )
    assert stored("session_id, project") == [("s1", "shop"), ("agent-a", "shop"), ("rollout-1", "blog")]


def test_short_transcripts_share_a_commit(project, home, stored, monkeypatch):
    for name in "abcde":
        Scratch(home).write(f".claude/projects/p/{name}.jsonl", numbered(range(2), name))
    commits, transaction = [], batches.transaction
    monkeypatch.setattr(batches, "BATCH_MESSAGES", 6)
    monkeypatch.setattr(batches, "transaction", lambda db: commits.append(db) or transaction(db))
    project.run("transcripts", "ingest-all")
    assert (len(stored()), len(commits)) == (10, 2)


def test_an_idle_sweep_opens_no_transcript(project, home, monkeypatch):
    Scratch(home).write(".claude/projects/p/s.jsonl", numbered([1]) + '{"half')
    project.run("transcripts", "ingest-all")
    monkeypatch.setattr(ingest, "open_transcript", lambda path: pytest.fail(f"opened {path}"))
    assert "Messages: 1" in project.run("transcripts", "ingest-all").stdout


def test_the_hook_returns_while_its_sweep_still_waits(project, home):
    Scratch(home).write(".claude/projects/p/s.jsonl", numbered([1]))
    project.run("transcripts", "init")
    folder = home / ".claude/decision-log"
    with closing(sqlite3.connect(folder / "decisions.db")) as blocker:
        blocker.execute("BEGIN EXCLUSIVE")
        result = project.spawn("transcripts", "hook", stdin='{"source": "startup"}')
        assert (result.stdout, result.stderr, (folder / "ingest.log").read_text()) == ("", "", "")
    deadline = time.monotonic() + 30
    while "Messages: " not in (log := (folder / "ingest.log").read_text()) and time.monotonic() < deadline:
        time.sleep(0.05)
    assert "Messages: 1" in log


def test_a_second_sweep_gives_way(project, home):
    log = Scratch(home).write(".claude/decision-log/ingest.log", "running")
    with FileLock(log.with_name("ingest.lock")):
        project.call(sys.executable, "-m", "whydocs.memory.transcripts.hook")
    assert log.read_text() == "running" and not log.with_name("decisions.db").exists()


def test_recent_and_local_messages_come_first(project, feed):
    feed(line("a", "quokka plan local"), "project", name="a.jsonl")
    feed(line("b", "quokka plan foreign"), "blog", name="b.jsonl")
    feed(line("c", "quokka plan ancient", days_ago=400), "project", name="c.jsonl")
    assert found(project, "quokka") == ["quokka plan local", "quokka plan foreign", "quokka plan ancient"]
    assert found(project, "quokka", "5", "blog") == ["quokka plan foreign"]
    briefing = project.run("transcripts", "briefing", "the quokka", "--project", "blog").stdout
    assert briefing.index("foreign") < briefing.index("local") < briefing.index("ancient")


def test_claudes_spelling_of_this_folder_counts_as_local(project, feed):
    spelt = "".join(character if character.isalnum() else "-" for character in str(project.root.resolve()))
    feed(line("a", "quokka plan local"), name=f"./{spelt}/a.jsonl")
    feed(line("b", "quokka plan foreign"), name="blog/b.jsonl")
    assert found(project, "quokka")[0] == "quokka plan local"
    assert found(project, "quokka", "5", "project") == found(project, "quokka", "5", spelt) == ["quokka plan local"]


def test_a_very_common_word_is_ranked_among_the_newest_by_date(project, feed, monkeypatch):
    monkeypatch.setattr(messages, "RANKED_MATCHES", 3)
    feed("".join(line(f"m{age}", f"quokka of age {age}", days_ago=age) for age in range(1, 10)), "shop")
    feed(line("old", "quokka of age 99", days_ago=99), "blog", name="old.jsonl")
    assert found(project, "quokka", "2") == ["quokka of age 1", "quokka of age 2"]
    assert found(project, "quokka", "2", "blog") == ["quokka of age 99"]


@pytest.mark.parametrize(
    "terms",
    [
        '"read-only"',
        "C++",
        "cache?",
        "café",
        "cafe\u0301",
        "--cache",
        "缓存",
        "हिंदी",
        "cache OR x",
        "cache AND NOT x",
        "NOT",
    ],
)
def test_any_text_is_a_query(project, feed, terms):
    feed(line("a", "not a read-only C++ cache for the café, हिंदी, 我们使用缓存") + line("b", "something unrelated"))
    assert len(found(project, terms)) == 1
    assert "[id:1]" in project.run("transcripts", "briefing", terms).stdout


@pytest.mark.parametrize(
    "terms", ["", '"', "*", "OR OR OR", "x AND", "NEAR(", "\udcff", "number NOT message", "x " * 9999]
)
def test_queries_that_find_nothing_do_not_fail(project, feed, terms):
    feed(numbered([1]))
    assert found(project, terms) == []


def test_lookup_shows_neighbours_across_other_sessions(project, feed, stored):
    first = numbered(range(3))
    feed(first, "shop")
    feed(numbered(range(10, 20)), name="other.jsonl")
    feed(first + numbered([3, 4]))
    shown = project.run("transcripts", "lookup", "3", "1").stdout.splitlines()
    assert shown[:3] == [f"[{stored('timestamp')[1]}] (shop) [id:2] user", "message number 1", ""]
    assert shown[4::3] == ["message number 2", "message number 3"]
    assert "no message has the id 99" in project.run("transcripts", "lookup", "99", code=1).stderr


def test_briefing_is_silent_or_within_its_budget(project, feed, stored):
    assert project.run("transcripts", "briefing", "message").stdout == ""
    feed(numbered(range(3)), "shop")
    assert project.run("transcripts", "briefing", "wombat").stdout == ""
    assert project.run("transcripts", "briefing", "message", "120").stdout.splitlines() == [
        "=== PRIOR DECISIONS (from conversation history) ===",
        f"[{stored('timestamp')[2]}] (shop) [id:3]",
        "  user: message number 2",
        "... (budget exceeded)",
        "=== END PRIOR DECISIONS ===",
    ]


def test_stats(project, feed):
    feed(numbered(range(2)) + line("a", "an answer of some length", kind="assistant"), "shop")
    totals, projects, size = (table.splitlines() for table in project.run("transcripts", "stats").stdout.split("\n\n"))
    assert totals[0].split() == ["total_messages", "sessions", "projects", "user_msgs", "assistant_msgs"]
    assert (totals[2].split(), projects[2].split()[:3]) == (["3", "1", "1", "2", "1"], ["shop", "3", "1"])
    assert size[0] == "size_kb" and int(size[2]) > 0


def test_a_missing_file_or_argument_exits_with_1(project):
    assert "gone.jsonl: cannot be read" in project.run("transcripts", "ingest", "gone.jsonl", code=1).stderr
    project.run("transcripts", "query", code=1)


@pytest.mark.parametrize("tag", ["bash-input", "bash-stdout", "bash-stderr", "command-message", "task-notification"])
def test_what_claude_code_writes_in_the_users_name_is_not_kept(feed, stored, tag):
    feed(line("a", f"<{tag}>some output</{tag}>") + line("b", f"what does <{tag}> mean?"))
    assert stored() == ["b"]


def test_a_rollout_from_a_subfolder_belongs_to_the_repository(repository, feed, stored, monkeypatch):
    cwd = repository.write("src/a.py", "").parent
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "elsewhere")
    feed(rollout(("session_meta", {"cwd": str(cwd)}), ("event_msg", {"type": "user_message", "message": "a quokka!!"})))
    assert stored("project") == ["project"] and "a quokka" in repository.run("brief", "quokka").stdout


@pytest.mark.parametrize("journal", ["delete", "wal"])
@pytest.mark.parametrize("has_transcript", [True, False])
def test_reindexing_leaves_no_trace_of_a_secret_in_the_file(project, home, sql, stored, journal, has_transcript):
    body = "q7" * 18
    project.run("transcripts", "init")
    sql(f"PRAGMA journal_mode = {journal}")
    sql(f"INSERT INTO messages VALUES (1, 't', 'p', 'a', 'user', 'the key is ghp_{body}', 'null')")
    if has_transcript:
        Scratch(home).write(".claude/projects/p/t.jsonl", line("a", f"the key is ghp_{body}"))
    project.run("transcripts", "ingest-all", "--reindex")
    assert stored("content") == found(project, "key") == ["the key is [REDACTED:github-token]"]
    assert not any(body.encode() in file.read_bytes() for file in (home / ".claude/decision-log").iterdir())
    sql("INSERT INTO messages_fts (messages_fts, rank) VALUES ('integrity-check', 1)")
