"""Windows for results that are no part of the study: a batch of wells, and another tool's check."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QModelIndex, QSize, Qt, QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import (
    QDialog,
    QHBoxLayout,
    QListWidget,
    QPlainTextEdit,
    QVBoxLayout,
    QWidget,
)

from faciesqc.gui import theme
from faciesqc.gui.docks.fairness_plot import FairnessPlot, Line
from faciesqc.gui.docks.table import TableView, copy_table
from faciesqc.gui.messages import without_flags
from faciesqc.gui.widgets import Paragraph, button, label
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
        self._rows = batch.table.rows
        self.table, self.findings = TableView(), Paragraph(4, "text")
        # The last column, of findings, is too long for a cell.
        self.table.present(batch.table.only(range(len(batch.table.columns) - 1)), {1: None})
        self.table.selectionModel().currentRowChanged.connect(self._show_findings)
        self.table.selectRow(0)
        self.resize(self.screen().availableSize().boundedTo(QSize(1140, 740)) * 0.92)
        self.column.addWidget(label(f"{batch.table.note}\nWritten to {folder}", True, wrap=True))
        self.column.addWidget(self.table, 4)
        self.column.addWidget(self.findings)
        if batch.refused:
            self.column.addWidget(label(f"Not predicted: {len(batch.refused)}", bold=True))
            refused = without_flags("\n".join(batch.refused))
            self.column.addWidget(QPlainTextEdit(refused, readOnly=True), 1)
        url = QUrl.fromLocalFile(folder)
        self.add_buttons(
            button("Copy Table", lambda: copy_table(batch.table)),
            button("Show the Folder", lambda: QDesktopServices.openUrl(url)),
        )

    def _show_findings(self, index: QModelIndex) -> None:
        well, *_, findings = self._rows[index.row()]
        self.findings.say(without_flags(f"{well}: {findings or 'no warnings.'}"))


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
        self.contents.addItems([table.title for table in check.tables])
        self.table, self.note = TableView(wrap=True), label(muted=True, wrap=True)
        self.plot = plot = FairnessPlot()
        pooled = assessment.checks.fairness.of(None)
        plot.present([Line("All facies", theme.colours().accent, pooled)])
        page = QVBoxLayout()
        page.addWidget(self.note)
        page.addWidget(self.table, 1)
        page.addWidget(plot, 2)
        row = QHBoxLayout()
        row.addWidget(self.contents)
        row.addLayout(page, 1)
        self.column.addLayout(row, 1)
        self.report = button("Export the Report…", lambda: report(assessment, check.source), True)
        self.add_buttons(button("Copy Table", self.table.copy), self.report)
        self.contents.currentRowChanged.connect(self._turn_to)
        self.contents.setCurrentRow(0)

    def _turn_to(self, row: int) -> None:
        self.note.setText(self._tables[row].note)
        self.note.setVisible(row > 0)  # the verdict's note is the heading
        self.plot.setVisible(row == 0)
        self.table.present(self._tables[row])
