"""Warnings about the surroundings, which belong to no file and stop no command."""

from functools import cache

from whydocs.model.text import escape_controls


@cache
def warn_once(message: str) -> None:
    """It goes to standard error, unless the program around us has set up logging."""
    import logging

    logging.getLogger("whydocs").warning("whydocs: %s", escape_controls(message))
