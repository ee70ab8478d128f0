"""Registers hooks in the settings of coding agents."""

import codecs
import json
from pathlib import Path
from typing import NamedTuple

from whydocs.model.errors import FileError
from whydocs.setup.json_files import parse_json, with_addition, without_comments
from whydocs.system.files import decode, read_bytes, write_atomically
from whydocs.system.locks import locked

SETTINGS = ".claude/settings.json"


class Hook(NamedTuple):
    event: str
    command: str
    seconds: int | None = None
    tools: str | None = None  # the matcher, for an event about a tool


class Form(NamedTuple):
    """Where and how a tool keeps its hooks."""

    file: str
    has_groups: bool = False  # a matcher holds a list of commands
    has_version: bool = False
    uses_powershell: bool = False  # on Windows, where it may not know ||


CLAUDE = Form(SETTINGS, has_groups=True)
CODEX = Form(".codex/hooks.json", has_groups=True)
CURSOR = Form(".cursor/hooks.json", has_version=True)
VSCODE = Form(".github/hooks/whydocs.json", has_version=True, uses_powershell=True)

# Exit code 2 would block the edit, and an older whydocs gives that for a command that it does not know.
# Cursor also blocks it unless the reply is JSON.
_OR_NOTHING = " || echo {}"


def edit_hook(event: str, tools: str | None = None) -> Hook:
    """At a session's start it builds its index. It speaks once for an edit, though two entries run it."""
    return Hook(event, f"whydocs hook{_OR_NOTHING}", 10, tools)


SWEEP_HOOK = Hook("SessionStart", "whydocs transcripts hook", 10)
HOOKS_ON_REQUEST = {
    "transcripts": [SWEEP_HOOK],
    "handshakes": [Hook("SessionStart", "whydocs handshake open", 30)],
    "episodes": [
        Hook("SessionStart", "whydocs episode start --hook", 30),
        Hook("SessionEnd", "whydocs episode close --hook", 30),
    ],
}


def register_hook(root: Path, hook: Hook) -> bool:
    """Whether the hook was added to Claude Code's settings."""
    path = (root / SETTINGS).resolve()  # a link to shared settings stays a link
    with locked(path.parent):
        content = read_bytes(path) if path.exists() else b""
        text = with_hook(decode(content, path), path, hook)
        if text is None:
            return False
        if b"\r\n" in content:
            text = text.replace("\n", "\r\n")
        byte_order_mark = codecs.BOM_UTF8 if content.startswith(codecs.BOM_UTF8) else b""
        write_atomically(path, byte_order_mark + text.encode(errors="backslashreplace"))
    return True


def with_hook(text: str, path: Path, hook: Hook, form: Form = CLAUDE) -> str | None:
    """The settings with the hook added. None if one already runs its command, however its owner has adjusted it."""
    settings = parse_json(without_comments(text), path)
    entries = settings.get("hooks", {}) if isinstance(settings, dict) else None
    entries = entries.get(hook.event, []) if isinstance(entries, dict) else None
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        shape = '{"hooks": {"' + hook.event + '": [{…}]}}'
        raise FileError(path, f"not shaped like {shape}; correct it and run this again")
    if hook.command.removesuffix(_OR_NOTHING) in json.dumps(entries):
        return None
    text = with_addition(text, ("hooks", hook.event), _entry(hook, form), to_list=True)
    if form.has_version and "version" not in settings:
        text = with_addition(text, ("version",), 1)
    return text


def _entry(hook: Hook, form: Form) -> dict[str, object]:
    handler: dict[str, object] = {"type": "command", "command": hook.command}
    if form.uses_powershell:
        handler["windows"] = f"{hook.command.removesuffix(_OR_NOTHING)}; exit 0"
    if hook.seconds:
        handler["timeout"] = hook.seconds
    matcher = {"matcher": hook.tools} if hook.tools else {}
    return {**matcher, "hooks": [handler]} if form.has_groups else {**matcher, **handler}
