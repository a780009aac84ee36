"""The diagrams of lessons 02 to 05."""

import numpy as np
from matplotlib.patches import Polygon
from sketch import BLUE, GREEN, GREY, Sketch, towards

DOWN = -np.pi / 2
ANGLE = 0.55
OUT, ACROSS = towards(DOWN + ANGLE), towards(ANGLE)


def elastic_pendulum() -> None:
    s = Sketch((-1.6, 4.2), (-4.1, 1.3), scale=0.62)
    bob = 3.3 * OUT
    s.wall((0, 0), (-1.2, 0))
    s.frame((0, 0), 0.8)
    s.guide((0, 0), (0, -3.6))
    s.spring((0, 0), bob, coils=9)
    s.angle(np.zeros(2), 2.2, DOWN, DOWN + ANGLE - 0.08, r"$\theta$")
    s.text(bob / 2 + 1.0 * ACROSS, "length $r$", size=14)
    s.arrow(bob, OUT, r"$\mathbf{e}_r$", GREEN, nudge=(0.35, 0))
    s.arrow(bob, 1.3 * ACROSS, r"$\mathbf{e}_\theta$", GREEN, nudge=(0.35, 0.1))
    s.mass(bob, 0.2)
    s.text(bob + (-0.5, -0.15), "$m$")
    s.arrow((-1.0, -1.5), (0, -1), "$g$", GREY)
    s.save("elastic_pendulum")


def elastic_forces() -> None:
    s = Sketch((-2.9, 3.3), (-2.4, 2.3), scale=0.62)
    bob, weight = np.zeros(2), 1.7
    along, across = weight * np.cos(ANGLE) * OUT, -weight * np.sin(ANGLE) * ACROSS
    s.force(bob, -1.9 * OUT, "$k(r - l_0)$")
    s.force(bob, (0, -weight), "$mg$")
    s.arrow(bob, along, r"$mg\cos\theta$", GREY, nudge=(1.05, 0))
    s.arrow(bob, across, r"$mg\sin\theta$", GREY, nudge=(-1.0, 0))
    s.guide(along, (0, -weight), across)
    s.guide(bob, (0, 1.5))
    s.angle(bob, 1.0, np.pi / 2, np.pi / 2 + ANGLE, r"$\theta$")
    s.arrow((1.9, 0.9), 0.7 * OUT, r"$\mathbf{e}_r$", GREEN)
    s.arrow((1.9, 0.9), 0.7 * ACROSS, r"$\mathbf{e}_\theta$", GREEN)
    s.mass(bob, 0.2)
    s.save("elastic_forces_answer")


def time_steps() -> None:
    s = Sketch((-0.3, 8.3), (-0.9, 2.9), scale=0.7)

    def curve(t: np.ndarray) -> np.ndarray:
        return 1.3 + 1.1 * np.sin(0.62 * t - 1.0)

    t, samples = np.linspace(0.2, 7.4, 100), np.arange(0.6, 7.4, 1.3)
    s.line(*zip(t, curve(t), strict=True), color=GREY, width=1)
    s.arrow((0, 0), (7.8, 0), "$t$")
    labels = {2: "$p_{n-1}$", 3: "$p_n$", 4: "$p_{n+1}$"}
    for i, at in enumerate(zip(samples, curve(samples), strict=True)):
        s.guide((at[0], 0), at)
        s.mass(at, 0.09, fill=i < 4)
        if i in labels:
            s.text(np.add(at, (0.1 * (i - 3), 0.42)), labels[i])
    s.span((samples[3], -0.25), (samples[4], -0.25), r"$\Delta t$", (0, -0.3))
    s.save("time_steps")


def forty_points() -> None:
    s = Sketch((-0.2, 11.2), (-1.1, 1.1), scale=0.65)
    t = np.linspace(0, 11, 121)
    wave = 0.85 * np.cos(6 * np.pi * t / 11)
    s.line(*zip(t, wave, strict=True), color=BLUE, width=1, marker="o", markersize=3.5)
    s.save("forty_points")


def bungee() -> None:
    s = Sketch((-3.4, 4.4), (-5.2, 1.3), scale=0.56)
    rock = [(-3.3, 0.2), (-2, 0.2), (-2, -4.7), (4.2, -4.7), (4.2, -5.1), (-3.3, -5.1)]
    s.axes.add_patch(Polygon(rock, facecolor="#e4ded3", edgecolor=GREY))
    s.line((-2, 0.1), (1.7, 0.1), width=5, color=GREY)
    s.arrow((0, 0), (0, 0.85), "$y$", nudge=(-0.3, 0.1))
    s.arrow((1.7, 0), (1.2, 0), "$x$")
    s.mass((0, 0), 0.07, "black")
    s.mass((1.8, 0), fill=False)
    s.span((0, 0.45), (1.8, 0.45), "$x_0$", (0, 0.3))
    jumper = np.array([1.3, -3.3])
    s.line((0, 0), jumper, width=2)
    s.guide((1.8, -0.2), (1.8, -1.7), (1.65, -2.6), jumper)
    s.mass(jumper)
    s.text(jumper + (0.5, -0.1), "$m$")
    s.text((0.35, -1.75), "$r$")
    s.guide((0, 0), (0, -4.7))
    s.span((-2, -2.6), (0, -2.6), "cliff?", (0, 0.3))
    s.span((3.2, -0.3), (3.2, -4.7), "ground?", (0, 0))
    s.axes.texts[-1].set_bbox({"facecolor": "white", "edgecolor": "none"})
    s.save("bungee")


def bungee_forces() -> None:
    s = Sketch((-1.8, 7.6), (-1.9, 2.9), scale=0.6)
    s.text((0, 2.6), r"slack, $r \leq l_0$", size=14)
    s.text((4.6, 2.6), "taut, $r > l_0$", size=14)
    slack, taut = np.zeros(2), np.array([4.6, 0])
    for jumper in (slack, taut):
        s.force(jumper, (0, -1.3), "$mg$")
        s.mass(jumper, 0.2)
    s.force(taut, -1.8 * OUT, "$k(r - l_0)$", nudge=(-0.4, 0.3))
    s.force(taut, (0, 1), r"$-c\,v_y$", nudge=(0.65, 0))
    s.arrow(taut + (1.2, 0.2), (0, -0.8), "falling", GREY, nudge=(0.75, 0.4))
    s.save("bungee_forces_answer")


if __name__ == "__main__":
    for draw in (elastic_pendulum, elastic_forces, time_steps, forty_points, bungee, bungee_forces):
        draw()
