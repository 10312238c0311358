"""The menu that chooses which wells stand side by side, and what they are hung on."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QMenu, QWidget

from faciesqc.gui.document import Document
from faciesqc.gui.tracks.panels import DATUMS, MEASURED_DEPTH, TOP_OF_LOGS
from faciesqc.gui.widgets import menu_text

MOST_WELLS = 12


class Neighbours(QMenu):
    chosen = Signal()

    def __init__(self, document: Document, parent: QWidget) -> None:
        super().__init__(parent)
        self.setStyleSheet("QMenu { menu-scrollable: 1; }")
        self._document = document
        self._pinned: list[str] = []
        self.datum = MEASURED_DEPTH
        self.all_tracks = False
        self.aboutToShow.connect(self._fill)

    @property
    def wells(self) -> list[str]:
        """From left to right. The document's well is always among them."""
        known = self._document.study.prepared.samples.wells
        names = dict.fromkeys([*self._pinned, self._document.well])
        return [name for name in names if name is not None and name in known]

    def _tops(self) -> list[str]:
        """Those of the wells in view: first the ones that most of them have."""
        tops = self._document.study.prepared.tops
        labels = [list(tops[well].label) for well in self.wells if well in tops]
        names = dict.fromkeys(name for own in labels for name in own)
        return sorted(names, key=lambda name: -sum(name in own for own in labels))

    def _fill(self) -> None:
        self.clear()
        for old in self.findChildren(QMenu):
            old.deleteLater()
        shown = self.wells
        hang = self.addMenu("Hang On")
        hang.setEnabled(len(shown) > 1)
        for datum in (*DATUMS, *self._tops()):
            self._tick(hang, datum, datum == self.datum, partial(self._hang, datum), True)
        self._tick(self, "Show All Tracks", self.all_tracks, self._widen, len(shown) > 1)
        self.addAction("One Well Only", self._unpin).setEnabled(len(shown) > 1)
        self.addSeparator()
        for name in self._document.study.prepared.samples.wells:
            possible = shown != [name] if name in shown else len(shown) < MOST_WELLS
            self._tick(self, name, name in shown, partial(self._toggle, name), possible)

    def _tick(
        self, menu: QMenu, text: str, ticked: bool, run: Callable[[], None], enabled: bool
    ) -> None:
        entry = menu.addAction(menu_text(text), run)
        entry.setCheckable(True)
        entry.setChecked(ticked)
        entry.setEnabled(enabled)

    def _toggle(self, name: str) -> None:
        shown = self.wells
        wells = [well for well in shown if well != name] if name in shown else [*shown, name]
        self._pinned = wells if len(wells) > 1 else []
        if self._document.well not in wells:
            self._document.show_well(wells[0])
        if len(shown) == 1:
            # Wells seldom share measured depths, so the first pair is hung on a top that both have.
            tops = self._document.study.prepared.tops
            shared = (
                n for n in self._tops() if all(w in tops and n in tops[w].label for w in wells)
            )
            self.datum = next(shared, TOP_OF_LOGS)
        self.chosen.emit()

    def _hang(self, datum: str) -> None:
        self.datum = datum
        self.chosen.emit()

    def _widen(self) -> None:
        self.all_tracks = not self.all_tracks
        self.chosen.emit()

    def _unpin(self) -> None:
        self._pinned = []
        self.chosen.emit()
