"""Axis limits that keep every curve in the frame, and otherwise hold still."""

from typing import Any

import numpy as np
from matplotlib.axes import Axes
from numpy.typing import ArrayLike

Range = tuple[float, float]
HEADROOM = 0.12  # of the span, so that the next few slider moves fit too
LEAST_FILL = 0.4  # a frame is refitted when the curves take up less of it than this


class Frame:
    """Limits that the author set are the smallest frame; automatic ones follow the curves."""

    def __init__(self, axes: Axes) -> None:
        self.axes = axes
        self._smallest: list[Range | None] = [None, None]
        self._shown: list[Range | None] = [None, None]

    def fit(self, afresh: bool) -> None:
        """With ``afresh``, the result does not depend on what was shown before."""
        axes = self.axes
        both = (axes.xaxis, axes.yaxis)
        automatic = (axes.get_autoscalex_on(), axes.get_autoscaley_on())
        ranges = []
        for i, data in enumerate(self._data_ranges()):
            current = self._scaled(i, both[i].get_view_interval())
            if current != self._shown[i] or automatic[i]:  # the author has been at it
                self._smallest[i] = None if automatic[i] else current
            shown = None if afresh or current != self._shown[i] else current
            ranges.append(_fitted(data, self._smallest[i], shown) or current)
        if axes.get_aspect() == 1:
            ranges = self._in_proportion(ranges)
        for i in range(2):
            if ranges[i] != self._shown[i] or automatic[i] or self._moved(i):
                self._set_limits(i, ranges[i])
            self._shown[i] = self._scaled(i, both[i].get_view_interval())

    def release(self) -> None:
        """Give the axes back with the author's limits, so that another view starts from those."""
        for i, smallest in enumerate(self._smallest):
            if smallest:
                self._set_limits(i, smallest)
            elif self._shown[i]:
                (self.axes.set_autoscalex_on, self.axes.set_autoscaley_on)[i](True)

    def _set_limits(self, i: int, scaled: Range) -> None:
        axis = (self.axes.xaxis, self.axes.yaxis)[i]
        limits = axis.get_transform().inverted().transform(np.array(scaled))
        low, high = limits[::-1] if axis.get_inverted() else limits
        (self.axes.set_xlim, self.axes.set_ylim)[i](low, high)

    def _moved(self, i: int) -> bool:
        axis = (self.axes.xaxis, self.axes.yaxis)[i]
        return self._scaled(i, axis.get_view_interval()) != self._shown[i]

    def _scaled(self, i: int, limits: ArrayLike) -> Range:
        """Limits as they are spaced on the page: on a log axis, their logarithms."""
        axis = (self.axes.xaxis, self.axes.yaxis)[i]
        low, high = axis.get_transform().transform(np.sort(limits))
        return float(low), float(high)

    def _data_ranges(self) -> list[Range | None]:
        axes = self.axes
        axes.relim(visible_only=True)
        for collection in axes.collections:
            if collection.get_visible():
                points = collection.get_datalim(axes.transData).get_points()
                axes.update_datalim(points)
        ranges: list[Range | None] = []
        box: Any = axes.dataLim
        for i, scale in enumerate((axes.get_xscale(), axes.get_yscale())):
            low, high = box.get_points()[:, i]
            if scale == "log":
                low = box.minpos[i]
            usable = np.isfinite([low, high]).all() and low <= high
            ranges.append(self._scaled(i, np.array([low, high])) if usable else None)
        return ranges

    def _in_proportion(self, ranges: list[Range]) -> list[Range]:
        """With equal scales, widen the narrower range so that the frame keeps its shape."""
        if self._smallest[0] and self._smallest[1]:
            shape = [high - low for low, high in (self._smallest[0], self._smallest[1])]
        else:
            figure_size = self.axes.figure.bbox.size
            shape = list(np.multiply(self.axes.get_position(original=True).size, figure_size))
        zooms = [(high - low) / side for (low, high), side in zip(ranges, shape, strict=True)]
        if np.isclose(zooms[0], zooms[1], rtol=1e-6, atol=0):
            return ranges
        widened = []
        for (low, high), side, smallest in zip(ranges, shape, self._smallest, strict=True):
            extra = max(zooms) * side - (high - low)
            below = 0 if smallest and low == smallest[0] == 0 else extra / 2  # keep a ground line
            widened.append((low - below, high + extra - below))
        return widened


def _fitted(data: Range | None, smallest: Range | None, shown: Range | None) -> Range | None:
    if data is None:
        return shown or smallest
    low, high = data
    room = HEADROOM * ((high - low) or abs(high) or 1.0)
    if smallest:
        wanted = (
            low - room if low < smallest[0] else smallest[0],
            high + room if high > smallest[1] else smallest[1],
        )
        if wanted == smallest:
            return smallest
    else:
        wanted = (low - room, high + room)
    holds_it = shown and shown[0] <= low and high <= shown[1]
    if shown and holds_it and wanted[1] - wanted[0] >= LEAST_FILL * (shown[1] - shown[0]):
        return shown
    return wanted
