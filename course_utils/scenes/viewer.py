"""A scene in the browser. This module and ``viewer.js`` are all that know of k3d.

k3d's own time series cost a buffer for each frame of each part, which is too slow behind a slider.
So the whole motion goes in one trait, with the script that plays it, and swaps in one message.
"""

import base64
import html
import json
from pathlib import Path
from typing import TYPE_CHECKING, Any

import ipywidgets as widgets
import k3d
import numpy as np
from PIL import Image

from ..sliders.painter import png
from .parts import FIELD_OF_VIEW
from .shapes import SHAPES

if TYPE_CHECKING:
    from .scene import Scene

SCRIPT = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
SIZE = (400, 330)  # of the picture, at its narrowest
BAR_HEIGHT = 34
# The still lies over the player until the player's bar appears, which without WebGL it never does.
STAND_IN = """<style>
.course-stage {{ position: relative }}
.course-stage:has(.course-bar) .course-still {{ display: none }}
.course-stage > .widget-html, .course-stage .widget-html-content {{ position: static; margin: 0 }}
</style>
<div class="course-still" style="position: absolute; inset: 0; z-index: 1; background: white;
color: black; line-height: 1.2"><img alt="{alt}" src="data:image/png;base64,{picture}"><br>
This is a still. The 3D player needs WebGL, and starts once every cell has run.</div>"""


def _packed(array: Any, kind: str = "<f4") -> str | None:
    return None if array is None else base64.b64encode(np.asarray(array, kind).tobytes()).decode()


def _load(plot: k3d.Plot, scene: "Scene", cursors: list) -> None:
    parts, camera = scene._parts(), scene._camera(SIZE)
    viewpoint = [*camera.eye.tolist(), *camera.target.tolist(), 0, 0, 1]
    if not plot.additional_js_code:  # after the first motion, the camera is the student's
        plot.camera = viewpoint
    motion = {
        "times": _packed(scene.times, "<f8"),
        "camera": viewpoint,
        "reach": camera.distance,
        "cursors": cursors,
        "shapes": {
            name: [_packed(shape.vertices), _packed(shape.triangles, "<u2"), shape.smooth]
            for name, shape in SHAPES.items()
            if any(part.shape == name for part in parts)
        },
        "parts": [
            {name: getattr(part, name) for name in ("shape", "colour", "size", "text")}
            | {name: _packed(getattr(part, name)) for name in ("place", "turn", "end")}
            for part in parts
        ],
    }
    data = json.dumps(motion).replace("<", "\\u003c")  # a label must not end the page's script
    plot.additional_js_code = f"({SCRIPT})(K3DInstance, {data});"


def _plot() -> k3d.Plot:
    return k3d.plot(
        height=SIZE[1] + BAR_HEIGHT,
        antialias=1,
        logarithmic_depth_buffer=False,
        grid_visible=False,
        grid_auto_fit=False,
        camera_auto_fit=False,
        camera_fov=FIELD_OF_VIEW,
        camera_mode="orbit",
        camera_up_axis="z",
        menu_visibility=False,
        axes_helper=0,
        lighting=1.8,
        render_on_change=False,
    )


def _stand_in(picture: Image.Image, description: str) -> str:
    encoded = base64.b64encode(png(picture, small=True)).decode()
    return STAND_IN.format(alt=html.escape(description), picture=encoded)


class Viewer:
    def __init__(self) -> None:
        self._plot, self._still = _plot(), widgets.HTML()
        layout = {
            "flex": f"1 1 {SIZE[0]}px",
            "min_width": f"{SIZE[0]}px",
            "max_width": "640px",
            "overflow": "hidden",
        }
        self.widget = widgets.VBox([self._plot, self._still], layout=layout)
        self.widget.add_class("course-stage")

    def show(self, scene: "Scene", cursors: list) -> None:
        _load(self._plot, scene, cursors)

    def stand_in(self, picture: Image.Image, description: str) -> None:
        self._still.value = _stand_in(picture, description)


def page(scene: "Scene") -> str:
    """One HTML file, with everything that it needs inside it."""
    from ..sliders.live import close_widget

    plot = _plot()
    try:
        _load(plot, scene, [])
        text = plot.get_snapshot(compression_level=6)
    finally:
        close_widget(plot)
    title = html.escape(scene.title or "A scene")
    before, _, rest = text.partition("<title>")
    body = (
        f'<body class="course-stage" style="height: 100vh">{_stand_in(scene.still(), scene.title)}'
    )
    return f"{before}<title>{title}</title>" + rest.partition("</title>")[2].replace(
        "<body>", body, 1
    )
