"""Lesson 05: the bungee jump."""

import math
from functools import partial
from typing import Any

import numpy as np

from course_utils import central_difference
from course_utils.checking.judging import (
    Wrong,
    call,
    close,
    judge_function,
    judge_number,
    numbers,
    parts,
    random_cases,
)
from course_utils.checking.registry import exercise
from course_utils.lab import JUMP

from .lab_models import jumper_of
from .shared import (
    FIRST_ORDER_START,
    GRAVITY_UP,
    NO_FREE_LENGTH,
    NOT_DIVIDED,
    SPRING_REVERSED,
    positions,
)


def _acceleration(*case: float, slip: str = "") -> np.ndarray:
    """The jumper's acceleration, or what it becomes with the named slip."""
    x, y, vx, vy, m, k, l0, c, g = case
    length = math.hypot(x, y)
    taut = -y > l0 if slip == "depth" else length > l0
    tension = k * (length - l0 * (slip != "free")) * (taut or slip in ("pushes", "no switch"))
    if slip == "reversed":
        tension = -tension
    damping = -c * np.array([0, vy])
    if slip in DAMPING_SLIPS:
        along = (x * vx + y * vy) / length**2 * np.array([x, y])
        damping = {
            "adds": -damping,
            "none": 0 * damping,
            "both ways": -c * np.array([vx, vy]),
            "cord": -c * along,
            "always up": abs(damping),
            "undivided": m * damping,
        }[slip]
    force = damping * (taut or slip in ("slack", "no switch")) - tension / length * np.array([x, y])
    return force / m + [0, g if slip == "gravity" else -g]


DAMPING_SLIPS = {
    "adds": "Your damping pushes along the velocity, so it adds energy.",
    "none": "There is no damping while the cord is taut.",
    "both ways": "The question's damping is vertical only, but yours acts on vx too.",
    "cord": "You damp along the cord. That is good physics, and we try it later; but the question "
    "prescribes a vertical force.",
    "always up": "Your damping always points up, so on the way up it adds energy.",
    "undivided": "The damping is a force, so it too must be divided by the mass.",
}
SLIPS = DAMPING_SLIPS | {
    "pushes": "Your cord has a spring force while it is slack. A cord cannot push.",
    "slack": "Your damping acts while the cord is slack, when the jumper should be in free fall.",
    "no switch": "Your equations never switch: while it is slack, the cord exerts no force at all.",
    "depth": "The cord is taut when its length passes l0, which is not quite when the depth does.",
    "gravity": GRAVITY_UP + " Here y points up.",
    "free": NO_FREE_LENGTH,
    "reversed": SPRING_REVERSED,
}


@exercise(
    "bungee.acceleration",
    "Find the distance from the anchor first. It decides which free-body diagram applies.",
    "Slack, there is only the weight. Taut, it is the elastic pendulum with one force more.",
    "That force is −c·vy, in the y direction. It belongs inside the `if`, and is divided by m.",
)
def acceleration(answer: Any) -> str:
    cases = random_cases(
        x=(-15, 15),
        y=(-25, 5),
        vx=(-9, 9),
        vy=(-20, 20),
        m=(40, 110),
        k=(15, 90),
        l0=(8, 22),
        c=(2, 30),
        g=(3, 15),
    )
    # Just either side of the switch, and taut though not deep.
    cases += [cases[0] | {"x": 6.0, "y": -8.0, "l0": l0} for l0 in (9.99, 10.01)]
    mistakes: dict = {message: partial(_acceleration, slip=slip) for slip, message in SLIPS.items()}
    mistakes[NOT_DIVIDED] = lambda *case: case[4] * _acceleration(*case)
    mistakes["Use the g that is passed in, not 9.81."] = lambda *case: _acceleration(
        *case[:8], 9.81
    )
    usage = "jump_acceleration(x, y, vx, vy, m, k, l0, c, g)"
    advice = "Try one slack state and one taut state by hand."
    judge_function(answer, usage, cases, _acceleration, mistakes, advice, names=["ax", "ay"])
    return "Slack and taut are both right, and so is the switch between them."


@exercise(
    "bungee.loop",
    "Begin with your loop from Q4. The one new need is a velocity, to pass to `jump_acceleration`.",
    "At step n you know path[n] and path[n − 1], but not yet path[n + 1]. What velocity do "
    "the two that you know suggest?",
    "The backward difference is (path[n] − path[n − 1]) / dt. For the very first step, use v0.",
)
def loop(answer: Any) -> str:
    # Any sound way of differencing the velocity passes, so we compare motions and not steps.
    usage, dt, steps = "jump_path(p0, v0, m, k, l0, c, g, dt, steps)", 0.001, 4000
    p0, v0 = np.array([3.0, -1.0]), np.array([-1.0, 2.0])
    for body in random_cases(m=(40, 60), k=(500, 700), l0=(4, 5), c=(35, 45), g=(10.5, 13))[:2]:
        path = positions(call(answer, usage, p0, v0, *body.values(), dt, steps), steps, p0)
        truth = jumper_of(body).simulate([*p0, *v0], dt * np.arange(steps + 1)).y[:2].T
        if abs(path[1] - p0 - v0 * dt).max() < 1e-12:
            raise Wrong(FIRST_ORDER_START)
        if abs(path - truth).max() > 0.03:
            raise Wrong(_diagnose(path, v0, list(body.values()), dt))
        if not close(path[1] - p0 - v0 * dt, truth[1] - p0 - v0 * dt, 1e-3):
            raise Wrong("The first step should add ½ a dt². Yours is a first-order start.")
    return "Your loop follows a jumper through fall, stretch and rebound."


def _diagnose(path: np.ndarray, v0: np.ndarray, body: list[float], dt: float) -> str:
    def distance(slip: str) -> float:
        def accelerate(t: float, p: np.ndarray, v: np.ndarray) -> np.ndarray:
            return _acceleration(*p, *v, *body, slip=slip)

        run = central_difference(accelerate, (0, dt * (len(path) - 1)), path[0], v0, 2 * dt)
        return abs(run.y[:2].T - path[::2]).max() / abs(run.y[:2]).max()

    distances = {slip: distance(slip) for slip in SLIPS if slip != "undivided"}
    nearest = min(distances, key=distances.__getitem__)
    if distances[nearest] < 0.01:
        return (
            SLIPS[nearest]
            + " If your acceleration passes its check, look at the velocity that you give it."
        )
    return (
        "Your path parts from the true one. Is the velocity worked out afresh at every step, "
        "and divided by dt? Are the parameters the ones that were passed in?"
    )


def _extremes(n: dict[str, float]) -> dict[str, float]:
    jumper = jumper_of(n)
    run = jumper.simulate([n["x0"], 0, 0, 0], np.linspace(0, 60, 6001), rtol=1e-7)
    ax, ay = jumper.acceleration(run.y)
    assert run.y_events
    first_taut = run.y_events[-1][:1, 2:]
    return {
        "depth": -run.y[1].min(),
        "reach": -run.y[0].min(),
        "speed": np.hypot(*run.y[2:]).max(),
        "speed when taut": np.linalg.norm(first_taut),
        "acceleration": np.hypot(ax, ay).max(),
        "felt": np.hypot(ax, ay + n["g"]).max(),
    }


@exercise(
    "bungee.extremes",
    "`x`, `y`, `speed` and `acceleration` are arrays, with `.min()` and `.max()` methods.",
    "The ground must lie below the lowest y. The cliff is on the side where x is negative. "
    "Give both as positive distances from the anchor.",
    **JUMP,
)
def extremes(answer: Any, **n: float) -> str:
    depth, reach, speed, peak = parts(answer, "ground", "cliff", "top_speed", "top_acceleration")
    right = _extremes(n)
    mistakes = {
        "Give the ground's distance as a positive number.": -right["depth"],
        "That is the cord's stretch. The free length comes on top of it.": right["depth"] - n["l0"],
        "That is where the jumper ends up hanging. She goes lower first.": n["l0"]
        + n["m"] * n["g"] / n["k"],
    }
    judge_number(
        depth,
        right["depth"],
        mistakes,
        "The ground is not right: find the lowest y.",
        what="The ground",
    )
    mistakes = {
        "Give the cliff's distance as a positive number.": -right["reach"],
        "That is the side that she starts on. The cliff is on the other.": n["x0"],
    }
    advice = "The ground is right, but the cliff is not. Look at the whole minute."
    judge_number(reach, right["reach"], mistakes, advice, rtol=5e-3, what="The cliff")
    mistakes = {
        "That is her speed as the cord tightens. Does she slow at once?": right["speed when taut"]
    }
    judge_number(
        speed,
        right["speed"],
        mistakes,
        "The distances are right, but the top speed is not.",
        what="The top speed",
    )
    mistakes = {
        "That is the cord's share alone. The acceleration includes gravity's.": right["felt"],
        "Give the acceleration in m/s², not in g.": right["acceleration"] / n["g"],
    }
    advice = "All is right but the top acceleration."
    judge_number(
        peak, right["acceleration"], mistakes, advice, rtol=5e-3, what="The top acceleration"
    )
    return "These are the least distances for a point. A person needs a margin on top."


@exercise(
    "bungee.felt",
    "What should the meter read in free fall, where a = (0, −g)? And hanging at rest?",
    "You feel the forces that touch you, and gravity is not one of them. Take gravity's part, "
    "the vector (0, −g), away from the acceleration before you find its size.",
)
def felt(answer: Any) -> str:
    mistakes = {
        "It still reads 1 in free fall.": lambda ax, ay, g: math.hypot(ax, ay) / g,
        "It reads 2 in free fall. Gravity's part is (0, −g).": lambda ax, ay, g: (
            math.hypot(ax, ay - g) / g
        ),
        "Accelerations add as vectors, not as sizes.": lambda ax, ay, g: math.hypot(ax, ay) / g + 1,
        "That is in m/s². Give it in units of g.": lambda ax, ay, g: math.hypot(ax, ay + g),
    }
    cases = random_cases(ax=(-9, 9), ay=(-12, 20), g=(3, 15))
    advice = "It should read 0 in free fall, and 1 at rest."
    judge_function(
        answer,
        "felt_g(ax, ay, g)",
        cases,
        lambda ax, ay, g: math.hypot(ax, ay + g) / g,
        mistakes,
        advice,
    )
    return "That is what the harness does to her, and what a phone in her pocket would record."


@exercise(
    "bungee.design",
    "Two jumpers matter. Which goes deepest, and which is stopped hardest?",
    "For a first guess ignore the damping: at the bottom, mg·depth = ½k(depth − l0)².",
    "Take the shortest cord allowed. Find the k that just stops the heaviest jumper in time, "
    "then try the lightest on it in the explorer.",
)
def design(answer: Any) -> str:
    k, l0 = numbers(parts(answer, "k", "l0"), "Your answer", (2,)).tolist()
    if not (15 <= l0 < 65 and 1 <= k <= 1000):
        raise Wrong("The free length must be from 15 to 65 m, and k from 1 to 1000 N/m.")
    light, heavy = (_extremes(JUMP | {"m": m, "k": k, "l0": l0}) for m in (50, 100))
    depth, load = heavy["depth"], light["felt"] / JUMP["g"]
    if depth > 65:
        raise Wrong(f"The 100 kg jumper falls {depth:.1f} m, and only 65 m is allowed.")
    if load > 3.2:
        raise Wrong(f"The 50 kg jumper feels {load:.2f} g, and the limit is 3.2 g.")
    return f"The heaviest falls {depth:.1f} m, and the lightest feels {load:.2f} g."
