"""Adds a checkpoint, a decision or a question to the open episode."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from whydocs.continuity.episode.sections import NOTE_SECTIONS, wanted_sections
from whydocs.continuity.episode.state import Episode, Note, find_workspace
from whydocs.continuity.episode.worktrees import load_or_follow
from whydocs.markdown.inline import code_spans
from whydocs.model.config import Project
from whydocs.model.errors import UsageError, WhydocsError
from whydocs.model.records import Decision, Tag
from whydocs.model.references import format_reference
from whydocs.model.text import one_line, printable
from whydocs.secrets.sanitize import describe, sanitize
from whydocs.sources.fields.decision import split_paragraph
from whydocs.sources.fields.tags import attach_tags, tag_spans
from whydocs.system.locks import locked

MAX_NOTE_CHARACTERS = 10_000
MAX_EPISODE_CHARACTERS = 500_000


class Noted(NamedTuple):
    name: str  # a decision's reference, or such as "checkpoint 2"
    remarks: list[str]


def decision_note(text: str, why: str, tags: Iterable[Tag]) -> Note:
    """The text is a title, or a whole decision as a session log has it."""
    _check_size(text + why)
    paragraph, _, rest = printable(text).strip().partition("\n\n")
    wording = split_paragraph(paragraph)
    decision = Decision(wording.title, f"{wording.rationale}\n\n{rest}".strip("\n"))
    if problems := attach_tags(decision, wording.tags, (), 1):
        raise UsageError(one_line(problems[0].message))
    if len(decision.tags) < sum(bool(span.tag) for span in tag_spans(text, code_spans(text))):
        flags = "--capability, --supersedes or --amends"
        raise UsageError(f"a tag counts only between title and rationale; move it, or use {flags}")
    is_whole_decision = bool(decision.tags or rest or paragraph.startswith("**"))
    if why and not is_whole_decision:
        decision.title, decision.rationale = one_line(paragraph), ""
    reason = "\n\n".join(filter(None, (decision.rationale, why)))
    return Note("decision", decision.title, reason, [list(tag) for tag in (*decision.tags, *tags)])


def add_note(start: Path, note: Note) -> Noted:
    _check_size(note.text + note.why)
    if not printable(note.text).strip():
        raise UsageError(f"the {note.kind} has no text")
    workspace = find_workspace(start)
    with locked(workspace.folder):
        episode = load_or_follow(workspace)
        if episode is None or workspace.written_record(episode):
            raise WhydocsError(f"no episode is open, so the {note.kind} was not saved; run 'whydocs episode start'")
        project = workspace.project_of(episode)
        remarks = _redact(note, project)
        if note.kind == "decision":
            number = _add_decision(episode, note, project)
        else:
            episode.notes.append(note)
            number = len(episode.notes_of(note.kind))
        if sum(len(each.text) + len(each.why) for each in episode.notes) > MAX_EPISODE_CHARACTERS:
            raise WhydocsError(f"an episode's notes are limited to {MAX_EPISODE_CHARACTERS:,} characters; close it")
        workspace.save(episode)
    section = NOTE_SECTIONS[note.kind]
    if section not in wanted_sections(project):
        remarks.append(f"the record will leave this out: record-sections lacks '{section}'")
    if note.kind != "decision":
        return Noted(f"{note.kind} {number}", remarks)
    from whydocs.continuity.episode.links import suspects

    return Noted(format_reference(episode.id, "episode", number), remarks + suspects(project, episode, number))


def _check_size(text: str) -> None:
    if len(text) > MAX_NOTE_CHARACTERS:
        raise UsageError(f"a note of {len(text):,} characters is over the limit of {MAX_NOTE_CHARACTERS:,}")


def _redact(note: Note, project: Project) -> list[str]:
    """Takes the secrets out of the note, and says what it took."""
    text = sanitize(printable(note.text).strip(), project.config.accepted_secrets)
    why = sanitize(printable(note.why).strip(), project.config.accepted_secrets)
    note.text, note.why = text.text, why.text
    return [f"replaced {describe(part.counts)}" for part in (text, why) if part.counts]


def _add_decision(episode: Episode, note: Note, project: Project) -> int:
    """Returns its number. A decision that is repeated with tags is not added again: it gets those tags."""
    from whydocs.continuity.episode.links import resolved_tags

    decisions = episode.notes_of("decision")
    for number, earlier in enumerate(decisions, 1):
        if note.tags and note.text == earlier.text and note.why in ("", earlier.why):
            earlier.tags = resolved_tags(earlier.tags + note.tags, project, episode, number)
            return number
    number = len(decisions) + 1
    note.tags = resolved_tags(note.tags, project, episode, number)
    episode.notes.append(note)
    return number
