"""Go to a depth, and choose a scale such as 1:200."""

import re

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QToolTip, QWidget

from faciesqc.gui.tracks.sheet import Sheet
from faciesqc.gui.widgets import tip
from faciesqc.wells.units import depth_factor

SCALES = (20, 50, 100, 200, 240, 500, 600, 1000, 2000, 5000)
WHOLE_WELL, CORED = "Whole well", "Cored part"
_METRES_PER_INCH = 0.0254


class Navigation(QWidget):
    def __init__(self, sheet: Sheet) -> None:
        super().__init__()
        self._sheet, self._depths = sheet, sheet.depths
        self._fixed: float | None = None  # the scale that was chosen, which a new well keeps
        letter = self.fontMetrics().horizontalAdvance("0")
        self.go_to = QLineEdit(placeholderText="Go to")
        self.go_to.returnPressed.connect(self._go)
        self.go_to.setToolTip(
            tip("Type a depth, an interval such as 2100 to 2150, or a top's name.")
        )
        self.go_to.setAccessibleName("Go to depth")
        self.go_to.setFixedWidth(7 * letter + 8)
        self.scale = QComboBox(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        self.scale.addItems([WHOLE_WELL, CORED, *(f"1:{n}" for n in SCALES)])
        self.scale.setCompleter(None)  # type: ignore[arg-type]
        self.scale.setMaxVisibleItems(self.scale.count())
        self.scale.view().setMinimumWidth(self.scale.view().sizeHintForColumn(0) + 16)
        self.scale.setToolTip(tip("The depth scale: choose or type one. Ctrl and the wheel zoom."))
        self.scale.setAccessibleName("Depth scale")
        self.scale.setFixedWidth(7 * letter + 26)
        self.scale.textActivated.connect(self._rescale)
        typed = self.scale.lineEdit()
        assert typed
        typed.returnPressed.connect(lambda: self._rescale(typed.text()))
        row = QHBoxLayout(self)
        row.setSpacing(4)
        row.setContentsMargins(0, 0, 0, 0)
        row.addWidget(self.go_to)
        row.addWidget(self.scale)
        self._depths.changed.connect(self._show_scale)

    @property
    def _true_size(self) -> float:
        """The depth that a pixel stands for at 1:1 on this screen."""
        lead = self._sheet.lead
        unit = lead.log.well.depth_unit if lead else None
        return _METRES_PER_INCH / self.screen().physicalDotsPerInchY() * depth_factor("m", unit)

    def start_well(self) -> None:
        """Show a new well's core, or the top of it if a scale has been chosen."""
        top, base = self._cored()
        if self._fixed:
            per_pixel = self._fixed * self._true_size
            self._depths.centre(top + 0.48 * per_pixel * self._depths.height, per_pixel)
        else:
            self._depths.fit(top, base)

    def show_interval(self, top: float, base: float, least: float) -> None:
        """With as much rock again above and below it, or at the chosen scale if it fits at that."""
        middle, fixed = (top + base) / 2, (self._fixed or 0) * self._true_size
        if base - top < fixed * self._depths.height:
            self._depths.centre(middle, fixed)
        else:
            half, (first, last) = max(3 * (base - top), least) / 2, self._depths.extent
            self._depths.fit(max(middle - half, first), min(middle + half, last))

    def _cored(self) -> tuple[float, float]:
        core = self._sheet.lead.log.core if self._sheet.lead else None
        return (core.top[0], core.base[-1]) if core else self._depths.extent

    def _rescale(self, text: str) -> None:
        ratio = re.fullmatch(r"(?:1[:/])?([1-9]\d{0,6})", re.sub(r"[\s,]", "", text))
        if ratio:
            self._fixed = float(ratio[1])
            self._depths.centre(self._depths.middle, self._fixed * self._true_size)
        elif text in (WHOLE_WELL, CORED):
            self._fixed = None
            self._depths.fit(*(self._cored() if text == CORED else self._depths.extent))
        else:
            _refuse(self.scale, "Type a scale such as 1:200.")
        self._show_scale()

    def _show_scale(self) -> None:
        ratio = self._depths.per_pixel / self._true_size
        text = f"1:{ratio:.0f}" if ratio >= 1 else f"{1 / ratio:.0f}:1"
        if text != self.scale.currentText():
            self.scale.setEditText(text)

    def _go(self) -> None:
        if not (lead := self._sheet.lead) or not (text := self.go_to.text().strip()):
            return
        tops = [
            top for top, _, name in lead.log.tops if name.casefold().startswith(text.casefold())
        ]
        depths = _depths_in(text, *self._depths.extent) or tops[:1]
        top, base = lead.log.extent
        if (
            not depths
            or max(depths) < self._depths.extent[0]
            or min(depths) > self._depths.extent[1]
        ):
            _refuse(self.go_to, f"Type a depth from {top:.1f} to {base:.1f}, or the name of a top.")
            return
        if min(depths) < max(depths):
            self._depths.fit(min(depths), max(depths))
        else:
            # With the whole well in view there is nowhere to scroll to, so look closer.
            closer = self._depths.span > (base - top) / 2 and not self._fixed
            self._depths.centre(
                depths[0], (base - top) / 5 / self._depths.height if closer else None
            )
            self._sheet.canvas.point_out((lead.log.well.name, depths[0], depths[0]))
        self.go_to.clear()


def _depths_in(text: str, top: float, base: float) -> list[float]:
    """One depth or two. A comma is the decimal mark, unless thousands make a depth in the well."""
    number = r"(-?\d[\d.,]*)\s*(?:m|ft)?"
    found = re.fullmatch(rf"{number}(?:\s*(?:to|[-–:\s])\s*{number})?", text, re.IGNORECASE)
    depths = []
    for word in filter(None, found.groups() if found else ()):
        grouped = re.fullmatch(r"-?\d{1,3}(,\d{3})+(\.\d*)?", word)
        if grouped and (grouped[2] or top <= float(word.replace(",", "")) <= base):
            word = word.replace(",", "")
        try:
            depths.append(float(word.replace(",", ".")))
        except ValueError:
            return []
    return depths


def _refuse(field: QWidget, mend: str) -> None:
    QToolTip.showText(field.mapToGlobal(field.rect().bottomLeft()), tip(mend), field)
