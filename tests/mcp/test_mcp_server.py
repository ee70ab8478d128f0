"""Drives the server with the SDK's own client."""

import json
import os
import shutil
import sys
import time

import anyio
import pytest
from mcp import Client, ClientSession, StdioServerParameters
from mcp.client.stdio import stdio_client

from scratch import Scratch, phase
from verifying import REF, add_cache, place, verdict
from whydocs.mcp.server import build_server
from whydocs.mcp.workspace import Workspace

OLD, NEW = "add-cache#plan/D1", "use-disk#plan/D1"
FILES = "\n### Relevant Files\n- `src/cache.py` — the cache\n"
WRITERS = {"log", "mark", "audit_answer", "verify_answer"}


class Agent:
    """Connects anew for each call, to one server in this process."""

    def __init__(self, project, *, private=False, read_only=False, max_chars=20_000):
        self.server = build_server(Workspace(project.root, private=private), read_only=read_only, max_chars=max_chars)

    def ask(self, method, *arguments):
        async def talk():
            async with Client(self.server) as client:
                return await getattr(client, method)(*arguments)

        return anyio.run(talk)

    def call(self, name, **arguments):
        result = self.ask("call_tool", name, arguments)
        assert not result.is_error, result.content
        self.text = result.content[0].text
        self.notes = "".join(block.text for block in result.content[1:])
        return json.loads(self.text)

    def error(self, name, **arguments):
        result = self.ask("call_tool", name, arguments)
        assert result.is_error
        return result.content[0].text


@pytest.fixture
def two(project):
    project.log("add-cache", phase("Plan", "2026-01-05", "**Keep the cache in memory** — one process") + FILES)
    project.log("use-disk", phase("Plan", "2026-02-01", "**Keep the cache on disk** — restarts lose too much"))
    return project


def test_over_standard_input_and_output(two):
    command = ["-m", "whydocs", "mcp", "--read-only"]
    server = StdioServerParameters(command=sys.executable, args=command, cwd=two.root, env=dict(os.environ))

    async def talk():
        with anyio.fail_after(60):
            async with stdio_client(server) as streams, ClientSession(*streams) as session:
                await session.initialize()
                names = {tool.name for tool in (await session.list_tools()).tools}
                return names, await session.call_tool("why", {"paths": "src/cache.py"})

    names, result = anyio.run(talk)
    assert names == {"search", "show", "why", "check_patch", "brief", "related", "audit_packets", "verify_packets"}
    assert json.loads(result.content[0].text)[0]["ref"] == OLD


@pytest.mark.parametrize(
    ("name", "arguments"),
    [
        ("search", {"query": "cache"}),
        ("show", {"ref": OLD}),
        ("why", {"paths": "src/cache.py"}),
        ("related", {"ref": NEW}),
    ],
)
def test_a_tool_gives_its_commands_json(two, name, arguments):
    printed = json.loads(two.run(name, *arguments.values(), "--json").stdout)
    assert printed and Agent(two).call(name, **arguments) == printed


def test_writing_tools_are_marked_and_can_be_switched_off(two):
    tools = Agent(two).ask("list_tools").tools
    assert {tool.name for tool in tools if not tool.annotations.read_only_hint} == WRITERS
    for tool in tools:
        assert tool.description and tool.input_schema["type"] == "object"
        assert "$ref" not in json.dumps(tool.input_schema)
    assert "--read-only" in Agent(two, read_only=True).error("mark", ref=OLD, retired=True)
    assert not (two.root / ".whydocs").exists()


@pytest.mark.parametrize(
    ("edit", "standing"),
    [
        (lambda two: two.log("use-disk", phase("Plan", "2026-02-01", f"**Disk** `amends: {OLD}` — x")), "amended"),
        (lambda two: two.log("new", phase("Plan", "2026-03-01", f"**None** `supersedes: {OLD}` — x")), "superseded"),
        (lambda two: two.write("openspec/changes/add-cache/tasks.md", "- [ ] 1.1 Begin\n"), "proposed"),
        (lambda two: two.run("mark", OLD, "--retired"), "retired"),
    ],
)
def test_an_edit_is_seen_without_a_restart(two, edit, standing):
    for path in [two.root, *two.root.rglob("*")]:
        os.utime(path, (time.time() - 60,) * 2)
    agent = Agent(two)
    assert agent.call("search", query="memory")[0]["standing"] == "in-force"
    edit(two)
    assert agent.call("search", query="memory")[0]["standing"] == standing


def test_a_new_adr_folder_and_a_new_project_are_seen(tmp_path):
    top = Scratch(tmp_path / "top")
    log = phase("Plan", "2026-01-05", "**Quokka** — x")
    top.write("services/api/openspec/changes/a/session-log.md", log)
    top.write("services/api/docs/readme.md", "")
    top.write("services/web/readme.md", "")
    agent = Agent(top)
    record = "# 1. Quokka\n\n## Status\n\nAccepted\n\n## Decision\n\nYes.\n"
    added = {"services/api/docs/adr/0001-a.md": record, "services/web/openspec/changes/a/session-log.md": log}
    for count, (file, text) in enumerate(added.items(), 1):
        for path in [top.root, *top.root.rglob("*")]:
            os.utime(path, (time.time() - 60,) * 2)
        assert len(agent.call("search", query="quokka")) == count
        top.write(file, text)
        assert len(agent.call("search", query="quokka")) == count + 1


def test_search_filters_by_a_records_own_field(two):
    two.write("docs/adr/0001-queue.md", "# Queue\n\nTags: speed\n")
    assert [found["title"] for found in Agent(two).call("search", query="", having={"tags": "speed"})] == ["Queue"]


def test_log_and_mark(two):
    agent = Agent(two)
    decision = {"title": "No cache", "rationale": "Fast enough", "capability": "caching", "supersedes": [NEW]}
    logged = agent.call("log", change="drop", phase="Implementation", decisions=[decision], agent="codex")
    assert logged == {"references": ["drop#implementation/D1"]}
    assert "**Agent**: codex" in two.read("openspec/changes/drop/session-log.md")
    marked = agent.call("mark", ref=OLD, superseded_by=NEW, why="It moved", by="codex")
    assert marked["decision"]["holds_now_refs"] == ["drop#implementation/D1"]
    assert "It moved" in two.read(marked["files"][0])


def test_a_verification_lapses_while_the_server_runs(project):
    add_cache(project)
    agent = Agent(project)
    [waiting] = agent.call("verify_packets", path=["src"])["packets"]
    assert REF in agent.call("verify_packets", id=waiting["id"])["text"]
    assert agent.call("verify_answer", id=waiting["id"], verdicts=[verdict(REF, "gone")])["questions"]
    verdicts = [verdict(REF, "holds", place(project))]
    assert agent.call("verify_answer", id=waiting["id"], verdicts=verdicts, confirmed=True)["checked"] == 1
    assert agent.call("show", ref=REF)["verification"]["current"]
    project.write("src/cache.py", "")
    assert not agent.call("show", ref=REF)["verification"]["current"]


def test_an_audit(two):
    agent = Agent(two)
    [waiting] = agent.call("audit_packets")["packets"]
    assert OLD in agent.call("audit_packets", id=waiting["id"])["text"]
    answer = [{"old": OLD, "new": NEW, "verdict": "superseded", "why": "It moved to disk."}]
    first = agent.call("audit_answer", id=waiting["id"], answer=answer)
    assert first["questions"] and not first["recorded"]
    assert agent.call("audit_answer", id=waiting["id"], answer=answer, confirmed=True)["recorded"]
    assert agent.call("show", ref=OLD)["standing"] == "superseded"
    assert agent.call("audit_packets")["packets"] == []


@pytest.mark.parametrize(
    ("name", "arguments", "message"),
    [
        ("search", {}, "missing required field `query`"),
        ("search", {"query": "x", "limit": 0}, "limit"),
        ("search", {"query": "x", "standing": ["active"]}, "in-force"),
        ("search", {"query": "x", "capability": "cahcing"}, "did you mean 'caching'?"),
        ("show", {"ref": "add-cach#D1"}, "did you mean 'add-cache#D1'?"),
        ("why", {"paths": ["../elsewhere"]}, "is not a path in the project"),
        ("why", {"paths": "a\0b"}, "is not a path in the project"),
        ("mark", {"ref": OLD, "supersede_by": NEW, "retired": True}, "superseded_by"),
        ("mark", {"ref": OLD, "superseded_by": OLD}, "both sides"),
        ("log", {"change": "a", "phase": "Plan"}, "nothing to log"),
        (
            "log",
            {"change": "a", "phase": "Plan", "decisions": [{"title": "A", "amends": "b#D1"}]},
            "nothing was written",
        ),
        ("audit_answer", {"id": "none", "answer": []}, "List the packets again"),
        ("serach", {}, "the tools are search"),
    ],
)
def test_a_bad_argument_gets_a_message_and_writes_nothing(two, name, arguments, message):
    before = set(two.root.rglob("*"))
    assert message in Agent(two).error(name, **arguments)
    assert set(two.root.rglob("*")) == before


def test_a_broken_project_is_an_error_until_it_is_mended(two):
    agent = Agent(two)
    two.write("whydocs.toml", "nonsense")
    assert "whydocs.toml" in agent.error("search", query="cache")
    two.write("whydocs.toml", "")
    two.write("openspec/changes/bad/session-log.md", b"caf\xe9")
    assert agent.call("search", query="cache") and "the answer may be incomplete" in agent.notes
    shutil.rmtree(two.root / "openspec")
    assert "no openspec/ folder" in agent.error("search", query="cache")


@pytest.mark.parametrize(
    ("name", "arguments"),
    [("search", {"query": "rule", "limit": 99}), ("show", {"ref": "big#D1"})],
)
def test_an_answer_keeps_within_its_budget_and_says_so(project, name, arguments):
    project.log("big", phase("Plan", "2026-01-05", *(f"**Rule {number}** — {'word ' * 2000}" for number in range(40))))
    agent = Agent(project, max_chars=4000)
    assert "big#plan/D1" in json.dumps(agent.call(name, **arguments))
    assert len(agent.text) <= 4000 and "cut to fit" in agent.notes


@pytest.mark.parametrize("max_chars", [1000, 4000])
def test_a_brief_keeps_within_the_characters_asked_for(project, max_chars):
    project.log("big", phase("Plan", "2026-01-05", *(f"**Rule {number}** — {'word ' * 2000}" for number in range(40))))
    agent = Agent(project)
    brief = agent.call("brief", task="rule", max_chars=max_chars)
    assert len(agent.text) <= max_chars and brief["holds"][0]["ref"] == "big#plan/D1"


def test_a_patch_is_checked_and_not_applied(project):
    project.log("limit", phase("Plan", "2026-01-05", "**Refuse private hosts** — `allow_private_hosts` stays off"))
    project.write("a.py", "size = 1\nallow_private_hosts = False\n")
    patch = "--- a/a.py\n+++ b/a.py\n@@ -2 +2 @@\n-allow_private_hosts = False\n+allow_private_hosts = True\n"
    agent = Agent(project, read_only=True)
    [risk] = agent.call("check_patch", patch=patch)
    assert (risk["ref"], risk["changed"]["line"], risk["changed"]["basis"]) == ("limit#plan/D1", 2, "words")
    assert "False" in project.read("a.py") and not agent.notes
    assert agent.call("check_patch", patch=patch.replace("allow_private_hosts", "x")) == []
    assert "does not fit a.py" in agent.notes
    assert "changes no file" in agent.error("check_patch", patch="turn it on")


def test_the_private_database_stays_out_unless_asked_for(two):
    two.run("register", "record", "--slug", "plan", "--id", "D1", "--title", "Cache size", "--chosen", "Quokka")
    assert "Quokka" not in json.dumps(Agent(two).call("brief", task="cache"))
    assert Agent(two, private=True).call("brief", task="cache")["register"][0]["chosen"] == "Quokka"


def test_without_the_extra(two, monkeypatch):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert "whydocs[mcp]" in two.run("mcp", code=1).stderr
