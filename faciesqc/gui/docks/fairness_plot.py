"""The fairness plot: how often a facies is there, against the probability that it was given."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QBrush, QColor, QMouseEvent, QPainter, QPen, QPolygonF

from faciesqc.base.arrays import Floats, runs
from faciesqc.checks.intervals import LEVEL
from faciesqc.checks.scores import BIN_EDGES, Fairness
from faciesqc.checks.tally import BINS
from faciesqc.gui import theme
from faciesqc.gui.docks.plot import Drawing, Placing, Plot, translucent

_CENTRE = Qt.AlignmentFlag.AlignCenter
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_PERCENT = [(k / 5, f"{20 * k}%") for k in range(6)]


@dataclass(frozen=True, eq=False)
class Line:
    """One model's bins, pooled or for one facies, as `Fairness.of` gives them."""

    name: str
    colour: str
    bins: Fairness
    band: tuple[Floats, Floats] | None = None  # from `fairness_band`
    dashed: bool = False


class FairnessPlot(Plot):
    """The first line leads: the counts, the empty bins and the histograms are its own."""

    bin_clicked = Signal(int)

    def __init__(self, histograms: bool = True) -> None:
        super().__init__("Fairness")
        self.lines: Sequence[Line] = ()
        self.subject = "the facies"
        self.chosen: int | None = None
        self.main = self._panel(0, "Actual fraction", Drawing(self._draw_lines))
        self.main.setYRange(0, 1, padding=0.03)
        self.main.getAxis("left").setTicks([_PERCENT])
        if histograms:
            self.below = self._panel(1, "", Drawing(self._draw_histograms))
            self.below.vb.sigResized.connect(self._name_rows)
            self.main.hideAxis("bottom")
            self.ci.layout.setRowStretchFactor(0, 7)
            self.ci.layout.setRowStretchFactor(1, 4)
        self.title_axis(self.panels[-1], "bottom", "Predicted probability")
        self.panels[-1].getAxis("bottom").setHeight(2 * self.fontMetrics().height())
        self.ci.setContentsMargins(0, 2, 0, 2)

    def _panel(self, row: int, title: str, drawing: Drawing) -> pg.PlotItem:
        panel = self.panel(row)
        panel.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
        panel.addItem(drawing)
        panel.layout.setContentsMargins(0, 2, 18, 0)  # room for the last tick's label
        panel.getAxis("bottom").setTicks([_PERCENT])
        panel.getAxis("bottom").setStyle(hideOverlappingLabels=30)  # a margin, in pixels
        panel.getAxis("left").setStyle(hideOverlappingLabels=False)
        panel.getAxis("left").setWidth(self.fontMetrics().horizontalAdvance("Samples") + 8)
        self.title_axis(panel, "left", title)
        return panel

    def _name_rows(self) -> None:
        text = 0.9 * self.fontMetrics().height() / max(self.below.vb.height(), 1)
        rows = {"Samples": 1 - text / 2, "Present": 0.75 * (1 - text), "Absent": (1 - text) / 4}
        axis = self.below.getAxis("left")
        axis.setStyle(tickLength=0)
        axis.setTicks([[(y, name) for name, y in rows.items()]])

    def present(
        self, lines: Sequence[Line], subject: str = "the facies", chosen: int | None = None
    ) -> None:
        """`subject` names the facies in tooltips, and `chosen` is a bin to light up."""
        self.lines, self.subject, self.chosen = lines, subject, chosen
        self.scene().update()

    def explain(self, panel: pg.PlotItem, x: float, y: float) -> str:
        k = _bin_at(x)
        texts = [f"Given {BIN_EDGES[k]:.0%} to {BIN_EDGES[k + 1]:.0%}"]
        for line in self.lines:
            bins = line.bins
            text = (
                "no samples"
                if bins.empty[k]
                else f"{bins.predicted[k]:.0%} on average, and {self.subject} is there "
                f"{bins.actual[k]:.0%} of the time ({bins.hits[k]:,} of {bins.counts[k]:,})"
            )
            if line.band and np.isfinite(line.band[0][k]):
                text += f"; {LEVEL:.0%} interval {line.band[0][k]:.0%} to {line.band[1][k]:.0%}"
            texts.append(f"{line.name}: {text}.")
        if panel is not self.main:
            texts.append(f"Bars: up where the core is {self.subject}, down where it is not.")
        return "\n".join(texts)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.point_at(event.position().toPoint())
        if point and event.button() == Qt.MouseButton.LeftButton:
            self.bin_clicked.emit(_bin_at(point[1]))

    def _draw_bins(self, painter: QPainter, box: QRectF) -> list[QRectF]:
        """The ground of both panels. Gives each bin's column."""
        colours, width = theme.colours(), box.width() / BINS
        columns = [QRectF(box.x() + k * width, box.y(), width, box.height()) for k in range(BINS)]
        painter.setPen(QColor(colours.grid))
        for k, column in enumerate(columns):
            painter.drawLine(column.topRight(), column.bottomRight())
            if self.lines and self.lines[0].bins.empty[k]:
                painter.fillRect(column, QBrush(QColor(colours.grid), Qt.BrushStyle.BDiagPattern))
            if k == self.chosen:
                painter.fillRect(column, translucent(colours.highlight, 0.16))
        return columns

    def _draw_lines(self, painter: QPainter, box: QRectF, place: Placing) -> None:
        colours = theme.colours()
        self._draw_bins(painter, box)
        for y, _ in _PERCENT:
            painter.drawLine(place(0, y), place(1, y))
        painter.setPen(QPen(QColor(colours.faint), 1))
        painter.drawLine(place(0, 0), place(1, 1))
        for line in reversed(self.lines):
            _draw_line(painter, line, place)
        key = QRectF(box.x() + 6, box.y() + 4, box.width() / 2, painter.fontMetrics().height())
        for line in self.lines:
            middle = key.center().y()
            painter.setPen(_pen(line))
            painter.drawLine(QPointF(key.x(), middle), QPointF(key.x() + 16, middle))
            painter.setPen(QColor(colours.text))
            name = painter.fontMetrics().elidedText(
                line.name, Qt.TextElideMode.ElideMiddle, int(key.width())
            )
            painter.drawText(key.adjusted(21, 0, 30, 0), _LEFT, name)
            key.translate(0, key.height())

    def _draw_histograms(self, painter: QPainter, box: QRectF, place: Placing) -> None:
        if not self.lines:
            return
        colours, line, text = theme.colours(), self.lines[0], painter.fontMetrics().height()
        columns = self._draw_bins(painter, box)
        # Each is drawn to its own peak: the samples of other facies are far more.
        middle, reach = box.center().y() + text / 2, (box.height() - text) / 2 - 2
        halves = ((line.bins.hits, line.colour, -1), (line.bins.misses, colours.faint, 1))
        for k, column in enumerate(columns):
            for counts, colour, way in halves:
                if counts[k]:
                    height = way * max(reach * counts[k] / counts.max(), 1)
                    bar = QRectF(column.x() + 2, middle, column.width() - 4, height)
                    painter.fillRect(bar.normalized(), QColor(colour))
            painter.setPen(QColor(colours.faint if line.bins.empty[k] else colours.muted))
            count = _short(int(line.bins.counts[k]))
            painter.drawText(QRectF(column.x(), box.y(), column.width(), text), _CENTRE, count)


def _draw_line(painter: QPainter, line: Line, place: Placing) -> None:
    """An empty bin breaks the line and the band: nothing is drawn where nothing is known."""
    x, y = line.bins.predicted, line.bins.actual
    if line.band:
        low, high = line.band
        shade = translucent(line.colour, 0.2)
        painter.setBrush(shade)
        for first, last in zip(*runs(np.isfinite(low)), strict=True):
            painter.setPen(QPen(shade, 7) if last - first == 1 else Qt.PenStyle.NoPen)
            lower = [place(x[k], low[k]) for k in range(first, last)]
            upper = [place(x[k], high[k]) for k in range(first, last)]
            painter.drawPolygon(QPolygonF(lower + upper[::-1]))
    painter.setBrush(QColor(theme.colours().surface if line.dashed else line.colour))
    for first, last in zip(*runs(~line.bins.empty), strict=True):
        points = [place(x[k], y[k]) for k in range(first, last)]
        painter.setPen(_pen(line))
        painter.drawPolyline(points)
        painter.setPen(QPen(QColor(line.colour if line.dashed else theme.colours().surface), 1))
        radius = 2.2 if line.dashed else 3.8
        for point in points:
            painter.drawEllipse(point, radius, radius)


def _pen(line: Line) -> QPen:
    if line.dashed:
        return QPen(QColor(line.colour), 1.3, Qt.PenStyle.DashLine)
    return QPen(QColor(line.colour), 2)


def _bin_at(x: float) -> int:
    return min(max(int(x * BINS), 0), BINS - 1)


def _short(count: int) -> str:
    if count >= 999_500:
        return f"{count / 1e6:.1f}M"
    return f"{count / 1000:.0f}k" if count >= 10_000 else str(count or "none")
