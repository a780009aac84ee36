import numpy as np
import sympy as sp

from . import Case

u, v, omega, dt = sp.symbols("u v omega dt")
BEFORE = omega**2 * u**2 + v**2
AFTER = omega**2 * (u + v * dt) ** 2 + (v - omega**2 * u * dt) ** 2


def force(free=1, down=(0, 1)):
    return lambda p, m, k, l0, g: (
        -k / m * (1 - free * l0 / np.linalg.norm(p)) * p - g * np.array(down)
    )


def force_by_parts(p, m, k, l0, g):
    angle, tension = np.arctan2(p[0], -p[1]), k * (np.hypot(*p) - l0)
    return [-tension * np.sin(angle) / m, tension * np.cos(angle) / m - g]


CASES = {
    "stepping.force": Case(
        [force(), force_by_parts],
        [(force(free=0), "free length"), (force(down=1), "both parts")],
    ),
    "stepping.growth": Case(
        [1 + omega**2 * dt**2, AFTER / BEFORE],
        [(AFTER, "Divide by the energy"), (BEFORE / AFTER, "upside down")],
    ),
    "stepping.handover": Case(
        [lambda v, a, dt: v - a * dt / 2, lambda v, a, dt: (v * dt + a * dt**2 / 2) / dt - a * dt],
        [
            (lambda v, a, dt: v + a * dt / 2, "a whole kick comes before"),
            (lambda v, a, dt: v - a * dt, "classmate's start"),
        ],
    ),
    "stepping.velocities": Case(
        [
            lambda p, dt: [(p[n + 1] - p[n - 1]) / (2 * dt) for n in range(1, len(p) - 1)],
            lambda p, dt: np.gradient(p, dt, axis=0)[1:-1],
        ],
        [
            (lambda p, dt: (p[2:] - p[:-2]) / dt, "two steps apart"),
            (lambda p, dt: np.diff(p, axis=0)[1:] / dt, "half a step later"),
        ],
    ),
}
