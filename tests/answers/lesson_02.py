import numpy as np
import sympy as sp
from sympy.physics.mechanics import dynamicsymbols

from . import Case

t = dynamicsymbols._t
r, theta = dynamicsymbols("r theta")
e_r, e_theta = sp.Matrix([sp.sin(theta), -sp.cos(theta)]), sp.Matrix([sp.cos(theta), sp.sin(theta)])
a = (r * e_r).diff(t, 2)
WEIGHT, TENSION = "weight: m*g along down at G\n", "tension: k*(r - l0) along -e_r at G\n"
RESOLVED = "weight: m*g*cos(theta) along e_r at G\nweight: m*g*sin(theta) along -e_theta at G\n"


def components(centripetal=-1, coriolis=2):
    return (
        r.diff(t, 2) + centripetal * r * theta.diff(t) ** 2,
        r * theta.diff(t, 2) + coriolis * r.diff(t) * theta.diff(t),
    )


def state(along=1, across=1):
    def to_cartesian(r, theta, r_dot, theta_dot):
        s, c, out, sideways = np.sin(theta), np.cos(theta), along * r_dot, across * r * theta_dot
        return r * s, -r * c, out * s + sideways * c, sideways * s - out * c

    return to_cartesian


def state_by_complex_numbers(r, theta, r_dot, theta_dot):
    out = -1j * np.exp(1j * theta)
    return np.array([r * out, (r_dot + 1j * r * theta_dot) * out]).view(float)


def energy(free=1, up=1):
    return lambda x, y, u, v, m, k, l0, g: (
        m * (u**2 + v**2) / 2 + k * (np.hypot(x, y) - free * l0) ** 2 / 2 + up * m * g * y
    )


def energy_by_vectors(x, y, u, v, m, k, l0, g):
    return 0.5 * (m * np.dot([u, v], [u, v]) + k * (l0 - np.linalg.norm([x, y])) ** 2) + m * g * y


CASES = {
    "elastic.components": Case(
        [components(), (a.dot(e_r), a.dot(e_theta))],
        [
            (components(coriolis=1), "Coriolis term is half"),
            (components(centripetal=1), "centripetal term has the wrong sign"),
        ],
    ),
    "elastic.diagram": Case(
        [WEIGHT + TENSION, RESOLVED + "spring: k*(l0 - r) along e_r at G"],
        [
            (WEIGHT, "tension is missing"),
            (WEIGHT + TENSION.replace("-e_r", "e_r"), "wrong way"),
            (WEIGHT + TENSION.replace("(r - l0)", "r"), "does not have the size"),
            (WEIGHT + TENSION + "centrifugal: m*r*theta_dot**2 along e_r at G", "not a force"),
        ],
    ),
    "elastic.state": Case(
        [state(), state_by_complex_numbers],
        [(state(across=0), "across the spring"), (state(along=-1), "wrong sign")],
    ),
    "elastic.energy": Case(
        [energy(), energy_by_vectors],
        [(energy(free=0), "free length"), (energy(up=-1), "wrong sign")],
    ),
}
