"""The head of each track: names, units and scales. Drag it to reorder or widen the tracks."""

import re

from PySide6.QtCore import QEvent, QLineF, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QToolTip, QWidget

from faciesqc.display.layout import TITLES, Kind, Scale
from faciesqc.display.series import Trace
from faciesqc.gui import theme
from faciesqc.gui.tracks.ink import CENTRE, LEFT, RIGHT, curve_colour, small_font, write
from faciesqc.gui.tracks.panels import Panel, Slot, panel_at
from faciesqc.gui.widgets import tip

_GRIP = 3
_EXPLANATIONS: dict[Kind, str] = {
    "core": "The core picks. Faded and hatched depths are left out of training and scoring.",
    "before": "The classifier's own calls, before smoothing.",
    "after": "The facies called after smoothing: those that are exported.",
    "kept": "The calls of a model that was kept for comparison.",
    "probabilities": "The probability of each facies after smoothing, stacked from 0 to 1.",
    "confidence": "The probability of the facies that is called.",
    "mismatch": "Depths at which the call differs from the core.",
    "out_of_range": "Depths at which a log lies outside all that the model was trained on.",
}


class Header(QWidget):
    moved = Signal(int, int)  # a track's place in the layout, and its new one
    widened = Signal(int, float, object)  # its place, its new width, and the drag
    opened = Signal(int)
    asked = Signal(int, QPoint)  # a menu is wanted for that track, there

    def __init__(self) -> None:
        super().__init__(mouseTracking=True)
        self.setFont(small_font())
        self.panels: list[Panel] = []
        self._look: object = None
        self._held: Slot | None = None
        self._target: Slot | None = None
        self._widening: tuple[float, int, float] | None = None  # x, pixels and width at the press

    def present(self, panels: list[Panel]) -> None:
        self.panels = panels
        # A matrix edit changes the columns but not their heads, and has no time to spare.
        look = [
            (
                p.log.well,
                p.hung,
                [(s.right, s.column.track, s.column.title, s.column.outdated) for s in p.slots],
            )
            for p in panels
        ]
        if look == self._look:
            return
        self._look = look
        curves = max((len(s.column.curves) for p in panels for s in p.slots), default=0)
        upright = self.fontMetrics().horizontalAdvance(TITLES["probabilities"]) + self._line + 9
        self.setFixedHeight(self._band + max(curves * self._block + 3, upright))
        self.update()

    @property
    def _line(self) -> int:
        return self.fontMetrics().ascent() + 2

    @property
    def _band(self) -> int:
        return self._line + 5

    @property
    def _block(self) -> int:
        return 2 * self._line + 2

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, band, bottom = theme.colours(), self._band, self.height() - 1
        with QPainter(self) as painter:
            for panel in self.panels:
                whole = QRectF(panel.left, 0, panel.right - panel.left, bottom)
                painter.fillRect(whole, QColor(colours.raised))
                self._paint_well(painter, panel)
                for slot in panel.slots:
                    self._paint_track(painter, slot)
                painter.setPen(QColor(colours.faint))
                painter.drawRect(whole)
                painter.drawLine(panel.left, band, panel.right, band)
                painter.drawLines([QLineF(s.left, band, s.left, bottom) for s in panel.slots])
            if self._held and (target := self._target):
                x = target.right if target.column.place > self._held.column.place else target.left
                painter.fillRect(x - 1, band, 3, bottom, QColor(colours.accent))

    def _paint_well(self, painter: QPainter, panel: Panel) -> None:
        colours, well = theme.colours(), panel.log.well
        painter.setFont(small_font(bold=True))
        painter.setPen(QColor(colours.text if panel.hung else colours.fair))
        box = QRectF(panel.left + 5, 1, panel.right - panel.left - 7, self._band - 1)
        write(painter, box, well.name + ("" if panel.hung else " (not hung)"), LEFT)
        painter.setFont(self.font())
        painter.setPen(QColor(colours.text))
        box = QRectF(panel.left, self.height() - 2 - self._block, panel.axis_width, self._line + 1)
        write(painter, box, "Depth")
        painter.setPen(QColor(colours.muted))
        write(painter, box.translated(0, self._line), well.depth_unit or "")

    def _paint_track(self, painter: QPainter, slot: Slot) -> None:
        colours, column = theme.colours(), slot.column
        box = QRectF(slot.left + 1, self._band + 1, slot.width - 1, self.height() - self._band - 2)
        if slot is self._held and not self._widening:
            painter.fillRect(box, QColor(colours.tint))
        elif column.outdated:
            painter.fillRect(box, QColor(colours.banner))
        if column.track.kind == "curves":
            for k, (scale, trace) in enumerate(column.curves):
                top = box.bottom() - (len(column.curves) - k) * self._block
                self._paint_curve(
                    painter, QRectF(box.left() + 2, top, box.width() - 4, self._line), scale, trace
                )
            return
        if column.curves or column.probabilities:
            box.setBottom(box.bottom() - self._line - 1)
            painter.setPen(QColor(colours.muted))
            ends = QRectF(box.left() + 2, box.bottom(), box.width() - 4, self._line)
            painter.drawText(ends, LEFT, "0")
            painter.drawText(ends, RIGHT, "1")
        painter.setPen(QColor(colours.text))
        self._paint_title(painter, box, column.title)

    def _paint_title(self, painter: QPainter, box: QRectF, title: str) -> None:
        """Level where it fits, and otherwise upright, on as many lines as there is room for."""
        metrics = painter.fontMetrics()
        if metrics.horizontalAdvance(title) <= box.width() - 4:
            painter.drawText(box, CENTRE, title)
            return
        painter.save()
        painter.translate(box.bottomLeft())
        painter.rotate(-90)
        turned = QRectF(4, 0, box.height() - 5, box.width())
        wrapped = LEFT | Qt.TextFlag.TextWordWrap
        head, _, tail = title.partition(", ")
        if turned.contains(painter.boundingRect(turned, wrapped, title)):
            painter.drawText(turned, wrapped, title)
        elif tail and turned.height() >= 2 * self._line:
            for text, middle in ((head, -self._line / 2), (tail, self._line / 2)):
                write(painter, turned.translated(0, middle), text, LEFT)
        else:
            write(painter, turned, title, LEFT)
        painter.restore()

    def _paint_curve(
        self, painter: QPainter, box: QRectF, scale: Scale, trace: Trace | None
    ) -> None:
        colours, advance = theme.colours(), painter.fontMetrics().horizontalAdvance
        ink = curve_colour(scale.colour) if trace else QColor(colours.faint)
        name, unit = (trace.name, trace.unit) if trace else (scale.curve, "none")
        ends = [re.sub(r"e\+?(-?)0?", r"e\1", f"{end:.5g}") for end in (scale.left, scale.right)]
        below = box.translated(0, self._line + 1)
        painter.fillRect(QRectF(box.left(), box.bottom(), box.width(), 1), ink)
        painter.setPen(ink)
        for end, side in zip(ends, (LEFT, RIGHT), strict=True):
            painter.drawText(below, side, end)
        # The unit follows the name or, where that leaves no room, goes between the scale's ends.
        spare = box.width() - advance(name) - 3
        unit = unit.replace("ohm.m", "Ωm")
        between = below.adjusted(advance(ends[0]) + 3, 0, -advance(ends[1]) - 3, 0)
        follows = advance(unit) <= spare or between.width() < spare
        write(painter, box, name, LEFT)
        if advance(unit) > max(spare, between.width()):
            painter.setFont(small_font(scale=0.72))
        painter.setPen(QColor(colours.muted if trace else colours.faint))
        if follows:
            write(painter, box.adjusted(box.width() - spare, 0, 0, 0), unit, RIGHT)
        else:
            write(painter, between, unit)
        painter.setFont(self.font())

    def _slot_at(self, x: float) -> Slot | None:
        panel = panel_at(self.panels, x)
        return panel.slot_at(x) if panel else None

    def _edge_at(self, x: float) -> Slot | None:
        slots = (slot for panel in self.panels for slot in panel.slots)
        return next((slot for slot in slots if abs(slot.right - x) <= _GRIP), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            x = event.position().x()
            edge = self._edge_at(x)
            self._held = edge or self._slot_at(x)
            self._widening = (x, edge.width, edge.column.track.width) if edge else None
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        x, shapes = event.position().x(), Qt.CursorShape
        if self._held is None:
            self.setCursor(shapes.SplitHCursor if self._edge_at(x) else shapes.ArrowCursor)
        elif self._widening:
            start, pixels, width = self._widening
            width = min(max(width * (pixels + x - start) / pixels, 0.1), 10)
            self.widened.emit(self._held.column.place, round(width, 3), self._widening)
        else:
            over = self._slot_at(x)
            self._target = over if over and over.column.place != self._held.column.place else None
            self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        held, target = self._held, self._target
        self._held = self._target = self._widening = None
        self.update()
        if held and target:
            self.moved.emit(held.column.place, target.column.place)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if slot := self._slot_at(event.position().x()):
            self.opened.emit(slot.column.place)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if slot := self._slot_at(event.x()):
            self.asked.emit(slot.column.place, event.globalPos())

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ToolTip and isinstance(event, QHelpEvent):
            slot = self._slot_at(event.x())
            QToolTip.showText(event.globalPos(), tip(explanation(slot)) if slot else "", self)
            return True
        return super().event(event)


def explanation(slot: Slot) -> str:
    column = slot.column
    if column.track.kind == "curves":
        lines = [
            f"{trace.name}: {scale.left:g} to {scale.right:g} {trace.unit}"
            + (", logarithmic" if scale.logarithmic else "")
            if trace
            else f"{scale.curve}: not logged in this well"
            for scale, trace in column.curves
        ]
    else:
        lines = [column.title, _EXPLANATIONS[column.track.kind]]
    if column.facies is not None:
        lines.append("A bed thinner than a pixel is a tick at the right edge.")
    if column.outdated:
        lines.append("Older than the latest edit. Press Train.")
    return "\n".join([*lines, "Drag to move it; right-click to change it."])
