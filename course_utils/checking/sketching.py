"""Drawing a student's free-body diagram."""

import io
from typing import Any

import numpy as np
from IPython.display import Image
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.patches import FancyArrowPatch

from .loads import Load, Pose

FLAT = np.array([[1.0, 0], [0, 1], [0, 0]])
OBLIQUE = np.array([[0.92, -0.2], [0.55, 0.42], [0, 0.95]])  # where x, y and z go on the page
SOUND, FAULTY, FAINT = "#0072B2", "#D55E00", "#777777"


def sketch(loads: list[Load], faulty: list[Load], pose: Pose) -> Image:
    """Forces are arrows. Moments have two heads in space, and are arcs in a plane."""
    page = FLAT if pose.is_flat else OBLIQUE
    points = {name: point @ page for name, point in pose.points.items()}
    lines = [line @ page for line in pose.outline]
    spots = np.vstack([*points.values(), *lines])
    unit = np.ptp(spots, axis=0).max() / 3 or 1.0

    figure = Figure(figsize=(7, 3.8), dpi=100)
    figure.set_layout_engine("none")
    axes, key = figure.add_axes((0.04, 0.06, 0.68, 0.88)), figure.add_axes((0.8, 0.3, 0.15, 0.4))
    for line in lines:
        axes.plot(*line.T, "-", color="0.6", linewidth=2.5, solid_capstyle="round")
    for name, point in points.items():
        axes.plot(*point, "o", color="black", markersize=5, zorder=4)
        axes.annotate(name, point, (-6, 5), textcoords="offset points", ha="right", weight="bold")

    # A moment acts on the whole body. It is drawn where the unknown forces act, as a hinge's does.
    hub = next((points[x.point] for x in loads if x.point and x.unknowns(pose)), spots.mean(axis=0))
    tips: list[np.ndarray] = []
    # Parts that share a name are listed at the side, and their arrows show only their sizes.
    families = {x.name: [y.size for y in loads if y.name == x.name] for x in loads}
    listing = [f"{name}: {', '.join(sizes)}" for name, sizes in families.items() if len(sizes) > 1]
    figure.text(0.76, 0.2, "\n".join(listing), color=FAINT, fontsize=10, va="top", parse_math=False)
    for load in loads:
        vector = load.vector(pose)
        way = vector / np.linalg.norm(vector) if vector.any() else load.unit(pose)
        tail, colour = points.get(load.point or "", hub), FAULTY if load in faulty else SOUND
        label = load.size if len(families[load.name]) > 1 else f"{load.name}\n{load.size}"
        if pose.is_flat and not load.point:
            way, turn = np.array([1.0, 0.6]), np.sign(way[2]) or 1
            ends = (hub + unit * 0.55 * np.array([0.6, side * turn]) for side in (-1, 1))
            axes.add_patch(
                FancyArrowPatch(*ends, connectionstyle=f"arc3,rad={0.7 * turn}", **_style(colour))
            )
            reach = 0.9 * unit * way
        else:
            reach = unit * way @ page * (1 if load.point else 1.7)
        while any(abs(tail + reach - tip).max() < 0.6 * unit for tip in tips) and reach.any():
            reach *= 1.2  # so that labels do not lie on one another
        if load.point or not pose.is_flat:
            for share in [1] if load.point else [1, 0.88]:
                axes.add_patch(FancyArrowPatch(tail, tail + share * reach, **_style(colour)))
        tips.append(tail + reach)
        _label(axes, label, tips[-1], reach, colour)

    fixed = ["e_x", "e_y"] if pose.is_flat else ["e_x", "e_y", "e_z"]
    for name in pose.own_directions or fixed:
        way = pose.directions[name] @ page
        key.add_patch(FancyArrowPatch((0, 0), way, **_style(FAINT)))
        _label(key, name, way, way, FAINT)
    key.set(xlim=(-1, 1), ylim=(-1, 1))
    axes.update_datalim([tip + unit * np.array([s, 0.4 * s]) for tip in tips for s in (-1, 1)])
    axes.autoscale()
    for panel in (axes, key):
        panel.set_aspect(1)
        panel.set_axis_off()
    file = io.BytesIO()
    figure.savefig(file, format="png", facecolor="white", bbox_inches="tight")
    return Image(file.getvalue(), alt=f"Your free-body diagram: {', '.join(x.name for x in loads)}")


def _style(colour: str) -> dict[str, Any]:
    return dict(
        arrowstyle="-|>",
        mutation_scale=16,
        color=colour,
        linewidth=2,
        shrinkA=0,
        shrinkB=0,
        zorder=3,
        clip_on=False,
    )


def _label(axes: Axes, text: str, tip: np.ndarray, way: np.ndarray, colour: str) -> None:
    x, y = way / (np.linalg.norm(way) or 1)
    across = "left" if x > 0.35 else "right" if x < -0.35 else "center"
    up = "bottom" if y > 0.35 else "top" if y < -0.35 else "center"
    axes.annotate(
        text,
        tuple(tip),
        (4 * x, 4 * y),
        textcoords="offset points",
        ha=across,
        va=up,
        color=colour,
        fontsize=10,
        annotation_clip=False,
        parse_math=False,
        bbox={"facecolor": "white", "edgecolor": "none", "alpha": 0.85, "pad": 1},
        zorder=5,
    )
