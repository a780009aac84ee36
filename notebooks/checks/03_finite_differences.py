"""Lesson 03: time-stepping schemes, and the student's own loop."""

import contextlib
from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils import Wrong, exercise, judge_function, random_cases
from course_utils.checking.paths import paths_from
from course_utils.checking.running import close

from .loops import judge_start, judge_steps, second_position
from .shared import Array

PAIR = ([-2, -2], [2, 2])


def _bent_spring(random: Any) -> Any:
    """Nonlinear, and different in x and y, so that no slip can hide behind a symmetry."""
    k = random.integers(2, 9)

    def acceleration(p: Array) -> Any:
        x, y = p
        return np.array([-k * x + np.sin(y), -2 * y - x**2 / 2 - 1])

    acceleration.__doc__ = f"(-{k}x + sin y, -2y - x²/2 - 1)"
    return acceleration


STEPS = random_cases(acceleration=_bent_spring, p=PAIR, v=PAIR, dt=(0.05, 0.3))


@judge_function(STEPS)
def symplectic_step(acceleration: Callable, p: Array, v: Array, dt: float) -> Any:
    """It costs exactly what forward Euler costs.

    new_position = p + v * dt  # That is still forward Euler: both updates use the old values.
    result = new_position, v  # You move with the new velocity, but return the old one.
    result = result[::-1]  # Return the position first, then the velocity: the order is wrong.
    new_position += kick * dt / 2
    # The move has a further ½ a dt², which the new velocity already covers.
    """
    kick = acceleration(p) * dt
    new_velocity = v + kick
    new_position = p + new_velocity * dt
    return new_position, new_velocity


@exercise(
    "stepping.symplectic",
    "Start from `euler_step`, and write its two updates on two lines, velocity first.",
    "The second line should use the velocity that the first line has just computed.",
    "The first line is `v = v + acceleration(p) * dt`. Return the position first.",
)
def symplectic(answer: Any) -> str:
    def move_then_kick(acceleration: Callable, p: Array, v: Array, dt: float) -> Any:
        return p + v * dt, v + acceleration(p + v * dt) * dt

    try:
        return symplectic_step(answer)
    except Wrong as fault:
        with contextlib.suppress(Wrong):
            judge_function(STEPS[:4])(move_then_kick)(answer)
            return "You move first and update the velocity second. That twin is every bit as good."
        raise fault


symplectic.stand_in = symplectic_step.stand_in


@exercise(
    "stepping.recurrence",
    "Write Taylor's series for p(t + dt) and for p(t − dt), as far as the dt³ terms.",
    "Add the two series. Every odd power of dt cancels, and the velocity goes with them.",
    "What remains links p[n+1] + p[n−1] to 2 p[n] and a[n] dt². Solve it for p[n+1].",
)
@judge_function(random_cases(before=PAIR, now=PAIR, a=PAIR, dt=(0.05, 0.3)))
def next_position(before: Array, now: Array, a: Array, dt: float) -> Any:
    """Two positions and one acceleration give the next position, with no velocity in sight."""
    acceleration_term = a * dt**2
    return 2 * now - before + acceleration_term


exercise(
    "stepping.start",
    "At the start you do know the velocity. So use one Taylor series, the forward one.",
    "Keep every term that you can evaluate from p0, v0 and a0.",
    "It is the formula for a stone under constant gravity, with a0 in place of gravity.",
)(judge_function(random_cases(p0=PAIR, v0=PAIR, a0=PAIR, dt=(0.05, 0.3)))(second_position))


def _one_turn(before: Array, now: Array, dt: float, _acceleration: Callable, _start: Array) -> Any:
    """One turn of the loop.

    acceleration = _acceleration(before)  # The acceleration is taken one step too early. It belongs
    # at the middle one of the three positions.
    acceleration = _acceleration(_start)
    # The acceleration is computed once, and never again inside the loop.
    acceleration = _acceleration(0 * now)
    # The acceleration is taken at the row that is about to be filled, which is still zero.
    """
    acceleration = _acceleration(now)
    acceleration_term = acceleration * dt**2
    return 2 * now - before + acceleration_term


def _judge_loop(answer: Any, name: str) -> Any:
    usage = f"{name}(acceleration, p0, v0, dt, steps)"
    cases = random_cases(acceleration=_bent_spring, p0=PAIR, v0=PAIR, dt=(0.03, 0.1))[:12]
    cases = [case | {"steps": steps} for steps, case in enumerate(cases, start=8)]
    paths = paths_from(answer, usage, cases)
    judge_start(answer, usage, cases, paths, [c["acceleration"](c["p0"]) for c in cases])
    wrong = [
        (n + 1, turn, path[n + 1])
        for case, path in zip(cases, paths, strict=True)
        for n in range(1, case["steps"])
        for turn in [
            dict(
                before=path[n - 1],
                now=path[n],
                dt=case["dt"],
                _acceleration=case["acceleration"],
                _start=path[0],
            )
        ]
        if not close(path[n + 1], _one_turn(**turn))
    ]
    if wrong:
        numbers, turns, rows = zip(*sorted(wrong, key=lambda turn: turn[0])[:24], strict=True)
        judge_steps(_one_turn, turns, rows, numbers[0])


def central_path(acceleration: Callable, p0: Array, v0: Array, dt: float, steps: int) -> Any:
    path = [p0, second_position(p0, v0, acceleration(p0), dt)]
    for _ in range(steps - 1):
        path.append(2 * path[-1] - path[-2] + acceleration(path[-1]) * dt**2)
    return path


@exercise(
    "stepping.loop",
    "Make room first: `path = np.zeros((steps + 1, 2))`. Then fill rows 0 and 1, outside the loop.",
    "Each turn of the loop fills row n + 1, from rows n and n − 1 and the acceleration at row n.",
    "So n runs over `range(1, steps)`. Call the `acceleration` that is passed in, on `path[n]`.",
)
def loop(answer: Any) -> str:
    _judge_loop(answer, "central_path")
    return "Your loop follows the scheme step for step, on a force that it has never seen."


@exercise(
    "stepping.strides",
    "The loop itself is sound. Work out the first stride by hand, for a stone dropped from rest.",
    "Compare that first stride with your answer to the second part of Q3.",
    "The first stride is p1 − p0, and p1 has a term with the acceleration in it.",
)
def strides(answer: Any) -> str:
    _judge_loop(answer, "mended_path")
    return "One term, used once, decides the order of the whole run."


loop.stand_in = strides.stand_in = lambda: central_path
