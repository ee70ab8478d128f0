"""Addresses of files, commits and issues on a repository's host."""

import os
import posixpath
from pathlib import Path
from typing import Literal, NamedTuple
from urllib.parse import quote

from whydocs.model.catalog import Catalog
from whydocs.model.config import Project
from whydocs.model.members import Member
from whydocs.project.paths import store_of
from whydocs.publish.pages.remotes import web_address
from whydocs.system.git import try_git

_DEFAULT_BRANCH = "HEAD"


class Host(NamedTuple):
    url: str  # of the repository's own page
    branch: str
    prefix: str  # the way from the repository's root to the project's
    folder: str = ""  # the way from the top project's root to this one's

    @property
    def kind(self) -> Literal["azure", "bitbucket", "gitlab", "github"]:
        server = self.url.split("/")[2]
        if "/_git/" in self.url:
            return "azure"
        if server == "bitbucket.org":
            return "bitbucket"
        if "gitlab" in server:
            return "gitlab"
        return "github"

    def path_within(self, path: str) -> str:
        """From the repository's root."""
        return posixpath.normpath(self.prefix + path.removeprefix(self.folder))

    def file(self, path: str, line: int = 0) -> str:
        target = quote(self.path_within(path))
        branch = quote(self.branch)
        match self.kind:
            case "azure":
                version = "" if self.branch == _DEFAULT_BRANCH else f"&version=GB{branch}"
                address = f"{self.url}?path=/{target}{version}"
                # Without "_a=contents", Markdown opens as a preview, which has no lines.
                place = f"&line={line}&lineEnd={line + 1}&lineStartColumn=1&lineEndColumn=1&_a=contents"
            case "bitbucket":
                address, place = f"{self.url}/src/{branch}/{target}", f"#lines-{line}"
            case _:
                address, place = f"{self._scope}/blob/{branch}/{target}", f"?plain=1#L{line}"
        return address + place if line else address

    def commit(self, revision: str) -> str:
        if self.kind == "bitbucket":
            return f"{self.url}/commits/{revision}"
        return f"{self._scope}/commit/{revision}"

    def issue(self, number: str) -> str:
        if self.kind == "azure":
            return f"{self.url.partition('/_git/')[0]}/_workitems/edit/{number}"
        return f"{self._scope}/issues/{number}"

    def new_issue(self, title: str) -> str | None:
        """A form with this title filled in. None where the host has no such address."""
        field = {"github": "title", "gitlab": "issue%5Btitle%5D"}.get(self.kind)
        return field and f"{self._scope}/issues/new?{field}={quote(title)}"

    @property
    def _scope(self) -> str:
        return f"{self.url}/-" if self.kind == "gitlab" else self.url


class Hosts:
    """The host of each project and each OpenSpec store on the site."""

    def __init__(self, top: Host | None, project: Project, catalog: Catalog) -> None:
        hosts = {"": top}
        for member in catalog.projects.values():
            if member.folder != ".":
                hosts[f"{member.folder}/"] = _host_of_member(member, project, top)
        for each in [member.project for member in catalog.projects.values()] or [project]:
            if store := store_of(each):
                folder = Path(os.path.relpath(store.root, project.root)).as_posix() + "/"
                own = find_host(Project(store.root), store.remote)
                hosts.setdefault(folder, own and own._replace(folder=folder))
        # The longest first, since one project may lie inside another.
        self.by_folder = dict(sorted(hosts.items(), key=lambda entry: -len(entry[0])))

    def folder_of(self, path: str) -> str:
        """The root of the project or store that holds the path: empty, or ending in a slash."""
        return next(folder for folder in self.by_folder if path.startswith(folder))

    def of(self, path: str) -> Host | None:
        host = self.by_folder[self.folder_of(path)]
        if host and path.startswith(("../", "/")) and host.path_within(path).startswith(("../", "/")):
            return None
        return host


def find_host(project: Project, fallback: str | None = None) -> Host | None:
    url = web_address(project.config.repo_url or fallback or _remote(project))
    if url is None:
        return None
    prefix = try_git(project.root, "rev-parse", "--show-prefix") or ""
    return Host(url, project.config.repo_branch or _DEFAULT_BRANCH, prefix)


def _remote(project: Project) -> str:
    """The address of `origin`, else of the first remote."""
    names = (try_git(project.root, "remote") or "").split()
    if not names:
        return ""
    name = "origin" if "origin" in names else names[0]
    return try_git(project.root, "remote", "get-url", "--", name) or ""


def _host_of_member(member: Member, top_project: Project, top: Host | None) -> Host | None:
    root, config = member.project.root, member.project.config
    folders_below_top = [folder for folder in (root, *root.parents) if top_project.root in folder.parents]
    has_own_repository = not folders_below_top or any((folder / ".git").exists() for folder in folders_below_top)
    if has_own_repository or config.repo_url not in (None, top_project.config.repo_url):
        own = find_host(member.project)
        return own and own._replace(folder=f"{member.folder}/")
    return top and top._replace(branch=config.repo_branch or top.branch)
