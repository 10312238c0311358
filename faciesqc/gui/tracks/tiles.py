"""Tracks are drawn in tiles that are fixed to the rock, so that scrolling mostly copies them."""

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF
from PySide6.QtGui import QColor, QPainter, QPen, QPixmap

from faciesqc.base.arrays import Floats, runs
from faciesqc.display.column import Column
from faciesqc.display.raster import column_image
from faciesqc.display.ticks import depth_ticks
from faciesqc.gui import theme
from faciesqc.gui.docks.plot import translucent
from faciesqc.gui.tracks.ink import curve_colour, image_of
from faciesqc.gui.tracks.panels import Slot

TICK_PIXELS = 44
"""The least distance between labelled depths."""

_ROWS = 256
_OVERLAP = 2  # rows beyond a tile that its lines are drawn through, so that no seam shows


def paint_slot(painter: QPainter, slot: Slot, top: float, per_pixel: float, height: int) -> None:
    """Draw a track from that depth down, in the device's own pixels."""
    ratio = painter.deviceTransform().m11()
    left, per_row = round(slot.left * ratio), per_pixel / ratio
    width, first = round(slot.right * ratio) - left, round(top / per_row)
    tiles: dict[object, QPixmap] = {}
    for index in range(first // _ROWS, (first + round(height * ratio)) // _ROWS + 1):
        key = index, per_row, width, ratio, theme.colours().dark
        tiles[key] = slot.tiles.get(key) or _tile(slot.column, index, per_row, width, ratio)
        painter.drawPixmap(QPointF(left, index * _ROWS - first) / ratio, tiles[key])
    slot.tiles = tiles


def _tile(column: Column, index: int, per_row: float, width: int, ratio: float) -> QPixmap:
    edges = (index * _ROWS + np.arange(-_OVERLAP, _ROWS + _OVERLAP + 1)) * per_row
    colours, tile = theme.colours(), QPixmap(width, _ROWS)
    tile.fill(QColor(colours.surface))
    with QPainter(tile) as painter:
        painter.translate(0, -_OVERLAP)
        if column.curves:
            _grid(painter, column, edges, width, ratio)
        if (pixels := column_image(column, edges, width, ratio)) is not None:
            painter.drawImage(0, 0, image_of(pixels))
        _curves(painter, column, edges, width, ratio)
        if column.outdated:
            painter.fillRect(0, 0, width, len(edges), translucent(colours.surface, 0.4))
        painter.fillRect(0, 0, max(int(ratio), 1), len(edges), QColor(colours.faint))
    tile.setDevicePixelRatio(ratio)
    return tile


def _grid(painter: QPainter, column: Column, edges: Floats, width: int, ratio: float) -> None:
    colours, per_row = theme.colours(), edges[1] - edges[0]
    major, minor = column.curves[0][0].grid()
    if len(minor) > width / ratio / 3:
        minor = minor[:0]
    ticks = depth_ticks(edges[0], edges[-1], TICK_PIXELS * ratio * per_row)
    for colour, across, depths in (
        (colours.grid, minor, ticks.minor[:0]),
        (colours.border, major, ticks.major),
    ):
        painter.setPen(QColor(colour))
        lines = [QLineF(x, 0, x, len(edges)) for x in np.floor(across * width).tolist()]
        lines += [QLineF(0, y, width, y) for y in np.round((depths - edges[0]) / per_row).tolist()]
        painter.drawLines(lines)


def _curves(painter: QPainter, column: Column, edges: Floats, width: int, ratio: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    # A pen wider than a pixel costs ten times more, so a wider line is several thin ones.
    nudges = np.arange(round(ratio)) - (round(ratio) - 1) / 2
    for scale, trace in reversed(column.curves):
        if trace is None:
            continue
        depth, values = trace.line(edges)
        x = ratio + 0.5 + scale.across(values) * (width - ratio - 1)
        y = (depth - edges[0]) / (edges[1] - edges[0])
        painter.setPen(QPen(curve_colour(scale.colour), 0))
        for first, last in np.column_stack(runs(np.isfinite(x))).tolist():
            line = pg.functions.create_qpolygonf(last - first)
            points = pg.functions.ndarray_from_qpolygonf(line)
            for nudge in nudges:
                points[:, 0], points[:, 1] = x[first:last] + nudge, y[first:last] + nudge / 2
                if last - first > 1:
                    painter.drawPolyline(line)
                else:
                    painter.drawEllipse(line.first(), 1, 1)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
