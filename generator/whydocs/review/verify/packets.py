"""Words each decision for the judge, and cuts the decisions into packets."""

from collections.abc import Iterator, Sequence

from whydocs.model.catalog import Catalog, CatalogDecision, Change
from whydocs.model.text import counted, one_line, shorten
from whydocs.query.related.wording import record_text
from whydocs.review.verify.answers import MOST_LINES, MOST_PLACES
from whydocs.review.verify.entries import Entry, groups, quoted
from whydocs.system.templates import render

_CAPABILITY_CHARACTERS = 1200
_AMENDMENT_CHARACTERS = 600


def entry_of(catalog: Catalog, decision: CatalogDecision, likely_files: Sequence[str], report: str = "") -> Entry:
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
        lines += quoted(text)
    return Entry(decision.ref, "\n".join(lines))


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
        for group in groups(entries, self._room):
            text = self._render([entry.text for entry in group], self._capabilities(group))
            yield tuple(entry.ref for entry in group), text

    def _capabilities(self, group: Sequence[Entry]) -> list[str]:
        """As many as fit, those of the decisions' own changes first."""
        decisions = [self._catalog.decisions[entry.ref] for entry in group]
        untagged = [decision for decision in decisions if not decision.capabilities]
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
