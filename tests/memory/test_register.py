import os
import sqlite3
import stat
from contextlib import closing

import pytest

from scratch import Scratch
from whydocs.memory import database

# As the shell scripts made it before the register existed.
OLD_SCHEMA = """
CREATE TABLE messages (id INTEGER PRIMARY KEY AUTOINCREMENT, session_id TEXT NOT NULL, project TEXT NOT NULL,
    uuid TEXT NOT NULL UNIQUE, role TEXT NOT NULL, content TEXT NOT NULL, timestamp TEXT NOT NULL);
CREATE TABLE ingest_state (session_file TEXT PRIMARY KEY, last_line INTEGER NOT NULL DEFAULT 0,
    updated_at TEXT NOT NULL);
CREATE VIRTUAL TABLE messages_fts USING fts5(content, content='messages', content_rowid='id',
    tokenize='porter unicode61');
CREATE TRIGGER messages_ai AFTER INSERT ON messages BEGIN
    INSERT INTO messages_fts(rowid, content) VALUES (new.id, new.content); END;
INSERT INTO messages VALUES (7, 's', 'p', 'u', 'user', 'an old quokka ' || CAST(x'c3' AS TEXT), 'null');
"""


@pytest.fixture
def db(tmp_path, monkeypatch):
    path = tmp_path / "my data" / "décisions?.db"
    path.parent.mkdir()
    monkeypatch.setenv("DB_PATH", str(path))
    return path


def sql(path, script):
    with closing(sqlite3.connect(path)) as connection:
        connection.executescript(script)


def record(project, name, *more, title="Where to cache", code=0, slug="cache"):
    given = ("--slug", slug, "--id", name, "--title", title, "--chosen", "On disk", *more)
    return project.run("register", "record", *given, code=code)


def test_record_list_show_and_search_print_the_scripts_layouts(project):
    assert record(project, "D1").stdout == "[decision-log] recorded project/cache/D1 (accepted)\n"
    more = ("--rationale", "It's cheap", "--alternatives", "Redis", "--blocking", "--supersede", "D1")
    record(project, "D2", *more, title="x" * 50)
    assert project.run("register", "show", "cache").stdout == (
        "## D1: Where to cache  [superseded]\nChosen: On disk\nSuperseded by: D2\n\n"
        f"## D2: {'x' * 50}  [accepted, BLOCKING]\nChosen: On disk\nWhy: It's cheap\nRejected: Redis\n\n"
    )
    assert project.run("register", "list", "--status", "accepted").stdout.splitlines() == [
        f"slug   id  status    blk  {'title':40}  chosen",
        f"-----  --  --------  ---  {'-' * 40}  -------",
        f"cache  D2  accepted  Y    {'x' * 40}  On disk",
    ]
    assert project.run("register", "search", "redis or memcached").stdout.split()[8:11] == ["cache", "D2", "accepted"]
    assert project.run("register", "list", "--project", "other").stdout == ""
    assert "did you mean 'cache'?" in project.run("register", "show", "cach").stderr


def test_recording_again_overwrites_all_but_the_successor(project):
    record(project, "D1", "--rationale", "wombat", "--blocking")
    record(project, "D2", "--supersede", "D1")
    record(project, "D1", title="Numbat")
    shown = project.run("register", "show", "cache").stdout
    assert shown.startswith("## D1: Numbat  [accepted]\nChosen: On disk\nSuperseded by: D2\n")
    assert project.run("register", "search", "wombat").stdout == ""


@pytest.mark.parametrize(("target", "code", "cause"), [("D2", 1, "itself"), ("D11", 9, "did you mean 'D1'?")])
def test_a_refused_supersession_records_nothing(project, target, code, cause):
    record(project, "D1")
    assert cause in record(project, "D2", "--supersede", target, code=code).stderr
    assert "D2" not in project.run("register", "list").stdout


def test_a_failed_insert_undoes_the_supersession(project, db):
    record(project, "D1")
    sql(db, "CREATE TRIGGER full BEFORE INSERT ON decisions BEGIN SELECT raise(FAIL, 'no room'); END")
    assert "no room" in record(project, "D2", "--supersede", "D1", code=4).stderr
    assert "superseded" not in project.run("register", "list").stdout


def test_exit_codes_of_wrong_usage(project):
    project.run("register", "record", "--slug", "cache", code=1)
    record(project, " ", code=1)
    record(project, "D1", "--status", "maybe", code=1)
    record(project, "D1", "--timestamp", "yesterday", code=1)
    record(project, "D1", "--colour", code=2)
    assert "no database yet" in project.run("register", "list", code=1).stderr


@pytest.mark.parametrize("terms", ['"read-only"', "C++", "cache?", "café", "CAFE\u0301", "缓存", "кэш", "NOT (cache*"])
def test_any_text_is_a_query(project, terms):
    record(project, "D1", title="A read-only C++ cache for the café, кэш, 我们使用缓存")
    assert "D1" in project.run("register", "search", terms).stdout


def test_secrets_are_not_recorded(project, db):
    token = "ghp_" + "aB3dE5gH7j" * 3 + "K9mN1p"
    assert "sanitized --rationale" in record(project, "D1", "--rationale", f"use {token}").stderr
    assert token.encode() not in db.read_bytes()


def test_twenty_first_records_at_once_are_all_kept(project):
    command = ("register", "record", "--slug", "s", "--title", "t", "--chosen", "c")
    project.run_at_once([(*command, "--id", f"D{number}") for number in range(20)])
    assert project.run("register", "show", "s").stdout.count("Chosen: ") == 20


def test_the_project_is_the_git_root_then_claudes_folder(project, monkeypatch):
    monkeypatch.setenv("CLAUDE_PROJECT_DIR", "/somewhere/shop")
    assert "recorded shop/" in record(project, "D1").stdout
    project.init_git()
    assert "recorded project/" in record(project, "D1").stdout


@pytest.mark.skipif(os.name == "nt", reason="POSIX permissions")
def test_a_new_database_is_private_and_follows_db_path(project, db, home):
    assert project.run("transcripts", "init").stdout == f"[decision-log] Database initialized at {db}\n"
    assert stat.S_IMODE(db.stat().st_mode) == 0o600
    assert project.run("transcripts", "stats").stdout.split()[10:15] == ["0"] * 5
    assert not (home / ".claude").exists()


def test_an_older_database_opens_whole_and_the_scripts_can_go_on_using_it(project, db):
    sql(db, OLD_SCHEMA)
    assert project.run("transcripts", "query", "quokka").stdout == "7|user|an old quokka \ufffd|p|null\n"
    record(project, "D1")
    sql(
        db,
        """
        INSERT INTO decisions (project, slug, decision_id, title, chosen, timestamp)
            VALUES ('project', 'cache', 'D1', 'Bilby', 'c', 't')
            ON CONFLICT (project, slug, decision_id) DO UPDATE SET title = excluded.title;
        INSERT OR REPLACE INTO ingest_state VALUES ('a.jsonl', 3, datetime('now'));
        DELETE FROM messages;
        INSERT INTO messages_fts (messages_fts, rank) VALUES ('integrity-check', 1);
        INSERT INTO decisions_fts (decisions_fts, rank) VALUES ('integrity-check', 1);
        """,
    )
    assert "D1" in project.run("register", "search", "bilby").stdout


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (lambda db: db.write_text("plain text\n" * 50), "corrupt or not a database"),
        (lambda db: (sql(db, OLD_SCHEMA), db.write_bytes(db.read_bytes()[:5000])), "corrupt or not a database"),
        (lambda db: sql(db, "CREATE TABLE invoices (id)"), "another program's database"),
        (lambda db: sql(db, "CREATE TABLE messages (id, body)"), "has no column session_id"),
    ],
)
def test_a_corrupt_or_foreign_database_is_left_as_it_was(project, db, spoil, cause):
    spoil(db)
    before = db.read_bytes()
    assert cause in record(project, "D1", code=3).stderr
    for command in (["init"], ["ingest-all"], ["query", "x"], ["briefing", "x"], ["stats"]):
        assert f"{db}: " in project.run("transcripts", *command, code=1).stderr
    assert db.read_bytes() == before


@pytest.mark.parametrize("lock", ["IMMEDIATE", "EXCLUSIVE"])
def test_a_locked_database_is_left_as_it_was(project, db, monkeypatch, lock):
    monkeypatch.setattr(database, "LOCK_WAIT_SECONDS", 0.05)
    record(project, "D1")
    before = db.read_bytes()
    with closing(sqlite3.connect(db)) as other:
        other.execute(f"BEGIN {lock}")
        assert "locked by another program" in record(project, "D2", code=4).stderr
    assert db.read_bytes() == before


def test_no_option_stores_a_secret(project, db):
    token = "ghp_" + "aB3" * 12
    assert "sanitized --session" in record(project, "D1", "--session", token).stderr
    for flag in ("--slug", "--id", "--project"):
        assert f"{flag} looks like a secret" in record(project, "D2", flag, token, code=1).stderr
    assert token.encode() not in db.read_bytes()


def test_a_linked_worktree_shares_the_register_and_keeps_its_own_rows(repository, tmp_path):
    repository.commit("First")
    repository.git("worktree", "add", "-q", tmp_path / "linked")
    linked = Scratch(tmp_path / "linked")
    record(repository, "D1")
    record(linked, "S1", "--project", "linked", slug="older")  # where the shell scripts put it
    assert "recorded project/cache/D2" in record(linked, "D2", "--supersede", "D1").stdout
    assert "recorded linked/older/S2" in record(linked, "S2", slug="older").stdout
    for words in (("register", "list"), ("register", "search", "disk"), ("brief", "disk")):
        assert all(name in linked.run(*words).stdout for name in ("D1", "D2", "S1", "S2"))
    for slug, name in (("cache", "D2"), ("older", "S1")):
        assert f"## {name}:" in linked.run("register", "show", slug).stdout
        assert f"published {name}" in linked.run("register", "publish", slug).stdout


def test_a_proposal_replaces_nothing_until_it_is_accepted(project):
    record(project, "D1")
    assert "D1 stays as it is" in record(project, "D2", "--status", "proposed", "--supersede", "D1").stderr
    assert "superseded" not in project.run("register", "show", "cache").stdout.lower()
    record(project, "D2")
    assert "[superseded]\nChosen: On disk\nSuperseded by: D2" in project.run("register", "show", "cache").stdout
