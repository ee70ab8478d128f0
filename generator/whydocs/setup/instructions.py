"""What `init` tells coding agents, in words that fit the project."""

from pathlib import Path

from whydocs.model.config import Project
from whydocs.project.members import find_members
from whydocs.project.record_names import is_named_for_records
from whydocs.project.record_places import record_places
from whydocs.project.roots import holds_openspec
from whydocs.setup.plan import Plan
from whydocs.system.templates import render

_TEMPLATES = {
    "decisions": "init/decisions.md",
    "handshakes": "handshake/instructions.md",
    "episodes": "episode/instructions.md",
}


def add_instructions(plan: Plan, project: Project, topics: list[str], *, for_claude: bool) -> None:
    """Writes a file for each topic, and points to it from the files that agents read when they start."""
    root = project.root
    # An openspec/ of our making would turn a monorepo's top, or a repository of ADRs, into an empty project.
    folder = "openspec/whydocs" if holds_openspec(root) else ".whydocs/agents"
    values = _facts(project)
    files = []
    for topic in topics:
        files.append(f"{folder}/{topic}.md")
        plan.create(root / files[-1], render(_TEMPLATES[topic], **values), f"agent instructions: {topic}")
    _add_pointers(plan, root / "AGENTS.md", files)
    if for_claude or (root / "CLAUDE.md").exists() or (root / ".claude").is_dir():
        _tell_claude(plan, root, files)


def _tell_claude(plan: Plan, root: Path, files: list[str]) -> None:
    """Claude Code reads AGENTS.md only while there is no CLAUDE.md, so a new one must import it."""
    claude = root / "CLAUDE.md"
    if plan.content(claude) is None:
        plan.create(claude, "@AGENTS.md\n", "imports AGENTS.md")
    elif "@AGENTS.md" not in plan.text(claude):
        _add_pointers(plan, claude, files)


def skill_text(project: Project) -> str:
    return render("init/skill.md", **_facts(project))


def _facts(project: Project) -> dict[str, object]:
    members = find_members(project)
    has_only_adrs = not members and not (project.root / project.config.archive_root).is_dir()
    places = record_places(project).all if has_only_adrs else []
    return {
        "output_dir": project.config.output_dir,
        "prefix": f"{members[0].name}:" if members else "",
        "adr_folder": _where_to_add(project, places[0]) if places else None,
    }


def _where_to_add(project: Project, place: str) -> str:
    """A folder, or a file that holds many records."""
    if (project.root / place).is_dir():
        return f"{place}/"
    return place if is_named_for_records(Path(place).stem) else f"{Path(place).parent.as_posix()}/"


def _add_pointers(plan: Plan, opener: Path, files: list[str]) -> None:
    missing = [file for file in files if file not in plan.text(opener)]
    if missing:
        plan.append(opener, render("init/pointers.md", files=missing), "points to the agent instructions")
    else:
        plan.say("kept", opener, "points to the agent instructions")
