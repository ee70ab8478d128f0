"""Writes a phase to its log and hands it off. Each step goes ahead whether or not the one before worked."""

import datetime
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from whydocs.api.sanitizer_script import run_sanitizer_script
from whydocs.model.errors import WhydocsError
from whydocs.model.records import PhaseRecord, PhaseWriteResult
from whydocs.write.append import append_record, sanitize_record
from whydocs.write.handoff import HandoffWriter, hand_off, warn
from whydocs.write.log_location import LogPlace, check_change_id, current_project, locate_log


def write_both(
    record: PhaseRecord,
    log: Path | str | None,
    handoffs: Path | str | None,
    writer: HandoffWriter | None,
    date: str | datetime.date | None,
    script: Path | str | None,
) -> PhaseWriteResult:
    result = PhaseWriteResult()
    accepted = accepted_secrets()

    def handoffs_folder() -> Path:
        return Path(handoffs) if handoffs else place_of(record.change_id).handoffs()

    with _failure_as_warning(result, "nothing written"):
        check_change_id(record.change_id)
        if ":" in record.change_id:
            place_of(record.change_id)  # only a project's name may stand before a colon
        clean, _ = sanitize_record(record, accepted)
        result.sanitized = True
        with _failure_as_warning(result, "log not written", " (step_1_markdown)"):
            path = Path(log) if log else log_of_change(record.change_id, result.warnings)
            rewrite = partial(_through_script, Path(script), result) if script else None
            append_record(path, clean, date=date, accepted=accepted, rewrite=rewrite)
            result.markdown_path = path
        earlier_warnings = len(result.warnings)
        hand_off(clean, handoffs_folder, result, writer)
        _name_the_handoff_step(result.warnings, earlier_warnings)
    return result


def accepted_secrets() -> tuple[str, ...]:
    """None, if the settings cannot be read: a caller that gives its own paths does not need them."""
    try:
        return current_project().config.accepted_secrets
    except WhydocsError:
        return ()


def place_of(change_id: str) -> LogPlace:
    return locate_log(current_project(), change_id)


def log_of_change(change_id: str, warnings: list[str]) -> Path:
    place = place_of(change_id)
    if place.hint:
        warnings.append(f"'{change_id}' is a new change{place.hint}")
    return place.path


def _through_script(script: Path, result: PhaseWriteResult, entry: str) -> str:
    try:
        return run_sanitizer_script(script, entry)
    except WhydocsError as error:
        result.sanitized = False
        warn(result, "sanitizer script failed", f"{error} (step_2_sanitize)")
        return entry


def _name_the_handoff_step(warnings: list[str], start: int) -> None:
    """Scripts look for the names that the replaced module gave its three steps."""
    for position in range(start, len(warnings)):
        if warnings[position].startswith(("handoff not delivered", "coordinator not used")):
            warnings[position] += " (step_3_coordinator)"


@contextmanager
def _failure_as_warning(result: PhaseWriteResult, failure: str, step: str = "") -> Iterator[None]:
    try:
        yield
    except Exception as error:
        warn(result, failure, f"{error}{step}")
