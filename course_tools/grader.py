"""Running nbgrader in a course folder, as a process that can be stopped."""

import contextlib
import importlib.util
import os
import subprocess
import sys
import sysconfig
from collections.abc import Mapping
from pathlib import Path

LOG = "nbgrader.log"


def require_nbgrader() -> None:
    if not importlib.util.find_spec("nbgrader"):
        command = f'"{sys.executable}" -m pip install "nbgrader>=0.9.6,<0.10"'
        raise ValueError(f"This needs nbgrader. Install it with:\n    {command}")


def run(
    folder: Path, *words: str, limit: float | None = None, variables: Mapping[str, str] = {}
) -> bool:
    """Whether it succeeded. Past ``limit`` seconds, raise ``subprocess.TimeoutExpired``."""
    import psutil

    # nbgrader calls its database tool by name, and start.py's environment is not on the PATH.
    path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ.get("PATH", "")])
    with open(folder / LOG, "ab") as log:
        process = subprocess.Popen(
            [sys.executable, "-m", "nbgrader", *words],
            cwd=folder,
            env={**os.environ, "PATH": path, "PYTHONUTF8": "1", **variables},
            stdin=subprocess.DEVNULL,
            stdout=log,
            stderr=log,
        )
    try:
        return process.wait(limit) == 0
    finally:
        if process.poll() is None:
            # The kernel is in a session of its own, so it would outlive a kill of the group.
            family = psutil.Process(process.pid).children(recursive=True)
            process.kill()
            for member in family:
                with contextlib.suppress(psutil.NoSuchProcess):
                    member.kill()
            process.wait()
