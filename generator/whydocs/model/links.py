"""A later decision's claim on an earlier one."""

from typing import Literal, NamedTuple

LinkKind = Literal["supersedes", "amends"]


class Link(NamedTuple):
    kind: LinkKind
    new: str
    old: str
    origin: Literal["tag", "mark", "adr"]
    path: str  # where the claim is written
    line: int
    is_conceded: bool = False  # the old decision says so itself, so it counts also while the new one is a proposal
