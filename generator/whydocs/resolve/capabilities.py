"""Which capabilities exist, and whether a tag names one."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from whydocs.model.catalog import Capability
from whydocs.model.config import Config
from whydocs.model.errors import did_you_mean
from whydocs.model.layout import Layout
from whydocs.model.references import is_capability_name

# Each suggestion compares with every known name, so only the first mistakes get one.
MAX_SUGGESTIONS = 100


class Problem(NamedTuple):
    code: str
    message: str


def known_capabilities(layout: Layout, config: Config) -> dict[str, Capability]:
    found = [Capability(name, spec, proposed=False) for name, spec in layout.specs.items()]
    if config.capabilities == "declared":
        found += [Capability(name, spec, proposed=True) for name, spec in layout.proposed_specs().items()]
    return {capability.name: capability for capability in sorted(found) if is_capability_name(capability.name)}


class CapabilityIndex:
    def __init__(self, capabilities: Mapping[str, Capability], config: Config) -> None:
        self._capabilities = capabilities
        self._config = config
        self._problems: dict[str, Problem] = {}

    def real_name(self, written: str) -> str | None:
        name = self._config.aliases.get(written, written)
        return name if name in self._capabilities else None

    def find(self, written: str) -> str | Problem:
        """The capability that a tag names, through its alias if it has one."""
        if name := self.real_name(written):
            return name
        if written not in self._problems:
            self._problems[written] = self._explain(written)
        return self._problems[written]

    def _explain(self, written: str) -> Problem:
        name = self._config.aliases.get(written, written)
        shown = f"'{name}'" if name == written else f"'{name}' (the alias of '{written}')"
        tidied = re.sub(r"[\s_]+", "-", name.lower())
        hint = did_you_mean(tidied, self._capabilities, cutoff=0.7) if len(self._problems) < MAX_SUGGESTIONS else ""
        if is_capability_name(name):
            deltas = " or in a change's delta specs" if self._config.capabilities == "declared" else ""
            return Problem("unknown-capability", f"{shown} is not a capability in the main specs{deltas}{hint}")
        rule = "write one tag for each capability" if "," in name else "use 2 to 52 lower-case letters, digits, hyphens"
        return Problem("invalid-capability", f"{shown} is not a capability name: {rule}{hint}")
