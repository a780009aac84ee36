"""Lesson 10: chains, and a robot arm."""

from typing import Any

import numpy as np

from course_utils import Chain, Link
from course_utils.checking.judging import judge_function, random_cases
from course_utils.checking.registry import exercise

from .shared import (
    VECTOR,
)


@exercise(
    "arm.tip",
    "Each rod adds its own length times a cosine to x, and takes length times a sine from z.",
    "Those need the rod's slope from the horizontal, which is the sum of the hinge angles so far.",
    "`np.cumsum` makes running sums, and `.sum()` adds up the rods.",
)
def tip(answer: Any) -> str:
    def reach(slopes: Any, down: int = -1) -> Any:
        return lambda a, length: (
            length * np.array([np.cos(slopes(a)).sum(), down * np.sin(slopes(a)).sum()])
        )

    mistakes = {
        "Each hinge angle is measured from the rod before, not from the horizontal.": reach(
            np.array
        ),
        "A positive angle points below the horizontal, and z points up.": reach(np.cumsum, 1),
    }
    cases = [
        c | {"angles": c["angles"][: 2 + i % 4]}
        for i, c in enumerate(random_cases(angles=([-2] * 5, [2] * 5), length=(0.3, 2)))
    ]
    judge_function(
        answer,
        "tip(angles, length)",
        cases,
        reach(np.cumsum),
        mistakes,
        "Try every angle zero.",
        names=["x", "z"],
    )
    return "Roboticists call this forward kinematics."


@exercise(
    "arm.holding",
    "Cut the arm at a joint. That joint's motor must balance the moment of every weight beyond it.",
    "Only horizontal distances count. The forearm's slope is `shoulder + elbow`.",
    "Gravity tries to make both angles larger, so with the arm level both torques are negative.",
)
def holding(answer: Any) -> str:
    def right(shoulder: float, elbow: float, m: float, length: float, g: float) -> np.ndarray:
        rod = Link(
            mass=m, inertia=np.eye(3), axis=[0, 1, 0], com=[length / 2, 0, 0], tip=[length, 0, 0]
        )
        return Chain(links=[rod, rod], g=g).holding_torque([shoulder, elbow])

    mistakes = {
        "That is gravity's moment. The motors must give the opposite.": lambda *c: -right(*c),
        "The forearm's slope is the sum of the two angles.": lambda s, e, *c: right(s, e - s, *c),
        "The shoulder carries the forearm's whole moment too, right "
        "out to its centre.": lambda *c: right(*c) - [right(*c)[1], 0],
    }
    cases = random_cases(shoulder=(-2, 2), elbow=(-2, 2), m=(1, 4), length=(0.3, 2), g=(3, 15))
    usage, names = "holding(shoulder, elbow, m, length, g)", ["the shoulder", "the elbow"]
    judge_function(
        answer, usage, cases, right, mistakes, "Try the arm level, then hanging.", names=names
    )
    return "With these torques the arm is weightless in every pose."


@exercise(
    "arm.control",
    "There are three terms, and each is an array with one entry a joint.",
    "If an angle is below its target, the spring should push it up. The damper opposes the rate.",
)
def control(answer: Any) -> str:
    def law(spring: int = 1, damper: int = 1, held: int = 1) -> Any:
        return lambda a, rates, target, hold, kp, kd: (
            held * hold + spring * kp * (target - a) - damper * kd * rates
        )

    mistakes = {
        "Your spring pushes away from the target.": law(spring=-1),
        "Your damper pushes along the motion, so it adds energy.": law(damper=-1),
        "The holding torque is missing.": law(held=0),
        "`hold` already opposes gravity. Add it as it is.": law(held=-1),
    }
    cases = random_cases(
        angles=VECTOR, rates=VECTOR, target=VECTOR, hold=VECTOR, kp=(1, 30), kd=(1, 5)
    )
    usage, advice = (
        "control(angles, rates, target, hold, kp, kd)",
        "At rest on the target it should give `hold`.",
    )
    judge_function(answer, usage, cases, law(), mistakes, advice)
    return "Much of the world's machinery runs on this one line."


@exercise(
    "arm.power",
    "Suppose that the elbow is locked, but straining, while the shoulder swings the arm. Is the "
    "elbow's motor doing any work?",
    "A motor twists the link beyond it one way, and the link before it the other way, equally.",
)
def power(answer: Any) -> str:
    mistakes = {
        "That still uses each link's whole turning rate. A motor also pushes back "
        "on the link before.": lambda torques, rates: torques @ np.cumsum(rates),
        "Keep the signs: a motor that brakes takes energy out.": lambda torques, rates: abs(
            torques * rates
        ).sum(),
    }
    cases, advice = random_cases(torques=VECTOR, rates=VECTOR), "Add up the motors, one term each."
    judge_function(answer, "motor_power(torques, rates)", cases, np.dot, mistakes, advice)
    return "A motor does work only when its own hinge turns."
