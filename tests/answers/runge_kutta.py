import numpy as np
from scipy.integrate import solve_ivp

from . import Case, solution

rates = solution("07 rates", "spring_rates")
rk4 = solution("07 rk4", "rk4_step")
momentum = solution("07 momentum", "vertical_momentum")
unmasked = solution("07 impostor", "unmasked")


def tableau(rows, weights):
    def step(f, t, y, dt):
        slopes = [f(t, y)]
        for row in rows:
            slopes.append(f(t + dt * sum(row), y + dt * np.dot(row, slopes)))
        return y + dt * np.dot(weights, slopes)

    return step


def fourth_order(u, v):
    """Kutta's two-parameter family, whose nodes are 0, u, v and 1."""
    common = 6 * u * v - 4 * (u + v) + 3
    a32 = v * (v - u) / (2 * u * (1 - 2 * u))
    a42 = (1 - u) * (u + v - 1 - (2 * v - 1) ** 2) / (2 * u * (v - u) * common)
    a43 = (1 - 2 * u) * (1 - u) * (1 - v) / (v * (v - u) * common)
    b = [
        (2 * v - 1) / (12 * u * (v - u) * (1 - u)),
        (1 - 2 * u) / (12 * v * (v - u) * (1 - v)),
        common / (12 * (1 - u) * (1 - v)),
    ]
    return tableau([[u], [v - a32, a32], [1 - a42 - a43, a42, a43]], [1 - sum(b), *b])


ROOT = 2**0.5
GILL = tableau(
    [[0.5], [(ROOT - 1) / 2, 1 - ROOT / 2], [0, -ROOT / 2, 1 + ROOT / 2]],
    np.array([1, 2 - ROOT, 2 + ROOT, 1]) / 6,
)
FAMILY = [fourth_order(u, v) for u in (0.1, 1 / 3, 0.4, 0.7) for v in (0.2, 0.4557, 2 / 3, 0.9)]

CASES = {
    "spring3d.rates": Case(
        [rates(), rates("np.concatenate([v, a])", "[*v, *a]")],
        [
            (rates("a[2]", "a[1]"), "z that points up"),
            (rates("a[2]", "a"), "all three"),
            (rates("(r - l0)", "r"), "free length"),
        ],
    ),
    "rk4.step": Case(
        [rk4(), GILL, *FAMILY, lambda f, t, y, dt: solve_ivp(f, (t, t + dt), y, "DOP853").y[:, -1]],
        [
            (
                lambda f, t, y, dt: y + dt * (f(t, y) + 2 * f(t, y) + 2 * f(t, y) + f(t, y)) / 6,
                "forward Euler",
            ),
            (
                rk4(" + dt / 2 * slope1", "", " + dt / 2 * slope2", "", " + dt * slope3", ""),
                "first order",
            ),
            (rk4("t + dt / 2,", "t,", "t + dt,", "t,"), "its own t"),
            (rk4("dt / 2 * slope2", "dt / 2 * slope1"), "order is 2.0"),
            (rk4("dt * slope3", "dt * slope2"), "order is 3.0"),
            (rk4("dt / 6", "dt / 4"), "mean slope is 3/2 times"),
        ],
    ),
    "spring3d.momentum": Case(
        [momentum(), lambda s, m: np.cross(s[:3], m * s[3:])[2]],
        [
            (momentum("return m", "return -m"), "wrong sign"),
            (momentum("return m *", "return"), "`m` is left out"),
        ],
    ),
    "rk4.impostor": Case(
        [unmasked(), tableau([], [1])],
        [(rk4(), "Do not mend"), (tableau([[0]], [0.5, 0.5]), "Once is enough")],
    ),
}
