"""``play``: a scene that can be played and turned, with sliders and plots beside it."""

from collections.abc import Callable, Mapping
from typing import Any

import ipywidgets as widgets
from matplotlib.figure import Figure
from PIL import Image

from ..sliders.live import LiveView
from ..sliders.painter import Painter, png
from ..sliders.style import describe
from .scene import Scene


class Player(LiveView):
    def __init__(
        self, update: Callable, figure: Figure | None, sliders: Mapping, presets: Mapping | None
    ) -> None:
        from .viewer import SIZE, Viewer  # k3d is slow to import

        self._painter = None if figure is None else Painter(figure)
        super().__init__(update, sliders, presets)
        self._viewer, self._size = Viewer(), SIZE
        beside = [self._viewer.widget]
        if self._painter:
            self._image = widgets.Image(format="png", layout={"margin": "0"})
            beside.append(widgets.Box([self._image], _dom_classes=["course-plots"]))
        row = widgets.Box(beside, layout={"flex_flow": "row wrap", "align_items": "flex-start"})
        self.widget = widgets.VBox([self._controls.widget, row, self._line])
        self.widget.add_class("course-player")
        self._redraw(jumped=True)
        self._viewer.stand_in(self.scene.still(size=SIZE), self._description())

    def _draw(self, jumped: bool) -> str | None:
        result = self._update(**self._controls.values)
        scene, summary = result if isinstance(result, tuple) else (result, None)
        if not isinstance(scene, Scene):
            raise TypeError(f"update must return a Scene, or (scene, text), not {scene!r:.60}.")
        if self._painter:
            self._plots = self._painter.paint(afresh=jumped)
        self._viewer.show(scene, _time_axes(self._painter.figure) if self._painter else [])
        if self._painter:
            self._image.value = png(self._plots)
        self.scene = scene
        return summary

    def _picture(self) -> Image.Image:
        if not self._painter:
            return self.scene.still(size=(560, self._size[1]))
        width, height = self._size
        picture = Image.new(
            "RGB", (width + self._plots.width, max(height, self._plots.height)), "white"
        )
        picture.paste(self.scene.still(size=self._size))
        picture.paste(self._plots, (width, 0))
        return picture

    def _description(self) -> str:
        plots = describe(self._painter.figure) if self._painter else ""
        return f"Animation. {self.scene.title or 'Bodies in motion'}. {plots}".strip()


def _time_axes(figure: Figure) -> list[list[float]]:
    """Where the panels that run along time are, so that a cursor can follow the motion."""
    boxes = []
    for axes in figure.axes:
        labels = [sibling.get_xlabel() for sibling in axes.get_shared_x_axes().get_siblings(axes)]
        if any(label.startswith("time") for label in labels):
            box = axes.get_position()
            boxes.append([box.x0, 1 - box.y1, box.width, box.height, *axes.get_xlim()])
    return boxes


def play(
    scene: Scene | Callable[..., Scene | tuple[Scene, str]],
    figure: Figure | None = None,
    *,
    presets: Mapping[str, Mapping[str, Any]] | None = None,
    **sliders: Any,
) -> Player:
    """Show a scene in the 3D player. Make this call the last line of a cell.

    Parameters
    ----------
    scene : a ``Scene``; or a function of the sliders' values that returns one, or returns
        ``(scene, line of key numbers)``. A slider swaps the motion and keeps the camera.
    figure : plots to show beside it, whose curves that function updates. A panel whose x label
        begins with "time" gets a moving cursor.
    presets, **sliders : as for ``explore``.

    Returns
    -------
    The player. Its ``scene`` is the one now shown, and its ``set`` moves sliders from code.

    Examples
    --------
    >>> import numpy as np
    >>> from course_utils import Slider
    >>> def drop(g):
    ...     t = np.linspace(0, 1, 61)
    ...     scene = Scene(t, "A dropped stone")
    ...     scene.ball([0 * t, -g * t**2 / 2], 0.2)
    ...     return scene, f"It falls {g / 2:.2f} m"
    >>> player = play(drop, g=Slider("g", 1, 25, value=9.81, unit="m/s²"))
    >>> player.set(g=1.62)
    'It falls 0.81 m'
    """
    if isinstance(scene, Scene) and sliders:
        raise TypeError("With sliders, pass a function that makes the scene from their values.")
    update = (lambda: scene) if isinstance(scene, Scene) else scene
    return Player(update, figure, sliders, presets)
