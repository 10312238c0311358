"""A figure, measured in points from its top left corner.

Marks go straight to matplotlib's renderers. Its axes and text layout would cost many times more
than the drawing does, and would read a dollar sign in a well's name as mathematics.
"""

import io
import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Literal

import numpy as np
from matplotlib import rc_context
from matplotlib.backend_bases import RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.backends.backend_svg import RendererSVG
from matplotlib.colors import to_hex, to_rgb
from matplotlib.image import imsave
from matplotlib.path import Path
from matplotlib.transforms import Affine2D, TransformedPath
from numpy.typing import ArrayLike

from faciesqc.report.lettering import font, printable, shortened, text_width

INK, MUTED, RULE, GRID, WHITE = "#1c2733", "#5b6775", "#aab3bd", "#e2e6ea", "#ffffff"
ACCENT, ALERT = "#17557f", "#c2571a"
PNG_DPI = 200

Anchor = Literal["start", "middle", "end"]
_SHIFTS = {"start": 0.0, "middle": 0.5, "end": 1.0}
_NO_METADATA = dict.fromkeys(("Creator", "Date", "Format", "Type"))


@dataclass(frozen=True)
class Box:
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height

    @property
    def centre(self) -> float:
        return self.left + self.width / 2

    @property
    def middle(self) -> float:
        return self.top + self.height / 2


class Drawing:
    """Coordinates may be arrays, which makes many marks in one path."""

    def __init__(self, title: str, width: float, height: float) -> None:
        self.title, self.width, self.height = title, width, height
        self._marks: list[Callable[[RendererBase, Affine2D], None]] = []

    def rect(self, box: Box, fill: str = "", stroke: str = "", weight: float = 0.5) -> None:
        self.path(rectangles(box.left, box.top, box.right, box.bottom), fill, stroke, weight)

    def lines(
        self,
        x: ArrayLike,
        y: ArrayLike,
        to_x: ArrayLike,
        to_y: ArrayLike,
        colour: str = GRID,
        weight: float = 0.5,
        dashed: bool = False,
    ) -> None:
        self.path(shapes((x, y), (to_x, to_y)), "", colour, weight, dashed)

    def dot(self, x: float, y: float, radius: float, fill: str) -> None:
        self.path(Path.circle((x, y), radius), fill, INK, 0.4)

    def path(
        self,
        path: Path,
        fill: str = "",
        stroke: str = "",
        weight: float = 0.5,
        dashed: bool = False,
        within: Path | None = None,
    ) -> None:
        def draw(renderer: RendererBase, place: Affine2D) -> None:
            pen = renderer.new_gc()
            pen.set_foreground(stroke or fill)
            pen.set_linewidth(weight if stroke else 0)
            pen.set_snap(False)
            if dashed:
                pen.set_dashes(0, [2.5, 1.5])
            if within is not None:
                pen.set_clip_path(TransformedPath(within, place))
            renderer.draw_path(pen, path, place, to_rgb(fill) if fill else None)

        if len(path):
            self._marks.append(draw)

    def text(
        self,
        x: float,
        y: float,
        words: str,
        size: float = 6.5,
        colour: str = INK,
        anchor: Anchor = "start",
        bold: bool = False,
        room: float = math.inf,
        angle: float = 0,
    ) -> None:
        """One line with its middle at `y`, shortened if it would be wider than `room`."""
        words = shortened(printable(words), room, size, bold)
        back, down = _SHIFTS[anchor] * text_width(words, size, bold), 0.35 * size
        cos, sin = math.cos(math.radians(angle)), math.sin(math.radians(angle))
        x, y = x - back * cos + down * sin, y + back * sin + down * cos

        def draw(renderer: RendererBase, place: Affine2D) -> None:
            pen, (scale, _) = renderer.new_gc(), place.transform((1, 0))
            pen.set_foreground(colour)
            renderer.draw_text(pen, x * scale, y * scale, words, font(size, bold), angle)

        if words.strip():
            self._marks.append(draw)

    def svg(self) -> str:
        out = io.StringIO()
        with rc_context({"svg.fonttype": "none", "svg.hashsalt": "faciesqc"}):
            renderer = RendererSVG(self.width, self.height, out, metadata=_NO_METADATA)
            self._draw(renderer, 1, self.height)
            renderer.finalize()
        return out.getvalue()

    def png(self) -> bytes:
        scale, out = PNG_DPI / 72, io.BytesIO()
        width, height = math.ceil(self.width * scale), math.ceil(self.height * scale)
        renderer = RendererAgg(width, height, PNG_DPI)
        pixels = np.asarray(renderer.buffer_rgba())
        pixels[:] = 255
        with rc_context({"text.hinting": "no_hinting"}):  # hinting changes the widths
            self._draw(renderer, scale, height)
        imsave(out, pixels, format="png", origin="upper", dpi=PNG_DPI)
        return out.getvalue()

    def _draw(self, renderer: RendererBase, scale: float, height: float) -> None:
        place = Affine2D().scale(scale, -scale).translate(0, height)
        for mark in self._marks:
            mark(renderer, place)


def shapes(*corners: tuple[ArrayLike, ArrayLike], closed: bool = False) -> Path:
    """Any number of like shapes, each through its own (x, y) of every corner."""
    corners += corners[:1] if closed else ()
    numbers = np.broadcast_arrays(*(np.atleast_1d(value) for xy in corners for value in xy))
    steps = np.full((len(numbers[0]), len(corners)), Path.LINETO)
    steps[:, 0] = Path.MOVETO
    if closed:
        steps[:, -1] = Path.CLOSEPOLY
    return Path(np.stack(numbers, axis=1).reshape(-1, 2).round(2), steps.ravel())


def rectangles(left: ArrayLike, top: ArrayLike, right: ArrayLike, bottom: ArrayLike) -> Path:
    return shapes((left, top), (right, top), (right, bottom), (left, bottom), closed=True)


def through(x: ArrayLike, y: ArrayLike) -> Path:
    """A line through the points, broken wherever one is NaN."""
    return Path(np.column_stack([x, y]).round(2))


def tint(colour: str, strength: float) -> str:
    """The colour mixed with white: 0 is white, and 1 the colour itself."""
    red, green, blue = (1 - strength * (1 - part) for part in to_rgb(colour))
    return to_hex((red, green, blue))
