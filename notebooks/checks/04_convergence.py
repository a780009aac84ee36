"""Lesson 04: choosing a time step, and measuring errors."""

import math
from typing import Any

import numpy as np

from course_utils.checking.judging import (
    Wrong,
    close,
    judge_function,
    judge_number,
    numbers,
    parts,
    random_cases,
)
from course_utils.checking.registry import exercise
from course_utils.lab import PENDULUM

from .lab_models import frequencies_of, pendulum_of, start_of


@exercise(
    "convergence.time_step",
    "There are two periods. One step has to serve for both motions, and so does one duration.",
    "Forty points a period in each motion means that the quicker one decides dt. Two periods "
    "of each means that the slower one decides the duration.",
    **PENDULUM,
)
def time_step(answer: Any, **n: float) -> str:
    dt, duration = parts(answer, "dt", "duration")
    bounce, swing = (math.tau / omega for omega in frequencies_of(n))
    mistakes = {
        "That step suits the swing. How many points would it give to one bounce?": swing / 40,
        "That is 40 points a radian. A period is 2π/ω.": bounce / 40 / math.tau,
        "The period is upside down: it is 2π/ω.": 1 / bounce / 40,
    }
    advice = "dt is not right. It should be the longest step that gives 40 points to each period."
    if not 0.97 <= numbers(dt, "dt", ()) / (bounce / 40) <= 1:  # rounding down is on the safe side
        judge_number(dt, bounce / 40, mistakes, advice, what="dt")
    lengths = [pendulum_of(n).equilibrium_length, n["l0"], n["r0"]]
    durations = [2 * math.tau * math.sqrt(length / n["g"]) for length in lengths]
    given = numbers(duration, "The duration", ())
    nearest = min(durations, key=lambda value: abs(value - given))
    mistakes = {
        "Two bounces take that long, but the swing has hardly begun.": 2 * bounce,
        "That is one swing, and we want two.": swing,
    }
    if not 1 <= given / nearest <= 1.03:
        advice = "dt is right, but the duration is not."
        judge_number(given, nearest, mistakes, advice, what="The duration")
    if nearest != durations[0]:
        return "Your swing length is not the equilibrium one, so later figures will differ a bit."
    return f"That makes {math.ceil(nearest / (bounce / 40))} steps. Are they enough?"


@exercise(
    "convergence.richardson",
    "Write each answer as the truth plus its error: u + E·4^q, u + E·2^q and u + E, where E is "
    "the error of the finest. Subtracting two of them gets rid of u.",
    "(coarse − medium)/(medium − fine) depends on q alone. `np.log2` undoes a power of 2.",
    "Once you have q, medium − fine = E(2^q − 1) gives E.",
)
def richardson(answer: Any) -> str:
    def estimate(error: Any, log: Any = math.log2) -> Any:
        def f(coarse: float, medium: float, fine: float) -> list[float]:
            ratio = (coarse - medium) / (medium - fine)
            return [log(ratio), error(medium - fine, ratio)]

        return f

    mistakes = {
        "The order is right. But medium − fine is the difference of two errors, not the error "
        "of the finest.": estimate(lambda gap, ratio: gap),
        "The order is right, but the error assumes that it is 2.": estimate(lambda gap, _: gap / 3),
        "E has the wrong sign: fine = u + E.": estimate(lambda gap, r: -gap / (r - 1)),
        "Keep the sign of E: it says which way the run is out.": estimate(
            lambda gap, r: abs(gap) / (r - 1)
        ),
        "That is the error of the medium run.": estimate(lambda gap, r: gap * r / (r - 1)),
        "The step is halved, so the logarithm is to base 2.": estimate(
            lambda g, r: g / (r - 1), math.log
        ),
    }
    cases = [
        {
            name: c["u"] + c["error"] * 2 ** (halvings * c["p"])
            for name, halvings in (("coarse", 2), ("medium", 1), ("fine", 0))
        }
        for c in random_cases(u=(-5, 5), error=(-0.1, 0.1), p=(1, 4))
    ]
    right = estimate(lambda gap, ratio: gap / (ratio - 1))
    judge_function(
        answer,
        "richardson(coarse, medium, fine)",
        cases,
        right,
        mistakes,
        "Try it on 1.16, 1.04 and 1.01, whose limit is 1.",
        names=["the order", "the error"],
    )
    return "Three runs give an error bar, with no exact answer needed."


@exercise(
    "convergence.points",
    "The table gives the error at one step, and the order says how the error scales from there.",
    "The error is proportional to dt², so to 1/N², where N is the number of points a period. "
    "One bounce period is 2π√(m/k).",
    "Take the last row of the table, with N points and error E. You need N·√(E / target).",
    **PENDULUM,
)
def points(answer: Any, **n: float) -> str:
    bounce, swing = frequencies_of(n)
    # The scheme runs fast by (ω dt)²/24, and the error is the amplitude times the phase gained.
    phase_to_cover = bounce * 2 * math.tau / swing
    needed = math.tau * math.sqrt(phase_to_cover / 24 / 0.01)
    value = float(numbers(answer, "Your answer", ()))
    if 0.97 * needed <= value <= 1.15 * needed:
        return f"About {needed:.0f} will do: {needed / 40:.0f} times the rule of thumb."
    if close(value, math.tau / bounce / needed, 0.15):
        raise Wrong("That is the time step. How many of them make one bounce period?")
    if close(value, needed**2 / 40, 0.1):
        raise Wrong("That would be right for a first-order scheme. This error falls as dt².")
    if value < needed:
        raise Wrong("That is too few: the error would still be over 1% of the amplitude.")
    raise Wrong("That is enough, but more than you need. Find the least, to within a tenth.")


@exercise(
    "convergence.times",
    "Try `np.linspace(0, n * dt, n)` with n = 3 and dt = 1. When were those three values computed?",
    "A fence with n posts has n − 1 gaps.",
)
def times(answer: Any) -> str:
    def error(clock: Any, size: Any = lambda e: abs(e).max()) -> Any:
        return lambda y, dt, exact: size(y - exact(clock(len(y), dt)))

    def steps(n: int, dt: float) -> np.ndarray:
        return dt * np.arange(n)

    mistakes = {
        "The times are still stretched: they end one step too late.": error(
            lambda n, dt: np.linspace(0, n * dt, n)
        ),
        "The first value belongs to t = 0, not to t = dt.": error(lambda n, dt: steps(n, dt) + dt),
        "An error can be negative. Take its size before the maximum.": error(steps, np.max),
    }
    cases = [
        c | {"exact": np.sin} for c in random_cases(y=(-np.ones(9), np.ones(9)), dt=(0.2, 0.9))
    ]
    advice = "Value number n was computed at the time n·dt, counting from 0."
    judge_function(answer, "largest_error(y, dt, exact)", cases, error(steps), mistakes, advice)
    return "The scheme was innocent. When an order comes out low, suspect the measurement too."


@exercise(
    "convergence.model_error",
    "`simulate(dt)` runs the scheme. Its `.t` gives the times at which to ask for the theory.",
    "Rows 0 and 1 of both are x and y. Take the largest absolute difference in each.",
    "Halve dt and repeat. If an answer changes much, it is still the scheme's error that you see.",
    **PENDULUM,
)
def model_error(answer: Any, **n: float) -> str:
    gaps = numbers(parts(answer, "gap_x", "gap_y"), "Your answer", (2,))
    pendulum, start = pendulum_of(n), start_of(n)
    t = np.linspace(0, 2 * math.tau / frequencies_of(n)[1], 8001)
    motion = pendulum.simulate(start, t, method="LSODA").y
    right = abs(motion - pendulum.small_angle(start, t))[:2].max(axis=1)
    if all(close(gap, wanted, 0.15) for gap, wanted in zip(gaps, right, strict=True)):
        return "These belong to the small-angle theory. No smaller step will shrink them."
    if close(gaps[::-1], right, 0.1):
        raise Wrong("Give x first, then y.")
    if close(gaps[0], right[0], 0.15) and gaps[1] > right[1]:
        raise Wrong("Your gap in y still has the scheme's error in it. Use a smaller dt.")
    raise Wrong("Compare the two at the same times, over two swings, and take the largest gap.")
