"""Lesson 11: the rolling disk."""

import math
from functools import partial
from typing import Any

import numpy as np

from course_utils import RollingDisk
from course_utils.checking.judging import (
    Wrong,
    close,
    judge_function,
    numbers,
    parts,
    random_cases,
)
from course_utils.checking.registry import exercise

from .shared import (
    DEGREES,
    DISK_SIZE,
    GRAVITY_UP,
)

MOTION = {"theta": (-1.2, 1.2), "phi_dot": (-5, 5), "theta_dot": (-3, 3), "psi_dot": (-9, 9)}


def _state(theta: float, *rates: float) -> list[float]:
    return [0, theta, 0, *rates, 0, 0]


def _accelerations(*case: float, ratio: float = 0.5) -> np.ndarray:
    *motion, r, g = case
    return RollingDisk(mass=1, radius=r, g=g, inertia_ratio=ratio).acceleration(_state(*motion))


def _substituted(*case: float) -> list[float]:
    """What Lagrange's equations give if the rolling constraint is put into the Lagrangian."""
    theta, phi_dot, theta_dot, psi_dot = case[:4]
    sin, cos = math.sin(theta), math.cos(theta)
    phi_ddot = theta_dot * (6 * psi_dot - 4 * phi_dot * sin) / cos
    return [phi_ddot, _accelerations(*case)[1], phi_ddot * sin + phi_dot * theta_dot * cos]


@exercise(
    "disk.rolling",
    "You have the velocity along e₁ and e₂. What are those two vectors, in the world's axes?",
    "They are the first two columns of Rz(φ) Ry(θ). Only their x and y parts are wanted.",
    "e₁ = (cos φ cos θ, sin φ cos θ, −sin θ), and e₂ = (−sin φ, cos φ, 0).",
)
def rolling(answer: Any) -> str:
    def velocity(*case: float, level: Any = math.cos, carried: int = 1, sign: int = 1) -> list:
        phi, theta, phi_dot, theta_dot, psi_dot, r = case
        both = (
            sign
            * r
            * complex(theta_dot * level(theta), carried * phi_dot * math.sin(theta) - psi_dot)
            * np.exp(1j * phi)
        )
        return [both.real, both.imag]

    mistakes: dict = {
        "The velocity is reversed: ω comes first in the cross product.": partial(velocity, sign=-1),
        "ω₁ is more than ψ̇: turning the heading also adds to it.": partial(velocity, carried=0),
        "e₁ is not level when the disk leans. Only its level part counts.": partial(
            velocity, level=lambda _: 1
        ),
    }
    cases = random_cases(phi=(-3, 3), **MOTION, r=DISK_SIZE["r"])
    usage = "centre_velocity(phi, theta, phi_dot, theta_dot, psi_dot, r)"
    advice = "Write e₁ and e₂ in the world's axes. Both depend on φ, and e₁ on θ as well."
    judge_function(answer, usage, cases, velocity, mistakes, advice, names=["ẋ", "ẏ"])
    return "So x and y can be found, but only by integrating along the way."


@exercise(
    "disk.accelerations",
    "Put in the two moments of inertia, and divide through by mr². The mass then drops out.",
    "The third equation has only φ̈ in it, and the second only θ̈. Solve those two first.",
    "Then the first equation gives ψ̈. Use the φ̈ that you have just found.",
)
def accelerations(answer: Any) -> str:
    mistakes: dict = {
        "These are the equations that come of putting the rolling constraint into the Lagrangian. "
        "They conserve energy, but they are wrong: a nonholonomic constraint may be used only "
        "after differentiating.": _substituted,
        GRAVITY_UP + " It should make a lean grow.": lambda *c: (
            2 * _accelerations(*c[:5], 0) - _accelerations(*c)
        ),
        "Use the g that is passed in, not 9.81.": lambda *c: _accelerations(*c[:5], 9.81),
        "Those are a hoop's. A uniform disk has less inertia.": partial(_accelerations, ratio=1),
        "The order is φ̈, θ̈, ψ̈.": lambda *c: _accelerations(*c)[[1, 0, 2]],
        DEGREES: lambda theta, *c: _accelerations(math.radians(theta), *c),
    }
    usage = "disk_accelerations(theta, phi_dot, theta_dot, psi_dot, r, g)"
    advice = "Put your answers back into the three equations, term by term."
    judge_function(
        answer,
        usage,
        random_cases(**MOTION, **DISK_SIZE),
        _accelerations,
        mistakes,
        advice,
        names=["φ̈", "θ̈", "ψ̈"],
    )
    return "Neither the mass, nor the heading, nor the position appears."


@exercise(
    "disk.energy",
    "There are three parts: the centre's motion, the turning about the centre, and the height.",
    "Along e₁, e₂ and e₃ the inertia tensor is diagonal, so the turning gives three squares.",
)
def energy(answer: Any) -> str:
    def total(*case: float, ratio: float = 0.5) -> Any:
        *motion, m, r, g = case
        return RollingDisk(mass=m, radius=r, g=g, inertia_ratio=ratio).energy(_state(*motion))

    mistakes: dict = {
        "The potential energy is missing.": lambda *c: total(*c[:6], 0),
        GRAVITY_UP + " The centre is above the floor.": lambda *c: 2 * total(*c[:6], 0) - total(*c),
        "The turning about the centre is missing.": partial(total, ratio=1e-15),
        "The centre's own motion is missing.": lambda *c: total(*c) - total(*c[:6], 0, ratio=1e-15),
    }
    usage = "disk_energy(theta, phi_dot, theta_dot, psi_dot, m, r, g)"
    advice = "Use all of ω as the text gives it: its first part is more than ψ̇."
    judge_function(
        answer, usage, random_cases(**MOTION, m=(0.2, 3), **DISK_SIZE), total, mistakes, advice
    )
    return "The floor does no work, since the point that it pushes on is at rest."


@exercise(
    "disk.witness",
    "Compare the two in a few states of your own. What did the steady circle not put to work?",
    "In a steady circle the lean never changes.",
)
def witness(answer: Any) -> str:
    motion = numbers(
        parts(answer, "theta", "phi_dot", "theta_dot", "psi_dot"), "Your answer", (4,)
    ).tolist()
    if abs(motion[0]) > 1.5 or max(map(abs, motion)) > 1e4:
        raise Wrong("Choose a disk that is standing, with θ in radians, and modest rates.")
    right, wrong = _accelerations(*motion, 0.1, 9.81), _substituted(*motion, 0.1, 9.81)
    if close(wrong, right, 1e-6):
        raise Wrong(
            "There the two agree. "
            + (
                "With no spin or turn, the disk only topples."
                if motion[2]
                else "Which rate have you left at zero?"
            )
        )
    return "They part as soon as a rolling or turning disk changes its lean."
