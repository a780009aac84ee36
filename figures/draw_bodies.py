"""The diagrams of lessons 07 to 12, which show things in space."""

from typing import Any

import numpy as np
from matplotlib.patches import Polygon
from scipy.spatial import ConvexHull
from scipy.spatial.transform import Rotation
from sketch import BLUE, GREEN, GREY, Sketch, towards

X, Y, Z = np.eye(3)
PAGE = np.array([[1, 0.5, 0], [0, 0.36, 1]])  # an oblique view: y runs into the page
PALE = "#dcebf5"


def flat(point: Any) -> np.ndarray:
    return PAGE @ point


def turn(axis: np.ndarray, angle: float) -> np.ndarray:
    return Rotation.from_rotvec(axis / np.linalg.norm(axis) * angle).as_matrix()


def world_axes(s: Sketch, origin: Any, size: float = 1.0) -> None:
    for axis, name in zip((X, 1.4 * Y, Z), "xyz", strict=True):
        s.arrow(origin, size * flat(axis), f"${name}$", GREY)


def turning_about(s: Sketch, at: Any, label: str) -> None:
    """A curved arrow round an upright axis."""
    loop = [at + towards(a) * (0.6, 0.17) for a in np.linspace(2, 7.3, 40)]
    s.line(*loop[:-1], width=1.1)
    s.arrow(loop[-4], loop[-1] - loop[-4], width=0.6)
    s.text(np.add(at, (-1, 0)), label)


def block(s: Sketch, centre: np.ndarray, rotation: np.ndarray, edges: Any) -> None:
    eye = np.cross(PAGE[0], PAGE[1])
    for axis in range(3):
        side = np.sign(rotation[:, axis] @ eye)
        square = [np.roll([side, a, b], axis) for a in (-1, 1) for b in (-1, 1)]
        face = np.array([flat(centre + rotation @ (c * edges / 2)) for c in square])
        outline = face[ConvexHull(face, qhull_options="QJ").vertices]
        s.axes.add_patch(Polygon(outline, facecolor=PALE, edgecolor=BLUE, joinstyle="round"))


def spring_in_space() -> None:
    s = Sketch((-1.6, 4.4), (-4.2, 1.5), scale=0.56)
    bob = np.array([1.3, 1.2, -3.0])
    world_axes(s, (0, 0))
    s.spring((0, 0), flat(bob), coils=9)
    s.guide((0, 0), flat(bob * Z), flat(bob * (X + Z)), flat(bob))
    s.text(flat(bob) / 2 + (1.6, 0.25), r"$\mathbf{p} = (x, y, z)$", size=15)
    s.force(flat(bob) + (0.25, 0.15), -0.33 * flat(bob), "")
    s.text(flat(bob) + (1.2, 0.55), r"$k(r - l_0)$", "#D55E00", size=15)
    s.force(flat(bob), (0, -1.1), "$mg$")
    s.mass(flat(bob), 0.2)
    s.save("spring_in_space")


def body_axes() -> None:
    s = Sketch((-4.6, 3.0), (-1.4, 2.2), scale=0.62)
    rotation = turn(Z, 0.1) @ turn(Y, -0.3) @ turn(X, 0.25)
    world_axes(s, (-4.1, -0.7), 1.3)
    block(s, np.zeros(3), rotation, np.array([2.4, 1.8, 0.35]))
    for i, size in enumerate((2.2, 2.5, 1.6)):
        s.arrow((0, 0), size * flat(rotation[:, i]), rf"$\mathbf{{b}}_{i + 1}$", width=2)
    s.save("body_axes")


def double_pendulum() -> None:
    s = Sketch((-2.6, 6.8), (-3.9, 1.5), scale=0.6)
    world_axes(s, (-2.2, -3.6))
    first, slanted = turn(Y, 0.35), np.array([0, 1, 1]) / 2**0.5
    second = first @ turn(slanted, 1.1)
    elbow = 3.2 * first @ X
    s.guide((0, 0), (2.2, 0))
    s.angle(np.zeros(2), 2.0, 0, -0.27, r"$\theta_1$")
    s.guide(flat(elbow), flat(elbow + 2 * first @ X))
    bend = flat(second @ X)
    s.angle(flat(elbow), 1.5, -0.35, np.arctan2(bend[1], bend[0]) + 0.08, r"$\theta_2$")
    for i, (hinge, rotation, axis) in enumerate(
        ((0 * X, first, 1.6 * Y), (elbow, second, first @ slanted)), 1
    ):
        centre = hinge + 1.6 * rotation @ X
        block(s, centre, rotation, np.array([3.0, 0.25, 0.25]))
        s.arrow(flat(hinge - 0.6 * axis), flat(2 * axis), rf"$\mathbf{{a}}_{i}$", GREEN, width=2)
        s.mass(flat(hinge), 0.07, "black")
        s.mass(flat(centre), 0.07)
        s.text(flat(centre) + (-0.5, -0.35), f"$G_{i}$")
        s.force(flat(centre), (0, -1.1), f"$m_{i} g$")
    s.save("double_pendulum")


def robot_arm() -> None:
    s = Sketch((-1.8, 6.6), (-3.5, 1.5), scale=0.6)
    shoulder, upper, fore = np.zeros(2), 3 * towards(-0.3), 3 * towards(-0.85)
    s.wall((-0.9, -2.4), (0.9, -2.4))
    s.line((0, -2.4), shoulder, color=GREY, width=9, solid_capstyle="butt")
    s.guide(shoulder, (0, 1.3))
    turning_about(s, (0, 0.8), r"$\theta_1$")
    s.guide(shoulder, (2.6, 0))
    s.guide(upper, upper * 1.7)
    s.angle(shoulder, 2.3, 0, -0.26, r"$\theta_2$")
    s.angle(upper, 1.8, -0.3, -0.79, r"$\theta_3$")
    for start, along in ((shoulder, upper), (upper, 0.9 * fore)):
        s.line(start, start + along, color=BLUE, width=6)
        s.mass(start, 0.13, "black", fill=False)
        s.force(start + along / 2, (0, -0.85), "$mg$")
    s.frame((5.3, 0.1), 0.7)
    s.axes.texts[-1].set_text("$z$")
    s.save("robot_arm")


def _leaning_disk(s: Sketch, lean: float, heading: float) -> tuple[np.ndarray, np.ndarray]:
    """A disk of radius 1.6 touching the origin. Return its frame and its centre."""
    frame = turn(Z, heading) @ turn(Y, lean)
    centre = 1.6 * frame @ Z
    rim = [
        flat(centre + 1.6 * frame @ (0, np.cos(a), np.sin(a)))
        for a in np.linspace(0, 2 * np.pi, 90)
    ]
    s.axes.add_patch(Polygon(rim, facecolor=PALE, edgecolor=BLUE, lw=2))
    for point, name, nudge in ((centre, "$G$", (-0.38, -0.2)), (0 * X, "$C$", (-0.1, -0.35))):
        s.mass(flat(point), 0.06, "black")
        s.text(flat(point) + nudge, name)
    return frame, centre


def disk_angles() -> None:
    s = Sketch((-4.0, 9.6), (-1.3, 4.0), scale=0.58)
    world_axes(s, (-3.7, -0.5), 0.9)
    frame, centre = _leaning_disk(s, 0.35, -0.55)
    for i, size in enumerate((1.9, 2.4, 2.2)):
        s.arrow(
            flat(centre), size * flat(frame[:, i]), rf"$\mathbf{{e}}_{i + 1}$", GREEN, width=1.8
        )
    s.guide((0, 0), flat(centre))
    spoke = 1.6 * frame @ (0, -np.sin(0.9), np.cos(0.9))
    s.line(flat(centre), flat(centre + spoke), color=BLUE, width=2)
    arc = [flat(centre + 0.9 * frame @ (0, -np.sin(a), np.cos(a))) for a in np.linspace(0, 0.9, 20)]
    s.line(*arc[:-1], width=1.1)
    s.arrow(arc[-4], arc[-1] - arc[-4], width=0.6)
    s.text(arc[10] + (0, 0.3), r"$\psi$")

    above = np.array([4.9, 1.5])
    s.text(above + (0, -2.3), "from above")
    s.guide(above, above + (1.3, 0))
    s.text(above + (1.5, 0), "$x$", GREY)
    s.line(above - 1.4 * towards(2.2), above + 1.4 * towards(2.2), color=BLUE, width=4)
    s.arrow(above, 1.4 * towards(0.63), "axle", GREEN, nudge=(0, 0.3))
    s.angle(above, 0.85, 0, 0.6, r"$\phi$")

    foot = np.array([7.7, 0])
    s.text(foot + (0.3, -0.8), "edge on")
    s.wall(foot + (-0.8, 0), foot + (1.4, 0))
    s.guide(foot, foot + (0, 3))
    s.line(foot, foot + 3.2 * towards(1.2), color=BLUE, width=4)
    s.angle(foot, 2.3, np.pi / 2, 1.25, r"$\theta$")
    s.save("disk_angles")


def disk_forces() -> None:
    s = Sketch((-2.6, 3.8), (-1.1, 3.4), scale=0.62)
    _, centre = _leaning_disk(s, 0.35, -0.55)
    s.force(flat(centre), (0, -1.0), "$mg$", nudge=(0.5, 0.65))
    s.force((0, 0), (0, 0.85), "$N$", nudge=(-0.35, -0.3))
    s.force((0, 0), 1.5 * flat(turn(Z, -0.55) @ X), "friction across", nudge=(1.1, -0.2))
    s.force((0, 0), -1.4 * flat(turn(Z, -0.55) @ Y), "friction along", nudge=(-0.1, -0.3))
    s.save("disk_forces")


def steady_circle() -> None:
    s = Sketch((-3.6, 4.6), (-1.4, 3.0), scale=0.62)
    angles = np.linspace(0, 2 * np.pi, 100)
    s.line(
        *[(1.2 + 3 * np.cos(a), 0.8 * np.sin(a)) for a in angles],
        color=GREY,
        width=1,
        linestyle="--",
    )
    foot, up = np.array([-1.8, 0]), towards(1.2)
    rim = [foot + 1.3 * up * (1 + np.sin(a)) + 0.3 * np.cos(a) * towards(0.2) for a in angles]
    s.axes.add_patch(Polygon(rim, facecolor=PALE, edgecolor=BLUE, lw=2))
    s.guide(foot, foot + (0, 2.8))
    s.guide(foot, foot + 3 * up)
    s.angle(foot, 2.7, np.pi / 2, 1.22, "")
    s.text(foot + (-0.3, 2.6), r"$\theta$")
    s.guide((1.2, 0), (1.2, 2.4))
    turning_about(s, (1.2, 2.0), r"$\dot\phi$")
    s.mass(foot + 1.3 * up, 0.06, "black")
    s.force(foot + 1.3 * up, (0, -0.8), "$mg$", nudge=(0.65, 0.6))
    s.force(foot, (1.3, 0), "friction", nudge=(0.65, 0))
    s.force(foot + (0, -1), (0, 1), "$N$", nudge=(-0.35, -0.7))
    s.save("steady_circle")


if __name__ == "__main__":
    for draw in (
        spring_in_space,
        body_axes,
        double_pendulum,
        robot_arm,
        disk_angles,
        disk_forces,
        steady_circle,
    ):
        draw()
