"""Lesson 12: circles, stability and friction."""

import math
from typing import Any

from course_utils import RollingDisk
from course_utils.checking.judging import (
    judge_function,
    judge_number,
    random_cases,
)
from course_utils.checking.registry import exercise

from .shared import (
    DISK_SIZE,
)


@exercise(
    "circle.spin",
    "In a steady circle θ̈ = 0. Put that into the equation for θ̈.",
    "What remains is linear in ψ̇. Divide through by cos θ, and solve.",
)
def spin(answer: Any) -> str:
    def right(theta: float, phi_dot: float, r: float, g: float) -> float:
        return RollingDisk(mass=1, radius=r, g=g).steady_circles(lean=theta, turn_rate=phi_dot)[0]

    mistakes: dict = {
        "The term in φ̇² is missing.": lambda *c: right(*c) - right(c[0], c[1], c[2], 0),
        "The term in φ̇² has the wrong sign.": lambda *c: right(*c) - 2 * right(c[0], c[1], c[2], 0),
        "Dividing by cos θ turns gravity's sine into a tangent.": lambda t, w, r, g: right(
            t, w, r, g * math.cos(t)
        ),
    }
    cases = random_cases(theta=(-1.2, 1.2), phi_dot=(0.5, 6), **DISK_SIZE)
    judge_function(
        answer,
        "steady_spin(theta, phi_dot, r, g)",
        cases,
        right,
        mistakes,
        "Put it back into the equation for θ̈.",
    )
    return "Any lean and any turn rate will do, if the spin is chosen to match."


@exercise(
    "circle.critical",
    "The disk is on the edge of stability when λ² = 0. Solve that for the spin, and multiply by r.",
    "Write J = κmr² and A = κmr²/2, where κ is `inertia_ratio`. The mass cancels.",
)
def critical(answer: Any) -> str:
    def right(r: float, g: float, ratio: float) -> float:
        return math.sqrt(g * r / (2 * (1 + ratio)))

    mistakes: dict = {
        "That is the spin rate. Give the speed along the floor.": lambda r, *c: right(r, *c) / r,
        "That holds for a uniform disk only.": lambda r, g, _: right(r, g, 0.5),
        "That is the square of the speed.": lambda *c: right(*c) ** 2,
    }
    cases = random_cases(**DISK_SIZE, inertia_ratio=(0.2, 1))
    judge_function(
        answer, "critical_speed(r, g, inertia_ratio)", cases, right, mistakes, "Check its units."
    )
    return "A hoop stays up at a lower speed than a disk, and a coin than a wheel."


@exercise(
    "circle.topple",
    "Linearise about standing still: the formula for λ² holds with no spin too.",
    "The lean grows as cosh λt, since it starts from rest. `np.arccosh` undoes that.",
)
def topple(answer: Any) -> str:
    rate = math.sqrt(0.8 * 9.81 / 0.012)
    mistakes: dict = {
        "That is for pure exponential growth. This coin starts from rest.": math.log(100) / rate,
        "That uses λ² where it needs λ.": math.acosh(100) / rate**2,
    }
    judge_number(
        answer,
        math.acosh(100) / rate,
        mistakes,
        "Find λ first, with the radius in metres.",
        rtol=5e-3,
    )
    return "That is about as long as it takes you to react."


@exercise(
    "circle.friction",
    "Coulomb's law compares the friction with the force that presses the surfaces together.",
    "Is that force always the weight? And can the friction point along y?",
)
def friction(answer: Any) -> str:
    mistakes: dict = {
        "Both bugs are still there.": lambda f, m, g: abs(f[0]) / (m * g),
        "The friction is right now. But the floor's push is not "
        "always the weight.": lambda f, m, g: math.hypot(*f[:2]) / (m * g),
        "The floor's push is right now. But friction has a y part too.": lambda f, m, g: (
            abs(f[0]) / f[2]
        ),
    }
    cases = random_cases(force=([-5, -5, 1], [5, 5, 20]), m=(0.5, 2), g=(3, 15))
    advice = "It is one force divided by another, and is never negative."
    judge_function(
        answer,
        "friction_needed(force, m, g)",
        cases,
        lambda f, m, g: math.hypot(*f[:2]) / f[2],
        mistakes,
        advice,
    )
    return "As the disk drops, the floor carries less than its weight, and so grips less."
