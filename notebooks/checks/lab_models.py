"""The models that a set of the lab's numbers describes (lessons 02 to 05)."""

import math

from course_utils import Bungee, ElasticPendulum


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
