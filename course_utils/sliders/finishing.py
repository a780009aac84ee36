"""The two helpers that keep plumbing out of a lesson: one finishes a plot, one confirms a claim."""

from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike


def finish_plot(xlabel: str, ylabel: str, axes: Axes | None = None, **settings: Any) -> None:
    """Label the axes, and put one legend above the figure for every curve that has a label.

    ``axes`` is by default the latest. ``settings``, such as ``title``, ``ylim`` or ``aspect=1``, go
    to its ``set``. With several panels, call this once for each.

    Examples
    --------
    >>> figure, axes = plt.subplots()
    >>> curves = axes.plot([0, 1], [0, 5], label="a stone")
    >>> finish_plot("time t (s)", "depth (m)", ylim=(0, 6))
    >>> axes.get_ylabel(), len(figure.legends)
    ('depth (m)', 1)
    """
    axes = axes or plt.gca()
    axes.set(xlabel=xlabel, ylabel=ylabel, **settings)
    figure: Any = axes.figure
    curves: dict[str, Any] = {}
    for panel in figure.axes:
        for handle, label in zip(*panel.get_legend_handles_labels(), strict=True):
            curves.setdefault(label, handle)
    figure.legends.clear()
    if curves:
        columns = max(
            1, min(len(curves), int(11 * figure.get_figwidth()) // (6 + max(map(len, curves))))
        )
        figure.legend(curves.values(), curves.keys(), loc="outside upper center", ncols=columns)


def confirm(claim: str, found: ArrayLike, *, below: float | None = None) -> None:
    """Print a claim if it holds, and stop the notebook if it does not.

    ``found`` is true or false. With ``below``, it is a difference, or an array of them, whose
    largest size must be less than that.

    Examples
    --------
    >>> confirm("The two agree", [2e-12, -3e-10], below=1e-8)
    ✓ The two agree, to 1e-08.
    """
    if below is None:
        if np.asarray(found).dtype != bool:
            raise TypeError("confirm takes true or false, or a difference along with below=.")
        holds, words, evidence = np.all(found), claim, ""
    else:
        size = np.abs(np.asarray(found, dtype=float)).max()
        holds, words, evidence = (
            size < below,
            f"{claim}, to {below:g}",
            f" It is out by {size:.3g}.",
        )
    if not holds:
        raise AssertionError(f"This does not hold: {words}.{evidence}")
    print(f"✓ {words}.")
