import numpy as np

from . import Case, solution

acceleration = solution("05 q7-acceleration", "jump_acceleration")
loop = solution("05 q7-acceleration q7-loop", "jump_path")
felt = solution("05 felt", "felt_g")


def without_an_if(x, y, vx, vy, m, k, l0, c, g):
    r = np.hypot(x, y)
    return (r > l0) * (k * (l0 / r - 1) * np.array([x, y]) - [0, c * vy]) / m - [0, g]


CASES = {
    "bungee.acceleration": Case(
        [acceleration(), without_an_if],
        [
            (acceleration("- c * vy", "+ c * vy"), "damping force has the wrong sign"),
            (acceleration("0.0, -g", "0.0, -g - c * vy / m"), "acts while the cord is slack"),
            (acceleration("r <= l0", "False"), "never switch"),
            (
                acceleration("0.0, -g", "k * (l0 - r) * x / r / m, k * (l0 - r) * y / r / m - g"),
                "spring force while",
            ),
            (acceleration("r <= l0", "-y <= l0"), "depth"),
            (acceleration("(r - l0)", "r"), "free length"),
            (acceleration("-g", "g", "- g", "+ g"), "gravity term has the wrong sign"),
        ],
    ),
    "bungee.loop": Case(
        [loop(), loop(" + a * dt / 2", "")],
        [
            (loop(" + a * dt**2 / 2", ""), "first-order start"),
            (loop("(path[n] - path[n - 1]) / dt", "(path[n - 1] - path[n]) / dt"), "adds energy"),
            (loop(") / dt + a * dt / 2", ")"), "damping has no effect"),
            (loop("- c * vy", "- c * vy * 2"), "damping is twice"),
        ],
    ),
    "bungee.extremes": Case(
        [(86.44098, 1.95945, 24.07119, 12.46676), (86.4, 1.96, 24.1, 12.5)],
        [
            ((66.44, 1.96, 24.07, 12.47), "free length"),
            ((86.44, 2, 24.07, 12.47), "side that she starts on"),
            ((86.44, 1.96, 19.76, 12.47), "as the cord tightens"),
            ((86.44, 1.96, 24.07, 22.28), "cord's share"),
        ],
    ),
    "bungee.felt": Case(
        [felt(), lambda ax, ay, g: np.linalg.norm([ax / g, ay / g + 1])],
        [(felt("ay + g", "ay"), "1 in free fall"), (felt("ay + g", "ay - g"), "2 in free fall")],
    ),
    "bungee.design": Case(
        [solution("05 design", "(design_k, design_l0)")(), (56, 16.5)],
        [
            ((30, 15), "100 kg jumper falls"),
            ((90, 20), "50 kg jumper feels"),
            ((50, 5), "free length"),
        ],
    ),
}
