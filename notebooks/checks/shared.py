"""What the checks of several lessons share."""

from typing import Any

import numpy as np
from scipy.spatial.transform import Rotation

from course_utils.checking.judging import Wrong, close, numbers

SPRING = {"m": (0.1, 2), "k": (2, 30), "l0": (1, 5), "g": (3, 15)}
GRAVITY_UP = "Gravity has the wrong sign."
NO_FREE_LENGTH = "The free length is forgotten: a spring's force depends on its stretch."
SPRING_REVERSED = "The spring's force is reversed: stretched, it should pull towards the anchor."
NOT_DIVIDED = "That is the force. Divide by the mass to get the acceleration."
DEGREES = "The angle is in radians already, and `np.sin` expects radians. Do not use degrees."
FIRST_ORDER_START = (
    "The first step leaves out the acceleration. That is a first-order start, and its error "
    "stays in the whole run."
)
VECTOR = (-2 * np.ones(3), 2 * np.ones(3))
DISK_SIZE = {"r": (0.05, 0.8), "g": (3, 15)}


def positions(result: Any, steps: int, start: np.ndarray) -> np.ndarray:
    """A student's path, with a row for each time."""
    path = numbers(result, "Your path")
    if path.shape == (2, steps + 1):
        raise Wrong("The path should have a row for each time, and yours has a column. Use `.T`.")
    if path.shape != (steps + 1, 2):
        raise Wrong(
            f"{steps} steps give {steps + 1} positions, counting the start. So the path should "
            f"have shape {(steps + 1, 2)}, but it has shape {path.shape}."
        )
    if not close(path[0], start):
        raise Wrong(
            "The path should begin at p0. (`p += ...` changes an array that you have stored.)"
        )
    return path


def turn(vector: Any) -> np.ndarray:
    return Rotation.from_rotvec(vector).as_matrix()


def with_bodies(cases: list[dict]) -> list[dict]:
    """Make each case's random ``R`` a rotation, and its ``inertia`` a full tensor."""
    for case in cases:
        axes = turn(case["inertia"])
        case["inertia"] = axes @ np.diag(2 + abs(case["inertia"])) @ axes.T
        if "R" in case:
            case["R"] = turn(case["R"])
    return cases
