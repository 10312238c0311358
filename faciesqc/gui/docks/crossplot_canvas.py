"""Draws a crossplot over its probability map, and lets the user lasso points."""

from dataclasses import dataclass

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPen, QPolygonF

from faciesqc.base.arrays import Bools, Floats, Ints
from faciesqc.gui import theme
from faciesqc.gui.docks.pictures import KeyedPlot, ink, reading
from faciesqc.gui.docks.plot import Drawing, Placing, translucent
from faciesqc.study.pictures import Contour, Crossplot
from faciesqc.wells.legend import Legend

_DENSER_DOWN = ("RHOB", "RHOMAA")


@dataclass(frozen=True, eq=False)
class Scene:
    crossplot: Crossplot
    probabilities: Floats | None  # (ys, xs, facies)
    contours: list[Contour]


class CrossplotCanvas(KeyedPlot):
    lassoed = Signal(object)  # the rows inside; None for a click

    def __init__(self) -> None:
        super().__init__("Crossplot")
        self.shown: Scene | None = None
        self._drawn: object = None
        self._legend: Legend = ()
        self._outline: list[tuple[float, float]] = []
        self.setCursor(Qt.CursorShape.CrossCursor)

    def present(self, scene: Scene, legend: Legend, facies: int | None) -> None:
        """With a `facies`, the map is of its probability; else of the most probable facies."""
        if (drawn := (scene, legend, facies, theme.colours())) == self._drawn:
            return
        self._drawn, self.shown, self._legend = drawn, scene, legend
        plot = scene.crossplot
        self.clear_panels()
        panel = self.panel(zooms=True)
        self.add_key(legend, 1)
        # The outliers are a turn of the wheel away.
        x, y = np.r_[plot.x.values[plot.rows], plot.xs], np.r_[plot.y.values[plot.rows], plot.ys]
        panel.setLimits(xMin=x.min(), xMax=x.max(), yMin=y.min(), yMax=y.max())
        panel.invertY(plot.y.family in _DENSER_DOWN)
        self.dress_axis(panel, "bottom", plot.x, plot.xs)
        self.dress_axis(panel, "left", plot.y, plot.ys)
        if scene.probabilities is not None:
            image = pg.ImageItem(
                _map_colours(scene.probabilities, legend, facies), axisOrder="row-major"
            )
            image.setRect(
                QRectF(QPointF(plot.xs[0], plot.ys[0]), QPointF(plot.xs[-1], plot.ys[-1]))
            )
            panel.addItem(image)
        self._add_points(panel, plot, facies)
        for contour in scene.contours:
            if facies == contour.facies or (facies is None and contour.main):
                self._add_contour(panel, contour)
        self.lit = pg.ScatterPlotItem(size=6, brush=None, pen=pg.mkPen(theme.colours().highlight))
        panel.addItem(self.lit)
        panel.addItem(Drawing(self._draw_marks), ignoreBounds=True)
        self.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)

    def light(self, rows: Bools | None) -> None:
        """Ring the points of those rows."""
        if self.shown:
            plot = self.shown.crossplot
            drawn = np.concatenate([np.empty(0, int), *plot.drawn])
            self.lit.setData(*plot.points(drawn[:0] if rows is None else drawn[rows[drawn]]).T)

    def _add_points(self, panel: pg.PlotItem, plot: Crossplot, facies: int | None) -> None:
        core, colours = plot.samples.core, theme.colours()
        size = 4 if sum(map(len, plot.drawn)) > 1500 else 6
        for rows in sorted(plot.drawn, key=lambda rows: core[rows[0]] == facies):
            k = int(core[rows[0]])
            if k < 0 or facies not in (None, k):
                look = {"size": size - 1, "brush": translucent(colours.muted, 0.35), "pen": None}
            else:
                edge = pg.mkPen(translucent(colours.text, 0.35), width=0.6)
                look = {"size": size, "brush": self._legend[k].colour, "pen": edge}
            panel.addItem(pg.ScatterPlotItem(*plot.points(rows).T, **look))

    def _add_contour(self, panel: pg.PlotItem, contour: Contour) -> None:
        colour = ink(self._legend[contour.facies].colour)
        pens = [pg.mkPen(colour, style=Qt.PenStyle.DashLine)]
        if contour.main:
            # A pale edge keeps the line readable across points of its own colour.
            pens = [
                pg.mkPen(translucent(theme.colours().surface, 0.75), width=3.6),
                pg.mkPen(colour, width=1.8),
            ]
        for pen in pens:
            panel.addItem(
                pg.PlotCurveItem(*contour.points.T, connect="finite", pen=pen, antialias=True)
            )

    def _draw_marks(self, painter: QPainter, box: QRectF, place: Placing) -> None:
        assert self.shown
        colours, metrics = theme.colours(), painter.fontMetrics()
        corners = {name: place(*at) for name, at in self.shown.crossplot.minerals.items()}
        painter.setPen(QPen(QColor(colours.text), 1.4))
        painter.drawPolygon(QPolygonF([*corners.values()]))
        for name, corner in corners.items():
            words = QRectF(0, 0, metrics.horizontalAdvance(name) + 6, metrics.height())
            words.moveCenter(
                corner + QPointF(0, words.height() * (1 if name == "Dolomite" else -1))
            )
            if box.contains(corner):
                words.moveLeft(min(max(words.left(), box.left()), box.right() - words.width()))
            painter.fillRect(words, translucent(colours.surface, 0.85))
            painter.drawText(words, Qt.AlignmentFlag.AlignCenter, name)
        painter.setPen(QPen(QColor(colours.highlight), 1.5))
        painter.setBrush(translucent(colours.highlight, 0.12))
        painter.drawPolygon(QPolygonF([place(*point) for point in self._outline]))

    def explain(self, panel: pg.PlotItem, x: float, y: float) -> str:
        assert self.shown
        plot, probabilities = self.shown.crossplot, self.shown.probabilities
        lines = [f"{reading(plot.x, x)}, {reading(plot.y, y)}"]
        if probabilities is not None:
            p = probabilities[np.abs(plot.ys - y).argmin(), np.abs(plot.xs - x).argmin()]
            lines += [f"{self._legend[k].name}: {p[k]:.0%}" for k in np.argsort(-p) if p[k] >= 0.05]
        return "\n".join(lines)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self.point_at(event.position().toPoint())
        if point and event.button() == Qt.MouseButton.LeftButton:
            self._outline = [point[1:]]
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._outline:
            point = self.panels[0].vb.mapSceneToView(self.mapToScene(event.position().toPoint()))
            self._outline.append((point.x(), point.y()))
            self.scene().update()
        else:
            super().mouseMoveEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        outline, self._outline = self._outline, []
        if outline and self.shown:
            self.scene().update()
            rows = self.shown.crossplot.inside(np.array(outline))
            self.lassoed.emit(rows if rows.any() else None)
        else:
            super().mouseReleaseEvent(event)


def _map_colours(probabilities: Floats, legend: Legend, facies: int | None) -> Ints:
    """The facies' colour, the stronger the more probable it is."""
    inks = np.array([QColor(entry.colour).getRgb() for entry in legend], np.uint8)
    which = (
        probabilities.argmax(axis=2) if facies is None else np.full(probabilities.shape[:2], facies)
    )
    image = inks[which]
    image[..., 3] = np.take_along_axis(probabilities, which[..., None], 2)[..., 0] * (
        105 if facies is None else 170
    )
    return image
