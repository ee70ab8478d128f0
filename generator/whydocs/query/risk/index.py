"""All that the ranking knows of the decisions. It needs no catalog, so that the edit hook can use it at once."""

from typing import NamedTuple

from whydocs.model.verification import Evidence
from whydocs.store.groups import Groups


class Entry(NamedTuple):
    label: str  # by which a comment may cite it, such as "D4"; empty for an ADR, which its number cites
    is_breakable: bool  # it is in force on paper, or may be
    is_routine: bool
    holds_now: list[str]  # if it is superseded


class DecisionIndex(NamedTuple):
    """Of two twins it has the one that lists show, with the words of both."""

    entries: dict[str, Entry]  # by reference, newest first
    # For each term, how much it says of each decision that has it, by place in `entries`.
    weights: Groups
    evidence: list[tuple[str, Evidence]]  # with its decision's reference, and at its recorded place
    record_folders: list[str]  # what lies there is no code


def term_group(term: str) -> str:
    return term.lstrip("`")[:2]
