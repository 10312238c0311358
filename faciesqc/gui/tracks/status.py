"""The lines under the tracks: what the cursor reads, what is selected, or what to do."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from faciesqc.gui import theme
from faciesqc.gui.tracks.ink import LEFT, small_font
from faciesqc.gui.widgets import tip


class StatusLine(QWidget):
    """Painted, as a label would lay the whole view out again for each move of the mouse."""

    def __init__(self) -> None:
        super().__init__()
        self.setFont(small_font())
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFixedHeight(self.fontMetrics().height() * 2 + 2)
        self._reading, self._resting, self._role = "", "", "muted"

    @property
    def text(self) -> str:
        return self._reading or self._resting

    def read(self, text: str) -> None:
        if text != self._reading:
            self._reading = text
            self.update()

    def rest(self, text: str, role: str) -> None:
        """What shows, in one of the theme's colours, while there is no reading."""
        self._resting, self._role = text, role
        self.setToolTip(tip(text))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(
                QColor(getattr(theme.colours(), "text" if self._reading else self._role))
            )
            wrapped = LEFT | Qt.TextFlag.TextWordWrap
            box = painter.boundingRect(self.rect(), wrapped, self.text)
            # What is too long loses its end, not half of its first line.
            box.moveTop(max(box.top(), 1))
            painter.drawText(box, wrapped, self.text)
