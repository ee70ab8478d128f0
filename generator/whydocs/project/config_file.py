"""Reads a project's settings from whydocs.toml or pyproject.toml."""

import os
import re
from collections.abc import Mapping
from dataclasses import fields, is_dataclass, replace
from datetime import date
from pathlib import Path
from types import UnionType
from typing import Any, Literal, get_args, get_origin

from whydocs.model.config import Config
from whydocs.model.diagnostics import SEVERITIES
from whydocs.model.errors import FileError, UsageError, WhydocsError, did_you_mean
from whydocs.project.stores import find_store
from whydocs.system.files import read_bytes, read_text

Keys = tuple[str, ...]

# No capability or project has one of these names, so under a table it is a setting in the wrong place.
_NEVER_NAMES = {"exclude", *(setting.name.replace("_", "-") for setting in fields(Config) if "_" in setting.name)}
_SETTINGS_WITH_VALUES = (("capabilities", "specs"), ("design-decisions", "all"))
_PROJECT_NAME = re.compile(r"\w[\w.-]*")  # api, web-shop
_WEB_ADDRESS = re.compile(r"https?://[^/\s]+")
_CONTROL_CHARACTER = re.compile(r"[\0-\x1f]")
_TYPE_NAMES = {str: "text in quotes", bool: "true or false", date: "a date, such as 2026-01-31"}


class _BadSetting(Exception):
    def __init__(self, keys: Keys, problem: str) -> None:
        super().__init__(f"'{'.'.join(keys)}' {problem}")
        self.keys = keys


def read_config(root: Path) -> Config:
    """What a store hides or renames stays so in each project that points at it."""
    config = _read_own(root)
    try:
        store = find_store(root)
    except WhydocsError:
        return config  # the commands that need the store say what is wrong
    if store is None:
        return config
    shared = _read_own(store.root)
    return replace(config, exclude=(*config.exclude, *shared.exclude), aliases={**shared.aliases, **config.aliases})


def _read_own(root: Path) -> Config:
    file = _config_file(root)
    config = _read_file(file)
    beside = root / "pyproject.toml"
    if file != beside and _read_file(beside) not in (Config(), config):
        line = _line_of("whydocs", read_text(beside))
        raise UsageError(f"{beside}:{line}: [tool.whydocs] is not read beside whydocs.toml; keep the settings in one")
    return config


def _read_file(file: Path) -> Config:
    if not os.path.lexists(file):
        return Config()
    try:
        if file.name == "pyproject.toml" and b"whydocs" not in read_bytes(file):
            return Config()
        text = read_text(file)
    except FileError as error:
        raise UsageError(str(error)) from error
    try:
        table = _own_table(file, text)
        _check_places(table)
        config: Config = _convert(table, Config, ())
        _check_values(config)
    except _BadSetting as error:
        raise UsageError(f"{file}:{_line_of(error.keys[-1], text)}: {error}") from error
    return config


def place_of_setting(root: Path, key: str) -> tuple[str, int]:
    file = _config_file(root)
    if not file.exists():
        return file.name, 1
    return file.name, _line_of(key, read_text(file))


def has_settings_in_pyproject(root: Path) -> bool:
    file = _config_file(root)
    return file.name == "pyproject.toml" and _read_file(file) != Config()


def _config_file(root: Path) -> Path:
    own = root / "whydocs.toml"
    return own if os.path.lexists(own) else root / "pyproject.toml"


def _own_table(file: Path, text: str) -> object:
    import tomllib

    try:
        table = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise UsageError(f"{file}: not valid TOML: {error}") from error
    except RecursionError as error:
        raise UsageError(f"{file}: not valid TOML: nested too deeply") from error
    if file.name == "pyproject.toml":
        if "whydocs" in table:
            raise _BadSetting(("whydocs",), "is not read; in pyproject.toml the table is [tool.whydocs]")
        tools = table.get("tool")
        return tools.get("whydocs", {}) if isinstance(tools, dict) else {}
    if "tool" in table:
        raise _BadSetting(("tool",), "belongs in pyproject.toml; here, write the settings with no table above them")
    return table


def _convert(value: Any, wanted: Any, keys: Keys) -> Any:
    """A TOML value as the type that its setting declares."""
    origin, arguments = get_origin(wanted), get_args(wanted)
    if origin is UnionType:
        return _convert(value, arguments[0], keys)
    if origin is Literal:
        if value not in arguments:
            raise _BadSetting(keys, f"must be one of: {', '.join(arguments)}")
        return value
    if origin is tuple:
        if not isinstance(value, list):
            raise _BadSetting(keys, 'must be a list, such as ["a", "b"]')
        return tuple(_convert(item, arguments[0], keys) for item in value)
    if origin is Mapping or is_dataclass(wanted):
        if not isinstance(value, dict):
            raise _BadSetting(keys or ("tool.whydocs",), "must be a table")
        if origin is Mapping:
            return {key: _convert(item, arguments[1], (*keys, key)) for key, item in value.items()}
        return _convert_table(value, wanted, keys)
    if wanted is date and isinstance(value, str):
        try:
            return date.fromisoformat(value)
        except ValueError:
            pass
    if type(value) is not wanted:
        raise _BadSetting(keys, f"must be {_TYPE_NAMES[wanted]}")
    if isinstance(value, str) and _CONTROL_CHARACTER.search(value):  # "docs\new" holds a line feed
        raise _BadSetting(keys, "holds a control character; write folders with / and not with \\")
    return value


def _convert_table(table: dict[str, Any], wanted: Any, keys: Keys) -> Any:
    known = {setting.name.replace("_", "-"): setting for setting in fields(wanted)}
    for key in table:
        if key not in known:
            raise _BadSetting((*keys, key), f"is not a setting{did_you_mean(key, known, cutoff=0)}")
    return wanted(**{known[key].name: _convert(item, known[key].type, (*keys, key)) for key, item in table.items()})


def _check_places(table: object) -> None:
    """TOML files every later key under the last table, so a setting typed at the end lands there."""
    for name, inner in table.items() if isinstance(table, dict) else ():
        for key, value in inner.items() if isinstance(inner, dict) else ():
            if key in _NEVER_NAMES or (key, value) in _SETTINGS_WITH_VALUES:
                raise _BadSetting((name, key), "is a setting; move it above the first [table]")


def _check_values(config: Config) -> None:
    for code in config.severity:
        if code not in SEVERITIES:
            raise _BadSetting(("severity", code), f"is not a diagnostic{did_you_mean(code, SEVERITIES, cutoff=0)}")
        if SEVERITIES[code] == "error":
            raise _BadSetting(("severity", code), "cannot be changed: the file's decisions would be dropped")
    for key in ("archive-root", "capabilities-root", "output-dir"):
        if not getattr(config, key.replace("-", "_")).strip():
            raise _BadSetting((key,), "is empty; name a folder or remove the line")
    for key, address in (("repo-url", config.repo_url), ("site-url", config.site_url)):
        if address is not None and not _WEB_ADDRESS.match(address):
            raise _BadSetting((key,), "must start with https:// or http://")
    _check_project_names(config)


def _check_project_names(config: Config) -> None:
    seen = set()
    for name in config.projects:
        if not _PROJECT_NAME.fullmatch(name):
            raise _BadSetting(("projects", name), "is not a project's name: use letters, digits, dots and hyphens")
        if name.casefold() in seen:
            raise _BadSetting(("projects", name), "differs from another project's name only in letter case")
        seen.add(name.casefold())


def _line_of(key: str, text: str) -> int:
    # Such as `key = 1`, `"key" = 1`, `table.key = 1` or `[table.key]`.
    match = re.search(rf"""(?m)^[ \t\["']*(?:[\w-]+\.)*{re.escape(key)}["' \t]*[=\]]""", text)
    return text.count("\n", 0, match.start()) + 1 if match else 1
