"""The sources that hold no decisions: proposals, specs, a change's metadata and merge logs."""

import re

from whydocs.model.config import Project
from whydocs.model.document import Document
from whydocs.model.layout import Layout, SourceFile
from whydocs.sources.source import Request, Source

_DELTA_HEADING = re.compile(r"(?im)^## +(ADDED|MODIFIED|REMOVED|RENAMED) +Requirements")


def _find_proposals(_project: Project, layout: Layout) -> list[SourceFile]:
    return layout.files_of("proposal")


def _find_metadata(_project: Project, layout: Layout) -> list[SourceFile]:
    return layout.files_of("metadata")


def _find_merge_logs(_project: Project, layout: Layout) -> list[SourceFile]:
    return [SourceFile("merge-log", path) for path in layout.merge_logs]


def _find_specs(_project: Project, layout: Layout) -> list[SourceFile]:
    """The spec that describes each capability. For one without a main spec, that is its first delta."""
    files = [SourceFile("spec", path) for path in layout.specs.values() if path]
    first_deltas = set(layout.proposed_specs().values())
    for change in layout.changes:
        files += [SourceFile("spec", path, change.id) for path in change.delta_specs.values() if path in first_deltas]
    return files


def _find_last_deltas(_project: Project, layout: Layout) -> list[SourceFile]:
    """Those that may have retired a capability."""
    vanished = layout.vanished_specs().items()
    return [SourceFile("last-delta", change.delta_specs[name], change.id) for name, change in vanished]


def _find_delta_specs(_project: Project, layout: Layout) -> list[SourceFile]:
    """Where a change has several, their words tell which one a decision is about."""
    files = []
    for change in layout.changes:
        if len(change.delta_specs) > 1:
            files += [SourceFile("delta-spec", path, change.id) for path in change.delta_specs.values()]
    return files


def _read_opening(text: str, request: Request) -> Document:
    if request.depth != "full":
        return Document()
    from whydocs.sources.prose import read_opening

    return read_opening(text, request.file.change)


def _read_proposal(text: str, request: Request) -> Document:
    from whydocs.sources.prose import read_proposal

    return read_proposal(text, request.depth)


def _read_spec(text: str, request: Request) -> Document:
    document = _read_opening(text, request)
    if request.file.change:
        document.facts.update(_read_delta(text, request).facts)
    return document


def _read_delta(text: str, request: Request) -> Document:
    """Nothing of this is published, so it needs no redaction."""
    document = Document()
    if request.depth != "tags":
        from whydocs.sources.delta_spec import read_delta_spec

        document = read_delta_spec(text, request.file.change)
    document.facts["operations"] = sorted({word.lower() for word in _DELTA_HEADING.findall(text)})
    return document


def _read_metadata(text: str, request: Request) -> Document:
    from whydocs.sources.metadata import read_change_metadata

    return read_change_metadata(text, request.file.change)


def _read_merge_log(text: str, request: Request) -> Document:
    if request.depth != "full" and "<<<<<<<" not in text:
        return Document()
    from whydocs.sources.prose import read_merge_log

    return read_merge_log(text, "")


PROPOSAL = Source(_find_proposals, _read_proposal, keeps_text=True)
SPEC = Source(_find_specs, _read_spec)
LAST_DELTA = Source(_find_last_deltas, _read_delta, redacts_itself=True)
DELTA_SPEC = LAST_DELTA._replace(find=_find_delta_specs, on_decision_pages=False)
METADATA = Source(_find_metadata, _read_metadata)
MERGE_LOG = Source(_find_merge_logs, _read_merge_log)
