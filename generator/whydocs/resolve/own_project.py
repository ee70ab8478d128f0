"""Narrows a monorepo's catalog to the one project that whydocs runs in."""

from collections.abc import Iterator
from dataclasses import replace

from whydocs.model.catalog import Catalog
from whydocs.model.diagnostics import RULES, Diagnostic, diagnose
from whydocs.model.members import Siblings
from whydocs.model.requirements import project_of
from whydocs.resolve.exclusion import matches, without_changes


def own_part(catalog: Catalog, siblings: Siblings) -> Catalog:
    """The siblings' links still count. Their decisions stay within reach of links, unless they exclude them."""
    patterns = {member.name: member.project.config.exclude for member in siblings.members}
    excluded_by_top = catalog.excluded_by_top
    hidden = []
    for change in catalog.changes.values():
        if change.project and (change.id in excluded_by_top or matches(change, patterns[change.project])):
            hidden.append(change)
    catalog = without_changes(catalog, hidden)

    changes = {key: change for key, change in catalog.changes.items() if change.project is None}
    decisions = {ref: decision for ref, decision in catalog.decisions.items() if decision.project is None}
    capabilities = {name: each for name, each in catalog.capabilities.items() if each.project is None}
    specs = {capability.spec for capability in capabilities.values()}
    return replace(
        catalog,
        changes=changes,
        decisions=decisions,
        capabilities=capabilities,
        diagnostics=tuple(_own_findings(catalog)),
        specs={path: document for path, document in catalog.specs.items() if path in specs},
        requirements={name: own for name, own in catalog.requirements.items() if name in capabilities},
        accounts={name: each for name, each in catalog.accounts.items() if project_of(name) is None},
        marks=tuple(mark for mark in catalog.marks if mark.ref in decisions or mark.ref in changes),
        elsewhere={ref: decision for ref, decision in catalog.decisions.items() if ref not in decisions},
        changes_elsewhere={key: change for key, change in catalog.changes.items() if key not in changes},
        excluded_by_top=frozenset(excluded_by_top & changes.keys()),
    )


def _own_findings(catalog: Catalog) -> Iterator[Diagnostic]:
    """A sibling's faults are its own, but a file that was not read may supersede a decision here."""
    for found in catalog.diagnostics:
        if found.project is None:
            yield found
        elif RULES[found.code].severity == "error" or found.code == "broken-mark":
            message = f"{found.message}; links from it into this project are missing"
            yield diagnose("unread-sibling", found.line, message, path=found.path)
