"""Lesson 08: rotation matrices, angular velocity and inertia. SciPy's rotations are the judge."""

from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from course_utils.checking.judging import judge_function, random_cases
from course_utils.checking.registry import exercise

from .shared import (
    VECTOR,
    turn,
    with_bodies,
)

ANGLES = {"phi": (-3, 3), "theta": (-1.4, 1.4), "psi": (-3, 3)}


@exercise(
    "rotation.axis_angle",
    "Turn each of the formula's three terms into a matrix that multiplies v.",
    "(n·v) n is `np.outer(n, n) @ v`, and n × v is `cross_matrix(n) @ v`. Plain v "
    "is `np.eye(3) @ v`.",
    "Make the axis a unit vector before anything else: `n = axis / np.linalg.norm(axis)`.",
)
def axis_angle(answer: Any) -> str:
    def right(axis: np.ndarray, angle: float) -> np.ndarray:
        return turn(axis / np.linalg.norm(axis) * angle)

    def unnormalised(n: np.ndarray, angle: float) -> np.ndarray:
        cos, sin = np.cos(angle), np.sin(angle)
        return cos * np.eye(3) + (1 - cos) * np.outer(n, n) + sin * np.cross(np.eye(3), n)

    mistakes = {
        "It turns the wrong way: check the sign of the sine's term.": lambda n, a: right(n, -a),
        "The formula needs a unit vector, and `axis` may have any length.": unnormalised,
        "The angle is in radians already.": lambda n, a: right(n, np.radians(a)),
    }
    cases, advice = (
        random_cases(axis=VECTOR, angle=(-3, 3)),
        "With the axis (0, 0, 1) it should give Rz.",
    )
    judge_function(answer, "about(axis, angle)", cases, right, mistakes, advice)
    return "This is Rodrigues' formula. Every hinge in the next two lessons uses it."


@exercise(
    "rotation.euler",
    "You need `Rz`, `Ry` and `Rx`, multiplied with `@`. The only question is their order.",
    "A turn about a fixed axis multiplies on the left. A turn about the body's own, on the right.",
)
def euler(answer: Any) -> str:
    def sequence(axes: str) -> Any:
        return lambda *angles: Rotation.from_euler(axes, angles).as_matrix()

    mistakes = {
        "That order turns about the fixed z, y and x. We want the body's own axes.": sequence(
            "zyx"
        ),
        "That is the transpose, which goes from the world to the body.": lambda *a: (
            sequence("ZYX")(*a).T
        ),
        "`*` multiplies entry by entry. For matrices, use `@`.": lambda *a: np.prod(
            [turn(v) for v in np.diag(a[::-1])], axis=0
        ),
    }
    advice = "Try one angle at a time, with the other two zero."
    judge_function(
        answer, "euler(phi, theta, psi)", random_cases(**ANGLES), sequence("ZYX"), mistakes, advice
    )
    return "The matrices stand from left to right in the order of the turns."


@exercise(
    "rotation.rates",
    "Add three vectors: each angle's rate, times the direction that its axis has now.",
    "The first axis is the fixed z. The second is y, after the turn φ has carried it round.",
    "The third is x, after both φ and θ: `Rz(phi) @ Ry(theta) @ [1, 0, 0]`.",
)
def rates(answer: Any) -> str:
    def orientation(angles: Any) -> np.ndarray:
        return Rotation.from_euler("ZYX", angles).as_matrix()

    def omega(angles: np.ndarray, rates: np.ndarray) -> np.ndarray:
        after, before = orientation(angles + 1e-5 * rates), orientation(angles - 1e-5 * rates)
        return Rotation.from_matrix(after @ before.T).as_rotvec() / 2e-5

    mistakes = {
        "The three rates are not the parts of ω: their axes have been turned.": lambda a, r: r[
            ::-1
        ],
        "The three rates are not ω: each is about an axis of its own.": lambda a, r: r,
        "That is ω in the body's axes. Give it in the world's.": lambda a, r: (
            omega(a, r) @ orientation(a)
        ),
    }
    cases, advice = random_cases(angles=VECTOR, rates=VECTOR), "Try one rate at a time."
    judge_function(answer, "angular_velocity(angles, rates)", cases, omega, mistakes, advice)
    return "Finite turns do not add as vectors, but rates of turning do."


@exercise(
    "rotation.inertia",
    "H = Iω. Follow ω from the world's axes into the body's, through the tensor, and back out.",
    "R takes a vector from the body's axes to the world's. Matrices act from right to left.",
)
def inertia(answer: Any) -> str:
    mistakes = {
        "That still turns the body the opposite way.": lambda body, R: R.T @ body @ R,
        "A tensor takes a vector in and gives one out, so R is needed twice.": lambda body, R: (
            R @ body
        ),
    }
    cases, advice = (
        with_bodies(random_cases(inertia=VECTOR, R=VECTOR)),
        "The result must be symmetric.",
    )
    judge_function(
        answer,
        "turned_inertia(inertia, R)",
        cases,
        lambda body, R: R @ body @ R.T,
        mistakes,
        advice,
    )
    return "Into the body's axes, through the tensor, and out again."
