"""The scores view: closeness, proportions, confusion and what the logs can resolve."""

from collections.abc import Callable
from itertools import product

from PySide6.QtCore import QModelIndex
from PySide6.QtWidgets import QStackedWidget

from faciesqc.checks.resolution import lumping_gains
from faciesqc.checks.selections import rows_in_cell
from faciesqc.gui.docks.confusion import ConfusionMap
from faciesqc.gui.docks.later import Later
from faciesqc.gui.docks.scope import AFTER, BEFORE, ScopedView
from faciesqc.gui.docks.table import TableView
from faciesqc.gui.docks.view import Choice
from faciesqc.gui.document import Document
from faciesqc.gui.widgets import Paragraph, Placeholder, action, button, menu_button, tip
from faciesqc.report import tables
from faciesqc.report.table import Table
from faciesqc.study.assessment import Assessment

FIT = "Training fit"
CONFUSION, SCORES, WELLS = "Confusion", "All scores", "By well"
LUMPING, THICKNESS = "Lumping", "Thickness"

# Each page's table of an assessment, and the columns that get a bar, with those of their ticks.
_PAGES: dict[str, tuple[Callable[[Assessment], Table], dict[str, str]]] = {
    "Closeness": (tables.closeness_table, {"Closeness": "No skill"}),
    "Proportions": (tables.proportions_table, {"Predicted": "Target"}),
    CONFUSION: (tables.confusion_table, {}),
    SCORES: (tables.scores_table, {}),
    WELLS: (tables.wells_table, {}),
    LUMPING: (tables.lumping_table, {}),
    "By bed thickness": (tables.bed_thickness_table, {"Accuracy": ""}),
}
_FLATTERS = "Not blind: the classifier on the very core that it learnt from, which flatters it. "


class ScoresView(ScopedView):
    promise = "closeness, proportions and confusion on blind wells"

    def __init__(self, document: Document) -> None:
        super().__init__(document, "table-check")
        self.page = Choice("The table to show", [*_PAGES, THICKNESS])
        self.stage = Choice(
            "The blind prediction after or before smoothing, or the fit to the training core",
            [AFTER, BEFORE, FIT],
        )
        self.table, self.confusion, self.note = TableView(), ConfusionMap(), Paragraph(2)
        self.note.setMinimumHeight(self.note.sizeHint().height())
        self.lump = button("Lump", self._lump)
        self.lump.setToolTip(tip("Make the chosen two facies one. Then train again."))
        self._sheets = QStackedWidget()
        self._sheets.addWidget(self.table)
        self._sheets.addWidget(self.confusion.scrolling())
        self._waiting = Placeholder(self._sheets, "timer-sand")
        self._fit: Later[Assessment] = Later(document, "Score the training wells")
        self._fit.stopped.connect(self._leave_fit)
        self._shown: Assessment | None = None
        copy = action(self, "Copy Table", self.table.copy, "content-copy")
        self.confusion.addAction(copy)
        self._image = self.confusion.actions()[0]
        more = menu_button("Copy the table", [copy, self._image])
        self.add_bar(self.page, self.wells, self.stage, None, self.marks, more)
        self.body.addWidget(self._waiting, 1)
        self.add_bar(self.note, self.lump).setStretch(0, 1)
        self.follow(self.page.activated, self.stage.activated, self._fit.made)
        self.confusion.pressed.connect(self._pick_cell)
        self.table.clicked.connect(self._follow_row)
        self.table.selectionModel().selectionChanged.connect(self._offer_lump)

    def refresh(self) -> None:
        page = self.page.currentText()
        self.offer_wells()
        self.wells.setEnabled(page != WELLS)
        self.stage.setEnabled(page != THICKNESS)
        self.lump.setVisible(page == LUMPING)
        self._image.setVisible(page == CONFUSION)
        self._sheets.setCurrentIndex(page == CONFUSION)
        fit = self.stage.currentText() == FIT and page != THICKNESS
        stage = self.results.before if self.stage.currentText() == BEFORE else self.results.after
        chosen = self._training_fit() if fit else stage
        self._waiting.say(None if chosen else "Scoring the training wells…")
        self._shown = chosen if page == WELLS or not chosen else self.in_scope(chosen)
        if self._shown:
            table = self._present(page, self._shown)
            self.note.say((_FLATTERS if fit else "") + table.note)
        self._offer_lump()

    def _present(self, page: str, shown: Assessment) -> Table:
        results, bars = self.results, {}
        if page == THICKNESS:
            parts = [part for part in results.thicknesses if self.well in (None, part.well)]
            table = tables.thickness_table(parts, results.legend)
        elif page == SCORES and self.stage.currentText() == AFTER:
            table = tables.scores_table(shown, self.in_scope(results.before))
        else:
            table_of, named = _PAGES[page]
            table = table_of(shown)
            places = {column.name: k for k, column in enumerate(table.columns)}
            bars = {places[name]: places.get(tick) for name, tick in named.items()}
        self.table.present(table, bars)
        if page == CONFUSION:
            self.confusion.show_confusion(shown.checks.confusion, shown.legend)
            cells = product(range(len(shown.legend)), range(len(shown.legend)))
            self.confusion.lit = next((c for c in cells if self.is_picked(self._place(*c))), None)
            self.confusion.update()
        return table

    def _training_fit(self) -> Assessment | None:
        """It takes a prediction of every well, so it is made on a thread, once for each model."""
        results = self.results

        def work() -> Assessment:
            _ = results.training_fit.verdict, results.training_fit.wells
            return results.training_fit

        return self._fit.get((results.model, results.legend, results.target), work)

    def _leave_fit(self) -> None:
        if self.stage.currentText() == FIT:
            self.stage.setCurrentText(AFTER)
            self.invalidate()

    def _pick_cell(self, core: int, called: int) -> None:
        shown = self._shown
        assert shown
        called = called if called < len(shown.legend) else core
        title = f"{shown.legend[core].name} called {shown.legend[called].name}"
        rows = rows_in_cell(shown.samples, shown.prediction, core, called)
        self.pick(self._place(core, called), title, rows)

    def _place(self, core: int, called: int) -> object:
        return self.stage.currentText(), self.well, core, called

    def _follow_row(self, index: QModelIndex) -> None:
        """A click on a well's row shows it in the tracks."""
        table = self.table.table
        name = table.rows[index.row()][0]
        if table.columns[0] == tables.WELL and name in self.document.study.prepared.samples.wells:
            self.document.show_well(str(name))

    def _offer_lump(self) -> None:
        # Outdated gains may be of facies that have been lumped already.
        chosen = self.table.selectionModel().hasSelection()
        self.lump.setEnabled(chosen and not self.document.study.outdated)

    def _lump(self) -> None:
        assert self._shown
        confusion, legend = self._shown.checks.confusion, self._shown.legend
        pair = lumping_gains(confusion)[self.table.currentIndex().row()]
        places = sorted((pair.first, pair.second), key=lambda k: confusion.counts[k].sum())
        rarer, commoner = (legend[k] for k in places)
        self.table.clearSelection()
        self.document.edit_slowly(
            f"Lump {rarer.name} with {commoner.name}",
            lambda study: study.lump(rarer.code, commoner.code),
        )
