"""A requirement with the changes and decisions behind it, and a capability with its requirements."""

from collections import Counter
from collections.abc import Iterable, Iterator
from textwrap import indent
from typing import NamedTuple

from whydocs.model.accounts import Account, Answer, account_data, answer_data
from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.decision_json import decision_data
from whydocs.model.errors import WhydocsError, did_you_mean
from whydocs.model.requirements import Requirement, capability_ref, requirement_data
from whydocs.model.text import one_line, printable
from whydocs.query.wording import ANSWER_WORDS, answer_lines, cited, evidence_line, history_lines, requirement_words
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
    """One requirement or answer or, without an anchor, all of a capability or a system."""
    own = {each.anchor: each for each in catalog.requirements.get(capability, ())}
    if not anchor:
        return _capability(catalog, capability, list(own.values()))
    account = catalog.accounts.get(capability)
    for answer in account.all_answers if account else ():
        if answer.anchor == anchor:
            return _answer(answer)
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
    facts = " · ".join(filter(None, [requirement.ref, "requirement", requirement_words(requirement)]))
    yield f"{written.name}\n{facts}\n{requirement.path}:{written.line}"
    if found := requirement.verification:
        yield one_line(f"{found.finding} {found.why} {found.lapse}")
        if found.places:
            yield evidence_line(found)
    yield from (indent(text, "  ") for text in (written.statement, written.scenarios) if text)
    yield "\n".join(history_lines(requirement)) or "No change is known to have written it."
    if decisions:
        lines = [f"  {cited(decision)} ({decision.standing_words})" for decision in decisions]
        yield "\n".join(["Decisions of these changes that share its words", *lines])


def _answer(answer: Answer) -> ShownSpec:
    if not answer.found.current:
        raise WhydocsError(one_line(f"the code behind {answer.ref} has changed; run 'whydocs explain' to ask again"))
    lines = [answer.found.question, f"{answer.ref} · {ANSWER_WORDS} · {answer.found.date}", "", *answer_lines(answer)]
    return ShownSpec(answer_data(answer) | {"kind": "answer"}, printable("\n".join(lines)))


def _capability(catalog: Catalog, name: str, requirements: list[Requirement]) -> ShownSpec:
    capability, account = catalog.capabilities.get(name), catalog.accounts.get(name)
    spec = catalog.specs.get(capability.spec or "") if capability else None
    purpose = "\n\n".join(entry.text for entry in spec.preamble) if spec else ""
    title = name if capability else f"{name} The system as a whole".strip()
    blocks = [title, indent(purpose, "  "), *(_account_blocks(account) if account else ())]
    if capability:
        blocks.append("\n".join(map(_listed, requirements)) or "The main specs hold no requirement of it.")
    data: dict[str, object] = {"kind": "capability", "ref": capability_ref(name), "title": title, "purpose": purpose}
    data["requirements"] = list(map(requirement_data, requirements))
    data["account"] = account and account_data(account)
    return ShownSpec(data, printable("\n\n".join(filter(None, blocks))))


def _listed(requirement: Requirement) -> str:
    words = requirement_words(requirement)
    return f"{requirement.ref}\n  {requirement.name}{f' ({words})' if words else ''}"


def _account_blocks(account: Account) -> Iterator[str]:
    state = "Not in use" if account.is_unused else "How it works today"
    yield one_line(f"{state}, in a model's words ({account.overall.date}): {account.summary}")
    for answer in account.answers:
        yield "\n  ".join([one_line(answer.found.question), *answer_lines(answer)])
    yield account.omission
