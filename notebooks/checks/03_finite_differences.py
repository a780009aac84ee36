"""Lesson 03: time-stepping schemes, and the student's own loop."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_utils.checking.judging import Wrong, call, close, judge_function, random_cases
from course_utils.checking.registry import exercise

from .shared import (
    FIRST_ORDER_START,
    positions,
)

PAIR = ([-2, -2], [2, 2])


def _bent_spring(p: np.ndarray) -> np.ndarray:
    """Nonlinear, and different in x and y, so that no slip can hide behind a symmetry."""
    x, y = p
    return np.array([-3 * x + np.sin(y), -2 * y - 0.4 * x**2 - 1])


@exercise(
    "stepping.symplectic",
    "Start from `euler_step`, and write its two updates on two lines, velocity first.",
    "The second line should use the velocity that the first line has just computed.",
)
def symplectic(answer: Any) -> str:
    def kick_then_move(a: Callable, p: Any, v: Any, dt: float) -> list:
        return [p + (v + a(p) * dt) * dt, v + a(p) * dt]

    def move_then_kick(a: Callable, p: Any, v: Any, dt: float) -> list:
        return [p + v * dt, v + a(p + v * dt) * dt]

    mistakes = {
        "That is still forward Euler: both updates use the old values.": (
            lambda a, p, v, dt: [p + v * dt, v + a(p) * dt]
        ),
        "Return the position first, then the velocity.": lambda *c: kick_then_move(*c)[::-1],
    }
    cases = [{"a": _bent_spring} | c for c in random_cases(p=PAIR, v=PAIR, dt=(0.05, 0.3))]
    usage, advice = "symplectic_step(acceleration, p, v, dt)", "Each update is a rate times dt."
    try:
        judge_function(answer, usage, cases, move_then_kick, {}, advice)
    except Wrong:
        judge_function(answer, usage, cases, kick_then_move, mistakes, advice)
        return "It costs exactly what forward Euler costs."
    return "You move first and update the velocity second. That twin is every bit as good."


@exercise(
    "stepping.recurrence",
    "Write Taylor's series for p(t + dt) and for p(t − dt), as far as the dt³ terms.",
    "Add the two series. Every odd power of dt cancels, and the velocity goes with them.",
    "What remains links p[n+1] + p[n−1] to 2 p[n] and a[n] dt². Solve it for p[n+1].",
)
def recurrence(answer: Any) -> str:
    def rule(push: Callable, old: int = -1) -> Callable:
        return lambda before, now, a, dt: 2 * now + old * before + a * push(dt)

    mistakes = {
        "Each series has ½ a dt², and you added two series.": rule(lambda dt: dt**2 / 2),
        "An acceleration times dt is a velocity, not a distance.": rule(lambda dt: dt),
        "The acceleration has the wrong sign.": rule(lambda dt: -(dt**2)),
        "The earlier position changes sign as it crosses over.": rule(lambda dt: dt**2, old=1),
    }
    cases = random_cases(before=PAIR, now=PAIR, a=PAIR, dt=(0.05, 0.3))
    advice = "Try a = 0: the mass should carry on in a straight line, by equal strides."
    judge_function(
        answer, "next_position(before, now, a, dt)", cases, rule(lambda dt: dt**2), mistakes, advice
    )
    return "Two positions and one acceleration give the next position, with no velocity in sight."


@exercise(
    "stepping.start",
    "At the start you do know the velocity. So use one Taylor series, the forward one.",
    "Keep every term that you can evaluate from p0, v0 and a0.",
)
def start(answer: Any) -> str:
    def rule(half: float, forwards: int = 1) -> Callable:
        return lambda p, v, a, dt: p + forwards * v * dt + half * a * dt**2

    mistakes = {
        FIRST_ORDER_START: rule(0),
        "The acceleration's term has lost Taylor's factor of ½.": rule(1),
        "That is the position one step before the start. We want one step after.": rule(0.5, -1),
    }
    cases = random_cases(p0=PAIR, v0=PAIR, a0=PAIR, dt=(0.05, 0.3))
    advice = "It should be exact for a stone under constant gravity."
    judge_function(answer, "second_position(p0, v0, a0, dt)", cases, rule(0.5), mistakes, advice)
    return "With the first two positions known, the rule can do the rest."


def _judge_loop(answer: Any, name: str) -> None:
    usage = f"{name}(acceleration, p0, v0, dt, steps)"
    for steps, case in enumerate(random_cases(p=PAIR, v=PAIR, dt=(0.03, 0.1)), start=20):
        p, v, dt = case.values()
        path = positions(call(answer, usage, _bent_spring, p, v, dt, steps), steps, p)
        pushes = _bent_spring(path.T).T * dt**2
        bends = np.diff(path, 2, axis=0)
        if close(path[1], p + v * dt):
            raise Wrong(FIRST_ORDER_START)
        if close(path[1], p + v * dt + pushes[0]):
            raise Wrong("The first step has a dt² where Taylor has ½ a dt²: a first-order start.")
        if not close(path[1], p + v * dt + pushes[0] / 2):
            raise Wrong(
                "The second position is not right. It should come from p0, v0, and the "
                "`acceleration` that is passed in."
            )
        if close(bends, pushes[1:-1]):
            continue
        for message, mistaken in {
            "The acceleration is taken one step too early. It belongs at the middle one of the "
            "three positions.": pushes[:-2],
            "The acceleration is computed once, and never again inside the loop.": pushes[0],
            "Inside the loop the acceleration is multiplied by dt², with no ½.": pushes[1:-1] / 2,
            "Inside the loop the acceleration is multiplied by dt², not by dt.": pushes[1:-1] / dt,
        }.items():
            if close(bends, mistaken):
                raise Wrong(message)
        if close(bends[:-1], pushes[1:-2]):
            raise Wrong("Every position is right but the last. Does your loop stop one step early?")
        raise Wrong("The start is right, but the later positions do not follow the rule of Q3.")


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
)
def strides(answer: Any) -> str:
    _judge_loop(answer, "mended_path")
    return "One term, used once, decides the order of the whole run."
