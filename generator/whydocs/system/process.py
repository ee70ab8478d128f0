"""Starts other programs in a way that opens no console window on Windows."""

import os
import sys
from collections.abc import Mapping

# For `creationflags`. The child gets a console without a window, and its own children share it.
# DETACHED_PROCESS would leave it with none, and Windows would then open one for each git that it runs.
NO_WINDOW = 0x08000000 if sys.platform == "win32" else 0  # CREATE_NO_WINDOW

INSIDE_JUDGE = "WHYDOCS_JUDGE"  # in the environment of a judge, and so of the hooks that its session fires


def is_inside_judge() -> bool:
    """A judge's session is not the user's: no hook may close an episode for it, or tell it anything."""
    return bool(os.environ.get(INSIDE_JUDGE))


def start_detached(module: str, *arguments: str, env: Mapping[str, str] | None = None) -> None:
    """Runs one of our modules and returns at once. It outlives the caller, and keeps none of its streams."""
    import subprocess  # the edit hook imports this module, and mostly starts nothing

    subprocess.Popen(
        # -P keeps a project's own files from shadowing our imports.
        [sys.executable, "-P", "-m", module, *arguments],
        env=env,
        stdin=subprocess.DEVNULL,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL,
        start_new_session=True,
        creationflags=NO_WINDOW,
    )
