"""What there is to explain: each project as a whole, its capabilities, and their requirements."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from whydocs.model.accounts import system_name
from whydocs.model.catalog import Catalog
from whydocs.model.requirements import Requirement, capability_ref


class Topic(NamedTuple):
    subject: str  # a capability's name, or a `system_name`
    requirement: Requirement | None = None

    @property
    def ref(self) -> str:
        return self.requirement.ref if self.requirement else capability_ref(self.subject)


def topics_in(catalog: Catalog, withheld: Collection[str]) -> Iterator[Topic]:
    """The accounts of `withheld` would not be published, so nobody is asked for them."""
    for subject in [*map(system_name, catalog.projects or [None]), *built_capabilities(catalog)]:
        if subject not in withheld:
            yield Topic(subject)
        yield from (Topic(subject, requirement) for requirement in catalog.requirements.get(subject, ()))


def built_capabilities(catalog: Catalog) -> list[str]:
    """Those that the code should have: not the retired ones, nor those that only a plan names."""
    begun = [change for change in catalog.changes.values() if change.stage in ("in-progress", "archived")]
    worked_on = {name for change in begun for name in change.delta_capabilities}
    living = [each for each in catalog.capabilities.values() if not each.retired]
    return [each.name for each in living if not each.proposed or each.name in worked_on]
