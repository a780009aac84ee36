"""The diagrams of lessons 00 and 01."""

import numpy as np
from matplotlib.patches import Rectangle
from sketch import BLUE, GREY, RED, Sketch, towards

from course_utils import Baton


def spring() -> None:
    s = Sketch((-0.4, 6.6), (-0.35, 2.1))
    s.wall((0, 1.6), (0, 0))
    s.wall((0, 0), (6.3, 0))
    s.spring((0, 0.45), (4.6, 0.45), coils=9, width=0.18)
    s.axes.add_patch(Rectangle((4.6, 0), 1.1, 1.1, facecolor="#dcecf6", edgecolor=BLUE, lw=2))
    s.text((5.15, 0.55), "$m$")
    s.text((1.6, 0.95), "$k$")
    s.guide((3, 0), (3, 1.9))
    s.text((2.9, 1.6), "at rest", GREY, ha="right")
    s.arrow((3, 1.6), (1.6, 0), "$x$")
    s.force((4.6, 0.92), (-0.9, 0), "$kx$")
    s.save("spring")


def baton() -> None:
    s = Sketch((-0.4, 6.4), (-0.45, 3.6))
    angle = 0.5
    first = np.array([2.0, 1.5])
    second = first + 3.3 * towards(angle)
    s.frame((0, 0))
    s.line(first, second, width=3)
    s.guide(first, first + (2.2, 0))
    s.angle(first, 1.4, 0, angle, r"$\theta$")
    aside = 0.42 * towards(angle + np.pi / 2)
    s.span(first + aside, second + aside, "$L$", 0.55 * aside)
    s.mass(first)
    s.mass(second, color=BLUE, fill=False)
    s.text(first + (-0.3, -0.05), "$m_1$ at $(x, y)$", ha="right", size=15)
    s.text(second + (0.55, 0), "$m_2$")
    s.force(first, (0, -1.1), "$m_1 g$")
    s.force(second, (0, -1.1), "$m_2 g$")
    s.save("baton")


def baton_flight() -> None:
    s = Sketch((-2.5, 32.5), (-2.6, 12), scale=0.2)
    body = Baton(m1=0.1, m2=0.3, length=2.4)
    x, _, y, _, theta, _ = body.simulate(
        [0, -3.5, 2.4, 13, -np.pi / 2, 8], np.linspace(0, 2.7, 361)
    ).y
    first = np.array([x, y]).T
    second = first + body.length * np.array([np.cos(theta), np.sin(theta)]).T
    s.line(*first, color=BLUE, width=1)
    for a, b in zip(first[::15], second[::15], strict=True):
        s.line(a, b)
        s.mass(a, 0.16)
        s.mass(b, 0.24, RED, fill=False)
    s.save("baton_flight")


if __name__ == "__main__":
    spring()
    baton()
    baton_flight()
