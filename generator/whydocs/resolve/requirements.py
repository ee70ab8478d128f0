"""Traces each requirement of the main specs to the changes that wrote it. Only its name ties them together."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from whydocs.model.catalog import Capability, Change
from whydocs.model.document import Document
from whydocs.model.references import UniqueNames, phase_slug
from whydocs.model.requirements import Requirement, RequirementEdit, WrittenRequirement

# Nothing in the files orders the archives of one day. But a requirement must be added before it can be changed.
_ORDER_IN_A_DAY = ("removed", "added", "renamed", "modified")


class _Step(NamedTuple):
    change: Change
    edit: RequirementEdit

    @property
    def order(self) -> tuple[bool, str, int, str]:
        change = self.change
        day = change.archived_on or change.date or ""
        return not change.archived, day, _ORDER_IN_A_DAY.index(self.edit.operation), change.folder


def traced_requirements(
    capabilities: Mapping[str, Capability], specs: Mapping[str, Document], changes: Iterable[Change]
) -> dict[str, tuple[Requirement, ...]]:
    """By capability, in the order of its spec."""
    steps = _steps_by_capability(changes)
    traced = {}
    for name, capability in capabilities.items():
        spec = specs.get(capability.spec or "")
        if capability.spec is None or spec is None or not spec.requirements:
            continue
        histories = _replay(steps[name])
        anchors = UniqueNames("-")
        own = []
        for written in spec.requirements:
            anchor = anchors.claim(f"requirement-{phase_slug(written.name)}")
            requirement = Requirement(name, anchor, capability.spec, written)
            own.append(_with_history(requirement, histories.get(written.name, [])))
        traced[name] = tuple(own)
    return traced


def _steps_by_capability(changes: Iterable[Change]) -> defaultdict[str, list[_Step]]:
    steps = defaultdict(list)
    for change in changes:
        if change.stage == "abandoned" or change.stated_standing:
            continue
        for capability, edit in change.requirement_edits():
            steps[capability].append(_Step(change, edit))
    return steps


def _replay(steps: list[_Step]) -> dict[str, list[_Step]]:
    """Each name's steps, oldest first. A delta may never have been merged, so a name is kept until it is reused."""
    histories: dict[str, list[_Step]] = {}
    given_up: set[str] = set()
    for step in sorted(steps, key=lambda step: step.order):
        edit = step.edit
        if edit.operation == "renamed":
            histories[edit.name] = histories.setdefault(edit.former_name, [])
        elif edit.operation == "added" and edit.name in given_up:
            histories[edit.name] = []
        given_up.discard(edit.name)
        if step.change.archived and edit.operation in ("renamed", "removed"):
            given_up.add(edit.former_name or edit.name)
        histories.setdefault(edit.name, []).append(step)
    return histories


def _with_history(requirement: Requirement, steps: list[_Step]) -> Requirement:
    merged = [step for step in steps if _is_merged(step, requirement.written, is_first=step is steps[0])]
    changes = dict.fromkeys(step.change.id for step in merged)
    wordings = [step for step in merged if step.edit.digest]
    same = [step for step in wordings if step.edit.digest == requirement.written.digest]
    authors = [step.change.id for step in same or wordings]
    open_changes = dict.fromkeys(step.change.id for step in steps if not step.change.archived)
    return requirement._replace(
        changes=tuple(changes),
        worded_by=authors[-1] if authors else None,
        open_changes=tuple(change for change in open_changes if change not in changes),
    )


def _is_merged(step: _Step, written: WrittenRequirement, *, is_first: bool) -> bool:
    """A team may bring a delta into the main spec before it archives the change."""
    edit = step.edit
    if edit.operation == "removed":
        return False
    if step.change.archived:
        return True
    if edit.operation == "renamed":
        return edit.name == written.name
    return edit.digest == written.digest or (is_first and edit.operation == "added")
