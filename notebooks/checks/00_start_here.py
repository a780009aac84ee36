"""Lesson 00: a mass on a spring."""

from typing import Any

import numpy as np

from course_utils import exercise, judge_function, judge_number, random_cases

from .shared import Array


@exercise(
    "spring.period",
    "The motion is a cosine of ωt. By how much must ωt grow for a cosine to repeat?",
    "One period T makes ωT one full turn, in radians. And ω = √(k/m).",
    "In Python, π is `np.pi` and a square root is `np.sqrt(...)`.",
    m=0.5,
    k=8.0,
)
@judge_number()
def period(m: float, k: float) -> Any:
    """The period depends on the mass and the spring, but not on how far you pull.

    result = np.sqrt(k / m)  # That is ω, in rad/s. The period is the time that one cycle takes.
    """
    return 2 * np.pi * np.sqrt(m / k)


@exercise(
    "spring.damped",
    "Start from `spring_rates`. Which of its two rates comes from Newton's second law?",
    "Add up the forces first. The damper's force has size c·v, and opposes the velocity.",
    "The first rate is still v. The second is the sum of both forces, divided by m.",
)
@judge_function(
    random_cases(t=(0, 5), state=([-2, -3], [2, 3]), m=(0.1, 3), k=(1, 30), c=(0.1, 2)),
    names="dx/dt, dv/dt",
)
def damped_rates(t: float, state: Array, m: float, k: float, c: float) -> Any:
    """Your rates hold at random states, masses, springs and dampers.

    damping_force = -c * abs(v)
    # With `abs(v)` the damper always pushes one way. It should oppose the velocity.
    """
    x, v = state
    spring_force = -k * x
    damping_force = -c * v
    return v, (spring_force + damping_force) / m


@exercise(
    "spring.energy",
    "Try `print(3 * 2)` and `print(3 ** 2)`. Then read the function again, one term at a time.",
    "Moving left, a mass has as much kinetic energy as moving right. Does it here?",
    "In Python a power is written with two stars. Only one of the two squares has them.",
)
@judge_function(random_cases(x=(-2, 2), v=(-3, 3), m=(0.1, 3), k=(1, 30)))
def energy(x: float, v: float, m: float, k: float) -> Any:
    """One missing star, and no error message. It took a physical law to catch it."""
    kinetic_energy = m * v**2 / 2
    spring_energy = k * x**2 / 2
    return kinetic_energy + spring_energy
