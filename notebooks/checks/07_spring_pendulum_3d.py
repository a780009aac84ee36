"""Lesson 07: the spring pendulum in space, and fourth-order steps."""

from collections.abc import Callable
from functools import cache, partial
from typing import Any

import numpy as np

from course_utils import solve_ode
from course_utils.checking.judging import Wrong, call, close, judge_function, numbers, random_cases
from course_utils.checking.registry import exercise

from .shared import (
    GRAVITY_UP,
    NO_FREE_LENGTH,
    SPRING,
    SPRING_REVERSED,
)

STATE = (-3 * np.ones(6), 3 * np.ones(6))
START, TIMES = np.array([1.0, 0.3, -0.5]), np.linspace(0.4, 2.4, 9)


@exercise(
    "spring3d.rates",
    "The first three rates are the velocity, which is already in the state.",
    "The force is that of Q1c, with a position of three parts. `np.linalg.norm` gives its length.",
    "Gravity acts on the last part only. `np.concatenate([v, a])` joins the two halves.",
)
def rates(answer: Any) -> str:
    def sprung(
        *case: Any, down: tuple = (0, 0, 1), free: int = 1, sign: int = 1, parts: int = 3
    ) -> list:
        _, state, m, k, l0, g = case
        length = np.linalg.norm(state[:parts])
        pull = sign * k / m * (1 - free * l0 / length)
        return [*state[3:], *(-pull * state[:3] - np.multiply(g, down))]

    mistakes = {
        GRAVITY_UP + " Here z points up.": partial(sprung, down=(0, 0, -1)),
        "In space it is z that points up, and no longer y.": partial(sprung, down=(0, 1, 0)),
        "You subtract g from all three parts. It acts on z alone.": partial(sprung, down=(1, 1, 1)),
        NO_FREE_LENGTH: partial(sprung, free=0),
        SPRING_REVERSED: partial(sprung, sign=-1),
        "The spring's length has three parts now.": partial(sprung, parts=2),
        "The spring's length comes from the position alone.": partial(sprung, parts=6),
    }
    cases = random_cases(t=(0, 5), state=STATE, **SPRING)
    usage, names = "spring_rates(t, state, m, k, l0, g)", ["ẋ", "ẏ", "ż", "ẍ", "ÿ", "z̈"]
    judge_function(answer, usage, cases, sprung, mistakes, "Try it hanging at rest.", names=names)
    return "In vector form, a third dimension costs nothing."


def _driven(t: float, y: np.ndarray) -> np.ndarray:
    """Nonlinear and time-dependent: some schemes are of fourth order only on easier systems."""
    a, b, c = y
    return np.array([b + np.sin(2 * t) * c, -np.sin(a) - 0.3 * b * c, np.cos(t + a) - c])


def _steady(t: float, y: np.ndarray) -> np.ndarray:
    return _driven(1.0, y)


@cache
def _truth(f: Callable) -> np.ndarray:
    return solve_ode(f, TIMES[[0, -1]], START, t_eval=TIMES, rtol=1e-13, atol=1e-14).y.T


def _step(answer: Any, f: Callable, t: float, y: np.ndarray, dt: float) -> np.ndarray:
    return numbers(call(answer, "step(f, t, y, dt)", f, t, y, dt), "The next y", (3,))


def _order(answer: Any, f: Callable) -> float:
    errors = []
    for split in (4, 8):
        y, worst, dt = START, 0.0, (TIMES[1] - TIMES[0]) / split
        for t, truth in zip(TIMES[:-1], _truth(f)[1:], strict=True):
            for i in range(split):
                y = _step(answer, f, t + i * dt, y, dt)
            worst = max(worst, abs(y - truth).max())
        errors.append(worst)
    return np.inf if errors[1] < 1e-11 else float(np.log2(errors[0] / errors[1]))


@exercise(
    "rk4.step",
    "There are four calls to `f`. Each needs a time and a state, and both change "
    "from call to call.",
    "Every trial state starts from `y`, and moves along the slope that was found just before.",
    "The second is `k2 = f(t + dt/2, y + dt/2 * k1)`. The fourth goes a whole step, along `k3`.",
)
def rk4_step(answer: Any) -> str:
    order = _order(answer, _driven)
    if order > 4.6:
        return "Its measured order is more than 4, which is better than was asked."
    if order > 3.7:
        return f"On a nonlinear system that depends on time, its measured order is {order:.1f}."
    if close(_step(answer, _driven, 1, START, 0.1), START + 0.1 * _driven(1, START)):
        raise Wrong(
            "This is first order: it is forward Euler. Every slope is taken at the start of the "
            "step, so they are all the same, whatever their weights."
        )
    if order < 0.5:
        raise Wrong(
            "The error does not shrink with the step. Do the weights add up to 1, and is each "
            "slope multiplied by dt just once?"
        )
    found = f"This is {['first', 'second', 'third'][min(max(round(order), 1), 3) - 1]} order"
    if _order(answer, _steady) > 3.7:
        raise Wrong(
            f"{found} when f depends on time. Each slope needs its own t, as well as its own y."
        )
    raise Wrong(
        f"{found} (measured: {order:.1f}). Check which slope leads to each trial state, how "
        "far it goes, and the weights."
    )


@exercise(
    "rk4.impostor",
    "Print the four slopes for one step. What do you notice?",
    "If k1 = k2 = k3 = k4, what is (k1 + 2 k2 + 2 k3 + k4)/6?",
)
def impostor(answer: Any) -> str:
    calls = []

    def counted(t: float, y: np.ndarray) -> np.ndarray:
        calls.append(t)
        return _steady(t, y)

    if not close(_step(answer, counted, 0, START, 0.2), START + 0.2 * _steady(0, START)):
        raise Wrong("That does not give what `fast_rk4` gives. Do not mend it: say what it does.")
    if len(calls) > 1:
        raise Wrong(f"The result is the same, but you call f {len(calls)} times. Once is enough.")
    return "It was forward Euler all along, at four times the price."


@exercise(
    "spring3d.momentum",
    "Angular momentum about the anchor is m times the cross product of position and velocity.",
    "Write out the z part of that cross product. Neither z nor ż appears in it.",
)
def momentum(answer: Any) -> str:
    def about_z(state: np.ndarray, m: float) -> float:
        return m * (state[0] * state[4] - state[1] * state[3])

    mistakes = {
        "The sign is reversed: the position comes first in the cross product.": lambda s, m: (
            -about_z(s, m)
        ),
        "The mass is missing.": lambda s, m: about_z(s, 1),
        "That is the size of the whole vector. We want its z part.": lambda s, m: (
            m * np.linalg.norm(np.cross(s[:3], s[3:]))
        ),
    }
    cases = random_cases(state=STATE, m=(0.1, 3))
    advice = "It should be positive for a mass that circles anticlockwise, seen from above."
    judge_function(answer, "vertical_momentum(state, m)", cases, about_z, mistakes, advice)
    return "No force has a moment about the vertical, so this should never change."
