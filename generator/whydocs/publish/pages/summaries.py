"""Each capability in short, for its tile, the home page and llms.txt."""

from collections import Counter
from functools import cache
from typing import NamedTuple

from whydocs.markdown.html import plain_title
from whydocs.model.accounts import Account
from whydocs.model.catalog import Capability, CatalogDecision
from whydocs.publish.pages.badges import badge_of
from whydocs.publish.pages.context import Context
from whydocs.publish.pages.proposals import described_capabilities
from whydocs.publish.pages.titles import summarize

_NAMED_REQUIREMENTS = 6
# A proposal still describes a capability if it wrote this share of today's requirements.
_DESCRIBING_SHARE = 0.4


class Summary(NamedTuple):
    name: str
    proposed: bool
    retired: bool
    remark: str
    purpose: str
    described_by: str | None  # the change whose proposal gives the purpose, where the spec has none
    covers: str  # the names of some requirements, from all over its spec
    requirements: int
    latest: CatalogDecision | None  # of those that hold
    standings: Counter[str]  # by badge
    inferred: int
    details: int  # how many differ from the code in a detail
    account: Account | None
    verified_requirements: int  # in every detail
    inexact_requirements: int
    drifted_requirements: int
    unchecked_requirements: int

    @property
    def today(self) -> str:
        """What a judge found that it does, or nothing."""
        return self.account.summary if self.account else ""

    @property
    def is_unused(self) -> bool:
        return self.account is not None and self.account.is_unused

    @property
    def total(self) -> int:
        return self.standings.total()


def summarize_capabilities(context: Context) -> list[Summary]:
    purposes = _Purposes(context)
    summaries = []
    for name, capability in context.catalog.capabilities.items():
        decisions = context.by_capability.get(name, [])
        requirements = context.catalog.requirements.get(name, ())
        step = max(len(requirements) // _NAMED_REQUIREMENTS, 1)
        summary = Summary(
            name,
            capability.proposed,
            capability.retired,
            capability.remark,
            *purposes.of(capability),
            covers="; ".join(plain_title(each.name) for each in requirements[::step][:_NAMED_REQUIREMENTS]),
            requirements=len(requirements),
            latest=next((decision for decision in decisions if decision.holds), None),
            standings=Counter(map(badge_of, decisions)),
            inferred=sum(map(context.listing.is_inferred, decisions)),
            details=sum(map(differs_in_a_detail, decisions)),
            account=context.catalog.accounts.get(name),
            verified_requirements=sum(each.is_verified and not each.warning for each in requirements),
            inexact_requirements=sum(each.differs_in_a_detail for each in requirements),
            drifted_requirements=sum(each.is_drifted for each in requirements),
            unchecked_requirements=sum(not each.has_current_verdict for each in requirements),
        )
        summaries.append(summary)
    return summaries


def differs_in_a_detail(decision: CatalogDecision) -> bool:
    """It counts as verified, but the detail may be a fault that a reader must know of."""
    return decision.holds and decision.verification is not None and decision.verification.verdict == "detail"


class _Purposes:
    def __init__(self, context: Context) -> None:
        self._catalog = catalog = context.catalog
        self._described = cache(lambda change_id: described_capabilities(catalog.changes[change_id]))
        self._first_changes: dict[str, str] = {}
        for change in catalog.changes.values():  # newest first
            self._first_changes.update(dict.fromkeys(change.delta_capabilities, change.id))

    def of(self, capability: Capability) -> tuple[str, str | None]:
        """The purpose as plain text, and the change that it is from."""
        if capability.spec and (opening := self._catalog.specs[capability.spec].preamble):
            return summarize(opening[0].text), None
        change_id = self._first_changes.get(capability.name)
        if change_id is None:
            return "", None
        requirements = self._catalog.requirements.get(capability.name, ())
        written = sum(change_id in each.changes for each in requirements)
        if written < _DESCRIBING_SHARE * len(requirements):
            return "", None
        description = self._described(change_id).get(capability.name.rpartition(":")[2])
        return (summarize(description), change_id) if description else ("", None)
