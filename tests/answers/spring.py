import numpy as np

from . import Case, solution

period = solution("00 period", "period", m=0.5, k=8)
damped = solution("00 damped", "damped_rates")
energy = solution("00 energy", "energy")

CASES = {
    "spring.period": Case(
        [period(), 1.571, np.array([np.pi / 2])],
        [
            (4, "rad/s"),
            (2 / np.pi, "upside down"),
            (period("m / k", "k / m"), "swapped"),
            (1.58, "more figures"),
            (7, "another case"),
        ],
        {"m": 0.5, "k": 8},
    ),
    "spring.damped": Case(
        [damped(), lambda t, s, m, k, c: np.array([[0, 1], [-k / m, -c / m]]) @ s],
        [
            (damped("- c * v  #", "+ c * v  #"), "damping force has the wrong sign"),
            (damped("-k", "k"), "spring force has the wrong sign"),
            (damped("- c * v  #", "#"), "damping force is missing"),
            (damped("force / m", "force"), "`m` is left out"),
        ],
    ),
    "spring.energy": Case(
        [energy(), lambda x, v, m, k: (m * v * v + k * x * x) / 2],
        [(energy("v**2 +", "v*2 +"), "not squared"), (energy("0.5 *", ""), "twice")],
    ),
}
