"""The `whydocs` command. A subcommand's module is imported only when it is called."""

import gc
import io
import os
import sys
from importlib import import_module
from pathlib import Path

import click

from whydocs import __version__
from whydocs.model.errors import WhydocsError, did_you_mean

# Each name is a module of this package that holds a Click command called `command`.
COMMANDS = {
    "Publish": ("decisions", "lint", "site", "serve", "export"),
    "Adopt and review": ("init", "diff", "audit", "verify", "explain", "mark", "classify"),
    "Ask": ("show", "why", "search", "brief", "related"),
    "Serve coding agents": ("mcp", "hook"),
    "Write": ("log", "sanitize"),
    "Remember": ("register", "transcripts", "handshake", "episode"),
}


class LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in COMMANDS.values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command:
        if cmd_name not in self.list_commands(ctx):
            ctx.fail(f"no command '{cmd_name}'{did_you_mean(cmd_name, self.list_commands(ctx))}")
        command: click.Command = import_module(f"whydocs.cli.{cmd_name}").command
        return command

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for job, names in COMMANDS.items():
            with formatter.section(job):
                formatter.write_dl([(name, self.get_command(ctx, name).get_short_help_str(100)) for name in names])


@click.group(cls=LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.option(
    "--root",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    multiple=True,  # so that a second one is refused, and does not silently win
    metavar="DIR",
    help="Work on the project in DIR, not the one around the current folder.",
)
@click.version_option(__version__, prog_name="whydocs", message="%(prog)s %(version)s")
@click.pass_context
def main(context: click.Context, root: tuple[Path, ...]) -> None:
    """Publish, recall and record the decisions in OpenSpec session logs."""
    if len(root) > 1:
        context.fail("--root may be given once; list several projects under [projects] in whydocs.toml")
    context.obj = root[0] if root else Path.cwd()


def run() -> None:
    gc.set_threshold(2_000_000)  # a catalog is many small objects and no garbage
    # A stream that the caller closed outright is None.
    sys.stdout = sys.stdout or open(os.devnull, "w")  # noqa: SIM115
    sys.stderr = sys.stderr or open(os.devnull, "w")  # noqa: SIM115
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    code = exit_code(sys.argv[1:])
    gc.freeze()  # spares a last collection, which would walk the whole catalog
    sys.exit(code)


def exit_code(arguments: list[str]) -> int:
    """Runs a command line. Every failure becomes a message and a code."""
    try:
        code = main.main(arguments, prog_name="whydocs", standalone_mode=False)
        sys.stdout.flush()
    except click.ClickException as error:
        error.show()
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        return 130
    except BrokenPipeError:
        # Python flushes once more on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 1
    except WhydocsError as error:
        return _fail(str(error), error.exit_code)
    except OSError as error:
        return _fail(f"{error.filename}: {error.strerror}" if error.filename else str(error))
    except Exception as error:
        if place := _place_in_template(error):
            return _fail(f"{place}: {getattr(error, 'message', error)}", 2)
        if os.environ.get("WHYDOCS_DEBUG"):
            raise
        return _fail(f"internal error ({type(error).__name__}: {error}); set WHYDOCS_DEBUG=1 to see where")
    return code if isinstance(code, int) else 0


def _place_in_template(error: Exception) -> str | None:
    """Where in a project's own template the error arose. Jinja puts templates into the traceback like code."""
    from traceback import extract_tb

    from whydocs.system.templates import shipped

    frames = [frame for frame in extract_tb(error.__traceback__) if frame.filename.endswith((".html", ".md", ".xml"))]
    if frames and not Path(frames[-1].filename).is_relative_to(shipped("templates")):
        return f"{frames[-1].filename}:{frames[-1].lineno}"
    return None


def _fail(message: str, code: int = 1) -> int:
    click.echo(f"whydocs: {message}", err=True)
    return code
