"""The whole well in one strip, with the depths in view marked. It serves as the scroll bar."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPixmap, QWheelEvent
from PySide6.QtWidgets import QWidget

from faciesqc.base.arrays import Array, runs
from faciesqc.display.column import Column
from faciesqc.display.raster import column_image
from faciesqc.gui import theme
from faciesqc.gui.docks.plot import translucent
from faciesqc.gui.tracks.canvas import NOTCH_PIXELS
from faciesqc.gui.tracks.depth_range import DepthRange
from faciesqc.gui.tracks.ink import image_of
from faciesqc.gui.tracks.panels import Panel
from faciesqc.gui.widgets import tip

_LOG, _FACIES, _MARK = 12, 6, 3  # widths


@lru_cache(maxsize=4)
def _strip(column: Column, extent: tuple[float, float], rows: int, width: int) -> Array | None:
    return column_image(column, np.linspace(*extent, rows + 1), width, 0)


class Overview(QWidget):
    def __init__(self, depths: DepthRange) -> None:
        super().__init__()
        self.setFixedWidth(_MARK + _LOG + 2 * _FACIES + 1)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Overview of the well")
        self.setToolTip(
            tip("The whole well: gamma ray, core and prediction. Click or drag to go there.")
        )
        self._depths = depths
        self._panel: Panel | None = None
        self._picture = QPixmap()
        self._grip = 0.0
        depths.changed.connect(self.update)

    def present(self, panel: Panel) -> None:
        self._panel, self._picture = panel, QPixmap()
        self.update()

    def _depth_at(self, y: float) -> float:
        top, base = self._depths.extent
        return top + (base - top) * y / self.height()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._picture.size() != self.size():
            self._picture = self._drawn()
        (top, base), depths, accent = self._depths.extent, self._depths, theme.colours().accent
        first, last = np.clip((np.array([depths.top, depths.base]) - top) / (base - top), 0, 1)
        box = QRectF(0, first * (self.height() - 1), self.width() - 1, 0)
        box.setHeight(max((last - first) * (self.height() - 1), 3))
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            painter.fillRect(box, translucent(accent, 0.18))
            painter.setPen(QColor(accent))
            painter.drawRect(box.toRect())

    def _drawn(self) -> QPixmap:
        colours, picture = theme.colours(), QPixmap(self.size())
        picture.fill(QColor(colours.raised))
        if self._panel is None:
            return picture
        extent, columns = self._depths.extent, self._panel.log.columns
        filled = next((c for c in columns if c.track.fill == "gamma"), None)
        core, after = (
            next((c for c in columns if c.track.kind == k), None) for k in ("core", "after")
        )
        with QPainter(picture) as painter:
            x = _MARK
            for column, width in ((filled, _LOG), (core, _FACIES), (after, _FACIES)):
                if column and (pixels := _strip(column, extent, self.height(), width)) is not None:
                    painter.drawImage(x, 0, image_of(pixels))
                x += width
            painter.setPen(QColor(colours.border))
            painter.drawRect(picture.rect().adjusted(0, 0, -1, -1))
            if selected := self._panel.selected:
                edges = np.linspace(*extent, self.height() + 1)
                for first, last in np.column_stack(runs(selected.touched(edges))).tolist():
                    painter.fillRect(
                        1, first, 2 * _MARK, max(last - first, 2), QColor(colours.highlight)
                    )
        return picture

    def mousePressEvent(self, event: QMouseEvent) -> None:
        depth, depths = self._depth_at(event.position().y()), self._depths
        self._grip = depth - depths.middle if depths.top <= depth <= depths.base else 0.0
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._depths.centre(self._depth_at(event.position().y()) - self._grip)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self._depths.scroll(-event.angleDelta().y() / 120 * NOTCH_PIXELS)
