"""The search of a classifier's settings, and each curve's worth."""

from collections.abc import Callable

import numpy as np
import pyqtgraph as pg

from faciesqc.classify.registry import CLASSIFIERS
from faciesqc.gui import theme
from faciesqc.gui.docks.compare_page import Page
from faciesqc.gui.docks.fairness_plot import FairnessPlot, Line
from faciesqc.gui.docks.plot import Plot
from faciesqc.gui.docks.view import Choice
from faciesqc.gui.document import Document
from faciesqc.gui.widgets import button, label, tip
from faciesqc.report.model_tables import search_table, worth_table
from faciesqc.report.table import Table
from faciesqc.study.compare import Candidate
from faciesqc.study.search import search
from faciesqc.study.study import Study
from faciesqc.study.worth import Worth, curve_worth

_SEARCHABLE = {kind.title: name for name, kind in CLASSIFIERS.items() if kind.search}
_MOST_BARS = 16


class SearchPage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(
            document,
            "Search",
            "Try the classifier's settings on blind wells. Each well is then scored with the "
            "settings that the others chose, so that the search does not flatter the score.",
        )
        self.classifier = Choice("The classifier whose settings are searched", _SEARCHABLE, 14)
        self.adopt = button("Adopt the Best", self._adopt)
        self.adopt.setToolTip(tip("Use this classifier with its best settings from now on."))
        self.nested = label(wrap=True)
        self.plot = FairnessPlot(histograms=False)
        self.add_bar(self.classifier, self.start, self.adopt, None, self.copy)
        self.body.addWidget(self.note)
        self.body.addWidget(self.table, 1)
        self.body.addWidget(self.nested)
        self.body.addWidget(self.plot, 1)
        self.body.addStretch()

    def work(self) -> Callable[[Study], object]:
        kind = _SEARCHABLE[self.classifier.currentText()]

        def run(study: Study) -> tuple[Table, Candidate]:
            found = search(study, kind)
            return search_table(found), Candidate.searched(found, study.recipe.smoothing)

        return run

    def refresh(self) -> None:
        table, best = self.outcome or (None, None)
        self.note.setText(table.note if table else self.explanation)
        for widget in (self.table, self.nested, self.plot):
            widget.setVisible(bool(table))
        self.copy.setEnabled(bool(table))
        self.adopt.setEnabled(best is not None and best.model is not self.document.study.model)
        if table and best:
            self.table.present(table)
            checks = best.verdict.checks
            self.nested.setText(
                "With each well's settings chosen by the other wells, and smoothed: accuracy "
                f"{checks.scores.accuracy:.3f}, closeness {checks.scores.closeness:.3f}, fairness "
                f"error {checks.scores.fairness_error:.3f}. These are the figures to quote."
            )
            self.plot.present([Line(best.name, theme.colours().accent, checks.fairness.of(None))])

    def _adopt(self) -> None:
        self.document.edit("Adopt a model", self.outcome[1].adopted)


class WorthPage(Page):
    def __init__(self, document: Document) -> None:
        super().__init__(
            document,
            "Weigh the Curves",
            "Leave out each input in turn, and see what the prediction loses on blind wells.",
        )
        self.plot = Plot("Curve worth")
        self.add_bar(self.start, None, self.copy)
        self.body.addWidget(self.note)
        self.body.addWidget(self.table, 1)
        self.body.addWidget(self.plot, 1)
        self.body.addStretch()

    def work(self) -> Callable[[Study], object]:
        return curve_worth

    def refresh(self) -> None:
        worths = self.outcome
        table = worth_table(worths or [])
        self.note.setText(table.note if worths else self.explanation)
        self.table.present(table)
        self.copy.setEnabled(bool(worths))
        for widget in (self.table, self.plot):
            widget.setVisible(bool(worths))
        if worths:
            self._draw(worths[:_MOST_BARS])

    def _draw(self, worths: list[Worth]) -> None:
        self.plot.clear_panels()
        panel, colours = self.plot.panel(), theme.colours()
        added = np.array([worth.log_loss_added for worth in worths])
        brushes = [colours.accent if loss > 0 else colours.poor for loss in added]
        ends = {"x0": added.clip(max=0), "x1": added.clip(min=0)}
        panel.addItem(
            pg.BarGraphItem(
                **ends, y=np.arange(len(added)), height=0.65, brushes=brushes, pen=pg.mkPen(None)
            )
        )
        panel.addItem(pg.InfiniteLine(0, pen=colours.muted))
        panel.invertY(True)
        panel.getAxis("left").setTicks([list(enumerate(worth.curve for worth in worths))])
        self.plot.title_axis(panel, "bottom", "Log loss added without the curve")
