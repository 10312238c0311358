"""The inside of a log plot's tracks, as vectors. `display` decides what each row shows."""

from dataclasses import dataclass

import numpy as np
from matplotlib.path import Path

from faciesqc.base.arrays import Bools, Floats, runs
from faciesqc.base.lazy import cached_property
from faciesqc.display.column import Column
from faciesqc.display.patterns import STROKES, TILE
from faciesqc.display.raster import FLAG_COLOURS, THIN_WIDTH, column_fill, flag_widths, rgb
from faciesqc.report.drawing import (
    GRID,
    MUTED,
    WHITE,
    Box,
    Drawing,
    rectangles,
    shapes,
    through,
    tint,
)
from faciesqc.wells.legend import Facies

ROW = 0.5  # points: about the finest that print shows
_TILE = 8.0  # points


@dataclass(frozen=True)
class Window:
    """The depths from `top` to `base`, drawn in a box."""

    box: Box
    top: float
    base: float

    @cached_property
    def edges(self) -> Floats:
        return np.linspace(self.top, self.base, max(round(self.box.height / ROW), 1) + 1)

    @cached_property
    def rows(self) -> Floats:
        """The same edges, on the page."""
        return self.y(self.edges)

    def y(self, depth: Floats) -> Floats:
        return self.box.top + self.box.height * (depth - self.top) / (self.base - self.top)

    def x(self, across: Floats) -> Floats:
        return self.box.left + self.box.width * across

    def bars(self, rows: Bools, start: float = 0) -> Path:
        first, last = runs(rows)
        left = self.box.left + start * self.box.width
        return rectangles(left, self.rows[first], self.box.right, self.rows[last])


def draw_column(drawing: Drawing, window: Window, column: Column, grid: Floats) -> None:
    """`grid` holds the depths of the labelled ticks."""
    if column.facies is not None:
        main, thin = column.facies.rows(window.edges)
        for code in np.unique(main[main >= 0]):
            draw_rock(drawing, window.bars(main == code), column.legend[code])
        for code in np.unique(thin[thin >= 0]):
            drawing.path(window.bars(thin == code, 1 - THIN_WIDTH), column.legend[code].colour)
        if column.unused:
            _strike_out(drawing, window, column.unused.touched(window.edges) & (main >= 0))
    elif column.probabilities is not None:
        ends = np.cumsum(column.probabilities.shares(window.edges), axis=1)
        # Each area starts at the left edge and is partly painted over, which leaves no seams.
        for k, place in reversed(list(enumerate(column.probabilities.places))):
            drawing.path(_area(window, ends[:, k]), column.legend[place].colour)
    elif column.flags is not None:
        drawing.path(
            _area(window, flag_widths(column, window.edges)), FLAG_COLOURS[column.track.kind]
        )
    elif column.curves:
        _fill(drawing, window, column)
        _curves(drawing, window, column, grid)


def draw_rock(drawing: Drawing, beds: Path, facies: Facies) -> None:
    """Rectangles of one width, in a facies' colour and ornament."""
    drawing.path(beds, facies.colour)
    corners = np.reshape(beds.vertices, (-1, 5, 2))
    corners = corners[corners[:, 2, 1] - corners[:, 0, 1] >= _TILE / 3]
    strokes = np.array(STROKES[facies.pattern or "none"]) * _TILE / TILE
    if not (len(corners) and len(strokes)):
        return
    (left, top), (right, bottom) = corners[:, 0].T, corners[:, 2].T
    rows = np.unique(np.concatenate(list(map(np.arange, top // _TILE, bottom // _TILE + 1))))
    tiles = [(x, y, x, y) for y in rows * _TILE for x in np.arange(left[0], right[0], _TILE)]
    x, y, to_x, to_y = (np.array(tiles)[:, None] + strokes).reshape(-1, 4).T
    to_x = to_x + 0.5 * ((x == to_x) & (y == to_y))  # a dot
    colour = rgb(facies.colour)
    ink = _hex(0.55 * colour) if colour @ (0.3, 0.6, 0.1) > 75 else tint(facies.colour, 0.55)
    within = rectangles(left, top, right, bottom)
    drawing.path(shapes((x, y), (to_x, to_y)), "", ink, 0.4, within=within)


def _hex(colour: Floats) -> str:
    return "#" + colour.round().astype(np.uint8).tobytes().hex()


def _strike_out(drawing: Drawing, window: Window, rows: Bools) -> None:
    if rows.any():
        box = window.box
        y = np.arange(box.top, box.bottom + box.width, 4)
        slants, within = shapes((box.left, y), (box.right, y - box.width)), window.bars(rows)
        drawing.path(slants, "", WHITE, 2, within=within)
        drawing.path(slants, "", MUTED, 0.4, within=within)


def _area(window: Window, across: Floats) -> Path:
    """From the left edge to a line through the middles of the rows."""
    x = window.x(np.r_[0, across[0], across, across[-1], 0]).round(1)
    rows = window.rows
    y = np.r_[rows[0], rows[0], (rows[1:] + rows[:-1]) / 2, rows[-1], rows[-1]]
    bends = np.r_[True, (x[1:-1] != x[:-2]) | (x[1:-1] != x[2:]), True]
    return through(x[bends], y[bends])


def _fill(drawing: Drawing, window: Window, column: Column) -> None:
    if not (fill := column_fill(column, window.edges)):
        return
    left, right, colours = fill
    filled = np.isfinite(left + right)
    middles = (window.rows[1:] + window.rows[:-1]) / 2
    for packed in np.unique(colours[filled]):
        *parts, alpha = np.array([packed]).view(np.uint8)
        outlines = []
        for first, last in zip(*runs(filled & (colours == packed)), strict=True):
            # A little past the rows' edges, so that no seam shows between two colours.
            y = np.r_[window.rows[first] - 0.15, middles[first:last], window.rows[last] + 0.15]
            rows = np.r_[first, first:last, last - 1]
            x = window.x(np.r_[left[rows], right[rows[::-1]], np.nan])
            outlines.append(np.column_stack([x, np.r_[y, y[::-1], np.nan]]))
        drawing.path(through(*np.concatenate(outlines).T), tint(_hex(np.array(parts)), alpha / 255))


def _curves(drawing: Drawing, window: Window, column: Column, grid: Floats) -> None:
    box = window.box
    major, minor = column.curves[0][0].grid()
    for across, weight in ((minor, 0.25), (major, 0.5)):
        drawing.lines(window.x(across), box.top, window.x(across), box.bottom, GRID, weight)
    drawing.lines(box.left, window.y(grid), box.right, window.y(grid))
    inside = rectangles(box.left, box.top, box.right, box.bottom)
    for scale, trace in reversed(column.curves):
        if trace:
            depth, values = trace.line(window.edges)
            line = through(window.x(scale.across(values)), window.y(depth))
            drawing.path(line, "", scale.colour, 0.45, within=inside)
