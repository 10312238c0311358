"""The transition matrix editor, with the choice of smoother. An edit redoes only the smoothing."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDoubleSpinBox, QToolButton

from faciesqc.gui.docks.heatmap import Place
from faciesqc.gui.docks.matrix_effect import Effect
from faciesqc.gui.docks.matrix_files import MatrixFiles
from faciesqc.gui.docks.matrix_grid import MatrixGrid
from faciesqc.gui.docks.matrix_modes import BEDS, MODES, PROBABILITIES, Sheet
from faciesqc.gui.docks.view import Choice, DocumentView
from faciesqc.gui.document import Document
from faciesqc.gui.widgets import action, menu_button, tip
from faciesqc.sequence import edits
from faciesqc.sequence.settings import Smoothing
from faciesqc.study.smoothing import strength_in_use

_METHODS = {"fair": "Fair smoother", "upward": "Upward smoother", "none": "No smoother"}
_STRENGTH_STEP = 0.05


def _described(setting: str) -> str:
    field = Smoothing.model_fields[setting]
    return f"{field.title}. {field.description}."


class MatrixView(DocumentView):
    promise = "the transition matrix, whose cells you can edit"
    marks_hand_edits = False  # the line under the matrix speaks of them

    def __init__(self, document: Document) -> None:
        super().__init__(document, "grid")
        self.mode = Choice(
            "As probabilities; as mean bed thickness and shares of contacts; or as counts", MODES
        )
        self.method = Choice(_described("method"), _METHODS.values())
        # One step under zero stands for a strength that is set from the data.
        self.strength = QDoubleSpinBox(
            minimum=-_STRENGTH_STEP, maximum=1, singleStep=_STRENGTH_STEP
        )
        self.strength.setSpecialValueText("Auto")
        self.strength.setMinimumWidth(self.fontMetrics().horizontalAdvance("Auto 0.00") + 28)
        self.strength.setKeyboardTracking(False)
        self.strength.setToolTip(
            tip("The fair smoother's strength, from 0 to 1. Auto, under 0, sets it from the data.")
        )
        self.grid, self.effect, self.files = (
            MatrixGrid(),
            Effect(document),
            MatrixFiles(self, document),
        )
        self.forbid = self._action("Forbid Contact", self._forbid, "cancel", "Del")
        self.lock = self._action("Lock Cell", self._lock, "lock-outline", "L")
        self.forbid.setCheckable(True)
        self.lock.setCheckable(True)
        self.reset_row = self._action("Reset Row to Core", self._reset_row, "", "")
        self.reset = self._action("Reset Matrix to Core", self._reset, "restore", "")
        buttons = [QToolButton() for _ in range(3)]
        for made, act in zip(buttons, (self.forbid, self.lock, self.reset), strict=True):
            made.setDefaultAction(act)
        image = self.grid.actions()[0]
        self.grid.addAction(image)  # after the edits, in the context menu
        more = menu_button("Load, save or copy", [*self.files.actions, image])
        self.add_bar(self.mode, *buttons, None, self.method, self.strength, more)
        self.body.addWidget(self.grid.scrolling(), 1)
        self.add_bar(self.effect, self.marks).setStretch(0, 1)
        self.follow(document.study_changed, self.mode.activated, self.effect.unedited.made)
        self.grid.moved.connect(self._offer)
        self.grid.dragged.connect(self._drag)
        self.grid.typed.connect(self._type)
        self.method.activated.connect(self._set_method)
        self.strength.valueChanged.connect(self._set_strength)

    def _action(self, text: str, run: Callable[[], object], icon: str, shortcut: str) -> QAction:
        made = action(self, text, run, icon, shortcut)
        made.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        made.setToolTip(f"{text} ({shortcut})" if shortcut else text)
        self.grid.addAction(made)
        return made

    def lacking(self) -> str | None:
        results = self.document.results
        behind = results and self.document.study.model not in (None, results.model)
        return "Checking the prediction…" if behind else super().lacking()

    @property
    def _sheet(self) -> Sheet:
        assert self.grid.sheet
        return self.grid.sheet

    @property
    def _place(self) -> Place | None:
        place = self.grid.current
        return place if place and place[1] < len(self.grid.legend) else None

    def refresh(self) -> None:
        # The matrix is the study's, so it moves with the mouse. The scores follow when they can.
        study, smoothing = self.document.study, self.document.study.recipe.smoothing
        sheet = Sheet(study.results, MODES[self.mode.currentIndex()])
        self.mode.setItemText(MODES.index(BEDS), f"Beds ({sheet.unit})")
        self.grid.show_sheet(sheet, self.results.before.checks.proportions.core)
        self.effect.present(self.results)
        self.method.setCurrentText(_METHODS[smoothing.method])
        self.strength.setEnabled(smoothing.method == "fair")
        if self.results.smoothing.method == "fair":
            auto = self.results.smoothing.but(strength=None)
            from_data = strength_in_use(self.results.samples, self.results.model.training, auto)
            self.strength.setSpecialValueText(f"Auto {from_data:.2f}")
        strength = -_STRENGTH_STEP if smoothing.strength is None else smoothing.strength
        if strength != self.strength.value():
            with QSignalBlocker(self.strength):
                self.strength.setValue(strength)
        self.files.offer(smoothing)
        self._offer()

    def _offer(self) -> None:
        sheet, place = self._sheet, self._place
        smoothing = sheet.results.smoothing
        locked = bool(place and sheet.locked(*place))
        self.forbid.setEnabled(bool(place and place[0] != place[1] and not locked))
        self.forbid.setChecked(bool(place and sheet.forbidden(*place)))
        self.lock.setEnabled(bool(place))
        self.lock.setChecked(locked)
        self.reset_row.setEnabled(bool(place and sheet.codes(*place)[0] in dict(smoothing.rows)))
        self.reset.setEnabled(bool(smoothing.rows or smoothing.locks))

    def _edit(self, text: str, smoothing: Callable[[], Smoothing], gesture: object = None) -> None:
        self.document.edit(text, lambda study: study.configure(smoothing=smoothing()), gesture)

    def _drag(self, start: Sheet, row: int, column: int, pixels: int) -> None:
        value = start.dragged(row, column, pixels)
        self._edit("Edit the matrix", lambda: start.with_value(row, column, value), start)

    def _type(self, row: int, column: int, text: str) -> None:
        sheet = self._sheet
        self._edit(
            "Edit the matrix", lambda: sheet.with_value(row, column, sheet.typed(row, column, text))
        )

    def _forbid(self) -> None:
        assert self._place
        sheet, (row, column) = replace(self._sheet, mode=PROBABILITIES), self._place
        if sheet.forbidden(row, column):
            self._edit("Allow a contact", lambda: sheet.allowing(row, column))
        else:
            self._edit("Forbid a contact", lambda: sheet.with_value(row, column, 0))

    def _lock(self) -> None:
        assert self._place
        sheet, locks = self._sheet, not self._sheet.locked(*self._place)
        cell = sheet.codes(*self._place)
        text = "Lock a cell" if locks else "Unlock a cell"
        self._edit(text, lambda: edits.lock(sheet.results.smoothing, *cell, locks))

    def _reset_row(self) -> None:
        assert self._place
        smoothing, below = self._sheet.results.smoothing, self._sheet.codes(*self._place)[0]
        self._edit("Reset a row to the core", lambda: edits.reset(smoothing, below))

    def _reset(self) -> None:
        self._edit("Reset the matrix", lambda: edits.reset(self._sheet.results.smoothing))

    def _set_method(self, place: int) -> None:
        method = list(_METHODS)[place]
        if method != self.document.study.recipe.smoothing.method:
            self.document.edit("Change the smoother", lambda study: study.smooth(method))

    def _set_strength(self, value: float) -> None:
        strength = value if value >= 0 else None
        self.document.edit(
            "Change the strength", lambda study: study.smooth(strength=strength), self.strength
        )
