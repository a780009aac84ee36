from course_utils import lab_numbers

from . import Case, solution

step = solution("04 q5-step", "(dt, duration)", **lab_numbers().pendulum)
richardson = solution("04 q5-richardson", "richardson")
error = solution("04 times", "largest_error")

CASES = {
    "convergence.time_step": Case(
        [step(), (0.011, 18), step("(l0 + m * g / k)", "r0")],
        [(step("min(", "max("), "suits the swing"), (step("2 * max", "max"), "duration is half")],
    ),
    "convergence.richardson": Case(
        [
            richardson(),
            richardson(
                "(medium - fine) / (ratio - 1)",
                "(medium - fine) ** 2 / (coarse - 2 * medium + fine)",
            ),
        ],
        [
            (richardson("(ratio - 1)", "3"), "assumes that the order is 2"),
            (richardson("log2", "log"), "base 2"),
        ],
    ),
    "convergence.points": Case(
        [204, 210.0],
        [(160, "too small"), (1040, "first-order"), (0.00218, "time step"), (320, "too large")],
    ),
    "convergence.times": Case(
        [error(), error("dt * np.arange(len(y))", "np.linspace(0, dt * (len(y) - 1), len(y))")],
        [
            (error("dt * np.arange(len(y))", "np.linspace(0, dt * len(y), len(y))"), "stretched"),
            (error("abs(", "("), "sign is kept"),
        ],
    ),
    "convergence.model_error": Case(
        [(0.061, 0.0038), (0.06, 0.004)],
        [((0.06, 0.51), "scheme's error"), ((0.0038, 0.061), "x first")],
    ),
}
