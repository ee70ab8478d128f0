"""What `whydocs log` does: appends a phase only if a strict build would accept it."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from whydocs.load import load_catalog
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.config import Project
from whydocs.model.errors import UsageError, WhydocsError
from whydocs.model.records import PhaseRecord, PhaseWriteResult
from whydocs.project import paths
from whydocs.query.inquiry import unread_files
from whydocs.query.related.suspects import suspects_message
from whydocs.write.append import UNWRITABLE, Appended, append_record, sanitize_record
from whydocs.write.handoff import hand_off
from whydocs.write.link_dates import date_cautions
from whydocs.write.log_location import LogPlace, locate_log
from whydocs.write.merge_log import append_to_merge_log
from whydocs.write.phase_input import record_from_data
from whydocs.write.record_texts import texts_of
from whydocs.write.replacement_notes import replacement_notes
from whydocs.write.tag_checks import checked_record


class Logged(NamedTuple):
    written: bool
    references: list[str]  # of the new decisions
    messages: list[str]  # a line each: what was done or, if nothing was written, why not


def log_from_data(project: Project, data: Mapping[str, object], date: str | None = None) -> Logged:
    """`data` is a phase as `whydocs log` takes it in JSON. Raises a WhydocsError having written nothing."""
    return log_phase(project, record_from_data(data, "the phase"), date)


def log_phase(project: Project, record: PhaseRecord, date: str | None, *, handoff: bool = False) -> Logged:
    record.phase_name = record.phase_name.strip()
    record.agent_type = record.agent_type or "unknown"
    if not record.change_id:
        raise UsageError("name the change: whydocs log CHANGE")
    if not record.phase_name:
        raise UsageError("name the phase with --phase, such as --phase Plan")

    place = locate_log(project, record.change_id)
    messages = [f"'{record.change_id}' is a new change{place.hint}"] if place.is_new_change else []
    if any(re.search(UNWRITABLE, text) for text in texts_of(record)):
        messages.append("a NUL or half of a character cannot be written, and became U+FFFD")
    accepted = place.project.config.accepted_secrets
    clean, replacements = sanitize_record(record, accepted)
    clean.change_id = record.change_id.rpartition(":")[2]
    clean, faults = checked_record(project, place, clean)
    if faults:
        return Logged(False, [], [*faults, "nothing was written"])

    is_iteration = re.search(r"(?i)\biteration$", record.phase_name) is not None
    appended = append_record(place.path, clean, date=date, accepted=accepted, number_iteration=is_iteration)
    messages.append(f"{paths.relative(project, place.path)}: added {appended.record.phase_name}")
    messages += replacement_notes(replacements + appended.replacements)
    if handoff:
        messages += _hand_off(place, appended.record)
    if not clean.decisions:
        return Logged(True, [], messages)
    try:
        catalog = load_catalog(project)
    except WhydocsError as error:
        # The phase is written. A failure now would make the caller write it again.
        return Logged(True, [], [*messages, f"the new decisions' references are not known: {error}"])
    decisions = _new_decisions(catalog, paths.relative(project, place.path), appended)
    references = [decision.ref for decision in decisions]
    messages += _link_notes(decisions)
    for decision in decisions:
        messages += date_cautions(catalog, decision)
    messages += suspects_message(catalog, references, project=project).splitlines()
    messages += map(str, unread_files(catalog))
    return Logged(True, references, messages)


def log_merge_entry(project: Project, date: str | None, content: str) -> Logged:
    log, replacements = append_to_merge_log(project, date, content)
    return Logged(True, [], [f"{paths.relative(project, log)}: added an entry", *replacement_notes(replacements)])


def _hand_off(place: LogPlace, record: PhaseRecord) -> list[str]:
    result = PhaseWriteResult()
    hand_off(record, place.handoffs, result)
    destination = result.handoff_id or result.handoff_local_path
    if not destination:
        return result.warnings
    return [*result.warnings, f"handoff: {destination}"]


def _new_decisions(catalog: Catalog, path: str, appended: Appended) -> list[CatalogDecision]:
    """Empty if the project does not read this log. A later writer's phase is left out."""
    added = [
        decision
        for decision in catalog.decisions.values()
        if decision.phase.path == path and decision.line >= appended.first_line
    ]
    added.sort(key=lambda decision: decision.line)
    return added[: len(appended.record.decisions)]


def _link_notes(decisions: list[CatalogDecision]) -> list[str]:
    """A flag goes to a decision by its position, so the author should see where each went."""
    notes = []
    for decision in decisions:
        links = [tag for tag in decision.written.tags if tag.kind != "architectural"]
        notes += [f"{decision.ref} {tag.kind} {tag.value}" for tag in links]
        if links and decision.standing == "proposed":
            notes.append(f"{decision.ref} is proposed, so this takes effect when work on its change begins")
    return notes
