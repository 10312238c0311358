"""A form made from typed settings, so that a new classifier needs no widgets of its own."""

from collections.abc import Callable, Mapping
from functools import partial
from itertools import pairwise
from typing import Any, Literal, get_args, get_origin

from pydantic.fields import FieldInfo
from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QCheckBox, QComboBox, QFormLayout, QScrollArea, QWidget

from faciesqc.base.errors import InputError
from faciesqc.base.settings import Settings
from faciesqc.gui.dialogs import FormDialog, Number, choice
from faciesqc.gui.widgets import button, label, tip
from faciesqc.wells.legend import Legend

Shares = tuple[tuple[str, float], ...]


class SettingsForm(QObject):
    """Keeps its rows in `form`, under the row of the field `after`."""

    changed = Signal(str, object)  # a setting's name and its new value
    shares_wanted = Signal(str)  # the name of a setting that has a number for each facies

    def __init__(self, form: QFormLayout, after: QWidget) -> None:
        super().__init__(after)
        self._form, self._after = form, after
        self._first = form.rowCount()
        self._kind: type[Settings] | None = None
        self.fields: dict[str, QWidget] = {}

    def present(self, settings: Settings) -> None:
        if type(settings) is not self._kind:
            self._build(type(settings))
        for name, widget in self.fields.items():
            value = getattr(settings, name)
            with QSignalBlocker(widget):
                if isinstance(widget, QComboBox):
                    widget.setCurrentIndex(widget.findData(value))
                elif isinstance(widget, QCheckBox):
                    widget.setChecked(value)
                elif isinstance(widget, Number):
                    widget.setValue(widget.minimum() if value is None else value)
            # `typed_priors` counts only where `priors` is "typed".
            if name.startswith("typed_"):
                shown = getattr(settings, name.removeprefix("typed_"), "typed") == "typed"
                self._form.setRowVisible(widget, shown)

    def _build(self, kind: type[Settings]) -> None:
        for widget in self.fields.values():
            widget.blockSignals(True)
            self._form.removeRow(widget)
        self._kind = kind
        described = {name: info for name, info in kind.model_fields.items() if name != "kind"}
        self.fields = {name: self._field(name, info) for name, info in described.items()}
        for row, (name, info) in enumerate(described.items(), self._first):
            title = info.title or name.replace("_", " ").capitalize()
            self.fields[name].setToolTip(tip(info.description or ""))
            self._form.insertRow(row, title, self.fields[name])
        for before, after in pairwise([self._after, *self.fields.values()]):
            QWidget.setTabOrder(before, after)

    def _field(self, name: str, info: FieldInfo) -> QWidget:
        emit, kind = partial(self.changed.emit, name), info.annotation
        if get_origin(kind) is Literal:
            box = choice((str(option).capitalize(), option) for option in get_args(kind))
            box.activated.connect(lambda: emit(box.currentData()))
            return box
        if kind is bool:
            tick = QCheckBox()
            tick.toggled.connect(emit)
            return tick
        if get_origin(kind) is tuple:
            return button("Type…", lambda: self.shares_wanted.emit(name))
        return _number(info, emit)


def _number(info: FieldInfo, emit: Callable[[Any], object]) -> Number:
    kinds = get_args(info.annotation) or (info.annotation,)
    whole, optional = int in kinds, type(None) in kinds
    least = 1 if whole else 1e-4

    def bound(closed: str, strict: str, inwards: float, default: float) -> float:
        found = [getattr(rule, closed) for rule in info.metadata if hasattr(rule, closed)]
        found += [getattr(r, strict) + inwards for r in info.metadata if hasattr(r, strict)]
        return float(found[0]) if found else default

    low, high = bound("ge", "gt", least, -1e9), bound("le", "lt", -least, 1e9)
    number = Number(low - least * optional, high, 1 if whole else 0.1, 0 if whole else 4)
    number.setSpecialValueText("Automatic" if optional else "")
    number.valueChanged.connect(
        lambda value: emit(None if value < low else int(value) if whole else value)
    )
    return number


class SharesDialog(FormDialog):
    """A percentage for each facies."""

    def __init__(
        self, parent: QWidget, title: str, legend: Legend, shares: Mapping[str, float]
    ) -> None:
        super().__init__(parent, title, "They are scaled to a total of 100%.")
        rows = QWidget()
        form = QFormLayout(rows)
        total = sum(shares.values()) or 1.0
        self.numbers = {entry.code: Number(0, 100, decimals=2) for entry in legend}
        for entry in legend:
            number = self.numbers[entry.code]
            number.setSuffix(" %")
            number.setValue(100 * shares.get(entry.code, 0.0) / total)
            form.addRow(label(entry.name), number)
        area = QScrollArea(widgetResizable=True)
        area.setWidget(rows)
        self.add_large(area)

    def shares(self) -> Shares:
        shares = tuple((code, number.value() / 100) for code, number in self.numbers.items())
        if not any(share for _, share in shares):
            raise InputError("Give at least one facies a share above zero.")
        return shares
