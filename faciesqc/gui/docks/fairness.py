"""The fairness view: is a facies that is given 70% there 70% of the time?"""

from faciesqc.checks.intervals import fairness_band
from faciesqc.checks.scores import BIN_EDGES
from faciesqc.checks.selections import rows_in_bin
from faciesqc.checks.tally import BINS
from faciesqc.gui import theme
from faciesqc.gui.docks.fairness_plot import FairnessPlot, Line
from faciesqc.gui.docks.scope import AFTER, BEFORE, ScopedView
from faciesqc.gui.docks.table import copy_table
from faciesqc.gui.docks.view import Choice
from faciesqc.gui.document import Document
from faciesqc.gui.widgets import action, menu_button
from faciesqc.report.tables import fairness_table, names_of
from faciesqc.study.assessment import Assessment

BOTH = "Before and after"


class FairnessView(ScopedView):
    promise = "whether the probabilities can be taken at their word"

    def __init__(self, document: Document) -> None:
        super().__init__(document, "scale-balance")
        self.facies = Choice("All facies pooled, or one of them")
        self.stage = Choice("The prediction before or after smoothing", [BOTH, AFTER, BEFORE])
        self.plot = FairnessPlot()
        self.plot.addAction(action(self, "Copy Table", self._copy, "table"))
        self.plot.bin_clicked.connect(self._pick_bin)
        more = menu_button("Save or copy the plot", self.plot.actions())
        self.add_bar(self.facies, self.wells, self.stage, None, self.marks, more)
        self.body.addWidget(self.plot, 1)
        self.follow(self.facies.activated, self.stage.activated)

    @property
    def _facies(self) -> int | None:
        return self.facies.currentIndex() - 1 if self.facies.currentIndex() else None

    @property
    def _subject(self) -> str:
        return "the facies" if self._facies is None else self.facies.currentText()

    def _leading(self) -> Assessment:
        before = self.stage.currentText() == BEFORE
        return self.in_scope(self.results.before if before else self.results.after)

    def _place(self, bin: int) -> object:
        return self._facies, self.well, self.stage.currentText() == BEFORE, bin

    def refresh(self) -> None:
        legend, stage = self.results.legend, self.stage.currentText()
        self.offer_wells()
        self.facies.offer(["All facies", *names_of(legend)], ["", *(f.colour for f in legend)])
        lines = [self._line(BEFORE if stage == BEFORE else AFTER, self._leading(), leads=True)]
        if stage == BOTH:
            lines.append(self._line(BEFORE, self.in_scope(self.results.before), leads=False))
        chosen = next((k for k in range(BINS) if self.is_picked(self._place(k))), None)
        self.plot.present(lines, self._subject, chosen)

    def _line(self, stage: str, assessment: Assessment, leads: bool) -> Line:
        k, checks = self._facies, assessment.checks
        error = checks.scores.fairness_error if k is None else checks.fairness.errors[k]
        return Line(
            name=f"{stage}, error {error:.3f}",
            colour=theme.colours().accent if leads else theme.colours().muted,
            bins=checks.fairness.of(k),
            band=fairness_band(assessment.tally, k) if leads else None,
            dashed=not leads,
        )

    def _pick_bin(self, bin: int) -> None:
        shown = self._leading()
        name = "A facies" if self._facies is None else self._subject
        title = f"{name} given {BIN_EDGES[bin]:.0%} to {BIN_EDGES[bin + 1]:.0%}"
        rows = rows_in_bin(shown.samples, shown.prediction, self._facies, bin)
        self.pick(self._place(bin), title, rows)

    def _copy(self) -> None:
        copy_table(fairness_table(self._leading(), [self._facies]))
