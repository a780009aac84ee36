"""Lesson 00: a mass on a spring."""

import math
from typing import Any

from course_utils.checking.judging import judge_function, judge_number, random_cases
from course_utils.checking.registry import exercise

CASES = random_cases(t=(0, 5), state=([-2, -3], [2, 3]), m=(0.1, 3), k=(1, 30), c=(0.1, 2))


@exercise(
    "spring.period",
    "The motion is a cosine of ωt. By how much must ωt grow for a cosine to repeat?",
    "One period T makes ωT one full turn, in radians. And ω = √(k/m).",
    "In Python, π is `np.pi` and a square root is `np.sqrt(...)`.",
    m=0.5,
    k=8.0,
)
def period(answer: Any, m: float, k: float) -> str:
    omega = math.sqrt(k / m)
    mistakes = {
        "That is ω, in rad/s. The period is the time that one cycle takes.": omega,
        "That is the frequency, in cycles a second. We want seconds a cycle.": omega / math.tau,
        "That is the time for one radian. A whole cycle is 2π radians.": 1 / omega,
        "That is half a cycle: from one side to the other, but not back.": math.pi / omega,
        "k and m have changed places. A stiffer spring should take less time.": math.tau * omega,
        "The square root is missing: k/m is ω², not ω.": math.tau / omega**2,
    }
    advice = "Compare your number with the time between two peaks in the first plot."
    judge_number(answer, math.tau / omega, mistakes, advice)
    return "The period depends on the mass and the spring, but not on how far you pull."


@exercise(
    "spring.damped",
    "Start from `spring_rates`. Which of its two rates comes from Newton's second law?",
    "Add up the forces first. The damper's force has size c·v, and opposes the velocity.",
    "The first rate is still v. The second is the sum of both forces, divided by m.",
)
def damped(answer: Any) -> str:
    def rates(spring: float = 1, damper: float = 1, divided: bool = True) -> Any:
        def f(t: float, state: Any, m: float, k: float, c: float) -> list[float]:
            x, v = state
            return [v, -spring * k * x / m - damper * c * v / (m if divided else 1)]

        return f

    mistakes = {
        "Your damper pushes along the velocity, so it adds energy.": rates(damper=-1),
        "There is no damping yet: c has no effect on your rates.": rates(damper=0),
        "Your spring pushes the mass further out, when it should pull it back.": rates(spring=-1),
        "The damper gives a force, so it too must be divided by the mass.": rates(divided=False),
        "The rates must be in the order of the state: x first, then v.": lambda *a: rates()(*a)[
            ::-1
        ],
    }
    advice = "Use the m, k and c that are passed in, and Newton's second law."
    usage = "damped_rates(t, state, m, k, c)"
    judge_function(answer, usage, CASES, rates(), mistakes, advice, names=["dx/dt", "dv/dt"])
    return "Your rates hold at random states, masses, springs and dampers."


@exercise(
    "spring.energy",
    "Try `print(3 * 2)` and `print(3 ** 2)`. Then read the function again, one term at a time.",
    "Moving left, a mass has as much kinetic energy as moving right. Does it here?",
)
def energy(answer: Any) -> str:
    cases = random_cases(x=(-2, 2), v=(-3, 3), m=(0.1, 3), k=(1, 30))
    mistakes = {
        "The bug is still there. Can this kinetic energy be negative?": (
            lambda x, v, m, k: m * v + k * x**2 / 2
        ),
        "Both terms are twice too large.": lambda x, v, m, k: m * v**2 + k * x**2,
        "A stretched spring stores energy: add it.": lambda x, v, m, k: (m * v**2 - k * x**2) / 2,
    }
    advice = "The energy is ½mv² + ½kx². Compare each term of yours with that."
    usage = "energy(x, v, m, k)"
    judge_function(
        answer, usage, cases, lambda x, v, m, k: (m * v**2 + k * x**2) / 2, mistakes, advice
    )
    return "One missing star, and no error message. It took a physical law to catch it."
