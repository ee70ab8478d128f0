"""How each coding agent that we know by name is run as a judge. None of them is read-only by default."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

_GEMINI_DENIES = '[[rule]]\ntoolName = "*"\ndecision = "deny"\npriority = 998\n'
_GEMINI_READS = """
[[rule]]
toolName = ["read_file", "read_many_files", "list_directory", "glob", "grep_search"]
decision = "allow"
priority = 999
"""


class Task(NamedTuple):
    schema: dict[str, object]  # of the answer
    reads_code: bool  # otherwise the judge gets no tools
    scratch: Path  # a folder for the files that its options name


class Agent(NamedTuple):
    program: str
    options: Callable[[Task], list[str]]
    escape: Callable[[str], str] = str


def _claude_options(task: Task) -> list[str]:
    # --safe-mode drops hooks, CLAUDE.md, skills and servers, and keeps the login.
    options = ["-p", "--safe-mode", "--strict-mcp-config", "--no-session-persistence"]
    options += ["--tools", "Read,Grep,Glob" if task.reads_code else ""]
    options += ["--permission-mode", "dontAsk"]
    return [*options, "--output-format", "json", "--json-schema", json.dumps(task.schema)]


def _codex_options(task: Task) -> list[str]:
    schema = task.scratch / "answer.schema.json"
    schema.write_text(json.dumps(task.schema), encoding="utf-8")
    options = ["exec", "--sandbox", "read-only", "--ephemeral", "--skip-git-repo-check"]
    options += ["--disable", "hooks", "--disable", "apps", "-c", "web_search=disabled"]
    if not task.reads_code:
        options += ["--disable", "shell_tool", "--disable", "unified_exec"]
    return [*options, "--output-schema", str(schema)]


def _gemini_options(task: Task) -> list[str]:
    # Plan mode will not do: the model may leave it unasked, and then every tool is allowed.
    # --skip-trust is left out, since it would start the hooks of a folder that the user has not trusted.
    policy = task.scratch / "policy.toml"
    policy.write_text(_GEMINI_DENIES + (_GEMINI_READS if task.reads_code else ""), encoding="utf-8")
    return ["--approval-mode", "default", "--policy", str(policy), "--extensions", "none", "--output-format", "json"]


def _without_mentions(question: str) -> str:
    """Gemini reads `@word` as a wish to send a file of that name along."""
    return question.replace("@", "\\@")


_CLAUDE = Agent("claude", _claude_options)
_CODEX = Agent("codex", _codex_options)

AGENTS = {
    "claude": _CLAUDE,
    "claude -p": _CLAUDE,
    "codex": _CODEX,
    "codex exec": _CODEX,
    "gemini": Agent("gemini", _gemini_options, _without_mentions),
}
