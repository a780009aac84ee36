"""The diagram of lesson 06."""

import numpy as np
from matplotlib.patches import Rectangle
from sketch import GREY, Sketch, towards

DOWN = -np.pi / 2


def bench() -> None:
    s = Sketch((-1.3, 11.6), (-4.3, 0.5), scale=0.56)
    for middle in (0, 4, 8.6):
        s.wall((middle + 0.8, 0), (middle - 0.8, 0))

    bob = 3 * towards(DOWN + 0.3)
    s.guide((0, 0), (0, -3.1))
    s.line((0, 0), bob)
    s.mass(bob, 0.2)
    s.text(bob / 2 + (0.35, 0.1), "$l$")
    s.force(bob, (0, -0.85), "$mg$")

    s.spring((4, 0), (4, -2.1))
    s.mass((4, -2.3), 0.25)
    s.text((4.5, -1), "$k$")
    s.text((4.65, -2.3), "$m$")
    s.guide((4, -2.6), (4, -3.6))
    s.axes.add_patch(Rectangle((3.6, -3.9), 0.8, 0.3, color=GREY))
    s.text((5.2, -3.75), "sensor")

    pivot = np.array([8.6, 0])
    for angle, hanging in ((0, True), (0.7, False)):
        end = pivot + 3 * towards(DOWN + angle)
        s.line(pivot, end, width=3 if hanging else 1.2, color="black" if hanging else GREY)
        s.mass(end, 0.28, fill=hanging)
    s.angle(pivot, 1.6, DOWN, DOWN + 0.66, r"$\theta$")
    s.mass((6.7, -3), 0.12, "black")
    s.arrow((6.9, -3), (1.1, 0), "$v$", nudge=(-0.5, 0.35))
    s.save("bench")


if __name__ == "__main__":
    bench()
