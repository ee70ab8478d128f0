"""Every kind of file that whydocs reads."""

from whydocs.sources import openspec_files, tasks
from whydocs.sources.adr.source import ADR
from whydocs.sources.design.source import DESIGN
from whydocs.sources.episode.source import EPISODE
from whydocs.sources.log.source import SESSION_LOG
from whydocs.sources.marks.source import MARKS
from whydocs.sources.source import Source
from whydocs.sources.spec import source as specs

# A file that two sources find belongs to the first.
SOURCES: dict[str, Source] = {
    "session-log": SESSION_LOG,
    "design": DESIGN,
    "episode": EPISODE,
    "marks": MARKS,
    "tasks": tasks.TASKS,
    "proposal": openspec_files.PROPOSAL,
    "metadata": openspec_files.METADATA,
    "spec": specs.SPEC,
    "last-delta": specs.LAST_DELTA,
    "rival-delta": specs.RIVAL_DELTA,
    "delta": specs.DELTA,
    "merge-log": openspec_files.MERGE_LOG,
    "adr": ADR,
}
