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


@exercise(
    "rotation.about_y",
    "The columns are where b₁, b₂ and b₃ point after the turn. One of them does not move.",
    "With your thumb along y, your fingers curl from z towards x. So b₃ leans towards +x.",
    "b₃ goes to (sin a, 0, cos a), and b₁ dips below the level by the same angle.",
)
@judge_function(random_cases(a=(-3, 3)))
def turn_about_y(a: float) -> Any:
    """The minus sign is below the diagonal this time, because z turns towards x.

    result = result.T
    # That turns the opposite way. A positive turn about y dips b₁, and the arrows are columns.
    result = Rx(a)  # That turns about x. It is b₂ that should stay put.
    result = Rz(a)  # That turns about z. It is b₂ that should stay put.
    """
    return Ry(a)


@exercise(
    "rotation.cross_matrix",
    "The first column is n × (1, 0, 0). The others are n × (0, 1, 0) and n × (0, 0, 1).",
    "n × v = (n[1] v[2] − n[2] v[1], n[2] v[0] − n[0] v[2], n[0] v[1] − n[1] v[0]).",
    "The first column is `[0, n[2], -n[1]]`. Join the three with `np.column_stack`.",
)
@judge_function(random_cases(n=VECTOR))
def matrix_of_cross(n: Array) -> Any:
    """It is minus its own transpose. Remember that pattern.

    result = result.T  # That gives v × n. Have you made rows of the three columns?
    result = np.outer(n, n)  # That gives (n·v) n. We want the cross product.
    """
    return np.cross(np.eye(3), n)


EDGES = (np.full(3, 0.2), np.full(3, 2.0))


@exercise(
    "rotation.box",
    "Ixx is the mass times the mean of y² + z². The edge along x plays no part in it.",
    "The integral gives a²/12 for the mean of x², and likewise for y and z.",
    "Ixx = mass (b² + c²)/12. Find the other two, and put all three in `np.diag([...])`.",
)
@judge_function(random_cases(mass=(0.5, 3), edges=EDGES))
def box_inertia(mass: float, edges: Array) -> Any:
    """About each axis, it is the other two edges that count.

    result = np.diag(mass * edges**2 / 12)
    # Each entry uses the edge along its own axis. It is the distance from that axis that counts.
    result = 4 * result  # That is four times too large. The integral runs from -a/2 to a/2.
    result = np.diag(result)  # Those are the three moments. Make a matrix of them with `np.diag`.
    """
    a, b, c = edges
    moment_about_x = mass * (b**2 + c**2) / 12
    moment_about_y = mass * (a**2 + c**2) / 12
    moment_about_z = mass * (a**2 + b**2) / 12
    return np.diag([moment_about_x, moment_about_y, moment_about_z])


@exercise(
    "rotation.parallel_axis",
    "Put p = d + s into the sum that defines the tensor. Terms with just one s add up to zero.",
    "The terms with s alone give `inertia`. In those with d alone, only the masses add up.",
    "Add the tensor of one particle at d. It needs `np.eye(3)` and `np.outer(offset, offset)`.",
)
@judge_function(random_cases(inertia=any_inertia, mass=(0.5, 3), offset=VECTOR))
def shifted_inertia(inertia: Array, mass: float, offset: Array) -> Any:
    """It is the tensor about G, plus that of the whole mass placed at G.

    outer_product = 0  # That adds m|d|² about every axis. The part of d along an axis adds nothing.
    outer_product = offset @ offset
    # `offset @ offset` is one number. For the matrix d dᵀ, use `np.outer`.
    outer_product = np.diag(offset**2)
    # The diagonal is right, but the products of inertia change too.
    identity = 1  # A plain number stands where `np.eye(3)` belongs, and is added to every entry.
    result -= inertia  # That is what the move adds. The tensor about G is still there as well.
    """
    identity = np.eye(3)
    outer_product = np.outer(offset, offset)
    added_term = mass * ((offset @ offset) * identity - outer_product)
    return inertia + added_term


_box, _shifted = box_inertia.right, shifted_inertia.right


@exercise(
    "rotation.laptop",
    "Treat each box in turn: its tensor about its own centre, turned if need be, then moved to G.",
    "The base's centre is (a/2, 0, 0). The lid's rotation carries that point to the lid's centre. "
    "The lid rises, and a positive turn about y dips.",
    "The lid's rotation is `Ry(-opening)`. G is the mean of the two centres, weighted by mass, and "
    "each box's offset is its centre minus G.",
)
@judge_function(random_cases(opening=(0, 3.2), base_mass=(0.8, 3), lid_mass=(0.3, 1), edges=EDGES))
def laptop_inertia(opening: float, base_mass: float, lid_mass: float, edges: Array) -> Any:
    """Shape, turn, move and add: the same four steps serve for any machine.

    lid_rotation = Ry(opening)  # Your lid opens downwards. A positive turn about y dips it.
    G = np.zeros(3)  # That is the tensor about the hinge. We want it about G.
    G = (base_centre + lid_centre) / 2  # G is not half way. Weight the centres by mass.
    lid_tensor = _box(lid_mass, edges)  # The lid's tensor is still in the lid's own axes. Turn it.
    lid_tensor = lid_rotation.T @ _box(lid_mass, edges) @ lid_rotation
    # The lid's tensor is turned the opposite way to the lid.
    result = base_tensor + lid_tensor
    # Each tensor is still about its own box's centre. Move both to G before you add them.
    """
    lid_rotation = Ry(-opening)
    base_centre = np.array([edges[0] / 2, 0, 0])
    lid_centre = lid_rotation @ base_centre
    G = (base_mass * base_centre + lid_mass * lid_centre) / (base_mass + lid_mass)
    base_tensor = _box(base_mass, edges)
    lid_tensor = lid_rotation @ _box(lid_mass, edges) @ lid_rotation.T
    base_about_G = _shifted(base_tensor, base_mass, base_centre - G)
    lid_about_G = _shifted(lid_tensor, lid_mass, lid_centre - G)
    return base_about_G + lid_about_G
