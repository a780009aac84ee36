"""Answers to try on each check: the lesson's own, other valid forms, and planted mistakes.

Each module has ``CASES = {check name: Case(...)}``. Mistakes are planted by editing the text of
a released lesson's own solution, as a student might have mistyped it.
"""

import importlib
import json
import pkgutil
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import sympy as sp

RELEASED = json.loads(Path(__file__).with_name("released_solutions.json").read_bytes())


@dataclass
class Case:
    valid: list  # at least the lesson's answer and one other form
    mistakes: list  # (answer, words that the diagnosis must contain)
    given: dict = field(default_factory=dict)


def solution(where, names, **context):
    """A maker of the answer in cells "01 equations right-side", after any (old, new) edits."""
    lesson_number, *cell_ids = where.split()

    def make(*edits):
        source = "\n".join(RELEASED[lesson_number][cell_id] for cell_id in cell_ids)
        for old, new in zip(edits[::2], edits[1::2], strict=True):
            assert old in source, f"{old!r} is not in the solution {where}"
            source = source.replace(old, new)
        namespace = {"np": np, "sp": sp, **context}
        exec(source, namespace)
        return eval(names, namespace)

    return make


def all_cases():
    modules = [importlib.import_module(f"answers.{m.name}") for m in pkgutil.iter_modules(__path__)]
    return {name: case for module in modules for name, case in module.CASES.items()}
