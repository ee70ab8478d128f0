"""A project's settings. In TOML each field is spelt with hyphens."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Literal

from whydocs.model.diagnostics import Severity
from whydocs.model.standing import StatedStanding


@dataclass(frozen=True)
class SessionConfig:
    directory: str = "openspec/sessions"
    record_sections: tuple[str, ...] = ("What Happened", "Progress Notes", "Decisions", "Open Questions", "Outcome")
    push: bool = False


@dataclass(frozen=True)
class Config:
    archive_root: str = "openspec"
    capabilities_root: str = "openspec/specs"
    output_dir: str = "docs/decisions"
    merge_logs: str = "docs/merge-logs"
    capabilities: Literal["declared", "specs"] = "declared"
    design_decisions: Literal["tagged", "all"] = "tagged"
    log_decisions: Literal["tagged", "all"] = "tagged"
    exclude: tuple[str, ...] = ()
    publish_ignored: bool = False
    strict_since: date | None = None
    site_name: str | None = None
    site_description: str | None = None
    site_url: str | None = None
    repo_url: str | None = None
    repo_branch: str | None = None
    templates: str | None = None
    accepted_secrets: tuple[str, ...] = ()
    decision_headings: tuple[str, ...] = ()
    adr_folders: tuple[str, ...] | None = None  # None: look in the usual places
    ask_before_evidence_edits: bool = False
    meaning: bool = False
    meaning_model: str | None = None
    mermaid_script: str | None = None
    other_projects: tuple[str, ...] = ()  # in other repositories, and named by tags here
    projects: Mapping[str, str] = field(default_factory=dict)
    aliases: Mapping[str, str] = field(default_factory=dict)
    statuses: Mapping[str, StatedStanding] = field(default_factory=dict)  # a team's own words
    severity: Mapping[str, Severity] = field(default_factory=dict)
    session: SessionConfig = field(default_factory=SessionConfig)

    @property
    def untagged_sources(self) -> tuple[str, ...]:
        """Those whose untagged decisions docs/decisions/ lists too."""
        settings = {"design": self.design_decisions, "session-log": self.log_decisions}
        return tuple(source for source, setting in settings.items() if setting == "all")


@dataclass(frozen=True)
class Project:
    root: Path  # absolute, with links resolved
    config: Config = field(default_factory=Config)
