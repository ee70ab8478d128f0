"""The package keeps its shape, ships whole, and its manual keeps up."""

import ast
import re
import shutil
import sys
import zipfile
from dataclasses import fields
from functools import cache
from graphlib import TopologicalSorter
from pathlib import Path

import command_reference
from scratch import Scratch, phase
from whydocs.model.config import Config

ROOT = Path(__file__).parents[1]
SOURCE = ROOT / "generator"
LAYERS = [
    "languages", "text",
    "model", "system", "store", "code",
    "secrets", "markdown", "project", "sources", "resolve", "load", "memory", "query",
    "publish", "write", "review", "continuity", "setup", "api", "mcp", "cli",
]  # fmt: skip


@cache
def imports():
    """What each module imports of the package, late imports included."""
    graph = {}
    for file in SOURCE.glob("whydocs/**/[!_]*.py"):
        nodes = [node for node in ast.walk(ast.parse(file.read_bytes())) if isinstance(node, ast.ImportFrom)]
        names = {name for node in nodes for name in (node.module, *(f"{node.module}.{a.name}" for a in node.names))}
        module = ".".join(file.relative_to(SOURCE).with_suffix("").parts)
        graph[module] = {name for name in names if (SOURCE / f"{name.replace('.', '/')}.py").exists()}
    return graph


def test_imports_point_one_way_and_form_no_cycle():
    def layer(module):
        return LAYERS.index(module.split(".")[1])

    graph = imports()
    assert len(graph) > 100
    assert [(module, used) for module in graph for used in graph[module] if layer(used) > layer(module)] == []
    TopologicalSorter(graph).prepare()


def test_no_kind_of_source_imports_another():
    def part(module):
        return module.removeprefix("whydocs.sources.").partition(".")[0]

    kinds = {"log", "design", "adr"}
    readers = kinds | {"fields", "decisions", "numbering"}
    uses = {(part(module), part(used)) for module, all_used in imports().items() for used in all_used}
    assert ("log", "fields") in uses
    assert {(user, used) for user, used in uses if user in readers and used in kinds - {user}} == set()


def test_decisions_and_page_making_do_not_load_mkdocs(project):
    project.log("add-cache", phase("Plan", "2026-01-05", "**A** `architectural: caching` — b"))
    script = (
        "import sys, whydocs.publish.pages.overview; from whydocs.cli.main import exit_code; "
        "exit_code(['decisions']); print(*sys.modules)"
    )
    loaded = set(project.call(sys.executable, "-c", script).stdout.split())
    assert "jinja2" in loaded and not loaded & {"mkdocs", "material", "rich", "sqlite3", "yaml"}


def test_the_wheel_holds_every_module_template_and_asset(tmp_path):
    copy = Scratch(tmp_path / "copy")
    for name in ("generator", "templates", "site"):
        shutil.copytree(ROOT / name, copy.root / name, ignore=shutil.ignore_patterns("__pycache__", "*.egg-info"))
    files = [file.relative_to(copy.root).as_posix() for file in copy.root.rglob("*") if file.is_file()]
    for name in ("pyproject.toml", "README.md", "LICENSE"):
        shutil.copy(ROOT / name, copy.root)
    copy.call(sys.executable, "-m", "build", "--wheel", "--no-isolation")
    with zipfile.ZipFile(next(copy.root.glob("dist/*.whl"))) as wheel:
        shipped = set(wheel.namelist())
    assert {f"whydocs/{file.removeprefix('generator/whydocs/')}" for file in files} <= shipped


def test_the_command_reference_is_fresh():
    written = command_reference.PAGE.read_text(encoding="utf-8")
    assert written == command_reference.reference(), "run tests/command_reference.py"


def test_the_manual_names_every_setting():
    named = re.findall(
        r"(?m)^\| `\[?([a-z-]+)\]?` \|", (ROOT / "docs/reference/configuration.md").read_text(encoding="utf-8")
    )
    assert set(named) == {setting.name.replace("_", "-") for setting in fields(Config)}


def test_a_file_of_too_many_lines_is_refused(project):
    project.log("add-cache", "- a\n" * 200_001)
    expected = "session-log.md:200001: error limit-exceeded: the file has more lines than the limit of 200,000"
    assert expected in project.run("decisions", code=1).stderr
