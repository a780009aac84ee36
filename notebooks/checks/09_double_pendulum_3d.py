"""Lesson 09: the double pendulum."""

from typing import Any

import numpy as np

from course_utils.checking.judging import judge_function, judge_number, random_cases
from course_utils.checking.registry import exercise

from .shared import (
    VECTOR,
    with_bodies,
)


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
