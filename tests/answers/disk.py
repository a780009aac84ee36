import numpy as np
import sympy as sp

from . import Case, solution

velocity = solution("11 rolling", "centre_velocity")
accelerations = solution("11 accelerations", "disk_accelerations")
energy = solution("11 energy", "disk_energy")
spin = solution("12 spin", "steady_spin")
critical = solution("12 critical", "critical_speed")
friction = solution("12 friction", "friction_needed")


def with_the_constraint_in_the_lagrangian():
    q, u = sp.Matrix(sp.symbols("q:3")), sp.Matrix(sp.symbols("u:3"))
    r, g = sp.symbols("r g")
    kinetic = (
        r**2
        * (6 * (u[2] - u[0] * sp.sin(q[1])) ** 2 + 5 * u[1] ** 2 + (u[0] * sp.cos(q[1])) ** 2)
        / 8
    )
    lagrangian = sp.Matrix([kinetic - g * r * sp.cos(q[1])])
    momenta = lagrangian.jacobian(u).T
    solved = momenta.jacobian(u).LUsolve(lagrangian.jacobian(q).T - momenta.jacobian(q) * u)
    return sp.lambdify([q[1], *u, r, g], solved)


CASES = {
    "disk.rolling": Case(
        [
            velocity(),
            velocity("(phi_dot * np.sin(theta) - psi_dot)", "-(psi_dot - np.sin(theta) * phi_dot)"),
        ],
        [
            (velocity("phi_dot * np.sin(theta) ", ""), "more than ψ̇"),
            (velocity(" * np.cos(theta)", ""), "not level"),
        ],
    ),
    "disk.accelerations": Case(
        [
            accelerations(),
            accelerations("phi_ddot * sin", "2 * theta_dot * psi_dot * np.tan(theta)"),
        ],
        [
            (with_the_constraint_in_the_lagrangian(), "constraint into the Lagrangian"),
            (accelerations("4 * g", "-4 * g"), "gravity term has the wrong sign"),
            (accelerations("5 / 3", "3 / 5"), "turning term of the spin"),
        ],
    ),
    "disk.energy": Case(
        [
            energy(),
            energy("travelling + turning", "m * r**2 * (6 * w1**2 + 5 * w2**2 + w3**2) / 8"),
        ],
        [
            (energy("travelling + ", ""), "energy of travel is missing"),
            (energy("turning + m", "m"), "energy of turning is missing"),
            (energy("+ m * g", "- m * g"), "wrong sign"),
        ],
    ),
    "disk.witness": Case(
        [(0, 0, 1, 10), [0.4, 3, -1, 0]],
        [((0.3, 2, 0, 10), "left at zero"), ((0.3, 0, 1, 0), "only topples")],
    ),
    "circle.spin": Case(
        [spin(), spin("np.tan(theta)", "np.sin(theta) / np.cos(theta)")],
        [(spin("np.tan", "np.sin"), "tangent"), (spin("+ 5", "- 5"), "wrong sign")],
    ),
    "circle.critical": Case(
        [critical(), lambda r, g, ratio: r * np.sqrt(g / r / (2 + 2 * ratio))],
        [
            (critical("g * r", "g / r"), "spin rate"),
            (critical("+ inertia_ratio", "+ 0.5"), "uniform disk only"),
        ],
    ),
    "circle.topple": Case([0.20718, 0.207], [(0.18008, "from rest"), (0.0081, "λ²")]),
    "circle.friction": Case(
        [friction(), lambda force, m, g: np.linalg.norm(force[:2] / force[2])],
        [
            (friction("/ force[2]", "/ (m * g)"), "not always the weight"),
            (friction("force[1]", "0"), "y part"),
        ],
    ),
}
