"""Lesson 02: the elastic pendulum's equations, and their small-angle solution."""

import math
from functools import partial
from typing import Any

import numpy as np

from course_utils.checking.judging import (
    Wrong,
    close,
    judge_function,
    judge_number,
    numbers,
    parts,
    random_cases,
)
from course_utils.checking.registry import exercise
from course_utils.lab import PENDULUM

from .lab_models import frequencies_of, pendulum_of
from .shared import (
    DEGREES,
    GRAVITY_UP,
    NO_FREE_LENGTH,
    NOT_DIVIDED,
    SPRING,
    SPRING_REVERSED,
)


def _polar(
    *case: float,
    gravity: tuple = (1, 1),
    spring: float = 1,
    free: float = 1,
    coriolis: float = 2,
    centripetal: float = 1,
    unit: float = 1,
) -> list:
    r, theta, r_dot, theta_dot, m, k, l0, g = case
    along = gravity[0] * g * math.cos(unit * theta) - spring * k / m * (r - free * l0)
    across = -gravity[1] * g * math.sin(unit * theta) - coriolis * r_dot * theta_dot
    return [along + centripetal * r * theta_dot**2, across / r]


@exercise(
    "elastic.polar",
    "Split the weight into a part along the spring and a part across it. At θ = 0, all of it "
    "is along the spring, pointing away from the anchor.",
    "In each direction, force = mass × the bracket in the acceleration that the text derives.",
    "Along: m(r̈ − rθ̇²) is the weight's part minus k times the stretch. Across: m(rθ̈ + 2ṙθ̇) is "
    "the weight's other part, which acts to make θ smaller. Solve these for r̈ and θ̈.",
)
def polar(answer: Any) -> str:
    slips: dict[str, dict] = {
        GRAVITY_UP: {"gravity": (-1, -1)},
        GRAVITY_UP + " Along the spring, the weight acts to make r larger.": {"gravity": (-1, 1)},
        GRAVITY_UP + " Across the spring, the weight acts to make θ smaller.": {"gravity": (1, -1)},
        NO_FREE_LENGTH: {"free": 0},
        SPRING_REVERSED: {"spring": -1},
        "The Coriolis term, the one with both ṙ and θ̇, is missing.": {"coriolis": 0},
        "The Coriolis term has lost its factor of 2.": {"coriolis": 1},
        "The Coriolis term changes sign as it crosses the equation.": {"coriolis": -2},
        "The centripetal term, the one with θ̇², is missing.": {"centripetal": 0},
        "The centripetal term changes sign as it crosses the equation.": {"centripetal": -1},
        "Both the Coriolis and the centripetal terms are missing.": {
            "coriolis": 0,
            "centripetal": 0,
        },
        DEGREES: {"unit": math.pi / 180},
        DEGREES + " ": {"unit": 180 / math.pi},
    }
    mistakes: dict = {message: partial(_polar, **slip) for message, slip in slips.items()}
    mistakes["Your second value is rθ̈. Divide it by r."] = lambda *c: np.multiply(
        _polar(*c), [1, c[0]]
    )
    cases = random_cases(r=(0.5, 7), theta=(-3, 3), r_dot=(-3, 3), theta_dot=(-2, 2), **SPRING)
    usage = "polar_acceleration(r, theta, r_dot, theta_dot, m, k, l0, g)"
    advice = (
        "Check the units of each term, and try θ = 0 and θ = 90° by eye. Do not approximate yet."
    )
    judge_function(answer, usage, cases, _polar, mistakes, advice, names=["r̈", "θ̈"])
    return "Your equations hold at any angle, stretched or squashed."


def _cartesian(
    *case: float, gravity: float = 1, spring: Any = lambda r, l0: (r - l0) / r
) -> np.ndarray:
    x, y, m, k, l0, g = case
    return -k / m * spring(math.hypot(x, y), l0) * np.array([x, y]) - [0, gravity * g]


@exercise(
    "elastic.acceleration",
    "The spring's length is r = √(x² + y²). Which unit vector points from the anchor to the mass?",
    "That unit vector is (x/r, y/r). The tension acts the opposite way. Remember that y points "
    "up, so y itself is negative below the anchor and needs no extra sign.",
    "The force is −k(r − l0) times that unit vector, plus the weight, (0, −mg).",
)
def acceleration(answer: Any) -> str:
    def sprung(law: Any) -> Any:
        return partial(_cartesian, spring=law)

    mistakes = {
        GRAVITY_UP + " Here y points up.": partial(_cartesian, gravity=-1),
        "Gravity is missing.": partial(_cartesian, gravity=0),
        "Use the g that is passed in, not 9.81.": lambda *c: _cartesian(*c[:5], 9.81),
        "The weight is mg, so its acceleration is g.": lambda *c: _cartesian(*c, gravity=1 / c[2]),
        NO_FREE_LENGTH: sprung(lambda r, l0: 1),
        SPRING_REVERSED: sprung(lambda r, l0: (l0 - r) / r),
        "(x, y) is not a unit vector: divide it by the length.": sprung(lambda r, l0: r - l0),
        "That is a cord. A spring also pushes when it is short.": sprung(
            lambda r, l0: max(r - l0, 0) / r
        ),
        NOT_DIVIDED: lambda *c: c[2] * _cartesian(*c),
        "The spring's force must be divided by the mass.": lambda x, y, m, *c: _cartesian(
            x, y, 1, *c
        ),
        "The spring's vertical part is reversed. Below the anchor y is negative already.": (
            lambda x, y, *c: _cartesian(x, -y, *c)
        ),
    }
    cases = random_cases(x=(-3, 3), y=(-5, 2), **SPRING)
    usage = "acceleration(x, y, m, k, l0, g)"
    advice = "Try it by hand with the mass hanging at rest, where both parts should be zero."
    judge_function(answer, usage, cases, _cartesian, mistakes, advice, names=["ax", "ay"])
    return "No angles and no velocities: this is the form that we will give to the computer."


def _judge_start(amplitude: float, phase: float, offset: float, rate_over_omega: float) -> None:
    """A and ϕ must reproduce the start. A whole turn more, or -A with half a turn, is as good."""
    if amplitude < 0:
        amplitude, phase = -amplitude, phase + math.pi
    right, right_phase = math.hypot(offset, rate_over_omega), math.atan2(rate_over_omega, offset)
    mistakes = {"A leaves out the starting velocity.": abs(offset)}
    advice = "ω and C are right, but A is not. Measure the start from C, and divide the rate by ω."
    judge_number(amplitude, right, mistakes, advice, what="A")

    def same(angle: float, other: float) -> bool:
        return abs(math.remainder(angle - other, math.tau)) <= 5e-3 * abs(other) + 5e-5

    if same(phase, right_phase):
        return
    for message, mistaken in {
        "ϕ is in degrees. Give it in radians.": math.degrees(right_phase),
        "ϕ has the wrong sign: the solution is written with ωt − ϕ.": -right_phase,
        "ϕ is half a turn out. Which quadrant is it in?": right_phase + math.pi,
        "For ϕ, the sine's part and the cosine's have changed places.": math.pi / 2 - right_phase,
    }.items():
        if same(phase, mistaken):
            raise Wrong(message)
    raise Wrong("ω, C and A are right, but ϕ is not. Put t = 0 in u and in its rate.")


def _constants(answer: Any) -> list[float]:
    return numbers(parts(answer, "omega", "C", "A", "phi"), "Your answer", (4,)).tolist()


@exercise(
    "elastic.bounce",
    "In the r equation put cos θ ≈ 1, and drop the term with θ̇². Then gather what is left "
    "into the form r̈ + a(r − C) = 0.",
    "C is the r at which r̈ = 0: the length at which the mass would hang at rest. And ω = √a.",
    "At t = 0, r0 − C = A cos ϕ and ṙ0/ω = A sin ϕ. Square and add for A; `np.arctan2` gives ϕ.",
    **PENDULUM,
)
def bounce(answer: Any, **n: float) -> str:
    omega, centre, amplitude, phase = _constants(answer)
    right, rest = frequencies_of(n)[0], pendulum_of(n).equilibrium_length
    mistakes = {
        "That is a. The frequency ω is its square root.": right**2,
        "ω is upside down: a stiffer spring should be quicker.": 1 / right,
        "That is in cycles a second. Give ω in rad/s.": right / math.tau,
    }
    judge_number(omega, right, mistakes, "ω is not right. What multiplies r?", what="ω")
    sag = rest - n["l0"]
    mistakes = {
        "C is the free length, but the weight stretches the spring a little more.": n["l0"],
        GRAVITY_UP + " The weight makes the spring longer.": n["l0"] - sag,
        "C is a whole length, and yours has forgotten the free length.": sag,
        "C is the centre of the oscillation, not where it starts.": n["r0"],
    }
    advice = "ω is right, but C is not. At what length is r̈ zero?"
    judge_number(centre, rest, mistakes, advice, rtol=min(1e-3, sag / rest / 5), what="C")
    _judge_start(amplitude, phase, n["r0"] - rest, n["r_dot0"] / right)
    return f"The mass bounces once in {math.tau / right:.3f} s."


@exercise(
    "elastic.swing",
    "In the θ equation put sin θ ≈ θ, and drop the term with ṙθ̇. Then replace r by a constant.",
    "What remains is a simple pendulum, which swings about the vertical. You choose its length.",
    "With your length l, a = g/l. A and ϕ come from θ0 and θ̇0, just as they did for the bounce.",
    **PENDULUM,
)
def swing(answer: Any, **n: float) -> str:
    omega, centre, amplitude, phase = _constants(answer)
    rest = pendulum_of(n).equilibrium_length
    bounce_size = math.hypot(n["r0"] - rest, n["r_dot0"] / frequencies_of(n)[0]) / rest
    lengths = {
        "You used the equilibrium length, as the rest of the lab does.": rest,
        "You used the free length, which is fair for a stiff spring. The rest of the lab uses "
        "the equilibrium length. When would the two differ?": n["l0"],
        "You used the starting length, which is defensible. But does the spring stay that long? "
        "The rest of the lab uses the equilibrium length.": n["r0"],
        "You allowed for the bounce, which is better than the lab asks.": (
            rest * (1 - bounce_size**2) ** 1.5
        ),
    }
    remark = min(lengths, key=lambda words: abs(math.sqrt(n["g"] / lengths[words]) - omega))
    right, usual = math.sqrt(n["g"] / lengths[remark]), math.sqrt(n["g"] / rest)
    mistakes = {
        "That is a. The frequency ω is its square root.": usual**2,
        "ω is upside down: a longer pendulum should be slower.": 1 / usual,
        "That is the bounce's frequency. What pulls the swing back?": frequencies_of(n)[0],
    }
    if close(omega, right, 0.05) and not close(omega, right, 2e-3):
        raise Wrong(
            f"Your ω is that of a pendulum {n['g'] / omega**2:.2f} m long. Choose a length that "
            "means something for this spring, and keep four figures."
        )
    judge_number(omega, right, mistakes, "ω is not that of any length this spring has.", what="ω")
    if abs(centre) > 1e-9:
        raise Wrong("ω is right, but C is not. At what angle is θ̈ zero?")
    if close(amplitude, math.degrees(math.hypot(n["theta0"], n["theta_dot0"] / right)), 0.01):
        raise Wrong("A is in degrees. Give it in radians.")
    _judge_start(amplitude, phase, n["theta0"], n["theta_dot0"] / right)
    return remark


@exercise(
    "elastic.constants",
    "There are two bugs. For one, ask what the period should do as ω grows.",
    "For the other: (1, 1) and (−1, −1) point opposite ways, but have the same ratio.",
    "`np.arctan2(sine_part, cosine_part)` keeps both signs, and so knows the quadrant.",
)
def constants(answer: Any) -> str:
    def solved(
        u0: float, u_dot0: float, omega: float, centre: float, atan: bool = False, power: int = 1
    ) -> list:
        cosine, sine = u0 - centre, u_dot0 / omega
        phase = math.atan(sine / cosine) if atan else math.atan2(sine, cosine)
        return [
            math.hypot(cosine, sine),
            math.remainder(phase, math.tau),
            (math.tau / omega) ** power,
        ]

    def tidy(values: np.ndarray) -> list:
        return [values[0], math.remainder(values[1], math.tau), values[2]]

    mistakes = {
        "Both bugs are still there.": partial(solved, atan=True, power=-1),
        "The phase is right now. The period is still upside down.": partial(solved, power=-1),
        "The period is right now. The phase is still half a turn out whenever u0 is below C: "
        "`arctan` cannot tell the quadrant.": partial(solved, atan=True),
    }
    cases = random_cases(u0=(-3, 3), u_dot0=(-5, 5), omega=(0.5, 5), C=(-2, 2))
    usage, names = "constants(u0, u_dot0, omega, C)", ["A", "ϕ", "the period"]
    advice = "Put t = 0 in your solution, and see whether it gives back the start."
    judge_function(answer, usage, cases, solved, mistakes, advice, names=names, tidy=tidy)
    return "Now it works from all four quadrants."
