"""Finds the shipped templates and site files, and renders the former."""

import re
from functools import cache
from importlib.resources import files
from pathlib import Path
from types import CodeType
from typing import Literal

from jinja2 import Environment, FileSystemLoader, StrictUndefined, select_autoescape
from jinja2.bccache import Bucket, BytecodeCache
from jinja2.ext import Extension

from whydocs.model.config import Project
from whydocs.model.errors import UsageError


def shipped(folder: Literal["templates", "site"]) -> Path:
    return Path(str(files(f"whydocs.{folder}")))


class _Unindent(Extension):
    """The site's templates are indented for people to read. A thousand pages are better off without."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source) if name and name.startswith("site/") else source


class _CompiledTemplates(BytecodeCache):
    """In memory, for `serve`, which makes new environments on every edit."""

    def __init__(self) -> None:
        self._code: dict[tuple[str, str], CodeType | None] = {}

    def load_bytecode(self, bucket: Bucket) -> None:
        bucket.code = self._code.get((bucket.key, bucket.checksum))

    def dump_bytecode(self, bucket: Bucket) -> None:
        self._code[bucket.key, bucket.checksum] = bucket.code

    def clear(self) -> None:
        self._code.clear()


COMPILED_TEMPLATES = _CompiledTemplates()


@cache
def environment(overrides: Path | None = None) -> Environment:
    """Templates in `overrides` win over the shipped ones of the same name."""
    return Environment(
        loader=FileSystemLoader([*([overrides] if overrides else []), shipped("templates")]),
        bytecode_cache=COMPILED_TEMPLATES,
        extensions=[_Unindent],
        autoescape=select_autoescape(["html", "xml"]),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=overrides is not None,
    )


def project_environment(project: Project) -> Environment:
    if project.config.templates is None:
        return environment()
    folder = project.root / project.config.templates
    if not folder.is_dir():
        raise UsageError(f"{folder}: the 'templates' setting does not name a folder")
    return environment(folder)


def render(template: str, /, **values: object) -> str:
    return environment().get_template(template).render(values)
