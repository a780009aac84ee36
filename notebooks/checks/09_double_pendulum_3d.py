"""Lesson 09: the double pendulum."""

from typing import Any

import numpy as np

from course_utils import exercise, judge_function, judge_number, random_cases

from .shared import VECTOR, Array, any_inertia, any_rotation


@exercise(
    "double.locked",
    "Locked, it is one rigid bar, 2 m long. Its moment of inertia times θ̈ is the weight's moment.",
    "A uniform bar has the moment of inertia ML²/3 about one end, and its weight acts at L/2.",
    "Here M = 2 kg and L = 2 m. Divide the weight's moment by the moment of inertia.",
)
@judge_number()
def locked(length: float = 2.0, g: float = 9.81) -> Any:
    """Its tip sets off at one and a half times g.

    inertia *= 3 / 4  # That puts all the mass at the middle. A bar's mass is spread along it.
    inertia /= 4  # That uses the moment of inertia about the centre. The bar turns about its end.
    length /= 2  # That is twice too large, as it is for one link, or with the weight at the tip.
    # The bar is 2 m long, and its weight acts at its middle.
    """
    moment_of_the_weight = length * g * length / 2  # the bar has 1 kg to each metre
    inertia = length * length**2 / 3
    return moment_of_the_weight / inertia


@exercise(
    "double.momentum",
    "There are two parts: the centre of mass going round the origin, and the spin about that "
    "centre.",
    "The first is r × mv. The second needs the inertia tensor in the world's axes, from lesson 08.",
    "The second part is `R @ inertia @ R.T @ omega`, and `np.cross` gives the first.",
)
@judge_function(
    random_cases(m=(0.5, 3), inertia=any_inertia, R=any_rotation, r=VECTOR, v=VECTOR, omega=VECTOR)
)
def angular_momentum(m: float, inertia: Array, R: Array, r: Array, v: Array, omega: Array) -> Any:
    """Orbit plus spin, as for the Earth.

    turned_tensor = inertia  # The tensor is in the body's axes, but ω is in the world's.
    turned_tensor = R @ inertia
    # ω is not taken into the body's axes, with Rᵀ, before the tensor acts on it.
    """
    orbit_term = m * np.cross(r, v)
    turned_tensor = R @ inertia @ R.T
    spin_term = turned_tensor @ omega
    return orbit_term + spin_term


@exercise(
    "double.gyroscopic",
    "Let a lopsided body turn at a steady ω. Then α is zero. Is H constant?",
    "H is then carried round with the body. Lesson 08 gives the rate of any vector fixed in a "
    "body.",
    "A vector fixed in a body changes at ω × itself. Add that, for H, to Iα.",
)
@judge_function(random_cases(inertia=any_inertia, omega=VECTOR, alpha=VECTOR))
def momentum_rate(inertia: Array, omega: Array, alpha: Array) -> Any:
    """These are Euler's equations. The new term is what shakes a badly balanced wheel.

    result = gyroscopic_term  # That is the new term alone. The rate also has Iα in it.
    """
    gyroscopic_term = np.cross(omega, inertia @ omega)
    return inertia @ alpha + gyroscopic_term
