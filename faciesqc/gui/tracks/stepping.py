"""Stepping from place to place: through the confident mistakes, or through the selection."""

import numpy as np

from faciesqc.base.arrays import runs
from faciesqc.checks.selections import Mistake, confident_mistakes
from faciesqc.gui.document import Document, Selection
from faciesqc.study.results import Results


class Stepper:
    def __init__(self, document: Document) -> None:
        self._document = document
        self._mistakes: tuple[Results, list[Mistake]] | None = None
        self._mistake: int | None = None
        self._bed: tuple[Selection, int] | None = None

    def to_mistake(self, step: int) -> None:
        """Light up and show the next confident mistake, or with -1 the one before. Worst first."""
        document, results = self._document, self._document.results
        if results is None:
            return
        if not self._mistakes or self._mistakes[0].after.prediction is not results.after.prediction:
            self._mistakes = results, confident_mistakes(results.samples, results.after.prediction)
            self._mistake = None
        if not (mistakes := self._mistakes[1]):
            document.announced.emit("There are no confident mistakes.")
            return
        place = self._mistake = (
            0 if self._mistake is None else (self._mistake + step) % len(mistakes)
        )
        mistake, rows = mistakes[place], np.zeros(len(results.samples), bool)
        rows[mistake.rows.start : mistake.rows.stop] = True
        core, called = (results.legend[k].name for k in (mistake.core, mistake.called))
        title = f"Mistake {place + 1} of {len(mistakes)}: {core} called {called}"
        title += f" at {mistake.confidence:.0%}"
        document.select(Selection(title, results.samples, rows))
        self._reveal(mistake.well, mistake.top, mistake.base)

    def to_selected(self, step: int) -> None:
        """Show the next stretch of the selection, down each well and on to the next."""
        selection = self._document.selection
        if selection is None or not selection.rows.any():
            return
        samples, rows = selection.samples, selection.rows
        starts = np.flatnonzero(rows & ~(np.roll(rows, 1) & samples.joined))
        if self._bed and self._bed[0] is selection:
            place = (self._bed[1] + step) % len(starts)
        else:
            here = np.array(samples.wells, object)[samples.well_of[starts]] == self._document.well
            place = int(here.argmax())
        self._bed = selection, place
        first = starts[place]
        stop = starts[place + 1] if place + 1 < len(starts) else len(rows)
        last = first + runs(rows[first:stop])[1][0] - 1
        self._reveal(
            samples.wells[samples.well_of[first]], samples.depth[first], samples.depth[last]
        )

    def _reveal(self, well: str, top: float, base: float) -> None:
        if well in self._document.study.prepared.samples.wells:
            self._document.reveal(well, float(top), float(base))
