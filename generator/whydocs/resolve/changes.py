"""Puts each change together from its files."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import cast

from whydocs.model.catalog import Change, Phase, Source, Stage
from whydocs.model.document import Document, TaskCount
from whydocs.model.layout import ChangeFolder, Layout, SourceFile
from whydocs.model.references import UniqueNames, phase_slug, slug_without_vowel_signs
from whydocs.model.standing import Standing
from whydocs.resolve.namesakes import numbered_by_beginning
from whydocs.resolve.project_files import ProjectFiles
from whydocs.text.dates import find_date
from whydocs.text.patterns import lazy_pattern

# In a phase's name, such as "Implementation", "Validate", "Clean-up" or "Merge".
_SIGN_OF_WORK = lazy_pattern(
    r"(?i)impl[eé]ment|\bvalid(?:at|ac|aç|ier)|\bclean(?:ing|ed)?[ -]?up|\bmerg"
    r"|umsetzung|реализац|实现|实施|實作|実装|验证|検証|合并|清理|구현|검증"
)
_ONLY_PLANNING = lazy_pattern(
    r"""\bpre[ -]?implement                                     # Pre-implementation review
      | (?:ation|up|merge)\ plan                                # Implementation Plan
      | \b(?:plan|proposal|spec|design)\ (?:validation|clean)   # Plan Validation
      | (?:validat|merg)\w+\ (?:of\ )?(?:the\ )?(?:plan|proposal|design)\b  # Validate proposal
      | \bnot\ (?:yet\ )?started                                # Implementation (not started)
    """,
    re.I | re.X,
)


def build_changes(layout: Layout, documents: Mapping[str, Document]) -> dict[str, Change]:
    """Changes, episodes and other files with a page of their own, by id, newest first."""
    files_by_change = defaultdict(list)
    for file in layout.files:
        if file.change and not file.page:
            files_by_change[file.change].append(file)
    by_folder_id = {folder.id: _change(folder, files_by_change[folder.id], documents) for folder in layout.changes}
    changes = {change.id: change for change in numbered_by_beginning(by_folder_id.values())}

    ids = UniqueNames("--")
    for change_id in changes:
        ids.claim(change_id)
    for path in _episodes_oldest_first(layout, documents):
        episode = _episode(path, documents[path], ids)
        changes[episode.id] = episode
    for file in layout.files:
        for page_id, document in _pages_in(file, documents[file.path]):
            page = _single_file(file, ids.claim(page_id), document, by_folder_id.get(file.change))
            changes[page.id] = page
    return newest_first(list(changes.values()))


def newest_first(changes: Sequence[Change]) -> dict[str, Change]:
    def age(change: Change) -> tuple[str, str, str]:
        closed_at = str(change.episode["closed_at"]) if change.episode else ""
        return change.date or "", closed_at, change.id

    return {change.id: change for change in sorted(changes, key=age, reverse=True)}


def in_catalog(change: Change, project: ProjectFiles) -> Change:
    """The change with its project's prefix and folder."""
    if project.name is None:
        return change
    full_path = project.full_path
    return change._replace(
        id=project.full_name(change.id),
        sure_names=tuple(map(project.full_name, change.sure_names)),
        id_by_folder=change.id_by_folder and project.full_name(change.id_by_folder),
        project=project.name,
        folder=full_path(change.folder),
        phases=tuple(phase._replace(path=full_path(phase.path)) for phase in change.phases),
        documents={full_path(path): document for path, document in change.documents.items()},
        delta_capabilities=tuple(map(project.full_name, change.delta_capabilities)),
        delta_specs=tuple(map(full_path, change.delta_specs)),
        task_files=tuple(map(full_path, change.task_files)),
        proposal=change.proposal and full_path(change.proposal),
        design=change.design and full_path(change.design),
    )


def _change(folder: ChangeFolder, files: Sequence[SourceFile], documents: Mapping[str, Document]) -> Change:
    paths = [*folder.files.values(), *(file.path for file in files)]
    own = {path: documents[path] for path in paths if path in documents}
    archived_on = find_date(folder.name[:10]) if folder.archived else None

    slugs = UniqueNames("-")
    # Only a design in the usual place takes its slug first. Any other must leave the log's slugs as they are.
    usual_design = None if folder.in_area else folder.files.get("design")
    if usual_design:
        slugs.claim("design")
    log = folder.files.get("session-log")
    log_phases = _log_phases(log, own[log], slugs) if log else []
    dates = [phase.date for phase in log_phases if phase.date]
    began = _created(folder, own) or next(iter(dates), None)
    start = began or archived_on
    if began:
        # A log may go on after its change was archived.
        began = min(began, find_date(folder.name[:10]) or began)

    design = folder.files.get("design") or next(iter(folder.schema_designs), None)
    other_phases = []
    for file in files:
        if file.path == log:
            continue
        for record in own[file.path].phases:
            slug = "design" if file.path == usual_design else slugs.claim(_slug_of_file(file, folder))
            other_phases.append(Phase(slug, cast(Source, file.kind), file.path, record.date or start, record))

    tasks = _count_tasks(folder, own)
    return Change(
        id=folder.id,
        folder=folder.path,
        archived=folder.archived,
        date=max(dates, default=start),
        phases=(*other_phases, *log_phases),
        documents=own,
        delta_capabilities=tuple(folder.delta_specs),
        proposal=folder.files.get("proposal"),
        kind="area" if folder.is_area else "change",
        stage=_stage(folder, tasks, log_phases),
        began=began,
        archived_on=archived_on,
        design=design,
        task_files=tuple(path for path in folder.task_files if path in own),
        tasks=tasks,
        delta_specs=tuple(folder.delta_specs.values()),
        stated_standing=_stated_standing(folder, own),
    )


def _log_phases(path: str, document: Document, slugs: UniqueNames) -> list[Phase]:
    records = document.phases
    claimed = {}
    for position in sorted(range(len(records)), key=lambda position: records[position].is_second_round):
        record = records[position]
        slug_of = phase_slug if record.is_second_round else slug_without_vowel_signs
        claimed[position] = Phase(slugs.claim(slug_of(record.phase_name)), "session-log", path, record.date, record)
    phases = [claimed[position] for position in range(len(records))]
    # Vowel signs belong in a slug. The slug without them stays as a second name, and keeps its claim.
    for position, phase in enumerate(phases):
        name = phase.record.phase_name
        if not phase.record.is_second_round and phase_slug(name) != slug_without_vowel_signs(name):
            phases[position] = phase._replace(slug=slugs.claim(phase_slug(name)), former_slug=phase.slug)
    return phases


def _slug_of_file(file: SourceFile, folder: ChangeFolder) -> str:
    """One of several designs is named after its file, so that adding another renames none."""
    inner_path = file.path.removeprefix(f"{folder.path}/")
    is_one_of_several = "/" in inner_path or len(folder.schema_designs) + ("design" in folder.files) > 1
    if file.kind != "design" or not is_one_of_several or inner_path.lower() == "design.md":
        return file.kind
    return phase_slug(inner_path.removesuffix(".md"))


def _created(folder: ChangeFolder, documents: Mapping[str, Document]) -> str | None:
    metadata = documents.get(folder.files.get("metadata", ""))
    return find_date(str(metadata.facts.get("created", ""))) if metadata else None


def _stated_standing(folder: ChangeFolder, documents: Mapping[str, Document]) -> Standing | None:
    proposal = documents.get(folder.files.get("proposal", ""))
    return cast(Standing | None, proposal.facts.get("standing")) if proposal else None


def _count_tasks(folder: ChangeFolder, documents: Mapping[str, Document]) -> TaskCount | None:
    counts = [count for path in folder.task_files if path in documents and (count := documents[path].tasks)]
    if not counts:
        return None
    return TaskCount(sum(count.done for count in counts), sum(count.total for count in counts))


def _stage(folder: ChangeFolder, tasks: TaskCount | None, log_phases: Sequence[Phase]) -> Stage:
    if folder.archived:
        return "archived"
    has_plan = "proposal" in folder.files or bool(folder.task_files)
    if not has_plan or (tasks and tasks.done):
        return "in-progress"
    for phase in log_phases:
        name = phase.record.phase_name
        if _SIGN_OF_WORK.search(name) and not _ONLY_PLANNING.search(name):
            return "in-progress"
    return "planned"


def _episodes_oldest_first(layout: Layout, documents: Mapping[str, Document]) -> list[str]:
    readable = [path for path in layout.episodes if documents[path].phases]
    return sorted(readable, key=lambda path: (documents[path].facts["closed_at"], path.rpartition("/")[2]))


def _episode(path: str, document: Document, ids: UniqueNames) -> Change:
    record = document.phases[0]
    phase = Phase("episode", "episode", path, record.date, record)
    # The id comes from the file's text and becomes a folder on the site.
    episode_id = ids.claim(slug_without_vowel_signs(record.change_id)[:100])
    documents = {path: document}
    return Change(episode_id, path, False, record.date, (phase,), documents, episode=document.facts, kind="episode")


def _pages_in(file: SourceFile, document: Document) -> list[tuple[str, Document]]:
    if file.page and document.phases:
        return [(file.page, document)]
    return [(f"{file.page}/{key}", part) for key, part in document.parts.items()]


def _single_file(file: SourceFile, page_id: str, document: Document, holder: Change | None) -> Change:
    """A file such as an ADR. One inside a change's folder is as far along as that change."""
    record = document.phases[0]
    source = cast(Source, file.kind)
    phase = Phase(source, source, file.path, record.date, record)
    page = Change(page_id, file.path, False, record.date, (phase,), {file.path: document}, kind="adr")
    if holder is None:
        return page
    return page._replace(archived=holder.archived, archived_on=holder.archived_on, stage=holder.stage)
