"""Words each topic for the judge. A packet is about one subject, so that the judge reads its code once."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from whydocs.model.accounts import is_system
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.requirements import Requirement, project_of
from whydocs.model.text import one_line, shorten
from whydocs.review.explain.topics import Topic, built_capabilities
from whydocs.review.verify.answers import MOST_LINES, MOST_PLACES
from whydocs.review.verify.entries import Entry, groups, quoted
from whydocs.review.verify.likely_files import LikelyFiles
from whydocs.system.templates import render

_MOST_FILES = 8
_NAMES_CHARACTERS = 1500


class Cutter:
    def __init__(self, catalog: Catalog, likely_files: LikelyFiles, max_chars: int) -> None:
        self._catalog = catalog
        self._max_chars = max_chars
        self._built = built_capabilities(catalog)
        self._likely_files = likely_files
        self._decisions: dict[str, list[CatalogDecision]] = {}  # by capability
        for decision in catalog.decisions.values():
            if decision.is_unreversed and not decision.routine:
                for name in decision.capabilities or decision.inferred_capabilities:
                    self._decisions.setdefault(name, []).append(decision)

    def cut(self, topics: Sequence[Topic], reports: Mapping[str, str]) -> Iterator[tuple[tuple[str, ...], str]]:
        """Each packet's references and text. The topics have one subject. With `reports`, it is the second asking."""
        subject = topics[0].subject
        accounts = {topic.ref for topic in topics if topic.requirement is None}
        values = {
            "subject": one_line(subject),
            "is_system": is_system(subject),
            "capabilities": self._siblings(subject),
            "folder": self._folder(subject),
            "likely_files": self._files_of(subject),
            "second_asking": bool(reports),
            "most_places": MOST_PLACES,
            "most_lines": MOST_LINES,
        }
        instructions = render("explain/packet.md", entries=[], has_account=True, has_requirements=True, **values)
        entries = [self._entry(topic, reports.get(topic.ref, "")) for topic in topics]
        for group in groups(entries, self._max_chars - len(instructions)):
            refs = tuple(entry.ref for entry in group)
            kinds = {"has_account": bool(accounts & {*refs}), "has_requirements": bool({*refs} - accounts)}
            yield refs, render("explain/packet.md", entries=[entry.text for entry in group], **kinds, **values)

    def _entry(self, topic: Topic, report: str) -> Entry:
        lines = [one_line(f"### {topic.ref}")]
        if report:
            lines.append(one_line(f"The earlier reader's report: {report}"))
        lines += _requirement_lines(topic.requirement) if topic.requirement else self._account_lines(topic.subject)
        return Entry(topic.ref, "\n".join(lines))

    def _account_lines(self, subject: str) -> Iterator[str]:
        yield "The system as a whole." if is_system(subject) else "The capability as a whole."
        capability = self._catalog.capabilities.get(subject)
        if capability and capability.spec and (purpose := self._catalog.specs[capability.spec].preamble):
            yield one_line(f"Its purpose, as {capability.spec} gives it:")
            yield from quoted("\n".join(entry.text for entry in purpose))
        elif capability and capability.spec:
            yield one_line(f"{capability.spec} says what it is about.")
        if earlier := self._catalog.accounts.get(subject):
            yield "Answer these earlier questions afresh, in their own words, unless they no longer apply:"
            yield from quoted("\n".join(each.question for each in earlier.replies))

    def _files_of(self, subject: str) -> list[str]:
        """Those that are likely for most of its decisions."""
        decisions = self._decisions.get(subject, ())
        counts = Counter(path for decision in decisions for path in self._likely_files.of(decision))
        return [path for path, _ in counts.most_common(_MOST_FILES)]

    def _siblings(self, subject: str) -> str:
        names = [name for name in self._built if project_of(name) == project_of(subject)]
        return shorten(one_line(", ".join(names)), _NAMES_CHARACTERS)

    def _folder(self, subject: str) -> str:
        member = self._catalog.projects.get(project_of(subject) or "")
        return one_line(member.folder) if member else ""


def _requirement_lines(requirement: Requirement) -> Iterator[str]:
    written = requirement.written
    yield one_line(f"A requirement, in {requirement.path}:{written.line}.")
    yield from quoted(f"**{written.name}**\n{written.statement}\n{written.scenarios}")
