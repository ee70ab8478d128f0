"""What every page is made from."""

import os
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import replace
from datetime import date
from functools import cache, cached_property
from pathlib import Path
from posixpath import dirname
from typing import Any
from urllib.parse import unquote

from markupsafe import Markup

from whydocs.markdown.html import plain_title, text_of, title_html
from whydocs.model.catalog import Catalog, CatalogDecision, Change, Phase
from whydocs.model.config import Project
from whydocs.model.diagnostics import RULES, Diagnostic
from whydocs.model.references import change_name, format_reference
from whydocs.model.text import counted
from whydocs.project.ignored import IgnoredFiles, top_of
from whydocs.project.members import publishes_ignored
from whydocs.publish.deleted_specs import with_deleted_specs
from whydocs.publish.git_dates import dates_from_git
from whydocs.publish.pages.addresses import Addresses
from whydocs.publish.pages.badges import BADGE_WORDS, badge_of
from whydocs.publish.pages.host import Host, Hosts, find_host
from whydocs.publish.pages.kept_templates import KeptTemplates
from whydocs.publish.pages.titles import change_title, readable_period
from whydocs.publish.safe_markdown import code_span, escape_text, safe_inline
from whydocs.resolve.exclusion import excluded, published
from whydocs.resolve.listing import Listing
from whydocs.resolve.record_index import shown_id
from whydocs.system.templates import project_environment


class Context:
    """Templates know it as `site`."""

    def __init__(
        self, project: Project, catalog: Catalog, to: Addresses, host: Host | None, name: str, site_url: str | None
    ) -> None:
        self.project = project
        self.catalog = catalog
        self.to = to
        self.host = host
        self.hosts = Hosts(host, project, catalog)
        self.name = name
        self.site_url = site_url
        self.hidden_folders: tuple[str, ...] = ()  # of the changes that `exclude` names
        self._ignored: dict[Path, IgnoredFiles | None] = {}  # by a project's root
        self.images: dict[str, str] = {}  # of the pages that are no change's; see `Targets.images`
        self.consulted: set[str] = set()  # each file that a page asked about, whether it exists or not
        self.findings: set[Diagnostic] = set()  # in those files, so the catalog does not have them
        self.git_dates = dates_from_git(project, catalog)
        # Imported macros see globals only, so each build has an environment of its own.
        self._templates = project_environment(project).overlay(auto_reload=False)
        self._templates.bytecode_cache = KeptTemplates()
        self._templates.globals = {
            **self._templates.globals,
            "site": self,
            "to": to,
            "inline": title_html,
            "plain": plain_title,
            "text_of": lambda html: text_of(str(html)),
            "counted": counted,
            "title_of": change_title,
            "period": readable_period,
            "standing_words": BADGE_WORDS,
            "badge_of": badge_of,
            "rules": RULES,
            "once": cache(_call),
            "markdown_text": escape_text,
            "markdown_title": safe_inline,
            "markdown_code": code_span,
        }
        self._macros: dict[str, Any] = {}

    def render(self, template: str, /, **values: object) -> Markup:
        return Markup(self._templates.get_template(f"site/{template}").render(values))

    def macros(self, template: str) -> Any:
        if template not in self._macros:
            self._macros[template] = self._templates.get_template(f"site/{template}").module
        return self._macros[template]

    @cached_property
    def listed(self) -> list[CatalogDecision]:
        """The decisions that lists show, newest first."""
        decisions = [found for found in self.catalog.decisions.values() if not self.catalog.is_repeat(found)]
        if self.git_dates:
            decisions.sort(key=lambda decision: self.date_of(decision.phase) or "", reverse=True)
        return decisions

    @cached_property
    def changes(self) -> list[Change]:
        """The changes, episodes and records that lists show, newest first."""
        changes = [change for change in self.catalog.changes.values() if change.kind != "area"]
        if self.git_dates:
            changes.sort(key=lambda change: self.last_date(change) or "", reverse=True)
        return changes

    @cached_property
    def has_only_records(self) -> bool:
        return bool(self.changes) and all(change.kind == "adr" for change in self.changes)

    @property
    def changes_heading(self) -> str:
        return "Records" if self.has_only_records else "Changes"

    @cached_property
    def listing(self) -> Listing:
        return Listing(self.catalog)

    @cached_property
    def by_capability(self) -> dict[str, list[CatalogDecision]]:
        found = defaultdict(list)
        for decision in self.listed:
            for name in self.pages_of(decision):
                found[name].append(decision)
        return dict(sorted(found.items()))

    @cached_property
    def episodes_by_change(self) -> dict[str, list[Change]]:
        found = defaultdict(list)
        for episode in self.catalog.changes.values():
            for change in self.touched_by(episode):
                found[change.id].append(episode)
        return dict(found)

    @cached_property
    def records_by_change(self) -> dict[str, list[Change]]:
        """The ADRs that lie in each change's folder."""
        found = defaultdict(list)
        for record in self.catalog.changes.values():
            if record.kind == "adr" and (change := self.change_holding(f"{dirname(record.folder)}/", record.project)):
                found[change.id].append(record)
        return dict(found)

    @cached_property
    def _changes_by_folder(self) -> dict[str, Change]:
        return {change.folder: change for change in self.catalog.changes.values()}

    @cached_property
    def _newest_unchecked_day(self) -> str | None:
        """A decision without a date may be the newest of all."""
        days = [
            self.date_of(decision.phase) or date.max.isoformat() for decision in self.listed if not decision.checked_on
        ]
        return max(days, default=None)

    def is_check_incomplete(self, decision: CatalogDecision) -> bool:
        """Whether it was checked, while a decision that may be a later one never was."""
        if not decision.checked_on or self._newest_unchecked_day is None:
            return False
        return self._newest_unchecked_day >= (self.date_of(decision.phase) or "")

    def footer_facts(self, decision: CatalogDecision) -> tuple[object, ...]:
        """All that the start of a card's footer shows. Thousands of cards share a few of these."""
        checks = decision.reason, decision.checked_on, self.is_check_incomplete(decision)
        places = self.pages_of(decision), self.listing.is_inferred(decision), decision.is_placed_by_model
        return badge_of(decision), decision.standing_words, *checks, decision.routine, *places

    def date_of(self, phase: Phase) -> str | None:
        return phase.date or self.git_dates.get((phase.path, phase.slug))

    def shown_date(self, phase: Phase) -> str:
        """A day that no file gives says where it is from."""
        day = self.date_of(phase)
        return phase.date or (f"{day}, from git" if day else "Undated")

    def last_date(self, change: Change) -> str | None:
        if change.date:
            return change.date
        return max(filter(None, map(self.date_of, change.phases)), default=None)

    def pages_of(self, decision: CatalogDecision) -> tuple[str, ...]:
        """The capabilities on whose pages a decision or its twin is listed."""
        return self.listing.capabilities_of(decision)

    def inferred(self, decision: CatalogDecision) -> tuple[str, ...]:
        """Where a decision is listed only by a guess."""
        return self.pages_of(decision) if self.listing.is_inferred(decision) else ()

    def find(self, ref: str) -> CatalogDecision | None:
        return self.catalog.decisions.get(ref) or self.catalog.elsewhere.get(ref)

    def decisions(self, refs: Iterable[str]) -> list[CatalogDecision]:
        return [self.catalog.linked(ref) for ref in refs]

    def decisions_in(self, change: Change, phase: Phase) -> list[CatalogDecision]:
        refs = (format_reference(change.id, phase.slug, written.number) for written in phase.record.decisions)
        return [self.catalog.decisions[ref] for ref in refs]

    def record_name(self, decision: CatalogDecision) -> str:
        """Such as "ADR 3", for a record that has a number. Two records may have the same title."""
        change = self.catalog.changes.get(decision.change)
        if change is None or change.kind != "adr":
            return ""
        return shown_id(change)

    def record_of(self, change: Change) -> CatalogDecision | None:
        """The one decision of an ADR."""
        if change.kind != "adr":
            return None
        return self.decisions_in(change, change.phases[0])[0]

    def took_effect(self, decision: CatalogDecision) -> bool:
        """Whether what it supersedes or amends counts as changed. A plan changes nothing yet."""
        for earlier in filter(None, map(self.find, decision.supersedes + decision.amends)):
            if not {decision.ref, decision.twin}.isdisjoint(earlier.superseded_by + earlier.amended_by):
                return True
        return False

    def has_page(self, decision: CatalogDecision) -> bool:
        """A decision of a sibling project has none on this site."""
        return decision.ref in self.catalog.decisions

    def touched_by(self, episode: Change) -> list[Change]:
        if episode.episode is None:
            return []
        touched = {}
        for path in episode.episode.get("changed_files", []):
            if change := self.change_holding(self.root_of(episode.project) + path, episode.project):
                touched[change.id] = change
        return list(touched.values())

    def root_of(self, project: str | None) -> str:
        """What the paths of a project start with."""
        member = self.catalog.projects.get(project or "")
        if member is None or member.folder == ".":
            return ""
        return f"{member.folder}/"

    def change_holding(self, path: str, project: str | None) -> Change | None:
        """The change that the path is a part of, or was before the change was archived."""
        folder = path.rstrip("/")
        while folder:
            change = self._changes_by_folder.get(folder)
            if change and change.kind != "area":
                return change
            folder = folder.rpartition("/")[0]
        below_changes = path.partition("openspec/changes/")[2].removeprefix("archive/")
        folder_name, slash, _ = below_changes.partition("/")
        if not slash:
            return None
        prefix = f"{project}:" if project else ""
        return self.catalog.changes.get(prefix + change_name(folder_name))

    def is_ignored(self, file: Path, project: Project) -> bool:
        """Whether git ignores the file, and no setting publishes it."""
        if project.root not in self._ignored:
            self._ignored[project.root] = None if publishes_ignored(project) else IgnoredFiles(top_of(project.root))
        ignored = self._ignored[project.root]
        return ignored is not None and ignored.holds(file)

    def ignore_rules(self) -> list[str]:
        """The files whose edits can change what `is_ignored` has said."""
        asked = filter(None, self._ignored.values())
        return [file for ignored in asked for file in ignored.consulted(has_found_any=True)]

    def file_address(self, path: str, root: str = "") -> str | None:
        """A file on the repository's host, if both exist. `root` is that of the project which names it."""
        path = path.removeprefix("./")
        if not path or os.path.isabs(path) or ".." in path.split("/"):
            return None
        host = self.hosts.of(root + path)
        if host is None:
            return None
        file = f"{self.project.root}/{root}{path}"
        self.consulted.add(file)
        return host.file(root + path) if os.path.exists(file) else None


def site_context(
    project: Project,
    catalog: Catalog,
    to: Addresses | None = None,
    name: str | None = None,
    site_url: str | None = None,
    repo_url: str | None = None,
) -> Context:
    """The last three are a MkDocs site's own settings, which whydocs' settings override."""
    config = project.config
    host = find_host(project, repo_url)
    name = config.site_name or name or _project_name(project, host)
    shown = with_deleted_specs(project, published(catalog, config.exclude))
    to = replace(to or Addresses(), has_projects=bool(catalog.projects))
    context = Context(project, shown, to, host, name, config.site_url or site_url)
    hidden = excluded(catalog, config.exclude)
    context.hidden_folders = tuple(f"{change.folder}/" for change in hidden)
    return context


def _call(macro: Callable[..., str], *arguments: object) -> str:
    """Templates call it as `once`, for a macro that thousands of cards call with the same few values."""
    return macro(*arguments)


def _project_name(project: Project, host: Host | None) -> str:
    if host and not host.prefix:  # the project is the whole repository
        return unquote(host.url.rpartition("/")[2])
    return project.root.name
