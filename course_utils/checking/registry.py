"""``check`` and ``hint``, and the table of exercises behind them."""

import difflib
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..solvers.arguments import real_array
from .feedback import Feedback, Hint
from .judging import NotAttempted, Wrong, require_attempt
from .loading import load_checks


@dataclass(frozen=True)
class Exercise:
    judge: Callable[..., str]  # returns a word on a right answer, and raises Wrong on any other
    hints: tuple[str, ...]
    given: dict[str, float]  # the numbers that a student may give, with their usual values


EXERCISES: dict[str, Exercise] = {}


def exercise(
    name: str, *hints: str, **given: float
) -> Callable[[Callable[..., str]], Callable[..., str]]:
    """Register a judge, which is called with the answer and the ``given`` numbers."""

    def register(judge: Callable[..., str]) -> Callable[..., str]:
        EXERCISES[name] = Exercise(judge, hints, given)
        return judge

    return register


def _find(name: str) -> Exercise:
    if name not in EXERCISES:
        load_checks(naming=str(name))
    if name not in EXERCISES:
        load_checks()
        near = difflib.get_close_matches(str(name), EXERCISES, n=3) or sorted(EXERCISES)
        raise ValueError(f"There is no check named {name!r}. Did you mean {' or '.join(near)}?")
    return EXERCISES[name]


def check(name: str, answer: Any, **given: Any) -> Feedback:
    """Judge an answer to the named exercise. A bad answer never raises.

    ``given`` carries your own parameters, where the exercise has any. The result has ``passed``
    and ``message``, and is true only if the answer passed.

    Examples
    --------
    >>> check("spring.period", 0.4443, m=0.1, k=20).passed
    True
    """
    found = _find(name)
    allowed = found.given
    for key, value in given.items():
        if key not in allowed:
            raise TypeError(f"{name} takes no {key}. It takes: {', '.join(allowed) or 'nothing'}.")
        real_array(key, value)
    try:
        require_attempt(answer)
        with np.errstate(all="ignore"):
            return Feedback(True, found.judge(answer, **allowed | given))
    except NotAttempted:
        message = f'This is not attempted yet. If you are stuck, run `hint("{name}", 1)`.'
        return Feedback(False, message, attempted=False)
    except Wrong as mistake:
        return Feedback(False, str(mistake))


def hint(name: str, level: int = 1) -> Hint:
    """A hint for the named exercise. Level 1 is a nudge, and each level tells more.

    Examples
    --------
    >>> hint("spring.period", 2).heading
    'Hint 2 of 3.'
    """
    hints = _find(name).hints
    if not isinstance(level, int) or level < 1:
        raise ValueError(f"level must be a whole number from 1 to {len(hints)}, not {level!r}.")
    level = min(level, len(hints))
    return Hint(f"Hint {level} of {len(hints)}.", hints[level - 1])
