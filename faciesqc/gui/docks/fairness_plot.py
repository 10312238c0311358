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
            below = self._panel(1, "Samples", Drawing(self._draw_histograms))
            below.getAxis("left").setTicks([[]])
            self.main.hideAxis("bottom")
            self.ci.layout.setRowStretchFactor(0, 5)
            self.ci.layout.setRowStretchFactor(1, 3)
        self.title_axis(self.panels[-1], "bottom", "Predicted probability")
        self.ci.setContentsMargins(0, 4, 16, 0)

    def _panel(self, row: int, title: str, drawing: Drawing) -> pg.PlotItem:
        panel = self.panel(row)
        panel.setRange(xRange=(0, 1), yRange=(0, 1), padding=0)
        panel.addItem(drawing)
        panel.getAxis("bottom").setTicks([_PERCENT])
        panel.getAxis("bottom").setStyle(hideOverlappingLabels=False)
        panel.getAxis("left").setStyle(hideOverlappingLabels=False)
        panel.getAxis("left").setWidth(self.fontMetrics().horizontalAdvance("100%") + 22)
        self.title_axis(panel, "left", title)
        return panel

    def present(
        self, lines: Sequence[Line], subject: str = "the facies", chosen: int | None = None
    ) -> None:
        """`subject` names the facies in the key and tooltips, and `chosen` is a bin to light up."""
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
        corner = box.adjusted(0, 0, -6, -6)
        align = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom
        painter.drawText(corner, align, "Below the diagonal: given too much")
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
        halves = ((line.bins.hits, line.colour), (line.bins.misses, colours.faint))
        # Each histogram is of its own samples' shares, as those of other facies are far more.
        shares = [counts / max(counts.sum(), 1) for counts, _ in halves]
        scale = (box.height() - text - 2) / (np.max(shares) or 1)
        for k, column in enumerate(columns):
            width = (column.width() - 6) / 2
            for side, (counts, colour) in enumerate(halves):
                height = max(shares[side][k] * scale, 1) if counts[k] else 0
                bar = QRectF(column.x() + 3 + side * width, box.bottom() - height, width, height)
                painter.fillRect(bar, QColor(colour))
            painter.setPen(QColor(colours.faint if line.bins.empty[k] else colours.muted))
            count = _short(int(line.bins.counts[k]))
            painter.drawText(QRectF(column.x(), box.y(), column.width(), text), _CENTRE, count)
        key = QRectF(columns[3].x(), box.y() + text + 1, box.width(), text)
        for name, (_, colour) in zip((f"Core is {self.subject}", "is not"), halves, strict=True):
            name = painter.fontMetrics().elidedText(
                name, Qt.TextElideMode.ElideRight, int(box.width() * 0.45)
            )
            painter.fillRect(QRectF(key.x() + 3, key.center().y() - 4, 8, 8), QColor(colour))
            painter.setPen(QColor(colours.text))
            painter.drawText(key.adjusted(15, 0, 0, 0), _LEFT, name)
            key.translate(painter.fontMetrics().horizontalAdvance(name) + 22, 0)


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
    return f"{count / 1000:.0f}k" if count >= 10_000 else str(count or "empty")
