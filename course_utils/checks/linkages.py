"""Lessons 09 and 10: the double pendulum and the robot arm."""

from typing import Any

import numpy as np

from ..models.chain import Chain, Link
from .judging import judge_function, judge_number, random_cases
from .registry import exercise
from .rotations import VECTOR, with_bodies


@exercise(
    "double.locked",
    "Locked, it is one rigid bar, 2 m long. Its moment of inertia times θ̈ is the weight's moment.",
    "A uniform bar has the moment of inertia ML²/3 about one end, and its weight acts at L/2.",
)
def locked(answer: Any) -> str:
    g = 9.81
    mistakes = {
        "That puts all the mass at the middle. A bar's mass is spread along it.": g,
        "That is the moment of inertia about the centre. The bar turns about its end.": 3 * g,
        "That is for one link. Together they are 2 m long.": 1.5 * g,
        "Each link also turns about its own centre, which adds to the inertia.": 0.8 * g,
        "The size is right. But by the right-hand rule about y, downwards is positive.": -0.75 * g,
    }
    judge_number(answer, 0.75 * g, mistakes, "Take moments about the first hinge.")
    return "Its tip sets off at one and a half times g."


@exercise(
    "double.momentum",
    "There are two parts: the centre of mass going round the origin, and the spin "
    "about that centre.",
    "The first is r × mv. The second needs the inertia tensor in the world's axes, from lesson 08.",
)
def momentum(answer: Any) -> str:
    def total(orbit: int, tensor: Any) -> Any:
        return lambda m, body, R, r, v, omega: orbit * m * np.cross(r, v) + tensor(body, R) @ omega

    def turned(body: np.ndarray, R: np.ndarray) -> np.ndarray:
        return R @ body @ R.T

    mistakes = {
        "That is about the centre of mass. Add the centre's own motion.": total(0, turned),
        "The cross product is the wrong way round.": total(-1, turned),
        "The spin about the centre of mass is missing.": total(1, lambda body, R: 0 * body),
        "The tensor is in the body's axes, but ω is in the world's.": total(
            1, lambda body, R: body
        ),
        "The tensor is turned the opposite way.": total(1, lambda body, R: turned(body, R.T)),
    }
    cases = with_bodies(
        random_cases(m=(0.5, 3), inertia=VECTOR, R=VECTOR, r=VECTOR, v=VECTOR, omega=VECTOR)
    )
    usage = "angular_momentum(m, inertia, R, r, v, omega)"
    judge_function(
        answer, usage, cases, total(1, turned), mistakes, "Check the units of each term."
    )
    return "Orbit plus spin, as for the Earth."


@exercise(
    "double.gyroscopic",
    "Let a lopsided body turn at a steady ω. Then α is zero. Is H constant?",
    "H is then carried round with the body. Lesson 08 gives the rate of any "
    "vector fixed in a body.",
)
def gyroscopic(answer: Any) -> str:
    def rate(extra: Any) -> Any:
        return lambda tensor, omega, alpha: tensor @ alpha + extra(tensor, omega)

    mistakes = {
        "The term is still missing: H changes even when α is zero.": rate(lambda tensor, w: 0),
        "Your new term has the wrong sign.": rate(lambda tensor, w: np.cross(tensor @ w, w)),
    }
    cases = with_bodies(random_cases(inertia=VECTOR, omega=VECTOR, alpha=VECTOR))
    right, usage = (
        rate(lambda tensor, w: np.cross(w, tensor @ w)),
        "momentum_rate(inertia, omega, alpha)",
    )
    judge_function(
        answer, usage, cases, right, mistakes, "Differentiate H = Iω. Both factors change."
    )
    return "These are Euler's equations. The new term is what shakes a badly balanced wheel."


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
