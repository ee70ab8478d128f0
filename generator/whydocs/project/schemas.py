"""Finds each change's design and task list, which a custom OpenSpec schema may name otherwise.

Only schemas in the repository count. One in a user's own folder would give each machine other pages.
"""

from collections.abc import Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import NamedTuple

from whydocs.model.config import Project
from whydocs.model.diagnostics import Diagnostic, diagnose
from whydocs.model.document import Document
from whydocs.model.errors import FileError
from whydocs.model.layout import ChangeFolder, Layout
from whydocs.project import paths
from whydocs.project.folders import FolderLister
from whydocs.project.yaml_files import config_file, nested, read_mapping

BUILT_IN_SCHEMA = "spec-driven"

# OpenSpec marks no artifact as the design. These are the ids that schemas give it, the surest first.
_DESIGN_IDS = ("design", "technical-design", "tech-design", "architecture", "decisions")


class _Outputs(NamedTuple):
    """Each is a path or a pattern inside a change's folder."""

    design: str = "design.md"
    tasks: str = "tasks.md"


_USUAL = _Outputs()


def apply_schemas(project: Project, layout: Layout, lister: FolderLister) -> None:
    """Fills in `schema_designs` and `task_files`."""
    openspec = paths.archive_root(project)
    outputs = _read_schemas(project, layout, lister)
    if any(found != _USUAL for found in outputs.values()):
        layout.consulted.append(str(config_file(openspec)))
        default = _schema_named_in(config_file(openspec)) or BUILT_IN_SCHEMA
        for change in layout.changes:
            metadata = change.files.get("metadata")
            own = _schema_named_in(project.root / metadata) if metadata else None
            _apply(change, outputs.get(own or default, _USUAL))
    for change in layout.changes:
        if not change.task_files and "tasks" in change.files:
            change.task_files = [change.files["tasks"]]


def unknown_schemas(layout: Layout, documents: Mapping[str, Document]) -> Iterator[Diagnostic]:
    """A change whose schema is not in the repository may keep its design under any name."""
    for change in layout.changes:
        metadata = change.files.get("metadata")
        if metadata is None or "design" in change.files:
            continue
        schema = documents[metadata].facts.get("schema", BUILT_IN_SCHEMA)
        if schema != BUILT_IN_SCHEMA and schema not in layout.schemas:
            message = f"the schema '{schema}' is not in openspec/schemas/, so no design is found; copy it there"
            yield diagnose("unread-design", 1, message, path=metadata)


def _read_schemas(project: Project, layout: Layout, lister: FolderLister) -> dict[str, _Outputs]:
    folder = paths.archive_root(project) / "schemas"
    if not folder.is_dir():
        return {}
    start = paths.relative(project, folder)
    outputs = {}
    for name in lister.list(start).folders:
        path = f"{start}/{name}/schema.yaml"
        layout.consulted.append(path)
        try:
            outputs[name] = _outputs_of(read_mapping(project.root / path))
        except FileError as error:
            message = f"{error.cause}; only design.md and tasks.md are read for this schema"
            layout.diagnostics.append(diagnose("unread-design", error.line or 1, message, path=path))
    layout.schemas = list(outputs)
    return outputs


def _outputs_of(schema: dict[str, object]) -> _Outputs:
    artifacts = schema.get("artifacts")
    generated = {}
    for artifact in artifacts if isinstance(artifacts, list) else ():
        artifact_id, pattern = nested(artifact, "id"), nested(artifact, "generates")
        if isinstance(artifact_id, str) and isinstance(pattern, str):
            generated[artifact_id] = pattern
    design = next((generated[name] for name in _DESIGN_IDS if name in generated), _USUAL.design)
    tracked = nested(schema, "apply", "tracks")
    if isinstance(tracked, str):
        return _Outputs(design, tracked if tracked in generated.values() else _USUAL.tasks)
    return _Outputs(design, generated.get("tasks", _USUAL.tasks))


def _schema_named_in(file: Path) -> str | None:
    try:
        name = read_mapping(file).get("schema")
    except FileError:
        return None  # OpenSpec falls back too, and the metadata's reader reports the fault
    return name if isinstance(name, str) else None


def _apply(change: ChangeFolder, outputs: _Outputs) -> None:
    already_read = change.files.values()
    change.schema_designs = [path for path in _matching(change, outputs.design) if path not in already_read]
    change.task_files = _matching(change, outputs.tasks)


def _matching(change: ChangeFolder, pattern: str) -> list[str]:
    pattern = pattern.removeprefix("./")
    names = [name for name in change.contents if name.lower().endswith(".md") and _fits(name, pattern)]
    return [f"{change.path}/{name}" for name in names]


def _fits(name: str, pattern: str) -> bool:
    """fnmatch lets `*` cross folders, which in a glob only `**` does."""
    if "**/" in pattern:
        return fnmatchcase(name, pattern) or fnmatchcase(name, pattern.replace("**/", ""))
    return fnmatchcase(name, pattern) and ("**" in pattern or name.count("/") == pattern.count("/"))
