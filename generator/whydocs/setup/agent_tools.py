"""Sets coding agents up: the MCP server, the skill and the edit hook, each where its tool looks for it."""

import json
import tomllib
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple

from whydocs.model.errors import FileError
from whydocs.setup.hooks import CLAUDE, CODEX, CURSOR, VSCODE, Form, Hook, edit_hook, with_hook
from whydocs.setup.json_files import parse_json, with_addition, without_comments
from whydocs.setup.plan import Plan

SERVER = "whydocs"


class Tool(NamedTuple):
    title: str
    server_file: str
    server_table: str
    skills_folder: str
    hook_form: Form
    hooks: tuple[Hook, ...]
    arguments: tuple[str, ...] = ("mcp",)


TOOLS = {
    "claude": Tool(
        "Claude Code",
        ".mcp.json",
        "mcpServers",
        ".claude/skills",
        CLAUDE,
        (edit_hook("PreToolUse", "Edit|Write|MultiEdit|NotebookEdit"), edit_hook("SessionStart")),
    ),
    "cursor": Tool(
        "Cursor",
        ".cursor/mcp.json",
        "mcpServers",
        ".agents/skills",
        CURSOR,
        # Cursor takes text for its agent only after the edit.
        (edit_hook("preToolUse", "Write"), edit_hook("postToolUse", "Write"), edit_hook("sessionStart")),
        # It does not say in which folder it starts a server.
        ("--root", "${workspaceFolder}", "mcp"),
    ),
    "vscode": Tool(
        "VS Code",
        ".vscode/mcp.json",
        "servers",
        ".agents/skills",
        VSCODE,
        (edit_hook("PreToolUse"), edit_hook("SessionStart")),  # it ignores matchers
    ),
    "codex": Tool(
        "Codex",
        ".codex/config.toml",
        "mcp_servers",
        ".agents/skills",
        CODEX,
        (edit_hook("PreToolUse", "Edit|Write"), edit_hook("SessionStart")),
    ),
}


def add_agent_tools(plan: Plan, root: Path, names: Collection[str], skill: str) -> None:
    tools = [tool for name, tool in TOOLS.items() if name in names]
    for folder in dict.fromkeys(tool.skills_folder for tool in tools):
        path = root / folder / "whydocs/SKILL.md"
        with _or_left_to_the_user(plan, path, "the skill"):
            plan.create(path, skill, "the skill: ask, record, settle, audit")
    for tool in tools:
        path = root / tool.server_file
        with _or_left_to_the_user(plan, path, f"the server 'whydocs {' '.join(tool.arguments)}'"):
            _add_server(plan, path, tool)
        with _or_left_to_the_user(plan, root / tool.hook_form.file, "the edit hook"):
            add_hooks(plan, root, tool.hooks, f"the edit hook for {tool.title}", tool.hook_form)
    if "codex" in names:
        plan.say("note", root / CODEX.file, "Codex runs a hook only once you trust it, with /hooks")
    if find_spec("mcp") is None:
        plan.say("to do", root, "the MCP server needs the extra 'mcp'; install whydocs again, as whydocs[mcp]")


def add_hooks(plan: Plan, root: Path, hooks: Iterable[Hook], what: str, form: Form = CLAUDE) -> None:
    path = root / form.file
    text = plan.text(path)
    for hook in hooks:
        text = with_hook(text, path, hook, form) or text
    if text == plan.text(path):
        plan.say("kept", path, what)
    else:
        plan.replace(path, text, what)


@contextmanager
def _or_left_to_the_user(plan: Plan, path: Path, what: str) -> Iterator[None]:
    """One tool's unusable file must not keep the other tools from being set up."""
    try:
        yield
    except FileError as error:
        where = f"line {error.line}: " if error.line else ""
        plan.say("to do", path, f"{where}{error.cause}. It lacks {what}")


def _add_server(plan: Plan, path: Path, tool: Tool) -> None:
    is_toml = path.suffix == ".toml"
    text = plan.text(path)
    settings = _parse_toml(text, path) if is_toml else parse_json(without_comments(text), path)
    servers = settings.get(tool.server_table, {}) if isinstance(settings, dict) else None
    if not isinstance(servers, dict):
        raise FileError(path, f"'{tool.server_table}' is not a table of servers by name")
    what = f"the MCP server for {tool.title}"
    if SERVER in servers or any(map(_starts_whydocs, servers.values())):
        plan.say("kept", path, f"has {what}")
    elif is_toml:
        table = f'[{tool.server_table}.{SERVER}]\ncommand = "whydocs"\nargs = {json.dumps(tool.arguments)}\n'
        _parse_toml(f"{text}\n{table}", path)  # an inline table takes no more keys
        plan.append(path, table, what)
    else:
        server = {"type": "stdio", "command": "whydocs", "args": list(tool.arguments)}
        plan.replace(path, with_addition(text, (tool.server_table, SERVER), server), what)


def _starts_whydocs(server: Any) -> bool:
    """Under another name, or through a launcher such as `uv run`."""
    if not isinstance(server, dict) or not isinstance(server.get("args"), list):
        return False
    words = [str(word) for word in (server.get("command"), *server["args"])]
    return "mcp" in words and any(Path(word).stem == "whydocs" for word in words)


def _parse_toml(text: str, path: Path) -> Any:
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise FileError(path, f"init cannot add to this TOML: {error}") from error
