"""The heat map of the transition matrix, in which a cell is dragged or typed over."""

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QApplication, QLineEdit

from faciesqc.base.arrays import Floats
from faciesqc.gui.docks.heatmap import Cell, HeatMap, Place
from faciesqc.gui.docks.matrix_modes import COUNTS, Sheet

_EXTRAS = {
    "Implied": "The share of {} in a long section that follows this matrix.",
    "Core": "The share of {} in the core.",
}
_OPENING_KEYS = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_F2)


class MatrixGrid(HeatMap):
    dragged = Signal(object, int, int, int)  # the Sheet as the drag found it, the cell, the pixels
    typed = Signal(int, int, str)

    def __init__(self) -> None:
        super().__init__("Transition matrix", "Below \\ Above")
        self.sheet: Sheet | None = None
        self.editor = QLineEdit(self, alignment=Qt.AlignmentFlag.AlignCenter)
        self.editor.hide()
        self.editor.editingFinished.connect(self._finish_typing)
        self.editor.installEventFilter(self)
        self._typing: Place | None = None
        self._grip: tuple[Sheet, Place, QPoint] | None = None
        self._dragging = False
        self._shown: object = None
        self.setMouseTracking(True)

    def show_sheet(self, sheet: Sheet, core: Floats) -> None:
        """`core` is each facies' share of the core."""
        legend = sheet.results.legend
        if (shown := (sheet.results, sheet.mode, core.tolist())) == self._shown:
            return
        self._shown = shown
        if self.sheet and (self.sheet.results.model, self.sheet.mode) != (
            sheet.results.model,
            sheet.mode,
        ):
            self._grip = None
            self._stop_typing()
        self.sheet = sheet
        cells = [
            [sheet.cell(row, column) for column in range(len(legend))]
            + [Cell((f"{share:.{int(share < 0.0095)}%}",), 1, "surface") for share in shares]
            for row, shares in enumerate(zip(sheet.matrix.proportions, core, strict=True))
        ]
        self.present(legend, cells, tuple(_EXTRAS))

    def explain(self, row: int, column: int) -> str:
        assert self.sheet
        if column >= len(self.legend):
            return _EXTRAS[self.extras[column - len(self.legend)]].format(self.legend[row].name)
        if self.sheet.locked(row, column):
            return f"{self.sheet.explain(row, column)}\nLocked: unlock it to change it."
        hint = "\nDrag up or down, or click and type." if self._editable((row, column)) else ""
        return self.sheet.explain(row, column) + hint

    def _editable(self, place: Place | None) -> bool:
        if not self.sheet or not place or place[1] >= len(self.legend):
            return False
        return self.sheet.mode != COUNTS and not self.sheet.locked(*place)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._finish_typing()
        super().mousePressEvent(event)
        left = event.button() == Qt.MouseButton.LeftButton
        if left and self.sheet and self.current and self._editable(self.current):
            self._grip = self.sheet, self.current, event.position().toPoint()
            self._dragging = False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        if self._grip is None:
            editable, shapes = self._editable(self.place_at(point)), Qt.CursorShape
            self.setCursor(shapes.SizeVerCursor if editable else shapes.ArrowCursor)
            return
        sheet, place, start = self._grip
        moved = point - start
        self._dragging |= moved.manhattanLength() >= QApplication.startDragDistance() / 2
        if self._dragging:
            self.dragged.emit(sheet, *place, moved.x() - moved.y())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._grip = None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._start_typing("")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _OPENING_KEYS:
            self._start_typing("")
        elif event.text() and event.text() in "0123456789.,":
            self._start_typing(event.text())
        else:
            super().keyPressEvent(event)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress:
            # A line edit would pass these on to the grid, which would open it again.
            if event.key() in _OPENING_KEYS:
                self._finish_typing()
                return True
            if event.key() == Qt.Key.Key_Escape:
                self._stop_typing()
                return True
        return False

    def _start_typing(self, first: str) -> None:
        if self.sheet and self.current and self._editable(self.current):
            self._typing, box = self.current, self.cell_rect(*self.current)
            centre, width = box.center(), self.fontMetrics().horizontalAdvance("0.000000")
            box.setSize(box.size().expandedTo(QSize(width, self.editor.sizeHint().height())))
            box.moveCenter(centre)
            box.moveBottom(min(box.bottom(), self.height() - 1))
            self.editor.setGeometry(box)
            self.editor.setText(first or self.sheet.text(*self.current))
            self.editor.setModified(bool(first))
            if not first:
                self.editor.selectAll()
            self.editor.show()
            self.editor.setFocus()

    def _finish_typing(self) -> None:
        place = self._typing
        self._stop_typing()
        if place and self.editor.isModified() and self.editor.text().strip():
            self.typed.emit(*place, self.editor.text())

    def _stop_typing(self) -> None:
        self._typing = None
        if self.editor.hasFocus():
            self.setFocus()
        self.editor.hide()
