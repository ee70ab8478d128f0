"""What the edit hook tells an agent about a file. It runs before every edit, so it loads no catalog unless it must."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from whydocs.load.inputs import current_digest
from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.text import one_line, shorten
from whydocs.query import UNCHECKED
from whydocs.query.hook.cards import Card, card_of, holding_cards, successors
from whydocs.query.hook.spelling import Spelling, spelling_from
from whydocs.query.why.commits import project_files, read_history
from whydocs.query.why.path_keys import Place
from whydocs.query.why.ties import PathIndex, Tied
from whydocs.query.why.tracer import Tracer
from whydocs.store import Shelf, key_of

MOST_CHARACTERS = 1499
MOST_DECISIONS = 5
# Weaker ties, such as a listed folder or a large commit, are not worth an interruption.
LEAST_STRENGTH = 0.2
LEAST_SHARE_OF_STRONGEST = 0.4
# A first look at a long history must end before the agent gives up on the hook. `why` reads further.
_MOST_COMMITS = 2000
_PATH_CHARACTERS = 200


class Cards(NamedTuple):
    holding: dict[str, Card]
    successors: dict[str, list[str]]  # of superseded decisions
    unread: list[str]  # files whose decisions, tags or marks are missing


class _Told(NamedTuple):
    """What one session has been told."""

    paths: set[str]
    refs: set[str]


def reminder(project: Project, file: Path, session: str | None, working_folder: Path) -> str:
    """Nothing if no decision that holds is tied to the file, or if the session has been told already."""
    shelf = Shelf(project.root)
    path = file.relative_to(project.root).as_posix()
    purpose = f"told-{key_of(session)}"
    told = shelf.read(purpose, _Told) or _Told(set(), set())
    if path in told.paths:
        return ""
    cards, index = _cards_and_index(project, shelf)
    # Whoever edits a design or a log has its decisions in front of them.
    if index.changes.holding(path):
        return ""
    history = read_history(project.root, shelf, _MOST_COMMITS)
    trace = Tracer(project.root, index, history, project_files(project.root, [path])).trace([Place(path)])
    refs = _holding(cards, trace.tied)[:MOST_DECISIONS]
    if not refs:
        return ""
    if any(cards.holding[ref].depends_on_code for ref in refs):
        _renew(cards, refs, project)
    spelling = spelling_from(working_folder, project)
    text, given = _text(cards, path, refs, told.refs, spelling)
    if session:
        shelf.write(purpose, _Told(told.paths | {path}, told.refs | given))
    return text


def _cards_and_index(project: Project, shelf: Shelf) -> tuple[Cards, PathIndex]:
    if digest := current_digest(project):
        cards, index = shelf.read("cards", Cards, digest), shelf.read("paths", PathIndex, digest)
        if cards and index:
            return cards, index
    from whydocs.query.inquiry import Inquiry

    inquiry = Inquiry(project)
    catalog = inquiry.catalog
    return shelf.get("cards", catalog.digest, Cards, lambda: _cards(catalog)), inquiry.path_index


def _renew(cards: Cards, refs: list[str], project: Project) -> None:
    from whydocs.load.kept_catalog import kept_catalog

    catalog = kept_catalog(project)
    cards.holding.update({ref: card_of(catalog, catalog.linked(ref)) for ref in refs})


def _cards(catalog: Catalog) -> Cards:
    from whydocs.query.inquiry import lost_links, unread_files

    gaps = [*unread_files(catalog), *lost_links(catalog)]
    unread = list(dict.fromkeys(one_line(found.path) for found in gaps))
    return Cards(holding_cards(catalog), successors(catalog), unread)


def _holding(cards: Cards, tied: Sequence[Tied]) -> list[str]:
    """A superseded decision gives way to those that took its place."""
    refs: list[str] = []
    least = LEAST_STRENGTH
    for found in tied:
        if found.strength < least:
            break
        holders = [ref for ref in cards.successors.get(found.ref, [found.ref]) if ref in cards.holding]
        if holders:
            least = max(least, LEAST_SHARE_OF_STRONGEST * found.strength)
        refs += holders
    return list(dict.fromkeys(refs))


def _text(cards: Cards, path: str, refs: list[str], told: set[str], spelling: Spelling) -> tuple[str, set[str]]:
    """The reminder, and the decisions that it gives."""
    opening = f"Recorded decisions that hold and are tied to {shorten(spelling.path(path), _PATH_CHARACTERS)}:"
    closing = (
        f"`{spelling.program} why FILE` lists them all with their ties, and `{spelling.program} show REF` prints one. "
        "An edit that goes against one needs a logged decision with `supersedes:` or `amends:`."
    )
    if len(refs) > 1 and not all(cards.holding[ref].is_checked for ref in refs):
        closing = f"{UNCHECKED}\n{closing}"
    lines = [_gap_caution(cards.unread, spelling), opening] if cards.unread else [opening]
    given = set()
    for ref in refs:
        line = f"- [{spelling.ref(ref)}] as given earlier" if ref in told else f"- {cards.holding[ref].line(spelling)}"
        if len("\n".join([*lines, line, closing])) > MOST_CHARACTERS:
            break
        lines.append(line)
        given.add(ref)
    return "\n".join([*lines, closing]), given


def _gap_caution(unread: list[str], spelling: Spelling) -> str:
    files = shorten(spelling.path(unread[0]), _PATH_CHARACTERS)
    if len(unread) > 1:
        files += f" and {len(unread) - 1} more"
    return (
        f"Caution: {files} could not be read in full, so this may be incomplete, "
        f"and a decision below may no longer hold. `{spelling.program} lint` says why."
    )
