"""The legend under the tracks: each facies with its colour and ornament."""

from collections.abc import Iterator

import numpy as np
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from faciesqc.display.beds import Beds
from faciesqc.display.raster import facies_pixels
from faciesqc.gui import theme
from faciesqc.gui.tracks.ink import LEFT, image_of, small_font, write
from faciesqc.gui.widgets import tip
from faciesqc.wells.legend import Facies, Legend

_SWATCH, _SPACE = 20, 9
_NAME_WIDTHS = 240, 170, 140, 110
_LINES = 4  # names are shortened before the legend takes more room from the tracks


class Key(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFont(small_font())
        self.setAccessibleName("Facies legend")
        self.legend: Legend = ()
        self._room = 0
        self._boxes: list[tuple[Facies, QRectF]] = []

    def present(self, legend: Legend, room: int) -> None:
        if (legend, room) != (self.legend, self._room):
            self.legend, self._room = legend, room
            for longest in _NAME_WIDTHS:
                self._boxes = list(self._placed(longest))
                if len({box.top() for _, box in self._boxes}) <= _LINES:
                    break
            self.setToolTip(tip("\n".join(entry.name for entry in legend)))
            self.setFixedHeight(round(max((box.bottom() + 2 for _, box in self._boxes), default=0)))
            self.update()

    def _placed(self, longest: int) -> Iterator[tuple[Facies, QRectF]]:
        metrics, x, y = self.fontMetrics(), 0, 4
        for entry in self.legend:
            width = _SWATCH + 5 + min(metrics.horizontalAdvance(entry.name), longest)
            if x and x + width > self._room:
                x, y = 0, y + metrics.height() + 2
            yield entry, QRectF(x, y, width, metrics.height())
            x += width + _SPACE

    def paintEvent(self, event: QPaintEvent) -> None:
        bed = Beds.from_intervals([(0, 1e6)])
        with QPainter(self) as painter:
            ratio = painter.deviceTransform().m11()
            for entry, box in self._boxes:
                swatch = QRectF(box.left(), box.top(), _SWATCH, box.height() - 1)
                width, edges = (
                    round(_SWATCH * ratio),
                    np.arange(round(swatch.height() * ratio) + 1.0),
                )
                pixels = facies_pixels(bed, (entry,), edges, width, ratio)
                painter.drawImage(swatch, image_of(pixels.view(np.uint8).reshape(-1, width, 4)))
                painter.setPen(QColor(theme.colours().faint))
                painter.drawRect(swatch)
                painter.setPen(QColor(theme.colours().text))
                write(painter, box.adjusted(_SWATCH + 4, 0, 0, 0), entry.name, LEFT)
