"""Lesson 06: from measurements to g, a stiffness and a launch speed."""

import math
from functools import partial
from typing import Any

from course_utils.checking.judging import judge_function, judge_number, random_cases
from course_utils.checking.registry import exercise

from .shared import (
    DEGREES,
)

SHOT = {"angle": (0.2, 1.2), "ball": (0.02, 0.08), "total": (0.2, 0.5), "to_centre": (0.2, 0.3)}


@exercise(
    "bench.gravity",
    "Solve the period's formula for g. To what power does each measurement appear?",
    "Find the fractional error of g first, from the two fractional errors. Then multiply by g.",
)
def gravity(answer: Any) -> str:
    def found(*case: float, power: int = 2, add: Any = math.hypot, scaled: bool = True) -> list:
        length, period, length_error, period_error = case
        g = length * (math.tau / period) ** 2
        return [g, g**scaled * add(length_error / length, power * period_error / period)]

    mistakes = {
        "The period is squared, so its fractional error counts twice.": partial(found, power=1),
        "Independent errors partly cancel: add their squares.": partial(
            found, add=lambda a, b: a + b
        ),
        "That is the fractional error. Give it in m/s².": partial(found, scaled=False),
    }
    cases = random_cases(
        length=(0.2, 2), period=(1, 3), length_error=(0.001, 0.01), period_error=(0.002, 0.02)
    )
    usage = "gravity(length, period, length_error, period_error)"
    judge_function(
        answer, usage, cases, found, mistakes, "Check the units.", names=["g", "its error"]
    )
    return "Notice which of the two measurements is worth improving."


@exercise(
    "bench.wide_swing",
    "By what fraction must the period be too long, for g to come out 1% too low?",
    "g goes as 1/T². Set θ₀²/16 equal to the fraction that you found.",
)
def wide_swing(answer: Any) -> str:
    right = math.sqrt(0.08)
    mistakes = {
        "That makes the period 1% too long. What does that do to g?": 0.4,
        "That is in degrees. Give it in radians.": math.degrees(right),
        "That is θ₀². Take its root.": right**2,
    }
    judge_number(answer, right, mistakes, "Start from the fractional change in T.", rtol=0.015)
    return "That is 16°. At 5° the bias is a tenth as large."


@exercise(
    "bench.stiffness",
    "A short piece ds of the spring has the mass spring_mass·ds and the speed s·v.",
    "Integrate its kinetic energy from s = 0 to 1, and compare the result with ½mv².",
)
def stiffness(answer: Any) -> str:
    def counting(share: float) -> Any:
        return lambda period, m, spring_mass: (m + share * spring_mass) * (math.tau / period) ** 2

    mistakes = {
        "The spring's mass is not counted yet.": counting(0),
        "That counts the whole spring, but its top does not move at all.": counting(1),
        "The average speed is half, but energy goes as the speed squared.": counting(0.5),
    }
    cases = random_cases(period=(0.4, 2), m=(0.1, 0.5), spring_mass=(0.02, 0.1))
    advice = "Solve T = 2π√(m/k) for k, with the larger mass."
    judge_function(
        answer, "stiffness(period, m, spring_mass)", cases, counting(1 / 3), mistakes, advice
    )
    return "It is an approximation, and a good one while the spring is the lighter of the two."


def _launch(angle: float, ball: float, total: float, to_centre: float, g: float) -> float:
    return total / ball * 2 * math.sqrt(g * to_centre) * math.sin(angle / 2)


@exercise(
    "bench.launch",
    "The ball thuds into the catcher and stays there. Is that an elastic collision?",
    "Use energy for the swing only, to get the speed just after the catch. Then use momentum.",
)
def launch(answer: Any) -> str:
    mistakes: dict = {
        "That still keeps the energy through the catch, where most "
        "of it becomes heat.": lambda *c: _launch(*c) * math.sqrt(c[1] / c[2]),
        "That is the pendulum's speed after the catch. Now go back through it.": lambda *c: (
            _launch(*c) * c[1] / c[2]
        ),
        "`total` includes the ball already.": lambda *c: _launch(*c) * (1 + c[1] / c[2]),
        DEGREES: lambda angle, *c: _launch(math.radians(angle), *c),
    }
    usage, cases = "launch_speed(angle, ball, total, to_centre, g)", random_cases(**SHOT, g=(3, 15))
    judge_function(
        answer, usage, cases, _launch, mistakes, "Work backwards from the top of the swing."
    )
    return "The share of the energy that survives the catch is only ball/total."


@exercise(
    "bench.rigid",
    "Find I from the period, and then ω just after the catch from the energy of the swing.",
    "Just before the catch, the ball's angular momentum about the pivot is its "
    "momentum times `to_ball`.",
)
def rigid(answer: Any) -> str:
    def speed(*case: float) -> float:
        angle, ball, total, to_centre, to_ball, period, g = case
        return total * g * to_centre * period * math.sin(angle / 2) / (math.pi * ball * to_ball)

    mistakes: dict = {
        "The ball's lever is `to_ball`, not `to_centre`.": lambda *c: speed(*c) * c[4] / c[3],
        "That is still the point mass. Get I from the period.": lambda *c: _launch(
            c[0], c[1], c[2], c[3], c[6]
        ),
    }
    cases = random_cases(**SHOT, to_ball=(0.3, 0.35), period=(1, 1.3), g=(3, 15))
    usage = "rigid_speed(angle, ball, total, to_centre, to_ball, period, g)"
    judge_function(
        answer, usage, cases, speed, mistakes, "For a point mass it should agree with exercise 5."
    )
    return "Every quantity in it can be measured with a rule, a balance and a watch."
