"""Steps that are about some depths of a well, typed rather than dragged."""

import math

from PySide6.QtWidgets import QWidget

from faciesqc.base.errors import InputError
from faciesqc.gui.dialogs import FormDialog, Number, choice, offer
from faciesqc.gui.document import Document
from faciesqc.study.preparation import Interval
from faciesqc.wells.units import depth_factor

_CORE_BREAK = 1.0  # metres without core that part one cored interval from the next


class DepthsDialog(FormDialog):
    """A well, and a top and base that start as those of the well or of a cored interval."""

    def __init__(
        self, parent: QWidget, document: Document, title: str, explanation: str, of_core: bool
    ) -> None:
        super().__init__(parent, title, explanation)
        self._prepared = prepared = document.study.prepared
        self._of_core = of_core
        wells: list[tuple[str, str | None]] = [(well.name, well.name) for well in prepared.wells]
        self.well = choice(wells if of_core else [("Every well", None), *wells], document.well)
        self.interval = choice()
        self.top, self.base, self.amount = Number(), Number(), Number(-1e4, 1e4, 0.1)
        self.form.addRow("Well", self.well)
        self.form.addRow("Interval", self.interval)
        self.form.setRowVisible(self.interval, of_core)
        self.form.addRow("Top", self.top)
        self.form.addRow("Base", self.base)
        self.form.addRow("Shift down by", self.amount)
        self.form.setRowVisible(self.amount, False)
        self._spans: list[tuple[float, float]] = []
        self.well.currentIndexChanged.connect(self._list_intervals)
        self.interval.activated.connect(self._take_interval)
        self._list_intervals()

    def depths(self) -> Interval:
        top, base = self.top.value(), self.base.value()
        if top >= base:
            raise InputError("The top must be above the base.")
        return Interval(well=self.well.currentData(), top=top, base=base)

    @property
    def whole(self) -> bool:
        """Whether the depths take in all of the well's core."""
        top, base = self._spans[0]
        return self.top.value() <= top + 1e-3 and self.base.value() >= base - 1e-3

    def _list_intervals(self) -> None:
        name = self.well.currentData()
        wells = [well for well in self._prepared.wells if name in (None, well.name)]
        units = {well.depth_unit for well in wells}
        unit = units.pop() if len(units) == 1 else None
        for number in (self.top, self.base, self.amount):
            number.setSuffix(f" {unit}" if unit else "")
        picks = self._prepared.core.get(name) if self._of_core else None
        cored = picks.cored_intervals(_CORE_BREAK * depth_factor("m", unit)) if picks else []
        logged = min(w.edges[0][0] for w in wells), max(w.edges[1][-1] for w in wells)
        self._spans = [(cored[0][0], cored[-1][1]) if cored else logged, *cored]
        texts = ["All of the core", *(f"Cored from {top:g} to {base:g}" for top, base in cored)]
        offer(self.interval, ((text, None) for text in texts[: 1 if len(cored) < 2 else None]))
        self._take_interval()

    def _take_interval(self) -> None:
        top, base = self._spans[self.interval.currentIndex()]
        # Outwards, so that rounding never leaves a sliver of core behind.
        self.top.setValue(math.floor(round(top * 1e4, 3)) / 1e4)
        self.base.setValue(math.ceil(round(base * 1e4, 3)) / 1e4)


def ask_range(parent: QWidget, document: Document) -> None:
    explanation = "Only core at these depths is trained and scored on. Ranges add up."
    _ask_interval(parent, document, "Limit the depths", explanation, "ranges")


def ask_exclusion(parent: QWidget, document: Document) -> None:
    explanation = "Core at these depths is not trained or scored on. They are still predicted."
    _ask_interval(parent, document, "Exclude depths", explanation, "exclusions")


def _ask_interval(
    parent: QWidget, document: Document, title: str, explanation: str, step: str
) -> None:
    dialog = DepthsDialog(parent, document, title, explanation, of_core=False)

    def apply() -> None:
        new = dialog.depths()
        document.edit_slowly(
            title, lambda s: s.prepare(**{step: (*getattr(s.recipe.preparation, step), new)})
        )

    dialog.ask(apply)


def ask_shift(parent: QWidget, document: Document) -> None:
    explanation = "Moves the core against the logs. A negative shift moves it up."
    dialog = DepthsDialog(parent, document, "Shift core", explanation, of_core=True)
    dialog.form.setRowVisible(dialog.amount, True)

    def apply() -> None:
        depths, well, amount = dialog.depths(), dialog.well.currentData(), dialog.amount.value()
        if not amount:
            raise InputError("Type how far to shift the core.")
        span = () if dialog.whole else (depths.top, depths.base)
        document.edit_slowly(
            f"Shift the core of {well}", lambda s: s.shift_core(well, amount, *span)
        )

    dialog.ask(apply)


def ask_correction(parent: QWidget, document: Document) -> None:
    explanation = "Gives these depths another facies, or none. The picks file is not changed."
    dialog = DepthsDialog(parent, document, "Correct core", explanation, of_core=True)
    names = [(entry.name, entry.code) for entry in document.study.legend]
    facies = choice([*names, ("No core", None)], next((code for _, code in names), None))
    dialog.form.addRow("Facies", facies)

    def apply() -> None:
        depths, well, code = dialog.depths(), dialog.well.currentData(), facies.currentData()
        document.edit_slowly(
            f"Correct the core of {well}",
            lambda study: study.correct_core(well, depths.top, depths.base, code),
        )

    dialog.ask(apply)
