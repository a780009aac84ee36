"""Lesson 02's diagrams of the turning unit vectors, and of amplitude and phase."""

import numpy as np
from sketch import BLUE, GREEN, GREY, RED, Sketch, towards


def turning_directions() -> None:
    s = Sketch((-0.9, 6.0), (-3.3, 2.9), scale=0.55)
    origin, size, angle, turn = np.zeros(2), 3.0, 0.5, 0.3
    s.guide(origin, (0, -3))
    s.angle(origin, 1.1, -np.pi / 2, angle - np.pi / 2, "")
    s.text(1.5 * towards(angle / 2 - np.pi / 2), r"$\theta$")
    for way, name, name_at, change, change_at in [
        (
            angle - np.pi / 2,
            r"$\mathbf{e}_r$",
            (-0.5, 0),
            r"$\Delta\theta\;\mathbf{e}_\theta$",
            (0.8, -0.4),
        ),
        (angle, r"$\mathbf{e}_\theta$", (0.1, -0.5), r"$-\Delta\theta\;\mathbf{e}_r$", (1.4, -0.2)),
    ]:
        before, after = size * towards(way), size * towards(way + turn)
        s.arrow(origin, before, name, GREEN, nudge=name_at, width=2)
        s.arrow(origin, after, color=GREY)
        s.arrow(before, after - before, change, RED, nudge=change_at, width=2)
        s.text(2.15 * towards(way + turn / 2), r"$\Delta\theta$", size=12)
    s.save("turning_directions")


def amplitude_and_phase() -> None:
    s = Sketch((-1.0, 5.2), (-0.9, 2.5), scale=0.6)
    origin, tip = np.zeros(2), 3.5 * towards(0.6)
    s.line((-0.8, 0), (3.8, 0), color=GREY, width=1)
    s.line((0, -0.7), (0, 2.3), color=GREY, width=1)
    s.arrow(origin, tip, color=BLUE, width=2.2)
    s.text(tip / 2 + (-0.2, 0.35), "$A$", BLUE)
    s.guide(tip, (tip[0], 0))
    s.angle(origin, 1.2, 0, 0.6, r"$\phi$")
    s.text((tip[0] / 2, -0.4), "$u_0 - C$")
    s.text((tip[0] + 0.75, tip[1] / 2), r"$\dot u_0/\omega$")
    s.save("amplitude_and_phase")


if __name__ == "__main__":
    turning_directions()
    amplitude_and_phase()
