"""The agents that are known by name, as stand-in programs, and the parts that long texts are handed over in."""

import json
import os
import shlex
import sys
import tomllib

import pytest

from scratch import Scratch, phase
from whydocs.review.audit.answers import Verdict
from whydocs.review.judge.agents import AGENTS, Task
from whydocs.review.judge.answers import answer_schema
from whydocs.review.judge.parts import parts_of

STAND_IN = """
import json, os, sys
files = [open(word).read() for word in sys.argv[2:] if word.endswith((".json", ".toml"))]
seen = {"arguments": sys.argv[2:], "files": files, "folder": os.getcwd(), "question": sys.stdin.read()}
json.dump(seen, open(os.path.expanduser("~/seen.json"), "w"))
print(sys.argv[1])
"""
NOTHING = {"verdicts": [], "problem": None}
OUTPUTS = {
    "claude": {"type": "result", "is_error": False, "result": "All of it holds.", "structured_output": NOTHING},
    "codex": NOTHING,
    "gemini": {"response": json.dumps(NOTHING), "stats": {}},
}
needs_sh = pytest.mark.skipif(os.name == "nt", reason="the stand-ins are shell scripts")


@pytest.fixture
def one(repository):
    repository.log("add-cache", phase("Plan", "2026-01-05", "**Cache in memory** — ask @secrets"))
    repository.commit("Start")
    return repository


@pytest.fixture
def judged_by(one, home, monkeypatch):
    def run(name, *options):
        program = name.split()[0]
        command = shlex.join([sys.executable, "-c", STAND_IN, json.dumps(OUTPUTS[program])])
        Scratch(home).write(f"bin/{program}", f'#!/bin/sh\nexec {command} "$@"\n').chmod(0o755)
        monkeypatch.setenv("PATH", str(home / "bin"), prepend=os.pathsep)
        Scratch(one.root / "openspec").run("audit", "--judge", name, *options)
        one.run("audit", "--check")
        seen = json.loads((home / "seen.json").read_text())
        assert seen["folder"] == str(one.root.resolve())
        return seen | {"line": shlex.join(seen["arguments"])}

    return run


@needs_sh
@pytest.mark.parametrize("name", ["claude", "claude -p"])
def test_claude_audits_without_tools_or_hooks(judged_by, name):
    seen = judged_by(name, "--model", "opus")
    assert all(words in seen["line"] for words in ("-p --safe-mode", "--tools ''", "dontAsk", "--model opus"))
    assert json.dumps(answer_schema(Verdict)) in seen["arguments"]


@needs_sh
def test_codex_audits_in_a_sandbox_without_a_shell(judged_by):
    seen = judged_by("codex")
    assert all(words in seen["line"] for words in ("--sandbox read-only", "--disable hooks", "--disable shell_tool"))
    assert seen["files"] == [json.dumps(answer_schema(Verdict))]


@needs_sh
def test_gemini_is_denied_every_tool_and_pulls_in_no_file(judged_by):
    seen = judged_by("gemini")
    assert [(rule["toolName"], rule["decision"]) for rule in tomllib.loads(seen["files"][0])["rule"]] == [("*", "deny")]
    assert "ask \\@secrets" in seen["question"]


def test_a_judge_of_code_may_read(tmp_path):
    task = Task({}, reads_code=True, scratch=tmp_path)
    assert "Read,Grep,Glob" in AGENTS["claude"].options(task)
    assert "shell_tool" not in AGENTS["codex"].options(task)
    AGENTS["gemini"].options(task)
    denied, allowed = tomllib.loads((tmp_path / "policy.toml").read_text())["rule"]
    assert "read_file" in allowed["toolName"] and allowed["priority"] > denied["priority"]


def test_the_schema_is_strict():
    schema = answer_schema(Verdict)
    for each in (schema, schema["$defs"]["Verdict"]):
        assert each["required"] == list(each["properties"]) and each["additionalProperties"] is False
        assert all("type" in value and "default" not in value for value in each["properties"].values())


def test_an_agent_that_is_missing_is_named(one, monkeypatch):
    monkeypatch.setattr("shutil.which", lambda _name: None)
    assert "'codex' is not installed" in one.run("audit", "--judge", "codex", code=2).stderr


@needs_sh
def test_no_hook_does_anything_inside_a_judge(one, home):
    one.write("src/cache.py", "SIZE = 1\n")
    one.log("add-cache", phase("Plan", "2026-01-05", "**Cache it** `architectural: caching` — in `src/cache.py`"))
    one.commit("Code")
    one.run("episode", "start")
    edit = {"file_path": "src/cache.py", "content": "cache = None"}
    event = json.dumps({"session_id": "j", "cwd": str(one.root), "tool_input": edit})
    assert "Cache it" in one.run("hook", stdin=event.replace('"j"', '"user"')).stdout
    before = one.git("rev-parse", "HEAD"), one.run("episode", "list", "--json").stdout
    hooks = ["hook", "transcripts hook", "handshake open", "episode start --hook", "episode close --hook"]
    whydocs = shlex.join([sys.executable, "-m", "whydocs"])
    fired = [f"echo {shlex.quote(event)} | {whydocs} {hook} 2>&1" for hook in hooks]
    # Any output of theirs would spoil the empty answer.
    one.run("audit", "--judge", " && ".join([*fired, "echo []"]))
    assert (one.git("rev-parse", "HEAD"), one.run("episode", "list", "--json").stdout) == before
    assert not list(home.rglob("ingest.log"))


@pytest.mark.parametrize("text", ["A line.\n" * 9000, "語" * 30_000])
def test_parts_fit_and_lose_nothing(text):
    parts = parts_of(text)
    assert "".join(parts) == text and max(len(part.encode()) for part in parts) <= 28_000


def test_a_long_packet_is_printed_in_parts(repository):
    decisions = [f"**Choice {number}** — {'Some words. ' * 15}" for number in range(180)]
    repository.log("add-cache", phase("Plan", "2026-01-05", *decisions))
    (packet,) = json.loads(repository.run("audit", "--json").stdout)["packets"]
    first = repository.run("audit", "--packet", packet["id"]).stdout
    second = repository.run("audit", "--packet", packet["id"], "--part", 2).stdout
    assert "Do not answer yet. Ask again with --part 2." in first
    assert "".join(part.rpartition("\n[Part ")[0] for part in (first, second)) == packet["text"]
    assert "the last is part 2" in repository.run("audit", "--packet", packet["id"], "--part", 3, code=2).stderr
