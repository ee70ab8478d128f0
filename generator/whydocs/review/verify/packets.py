"""Words each decision for the judge, and cuts the decisions into packets."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision, Change
from whydocs.model.text import counted, one_line, printable, shorten
from whydocs.query.related.wording import record_text
from whydocs.review.verify.answers import MOST_LINES, MOST_PLACES
from whydocs.system.templates import render

_MOST_DECISIONS = 20  # a judge that is given more reads less for each
_CAPABILITY_CHARACTERS = 1200
_AMENDMENT_CHARACTERS = 600
_CUT = "\n> … (too long to show: read the rest in its file)"


class Entry(NamedTuple):
    decision: CatalogDecision
    text: str


def entry_of(catalog: Catalog, decision: CatalogDecision, likely_files: Sequence[str], report: str = "") -> Entry:
    """All that others wrote is quoted, so that it cannot pass for a heading or an instruction."""
    place = f"{decision.phase.path}:{decision.line}"
    facts = [f"Written {decision.phase.date or 'on an unknown day'} in {place}."]
    facts.append(_progress(catalog.changes[decision.change]))
    if decision.capabilities:
        facts.append(f"Capabilities: {', '.join(decision.capabilities)}.")
    lines = [f"### {decision.ref}", " ".join(filter(None, facts))]
    if likely_files:
        lines.append(f"Likely files: {', '.join(likely_files)}")
    if report:
        lines.append(f"The earlier reader's report: {report}")
    for later in map(catalog.linked, decision.amended_by):
        amendment = shorten(f"{later.title}. {later.rationale}", _AMENDMENT_CHARACTERS)
        lines.append(f"A later decision amends it: {amendment}")
    lines = [one_line(line) for line in lines]
    for version in catalog.with_twin(decision):
        if version.ref != decision.ref:
            lines.append(one_line(f"The same decision, as {version.phase.path}:{version.line} words it:"))
        text = record_text(catalog, version) or f"**{version.title}**\n{version.rationale}"
        lines += [f"> {line}" for line in printable(text).splitlines() if line.strip()]
    return Entry(decision, "\n".join(lines))


def _progress(change: Change) -> str:
    if change.kind != "change":
        return ""
    if change.archived:
        return "Its change is finished."
    if change.tasks:
        return f"Its change is in progress, with {change.tasks.done} of {counted(change.tasks.total, 'task')} done."
    return "Its change is not archived yet."


class Cutter:
    def __init__(self, catalog: Catalog, max_chars: int, *, second_asking: bool = False) -> None:
        self._catalog = catalog
        self._second_asking = second_asking
        instructions = len(self._render([], ["-"])) + _CAPABILITY_CHARACTERS
        self._room = max_chars - instructions

    def cut(self, entries: Sequence[Entry]) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each packet's references and text. The entries keep their order."""
        for group in self._groups(entries):
            text = self._render([entry.text for entry in group], self._capabilities(group))
            yield tuple(entry.decision.ref for entry in group), text

    def _groups(self, entries: Sequence[Entry]) -> Iterator[list[Entry]]:
        group: list[Entry] = []
        used = 0
        for entry in map(self._fitted, entries):
            size = len(entry.text) + len("\n\n")
            if group and (used + size > self._room or len(group) == _MOST_DECISIONS):
                yield group
                group, used = [], 0
            group.append(entry)
            used += size
        if group:
            yield group

    def _fitted(self, entry: Entry) -> Entry:
        room = self._room - len("\n\n")
        if len(entry.text) <= room:
            return entry
        return entry._replace(text=entry.text[: room - len(_CUT)] + _CUT)

    def _capabilities(self, group: Sequence[Entry]) -> list[str]:
        """As many as fit, those of the decisions' own changes first."""
        untagged = [entry.decision for entry in group if not entry.decision.capabilities]
        near = [name for each in untagged for name in self._catalog.changes[each.change].delta_capabilities]
        projects = {decision.project for decision in untagged}
        names = []
        room = _CAPABILITY_CHARACTERS
        for name in dict.fromkeys([*near, *self._catalog.capabilities]):
            capability = self._catalog.capabilities.get(name)
            if capability and not capability.retired and capability.project in projects:
                room -= len(name) + len(", ")
                if room < 0:
                    break
                names.append(name)
        return names

    def _render(self, entries: Sequence[str], capabilities: Sequence[str]) -> str:
        return render(
            "verify/packet.md",
            entries=entries,
            capabilities=capabilities,
            second_asking=self._second_asking,
            most_places=MOST_PLACES,
            most_lines=MOST_LINES,
        )
