"""Lessons 11 and 12: the rolling disk."""

import math
from functools import partial
from typing import Any

import numpy as np

from ..models.rolling_disk import RollingDisk
from .elastic import DEGREES, GRAVITY_UP
from .judging import Wrong, close, judge_function, judge_number, numbers, parts, random_cases
from .registry import exercise

MOTION = {"theta": (-1.2, 1.2), "phi_dot": (-5, 5), "theta_dot": (-3, 3), "psi_dot": (-9, 9)}
SIZE = {"r": (0.05, 0.8), "g": (3, 15)}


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
    cases = random_cases(phi=(-3, 3), **MOTION, r=SIZE["r"])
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
        random_cases(**MOTION, **SIZE),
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
        answer, usage, random_cases(**MOTION, m=(0.2, 3), **SIZE), total, mistakes, advice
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
    cases = random_cases(theta=(-1.2, 1.2), phi_dot=(0.5, 6), **SIZE)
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
    cases = random_cases(**SIZE, inertia_ratio=(0.2, 1))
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
