"""Finds the names of changes and the ids of ADRs in prose."""

import re
from collections import defaultdict
from collections.abc import Iterable

from whydocs.model.catalog import Change
from whydocs.model.record_ids import ID_IN_PROSE, ids_in, parse_id, spellings_of
from whydocs.model.references import change_name

# The patterns are left to `re` to compile on first use, since most loads need none of them.
# add-cache, 2026-01-05-add-cache, api:add-cache. A name of one word could be any word, so it needs backticks.
CHANGE_NAME = r"(?<![\w-])(?:\w[\w-]*+:)?\w++(?:[.-]\w++)++|(?<=`)\w++(?=[`#])|\b\w++(?=#)"


class ChangeNames:
    def __init__(self, changes: Iterable[Change]) -> None:
        self._ids: set[str] = set()
        self._records: defaultdict[tuple[str | None, str], list[str]] = defaultdict(list)
        for change in changes:
            self._ids.add(change.id)
            if change.kind == "adr":
                for spelling in spellings_of(str(change.documents[change.folder].facts.get("id", ""))):
                    self._records[change.project, spelling].append(change.id)

    def named_in(self, text: str, home: Change) -> list[str]:
        """The ids of the changes that a text in `home` names."""
        found = [self._change(name, home) for name in dict.fromkeys(re.findall(CHANGE_NAME, text))]
        if self._records:
            found += [self._record(spelling, home) for spelling in ids_in(text)]
        return [change_id for change_id in found if change_id]

    def at(self, text: str, start: int, home: Change) -> tuple[str | None, int]:
        """The change whose name starts there, and where the name ends."""
        if text.startswith("`", start):
            start += 1
        record = re.compile(ID_IN_PROSE).match(text, start)
        if record and (change_id := self._record(str(parse_id(record[0])), home)):
            return change_id, past_backtick(text, record.end())
        name = re.compile(CHANGE_NAME).match(text, start) or record
        if name is None:
            return None, start
        return self._change(name[0], home), past_backtick(text, name.end())

    def _change(self, written: str, home: Change) -> str | None:
        name = change_name(written) if written[0].isdigit() else written
        for candidate in (f"{home.project}:{name}", name):
            if candidate in self._ids:
                return candidate
        return None

    def _record(self, spelling: str, home: Change) -> str | None:
        records = self._records.get((home.project, spelling), [])
        return records[0] if len(records) == 1 else None


def past_backtick(text: str, position: int) -> int:
    return position + 1 if text.startswith("`", position) else position
