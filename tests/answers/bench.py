import numpy as np

from . import Case, solution

gravity = solution("06 gravity", "gravity")
stiffness = solution("06 stiffness", "stiffness")
launch = solution("06 launch", "launch_speed")
rigid = solution("06 rigid", "rigid_speed")

CASES = {
    "bench.gravity": Case(
        [
            gravity(),
            gravity(
                "g * np.hypot(length_error / length, 2 *",
                "np.hypot(g * length_error / length, 2 * g *",
            ),
        ],
        [
            (gravity("2 * period_error", "period_error"), "counts twice"),
            (gravity("np.hypot", "np.add"), "Add their squares"),
        ],
    ),
    "bench.wide_swing": Case(
        [solution("06 wide-swing", "widest")(), 0.28], [(0.4, "period 1%"), (16.2, "degrees")]
    ),
    "bench.stiffness": Case(
        [stiffness(), lambda period, m, spring: (3 * m + spring) / 3 * (2 * np.pi / period) ** 2],
        [(stiffness("/ 3", "/ 2"), "squared"), (stiffness("/ 3", ""), "3 times")],
    ),
    "bench.launch": Case(
        [launch(), launch("(1 - np.cos(angle))", "2 * np.sin(angle / 2) ** 2")],
        [
            (launch("total / ball", "(total / ball) ** 0.5"), "heat"),
            (launch("total / ball", "(total + ball) / ball"), "already"),
        ],
    ),
    "bench.rigid": Case(
        [rigid(), rigid("(1 - np.cos(angle))", "2 * np.sin(angle / 2) ** 2")],
        [
            (rigid("ball * to_ball", "ball * to_centre"), "lever"),
            (lambda a, b, m, c, d, t, g: launch()(a, b, m, c, g), "point mass"),
        ],
    ),
}
