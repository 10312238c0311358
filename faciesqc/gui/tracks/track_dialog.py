"""The dialog for a curve track: its curves, their scales and colours, and its fill."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import (
    QCheckBox,
    QColorDialog,
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QGridLayout,
    QLineEdit,
    QWidget,
)

from faciesqc.base.errors import InputError
from faciesqc.display.layout import CURVES_PER_TRACK, Fill, Scale, Track, default_scale
from faciesqc.gui.widgets import label, swatch, tool_button
from faciesqc.study.prepare import Prepared

_FILLS: dict[Fill, str] = {
    "none": "None",
    "gamma": "Sand to shale, left of the first curve",
    "left": "Plain, left of the first curve",
    "crossover": "Crossover of the first two curves",
}


class CurveRow:
    """The controls for one curve. With no curve chosen, the row is left out."""

    def __init__(self, names: list[str], scale: Scale | None) -> None:
        self.curve = QComboBox(maxVisibleItems=24)
        self.curve.addItems(["", *dict.fromkeys([*names, *([scale.curve] if scale else [])])])
        self.left, self.right = QLineEdit(), QLineEdit()
        for end in (self.left, self.right):
            end.setMaximumWidth(80)
        self.logarithmic = QCheckBox()
        self.paint = tool_button("palette", "The curve's colour", self._choose_colour)
        self.colour = ""
        self.widgets = self.curve, self.left, self.right, self.logarithmic, self.paint
        self.show(scale)

    def show(self, scale: Scale | None) -> None:
        for widget in self.widgets[1:]:
            widget.setEnabled(scale is not None)
        self.left.setText(f"{scale.left:.10g}" if scale else "")
        self.right.setText(f"{scale.right:.10g}" if scale else "")
        self.logarithmic.setChecked(bool(scale and scale.logarithmic))
        self._colour(scale.colour if scale else "")
        self.curve.setCurrentText(scale.curve if scale else "")

    def scale(self) -> Scale:
        name = self.curve.currentText()
        try:
            left, right = (float(end.text().replace(",", ".")) for end in (self.left, self.right))
        except ValueError:
            raise InputError(f"Type a number for each end of the scale of {name}.") from None
        scale = Scale(curve=name, left=0, right=1, colour=self.colour)
        return scale.but(left=left, right=right, logarithmic=self.logarithmic.isChecked())

    def _colour(self, colour: str) -> None:
        self.colour = colour
        self.paint.setIcon(swatch(colour or "transparent"))

    def _choose_colour(self) -> None:
        if (colour := QColorDialog.getColor(QColor(self.colour), self.paint)).isValid():
            self._colour(colour.name())


class TrackDialog(QDialog):
    made = Signal(object)  # the changed Track

    def __init__(self, parent: QWidget, track: Track, names: list[str], prepared: Prepared) -> None:
        super().__init__(parent)
        self.setWindowTitle("Curves and Scales")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._track, self._prepared = track, prepared
        scales = [*track.scales, *[None] * CURVES_PER_TRACK][:CURVES_PER_TRACK]
        self.rows = [CurveRow(names, scale) for scale in scales]
        self.fill = QComboBox()
        self.fill.addItems(list(_FILLS.values()))
        self.fill.setCurrentText(_FILLS[track.fill])
        self.fault = label(wrap=True)
        grid, titles = QGridLayout(self), ("Curve", "Left", "Right", "Log", "Colour")
        for k, title in enumerate(titles):
            grid.addWidget(label(title, muted=True), 0, k)
        for number, row in enumerate(self.rows, 1):
            row.curve.activated.connect(self._take_curve)
            for k, widget in enumerate(row.widgets):
                widget.setAccessibleName(f"{titles[k]} {number}")
                grid.addWidget(widget, number, k)
        standard = QDialogButtonBox.StandardButton
        buttons = QDialogButtonBox(standard.Ok | standard.Cancel)
        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        for widget in (label("Fill", muted=True), self.fill, self.fault, buttons):
            grid.addWidget(widget, grid.rowCount(), 0, 1, -1)
        self.fault.hide()

    def _take_curve(self) -> None:
        row = next(row for row in self.rows if row.curve is self.sender())
        name, prepared = row.curve.currentText(), self._prepared
        taken = [other.colour for other in self.rows if other is not row]
        row.show(
            default_scale(prepared.wells, name, prepared.preparation.aliases, taken)
            if name
            else None
        )

    def accept(self) -> None:
        try:
            scales = [row.scale() for row in self.rows if row.curve.currentText()]
            fill = list(_FILLS)[self.fill.currentIndex()]
            if len(scales) < 1 + (fill == "crossover"):
                raise InputError("Choose a curve, or two for a crossover.")
        except InputError as error:
            self.fault.setText(str(error).removeprefix("Value error, "))
            self.fault.show()
            return
        if (track := self._track.but(scales=scales, fill=fill)) != self._track:
            self.made.emit(track)
        super().accept()
