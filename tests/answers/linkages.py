import numpy as np

from . import Case, solution

momentum = solution("09 momentum", "angular_momentum")
rate = solution("09 gyroscopic", "momentum_rate")
tip = solution("10 tip", "tip")
holding = solution("10 holding", "holding")
control = solution("10 control", "control")
power = solution("10 power", "motor_power")

CASES = {
    "double.locked": Case(
        [solution("09 locked", "locked")(), 7.353], [(9.81, "spread along"), (14.715, "one link")]
    ),
    "double.momentum": Case(
        [momentum(), momentum("m * np.cross(r, v)", "-np.cross(m * v, r)")],
        [
            (momentum("R @ inertia @ R.T", "inertia"), "body's axes"),
            (momentum("m * np.cross(r, v) + ", ""), "orbit term is missing"),
        ],
    ),
    "double.gyroscopic": Case(
        [rate(), rate("+ np.cross(omega, inertia @ omega)", "- np.cross(omega @ inertia, omega)")],
        [
            (rate("+ np.cross", "+ 0 * np.cross"), "term is missing"),
            (rate("+ np.cross", "- np.cross"), "wrong sign"),
        ],
    ),
    "arm.tip": Case(
        [tip(), tip("np.cumsum(angles)", "np.tri(len(angles)) @ angles")],
        [(tip("np.cumsum", "np.array"), "rod before"), (tip("-length", "length"), "z points up")],
    ),
    "arm.holding": Case(
        [
            holding(),
            holding(
                "-m * g * upper / 2 - m * g * (upper + fore / 2)", "at_elbow - 1.5 * m * g * upper"
            ),
        ],
        [
            (holding("shoulder + elbow", "elbow"), "sum of the two"),
            (holding("* g *", "* -g *"), "wrong sign"),
            (holding("(upper + fore / 2)", "upper"), "whole moment"),
        ],
    ),
    "arm.control": Case(
        [control(), control("+ kp * (target - angles)", "- kp * (angles - target)")],
        [
            (control("- kd", "+ kd"), "damping term has the wrong sign"),
            (control("hold + ", ""), "missing"),
        ],
    ),
    "arm.power": Case(
        [power(), lambda torques, rates: np.sum(torques * rates)],
        [
            (power("@ rates", "@ np.cumsum(rates)"), "pushes back"),
            (power("torques @ rates", "abs(torques) @ abs(rates)"), "signs"),
        ],
    ),
}
