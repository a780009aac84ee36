"""Stills and GIFs of a scene, with no browser and no ffmpeg."""

import io
import sys
from collections.abc import Iterable, Iterator

import numpy as np
from PIL import Image, ImageDraw
from tqdm import tqdm

from ..sliders.style import font
from .parts import Camera, Part, at
from .raster import FINE, Raster
from .shapes import SHAPES

FRAMES_A_SECOND = 20
MOST_FRAMES = 6000  # Pillow holds them all in memory


def frames(
    times: np.ndarray, parts: list[Part], camera: Camera, size: tuple, moments: Iterable[float]
) -> Iterator[Image.Image]:
    raster = Raster(camera, size)
    drawn = [part for part in parts if part.shape != "label"]
    for part in drawn:
        if not part.moves:
            _draw(raster, part, 0)
    background = raster.pixels
    for moment in moments:
        frame = float(np.interp(moment, times, np.arange(len(times))))
        raster.pixels = background.copy()
        for part in drawn:
            if part.moves:
                _draw(raster, part, frame)
        picture = raster.image()
        pen = ImageDraw.Draw(picture)
        for label in (part for part in parts if part.text):
            column, row, _ = raster.project(at(label.place, frame)[None])[0] / FINE
            pen.text(
                (column, row),
                label.text,
                "black",
                font(),
                "mm",
                stroke_width=2,
                stroke_fill="white",
            )
        if len(times) > 1:
            pen.text((8, 6), f"t = {moment:.2f} s", "#444444", font())
        yield picture


def _draw(raster: Raster, part: Part, frame: float) -> None:
    triangles = None if part.shape == "trace" else SHAPES[part.shape].triangles
    if triangles is None:
        raster.line(part.vertices(frame), part.colour)
    else:
        raster.triangles(part.vertices(frame), triangles, part.colour)


def gif(times: np.ndarray, parts: list[Part], camera: Camera, size: tuple, speed: float) -> bytes:
    if not 0 < speed < np.inf:
        raise ValueError(f"speed must be positive, not {speed}.")
    count = round((times[-1] - times[0]) / speed * FRAMES_A_SECOND) + 1
    if count > MOST_FRAMES:
        raise ValueError(
            f"That GIF would have {count:,} frames, and the limit is {MOST_FRAMES:,}. "
            "Raise speed, or save it as .html."
        )
    # One palette for every frame, or the colours flicker.
    samples = list(frames(times, parts, camera, size, np.linspace(times[0], times[-1], 6)))
    palette = Image.fromarray(np.vstack([np.asarray(s) for s in samples])).quantize(
        255, Image.Quantize.FASTOCTREE
    )
    moments = tqdm(
        np.linspace(times[0], times[-1], count), "GIF", unit=" frames", delay=1, file=sys.stdout
    )
    film = (
        picture.quantize(palette=palette, dither=Image.Dither.NONE)
        for picture in frames(times, parts, camera, size, moments)
    )
    file = io.BytesIO()
    next(film).save(
        file,
        "gif",
        save_all=True,
        append_images=film,
        duration=1000 // FRAMES_A_SECOND,
        loop=0,
        optimize=False,
    )
    return file.getvalue()
