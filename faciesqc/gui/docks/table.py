"""Shows a report table, and copies it to a spreadsheet."""

import csv
import io
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    QSize,
    Qt,
)
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QResizeEvent
from PySide6.QtWidgets import (
    QApplication,
    QHeaderView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from faciesqc.gui import theme
from faciesqc.gui.widgets import GRADE_ICONS, action, scaled, swatch, tip
from faciesqc.report.table import Cell, Table

Index = QModelIndex | QPersistentModelIndex

_Role = Qt.ItemDataRole
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_ROOT = QModelIndex()
_MEASURED_ROWS = 200
_BAR = 30  # the least room for a bar beside its number


def copy_table(table: Table) -> None:
    """Put it on the clipboard as a spreadsheet pastes it: between tabs, with numbers unrounded."""

    def safe(cell: Cell) -> Cell:
        if isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@")):
            return f"'{cell}"  # or the spreadsheet would run it as a formula
        return cell

    text = io.StringIO()
    rows = [[column.name for column in table.columns], *table.rows]
    csv.writer(text, "excel-tab", lineterminator="\n").writerows(map(safe, row) for row in rows)
    QApplication.clipboard().setText(text.getvalue())


class _Model(QAbstractTableModel):
    table = Table("", "", (), ())
    titles: tuple[str, ...] = ()
    font: QFont | None = None

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.table.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(self.table.columns)

    def data(self, index: Index, role: int = _Role.DisplayRole) -> Any:
        table, row, place = self.table, index.row(), index.column()
        column, cell = table.columns[place], table.rows[row][place]
        if role == _Role.DisplayRole:
            return column.text(cell)
        if role == _Role.FontRole:
            return self.font
        if role == _Role.TextAlignmentRole:
            return _RIGHT if column.format else _LEFT
        if role == _Role.DecorationRole:
            if column.name == "Verdict" and cell in GRADE_ICONS:
                return theme.icon(*GRADE_ICONS[str(cell)])
            if place == _facies_column(table):
                return swatch(table.colours[row])
        if role == _Role.ToolTipRole:
            meaning = table.tips[row] if table.tips else column.tip
            return tip(f"{'' if column.format else column.text(cell)}\n{meaning}".strip())
        return None

    def headerData(self, place: int, side: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if side != Qt.Orientation.Horizontal:
            return None
        column = self.table.columns[place]
        if role == _Role.DisplayRole:
            return self.titles[place]
        if role == _Role.FontRole:
            return self.font
        if role == _Role.ToolTipRole:
            return tip(column.tip or column.name)
        if role == _Role.TextAlignmentRole:
            across = Qt.AlignmentFlag.AlignRight if column.format else Qt.AlignmentFlag.AlignLeft
            return across | Qt.AlignmentFlag.AlignBottom
        return None


def _facies_column(table: Table) -> int | None:
    """The column that has the swatches."""
    if not table.colours:
        return None
    return next((k for k, column in enumerate(table.columns) if column.name == "Facies"), 0)


class _Bars(QStyledItemDelegate):
    """Draws a bar under a number, with a tick at the value that it should be compared with."""

    def __init__(self, view: "TableView") -> None:
        super().__init__(view)
        self._view = view

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        bars, row = self._view.bars, self._view.table.rows[index.row()]
        if index.column() not in bars or not isinstance(value := row[index.column()], float):
            return
        colours, box = theme.colours(), QRectF(option.rect)
        inset = max((box.height() - 12) // 2, 3)
        box.adjust(4, inset, -1, -inset)
        box.setRight(box.right() - self._view.text_width(index.column()))
        fill = QColor(colours.accent)
        fill.setAlphaF(0.75 if box.width() >= _BAR else 0.22)
        if box.width() < _BAR:  # no room beside the number, so behind it
            box = QRectF(option.rect).adjusted(2, 2, 0, -2)
        else:
            painter.fillRect(box, QColor(colours.grid))
        painter.fillRect(QRectF(box.x(), box.y(), box.width() * value, box.height()), fill)
        other = bars[index.column()]
        if other is not None and isinstance(mark := row[other], float):
            tick = QRectF(box.x() + box.width() * mark - 1, box.y() - 1, 2, box.height() + 2)
            painter.fillRect(tick, QColor(colours.text))


class TableView(QTableView):
    """Its columns share the width. Where that is short, titles wrap, then type shrinks."""

    def __init__(self, wrap: bool = False) -> None:
        """With `wrap` the type keeps its size, and the longest column takes several lines."""
        super().__init__(showGrid=False, wordWrap=wrap)
        self.setAlternatingRowColors(True)
        self._model = _Model(self)
        self._base_font = self.font()
        self._contents: list[tuple[set[str], int]] = []  # each column's texts, and its icon's room
        self._needs: list[int] = []
        self.setIconSize(QSize(14, 14))
        self.bars: Mapping[int, int | None] = {}
        self.setItemDelegate(_Bars(self))
        self.setModel(self._model)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setTabKeyNavigation(False)
        rows = self.verticalHeader()
        rows.hide()
        rows.setMinimumSectionSize(0)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setHighlightSections(False)
        copy = action(self, "Copy Table", self.copy, "content-copy", "Ctrl+C")
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.addAction(copy)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    @property
    def table(self) -> Table:
        return self._model.table

    def present(self, table: Table, bars: Mapping[int, int | None] | None = None) -> None:
        """Show it. While only the cells change, the chosen row and the scroll position stay.

        `bars` maps each column of shares that gets a bar to the column of its tick, or to None.
        """
        model, self.bars = self._model, bars or {}
        self._contents = [
            (
                {column.text(row[place]) for row in table.rows[:_MEASURED_ROWS]},
                20 if column.name == "Verdict" or place == _facies_column(table) else 0,
            )
            for place, column in enumerate(table.columns)
        ]
        if (table.columns, len(table.rows)) == (self.table.columns, len(self.table.rows)):
            model.table = table
        else:
            model.beginResetModel()
            model.table, model.titles = table, tuple(column.name for column in table.columns)
            model.endResetModel()
        self.setAccessibleName(table.title)
        self._fit()
        self.viewport().update()

    def text_width(self, place: int) -> int:
        return self._needs[place]

    def copy(self) -> None:
        copy_table(self.table)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _width(self, text: str, scale: float) -> int:
        return _text_width(self._base_font, scale, text) + (11 if scale == 1 else 8)

    def _fit(self) -> None:
        columns, room = self.table.columns, self.viewport().width()
        if not columns:
            return
        line = self.fontMetrics().height()
        height = (self.height() - 3 * line) // max(len(self.table.rows), 1)
        self.verticalHeader().setDefaultSectionSize(min(max(height, line + 5), 2 * line))
        plain = tuple(column.name for column in columns)
        wrapped = tuple(map(_in_two_lines, plain))
        for_bar = _BAR if len(self.bars) == 1 else 0
        ways = (1, plain), (1, wrapped), (0.9, wrapped), (0.82, wrapped)
        for scale, titles in ways[:2] if self.wordWrap() else ways:
            self._needs = [
                max((self._width(text, scale) for text in texts), default=0) + icon
                for texts, icon in self._contents
            ]
            widths = [
                max(n, self._width(t, scale)) for n, t in zip(self._needs, titles, strict=True)
            ]
            if sum(widths) + for_bar * (scale == 1) <= room:
                break
        names = [k for k, column in enumerate(columns) if not column.format]
        if names and sum(widths) > room:
            longest = max(names, key=lambda k: widths[k])
            least = min(widths[longest], self._width("Wackestone M", scale))
            widths[longest] = max(widths[longest] + room - sum(widths), least)
        spare = max(room - sum(widths), 0)
        weights = [12 if place in self.bars else 1 for place in range(len(widths))]
        for place, width in enumerate(widths):
            share = spare * weights[place] // sum(weights[place:])
            spare -= share
            self.setColumnWidth(place, width + share)
        font = scaled(self._base_font, scale)
        if (titles, font) != (self._model.titles, self._model.font):
            self._model.titles, self._model.font = titles, font
            self._model.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, len(titles) - 1)
            self.updateGeometries()
        for row in range(min(len(self.table.rows), _MEASURED_ROWS) if self.wordWrap() else 0):
            self.setRowHeight(row, max(self.sizeHintForRow(row), line) + 8)


@lru_cache(maxsize=4096)
def _text_width(font: QFont, scale: float, text: str) -> int:
    return max(map(QFontMetrics(scaled(font, scale)).horizontalAdvance, text.split("\n")))


def _in_two_lines(title: str) -> str:
    spaces = [k for k, letter in enumerate(title) if letter == " "]
    k = min(spaces, key=lambda k: abs(k - len(title) / 2), default=None)
    return title if k is None else f"{title[:k]}\n{title[k + 1 :]}"
