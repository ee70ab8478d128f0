"""Finds the specs. Only the depth "full" shows requirements, so no other parses them."""

from whydocs.model.config import Project
from whydocs.model.document import Document
from whydocs.model.layout import Layout, SourceFile
from whydocs.sources.source import Request, Source
from whydocs.text.patterns import lazy_pattern

_DELTA_HEADING = lazy_pattern(r"(?im)^## +(ADDED|MODIFIED|REMOVED|RENAMED) +Requirements")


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


def _find_rival_deltas(_project: Project, layout: Layout) -> list[SourceFile]:
    """Where a change has several, their words tell which one a decision is about."""
    files = []
    for change in layout.changes:
        if len(change.delta_specs) > 1:
            files += [SourceFile("rival-delta", path, change.id) for path in change.delta_specs.values()]
    return files


def _find_deltas(_project: Project, layout: Layout) -> list[SourceFile]:
    return [SourceFile("delta", path, change.id) for change in layout.changes for path in change.delta_specs.values()]


def _read(text: str, request: Request) -> Document:
    document = Document()
    if request.depth == "full":
        from whydocs.sources.spec.reader import read_spec

        document = read_spec(text, request)
    if not request.file.change:
        return document
    if request.depth != "tags" and request.file.kind != "delta":
        from whydocs.sources.delta_spec import read_delta_spec

        document.facts.update(read_delta_spec(text).facts)
    document.facts["operations"] = sorted({word.lower() for word in _DELTA_HEADING.findall(text)})
    return document


SPEC = Source(_find_specs, _read)
# Of these only the names of requirements are kept, so only those are searched for secrets.
LAST_DELTA = Source(_find_last_deltas, _read, redacts_itself=True)
RIVAL_DELTA = LAST_DELTA._replace(find=_find_rival_deltas, depths=("decisions", "full"))
DELTA = LAST_DELTA._replace(find=_find_deltas, depths=("full",))
