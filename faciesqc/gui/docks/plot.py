"""The base of every plot: themed, with tooltips, and saved as an image."""

import html
from collections.abc import Callable

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QContextMenuEvent, QHelpEvent, QPainter
from PySide6.QtWidgets import QApplication, QMenu, QToolTip

from faciesqc.gui import theme
from faciesqc.gui.docks.image import picture, save_image
from faciesqc.gui.widgets import action, scaled, tip

Placing = Callable[[float, float], QPointF]
"""Gives the pixel of a point on a panel's axes."""

_SIDES = ("left", "bottom", "right", "top")


def translucent(colour: str, opacity: float) -> QColor:
    made = QColor(colour)
    made.setAlphaF(opacity)
    return made


class Drawing(pg.GraphicsObject):
    """Fills a panel by calling `draw(painter, box, place)`, which paints in pixels.

    For a few marks and words that change every frame, it is far quicker than an item for each.
    """

    def __init__(self, draw: Callable[[QPainter, QRectF, Placing], None]) -> None:
        super().__init__()
        self._draw = draw

    def boundingRect(self) -> QRectF:
        return QRectF(self.viewRect() or QRectF())

    def viewTransformChanged(self) -> None:
        super().viewTransformChanged()
        self.prepareGeometryChange()

    def paint(self, painter: QPainter, *_: object) -> None:
        to_pixels, font = painter.worldTransform(), scaled(QApplication.font(), 0.9)
        painter.save()
        painter.resetTransform()
        painter.setFont(font)
        box = to_pixels.mapRect(self.boundingRect())
        self._draw(painter, box, lambda x, y: to_pixels.map(QPointF(x, y)))
        painter.restore()


class Plot(pg.GraphicsLayoutWidget):
    """Holds one or more `panel`s. Axes follow the theme; its view redraws the data on a switch."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.name = name  # of the saved file
        self.panels: list[pg.PlotItem] = []
        self.setAntialiasing(True)
        self.setAccessibleName(name)
        self.ci.setContentsMargins(0, 4, 6, 0)
        self.ci.setSpacing(2)
        self.addAction(action(self, "Save Image…", self.save, "image-outline"))
        self.addAction(action(self, "Copy Image", self.copy, "content-copy"))
        self.restyle()
        theme.changed.connect(self.restyle)

    def panel(
        self, row: int = 0, column: int = 0, zooms: bool = False, **more: object
    ) -> pg.PlotItem:
        """Add a pair of axes. `more` goes to pyqtgraph's addPlot, such as `rowspan`."""
        made = self.addPlot(row, column, enableMenu=False, **more)
        made.hideButtons()
        made.setMouseEnabled(zooms, zooms)
        self.panels.append(made)
        self._dress(made)
        return made

    def clear_panels(self) -> None:
        self.ci.clear()
        self.panels.clear()

    def title_axis(self, panel: pg.PlotItem, side: str, text: str) -> None:
        """pyqtgraph reads a title as markup, so it is escaped here."""
        panel.setLabel(side, html.escape(text))

    def explain(self, panel: pg.PlotItem, x: float, y: float) -> str:
        """The tooltip at a point of a panel, as plain text."""
        return ""

    def point_at(self, position: QPoint) -> tuple[pg.PlotItem, float, float] | None:
        """The panel under a pixel, and the pixel's place on its axes."""
        place = self.mapToScene(position)
        for panel in self.panels:
            if panel.vb.sceneBoundingRect().contains(place):
                point = panel.vb.mapSceneToView(place)
                return panel, point.x(), point.y()
        return None

    def pixel_of(self, panel: pg.PlotItem, x: float, y: float) -> QPoint:
        pixel: QPoint = self.mapFromScene(panel.vb.mapViewToScene(pg.Point(x, y)))
        return pixel

    def save(self) -> None:
        save_image(self, self.name)

    def copy(self) -> None:
        QApplication.clipboard().setImage(picture(self))

    def restyle(self) -> None:
        self.setBackground(theme.colours().surface)
        for panel in self.panels:
            self._dress(panel)

    def _dress(self, panel: pg.PlotItem) -> None:
        colours, font = theme.colours(), scaled(self.font(), 0.9)
        for axis in map(panel.getAxis, _SIDES):
            axis.enableAutoSIPrefix(False)
            axis.setPen(colours.border)
            axis.setTextPen(colours.muted)
            axis.setStyle(tickFont=font, tickLength=3, maxTickLevel=1, maxTextLevel=1)
            axis.label.setFont(font)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.addActions(self.actions())
        menu.popup(event.globalPos())

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            point = self.point_at(event.pos())
            QToolTip.showText(event.globalPos(), tip(self.explain(*point)) if point else "", self)
            return True
        return bool(super().viewportEvent(event))
