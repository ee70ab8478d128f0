"""`whydocs mcp`."""

from importlib.util import find_spec
from pathlib import Path

import click

from whydocs.model.errors import WhydocsError


@click.command()
@click.option("--read-only", is_flag=True, help="Leave out the tools that write logs, marks and verdicts.")
@click.option("--private", is_flag=True, help="Let brief also read your own register and conversations.")
@click.option(
    "--max-chars",
    type=click.IntRange(4000),
    default=20_000,
    show_default=True,
    help="The most JSON in one answer. The audit's packets have a limit of their own.",
)
@click.pass_obj
def command(start: Path, read_only: bool, private: bool, max_chars: int) -> None:
    """Serve the decisions to a coding agent, by the Model Context Protocol on standard input and output.

    Needs the extra 'mcp'. `whydocs init --agents` registers the server with your agents.
    """
    # The SDK's second version is the first to bring this package.
    if find_spec("mcp") is None or find_spec("mcp_types") is None:
        raise WhydocsError("the MCP server needs the extra 'mcp': install whydocs again as 'whydocs[mcp]'")
    from whydocs.mcp.server import serve
    from whydocs.mcp.workspace import Workspace
    from whydocs.system.process import is_inside_judge

    read_only = read_only or is_inside_judge()
    serve(Workspace(start.resolve(), private=private), read_only=read_only, max_chars=max_chars)
