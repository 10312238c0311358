"""The tracks themselves: painted from tiles, and scrolled, zoomed and dragged."""

from dataclasses import replace
from itertools import pairwise

from PySide6.QtCore import QEvent, QPoint, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QWidget

from faciesqc.display.beds import Beds
from faciesqc.display.readings import reading
from faciesqc.gui import theme
from faciesqc.gui.tracks import overlays
from faciesqc.gui.tracks.depth_range import DepthRange
from faciesqc.gui.tracks.gestures import BoundaryMove, CoreShift, Drag, Tool, drag_from
from faciesqc.gui.tracks.ink import small_font
from faciesqc.gui.tracks.overlays import Frame
from faciesqc.gui.tracks.panels import Panel, Slot, panel_at
from faciesqc.gui.tracks.tiles import paint_slot

NOTCH_PIXELS = 48
ZOOM_STEP = 1.25

_Key, _Shape, _Modifier = Qt.Key, Qt.CursorShape, Qt.KeyboardModifier
_CURSORS = {
    Drag: _Shape.CrossCursor,
    CoreShift: _Shape.SizeVerCursor,
    BoundaryMove: _Shape.SplitVCursor,
}


class Canvas(QWidget):
    said = Signal(str)  # what the cursor reads, or what the drag would do; empty when neither
    dragged = Signal(object, QPoint)  # a finished Drag, and where on the screen it ended
    asked = Signal(object, float, QPoint)  # a menu is wanted for that Frame and depth, there
    escaped = Signal()

    def __init__(self, depths: DepthRange) -> None:
        super().__init__(mouseTracking=True, focusPolicy=Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAccessibleName("Depth tracks")
        self.setFont(small_font())
        self.setMinimumHeight(80)
        self.depths = depths
        self.panels: list[Panel] = []
        self.tool: Tool = "pan"
        self.band: tuple[str, float, float] | None = None  # a well's interval to point out
        self.drag: Drag | None = None  # stays in view after the release, until its edit is made
        self._pointer: QPoint | None = None
        self._pressed = False
        depths.changed.connect(self._moved)

    def frame_at(self, x: float) -> Frame | None:
        panel = panel_at(self.panels, x)
        return Frame.of(panel, self.depths) if panel else None

    def end_drag(self) -> None:
        """Stop showing a drag that has been released."""
        if self.drag and not self._pressed:
            self.drag = None
            self._moved()

    def point_out(self, band: tuple[str, float, float] | None) -> None:
        self.band = band
        self.update()

    def forget_pointer(self) -> None:
        self._pointer = None
        self._moved()

    def paintEvent(self, event: QPaintEvent) -> None:
        frames = [Frame.of(panel, self.depths) for panel in self.panels]
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), QColor(theme.colours().surface))
            for frame in frames:
                if (
                    frame.panel.right >= event.rect().left()
                    and frame.panel.left <= event.rect().right()
                ):
                    self._paint_well(painter, frame)
            for pair in pairwise(frames):
                overlays.paint_ties(painter, *pair)

    def _paint_well(self, painter: QPainter, frame: Frame) -> None:
        name = frame.panel.log.well.name
        drag = self.drag if self.drag and self.drag.well == name else None
        cursor = None if self._pointer is None else self._pointer.y()
        core = drag.core if drag else None
        for slot in frame.panel.slots:
            if core is not None and slot.column.track.kind == "core":
                beds = Beds.from_picks(core, [entry.code for entry in slot.column.legend])
                slot = Slot(replace(slot.column, facies=beds), slot.left, slot.width)
            paint_slot(painter, slot, frame.top, frame.per_pixel, frame.height)
        overlays.paint_selection(painter, frame)
        overlays.paint_axis(painter, frame, cursor)
        overlays.paint_tops(painter, frame)
        if drag and not isinstance(drag, CoreShift):
            overlays.paint_band(painter, frame, *drag.interval)
        elif self.band and self.band[0] == name:
            overlays.paint_band(painter, frame, *self.band[1:])
        if cursor is not None:
            overlays.paint_cursor(painter, frame, cursor)

    def _moved(self) -> None:
        pointer, words = self._pointer, []
        if self.drag:
            words = [str(self.drag)]
        elif pointer is not None and (frame := self.frame_at(pointer.x())):
            depth = frame.depth_at(pointer.y() + 0.5)
            words = [reading(slot.column, depth) for slot in frame.panel.slots]
            words += [zone for top, base, zone in frame.panel.log.tops if top <= depth < base]
        self.said.emit("  ·  ".join(filter(None, words)))
        self.update()

    def _drag_from(self, event: QMouseEvent) -> Drag | None:
        x, y = event.position().x(), event.position().y()
        one_run = bool(event.modifiers() & _Modifier.ShiftModifier)
        frame = self.frame_at(x)
        return drag_from(frame, x, y, self.tool, one_run) if frame else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._pressed, self._pointer = True, event.position().toPoint()
            self.drag, self.band = self._drag_from(event), None
            self._moved()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        before, self._pointer = self._pointer, event.position().toPoint()
        if not self._pressed:
            drag = self._drag_from(event)
            self.setCursor(_CURSORS[type(drag)] if drag else _Shape.ArrowCursor)
        elif self.drag:
            frame = Frame.of(self.drag.frame.panel, self.depths)
            self.drag = self.drag.to(frame.depth_at(event.position().y()))
        elif before is not None:
            self.depths.scroll(before.y() - self._pointer.y())
        self._moved()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._pressed:
            self._pressed = False
            # A click that wanders by a pixel is no edit.
            if (drag := self.drag) and abs(drag.end - drag.start) >= 1.5 * drag.frame.per_pixel:
                self.dragged.emit(drag, event.globalPosition().toPoint())
            else:
                self.end_drag()

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if frame := self.frame_at(event.x()):
            self.asked.emit(frame, frame.depth_at(event.y() + 0.5), event.globalPos())

    def leaveEvent(self, event: QEvent) -> None:
        self.forget_pointer()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.depths.resize(self.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        turn = event.angleDelta()
        if abs(turn.x()) > abs(turn.y()) or event.modifiers() & _Modifier.ShiftModifier:
            event.ignore()
        elif event.modifiers() & _Modifier.ControlModifier:
            self.depths.zoom(ZOOM_STEP ** (turn.y() / 120), event.position().y())
        else:
            self.depths.scroll(-(event.pixelDelta().y() or turn.y() / 120 * NOTCH_PIXELS))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        page, far = 0.9 * self.height(), float("inf")
        scrolls = {_Key.Key_Down: NOTCH_PIXELS, _Key.Key_PageDown: page, _Key.Key_End: far}
        scrolls |= {_Key.Key_Up: -NOTCH_PIXELS, _Key.Key_PageUp: -page, _Key.Key_Home: -far}
        zooms = {_Key.Key_Plus: ZOOM_STEP, _Key.Key_Equal: ZOOM_STEP, _Key.Key_Minus: 1 / ZOOM_STEP}
        key = event.keyCombination().key()
        if key in scrolls:
            self.depths.scroll(scrolls[key])
        elif key in zooms:
            self.depths.zoom(zooms[key])
        elif key == _Key.Key_Escape:
            if not self.drag:
                self.escaped.emit()
            self._pressed, self.drag, self.band = False, None, None
            self._moved()
        else:
            event.ignore()
