"""`whydocs serve`."""

import signal
from pathlib import Path

import click


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option("--port", type=click.IntRange(1, 65535), default=8000, show_default=True, help="The port to listen on.")
@click.pass_obj
def command(start: Path, host: str, port: int) -> None:
    """Show the site in a browser, and reload it when a log changes."""
    from whydocs.publish.mkdocs.serve import serve

    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that the built site is removed
    serve(start, host, port, lambda line: click.echo(line, err=True))
