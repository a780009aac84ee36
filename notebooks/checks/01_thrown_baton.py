"""Lesson 01: the thrown baton."""

from typing import Any

import numpy as np

from course_utils.checking.judging import (
    Wrong,
    call,
    close,
    judge_function,
    judge_number,
    numbers,
    parts,
    random_cases,
)
from course_utils.checking.registry import exercise

STATES = ([-5, -6, -5, -6, -3, -4], [5, 6, 5, 6, 3, 4])
BODY = {"m1": (0.1, 2), "m2": (0.1, 2), "length": (0.4, 2.5), "g": (3, 15)}
CASES = random_cases(t=(0, 4), q=STATES, **BODY)
EQUATIONS = ["the x equation", "the y equation", "the θ equation"]
ROWS = [name for c, e in zip("xyθ", EQUATIONS, strict=True) for name in (f"the row for d{c}/dt", e)]


def lagrange_rows(t: float, q: Any, m1: float, m2: float, length: float, g: float) -> np.ndarray:
    """[M, f], with a row for each equation."""
    _, x_dot, _, y_dot, theta, spin = q
    total, across, up = m1 + m2, m2 * length * np.cos(theta), m2 * length * np.sin(theta)
    return np.array(
        [
            [1, 0, 0, 0, 0, 0, x_dot],
            [0, total, 0, 0, 0, -up, across * spin**2],
            [0, 0, 1, 0, 0, 0, y_dot],
            [0, 0, 0, total, 0, across, up * spin**2 - total * g],
            [0, 0, 0, 0, 1, 0, spin],
            [0, -up, 0, across, 0, m2 * length**2, -across * g],
        ]
    )


def _has_row(systems: np.ndarray, rows: np.ndarray) -> bool:
    """Whether, in every case, some row of the system is a multiple of that case's row."""
    unit = rows / np.linalg.norm(rows, axis=-1, keepdims=True)
    along = np.einsum("cij,cj->ci", systems, unit)
    off = np.linalg.norm(systems - along[..., None] * unit[:, None], axis=-1)
    return bool((off < 1e-8 * np.abs(along)).any(axis=1).all())


def _changed(rows: np.ndarray, column: int, factor: float) -> np.ndarray:
    return rows * np.where(np.arange(7) == column, factor, 1)


def _rows_for(**changes: Any) -> np.ndarray:
    """The rows in every case, with each named argument passed through a function."""
    cases = [case | {key: change(case) for key, change in changes.items()} for case in CASES]
    return np.array([lagrange_rows(**case) for case in cases])


def _diagnose(systems: np.ndarray, missing: list[int]) -> str:
    right = _rows_for()
    whole_slips = {
        "Gravity has the wrong sign, with y pointing up": _rows_for(g=lambda c: -c["g"]),
        "Gravity is missing": _rows_for(g=lambda c: 0),
        "Use the g that is passed in, not 9.81": _rows_for(g=lambda c: 9.81),
        "Use the length that is passed in: L is not always 1": _rows_for(length=lambda c: 1),
        "m1 and m2 have changed places: (x, y) is the first mass": _rows_for(
            m1=lambda c: c["m2"], m2=lambda c: c["m1"]
        ),
        "θ is in radians already: do not convert it": _rows_for(
            q=lambda c: c["q"] * [1, 1, 1, 1, np.pi / 180, 1]
        ),
    }
    spin_slips = {
        "The θ̇² term is missing": _rows_for(q=lambda c: c["q"] * [1, 1, 1, 1, 1, 0]),
        "The θ̇² term has the wrong sign": (
            2 * _rows_for(q=lambda c: c["q"] * [1, 1, 1, 1, 1, 0]) - right
        ),
    }
    for message, rows in whole_slips.items():
        if all(_has_row(systems, rows[:, i]) for i in missing):
            return f"{message}. See {' and '.join(ROWS[i] for i in missing)}."
    first = missing[0]
    for message, rows in spin_slips.items():
        if first in (1, 3) and _has_row(systems, rows[:, first]):
            return f"{message} in {ROWS[first]}. It changes sign as it crosses to the right side."
    for column in range(7):
        place = "the right side" if column == 6 else f"column {column} of M (counting from 0)"
        for factor, fault in ((-1, "has the wrong sign"), (0, "is missing")):
            if _has_row(systems, _changed(right[:, first], column, factor)):
                return f"In {ROWS[first]}, the entry in {place} {fault}."
    return (
        f"I cannot find {' or '.join(ROWS[i] for i in missing)} among your rows. The columns of M "
        "multiply the rates of (x, ẋ, y, ẏ, θ, θ̇), in that order."
    )


@exercise(
    "baton.equations",
    "Write dq/dt out as a column: (ẋ, ẍ, ẏ, ÿ, θ̇, θ̈). Each row of M multiplies that column.",
    "Rows 0, 2 and 4 say that the rate of a coordinate is its velocity: a single 1 in M, and "
    "that velocity in f. Rows 1, 3 and 5 are the three equations of motion.",
    "In an equation of motion, the coefficients of ẍ, ÿ and θ̈ go in columns 1, 3 and 5 of M. "
    "Every other term moves to the right side, and changes sign as it goes.",
)
def equations(answer: Any) -> str:
    mass, rhs = parts(answer, "mass", "rhs")
    usage = "(t, q, m1, m2, length, g)"
    matrices = [numbers(call(mass, "mass" + usage, *c.values()), "M", (6, 6)) for c in CASES]
    sides = [numbers(call(rhs, "rhs" + usage, *c.values()), "f", (6,)) for c in CASES]
    systems = np.dstack([matrices, sides])
    right = _rows_for()

    # This comes first because it gives the right accelerations.
    if _has_row(systems, _changed(right[:, 3], 5, -1)):
        raise Wrong(
            "In the y equation, the θ̈ term has the wrong sign. The flight would look perfect, "
            "because θ̈ = 0 in free flight. This very misprint is in circulation."
        )
    missing = [i for i in range(6) if not _has_row(systems, right[:, i])]
    if not missing:
        return "These are Lagrange's equations, at random states, masses, lengths and gravities."
    for matrix, side, rows in zip(matrices, sides, right, strict=True):
        true_rates = np.linalg.solve(rows[:, :6], rows[:, 6])
        if np.linalg.matrix_rank(matrix) < 6 or not close(
            np.linalg.solve(matrix, side), true_rates
        ):
            raise Wrong(_diagnose(systems, missing))
    return (
        "Your system gives the right accelerations. A remark: it is not Lagrange's row for row "
        f"(I do not find {ROWS[missing[0]]}). That is fine if you rearranged on purpose. If not, "
        "look at the last column of M: θ̈ = 0 in free flight, which hides any slip there."
    )


@exercise(
    "baton.centre",
    "The centre of mass is the average of the two positions, each weighted by its mass.",
    "The second mass is at (x + L cos θ, y + L sin θ). Divide the weighted sum by m1 + m2.",
)
def centre(answer: Any) -> str:
    def at(share: Any) -> Any:
        def f(q: Any, m1: float, m2: float, length: float) -> list[float]:
            reach = share(m1, m2) * length
            return [q[0] + reach * np.cos(q[4]), q[2] + reach * np.sin(q[4])]

        return f

    mistakes = {
        "That is the middle of the rod, which is right only for equal masses.": at(
            lambda a, b: 0.5
        ),
        "Your centre lies nearer the lighter mass.": at(lambda a, b: a / (a + b)),
        "Your centre lies behind the first mass, off the rod.": at(lambda a, b: -b / (a + b)),
        "That is the second mass.": at(lambda a, b: 1),
    }
    cases = random_cases(q=STATES, m1=BODY["m1"], m2=BODY["m2"], length=BODY["length"])
    advice = "The state is (x, ẋ, y, ẏ, θ, θ̇), so y is `q[2]` and θ is `q[4]`."
    usage = "centre_of_mass(q, m1, m2, length)"
    right = at(lambda a, b: b / (a + b))
    judge_function(answer, usage, cases, right, mistakes, advice, names=["x", "y"])
    return "That point flies as if the baton were a pebble."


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
def spin_up(answer: Any, m1: float, m2: float, length: float, torque: float) -> str:
    inertia = m1 * m2 / (m1 + m2) * length**2
    mistakes = {
        "That is the inertia about one end. But no end is held still.": torque / (m2 * length**2),
        "That puts both masses a whole length from the axis.": torque / ((m1 + m2) * length**2),
        "That is the inertia of a uniform rod. Ours has all its mass at the ends.": (
            12 * torque / ((m1 + m2) * length**2)
        ),
        "That is the moment of inertia. What angular acceleration does the torque give?": inertia,
    }
    advice = "Use torque = I θ̈, with I taken about the centre of mass."
    judge_number(answer, torque / inertia, mistakes, advice)
    return "Now you have an answer that owes nothing to either set of equations."


@exercise(
    "baton.torque",
    "Lagrange's coefficients of the accelerations form a symmetric matrix. Is this one symmetric?",
    "Two entries disagree with their mirror images. Which of them contradicts what SymPy derived?",
)
def torque(answer: Any) -> str:
    def accelerations(y_row: float = 1, theta_row: float = 1) -> Any:
        def f(q: Any, m1: float, m2: float, length: float, g: float, torque: float) -> np.ndarray:
            rows = lagrange_rows(0, q, m1, m2, length, g)[1::2]
            rows[1, 5] *= y_row
            rows[2, 3] *= theta_row
            return np.linalg.solve(rows[:, 1::2], rows[:, 6] + [0, 0, torque])

        return f

    mistakes = {
        "The misprint is still there: under a torque these accelerations are wrong.": (
            accelerations(y_row=-1)
        ),
        "Your matrix is symmetric now, but you changed the entry that was right.": (
            accelerations(y_row=-1, theta_row=-1)
        ),
        "The torque has no effect. It belongs on the right side of the θ equation.": (
            lambda *a: accelerations()(*a[:-1], 0)
        ),
    }
    cases = random_cases(q=STATES, **BODY, torque=(-1, 1))
    advice = "Only one sign in `textbook` is wrong. Compare it with the derived equations."
    usage = "mended(q, m1, m2, length, g, torque)"
    judge_function(answer, usage, cases, accelerations(), mistakes, advice, names=["ẍ", "ÿ", "θ̈"])
    return "One sign, and no picture of a free flight could ever have shown it."
