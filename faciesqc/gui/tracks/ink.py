"""What the tracks' painters share."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QImage, QPainter
from PySide6.QtWidgets import QApplication

from faciesqc.gui import theme

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def small_font(bold: bool = False, scale: float = 0.85) -> QFont:
    font = QApplication.font()
    font.setPointSizeF(font.pointSizeF() * scale)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return font


def curve_colour(colour: str) -> QColor:
    """A colour that was chosen for white paper, lightened where the theme is dark."""
    return _lightened(colour) if theme.colours().dark else QColor(colour)


@lru_cache(maxsize=64)
def _lightened(colour: str) -> QColor:
    made = QColor(colour)
    lightness = max(made.lightnessF(), 0.68)
    return QColor.fromHslF(made.hslHueF(), min(made.hslSaturationF(), 0.85), lightness)


def image_of(pixels: NDArray[np.uint8]) -> QImage:
    """An image that owns a copy of those RGBA pixels."""
    rows, width, _ = pixels.shape
    borrowed = QImage(pixels.data, width, rows, 4 * width, QImage.Format.Format_RGBA8888)
    return borrowed.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def write(painter: QPainter, box: QRectF, text: str, align: Qt.AlignmentFlag = CENTRE) -> None:
    """One line, shortened if it does not fit."""
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideMiddle, int(box.width()))
    painter.drawText(box, align | Qt.TextFlag.TextSingleLine | Qt.TextFlag.TextDontClip, fitted)


def tag(
    painter: QPainter,
    box: QRectF,
    text: str,
    ink: QColor,
    paper: QColor,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """Text on a backing just wide enough for it, so that it can be read over a log."""
    width = min(painter.fontMetrics().horizontalAdvance(text) + 6, box.width())
    left = box.left() + {LEFT: 0, CENTRE: 0.5, RIGHT: 1}[align] * (box.width() - width)
    backing = QRectF(round(left), box.top(), width, box.height())
    painter.fillRect(backing, paper)
    painter.setPen(ink)
    write(painter, backing, text)
