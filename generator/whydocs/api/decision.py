"""The public Decision, which takes its links as a caller would write them."""

from collections.abc import Iterable
from typing import Any

from whydocs.model import records
from whydocs.model.records import Tag


class Decision(records.Decision):
    """`supersedes` and `amends` each take one reference or several. `tags` lists them all."""

    __slots__ = ()

    def __init__(
        self,
        title: str,
        rationale: str = "",
        capability: str | None = None,
        supersedes: str | Iterable[str] | None = None,
        *,
        amends: str | Iterable[str] | None = None,
        **other_fields: Any,
    ) -> None:
        superseded = _listed(supersedes)
        first = superseded.pop(0) if superseded else None
        super().__init__(title, rationale, capability, first, **other_fields)
        further_tags = [*self.further_tags, *(Tag("supersedes", ref) for ref in superseded)]
        if amends is not None:  # `dataclasses.replace` passes the earlier ones in `further_tags`
            further_tags = [tag for tag in further_tags if tag[0] != "amends"]
            further_tags += [Tag("amends", ref) for ref in _listed(amends)]
        self.further_tags = tuple(further_tags)

    @property
    def amends(self) -> tuple[str, ...]:
        return tuple(value for kind, value in self.further_tags if kind == "amends")


def _listed(references: str | Iterable[str] | None) -> list[str]:
    if isinstance(references, str):
        return [references]
    return list(references or ())
