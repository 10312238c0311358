"""The frame that the window's dialogs share, and the fields that they are made of."""

from collections.abc import Callable, Iterable

from PySide6.QtCore import QLocale, Qt
from PySide6.QtGui import QValidator, QWheelEvent
from PySide6.QtWidgets import (
    QComboBox,
    QDialog,
    QDialogButtonBox,
    QDoubleSpinBox,
    QFormLayout,
    QVBoxLayout,
    QWidget,
)

from faciesqc.base.errors import InputError
from faciesqc.gui import theme
from faciesqc.gui.messages import without_flags
from faciesqc.gui.widgets import label

_Button = QDialogButtonBox.StandardButton


class FormDialog(QDialog):
    """Rows to fill in. Where `apply` refuses them, the dialog says why and stays open."""

    def __init__(self, parent: QWidget, title: str, explanation: str, verb: str = "OK") -> None:
        super().__init__(parent.window())
        self.setWindowTitle(title)
        self.setMinimumWidth(400)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._apply: Callable[[], object] = lambda: None
        self.form = QFormLayout()
        self.form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.problem = label(wrap=True)
        self.problem.setStyleSheet(f"color: {theme.colours().poor}")
        self.problem.hide()
        self.buttons = QDialogButtonBox(_Button.Ok | _Button.Cancel)
        self.ok = self.buttons.button(_Button.Ok)
        self.ok.setText(verb)
        self.buttons.accepted.connect(self.accept)
        self.buttons.rejected.connect(self.reject)
        self.column = QVBoxLayout(self)
        self.column.setSpacing(10)
        self.column.addWidget(label(without_flags(explanation), wrap=True))
        self.column.addLayout(self.form)
        self.column.addWidget(self.problem)
        self.column.addWidget(self.buttons)

    def add_large(self, widget: QWidget) -> None:
        """Add a table or a list, which takes the room that there is."""
        self.column.insertWidget(self.column.count() - 2, widget, 1)

    def ask(self, apply: Callable[[], object]) -> None:
        self._apply = apply
        self.open()

    def accept(self) -> None:
        try:
            self._apply()
        except InputError as error:
            self.problem.setText(without_flags(str(error)))
            self.problem.show()
        else:
            super().accept()


def choice(options: Iterable[tuple[str, object]] = (), chosen: object = None) -> QComboBox:
    """A list of (text, value) that a long name cannot widen."""
    box = QComboBox(minimumContentsLength=8)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    offer(box, options, chosen)
    return box


def offer(box: QComboBox, options: Iterable[tuple[str, object]], chosen: object = None) -> None:
    box.clear()
    for text, value in options:
        box.addItem(text, value)
    box.setCurrentIndex(max(box.findData(chosen), 0))


class Number(QDoubleSpinBox):
    """A number without trailing zeros, which takes a decimal point or a decimal comma."""

    def __init__(self, low: float = -1e6, high: float = 1e6, step: float = 1, decimals: int = 4):
        super().__init__()
        self.setKeyboardTracking(False)
        self.setLocale(QLocale.c())
        self.setDecimals(decimals)
        self.setRange(low, high)
        self.setSingleStep(step)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def textFromValue(self, value: float) -> str:
        return (
            f"{value:.{self.decimals()}f}".rstrip("0").rstrip(".") if value % 1 else f"{value:.0f}"
        )

    def validate(self, text: str, position: int) -> tuple[QValidator.State, str, int]:
        return super().validate(text.replace(",", "."), position)

    def wheelEvent(self, event: QWheelEvent) -> None:
        # Scrolling a panel past a field must not change the study.
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
