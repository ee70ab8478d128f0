"""`whydocs init`."""

from pathlib import Path
from typing import Any

import click


@click.command()
@click.option("--github", is_flag=True, help="Add a workflow that checks pull requests.")
@click.option("--gitlab", is_flag=True, help="Add the same for GitLab CI.")
@click.option("--pages", is_flag=True, help="Have that workflow publish the site to Pages, which may be public.")
@click.option("--pre-commit", is_flag=True, help="Add a pre-commit hook that checks tags and pages.")
@click.option(
    "--source",
    metavar="URL[@REV]",
    help="The git address that CI and pre-commit install whydocs from.  [default: where this copy came from]",
)
@click.option(
    "--agents",
    is_flag=True,
    help="Set up Claude Code, Cursor, VS Code and Codex: instructions, a skill, the MCP server and the edit hook.",
)
@click.option(
    "--agent",
    "tools",
    multiple=True,
    type=click.Choice(["claude", "cursor", "vscode", "codex"]),
    help="Like --agents, for this tool alone. May be repeated.",
)
@click.option("--handshakes", is_flag=True, help="Teach them to carry work between sessions.")
@click.option("--episodes", is_flag=True, help="Teach them to commit a record of each session.")
@click.option(
    "--claude-hook",
    "claude_hooks",
    multiple=True,
    type=click.Choice(["transcripts", "handshakes", "episodes"]),
    help="Have Claude Code run this by itself. May be repeated.",
)
@click.pass_obj
def command(start: Path, /, **wishes: Any) -> None:
    """Add the make target and ignore rules, and on request CI and coding agents.

    It only adds: whatever is there stays, and a second run changes nothing.
    """
    from whydocs.model.text import printable
    from whydocs.project.members import find_members
    from whydocs.project.paths import relative
    from whydocs.project.settings import open_project
    from whydocs.setup.init import Wishes, set_up
    from whydocs.system.templates import render

    project = open_project(start)
    steps = set_up(project, Wishes(**wishes))
    text = render(
        "init/report.txt",
        steps=[(step.outcome, relative(project, step.path), step.detail) for step in steps],
        output_dir=project.config.output_dir,
        has_several=bool(find_members(project)),
        has_server=bool(wishes["agents"] or wishes["tools"]),
        offers=not any(wishes.values()),
    )
    click.echo(printable(text), nl=False)
