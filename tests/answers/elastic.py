import numpy as np

from course_utils import lab_numbers

from . import Case, solution

LAB = lab_numbers().pendulum
polar = solution("02 q1-polar", "polar_acceleration")
cartesian = solution("02 q1-cartesian", "acceleration")
bounce = solution("02 q2-bounce", "bounce", **LAB)
swing = solution("02 q2-bounce q2-swing", "swing", **LAB)
constants = solution("02 constants", "constants")


def by_angle(x, y, m, k, l0, g):
    theta, tension = np.arctan2(x, -y), k * (np.hypot(x, y) - l0)
    return np.array([-tension * np.sin(theta), tension * np.cos(theta) - m * g]) / m


CASES = {
    "elastic.polar": Case(
        [polar(), polar("return r_ddot, theta_ddot", "return np.array([[r_ddot], [theta_ddot]])")],
        [
            (polar("+ g * np.cos", "- g * np.cos"), "along the spring has the wrong sign"),
            (polar("(r - l0)", "r"), "free length"),
            (polar(" + 2 * r_dot * theta_dot", ""), "Coriolis"),
            (polar("2 * r_dot", "r_dot"), "Coriolis term is half"),
            (polar("r * theta_dot**2 + ", ""), "centripetal"),
            (polar("(theta)", "(np.radians(theta))"), "degrees"),
            (polar(") / r", ")"), "Divide it by r"),
            (polar("np.sin(theta)", "theta"), "small angles"),
        ],
    ),
    "elastic.acceleration": Case(
        [cartesian(), by_angle],
        [
            (cartesian("- g", "+ g"), "gravity term has the wrong sign"),
            (cartesian("(length - l0)", "length"), "free length"),
            (cartesian("(length - l0)", "max(length - l0, 0)"), "cord"),
            (cartesian("-tension / m * y", "tension / m * y"), "negative already"),
            (cartesian(" / length", ""), "unit vector"),
            (cartesian(" / m", ""), "`m` is left out"),
        ],
    ),
    "elastic.bounce": Case(
        [
            bounce(),
            (14.1421356, 20.04905, 1.9509628, 0.0036244),
            (14.14, 20.05, -1.951, 0.00362 + np.pi),
        ],
        [
            (bounce("np.sqrt(k / m)", "k / m"), "square root"),
            (bounce("l0 + m * g / k", "l0"), "weight stretches"),
            (bounce("l0 + m", "l0 - m"), "wrong sign"),
            (bounce("np.arctan2(", "180 / np.pi * np.arctan2("), "degrees"),
        ],
    ),
    "elastic.swing": Case(
        [
            swing(),
            swing("g / rest", "g / l0"),
            swing("g / rest", "g / r0"),
            (0.6994998, 0, 0.0520036, 0.2784885),
        ],
        [
            (swing("g / rest", "rest / g"), "upside down"),
            (swing("np.hypot(theta0, theta_dot0 / omega_theta)", "theta0"), "starting velocity"),
            (swing("np.arctan2(", "-np.arctan2("), "wrong sign"),
            (swing("np.hypot(theta0", "180 / np.pi * np.hypot(theta0"), "degrees"),
        ],
    ),
    "elastic.constants": Case(
        [constants(), constants("amplitude, phase, 2", "amplitude, phase % (2 * np.pi), 2")],
        [
            (
                constants("arctan2(u_dot0 / omega, u0 - C)", "arctan(u_dot0 / omega / (u0 - C))"),
                "quadrant",
            ),
            (constants("2 * np.pi / omega", "omega / 2 / np.pi"), "upside down"),
        ],
    ),
}
