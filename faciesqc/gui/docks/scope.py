"""The base of the views that check all wells or one, and light up the depths behind a number."""

from dataclasses import dataclass, replace
from functools import lru_cache

import numpy as np

from faciesqc.base.arrays import Bools
from faciesqc.base.lazy import cached_property
from faciesqc.checks.proportions import Target
from faciesqc.checks.tally import Tally
from faciesqc.checks.verdict import Verdict
from faciesqc.gui.docks.view import Choice, DocumentView
from faciesqc.gui.document import Document, Selection
from faciesqc.study.assessment import Assessment
from faciesqc.wells.samples import Samples

AFTER, BEFORE = "After smoothing", "Before smoothing"


class ScopedView(DocumentView):
    """A subclass puts `wells` in its bar, and shows what `in_scope` gives."""

    def __init__(self, document: Document, icon: str) -> None:
        super().__init__(document, icon)
        self.wells = Choice("All the cored wells together, or one of them")
        self._picked: tuple[Selection, object] | None = None
        self.follow(self.wells.activated, document.selection_changed)

    @property
    def well(self) -> str | None:
        return self.wells.currentText() if self.wells.currentIndex() > 0 else None

    def offer_wells(self) -> None:
        self.wells.offer(["All wells", *self.results.after.wells])

    def in_scope(self, assessment: Assessment) -> Assessment:
        if self.well is None:
            return assessment
        samples = _cored_in(assessment.samples, self.well)
        return _OneWell(
            samples, assessment.prediction, assessment.legend, Target(), assessment, self.well
        )

    def is_picked(self, place: object) -> bool:
        """Whether the depths that are lit are those that `pick` gave for this place."""
        return self._picked == (self.document.selection, place)

    def pick(self, place: object, title: str, rows: Bools) -> None:
        """Light up the rows, or put them out if they are lit, and show a well that has some."""
        if self.is_picked(place) or not rows.any():
            self.document.select(None)
            return
        samples = self.results.samples
        selection = Selection(title + (f" in {self.well}" if self.well else ""), samples, rows)
        self._picked = selection, place
        here = selection.in_well(self.document.well or "")
        if here is None or not here.any():
            self.document.show_well(samples.wells[samples.well_of[rows.argmax()]])
        self.document.select(selection)


@dataclass(frozen=True, eq=False)
class _OneWell(Assessment):
    """Takes its checks from the field's, which a thread has made already."""

    field: Assessment
    well: str

    @cached_property
    def tally(self) -> Tally:
        return self.field.tally.of_well(self.samples.wells.index(self.well))

    @cached_property
    def verdict(self) -> Verdict:
        return self.field.wells[self.well]


@lru_cache(maxsize=1)
def _cored_in(samples: Samples, well: str) -> Samples:
    """The same rows, with only one well's core."""
    core, rows = np.full_like(samples.core, -1), samples.rows(samples.wells.index(well))
    core[rows] = samples.core[rows]
    return replace(samples, core=core)
