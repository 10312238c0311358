"""What is drawn over a well's tracks on each frame: its depths, tops, selection and cursor."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from faciesqc.base.arrays import runs
from faciesqc.display.readings import number
from faciesqc.display.ticks import decimals_for, depth_ticks
from faciesqc.gui import theme
from faciesqc.gui.docks.plot import translucent
from faciesqc.gui.tracks.depth_range import DepthRange
from faciesqc.gui.tracks.ink import LEFT, RIGHT, curve_colour, tag
from faciesqc.gui.tracks.panels import Panel
from faciesqc.gui.tracks.tiles import TICK_PIXELS

_RULED_PIXELS = 8


@dataclass(frozen=True)
class Frame:
    """One well as it is now in view, in its own depths."""

    panel: Panel
    top: float
    per_pixel: float
    height: int

    @classmethod
    def of(cls, panel: Panel, depths: DepthRange) -> "Frame":
        return cls(panel, panel.own(depths.top), depths.per_pixel * panel.factor, depths.height)

    @property
    def base(self) -> float:
        return self.depth_at(self.height)

    def depth_at(self, y: float) -> float:
        return self.top + y * self.per_pixel

    def y_of(self, depth: float) -> int:
        """Rounded as the tiles are, and kept near the view, where Qt's integers can hold it."""
        y = round(depth / self.per_pixel) - round(self.top / self.per_pixel)
        return min(max(y, -(10**6)), 10**6)

    def spelt(self, depth: float) -> str:
        """A depth, as finely as a pixel can tell it."""
        return f"{depth:.{max(decimals_for(self.per_pixel), 1)}f}"


def paint_axis(painter: QPainter, frame: Frame, cursor: int | None) -> None:
    colours, panel, line = theme.colours(), frame.panel, painter.fontMetrics().height()
    right = panel.left + panel.axis_width
    ticks = depth_ticks(frame.top, frame.base, TICK_PIXELS * frame.per_pixel)
    painter.setPen(QColor(colours.faint))
    marks = [QLineF(x, 0, x, frame.height) for x in (panel.left, panel.right)]
    marks.append(QLineF(panel.left, frame.height - 1, panel.right, frame.height - 1))
    for length, depths in ((5, ticks.major), (2, ticks.minor)):
        marks += [QLineF(right - length, y, right, y) for y in map(frame.y_of, depths.tolist())]
    painter.drawLines(marks)
    painter.setPen(QColor(colours.text))
    for y, text in zip(map(frame.y_of, ticks.major.tolist()), ticks.labels, strict=True):
        if line / 2 <= y <= frame.height - line / 2 and (cursor is None or abs(y - cursor) >= line):
            painter.drawText(
                QRectF(panel.left, y - line, panel.axis_width - 7, 2 * line), RIGHT, text
            )


def paint_tops(painter: QPainter, frame: Frame) -> None:
    colours, panel, line = theme.colours(), frame.panel, painter.fontMetrics().height()
    tops, left, free = panel.log.tops, panel.left + panel.axis_width, -line
    near = slice(*tops.top.searchsorted([frame.depth_at(-line), frame.base]))
    for depth, name in zip(tops.top[near].tolist(), tops.label[near], strict=True):
        y = frame.y_of(depth)
        painter.fillRect(left - 5, y, panel.right - left + 5, 1, QColor(colours.text))
        if y >= free:
            box, free = QRectF(left + 1, y + 1, panel.right - left - 1, line), y + line
            tag(painter, box, name, QColor(colours.text), translucent(colours.surface, 0.85), LEFT)


def paint_ties(painter: QPainter, first: Frame, second: Frame) -> None:
    """Join the tops that two neighbouring wells share."""
    others = {name: top for top, _, name in second.panel.log.tops}
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QColor(theme.colours().muted))
    for top, _, name in first.panel.log.tops:
        if name in others:
            start = QPointF(first.panel.right, first.y_of(top) + 0.5)
            painter.drawLine(start, QPointF(second.panel.left, second.y_of(others[name]) + 0.5))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)


def paint_selection(painter: QPainter, frame: Frame) -> None:
    panel, colour = frame.panel, theme.colours().highlight
    if not panel.selected:
        return
    rows = panel.selected.touched(np.linspace(frame.top, frame.base, frame.height + 1))
    solid, wash = QColor(colour), translucent(colour, 0.2)
    # A wash would turn one facies' colour into another's, so those tracks are only ruled.
    spans = [(panel.left, panel.axis_width)]
    spans += [(slot.left, slot.width) for slot in panel.slots if slot.column.curves]
    for first, last in np.column_stack(runs(rows)).tolist():
        for left, width in spans:
            painter.fillRect(left, first, width, last - first, wash)
        painter.fillRect(panel.left + 1, first, 4, max(last - first, 2), solid)
        if last - first >= _RULED_PIXELS:
            for y in (first, last - 1):
                painter.fillRect(panel.left, y, panel.right - panel.left, 1, solid)


def paint_band(painter: QPainter, frame: Frame, top: float, base: float) -> None:
    """An interval that is being pointed out or marked."""
    panel, colour = frame.panel, theme.colours().accent
    box = QRectF(panel.left, frame.y_of(top), panel.right - panel.left, 0)
    box.setBottom(frame.y_of(base))
    painter.fillRect(box, translucent(colour, 0.12))
    painter.setPen(QPen(QColor(colour), 1, Qt.PenStyle.DashLine))
    for y in (box.top(), box.bottom()):
        painter.drawLine(QLineF(box.left(), y, box.right(), y))


def paint_cursor(painter: QPainter, frame: Frame, y: int) -> None:
    """A line across the well, with its depth and the reading of each curve."""
    colours, panel, line = theme.colours(), frame.panel, painter.fontMetrics().height()
    depth, accent = frame.depth_at(y + 0.5), QColor(colours.accent)
    painter.fillRect(panel.left, y, panel.right - panel.left, 1, accent)
    box = QRectF(
        panel.left, min(max(y - line // 2, 0), frame.height - line), panel.axis_width, line
    )
    painter.fillRect(box, accent)
    tag(painter, box, frame.spelt(depth), QColor(colours.on_accent), accent)
    paper = translucent(colours.surface, 0.9)
    for slot in panel.slots:
        stack = line * len(slot.column.curves)
        first = y - stack - 1 if y > stack else y + 2
        read = [
            (scale, trace.at(depth) if trace else np.nan) for scale, trace in slot.column.curves
        ]
        # On the side where they hide least of the curves.
        side = LEFT if np.nansum([s.across(np.array(v)) - 0.5 for s, v in read]) > 0 else RIGHT
        for k, (scale, value) in enumerate(read):
            box = QRectF(slot.left + 1, first + k * line, slot.width - 1, line)
            tag(painter, box, number(value), curve_colour(scale.colour), paper, side)
