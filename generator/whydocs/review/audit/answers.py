"""An audit's answer can say one thing only: which decisions of its packet reverse which."""

from collections.abc import Iterable, Mapping
from typing import Literal

import msgspec

from whydocs.model.errors import did_you_mean
from whydocs.model.text import shorten
from whydocs.review.judge.answers import BadAnswer

_LONGEST_WHY = 400
_LONGEST_NAME = 160


class Verdict(msgspec.Struct, frozen=True):
    old: str
    new: str
    verdict: Literal["superseded", "amended", "obsolete"]
    why: str = ""


def about_known(stated: Iterable[Verdict], known: Mapping[str, str]) -> list[Verdict]:
    """One verdict for each pair. `known` maps each reference that may be used to the one that stands for it."""
    verdicts: dict[tuple[str, str], Verdict] = {}
    for entry in stated:
        old, new = _known(entry.old, known), _known(entry.new, known)
        if entry.old == entry.new:
            raise BadAnswer(f"the answer says that {old} reverses itself")
        if old != new:  # twins share their standing, so one cannot reverse the other
            why = shorten(entry.why, _LONGEST_WHY)
            first = verdicts.setdefault((old, new), Verdict(old, new, entry.verdict, why))
            if first.verdict != entry.verdict:
                raise BadAnswer(f"the answer says that {old} is both {first.verdict} and {entry.verdict} by {new}")
    return list(verdicts.values())


def _known(written: str, known: Mapping[str, str]) -> str:
    if written.strip() not in known:
        name = shorten(written, _LONGEST_NAME)
        hint = did_you_mean(name, known, cutoff=0.9)
        raise BadAnswer(f"the answer names '{name}', which is not in the packet{hint}")
    return known[written.strip()]
