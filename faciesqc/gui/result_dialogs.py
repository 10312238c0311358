"""Windows for results that are no part of the study: a batch of wells, and another tool's check."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QPlainTextEdit,
    QStackedWidget,
    QVBoxLayout,
    QWidget,
)

from faciesqc.gui import theme
from faciesqc.gui.docks.fairness_plot import FairnessPlot, Line
from faciesqc.gui.docks.table import TableView
from faciesqc.gui.messages import without_flags
from faciesqc.gui.widgets import button, label
from faciesqc.report import tables
from faciesqc.report.table import Table
from faciesqc.study.assessment import Assessment

if TYPE_CHECKING:
    from faciesqc.report.batch import Batch


class _ResultDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, heading: str) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.column = QVBoxLayout(self)
        self.column.setSpacing(8)
        self.column.addWidget(label(heading, bold=True, wrap=True, scale=1.15))
        self.resize(940, 560)

    def add_buttons(self, *buttons: QWidget) -> None:
        row = QHBoxLayout()
        row.addStretch()
        for widget in (*buttons, button("Close", self.close)):
            row.addWidget(widget)
        self.column.addLayout(row)


class BatchDialog(_ResultDialog):
    def __init__(self, parent: QWidget, batch: "Batch", folder: Path) -> None:
        wells = len(batch.table.rows)
        heading = f"Predicted {wells:,} well{'' if wells == 1 else 's'}"
        super().__init__(parent, "Apply to a folder", heading)
        self.table = TableView()
        self.table.present(batch.table)
        self.column.addWidget(label(f"{batch.table.note}\nWritten to {folder}", True, wrap=True))
        self.column.addWidget(self.table, 3)
        if batch.refused:
            self.column.addWidget(label(f"Not predicted: {len(batch.refused)}", bold=True))
            refused = without_flags("\n".join(batch.refused))
            self.column.addWidget(QPlainTextEdit(refused, readOnly=True), 1)
        url = QUrl.fromLocalFile(folder)
        self.add_buttons(
            button("Copy Table", self.table.copy),
            button("Show the Folder", lambda: QDesktopServices.openUrl(url)),
        )


@dataclass(frozen=True, eq=False)
class Check:
    source: Path
    assessment: Assessment
    tables: list[Table]


def checked(source: Path) -> Check:
    """All that the dialog shows, so that a thread can do the waiting."""
    from faciesqc.study.other_tool import check_table

    assessment = check_table(source)
    return Check(source, assessment, tables.check_tables(assessment))


class CheckDialog(_ResultDialog):
    def __init__(
        self, parent: QWidget, check: Check, report: Callable[[Assessment, Path], object]
    ) -> None:
        assessment = check.assessment
        super().__init__(parent, f"Check of {check.source.name}", assessment.verdict.headline)
        self._tables = check.tables
        self.contents = QListWidget()
        self.contents.setMaximumWidth(190)
        self.contents.addItems([*(table.title for table in check.tables), "Fairness plot"])
        self.table, self.note = TableView(), label(muted=True, wrap=True)
        plot = FairnessPlot()
        pooled = assessment.checks.fairness.of(None)
        plot.present([Line("All facies", theme.colours().accent, pooled)])
        self._pages = QStackedWidget()
        self._pages.addWidget(self.table)
        self._pages.addWidget(plot)
        page = QVBoxLayout()
        page.addWidget(self.note)
        page.addWidget(self._pages, 1)
        row = QHBoxLayout()
        row.addWidget(self.contents)
        row.addLayout(page, 1)
        self.column.addLayout(row, 1)
        self.report = button("Export the Report…", lambda: report(assessment, check.source), True)
        self.add_buttons(button("Copy Table", self.table.copy), self.report)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.contents.setCurrentRow(0)

    def _turn_to(self, row: int) -> None:
        is_plot = row == len(self._tables)
        self._pages.setCurrentIndex(is_plot)
        self.note.setText("Fair points lie on the diagonal." if is_plot else self._tables[row].note)
        if not is_plot:
            self.table.present(self._tables[row])
