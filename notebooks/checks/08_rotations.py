"""Lesson 08: rotation matrices, angular velocity and inertia."""

from typing import Any

import numpy as np

from course_utils import exercise, judge_function, random_cases

from .shared import VECTOR, Array, Rx, Ry, Rz, any_inertia, any_rotation


@exercise(
    "rotation.axis_angle",
    "Turn each of the formula's three terms into a matrix that multiplies v.",
    "(n·v) n is `np.outer(n, n) @ v`, and n × v is `cross_matrix(n) @ v`. Plain v is `np.eye(3) @ "
    "v`.",
    "Make the axis a unit vector before anything else: `n = axis / np.linalg.norm(axis)`.",
)
@judge_function(random_cases(axis=VECTOR, angle=(-3, 3)))
def about(axis: Array, angle: float) -> Any:
    """This is Rodrigues' formula. Every hinge in the next two lessons uses it.

    n = axis  # The formula needs a unit vector, and `axis` may have any length.
    cross_matrix *= np.linalg.norm(axis)
    # The cross matrix is made from `axis`. It too needs the unit vector.
    result = np.eye(3) + sine_term + (1 - np.cos(angle)) * cross_matrix**2
    # The square of the cross matrix is taken entry by entry. For matrices, use `@`.
    identity = 1  # A plain number stands where `np.eye(3)` belongs, and is added to every entry.
    """
    n = axis / np.linalg.norm(axis)
    identity = np.eye(3)
    cross_matrix = np.cross(np.eye(3), n)
    part_along_the_axis = np.outer(n, n)
    sine_term = np.sin(angle) * cross_matrix
    return np.cos(angle) * identity + (1 - np.cos(angle)) * part_along_the_axis + sine_term


@exercise(
    "rotation.euler",
    "You need `Rz`, `Ry` and `Rx`, multiplied with `@`. The only question is their order.",
    "A turn about a fixed axis multiplies on the left. A turn about the body's own, on the right.",
    "The first turn, about z, stands on the left, and each later one goes to its right.",
)
@judge_function(random_cases(phi=(-3, 3), theta=(-1.4, 1.4), psi=(-3, 3)))
def euler(phi: float, theta: float, psi: float) -> Any:
    """The matrices stand from left to right in the order of the turns.

    result = Rx(psi) @ Ry(theta) @ Rz(phi)
    # That order turns about the fixed z, y and x. We want the body's own axes.
    result = Rx(phi) @ Ry(theta) @ Rz(psi)
    # The order is x, y, z. It should be z, y, x, with φ about z.
    result = Rz(phi) @ Ry(theta) @ Rz(psi)
    # Those are the z, y, z angles. Ours turn about z, y and x.
    result = Rz(phi) + Ry(theta) + Rx(psi)
    # Turns combine by multiplying their matrices with `@`, not by adding them.
    """
    turn_about_z = Rz(phi)
    turn_about_y = Ry(theta)
    turn_about_x = Rx(psi)
    return turn_about_z @ turn_about_y @ turn_about_x


@exercise(
    "rotation.rates",
    "Add three vectors: each angle's rate, times the direction that its axis has now.",
    "The first axis is the fixed z. The second is y, after the turn φ has carried it round.",
    "The third is x, after both φ and θ: `Rz(phi) @ Ry(theta) @ [1, 0, 0]`.",
)
@judge_function(random_cases(angles=VECTOR, rates=VECTOR))
def angular_velocity(angles: Array, rates: Array) -> Any:
    """Finite turns do not add as vectors, but rates of turning do.

    result = rates[::-1]  # The three rates are not the parts of ω: their axes have been turned.
    result = rates  # The three rates are not ω: each is about an axis of its own.
    result = result @ Rz(phi) @ Ry(theta) @ Rx(psi)
    # That is ω in the body's axes. Give it in the world's.
    second_axis = Rz(phi) @ Ry(theta) @ Rx(psi)[:, 1]
    # The second rate is about the body's final y. The last turn does not move its axis.
    """
    phi, theta, psi = angles
    phi_dot, theta_dot, psi_dot = rates
    turn_by_φ = Rz(phi)
    turn_by_θ = Ry(theta)
    second_axis = turn_by_φ @ np.eye(3)[1]
    third_axis = turn_by_φ @ turn_by_θ @ np.eye(3)[0]
    return phi_dot * np.eye(3)[2] + theta_dot * second_axis + psi_dot * third_axis


@exercise(
    "rotation.inertia",
    "H = Iω. Follow ω from the world's axes into the body's, through the tensor, and back out.",
    "R takes a vector from the body's axes to the world's. Matrices act from right to left.",
    "Rᵀ takes ω into the body's axes, so it stands on the right.",
)
@judge_function(random_cases(inertia=any_inertia, R=any_rotation))
def turned_inertia(inertia: Array, R: Array) -> Any:
    """Into the body's axes, through the tensor, and out again.

    R = R.T  # That still turns the body the opposite way: R and its transpose have changed places.
    result = R @ inertia  # A tensor takes a vector in and gives one out, so R is needed twice.
    """
    return R @ inertia @ R.T
