"""Each well's plot, as new as it can be without making the window wait."""

from dataclasses import replace

from PySide6.QtCore import QObject, Signal

from faciesqc.gui.document import Document
from faciesqc.gui.jobs import Job
from faciesqc.study.results import Results
from faciesqc.study.well_log import WellLog, well_log

_SMOOTHED_AT_ONCE = 100_000  # samples; a longer well waits for the thread that checks all wells


class Logs(QObject):
    ready = Signal()  # the kept models have been smoothed, and can be shown

    def __init__(self, document: Document, parent: QObject) -> None:
        super().__init__(parent)
        self._document, self._lane = document, document.new_lane()
        self._smoothed: list[Results] = []
        self._asked: object = ()

    def of(self, name: str) -> WellLog:
        study = self._document.study
        kept = tuple(pair for pair in study.kept if pair[1] in self._smoothed)
        if study.kept is not self._asked:
            self._asked, wanted = study.kept, [results for _, results in study.kept]
            if wanted != self._smoothed:
                self._lane.supersede(
                    Job("Smooth the kept models", lambda: _smooth(wanted), self._take)
                )
        return well_log(
            study if kept == study.kept else replace(study, kept=kept), name, self._results(name)
        )

    def _take(self, smoothed: list[Results]) -> None:
        self._smoothed = smoothed
        self.ready.emit()

    def _results(self, name: str) -> Results | None:
        """The study's own where one well is quick to smooth, or else the last that were checked."""
        study, checked = self._document.study, self._document.results
        if study.model is None or checked is None:
            return None
        # Another model or smoother may have to be calibrated first, which takes seconds.
        same = (
            checked.model is study.model
            and checked.smoothing.method == study.recipe.smoothing.method
        )
        samples = checked.samples
        if same and name in samples.wells:
            rows = samples.rows(samples.wells.index(name))
            if rows.stop - rows.start <= _SMOOTHED_AT_ONCE:
                return study.results
        return checked


def _smooth(kept: list[Results]) -> list[Results]:
    for results in kept:
        _ = results.after
    return kept
