"""Tells apart the changes that share a name."""

import posixpath
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence

from whydocs.model.catalog import Change
from whydocs.model.references import change_name


def numbered_by_beginning(changes: Iterable[Change]) -> Iterator[Change]:
    """Hands out the ids of each name again, in an order that archiving does not change.

    The changes come in the order of their folders, with the ids that this order gave them.
    """
    by_name = defaultdict(list)
    for change in changes:
        by_name[change_name(_folder_name(change)).casefold()].append(change)
    for namesakes in by_name.values():
        yield from _numbered(namesakes) if len(namesakes) > 1 else namesakes


def begun_by(day: str | None, namesakes: Sequence[Change]) -> list[Change]:
    """Those that a tag written on this day can mean. If none had begun, the dates tell nothing."""
    begun = []
    name_free_since = ""
    for change in sorted(namesakes, key=_folder_date):
        # A change that gives no date took the name after its last holder was archived.
        if day is None or (change.began or name_free_since) <= day:
            begun.append(change)
        name_free_since = change.archived_on or name_free_since
    return begun or list(namesakes)


def _numbered(namesakes: Sequence[Change]) -> Iterator[Change]:
    folder_names = Counter(_folder_name(change).casefold() for change in namesakes)
    for position, change in enumerate(_oldest_first(namesakes)):
        folder = _folder_name(change)
        name = change_name(folder)
        is_told_by_date = name != folder and folder_names[folder.casefold()] == 1
        new_id = namesakes[position].id
        yield change._replace(
            id=new_id,
            sure_names=(f"{name}@{position + 1}", folder) if is_told_by_date else (f"{name}@{position + 1}",),
            id_by_folder=change.id if change.id != new_id else None,
        )


def _oldest_first(namesakes: Sequence[Change]) -> Sequence[Change]:
    homes = {posixpath.dirname(change.folder).removesuffix("/archive") for change in namesakes}
    if len(homes) == 1:
        # Archiving keeps a folder's date, and gives a later one to a folder that has none.
        namesakes = sorted(namesakes, key=_folder_date)
    if all(change.began for change in namesakes):
        namesakes = sorted(namesakes, key=lambda change: change.began or "")
    return namesakes


def _folder_name(change: Change) -> str:
    return posixpath.basename(change.folder)


def _folder_date(change: Change) -> tuple[bool, str]:
    """Sorts a folder without a date last."""
    name = _folder_name(change)
    return change_name(name) == name, name
