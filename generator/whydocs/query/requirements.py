"""A requirement with the changes and decisions behind it, and a capability with its requirements."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import indent
from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.decision_json import decision_data
from whydocs.model.errors import WhydocsError, did_you_mean
from whydocs.model.requirements import Requirement, capability_ref, requirement_data
from whydocs.model.text import one_line, printable
from whydocs.query.wording import cited, history_lines
from whydocs.text.rarity import rarity
from whydocs.text.words import subject_stems

_MOST_DECISIONS = 3
_RATIONALE_CHARACTERS = 400
_FEWEST_SHARED_WORDS = 3  # a word of both titles counts twice
_SHARE_OF_THE_BEST = 0.6


class Reasons:
    """No file ties a decision to a requirement. So these are the decisions of its changes that share its words."""

    def __init__(
        self, catalog: Catalog, requirements: Iterable[Requirement], decisions: Iterable[CatalogDecision]
    ) -> None:
        """`requirements` are those of one capability, in which some words are too common to say anything."""
        own = list(requirements)
        self._words = {each.anchor: _words(each.name, each.written.statement) for each in own}
        self._users = Counter(word for _, words in self._words.values() for word in words)
        self._candidates: dict[str, list[tuple[CatalogDecision, set[str], set[str]]]] = {}
        changes = {change for each in own for change in each.changes}
        for decision in decisions:
            if decision.change in changes and not decision.routine and not catalog.is_repeat(decision):
                words = _words(decision.title, decision.rationale[:_RATIONALE_CHARACTERS])
                self._candidates.setdefault(decision.change, []).append((decision, *words))

    def behind(self, requirement: Requirement) -> list[CatalogDecision]:
        """The closest first."""
        own_title, own_words = self._words[requirement.anchor]
        scored = []
        for change in requirement.changes:
            for decision, title, words in self._candidates.get(change, ()):
                shared = sorted([*(own_words & words), *(own_title & title)])
                names_the_subject = own_title & words and title & own_words
                if names_the_subject and len(shared) >= _FEWEST_SHARED_WORDS:
                    scored.append((sum(rarity(self._users[word], len(self._words)) for word in shared), decision))
        scored.sort(key=lambda pair: -pair[0])
        return [decision for score, decision in scored[:_MOST_DECISIONS] if score >= _SHARE_OF_THE_BEST * scored[0][0]]


def _words(title: str, text: str) -> tuple[set[str], set[str]]:
    """Those of the title, and all."""
    in_title = set(subject_stems(title))
    return in_title, in_title.union(subject_stems(text))


class ShownSpec(NamedTuple):
    data: dict[str, object]
    text: str


def show_spec(catalog: Catalog, capability: str, anchor: str) -> ShownSpec:
    """One requirement or, without an anchor, all of a capability."""
    own = {each.anchor: each for each in catalog.requirements.get(capability, ())}
    if not anchor:
        return _capability(catalog, capability, list(own.values()))
    if anchor not in own:
        raise WhydocsError(one_line(f"{capability} has no requirement '{anchor}'{did_you_mean(anchor, own)}"))
    requirement = own[anchor]
    decisions = Reasons(catalog, own.values(), catalog.decisions.values()).behind(requirement)
    written = requirement.written
    data = {"kind": "requirement", "statement": written.statement, "scenarios": written.scenarios}
    text = printable("\n\n".join(_requirement_blocks(requirement, decisions)))
    return ShownSpec(requirement_data(requirement) | data | {"decisions": list(map(decision_data, decisions))}, text)


def _requirement_blocks(requirement: Requirement, decisions: list[CatalogDecision]) -> Iterator[str]:
    written = requirement.written
    yield f"{written.name}\n{requirement.ref} · requirement\n{requirement.path}:{written.line}"
    yield from (indent(text, "  ") for text in (written.statement, written.scenarios) if text)
    yield "\n".join(history_lines(requirement)) or "No change is known to have written it."
    if decisions:
        lines = [f"  {cited(decision)} ({decision.standing_words})" for decision in decisions]
        yield "\n".join(["Decisions of these changes that share its words", *lines])


def _capability(catalog: Catalog, name: str, requirements: list[Requirement]) -> ShownSpec:
    spec = catalog.specs.get(catalog.capabilities[name].spec or "")
    purpose = "\n\n".join(entry.text for entry in spec.preamble) if spec else ""
    listed = "\n".join(f"{each.ref}\n  {each.name}" for each in requirements)
    blocks = [name, indent(purpose, "  "), listed or "The main specs hold no requirement of it."]
    data: dict[str, object] = {"kind": "capability", "ref": capability_ref(name), "title": name, "purpose": purpose}
    data["requirements"] = list(map(requirement_data, requirements))
    return ShownSpec(data, printable("\n\n".join(filter(None, blocks))))
