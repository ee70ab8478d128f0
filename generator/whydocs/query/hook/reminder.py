"""What the edit hook tells an agent about an edit. It runs for every edit, so it loads no catalog."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from whydocs.code.files import lines_on_disk
from whydocs.code.hunks import Edit
from whydocs.code.patches import Replacement, edits_of
from whydocs.model.config import Project
from whydocs.model.text import shorten
from whydocs.query import UNCHECKED
from whydocs.query.hook.events import Reminder
from whydocs.query.hook.guide import Guide, guide_now
from whydocs.query.hook.spelling import Spelling, spelling_from
from whydocs.query.risk.answer import line_of
from whydocs.query.risk.ranking import Ranker, Risk
from whydocs.query.why.tracer import Tracer
from whydocs.store import Shelf, key_of

# An agent edits far more often than a person reviews, so the best score must be higher than `diff` asks.
WORTH_AN_INTERRUPTION = 1.5
MOST_DECISIONS = 3
MOST_WITH_EVIDENCE = 8
_PATH_CHARACTERS = 200

Proposed = Mapping[Path, Sequence[Replacement]]  # by file


def reminder(project: Project, proposed: Proposed, session: str | None, working_folder: Path) -> Reminder:
    """A session hears of a likeness once for each file, and of evidence every time."""
    guide = guide_now(project)
    if guide is None:
        return Reminder()
    edits: list[Edit] = []
    for file, replacements in proposed.items():
        edits += edits_of(file.relative_to(project.root).as_posix(), lines_on_disk(file) or [], replacements)
    shelf, name = Shelf(project.root), f"told-{key_of(session)}"
    tracer = Tracer(project.root, guide.paths, guide.history, {*guide.files, *(edit.path for edit in edits)}, shelf)
    risks = worth_telling(Ranker(guide.decisions, tracer).at_risk(edits))
    told = shelf.read(name, set[str]) or set()
    risks = [risk for risk in risks if risk.is_evidence or key_of(risk.ref, risk.path) not in told]
    if not risks:
        return Reminder()
    if session:
        shelf.write(name, told | {key_of(risk.ref, risk.path) for risk in risks})
    # To bring the code back to a decision that it had left needs nobody's consent.
    is_guarded = any(risk.is_evidence and not guide.cards[risk.ref].has_drifted for risk in risks)
    text = _text(guide, risks, spelling_from(working_folder, project))
    return Reminder(text, is_guarded and project.config.ask_before_evidence_edits)


def worth_telling(risks: Sequence[Risk]) -> Sequence[Risk]:
    touched = [risk for risk in risks if risk.is_evidence]
    if not risks or risks[0].score < WORTH_AN_INTERRUPTION:
        return []
    return risks[: min(max(len(touched), MOST_DECISIONS), MOST_WITH_EVIDENCE)]


def _text(guide: Guide, risks: Sequence[Risk], spelling: Spelling) -> str:
    lines = _cautions(guide, spelling)
    last_heading = ""
    for risk in risks:
        place = f"{shorten(spelling.path(risk.path), _PATH_CHARACTERS)}:{line_of(risk)}"
        verb = "changes the lines that are evidence for" if risk.is_evidence else "may concern"
        heading = f"Your edit of {place} {verb}:"
        if heading != last_heading:
            lines.append(heading)
        last_heading = heading
        lines.append(f"- {guide.cards[risk.ref].line(risk.ref, spelling)}")
    if len(risks) > 1 and not all(guide.cards[risk.ref].is_checked for risk in risks):
        lines.append(UNCHECKED)
    lines.append(
        "Reconsider the edit now. If it goes against a decision that is settled, undo it, or tell the person and log "
        f"a decision with `supersedes:` or `amends:`. If not, carry on. `{spelling.program} show REF` prints one."
    )
    return "\n".join(lines)


def _cautions(guide: Guide, spelling: Spelling) -> list[str]:
    cautions = []
    if guide.is_outdated:
        cautions.append("Caution: the records may have changed since they were read, so check that these still hold.")
    if guide.unread:
        files = shorten(spelling.path(guide.unread[0]), _PATH_CHARACTERS)
        if len(guide.unread) > 1:
            files += f" and {len(guide.unread) - 1} more"
        cautions.append(
            f"Caution: {files} could not be read in full, so this may be incomplete, "
            f"and a decision below may no longer hold. `{spelling.program} lint` says why."
        )
    return cautions
