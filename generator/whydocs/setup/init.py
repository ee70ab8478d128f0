"""Sets a project up for whydocs."""

from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from whydocs.continuity.episode.lifecycle import why_no_episodes
from whydocs.model.config import Project
from whydocs.model.errors import UsageError, WhydocsError
from whydocs.project import paths
from whydocs.project.members import find_members, siblings_of
from whydocs.setup.agent_tools import TOOLS, add_agent_tools, add_hooks
from whydocs.setup.first_pages import list_untagged_decisions
from whydocs.setup.hooks import HOOKS_ON_REQUEST, SETTINGS
from whydocs.setup.install_address import given_source, installed_source, require_reachable
from whydocs.setup.instructions import add_instructions, skill_text
from whydocs.setup.plan import Plan, Step
from whydocs.setup.project_files import add_ignore_rules, add_make_target
from whydocs.setup.workflows import Checks
from whydocs.system.checkout import work_tree
from whydocs.system.git import try_git
from whydocs.system.locks import locked


@dataclass(frozen=True)
class Wishes:
    github: bool
    gitlab: bool
    pages: bool
    pre_commit: bool
    source: str | None
    agents: bool
    tools: Collection[str]
    handshakes: bool
    episodes: bool
    claude_hooks: Collection[str]


def set_up(project: Project, wishes: Wishes) -> list[Step]:
    wants_episodes = wishes.episodes or "episodes" in wishes.claude_hooks
    if wants_episodes and (obstacle := why_no_episodes(project)):
        raise UsageError(f"nothing was written: {obstacle}")
    if wishes.pages and not (wishes.github or wishes.gitlab):
        raise UsageError("--pages needs --github or --gitlab")
    plan = Plan(work_tree(project.root) or project.root)
    with locked(plan.top):
        add_make_target(plan, project.root)
        add_ignore_rules(plan, project.root)
        list_untagged_decisions(plan, project)
        _add_checks(plan, project, wishes)
        _add_for_agents(plan, project, wishes)
        plan.write()
    _note_ignored_files(plan)
    return plan.steps


def _add_checks(plan: Plan, project: Project, wishes: Wishes) -> None:
    source = None if wishes.source is None else given_source(wishes.source)
    if not (wishes.github or wishes.gitlab or wishes.pre_commit):
        return
    source = source or installed_source()
    if wishes.github or wishes.gitlab:
        require_reachable(source)
    checks = Checks(plan, project, source)
    if wishes.github:
        checks.add_github(pages=wishes.pages)
    if wishes.gitlab:
        checks.add_gitlab(pages=wishes.pages)
    if wishes.pre_commit:
        checks.add_pre_commit()
    if not (wishes.github or wishes.gitlab):
        return
    if siblings_of(project).members:
        plan.say("note", project.root, "for one workflow and one site for all projects, run init at the top instead")
    for missing in _not_in_a_clone(project, plan.top):
        plan.say("to do", project.root, f"a clone of this repository lacks {missing}; have CI fetch it first")


def _not_in_a_clone(project: Project, top: Path) -> list[str]:
    members = find_members(project)
    missing = [f"the project '{each.name}'" for each in members if not each.project.root.is_relative_to(top)]
    try:
        if store := paths.store_of(project):
            missing.append(f"the store '{store.id}'")
    except WhydocsError:
        missing.append("the store that openspec/ points at")
    return missing


def _add_for_agents(plan: Plan, project: Project, wishes: Wishes) -> None:
    root = project.root
    tools = wishes.tools or (TOOLS if wishes.agents else ())
    wanted = {"decisions": bool(tools), "handshakes": wishes.handshakes, "episodes": wishes.episodes}
    topics = [topic for topic, is_wanted in wanted.items() if is_wanted]
    if topics:
        add_instructions(plan, project, topics, for_claude="claude" in tools or bool(wishes.claude_hooks))
    if tools:
        add_agent_tools(plan, root, tools, skill_text(project))
    for name in dict.fromkeys(wishes.claude_hooks):
        for hook in HOOKS_ON_REQUEST[name]:
            add_hooks(plan, root, [hook], f"{hook.event} runs '{hook.command}'")
    if "episodes" in wishes.claude_hooks:
        plan.say("note", root / SETTINGS, "each Claude Code session that does anything now commits an episode record")


def _note_ignored_files(plan: Plan) -> None:
    """Many projects ignore .vscode/ or .claude/, and the team would never get what is written there."""
    for step in list(plan.steps):
        if step.outcome == "created" and try_git(plan.top, "check-ignore", "--", str(step.path)):
            plan.say("note", step.path, "git ignores it; to share it, add it with 'git add --force'")
