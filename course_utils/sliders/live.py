"""What every live view shares: controls, a line of key numbers, and a still to be saved."""

import base64
import html
import textwrap
from collections.abc import Callable, Hashable, Mapping
from typing import Any

import ipywidgets as widgets
from IPython import get_ipython
from PIL import Image, ImageDraw

from .controls import Controls
from .painter import png
from .style import font

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"

# The views that each cell made when it last ran. Widgets live until they are closed, so without
# this a cell that is run again would leak its old ones.
open_views: dict[Hashable, list["LiveView"]] = {}


class LiveView:
    """A subclass sets ``widget``, and supplies ``_draw``, ``_picture`` and ``_description``."""

    widget: widgets.Widget

    def __init__(
        self, update: Callable, sliders: Mapping[str, Any], presets: Mapping | None
    ) -> None:
        if not callable(update):
            raise TypeError(f"update must be a function of the sliders' values, not {update!r}.")
        self._update = update
        self._controls = Controls(sliders, presets, self._respond)
        self._line = widgets.HTML()
        self._summary = ""
        self._register()

    def set(self, **values: Any) -> str:
        """Move sliders from code, and return the key numbers. Here a failure raises."""
        self._controls.set_quietly(values)
        self._redraw(jumped=True)
        return self._summary

    def _draw(self, jumped: bool) -> str | None:
        raise NotImplementedError

    def _picture(self) -> Image.Image:
        raise NotImplementedError

    def _description(self) -> str:
        raise NotImplementedError

    def _redraw(self, jumped: bool) -> None:
        summary = self._draw(jumped)
        self._summary = summary if isinstance(summary, str) else ""
        self._say(html.escape(self._summary))

    def _respond(self, jumped: bool) -> None:
        try:
            self._redraw(jumped)
        except Exception as error:  # in a callback it would only reach a log that nobody reads
            reason = html.escape(f"{type(error).__name__}: {error}".rstrip("."))
            self._say(f"<b>⚠ These settings failed</b> ({reason}). This is the last good picture.")

    def _say(self, text: str) -> None:
        self._line.value = f'<div style="line-height:1.5; font-size:1.1em">{text}</div>'

    def _register(self) -> None:
        shell = get_ipython()
        message = getattr(shell, "parent_header", None) or {}
        # Some front ends give a cell no id. It is then known by its text.
        cell = message.get("metadata", {}).get("cellId") or message.get("content", {}).get("code")
        self._run = message.get("header", {}).get("msg_id") if cell else object()
        key = cell or getattr(self._update, "__code__", self._update)
        earlier = open_views.get(key, [])
        for view in earlier:
            if view._run != self._run:
                view._close()
        open_views[key] = [view for view in earlier if view._run == self._run] + [self]

    def _close(self) -> None:
        for widget in (getattr(self, "widget", None), self._controls.widget, self._line):
            close_widget(widget)

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict, dict]:
        caption = [self._summary, "A saved picture. Run the cell to bring it to life."]
        still = png(_captioned(self._picture(), caption), small=True)
        description = self._description()
        data = {
            WIDGET_VIEW: {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id},
            "image/png": base64.b64encode(still).decode(),
            "text/plain": f"{description}\n{self._summary}".strip(),
        }
        return data, {"image/png": {"alt": description}, "course_still": True}


def close_widget(widget: Any) -> None:
    """Close a widget along with its children, its layout and its style."""
    if isinstance(widget, widgets.Widget):
        parts = [getattr(widget, name, None) for name in ("layout", "style")]
        for part in [*getattr(widget, "children", ()), *parts]:
            close_widget(part)
        widgets.Widget.close(widget)  # k3d gives close() another meaning


def _captioned(picture: Image.Image, caption: list[str]) -> Image.Image:
    lines = [
        (line, colour)
        for text, colour in zip(caption, ("black", "#666666"), strict=True)
        for line in textwrap.wrap(text, picture.width // 8)
    ]
    page = Image.new("RGB", (picture.width, picture.height + 20 * len(lines) + 8), "white")
    page.paste(picture)
    for i, (line, colour) in enumerate(lines):
        ImageDraw.Draw(page).text((10, picture.height + 4 + 20 * i), line, colour, font())
    return page
