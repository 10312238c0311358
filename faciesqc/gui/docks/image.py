"""Any widget as an image."""

from PySide6.QtCore import QBuffer, QPoint
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtWidgets import QWidget

from faciesqc.base.atomic import write_file
from faciesqc.base.errors import InputError
from faciesqc.gui import theme
from faciesqc.gui.messages import show_error
from faciesqc.gui.widgets import save_path

_IMAGE_SCALE = 3


def picture(widget: QWidget) -> QImage:
    """The widget as it looks, drawn finely enough to print."""
    image = QImage(widget.size() * _IMAGE_SCALE, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_IMAGE_SCALE)
    image.fill(QColor(theme.colours().surface))
    with QPainter(image) as painter:
        QWidget.render(widget, painter, QPoint())
    return image


def save_image(widget: QWidget, name: str) -> None:
    """Ask where, and write the widget's picture there."""
    if path := save_path(widget, "Save Image", f"{name}.png", "PNG image (*.png)"):
        buffer = QBuffer()
        picture(widget).save(buffer, "PNG")  # type: ignore[call-overload]
        try:
            write_file(path, bytes(buffer.data().data()))
        except InputError as error:
            show_error(widget, "Save Image", error)
