"""Repainting a figure quickly: only what moves is drawn again, over a saved background."""

import io

import matplotlib.pyplot as plt
from matplotlib.artist import Artist
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from .framing import Frame


class Painter:
    def __init__(self, figure: Figure) -> None:
        if not isinstance(figure, Figure):
            raise TypeError(f"figure must be a matplotlib Figure, not {type(figure).__name__}.")
        plt.close(figure)  # or the notebook would show it a second time, and keep it for ever
        self.figure = figure
        self._canvas = FigureCanvasAgg(figure)
        self._frames = [Frame(axes) for axes in figure.axes if axes.name == "rectilinear"]
        self._moving: set[Artist] = set()
        self._background = None
        self._background_key: list | None = None
        self._laid_out = False
        self._settle()

    def paint(self, afresh: bool = False) -> Image.Image:
        """The figure as it now stands. ``afresh`` also refits the axis limits from scratch."""
        artists = self._artists()
        # matplotlib marks an artist stale when it is changed, or new.
        self._moving = {a for a in artists if a.stale or a in self._moving}
        for frame in self._frames:
            frame.fit(afresh)
        if not self._laid_out:
            self._lay_out()
        if any(axes.name == "3d" for axes in self.figure.axes):
            self._moving = set()  # 3D axes sort their artists by depth, so all are drawn together
            self._background_key = None
        moving = [artist for artist in artists if artist in self._moving]

        key = self._key(artists)
        if key == self._background_key:
            self._canvas.restore_region(self._background)
        else:
            self._draw_background(moving)
            self._background_key = key
        for artist in sorted(moving, key=lambda artist: artist.get_zorder()):
            self.figure.draw_artist(artist)
        self._settle()
        size = self._canvas.get_width_height(physical=True)
        return Image.frombytes("RGB", size, self._canvas.buffer_rgba(), "raw", "RGBX")

    def _lay_out(self) -> None:
        """Place the panels once: it is slow, and they should not jump about."""
        self.figure.draw_without_rendering()
        self.figure.set_layout_engine("none")
        self._laid_out = True
        for frame in self._frames:
            frame.fit(afresh=True)

    def _draw_background(self, moving: list[Artist]) -> None:
        visible = [artist for artist in moving if artist.get_visible()]
        for artist in visible:
            artist.set_visible(False)
        try:
            self._canvas.draw()
        finally:
            for artist in visible:
                artist.set_visible(True)
        self._background = self._canvas.copy_from_bbox(self.figure.bbox)

    def _artists(self) -> list[Artist]:
        artists: list[Artist] = [*self.figure.texts, *self.figure.legends]
        for axes in self.figure.axes:
            frame = {axes.patch, axes.xaxis, axes.yaxis, *axes.spines.values()}
            artists += [child for child in axes.get_children() if child not in frame]
        return artists

    def _key(self, artists: list[Artist]) -> list:
        """Everything that the background depends on."""
        key: list = [artist for artist in artists if artist not in self._moving]
        for axes in self.figure.axes:
            key.append((axes.get_visible(), axes.get_facecolor(), axes.get_aspect()))
            for axis in (axes.xaxis, axes.yaxis):
                ticks = (axis.get_major_locator(), axis.get_major_formatter())
                key.append((*axis.get_view_interval(), axis.get_label_text(), *ticks))
        return key

    def _settle(self) -> None:
        for artist in self._artists():
            artist.stale = False


def png(picture: Image.Image, *, small: bool = False) -> bytes:
    """Quick to make for a slider move, or ``small`` for a notebook that is saved."""
    file = io.BytesIO()
    picture.save(file, "png", compress_level=6 if small else 1)
    return file.getvalue()
