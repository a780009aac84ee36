"""Lesson 10: chains, and a robot arm."""

from typing import Any

import numpy as np

from course_utils import exercise, judge_function, random_cases

from .shared import VECTOR, Array


@exercise(
    "arm.tip",
    "Each rod adds its own length times a cosine to x, and takes length times a sine from z.",
    "Those need the rod's slope from the horizontal, which is the sum of the hinge angles so far.",
    "`np.cumsum` makes running sums, and `.sum()` adds up the rods.",
)
@judge_function(
    random_cases(
        angles=lambda random: random.uniform(-2, 2, random.integers(2, 6)), length=(0.3, 2)
    ),
    names="x, z",
)
def tip(angles: Array, length: float) -> Any:
    """Roboticists call this forward kinematics.

    _slopes = angles
    # Each hinge angle is measured from the rod before, not from the horizontal. Add them up.
    angles = -angles
    # z has the wrong sign. A positive angle points below the horizontal, and z points up.
    angles = angles[1:]  # The first rod is missing. Python counts from 0.
    _slopes = _slopes[:-1]  # The last rod is missing.
    _slopes = _slopes[-1:]  # Only the last rod is counted. Add up all of them.
    _slopes -= angles  # Each rod has the slope of the rod before. Add its own angle first.
    """
    _slopes = np.cumsum(angles)
    return length * np.cos(_slopes).sum(), -length * np.sin(_slopes).sum()


@exercise(
    "arm.holding",
    "Cut the arm at a joint. That joint's motor must balance the moment of every weight beyond it.",
    "Only horizontal distances count. The forearm's slope is `shoulder + elbow`.",
    "Gravity tries to make both angles larger, so with the arm level both torques are negative.",
)
@judge_function(
    random_cases(shoulder=(-2, 2), elbow=(-2, 2), m=(1, 4), length=(0.3, 2), g=(3, 15)),
    names="the shoulder's torque, the elbow's torque",
)
def holding(shoulder: float, elbow: float, m: float, length: float, g: float) -> Any:
    """With these torques the arm is weightless in every pose.

    slope_of_the_forearm = elbow  # The forearm's slope is the sum of the two angles.
    lever_of_the_forearm_about_the_shoulder -= lever_of_the_forearm
    # The shoulder carries the forearm's whole moment too, right out to its centre.
    lever_of_the_forearm_about_the_shoulder = lever_of_the_forearm
    # About the shoulder, the forearm's lever includes the whole reach of the upper arm.
    """
    slope_of_the_forearm = shoulder + elbow
    lever_of_the_upper_arm = length / 2 * np.cos(shoulder)
    lever_of_the_forearm = length / 2 * np.cos(slope_of_the_forearm)
    lever_of_the_forearm_about_the_shoulder = length * np.cos(shoulder) + lever_of_the_forearm
    _levers = lever_of_the_upper_arm + lever_of_the_forearm_about_the_shoulder
    return -m * g * _levers, -m * g * lever_of_the_forearm


@exercise(
    "arm.control",
    "There are three terms, and each is an array with one entry a joint.",
    "If an angle is below its target, the spring should push it up. The damper opposes the rate.",
    "The spring's term is `kp` times the distance still to go. Subtract the damper's.",
)
@judge_function(
    random_cases(angles=VECTOR, rates=VECTOR, target=VECTOR, hold=VECTOR, kp=(1, 30), kd=(1, 5))
)
def control(angles: Array, rates: Array, target: Array, hold: Array, kp: float, kd: float) -> Any:
    """Much of the world's machinery runs on this one line."""
    spring_term = kp * (target - angles)
    damping_term = -kd * rates
    return hold + spring_term + damping_term


@exercise(
    "arm.power",
    "Suppose that the elbow is locked, but straining, while the shoulder swings the arm. Is the "
    "elbow's motor doing any work?",
    "A motor twists the link beyond it one way, and the link before it the other way, equally.",
    "So each motor's power is its torque times the rate of its own hinge.",
)
@judge_function(random_cases(torques=VECTOR, rates=VECTOR))
def motor_power(torques: Array, rates: Array) -> Any:
    """A motor does work only when its own hinge turns.

    rates = np.cumsum(rates)
    # That still uses each link's whole turning rate. A motor also pushes back on the link before.
    _powers = abs(_powers)  # Keep the signs: a motor that brakes takes energy out.
    result = sum(torques) * sum(rates)
    # That multiplies two sums. Each motor's torque goes with its own rate alone.
    rates = np.diff(rates, prepend=0)
    # The rates are already each hinge's own, so take no differences.
    """
    _powers = torques * rates
    return _powers.sum()
