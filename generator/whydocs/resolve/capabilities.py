"""Which capabilities exist, and whether a tag names one."""

import re
from collections.abc import Mapping

from whydocs.model.catalog import Capability
from whydocs.model.config import Config
from whydocs.model.diagnostics import Problem
from whydocs.model.errors import did_you_mean
from whydocs.model.layout import ChangeFolder, Layout
from whydocs.model.references import is_capability_name
from whydocs.resolve.project_files import ProjectFiles

# Each suggestion compares with every known name, so only the first mistakes get one.
MAX_SUGGESTIONS = 100

# A name becomes a file's name, and a colon sets a project's name apart.
_UNUSABLE_IN_A_NAME = re.compile(r'[\0-\x1f\\:*?"<>|]')


def known_capabilities(layout: Layout, config: Config) -> dict[str, Capability]:
    found = [Capability(name, spec, proposed=False) for name, spec in layout.specs.items()]
    if config.capabilities == "declared":
        found += [Capability(name, spec, proposed=True) for name, spec in layout.proposed_specs().items()]
    return {capability.name: capability for capability in sorted(found) if _can_be_tagged(capability)}


def capabilities_of(project: ProjectFiles) -> dict[str, Capability]:
    """With the retired ones told apart, and with the names and paths that the catalog uses."""
    vanished = project.layout.vanished_specs()
    archived = {name for change in project.layout.changes if change.archived for name in change.delta_specs}
    capabilities = {}
    for name, capability in known_capabilities(project.layout, project.config).items():
        if name in vanished and _retires(vanished[name], name, project):
            capability = capability._replace(proposed=False, retired=True)
        capability = capability._replace(is_archived=name in archived)
        spec = capability.spec and project.full_path(capability.spec)
        full_name = project.full_name(name)
        capabilities[full_name] = capability._replace(name=full_name, spec=spec, project=project.name)
    return capabilities


def _can_be_tagged(capability: Capability) -> bool:
    """An unusual name, such as `User_Auth`, counts where a spec bears it."""
    if is_capability_name(capability.name):
        return True
    return capability.spec is not None and not _UNUSABLE_IN_A_NAME.search(capability.name)


def _retires(change: ChangeFolder, capability: str, project: ProjectFiles) -> bool:
    """Whether the last change to touch a capability, whose main spec is gone, took it away on purpose."""
    operations = project.documents[change.delta_specs[capability]].facts.get("operations", [])
    if operations == ["removed"]:
        return True
    metadata = project.documents.get(change.files.get("metadata", ""))
    is_flagged = metadata is not None and str(metadata.facts.get("retire_capabilities")).lower() == "true"
    return is_flagged and "added" not in operations


class CapabilityIndex:
    """Finds capabilities as one project's tags name them. `project` is that project's prefix, if it has one."""

    def __init__(self, capabilities: Mapping[str, Capability], config: Config, project: str | None = None) -> None:
        self._capabilities = capabilities
        self.config = config
        self._prefix = f"{project}:" if project else ""
        self._problems: dict[str, Problem] = {}

    def real_name(self, written: str) -> str | None:
        name = self.config.aliases.get(written, written)
        if self._prefix + name in self._capabilities:
            return self._prefix + name
        return name if name in self._capabilities else None

    def find(self, written: str) -> str | Problem:
        """The capability that a tag names, through its alias if it has one."""
        if name := self.real_name(written):
            return name
        if written not in self._problems:
            self._problems[written] = self._explain(written)
        return self._problems[written]

    def _explain(self, written: str) -> Problem:
        name = self.config.aliases.get(written, written)
        shown = f"'{name}'" if name == written else f"'{name}' (the alias of '{written}')"
        hint = self._suggest(name)
        if is_capability_name(name):
            deltas = " or in a change's delta specs" if self.config.capabilities == "declared" else ""
            return Problem("unknown-capability", f"{shown} is not a capability in the main specs{deltas}{hint}")
        rule = "write one tag for each capability" if "," in name else "use 2 to 52 lower-case letters, digits, hyphens"
        return Problem("invalid-capability", f"{shown} is not a capability name: {rule}{hint}")

    def _suggest(self, name: str) -> str:
        if len(self._problems) >= MAX_SUGGESTIONS:
            return ""
        own_names = [known.removeprefix(self._prefix) for known in self._capabilities if known.startswith(self._prefix)]
        tidied = re.sub(r"[\s_]+", "-", name.lower())
        return did_you_mean(tidied, own_names, cutoff=0.7)
