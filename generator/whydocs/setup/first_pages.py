"""Gives a project that has no tags pages all the same."""

from whydocs.load import load_catalog
from whydocs.model.config import Project
from whydocs.model.errors import WhydocsError
from whydocs.project.config_file import has_settings_in_pyproject
from whydocs.setup.plan import Plan

_SETTINGS = {"design": "design-decisions", "session-log": "log-decisions"}
_COMMENT = "# docs/decisions/ also lists untagged decisions, under the capabilities that whydocs infers.\n"


def list_untagged_decisions(plan: Plan, top: Project) -> None:
    try:
        catalog = load_catalog(top, "decisions", remember=False)
    except WhydocsError:
        return  # such as a store that is not here yet; the rest can be set up, and `decisions` will name the cause
    projects: dict[str | None, Project] = {name: member.project for name, member in catalog.projects.items()}
    for name, project in (projects or {None: top}).items():
        decisions = [decision for decision in catalog.decisions.values() if decision.project == name]
        if any(decision.capabilities for decision in decisions) or not project.root.is_relative_to(plan.top):
            continue
        sources = {decision.phase.source for decision in decisions if decision.inferred_capabilities}
        _turn_on(plan, project, [setting for source, setting in _SETTINGS.items() if source in sources])


def _turn_on(plan: Plan, project: Project, settings: list[str]) -> None:
    """What a team has set stays."""
    is_in_pyproject = has_settings_in_pyproject(project.root)
    file = project.root / ("pyproject.toml" if is_in_pyproject else "whydocs.toml")
    lines = [f'{setting} = "all"' for setting in settings if setting not in plan.text(file)]
    if not lines:
        return
    if is_in_pyproject:
        plan.say("to do", file, f"no decision is tagged; for pages, add to [tool.whydocs]: {', '.join(lines)}")
    else:
        # At the top, since a key below a table's heading would belong to that table.
        plan.insert(file, 0, _COMMENT + "\n".join(lines) + "\n", "lists untagged decisions, since none has a tag")
