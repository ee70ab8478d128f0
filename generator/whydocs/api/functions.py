"""The functions of the public API. They take and return what the scripts that they replace did."""

import datetime
import os
import warnings
from pathlib import Path

from whydocs.api.phase_record import PhaseRecord, public_record
from whydocs.api.write_both import accepted_secrets, log_of_change, place_of
from whydocs.model.config import Config, Project
from whydocs.model.records import PhaseWriteResult
from whydocs.project.settings import find_root
from whydocs.secrets.sanitize import sanitize_and_list
from whydocs.sources.log.reader import read_session_log
from whydocs.system.files import decode, read_text
from whydocs.system.templates import render
from whydocs.write.append import append_text, iteration_numbers, sanitize_record
from whydocs.write.handoff import hand_off
from whydocs.write.log_location import check_change_id, current_project
from whydocs.write.merge_log import append_to_merge_log
from whydocs.write.render import render_phase

_LONGEST_LEGACY_SUMMARY = 500


def parse_markdown(text: str, change_id: str) -> PhaseRecord:
    """The first phase in the text. Raises ValueError if there is none."""
    phases = read_session_log(decode(text.encode(errors="surrogatepass"), "the text"), change_id).phases
    if not phases:
        raise ValueError("the text holds no phase; a Phase header is '## Phase: <name> (<YYYY-MM-DD>)'")
    return public_record(phases[0], PhaseRecord)


def sanitize(content: str) -> tuple[str, list[dict[str, str]]]:
    """The text as `whydocs sanitize` would leave it, and the `type` and `position` of each secret."""
    text, replacements = sanitize_and_list(content, accepted_secrets())
    secrets = [each for each in replacements if each.fingerprint]
    return text, [{"type": secret.kind, "position": str(secret.position)} for secret in secrets]


def append_phase_entry(
    change_id: str, phase_name: str, content: str, session_log_path: Path | str | None = None
) -> Path:
    """Deprecated: appends free-form Markdown under a phase heading. Use PhaseRecord.write_both."""
    warnings.warn("append_phase_entry is deprecated; use PhaseRecord.write_both", DeprecationWarning, stacklevel=2)
    check_change_id(change_id)
    result = PhaseWriteResult()
    if session_log_path:
        log = Path(session_log_path)
    else:
        log = _relative_outside_a_project(log_of_change(change_id, result.warnings))

    accepted = accepted_secrets()
    record, _ = sanitize_record(PhaseRecord(change_id, phase_name, "legacy_shim", content), accepted)
    first_line = record.summary.strip().partition("\n")[0].strip()
    record.summary = first_line[:_LONGEST_LEGACY_SUMMARY]
    heading = render_phase(record).partition("\n")[0]
    header = render("log/session_header.md", change=record.change_id)
    append_text(log, header, f"{heading}\n\n{content}", accepted)

    is_handoff_off = os.environ.get("SESSION_LOG_LEGACY_HANDOFF") == "disabled"
    if not is_handoff_off and "PYTEST_CURRENT_TEST" not in os.environ:
        hand_off(record, lambda: place_of(change_id).handoffs(), result)
    for warning in result.warnings:
        warnings.warn(warning, RuntimeWarning, stacklevel=2)
    return log


def append_merge_entry(date: str | datetime.date, content: str, merge_log_path: Path | str | None = None) -> Path:
    """Appends Markdown, redacted, to the merge log of that date."""
    if merge_log_path:
        project = Project(Path.cwd(), Config(accepted_secrets=accepted_secrets()))
        return append_to_merge_log(project, date, content, Path(merge_log_path))[0]
    log, _ = append_to_merge_log(current_project(), date, content)
    return _relative_outside_a_project(log)


def count_phase_iterations(phase_prefix: str, session_log_path: Path | str) -> int:
    """How many phases have this name, with or without a number after it. A missing log has none."""
    log = Path(session_log_path)
    if not log.exists():
        return 0
    return len(iteration_numbers(read_session_log(read_text(log), ""), phase_prefix))


def generate_self_summary_prompt(change_id: str) -> str:
    """A prompt that asks an agent to write up its work on the change."""
    return render("log/self_summary_prompt.md", change=change_id)


def _relative_outside_a_project(path: Path) -> Path:
    """With no project to start from, a default path starts at the current folder, as it did in the scripts."""
    here = Path.cwd().resolve()
    if find_root(here) is None and path.is_relative_to(here):
        return path.relative_to(here)
    return path
