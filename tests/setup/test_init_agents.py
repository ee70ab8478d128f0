"""`whydocs init --agents`: the MCP server, the edit hook and the skill."""

import json
import os
import re
import shlex
import tomllib

import pytest
import yaml

from scratch import Scratch, phase
from whydocs.setup import agent_tools
from whydocs.setup.json_files import without_comments

SERVER = {"type": "stdio", "command": "whydocs", "args": ["mcp"]}
VSCODE = ".vscode/mcp.json"
CODEX = ".codex/config.toml"
SKILL = ".claude/skills/whydocs/SKILL.md"
RECORD = "# {0}. {1}\n\n## Status\n\n{2}\n\n## Decision\n\n{1}.\n"


def follow_the_skill(project):
    """Runs the commands in its shell blocks. The text blocks hold placeholders."""
    blocks = re.findall(r"(?s)```sh\n(.*?)```", project.read(SKILL))
    for line in "".join(blocks).replace("\\\n", "").splitlines():
        project.run(*shlex.split(line, comments=True)[1:])


def test_each_tool_gets_the_server_in_its_own_format(project):
    project.run("init", "--agents")
    assert json.loads(project.read(".mcp.json")) == {"mcpServers": {"whydocs": SERVER}}
    assert json.loads(project.read(VSCODE)) == {"servers": {"whydocs": SERVER}}
    in_workspace = SERVER | {"args": ["--root", "${workspaceFolder}", "mcp"]}
    assert json.loads(project.read(".cursor/mcp.json")) == {"mcpServers": {"whydocs": in_workspace}}
    assert tomllib.loads(project.read(CODEX)) == {"mcp_servers": {"whydocs": {"command": "whydocs", "args": ["mcp"]}}}


def test_the_edit_hook_is_added_once_and_cannot_block_an_edit(project):
    for _ in range(2):
        project.run("init", "--agents")
    handlers = []
    for file in (".claude/settings.json", ".codex/hooks.json"):
        hooks = json.loads(project.read(file))["hooks"]
        (group,), (start,) = hooks["PreToolUse"], hooks["SessionStart"]
        assert {"Edit", "Write"} <= set(group["matcher"].split("|"))
        handlers += group["hooks"] + start["hooks"]
    for file, events in [
        (".cursor/hooks.json", {"preToolUse", "postToolUse", "sessionStart"}),
        (".github/hooks/whydocs.json", {"PreToolUse", "SessionStart"}),
    ]:
        settings = json.loads(project.read(file))
        assert settings["version"] == 1 and settings["hooks"].keys() == events
        handlers += [handler for (handler,) in settings["hooks"].values()]
    (command,) = {handler["command"] for handler in handlers}
    if os.name != "nt":
        assert project.call("sh", "-c", f"whydocs() {{ return 2; }}; {command}", code=0).stdout == "{}\n"


def test_the_skill_has_the_front_matter_that_the_format_asks_for(project):
    project.run("init", "--agents")
    assert project.read(SKILL) == project.read(".agents/skills/whydocs/SKILL.md")
    start, front, body = project.read(SKILL).split("---\n", 2)
    facts = yaml.safe_load(front)
    assert start == "" and facts["name"] == "whydocs" and 0 < len(facts["description"]) <= 1024
    assert body.strip() == project.read("openspec/whydocs/decisions.md").strip()


def test_every_flag_in_the_skill_exists(project):
    project.run("init", "--agents")
    lines = re.findall(r"whydocs ([a-z]+) ([^#`\n]*)", project.read(SKILL).replace("\\\n", ""))
    assert {"brief", "log", "related", "mark", "audit", "decisions"} <= {command for command, _ in lines}
    for command, arguments in lines:
        known = project.run(command, "--help").stdout.split()
        assert set(re.findall(r"--[a-z-]+", arguments)) <= set(known)


def test_one_tool_alone(project):
    project.run("init", "--agent", "codex")
    added = {path.name for path in project.root.iterdir()} - {"openspec", "Makefile", ".gitignore"}
    assert added == {"AGENTS.md", ".agents", ".codex"}


@pytest.mark.parametrize(
    "text",
    [
        "",
        "// none yet\n",
        "{}",
        '{"servers":{}}',
        '{\n\t"servers": {\n\t},\n\t"inputs": []\n}\n',
        '\ufeff{\r\n  // ours\r\n  "servers": {\r\n    "db": {"a": "b://c//d,}"}, /* "servers": { */\r\n  },\r\n}',
        '{"sandbox": {"servers": {"a": 1}}, "servers": {"café": {}}}',
        '{ // first\n    "inputs": [1, 2,]\n}\n',
    ],
)
def test_the_server_joins_any_layout_and_nothing_is_taken_away(project, text):
    def parsed(text):
        return json.loads(without_comments(text.lstrip("\ufeff")).strip() or "{}")

    file = project.write(VSCODE, text)
    project.run("init", "--agent", "vscode")
    after = file.read_bytes().decode()
    before = parsed(text)
    assert parsed(after) == before | {"servers": before.get("servers", {}) | {"whydocs": SERVER}}
    characters = iter(after)
    assert all(character in characters for character in text)
    assert "\r" not in text or "\n" not in after.replace("\r\n", "")


def test_an_added_server_is_indented_like_its_neighbours(project):
    project.write(".mcp.json", json.dumps({"mcpServers": {"db": {"command": "db"}}}, indent=4))
    project.run("init", "--agent", "claude")
    assert project.read(".mcp.json") == json.dumps(
        {"mcpServers": {"whydocs": SERVER, "db": {"command": "db"}}}, indent=4
    )


def test_codex_keeps_its_settings(project):
    project.write(CODEX, text := '# mine\nmodel = "x"\n\n[mcp_servers.db]\ncommand = "db"')
    project.run("init", "--agent", "codex")
    assert project.read(CODEX).startswith(text)
    assert list(tomllib.loads(project.read(CODEX))["mcp_servers"]) == ["db", "whydocs"]


@pytest.mark.parametrize(
    "servers", [{"whydocs": {"command": "mine"}}, {"why": {"command": "uv", "args": ["run", "whydocs", "mcp"]}}]
)
def test_a_server_that_its_owner_adjusted_is_not_doubled(project, servers):
    project.write(".mcp.json", text := json.dumps({"mcpServers": servers}))
    assert "kept     .mcp.json" in project.run("init", "--agents").stdout and project.read(".mcp.json") == text


@pytest.mark.parametrize(
    ("path", "text", "cause"),
    [
        (VSCODE, '{\n"servers": {\n"a" 1}}', "line 3: not valid JSON"),
        (VSCODE, '{"servers": []}', "'servers' is not a table"),
        (VSCODE, "[]", "'servers' is not a table"),
        (VSCODE, "{}".encode("utf-16"), "line 1: not UTF-8"),
        (CODEX, "mcp_servers = { db = {} }\n", "init cannot add to this TOML"),
        (CODEX, "model = \n", "init cannot add to this TOML"),
        (".claude/settings.json", "{", "line 1: not valid JSON"),
    ],
)
def test_an_unusable_file_is_left_to_the_user_and_stops_no_other(project, path, text, cause):
    file = project.write(path, text)
    before = file.read_bytes()
    assert f"to do    {path}: {cause}" in project.run("init", "--agents").stdout
    assert file.read_bytes() == before and (project.root / ".mcp.json").exists()


def test_a_missing_extra_and_an_ignored_folder_are_named(repository, monkeypatch):
    monkeypatch.setattr(agent_tools, "find_spec", lambda name: None)
    repository.write(".gitignore", ".vscode/\n")
    said = repository.run("init", "--agents").stdout
    assert "needs the extra 'mcp'" in said and said.count("git ignores it") == 1
    assert f"note     {VSCODE}: git ignores it" in said


def test_a_repository_with_only_adrs_gets_no_openspec_folder(tmp_path):
    top = Scratch(tmp_path / "adrs")
    top.write("doc/adr/0001-memory.md", RECORD.format(1, "Cache in memory", "Accepted"))
    top.write("doc/adr/0002-disk.md", RECORD.format(2, "Cache on disk", "Accepted\n\nSupersedes [1](0001-memory.md)"))
    top.init_git()
    top.run("init", "--agents", "--handshakes", "--github", "--source", "https://example.com/w.git")
    assert "Write a new ADR in `doc/adr/`" in top.read(SKILL) and "whydocs log" not in top.read(SKILL)
    assert "@.whydocs/agents/decisions.md" in top.read("AGENTS.md")
    follow_the_skill(top)
    top.run("decisions", "--strict")
    assert top.decisions()["doc/adr/0001-memory#adr/D1"]["standing"] == "superseded"
    assert "nothing was written" in top.run("init", "--episodes", code=2).stderr
    assert not (top.root / "openspec").exists()


def test_a_monorepos_top_stays_the_top(tmp_path):
    top = Scratch(tmp_path / "mono")
    for name in ("api", "web"):
        top.write(f"{name}/openspec/specs/caching/spec.md", "# caching\n")
    Scratch(top.root / "api").log("add-cache", phase("Plan", "2026-01-05", "**Cache in memory** — simple"))
    top.init_git()
    assert "commit each project's docs/decisions" in top.run("init", "--agents").stdout
    follow_the_skill(top)
    assert top.decisions()["api:add-cache#plan/D1"]["superseded_by"] == ["api:use-disk#plan/D1"]
    assert not (top.root / "openspec").exists()


def test_a_store_pointer_stays_one(tmp_path):
    app = Scratch(tmp_path / "app")
    app.write("openspec/config.yaml", "store: plans\n")
    said = app.run("init", "--agents", "--episodes", "--github", "--source", "https://example.com/w.git").stdout
    assert "a clone of this repository lacks the store" in said
    assert sorted(os.listdir(app.root / "openspec")) == ["config.yaml", "whydocs"]
