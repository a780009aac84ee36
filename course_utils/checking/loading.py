"""Finding the file that holds a check.

The course's checks are read from where it is installed, and never from a student's folder. So they
always match the engine, and a notebook finds them wherever it is kept.
"""

import importlib
import sys
from types import ModuleType

from ..material import CHECKS

PACKAGE = "course_checks"


def load_checks(naming: str | None = None) -> None:
    """Import the files in which this name stands in quotes, or with no name, every file."""
    # A package, so that a lesson's checks can import what they share with another's.
    sys.modules.setdefault(PACKAGE, ModuleType(PACKAGE)).__path__ = [str(CHECKS)]
    for path in sorted(CHECKS.glob("[!_.]*.py")):
        if naming is None or f'"{naming}"' in path.read_text(encoding="utf-8"):
            importlib.import_module(f"{PACKAGE}.{path.stem}")
