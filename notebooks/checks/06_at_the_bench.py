"""Lesson 06: from measurements to g, a stiffness and a launch speed."""

from typing import Any

import numpy as np

from course_utils import exercise, judge_function, judge_number, random_cases

SHOTS = random_cases(
    angle=(0.2, 1.2),
    ball=(0.02, 0.08),
    total=(0.2, 0.5),
    to_centre=(0.2, 0.3),
    to_ball=(0.3, 0.35),
    period=(1, 1.3),
    g=(3, 15),
)


@exercise(
    "bench.gravity",
    "Solve the period's formula for g. To what power does each measurement appear?",
    "Find the fractional error of g first, from the two fractional errors. Then multiply by g.",
    "The period's fractional error counts twice. `np.hypot` adds the two by their squares.",
)
@judge_function(
    random_cases(
        length=(0.2, 2), period=(1, 3), length_error=(0.001, 0.01), period_error=(0.002, 0.02)
    ),
    names="g, its error",
)
def gravity(length: float, period: float, length_error: float, period_error: float) -> Any:
    """Notice which of the two measurements is worth improving.

    share_of_the_period /= 2  # The period is squared, so its fractional error counts twice.
    error /= g  # That is the fractional error. Multiply it by g, to give it in m/s².
    share_of_the_length *= length; share_of_the_period *= period
    # The errors must be made fractional, by dividing each by its measurement.
    """
    g = 4 * np.pi**2 * length / period**2
    share_of_the_length = length_error / length
    share_of_the_period = 2 * period_error / period
    error = g * np.hypot(share_of_the_length, share_of_the_period)
    return g, error


@exercise(
    "bench.wide_swing",
    "By what fraction must the period be too long, for g to come out 1% too low?",
    "g goes as 1/T². Set θ₀²/16 equal to the fraction that you found.",
    "For g to be 1% too low, the period must be half a per cent too long.",
)
@judge_number(rtol=0.015)
def wide_swing(shortfall: float = 0.01) -> Any:
    """That is 16°. At 5° the bias is a tenth as large.

    excess *= 2  # That makes the period 1% too long. What does that do to g?
    """
    excess = shortfall / 2
    return np.sqrt(16 * excess)


@exercise(
    "bench.stiffness",
    "A short piece ds of the spring has the mass spring_mass·ds and the speed s·v.",
    "Integrate its kinetic energy from s = 0 to 1, and compare the result with ½mv².",
    "The average of s² from 0 to 1 is the share of the spring's mass that counts.",
)
@judge_function(random_cases(period=(0.4, 2), m=(0.1, 0.5), spring_mass=(0.02, 0.1)))
def stiffness(period: float, m: float, spring_mass: float) -> Any:
    """It is an approximation, and a good one while the spring is the lighter of the two.

    share_of_the_spring *= 1.5
    # That counts half the spring. The average speed is half, but energy goes as the speed squared.
    """
    share_of_the_spring = spring_mass / 3
    return 4 * np.pi**2 * (m + share_of_the_spring) / period**2


@exercise(
    "bench.launch",
    "The ball thuds into the catcher and stays there. Is that an elastic collision?",
    "Use energy for the swing only, to get the speed just after the catch. Then use momentum.",
    "The ball's momentum before the catch equals that of the whole pendulum after it.",
)
@judge_function(SHOTS)
def launch_speed(angle: float, ball: float, total: float, to_centre: float, g: float) -> Any:
    """The share of the energy that survives the catch is only ball/total.

    mass_ratio **= 0.5
    # That still keeps the energy through the catch, where most of it becomes heat.
    mass_ratio = 1
    # That is the pendulum's speed after the catch. Now go back through it, by momentum.
    mass_ratio += 1  # `total` includes the ball already.
    """
    rise = to_centre * (1 - np.cos(angle))
    mass_ratio = total / ball
    return mass_ratio * np.sqrt(2 * g * rise)


@exercise(
    "bench.rigid",
    "Find I from the period, and then ω just after the catch from the energy of the swing.",
    "Just before the catch, the ball's angular momentum about the pivot is its momentum times "
    "`to_ball`.",
    "½Iω² equals the weight times the rise of the centre, and Iω equals the ball's angular "
    "momentum.",
)
@judge_function(SHOTS)
def rigid_speed(
    angle: float,
    ball: float,
    total: float,
    to_centre: float,
    to_ball: float,
    period: float,
    g: float,
) -> Any:
    """Every quantity in it can be measured with a rule, a balance and a watch.

    to_ball = to_centre  # The ball's lever is `to_ball`, not `to_centre`.
    inertia = total * to_centre**2
    # That still takes the inertia of a point mass. Get I from the period.
    inertia = total * to_centre**2; to_ball = to_centre
    # That is still the point mass. Get I from the period.
    result = turning_rate
    # That is the rate of turning just after the catch. Now go back through it.
    """
    inertia = total * g * to_centre * period**2 / (4 * np.pi**2)
    rise = to_centre * (1 - np.cos(angle))
    turning_rate = np.sqrt(2 * total * g * rise / inertia)
    return inertia * turning_rate / (ball * to_ball)
