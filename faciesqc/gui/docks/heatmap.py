"""A square of facies against facies, shaded by value, for the confusion and transition matrices.

It is painted by hand: a table view takes several times longer, and a drag repaints it every frame.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QEvent, QPoint, QRect, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFontMetrics,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPen,
)
from PySide6.QtWidgets import QScrollArea, QToolTip, QWidget

from faciesqc.gui import theme
from faciesqc.gui.docks.image import save_image
from faciesqc.gui.widgets import action, scaled, swatch, tip
from faciesqc.wells.legend import Legend

Place = tuple[int, int]

_CENTRE = int(Qt.AlignmentFlag.AlignCenter)
_LEFT = int(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter)
_MIDDLE, _END = Qt.TextElideMode.ElideMiddle, Qt.TextElideMode.ElideRight
_ARROWS = {
    Qt.Key.Key_Up: (-1, 0),
    Qt.Key.Key_Down: (1, 0),
    Qt.Key.Key_Left: (0, -1),
    Qt.Key.Key_Right: (0, 1),
}
_SWATCH = 14  # the room for a facies' colour, in pixels
_STRIPE = 4
_LEAST_LETTERS = 13  # a name that is cut shorter is known better by its start than by its ends
_SCALES = (1, 0.9, 0.8)  # of the font, as room allows


@dataclass(frozen=True)
class Cell:
    texts: tuple[str, ...] = ()  # ever shorter ways to write it: the first that fits is shown
    shade: float = 0.0  # from 0 to 1
    role: str = "accent"  # the theme's colour at full shade
    icon: str = ""


def count_texts(count: float) -> tuple[str, ...]:
    if count < 1000:
        return (f"{count:.0f}",)
    return f"{count:,.0f}", f"{count:.0f}", f"{count / 1000:.1f}k", f"{count / 1000:.0f}k"


class HeatMap(QWidget):
    """Columns past the facies have the titles in `extras`."""

    pressed = Signal(int, int)  # by the mouse, or by Space on the current cell
    moved = Signal()  # another cell, or none, is current

    def __init__(self, name: str, corner: str) -> None:
        super().__init__(accessibleName=name)
        self.corner = corner
        self.legend: Legend = ()
        self.extras: Sequence[str] = ()
        self.cells: Sequence[Sequence[Cell]] = ()
        self.current: Place | None = None
        self.lit: Place | None = None  # the cell whose depths are picked out
        self._lettering, self._metrics = self.font(), self.fontMetrics()
        self._xs: list[int] = []
        self._ys: list[int] = []
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.addAction(action(self, "Save Image…", lambda: save_image(self, name), "image-outline"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def explain(self, row: int, column: int) -> str:
        """A cell's tooltip."""
        raise NotImplementedError

    def scrolling(self) -> QScrollArea:
        area = QScrollArea(widgetResizable=True)
        area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        area.setWidget(self)
        return area

    def present(
        self, legend: Legend, cells: Sequence[Sequence[Cell]], extras: Sequence[str] = ()
    ) -> None:
        before, self.cells = self.cells, cells
        if (legend, extras) != (self.legend, self.extras):
            self.legend, self.extras, self.current = legend, extras, None
            self.updateGeometry()
            self._arrange()
            return self.update()
        for row, (old, new) in enumerate(zip(before, cells, strict=True)):
            if changed := [k for k, cell in enumerate(new) if cell != old[k]]:
                self.update(self.cell_rect(row, changed[0]) | self.cell_rect(row, changed[-1]))

    def cell_rect(self, row: int, column: int) -> QRect:
        x, y = self._xs, self._ys
        return QRect(x[column], y[row], x[column + 1] - x[column] - 1, y[row + 1] - y[row] - 1)

    def place_at(self, point: QPoint) -> Place | None:
        row = sum(y <= point.y() for y in self._ys) - 1
        column = sum(x <= point.x() for x in self._xs) - 1
        inside = 0 <= row < len(self._ys) - 1 and 0 <= column < len(self._xs) - 1
        return (row, column) if inside else None

    def minimumSizeHint(self) -> QSize:
        return self._least(QFontMetrics(scaled(self.font(), _SCALES[-1])), ".88")

    def _least(self, metrics: QFontMetrics, cell: str) -> QSize:
        count, width = len(self.legend), metrics.horizontalAdvance
        across = width("10 Sandst") + _SWATCH + count * (width(cell) + 2)
        across += sum(width(title) + 8 for title in self.extras)
        return QSize(across, (count + 1) * metrics.height() + _STRIPE + 2)

    def _width(self, texts: Sequence[str]) -> int:
        return max(map(self._metrics.horizontalAdvance, texts), default=0) + 6

    def _extra_widths(self) -> list[int]:
        return [self._width([title, "100%"]) + 2 for title in self.extras]

    def _arrange(self) -> None:
        for scale in _SCALES:
            self._lettering = scaled(self.font(), scale)
            self._metrics = QFontMetrics(self._lettering)
            if self._least(self._metrics, "8888").expandedTo(self.size()) == self.size():
                break
        count, line = max(len(self.legend), 1), self._metrics.height()
        room = self.width() - sum(self._extra_widths())
        wanted = self._width([self.corner, *(f"10 {f.name}" for f in self.legend)]) + _SWATCH
        spare = max(room - count * self._width([".888"]), self._width(["10 Sandst"]) + 14)
        left, top = min(wanted, spare, 15 * line), line + _STRIPE + 2
        width = min((room - left) // count, 8 * line)
        height = min((self.height() - top) // count, 4 * line, width)
        self._ys = [top + k * height for k in range(len(self.legend) + 1)]
        self._xs = [left + k * width for k in range(len(self.legend) + 1)]
        for extra in self._extra_widths():
            self._xs.append(self._xs[-1] + extra)

    def resizeEvent(self, event: QEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.legend:
            return
        with QPainter(self) as painter:
            painter.setFont(self._lettering)
            region = event.region()
            if event.rect().left() < self._xs[0] or event.rect().top() < self._ys[0]:
                self._paint_titles(painter)
            for row, cells in enumerate(self.cells):
                for column, cell in enumerate(cells):
                    if region.intersects(box := self.cell_rect(row, column)):
                        self._paint_cell(painter, box, cell)
            colours = theme.colours()
            for place, colour in ((self.current, colours.text), (self.lit, colours.highlight)):
                if place:
                    painter.setPen(QPen(QColor(colour), 2))
                    painter.drawRect(self.cell_rect(*place))

    def _paint_titles(self, painter: QPainter) -> None:
        count, (left, second), top = len(self.legend), self._xs[:2], self._ys[0]
        names = [facies.name for facies in self.legend]
        if self._width(names) - 3 > second - left:
            painter.setFont(scaled(self.font(), _SCALES[-1]))

        def shorten(name: str) -> str:
            return painter.fontMetrics().elidedText(name, _END, second - left - 2)

        heads = list(map(shorten, names))
        # Where names cut short could not be told apart, rows and columns share numbers.
        cut = [head for head, name in zip(heads, names, strict=True) if head != name]
        if len(set(heads)) < count or any(len(head) < 5 for head in cut):
            names = [f"{k + 1} {name}" for k, name in enumerate(names)]
            heads = list(map(shorten, names))
            if min(map(len, heads)) < 6:
                heads = [str(k + 1) for k in range(count)]
        painter.setPen(theme.colours().muted)
        corner = self.corner if self._width([self.corner]) - 6 <= left else self.corner.split()[0]
        painter.drawText(QRect(0, 0, left, top - _STRIPE), _LEFT, corner)
        for k, head in enumerate([*heads, *self.extras]):
            box = QRect(self._xs[k], 0, self._xs[k + 1] - self._xs[k], top - _STRIPE)
            painter.drawText(box, _CENTRE, head)
        painter.setPen(theme.colours().text)
        painter.setFont(self._lettering)
        for k, facies in enumerate(self.legend):
            box, colour = self.cell_rect(k, k), QColor(facies.colour)
            painter.fillRect(box.x(), top - _STRIPE - 1, box.width(), _STRIPE - 1, colour)
            swatch(facies.colour).paint(painter, -2, box.center().y() - 6, 14, 14)
            name, start = (
                self._elided(names[k], left - _SWATCH - 3, cut) for cut in (_MIDDLE, _END)
            )
            begun = facies.name[:4] in (other.name[:4] for other in self.legend[:k])
            name = start if len(name) < _LEAST_LETTERS and not begun else name
            painter.drawText(QRect(_SWATCH, box.y(), left, box.height()), _LEFT, name)

    def _elided(self, text: str, width: int, cut: Qt.TextElideMode = _MIDDLE) -> str:
        """Facies often differ only in their last word."""
        return self._metrics.elidedText(text, cut, width)

    def _paint_cell(self, painter: QPainter, box: QRect, cell: Cell) -> None:
        fill, ink = _inks(theme.colours(), cell.role, round(cell.shade, 2))
        painter.fillRect(box, fill)
        if cell.icon:
            side = 9 if cell.texts else min(box.height(), 14)
            corner = QRect(0, 0, side, side)
            corner.moveCenter(box.topLeft() + QPoint(4, 4) if cell.texts else box.center())
            theme.icon(cell.icon, ink).paint(painter, corner)
        fits = (text for text in cell.texts if self._fits(text, box))
        if text := next(fits, ""):
            painter.setPen(getattr(theme.colours(), ink))
            painter.drawText(box, _CENTRE, text)

    def _fits(self, text: str, box: QRect) -> bool:
        # 5% and 50% are written alike, or a row would seem to mix two units.
        return self._width([text.zfill(3) if text.endswith("%") else text]) - 6 <= box.width()

    def _go_to(self, place: Place | None) -> None:
        self.current = place
        self.update()
        self.moved.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._go_to(self.place_at(event.position().toPoint()))
        if self.current and event.button() == Qt.MouseButton.LeftButton:
            self.pressed.emit(*self.current)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if (move := _ARROWS.get(Qt.Key(event.key()))) and self.cells:
            row, column = self.current or (-move[0], -move[1])
            rows, columns = len(self.cells), len(self.cells[0])
            self._go_to(((row + move[0]) % rows, (column + move[1]) % columns))
        elif event.key() == Qt.Key.Key_Space and self.current:
            self.pressed.emit(*self.current)
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            place = self.place_at(event.pos())
            QToolTip.showText(event.globalPos(), tip(self.explain(*place)) if place else "", self)
            return True
        return super().event(event)


@lru_cache(maxsize=1024)
def _inks(colours: theme.Colours, role: str, shade: float) -> tuple[QColor, str]:
    """A cell's fill, and the theme's colour that can be read on it."""
    pale, full = QColor(colours.raised), QColor(getattr(colours, role))
    fill = QColor(
        *(
            round(a + (b - a) * shade)
            for a, b in (
                (pale.red(), full.red()),
                (pale.green(), full.green()),
                (pale.blue(), full.blue()),
            )
        )
    )
    return fill, "on_accent" if shade > 0.68 and role != "surface" else "text"
