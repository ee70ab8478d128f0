"""What `init` adds at the top of the repository: workflows and the pre-commit entry."""

import re
import shlex
from pathlib import Path

import yaml

from whydocs.model.config import Project
from whydocs.model.errors import WhydocsError
from whydocs.model.references import phase_slug
from whydocs.project.members import find_members
from whydocs.setup.gitlab import MAIN_FILE, Pipeline
from whydocs.setup.install_address import Source
from whydocs.setup.plan import Plan
from whydocs.setup.yaml_lists import add_item, read_mapping
from whydocs.sources.adr.source import needs_pandoc
from whydocs.system.git import try_git
from whydocs.system.templates import render

_DEPLOYS_PAGES = re.compile(r"actions/deploy-pages|gh-pages|github-pages-deploy|gh-deploy")
_ONE_SITE = "a repository has one Pages site and this one is in use, so the decisions are checked but not published"
_COMMENT_TOKEN = "for a comment on each merge request, put a project access token in the variable WHYDOCS_COMMENT_TOKEN"
_NO_MERGE_REQUESTS = "no job here runs in merge request pipelines, so this one starts none; it says how to turn that on"


class Checks:
    def __init__(self, plan: Plan, project: Project, source: Source) -> None:
        self._plan = plan
        self._project = project
        projects = [project, *(member.project for member in find_members(project))]
        self._source = source._replace(with_formats=any(map(_needs_pandoc, projects)))
        self._name = "whydocs"
        self._command = "whydocs"
        self._is_below_top = project.root != plan.top
        if self._is_below_top:
            # Set up by itself, one project of a monorepo gets files and jobs of its own.
            folder = project.root.relative_to(plan.top).as_posix()
            self._name += f"-{phase_slug(folder)}"
            self._command += f" --root {shlex.quote(folder)}"

    def add_github(self, *, pages: bool) -> None:
        path = self._plan.top / f".github/workflows/{self._name}.yml"
        publishes = pages and self._may_publish(path, self._workflow_that_deploys(path))
        text = self._render("github.yml", publishes=publishes, branch=self._default_branch())
        self._add_workflow(path, text, "checks pull requests", publishes=publishes)
        if publishes and not path.exists():
            self._plan.say("note", path, "set Settings > Pages > Source to 'GitHub Actions'; the site may be public")

    def add_gitlab(self, *, pages: bool) -> None:
        main = self._plan.top / MAIN_FILE
        local = f".gitlab/{self._name}.yml"
        path = self._plan.top / local
        pipeline = Pipeline(self._plan, path)
        publishes = pages and self._may_publish(path, pipeline.file_with_pages_job())
        stages = pipeline.stages()
        text = self._render(
            "gitlab.yml",
            publishes=publishes,
            merge_requests=pipeline.merge_requests(),
            check_stage="test" if "test" in stages else stages[0],
            pages_stage="deploy" if "deploy" in stages else stages[-1],
        )
        self._add_workflow(path, text, "checks each pipeline", publishes=publishes)
        if not path.exists():
            self._plan.say("note", path, _COMMENT_TOKEN)
        if not path.exists() and pipeline.merge_requests() == "none":
            self._plan.say("note", path, _NO_MERGE_REQUESTS)
        if local in str(read_mapping(self._plan, main).get("include")):
            self._plan.say("kept", main, f"includes {local}")
        else:
            add_item(self._plan, main, "include", f"- local: /{local}\n", f"includes {local}")

    def add_pre_commit(self) -> None:
        path = self._plan.top / ".pre-commit-config.yaml"
        if any(map(self._is_for_this_project, self._our_hook_entries(path))):
            self._plan.say("kept", path, "has a whydocs hook")
            return
        add_item(self._plan, path, "repos", self._render("pre-commit.yml"), "the whydocs-decisions hook")
        pin = "" if self._source.revision else ", and 'pre-commit autoupdate' to pin its version"
        self._plan.say("note", path, f"run 'pre-commit install' to turn it on{pin}")

    def _add_workflow(self, path: Path, text: str, what: str, *, publishes: bool) -> None:
        self._plan.create(path, text, f"{what}, publishes to Pages" if publishes else what)

    def _may_publish(self, path: Path, rival: Path | None) -> bool:
        """`rival` is another file that publishes to Pages."""
        if rival and not path.exists():
            self._plan.say("note", rival, _ONE_SITE)
        return rival is None

    def _workflow_that_deploys(self, ours: Path) -> Path | None:
        """Another of GitHub's workflows that publishes to Pages."""
        for other in sorted(ours.parent.glob("*.y*ml")):
            if other != ours and _DEPLOYS_PAGES.search(self._plan.text(other)):
                return other
        return None

    def _our_hook_entries(self, path: Path) -> list[str]:
        """The command of each whydocs hook in the pre-commit settings."""
        entries = []
        for repo in read_mapping(self._plan, path).get("repos") or []:
            hooks = repo.get("hooks", ()) if isinstance(repo, dict) else ()
            for hook in hooks:
                if isinstance(hook, dict) and "whydocs" in str(hook):
                    entries.append(str(hook.get("entry", "whydocs")))
        return entries

    def _is_for_this_project(self, entry: str) -> bool:
        if self._is_below_top:
            return f"{self._command} " in entry
        return "--root" not in entry

    def _default_branch(self) -> str:
        top = self._plan.top
        if self._project.config.repo_branch:
            return self._project.config.repo_branch
        if remotes_default := try_git(top, "symbolic-ref", "--short", "refs/remotes/origin/HEAD"):
            return remotes_default.removeprefix("origin/")
        for name in ("main", "master"):
            if try_git(top, "rev-parse", "--verify", f"refs/heads/{name}"):
                return name
        return try_git(top, "branch", "--show-current") or "main"

    def _render(self, template: str, **values: object) -> str:
        return render(
            f"init/{template}", name=self._name, whydocs=self._command, source=self._source, scalar=_scalar, **values
        )


def _needs_pandoc(project: Project) -> bool:
    """A project can be set up before its store is on this machine."""
    try:
        return needs_pandoc(project)
    except WhydocsError:
        return False


def _scalar(text: str) -> str:
    """Text as a YAML value, quoted only where it must be."""
    return yaml.safe_dump(text, allow_unicode=True, width=10_000).removesuffix("\n...\n").strip()
