"""Lesson 12: circles, stability and friction."""

from typing import Any

import numpy as np

from course_utils import exercise, judge_function, judge_number, random_cases

from .shared import DISK_SIZE, Array


@exercise(
    "circle.spin",
    "In a steady circle θ̈ = 0. Put that into the equation for θ̈.",
    "What remains is linear in ψ̇. Divide through by cos θ, and solve.",
    "Move the term with ψ̇ to one side, and divide by what multiplies ψ̇.",
)
@judge_function(random_cases(theta=(-1.2, 1.2), phi_dot=(0.5, 6), **DISK_SIZE))
def steady_spin(theta: float, phi_dot: float, r: float, g: float) -> Any:
    """Any lean and any turn rate will do, if the spin is chosen to match."""
    gravity_term = 4 * g / (5 * r) * np.tan(theta)
    centripetal_term = phi_dot**2 * np.sin(theta)
    return (gravity_term + centripetal_term) / (6 / 5 * phi_dot)


@exercise(
    "circle.critical",
    "The disk is on the edge of stability when λ² = 0. Solve that for the spin, and multiply by r.",
    "Write J = κmr² and A = κmr²/2, where κ is `inertia_ratio`. The mass cancels.",
    "You will have the square of the spin rate. Take its root before you multiply by r.",
)
@judge_function(random_cases(**DISK_SIZE, inertia_ratio=(0.2, 1)))
def critical_speed(r: float, g: float, inertia_ratio: float) -> Any:
    """A hoop stays up at a lower speed than a disk, and a coin than a wheel.

    result = spin_rate  # That is the spin rate. Multiply by r, for the speed along the floor.
    inertia_ratio = 0.5
    # That holds for a uniform disk only: `inertia_ratio` makes no difference to it.
    """
    spin_rate = np.sqrt(g / (2 * r * (1 + inertia_ratio)))
    return r * spin_rate


@exercise(
    "circle.topple",
    "Linearise about standing still: the formula for λ² holds with no spin too.",
    "The lean grows as cosh λt, since it starts from rest. `np.arccosh` undoes that.",
    "With no spin, λ² is mgr over the moment of inertia about the line where it touches the floor.",
)
@judge_number(rtol=5e-3)
def topple_time(r: float = 0.012, start: float = 0.001, end: float = 0.1, g: float = 9.81) -> Any:
    """That is about as long as it takes you to react.

    growth_in_λt = np.log(end / start)
    # That is for pure exponential growth. This coin starts from rest, so it grows as cosh.
    growth_rate **= 2  # That uses λ² where it needs λ.
    r = 0.1  # That is for a radius of 0.1 m. This coin's is 12 mm.
    inertia = 1.5  # That uses the inertia about the axle, J. It topples about a diameter, with A.
    inertia = 0.25  # That leaves out mr²: it topples about the contact, not about its centre.
    """
    inertia = 1 + 1 / 4  # over mr²
    growth_rate = np.sqrt(g / (inertia * r))
    growth_in_λt = np.arccosh(end / start)
    return growth_in_λt / growth_rate


@exercise(
    "circle.friction",
    "Coulomb's law compares the friction with the force that presses the surfaces together.",
    "Is that force always the weight? And can the friction point along y?",
    "Divide the size of the force's level part by its upward part.",
)
@judge_function(random_cases(force=([-5, -5, 1], [5, 5, 20]), m=(0.5, 2), g=(3, 15)))
def friction_needed(force: Array, m: float, g: float) -> Any:
    """As the disk drops, the floor carries less than its weight, and so grips less.

    push_of_the_floor = m * g  # The floor's push is not always the weight.
    friction = abs(force_x)  # Friction has a y part too.
    friction = force_x  # Friction has a y part too, and only its size counts.
    friction = np.linalg.norm(force)
    # The friction is the horizontal part alone, and yours includes the upward push.
    """
    force_x, force_y, force_z = force
    friction = np.hypot(force_x, force_y)
    push_of_the_floor = force_z
    return friction / push_of_the_floor
