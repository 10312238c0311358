"""The findings view: what reading, the audit and training found, and which well has which input."""

from collections.abc import Sequence

from PySide6.QtCore import QMargins, QSize, Qt
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QListWidget,
    QListWidgetItem,
    QStackedWidget,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from faciesqc.gui import theme
from faciesqc.gui.docks.table import Index, TableView, copy_table
from faciesqc.gui.docks.view import Choice, DocumentView
from faciesqc.gui.document import Document
from faciesqc.gui.widgets import Paragraph, Placeholder, action, button, label, menu_button, tip
from faciesqc.report.study_tables import coverage_table, findings_table
from faciesqc.study.study import Study
from faciesqc.wells.findings import Finding

FINDINGS, COVERAGE, CORE_COVERAGE = "Findings", "Coverage", "Coverage of the core"

_ICONS = {"warning": ("alert", "fair"), "note": ("information-outline", "muted")}


class _Wrapped(QStyledItemDelegate):
    """Qt's own measures a line at one width and paints it at another, which cuts off its end."""

    _MARGINS = QMargins(28, 4, 4, 4)
    _FLAGS = Qt.TextFlag.TextWordWrap

    def __init__(self, lines: QListWidget) -> None:
        super().__init__(lines)
        self._lines = lines

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        # As if the scroll bar were there, since it may come once the lines are measured.
        bar = self._lines.verticalScrollBar().sizeHint().width()
        room = self._lines.contentsRect().adjusted(0, 0, -bar, 0).marginsRemoved(self._MARGINS)
        text = option.fontMetrics.boundingRect(room, self._FLAGS, index.data())
        return QSize(room.width(), text.height()).grownBy(self._MARGINS)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        item, box = self._lines.item(index.row()), option.rect
        if item.isSelected():
            painter.fillRect(box, theme.colours().tint)
        item.icon().paint(painter, box.x() + 6, box.y() + 3, 16, 16)
        painter.setPen(theme.colours().text)
        painter.drawText(box.marginsRemoved(self._MARGINS), self._FLAGS, item.text())


class FindingsView(DocumentView):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "clipboard-search-outline")
        self.page = Choice(
            "The findings, or which well has which input", [FINDINGS, COVERAGE, CORE_COVERAGE]
        )
        self.lines = QListWidget()
        self.lines.setItemDelegate(_Wrapped(self.lines))
        self.lines.setAlternatingRowColors(True)
        self.lines.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.lines.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.lines.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.lines.setLayoutMode(QListWidget.LayoutMode.Batched)
        self.table, self.note, self.count_label = TableView(), Paragraph(1), label(muted=True)
        self.accept = button("Apply Shift", lambda: self._shift([self._chosen]), primary=True)
        self.accept.setToolTip(tip("Move this well's core as suggested. Then train again."))
        self._findings: tuple[Finding, ...] = ()
        self._covered: object = None
        self._list = Placeholder(self.lines, "check-circle-outline")
        self._sheets = QStackedWidget()
        self._sheets.addWidget(self._list)
        self._sheets.addWidget(self.table)
        copy = action(self, "Copy Table", self._copy, "content-copy", "Ctrl+C")
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.lines.addAction(copy)
        self.lines.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.accept_all = action(
            self, "Apply All Suggested Shifts", lambda: self._shift(self._findings), "swap-vertical"
        )
        self.lines.addAction(self.accept_all)
        more = menu_button("Copy the table, or apply every shift", [copy, self.accept_all])
        self.add_bar(self.page, self.count_label, None, self.accept, self.marks, more)
        self.body.addWidget(self._sheets, 1)
        self.body.addWidget(self.note)
        self.follow(self.page.activated)
        self.lines.currentRowChanged.connect(self._offer_shift)
        self.lines.itemClicked.connect(self._go)
        self.lines.itemActivated.connect(self._go)
        self.table.clicked.connect(
            lambda index: document.show_well(str(self.table.table.rows[index.row()][0]))
        )

    def lacking(self) -> str | None:
        return None if self.document.study.field.wells else super().lacking()

    def refresh(self) -> None:
        page, prepared = self.page.currentText(), self.document.study.prepared
        self._sheets.setCurrentIndex(page != FINDINGS)
        self._list_findings(self.document.findings)
        if page != FINDINGS and self._covered != (prepared, page):
            self._covered = prepared, page
            table = coverage_table(prepared, cored=page == CORE_COVERAGE)
            self.table.present(table, dict.fromkeys(range(1, len(table.columns))))
        hint = "Click a line to go to its place. A suggested shift can then be applied."
        self.note.setVisible(page != FINDINGS or bool(self._findings))
        self.note.say(hint if page == FINDINGS else self.table.table.note)
        self.accept_all.setEnabled(any(finding.shift for finding in self._findings))
        self.count_label.setVisible(page == FINDINGS)
        self._offer_shift()

    def _list_findings(self, findings: tuple[Finding, ...]) -> None:
        self._list.say(None if findings else "The audit found nothing amiss.")
        if findings == self._findings:
            return
        self.lines.clear()
        self._findings = findings
        for finding in findings:
            QListWidgetItem(theme.icon(*_ICONS[finding.level]), finding.message, self.lines)
        counts = {level: sum(f.level == level for f in findings) for level in _ICONS}
        self.count_label.setText(
            ", ".join(f"{n:,} {level}{'s' * (n > 1)}" for level, n in counts.items() if n)
        )

    @property
    def _chosen(self) -> Finding | None:
        return self._findings[self.lines.currentRow()] if self.lines.currentItem() else None

    def _go(self) -> None:
        finding, samples = self._chosen, self.document.study.prepared.samples
        if finding is None:
            return
        if finding.well in samples.wells:
            depth = samples.depth[samples.rows(samples.wells.index(finding.well))]
            top = depth[0] if finding.top is None else finding.top
            base = depth[-1] if finding.base is None else finding.base
            self.document.reveal(finding.well, float(top), float(base))
        elif finding.curve in samples.curves:
            self.page.setCurrentText(COVERAGE)
            self.refresh()

    def _offer_shift(self) -> None:
        finding = self._chosen if self.page.currentText() == FINDINGS else None
        self.accept.setVisible(bool(finding and finding.shift))

    def _shift(self, findings: Sequence[Finding | None]) -> None:
        shifts = {f.well: f.shift for f in findings if f and f.well and f.shift}

        def shifted(study: Study) -> Study:
            for well, amount in shifts.items():
                study = study.shift_core(well, amount)
            return study

        # So that a second click cannot shift the core twice.
        self.lines.setCurrentRow(-1)
        self.accept_all.setEnabled(False)
        self.document.edit_slowly(f"Shift the core of {', '.join(shifts)}", shifted)

    def _copy(self) -> None:
        listed = self.page.currentText() == FINDINGS
        copy_table(findings_table(self._findings) if listed else self.table.table)
