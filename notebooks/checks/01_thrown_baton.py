"""Lesson 01: the thrown baton."""

from typing import Any

import numpy as np

from course_utils import Wrong, exercise, judge_function, judge_number, random_cases
from course_utils.checking.running import call, close, numbers, parts

from .shared import Array, cos, sin

BODY = {"m1": (0.1, 2), "m2": (0.1, 2), "length": (0.4, 2.5), "g": (3, 15)}
CASES = random_cases(
    t=(0, 4), q=([-5, -6, -5, -6, -3, -4], [5, 6, 5, 6, 3, 4]), **BODY, torque=(-1, 1)
)
ROWS = [name for c in "xyθ" for name in (f"the row for d{c}/dt", f"the {c} equation")]


@judge_function(CASES)
def mass(t: float, q: Array, m1: float, m2: float, length: float, g: float) -> Any:
    x, x_dot, y, y_dot, theta, theta_dot = q
    total_mass = m1 + m2
    x_equation_entry_in_column_5 = -m2 * length * sin(theta)
    y_equation_entry_in_column_5 = m2 * length * cos(theta)
    θ_equation_entry_in_column_1 = -m2 * length * sin(theta)
    θ_equation_entry_in_column_3 = m2 * length * cos(theta)
    θ_equation_entry_in_column_5 = m2 * length**2
    _M = np.diag([1, total_mass, 1, total_mass, 1, θ_equation_entry_in_column_5])
    _M[[1, 3], 5] = x_equation_entry_in_column_5, y_equation_entry_in_column_5
    _M[5, [1, 3]] = θ_equation_entry_in_column_1, θ_equation_entry_in_column_3
    return _M


@judge_function(CASES, names=", ".join(ROWS))
def rhs(t: float, q: Array, m1: float, m2: float, length: float, g: float) -> Any:
    x, x_dot, y, y_dot, theta, theta_dot = q
    spin_term_of_the_x_equation = m2 * length * cos(theta) * theta_dot**2
    spin_term_of_the_y_equation = m2 * length * sin(theta) * theta_dot**2
    weight_in_the_y_equation = -(m1 + m2) * g
    _lift = spin_term_of_the_y_equation + weight_in_the_y_equation
    return (
        x_dot,
        spin_term_of_the_x_equation,
        y_dot,
        _lift,
        theta_dot,
        -m2 * length * cos(theta) * g,
    )


def _rates(systems: Array) -> Array:
    return np.linalg.solve(systems[..., :6], systems[..., 6:])


def _multiples(systems: Array, rows: Array) -> Any:
    """If some row of the system is a multiple of this one in every case, those multiples."""
    along = np.einsum("cij,cj->ci", systems, rows) / np.vecdot(rows, rows)[:, None]
    off = abs(systems - along[..., None] * rows[:, None]).max(axis=-1)
    found = np.flatnonzero((off < 1e-8 * abs(along)).all(axis=0))
    return along[:, found[0]] if len(found) else None


@exercise(
    "baton.equations",
    "Write dq/dt out as a column: (ẋ, ẍ, ẏ, ÿ, θ̇, θ̈). Each row of M multiplies that column.",
    "Rows 0, 2 and 4 say that the rate of a coordinate is its velocity: a single 1 in M, and that "
    "velocity in f. Rows 1, 3 and 5 are the three equations of motion.",
    "In an equation of motion, the coefficients of ẍ, ÿ and θ̈ go in columns 1, 3 and 5 of M. "
    "Every other term moves to the right side, and changes sign as it goes.",
)
def equations(answer: Any) -> str:
    own_mass, own_rhs = parts(answer, "mass", "rhs")
    found, right = [], []
    for own, judge, shape in ((own_mass, mass, (6, 6)), (own_rhs, rhs, (6,))):
        usage, cases = judge.formula.usage, judge.cases
        found.append(
            [
                numbers(call(own, usage, *c.values()), f"What `{usage}` returns", shape)
                for c in cases
            ]
        )
        right.append([judge.right(**case) for case in cases])
    systems, rows = np.dstack(found), np.dstack(right)

    # This comes first because it gives the right accelerations.
    if _multiples(systems, rows[:, 3] * [1, 1, 1, 1, 1, -1, 1]) is not None:
        raise Wrong(
            "In the y equation, the θ̈ term has the wrong sign. The flight would look perfect, "
            "because θ̈ = 0 in free flight. This very misprint is in circulation."
        )
    missing = [i for i in range(6) if _multiples(systems, rows[:, i]) is None]
    if not missing:
        return "These are Lagrange's equations, at random states, masses, lengths and gravities."
    is_regular = np.linalg.matrix_rank(found[0]).min() == 6
    if is_regular and close(_rates(systems), _rates(rows)):
        return (
            "Your system gives the right accelerations. A remark: it is not Lagrange's row for row "
            f"(I do not find {ROWS[missing[0]]}). That is fine if you rearranged on purpose. If "
            "not, look at the last column of M: θ̈ = 0 in free flight, which hides any slip there."
        )
    for i in missing:
        times = _multiples(systems[..., :6], rows[:, i, :6])
        if (
            times is not None
            and abs(times - 1).max() > 1e-6
            and close(systems[:, i, 6], rows[:, i, 6])
        ):
            raise Wrong(f"In {ROWS[i]}, M is scaled and f is not. Do the same to both sides.")
    # Bring each row to Lagrange's place and scale, so that only true faults are left.
    for i in set(range(6)) - set(missing):
        systems[:, i] = rows[:, i]
    for name, own, judge, part in (
        ("M", own_mass, mass, np.s_[..., :6]),
        ("f", own_rhs, rhs, np.s_[..., 6]),
    ):
        if not close(systems[part], rows[part]):
            try:
                judge(own)
            except Wrong as fault:
                raise Wrong(f"In {name}: {fault}") from None
    raise Wrong(f"I cannot find {ROWS[missing[0]]} among your rows.")


equations.stand_in = lambda: (mass.right, rhs.right)


@exercise(
    "baton.centre",
    "The centre of mass is the average of the two positions, each weighted by its mass.",
    "The second mass is at (x + L cos θ, y + L sin θ). Divide the weighted sum by m1 + m2.",
    "The first mass is at (x, y). Keep each sum in brackets before you divide.",
)
@judge_function(CASES, names="x, y")
def centre_of_mass(q: Array, m1: float, m2: float, length: float) -> Any:
    """That point flies as if the baton were a pebble.

    m2 = m1  # That is the middle of the rod, which is right only for equal masses.
    """
    x, x_dot, y, y_dot, theta, theta_dot = q
    position_of_the_first_mass = np.array([x, y])
    offset_along_the_rod = length * np.array([cos(theta), sin(theta)])
    position_of_the_second_mass = np.array([x, y]) + offset_along_the_rod
    weighted_sum = m1 * position_of_the_first_mass + m2 * position_of_the_second_mass
    return weighted_sum / (m1 + m2)


@exercise(
    "baton.spin_up",
    "About which point does the baton turn in flight, so that gravity has no moment about it?",
    "About the centre of mass, torque = I θ̈. Each mass adds its m times its distance squared to I.",
    "The masses are m2·L/(m1 + m2) and m1·L/(m1 + m2) from the centre of mass.",
    m1=0.1,
    m2=0.1,
    length=1.0,
    torque=0.01,
)
@judge_number()
def spin_up(m1: float, m2: float, length: float, torque: float) -> Any:
    """Now you have an answer that owes nothing to either set of equations.

    inertia = m2 * length**2  # That uses the inertia about one end. But no end is held still.
    inertia = (m1 + m2) * length**2  # That puts both masses a whole length from the axis.
    inertia = (m1 + m2) * length**2 / 12
    # That uses the inertia of a uniform rod. Ours has all its mass at the ends.
    inertia *= m2 / (m1 + m2)  # That counts only one of the two masses.
    """
    inertia = m1 * m2 / (m1 + m2) * length**2
    return torque / inertia


@exercise(
    "baton.torque",
    "Lagrange's coefficients of the accelerations form a symmetric matrix. Is this one symmetric?",
    "Two entries disagree with their mirror images. Which of them contradicts what SymPy derived?",
    "Look at the entry that multiplies θ̈ in the y equation.",
)
@judge_function(CASES, names="ẍ, ÿ, θ̈")
def mended(q: Array, m1: float, m2: float, length: float, g: float, torque: float) -> Any:
    """One sign, and no picture of a free flight could ever have shown it.

    spin_up_entry_of_the_y_equation *= -1
    # The misprint is still there: under a torque these accelerations are wrong.
    spin_up_entry_of_the_y_equation *= -1; y_entry_of_the_θ_equation *= -1
    # Your matrix is symmetric now, but you changed the entry that was right.
    """
    x, x_dot, y, y_dot, theta, spin = q
    spin_up_entry_of_the_x_equation = -m2 * length * sin(theta)
    spin_up_entry_of_the_y_equation = m2 * length * cos(theta)
    x_entry_of_the_θ_equation = -m2 * length * sin(theta)
    y_entry_of_the_θ_equation = m2 * length * cos(theta)
    _left = np.diag([m1 + m2, m1 + m2, m2 * length**2])
    _left[:2, 2] = spin_up_entry_of_the_x_equation, spin_up_entry_of_the_y_equation
    _left[2, :2] = x_entry_of_the_θ_equation, y_entry_of_the_θ_equation
    x_right_side = m2 * length * cos(theta) * spin**2
    y_right_side = m2 * length * sin(theta) * spin**2 - (m1 + m2) * g
    θ_right_side = torque - m2 * length * g * cos(theta)
    return np.linalg.solve(_left, [x_right_side, y_right_side, θ_right_side])
