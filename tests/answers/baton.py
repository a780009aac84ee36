import numpy as np

from . import Case, solution

equations = solution("01 equations right-side", "(mass, rhs)")
centre = solution("01 centre", "centre_of_mass")
mended = solution("01 misprint", "mended")
mass, rhs = equations()
MISPRINT = ("c],  # the y", "-c],  # the y")
SHUFFLE = np.diag([2, -1, 0.5, 3, 1, -7])[[3, 1, 5, 0, 2, 4]]


def shuffled(mass, rhs):
    return lambda *a: SHUFFLE @ mass(*a), lambda *a: (SHUFFLE @ rhs(*a))[:, None]


CASES = {
    "baton.equations": Case(
        [
            (mass, rhs),
            shuffled(mass, rhs),
            (lambda *a: np.eye(6), lambda *a: np.linalg.solve(mass(*a), rhs(*a))),
        ],
        [
            (equations(*MISPRINT), "y equation, the θ̈ term has the wrong sign"),
            (shuffled(*equations(*MISPRINT)), "misprint"),
            ((mass, lambda *a: rhs(*a[:-1], -a[-1])), "`g` comes in with the wrong sign"),
            ((mass, lambda *a: rhs(*a[:-1], 9.81)), "typed 9.81"),
            (equations("m2 * length", "m2 * 1"), "`length` is left out"),
            (equations("m2 * length", "m1 * length"), "swapped"),
            (
                equations("x_dot, c * theta", "x_dot, -c * theta"),
                "spin term of the x equation has the wrong sign",
            ),
            (equations("s * theta_dot**2 -", "-"), "spin term of the y equation is missing"),
            (equations("-s, 0,", "s, 0,"), "θ equation entry in column 1"),
            (equations("-c * g", "0"), "In f: The θ equation is zero"),
            (equations("(theta)", "(np.radians(theta))"), "radians"),
            ((lambda *a: np.ones((6, 6)), rhs), "make no difference"),
            ((lambda *a: np.eye(3), rhs), "shape (6, 6)"),
        ],
    ),
    "baton.centre": Case(
        [centre(), centre("m2 / (m1 + m2)", "(1 - m1 / (m1 + m2))")],
        [(centre("= m2 / (m1 + m2)", "= 0.5"), "middle"), (centre("= m2 /", "= m1 /"), "swapped")],
    ),
    "baton.spin_up": Case(
        [solution("01 spin-up", "spin_up")(), 0.2], [(0.1, "one end"), (0.6, "uniform rod")]
    ),
    "baton.torque": Case(
        [mended(), mended("np.linalg.solve(left, right)", "list(np.linalg.inv(left) @ right)")],
        [
            (mended("total, arm * cos]", "total, -arm * cos]"), "still there"),
            (mended(", arm * cos", ", -arm * cos"), "the entry that was right"),
            (mended("torque - arm", "- arm"), "`torque` is missing"),
        ],
    ),
}
