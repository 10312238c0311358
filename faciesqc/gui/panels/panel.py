"""What the panels share: following the study, and lists with tick boxes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import TypeVar

from PySide6.QtCore import QSignalBlocker, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import (
    QHBoxLayout,
    QHeaderView,
    QScrollArea,
    QTreeWidget,
    QTreeWidgetItem,
    QVBoxLayout,
    QWidget,
)

from faciesqc.gui.document import Document
from faciesqc.gui.widgets import tip
from faciesqc.study.study import Study

T = TypeVar("T")


class Panel(QScrollArea):
    """A subclass fills `body`, and shows the study in `refresh` when its `depends_on` changes."""

    def __init__(self, document: Document) -> None:
        super().__init__(widgetResizable=True)
        self.setMinimumWidth(240)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.document = document
        self._shown: object = None
        self._filled = False
        self.setWidget(content := QWidget())
        self.body = QVBoxLayout(content)
        self.body.setSpacing(5)
        self.body.setContentsMargins(6, 6, 6, 6)
        # Deferred, as an edit may come from the very item that a refresh would delete.
        self._later = QTimer(self, singleShot=True, interval=0)
        self._later.timeout.connect(self._catch_up)
        document.study_changed.connect(self._later.start)
        document.failed.connect(self.invalidate)
        document.editing.busy_changed.connect(self.invalidate)

    def depends_on(self, study: Study) -> object:
        return study.prepared

    def refresh(self, study: Study) -> None:
        raise NotImplementedError

    def invalidate(self, *_: object) -> None:
        """Also takes back a tick whose edit was refused or cancelled."""
        self._shown = None
        self._later.start()

    def showEvent(self, event: QShowEvent) -> None:
        self._catch_up()

    def _catch_up(self) -> None:
        study = self.document.study
        # While edits are queued the controls are ahead of the study, and must not jump back.
        waiting = self.document.editing.busy and self._filled
        if self.isVisible() and not waiting and self._shown != self.depends_on(study):
            self._shown, self._filled = self.depends_on(study), True
            self.refresh(study)

    def add_row(self, *widgets: QWidget) -> None:
        row = QHBoxLayout()
        row.setSpacing(5)
        for widget in widgets:
            row.addWidget(widget)
        self.body.addLayout(row)

    def prepare(self, text: str, **steps: object) -> None:
        self.document.edit_slowly(text, lambda study: study.prepare(**steps))

    def toggle(self, text: str, step: str, item: object, on: bool) -> None:
        """Put an item into a list of the preparation, or take it out."""
        self.document.edit_slowly(
            text,
            lambda study: study.prepare(
                **{step: toggled(getattr(study.recipe.preparation, step), item, on)}
            ),
        )


def toggled(items: Iterable[T], item: T, on: bool) -> tuple[T, ...]:
    return (*(other for other in items if other != item), *([item] if on else []))


class TickList(QTreeWidget):
    """Rows named by a key. The first column takes the spare room."""

    ticked = Signal(str, int, bool)  # the row's key, the column, and whether it is now ticked
    renamed = Signal(str, str)

    def __init__(self, columns: Mapping[str, str]) -> None:
        """`columns` has each column's title and what it means."""
        super().__init__()
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setMinimumHeight(70)
        self.setHeaderLabels(list(columns))
        self.rows: dict[str, QTreeWidgetItem] = {}
        self._ticks: dict[tuple[str, int], bool] = {}
        header = self.header()
        header.setStretchLastSection(False)
        header.setMinimumSectionSize(24)
        header.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, meaning in enumerate(columns.values()):
            self.headerItem().setToolTip(place, tip(meaning))
        self.itemChanged.connect(self._report)

    @property
    def key(self) -> str | None:
        """That of the current row."""
        return _key(item) if (item := self.currentItem()) else None

    def fill(self, keys: Sequence[str], dress: Callable[[str, QTreeWidgetItem], object]) -> None:
        """Rows are kept while the keys stay the same, and with them the place and the choice."""
        with QSignalBlocker(self):
            if list(keys) != list(self.rows):
                current = self.key
                self.clear()
                self.rows = {key: QTreeWidgetItem(self, [key]) for key in keys}
                for key, item in self.rows.items():
                    item.setData(0, Qt.ItemDataRole.UserRole, key)
                    item.setSizeHint(0, QSize(0, self.fontMetrics().height() + 4))
                if current in self.rows:
                    self.setCurrentItem(self.rows[current])
            for key, item in self.rows.items():
                dress(key, item)

    def tick(self, item: QTreeWidgetItem, column: int, on: bool | None) -> None:
        """For use in `dress`. None leaves the cell without a box."""
        state = Qt.CheckState.Checked if on else Qt.CheckState.Unchecked
        item.setData(column, Qt.ItemDataRole.CheckStateRole, None if on is None else state.value)
        self._ticks[_key(item), column] = bool(on)

    def count_in(self, item: QTreeWidgetItem, column: int, text: str) -> None:
        right = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
        item.setText(column, text)
        item.setTextAlignment(column, right)
        self.headerItem().setTextAlignment(column, right)

    def _report(self, item: QTreeWidgetItem, column: int) -> None:
        key, on = _key(item), item.checkState(column) == Qt.CheckState.Checked
        if self._ticks.get((key, column), False) == on:
            self.renamed.emit(key, item.text(column))
        else:
            self._ticks[key, column] = on
            self.ticked.emit(key, column, on)


def _key(item: QTreeWidgetItem) -> str:
    return str(item.data(0, Qt.ItemDataRole.UserRole))
