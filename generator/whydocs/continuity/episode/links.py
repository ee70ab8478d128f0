"""Checks a decision of the open episode, which no file holds yet, against what the project has recorded."""

from dataclasses import replace

from whydocs.continuity.episode.compose import as_decision
from whydocs.continuity.episode.state import Episode
from whydocs.load import load_catalog
from whydocs.model.catalog import Catalog, CatalogDecision, Change, Phase
from whydocs.model.config import Project
from whydocs.model.diagnostics import Problem
from whydocs.model.document import Document
from whydocs.model.errors import WhydocsError
from whydocs.model.records import PhaseRecord
from whydocs.model.references import format_reference, parse_reference
from whydocs.model.text import one_line
from whydocs.query.related.suspects import suspects_message
from whydocs.resolve.capabilities import CapabilityIndex
from whydocs.resolve.references import ReferenceIndex, declared_or_unknown
from whydocs.write.link_dates import date_cautions

_WHILE_OPEN = "'whydocs mark' can do that once the episode is closed. Until then, repeat this command with"


def resolved_tags(tags: list[list[str]], project: Project, episode: Episode, number: int) -> list[list[str]]:
    """Decision `number`'s tags in full. A bad one is refused now: nobody reviews the record before its commit."""
    if not tags:
        return []
    catalog = load_catalog(project)  # at the depth that `suspects` needs next, so the files are read once
    prefix = _own_prefix(catalog)
    capabilities = CapabilityIndex(catalog.capabilities, project.config, prefix)
    references = ReferenceIndex.of(catalog)
    resolved: list[list[str]] = []
    for kind, written in tags:
        if kind == "architectural":
            found = capabilities.find(written)
        else:
            found = _earlier_in_episode(written, episode, number) or references.find_written(written, prefix, kind)
            found = declared_or_unknown(found, written, project.config)
        if isinstance(found, Problem) and found.code == "absent-project":
            found = written.strip()  # it links wherever that project is there too
        if isinstance(found, Problem):
            raise _refusal(found.message)
        found = references.for_tag(found)
        value = found.removeprefix(f"{prefix}:") if prefix else found
        if [kind, value] not in resolved:
            resolved.append([kind, value])
    for kind, value in resolved:
        if kind == "amends" and ["supersedes", value] in resolved:
            raise _refusal(f"it cannot both supersede and amend {value}")
    return resolved


def suspects(project: Project, episode: Episode, number: int) -> list[str]:
    """Lines about earlier decisions that decision `number` may reverse, or that are dated after it."""
    try:
        catalog = load_catalog(project)
    except WhydocsError as error:  # the decision is saved all the same
        return [f"not compared with earlier decisions: {error}"]
    change, decisions = _as_recorded(episode, _own_prefix(catalog))
    decisions |= catalog.decisions
    new = decisions[format_reference(change.id, "episode", number)]
    # What it already supersedes or amends is no suspect.
    for ref in (*new.supersedes, *new.amends):
        if ref in decisions:
            decisions[ref] = decisions[ref]._replace(proposed_changes=(*decisions[ref].proposed_changes, new.ref))
    catalog = replace(catalog, changes={change.id: change, **catalog.changes}, decisions=decisions, digest="")
    message = suspects_message(catalog, [new.ref], project=project)
    cautions = date_cautions(catalog, new)
    if not message:
        return cautions
    return [*cautions, *message.splitlines(), f"{_WHILE_OPEN} --supersedes REF or --amends REF."]


def _refusal(cause: str) -> WhydocsError:
    return WhydocsError(f"the decision was not saved: {one_line(cause)}")


def _own_prefix(catalog: Catalog) -> str | None:
    """A project has one only if it lists itself beside others under `[projects]`."""
    return next((member.name for member in catalog.projects.values() if member.folder == "."), None)


def _earlier_in_episode(written: str, episode: Episode, number: int) -> str | None:
    reference = parse_reference(written)
    if reference is None or reference.change != episode.id or reference.phase not in (None, "episode"):
        return None
    if not 0 < reference.number < number:
        return None
    return format_reference(episode.id, "episode", reference.number)


def _as_recorded(episode: Episode, prefix: str | None) -> tuple[Change, dict[str, CatalogDecision]]:
    """The episode as the catalog will hold it once it is closed."""

    def in_full(name: str) -> str:
        return f"{prefix}:{name}" if prefix and ":" not in name else name

    day = episode.started_at[:10]
    record = PhaseRecord(episode.id, "Episode", episode.worker, "", date=day)
    phase = Phase("episode", "episode", "", day, record)
    facts = {"started_at": episode.started_at, "closed_at": episode.started_at}
    change = Change(in_full(episode.id), "", False, day, (phase,), {phase.path: Document(phases=[record])})
    change = change._replace(episode=facts, kind="episode", project=prefix)
    decisions = {}
    for number, note in enumerate(episode.notes_of("decision"), 1):
        written = as_decision(note)
        written.number = number
        record.decisions.append(written)
        named: dict[str, tuple[str, ...]] = {"architectural": (), "supersedes": (), "amends": ()}
        for kind, value in note.tags:
            named[kind] += (in_full(value),)
        ref = format_reference(change.id, "episode", number)
        decision = CatalogDecision(ref, change.id, phase, number, note.text, note.why, number, written, project=prefix)
        decisions[ref] = decision._replace(
            capabilities=named["architectural"], supersedes=named["supersedes"], amends=named["amends"]
        )
    return change, decisions
