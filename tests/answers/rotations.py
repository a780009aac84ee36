import numpy as np
from scipy.linalg import expm

from . import Case, solution


def cross_matrix(n):
    return np.cross(np.eye(3), n)


TURNS = {
    f"R{n}": lambda a, e=e: expm(a * cross_matrix(e)) for n, e in zip("xyz", np.eye(3), strict=True)
}
about = solution("08 axis-angle", "about", cross_matrix=cross_matrix)
euler = solution("08 euler", "euler", **TURNS)
omega = solution("08 rates", "angular_velocity", **TURNS)
inertia = solution("08 inertia", "turned_inertia")

CASES = {
    "rotation.axis_angle": Case(
        [about(), lambda n, a: expm(a * cross_matrix(n / np.linalg.norm(n)))],
        [
            (about("+ np.sin", "- np.sin"), "transpose"),
            (about(" / np.linalg.norm(axis)", ""), "unit vector"),
        ],
    ),
    "rotation.euler": Case(
        [euler(), euler("Rz(phi) @ Ry(theta) @ Rx(psi)", "(Rx(-psi) @ Ry(-theta) @ Rz(-phi)).T")],
        [
            (euler("Rz(phi) @ Ry(theta) @ Rx(psi)", "Rx(psi) @ Ry(theta) @ Rz(phi)"), "fixed"),
            (euler("@", "*"), "entry by entry"),
        ],
    ),
    "rotation.rates": Case(
        [omega(), omega("Ry(theta) @ x", "Ry(theta) @ Rx(psi) @ x")],
        [
            (omega("Rz(phi) @ ", "", "Ry(theta) @ ", ""), "have been turned"),
            (lambda a, r: euler()(*a).T @ omega()(a, r), "body's axes"),
        ],
    ),
    "rotation.inertia": Case(
        [inertia(), inertia("R.T", "np.linalg.inv(R)")],
        [
            (inertia("R @ inertia @ R.T", "R.T @ inertia @ R"), "opposite way"),
            (inertia(" @ R.T", ""), "twice"),
        ],
    ),
}
