"""Finds prose that says outright that a decision replaces a named decision or change. That makes a doubt, no link."""

import re
from collections.abc import Iterable, Iterator, Mapping
from typing import Literal, NamedTuple

from whydocs.model.catalog import CatalogDecision, Change
from whydocs.model.record_ids import ID_IN_PROSE
from whydocs.model.records import Decision
from whydocs.model.references import format_reference
from whydocs.resolve.change_names import CHANGE_NAME, ChangeNames, past_backtick
from whydocs.text.sentences import clauses

ClaimKind = Literal["supersedes", "amends"]

_VERB_STEMS = ("supersed", "superced", "replac", "revers", "overrid", "overturn", "absorb", "amend", "revis")

# The patterns are left to `re` to compile on first use, since most loads need none of them.
_VERB = r"super[sc]ede|replace|reverse|override|overturn|absorb|amend|revise"
# "This supersedes ", "Replace " at the start of a title, "we amend ", "(amending ". Then come words that only lead
# to the object, as in "supersedes the earlier decision in ".
_ACTIVE = (
    rf"(?i)\b(?P<verb>(?:{_VERB})s|^(?:{_VERB})|(?<=we )(?:{_VERB})|superseding|replacing|amending) "
    r"(?:(?:the|earlier|previous|original|archived|decisions?|change|in|of|from|parts?) )*"
)
# "D2 amended", "`add-cache` is superseded". "… is superseded by" speaks of some other decision's deed.
_PASSIVE = r" (?:(?:is|are|as) (?:now |hereby )?)?(?P<verb>superseded|amended|reversed|overturned)\b(?! by| in)"
_IN_PART = r"(?i)(?:amend\w*|revis\w*|(?:partly|partially) \w+)$"  # "amends", "partly replaces"
_JOINER = r"(?:,? and|,) "  # between two objects
# "does not replace", "would supersede", "nothing here replaces"
_HEDGE = r"(?i)\b(?:not|never|nothing|neither|nor|no|without|would|could|might|may|if|whether|than)\b|n't"
# After a change's name: "#plan/D1", " D1", "'s design decision D1"
_NUMBER_IN_CHANGE = r"(?:#|(?:'s)?,? )(?:(?!decision)(?P<phase>[\w-]+)[/ ])?(?:decision )?D(?P<number>\d{1,6})\b"
_BARE_NUMBER = r"D(?P<number>\d{1,6})\b(?P<of> (?:of|in|from) )?"  # "D2", or the start of "D2 of add-cache"
_LIKE_A_TARGET = rf"`?(?:D\d|{ID_IN_PROSE}|{CHANGE_NAME})"
_WORD = r"[^\s(]+"
_EMPHASIS_AND_BRACKETS = str.maketrans("", "", "*[]")
_LONGEST_SUBJECT = 4  # words, as in "add-cache's design decision D1"


class ProseClaim(NamedTuple):
    new: str  # the decision that says so
    kind: ClaimKind
    named: str  # a decision's reference, or a change's id
    old: tuple[str, ...]  # the decisions in doubt: the one named, or all of the change's, or none if it is unclear

    @property
    def message(self) -> str:
        if self.old == (self.named,):
            return f"{self.new} says that it {self.kind} {self.named}; add `{self.kind}: {self.named}`"
        example = self.old[0] if self.old else f"{self.named}#<phase>/D<n>"
        advice = f"add a tag such as `{self.kind}: {example}` for each decision that it means"
        part = "" if self.old else "a part of "
        return f"{self.new} says that it {self.kind} {part}the change {self.named}; {advice}"


def may_claim(decision: Decision) -> bool:
    """Whether a verb of replacing stands beside something shaped like a name. This needs no other decision."""
    return any(_statements(decision))


def prose_claims(
    decisions: Mapping[str, CatalogDecision], changes: Mapping[str, Change], candidates: Iterable[str] | None = None
) -> list[ProseClaim]:
    """Every claim, whether or not a tag or a mark has settled it since. An ADR's words are links, and no claims.

    `candidates` may narrow the search to the references for which `may_claim` holds.
    """
    targets = None
    claims: dict[tuple[str, str], ProseClaim] = {}
    for ref in decisions if candidates is None else candidates:
        new = decisions[ref]
        if new.phase.source == "adr":
            continue
        for statement in _statements(new.written):
            targets = targets or _Targets(decisions, changes)
            for target in targets.named_by(statement, new):
                claim = ProseClaim(ref, statement.kind, target.named, target.old)
                claims.setdefault((ref, target.named), claim)
    return list(claims.values())


class _Statement(NamedTuple):
    """A place in a clause where the thing that is replaced may be named."""

    clause: str
    kind: ClaimKind
    start: int
    end: int | None  # where the name has to end, if it stands before its verb


def _statements(decision: Decision) -> Iterator[_Statement]:
    for clause in _clauses_with_a_verb(f"{decision.title}\n\n{decision.rationale}"):
        hedge = re.search(_HEDGE, clause)
        unhedged = clause[: hedge.start()] if hedge else clause
        for verb, start, end in _places(unhedged):
            if re.compile(_LIKE_A_TARGET).match(clause, start):
                is_partial = re.search(_IN_PART, clause[max(0, verb.start() - 20) : verb.end("verb")])
                yield _Statement(clause, "amends" if is_partial else "supersedes", start, end)


def _clauses_with_a_verb(text: str) -> Iterator[str]:
    if _has_verb(text):
        for part in filter(_has_verb, clauses(text)):
            yield " ".join(part.translate(_EMPHASIS_AND_BRACKETS).split())


def _has_verb(text: str) -> bool:
    return any(map(text.lower().__contains__, _VERB_STEMS))


def _places(clause: str) -> Iterator[tuple[re.Match[str], int, int | None]]:
    for verb in re.finditer(_ACTIVE, clause):
        yield verb, verb.end(), None
    for verb in re.finditer(_PASSIVE, clause):
        words = list(re.compile(_WORD).finditer(clause, max(0, verb.start() - 300), verb.start()))
        for word in words[-_LONGEST_SUBJECT:]:
            yield verb, word.start(), verb.start()


class _Target(NamedTuple):
    named: str
    old: tuple[str, ...]
    end: int


class _Targets:
    def __init__(self, decisions: Mapping[str, CatalogDecision], changes: Mapping[str, Change]) -> None:
        self._decisions = decisions
        self._changes = changes
        self._names = ChangeNames(changes.values())

    def named_by(self, statement: _Statement, new: CatalogDecision) -> Iterator[_Target]:
        target = self._at(statement.clause, statement.start, new)
        if statement.end is not None:
            if target and target.end == statement.end:
                yield target
            return
        while target:
            yield target
            joiner = re.compile(_JOINER).match(statement.clause, target.end)
            target = self._at(statement.clause, joiner.end(), new) if joiner else None

    def _at(self, clause: str, start: int, new: CatalogDecision) -> _Target | None:
        home = self._changes[new.change]
        number = re.compile(_BARE_NUMBER).match(clause, start)
        if number and number["of"]:
            change_id, end = self._names.at(clause, number.end(), home)
            return self._numbered(change_id, None, int(number["number"]), new, end)
        if number:
            words_before = " ".join(clause[:start].split()[-_LONGEST_SUBJECT:])
            if self._names.named_in(words_before, home):
                return None  # the number belongs to that change
            return self._numbered(home.id, None, int(number["number"]), new, number.end())
        change_id, end = self._names.at(clause, start, home)
        number = re.compile(_NUMBER_IN_CHANGE).match(clause, end)
        if number:
            end = past_backtick(clause, number.end())
            return self._numbered(change_id, number["phase"], int(number["number"]), new, end)
        if change_id is None or change_id == home.id:
            return None
        return self._whole_change(change_id, clause, end)

    def _whole_change(self, change_id: str, clause: str, end: int) -> _Target | None:
        refs = tuple(decision.ref for decision in self._decisions_of(change_id) if not decision.routine)
        if not refs:
            return None
        if len(refs) == 1:
            return _Target(refs[0], refs, end)
        # "replaces add-cache's eviction rule" is about one of its decisions, and does not say which.
        if clause.startswith(("'s", "’s"), end):
            return _Target(change_id, (), end)
        return _Target(change_id, refs, end)

    def _numbered(
        self, change_id: str | None, phase: str | None, number: int, new: CatalogDecision, end: int
    ) -> _Target | None:
        if change_id is None:
            return None
        matches = [found for found in self._decisions_of(change_id) if found.number == number]
        in_phase = [found for found in matches if found.phase.slug == (phase or "design").lower()]
        # In prose a bare number means the design's decision, where there is one.
        if phase or in_phase:
            matches = in_phase
        if len(matches) != 1 or matches[0].ref in (new.ref, new.twin):
            return None
        return _Target(matches[0].ref, (matches[0].ref,), end)

    def _decisions_of(self, change_id: str) -> Iterator[CatalogDecision]:
        for phase in self._changes[change_id].phases:
            for written in phase.record.decisions:
                yield self._decisions[format_reference(change_id, phase.slug, written.number)]
