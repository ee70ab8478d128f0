"""What a question is narrowed to."""

from collections.abc import Collection, Iterable
from typing import NamedTuple

from whydocs.model.catalog import Catalog, CatalogDecision
from whydocs.model.config import Config
from whydocs.model.details import DETAILS
from whydocs.model.diagnostics import Problem
from whydocs.model.errors import UsageError, did_you_mean
from whydocs.model.requirements import project_of, subject_of
from whydocs.model.text import one_line
from whydocs.query.search.findings import Finding


class Filters(NamedTuple):
    """An empty filter lets everything through. Within one filter, any value will do."""

    capabilities: Collection[str] = ()
    kinds: Collection[str] = ()
    standings: Collection[str] = ()
    projects: Collection[str] = ()
    details: Collection[tuple[str, str]] = ()  # each a key of `DETAILS` and a value

    def checked(self, catalog: Catalog, config: Config) -> "Filters":
        """The same with real names. A misspelt name is an error, because an empty answer would be believed."""
        for name in self.projects:
            _check_project(catalog, name)
        for key, value in self.details:
            _check_detail(catalog, key, value)
        return self._replace(capabilities=capability_names(catalog, config, self.capabilities))

    def admit(self, catalog: Catalog, finding: Finding) -> bool:
        if not any(self):  # looking a decision up unpacks its change
            return True
        if self.kinds and finding.kind not in self.kinds:
            return False
        if self.capabilities and set(self.capabilities).isdisjoint(finding.capabilities):
            return False
        if finding.kind == "decision":
            decision = catalog.decisions[finding.ref]
            return self.admit_decision(decision) and any(map(self._has_details, catalog.with_twin(decision)))
        # Only a decision has a standing or details.
        project = catalog.changes[finding.change].project if finding.change else project_of(subject_of(finding.ref))
        return not self.standings and not self.details and self._admit_project(project)

    def admit_decision(self, decision: CatalogDecision) -> bool:
        if self.standings and decision.standing not in self.standings:
            return False
        return self._admit_project(decision.project)

    def _has_details(self, decision: CatalogDecision) -> bool:
        met = {key for key, value in self.details if value.casefold() in _values(decision, key)}
        return met == {key for key, _ in self.details}

    def _admit_project(self, project: str | None) -> bool:
        return not self.projects or project in self.projects


NO_FILTERS = Filters()


def _values(decision: CatalogDecision, key: str) -> set[str]:
    return {value.casefold() for value in decision.written.details.get(key, ())}


def _check_detail(catalog: Catalog, key: str, value: str) -> None:
    keys = [detail.key for detail in DETAILS]
    if key not in keys:
        raise UsageError(f"'{key}' is no field of a record; there are: {', '.join(keys)}")
    known = {value for decision in catalog.decisions.values() for value in _values(decision, key)}
    if value.casefold() not in known:
        raise UsageError(f"no record has '{value}' under {key}{did_you_mean(value, known)}")


def capability_names(catalog: Catalog, config: Config, written: Iterable[str]) -> list[str]:
    """The capabilities that a user named, through their aliases. A name with no project means it in every project."""
    names: list[str] = []
    for name in written:
        names += _in_projects(catalog, name) or [_real_name(catalog, config, name)]
    return list(dict.fromkeys(names))


def all_aliases(catalog: Catalog, config: Config) -> dict[str, str]:
    aliases = dict(config.aliases)
    for member in catalog.projects.values():
        aliases.update(member.project.config.aliases)
    return aliases


def _in_projects(catalog: Catalog, written: str) -> list[str]:
    names = []
    for member in catalog.projects.values():
        own_name = written.removeprefix(f"{member.name}:")
        own_name = member.project.config.aliases.get(own_name, own_name)
        names.append(f"{member.name}:{own_name}")
    return [name for name in names if name in catalog.capabilities]


def _real_name(catalog: Catalog, config: Config, written: str) -> str:
    from whydocs.resolve.capabilities import CapabilityIndex

    found = CapabilityIndex(catalog.capabilities, config).find(written)
    if not isinstance(found, Problem):
        return found
    if catalog.projects:
        raise UsageError(one_line(f"there is no capability '{written}'{did_you_mean(written, catalog.capabilities)}"))
    raise UsageError(one_line(found.message))


def _check_project(catalog: Catalog, name: str) -> None:
    if name in catalog.projects:
        return
    if not catalog.projects:
        raise UsageError(one_line(f"there is no project '{name}': this is a single project, so leave the filter out"))
    raise UsageError(one_line(f"there is no project '{name}'; the projects are {', '.join(catalog.projects)}"))
