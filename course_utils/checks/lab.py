"""The lab's standard numbers (lessons 02 to 05), and the models that a set of them describes."""

import math

from ..models.bungee import Bungee
from ..models.elastic_pendulum import ElasticPendulum

PENDULUM = {
    "m": 0.1,
    "k": 20.0,
    "l0": 20.0,
    "g": 9.81,
    "r0": 22.0,
    "r_dot0": 0.1,
    "theta0": 0.05,
    "theta_dot0": 0.01,
}
JUMP = {"m": 60.0, "k": 20.0, "l0": 20.0, "c": 5.0, "g": 9.81, "x0": 2.0}


def pendulum_of(n: dict[str, float]) -> ElasticPendulum:
    return ElasticPendulum(mass=n["m"], stiffness=n["k"], free_length=n["l0"], g=n["g"])


def start_of(n: dict[str, float]) -> list[float]:
    sin, cos = math.sin(n["theta0"]), math.cos(n["theta0"])
    r, out, across = n["r0"], n["r_dot0"], n["r0"] * n["theta_dot0"]
    return [r * sin, -r * cos, out * sin + across * cos, across * sin - out * cos]


def frequencies_of(n: dict[str, float]) -> tuple[float, float]:
    """Of the bounce and of the swing, in rad/s."""
    return math.sqrt(n["k"] / n["m"]), math.sqrt(n["g"] / pendulum_of(n).equilibrium_length)


def jumper_of(n: dict[str, float]) -> Bungee:
    return Bungee(mass=n["m"], stiffness=n["k"], free_length=n["l0"], damping=n["c"], g=n["g"])
