"""The base of every view that follows the document: it works only while it can be seen."""

from collections.abc import Iterable

from PySide6.QtCore import QSignalBlocker, QSize, Qt, SignalInstance
from PySide6.QtGui import QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QComboBox,
    QHBoxLayout,
    QStyle,
    QStyleOptionComboBox,
    QStylePainter,
    QVBoxLayout,
    QWidget,
)

from faciesqc.gui import theme
from faciesqc.gui.document import Document
from faciesqc.gui.widgets import Marks, Placeholder, row_of, swatch, tip
from faciesqc.study.results import Results


class DocumentView(Placeholder):
    """A subclass fills `body` with widgets, and puts the document into them in `refresh`.

    It is refreshed on `document.checked`, on a change of theme and on whatever else it `follow`s,
    or, if it was hidden then, when it is next shown. `marks` says if results are outdated.
    """

    promise = "the prediction"  # what an empty view says that it will show
    marks_hand_edits = True

    def __init__(self, document: Document, icon: str) -> None:
        content = QWidget()
        super().__init__(content, icon)
        self.document = document
        self.marks = Marks()
        self.body = QVBoxLayout(content)
        self.body.setSpacing(3)
        self.body.setContentsMargins(6, 3, 6, 4)
        self._stale = True
        self.follow(document.checked, document.training.busy_changed, theme.changed)

    @property
    def results(self) -> Results:
        """For use in `refresh`, which is not called while there are none."""
        assert self.document.results
        return self.document.results

    def follow(self, *signals: SignalInstance) -> None:
        for signal in signals:
            signal.connect(self.invalidate)

    def add_bar(self, *widgets: QWidget | None) -> QHBoxLayout:
        """Add a row of controls to the body. None is the gap that takes the spare room."""
        row = row_of(*widgets)
        self.body.addLayout(row)
        return row

    def lacking(self) -> str | None:
        """What to do next, while there is nothing to show."""
        study = self.document.study
        if not study.field.wells:
            return "Open logs and core picks (Ctrl+O), or drop them on the window."
        if study.model is None:
            if self.document.training.busy:
                return f"Training. This will show {self.promise}."
            if self.document.obstacle:
                return "There is nothing to train on yet. The banner above says why."
            return f"Press Train to see {self.promise}."
        return None if self.document.results else "Checking the prediction…"

    def refresh(self) -> None:
        raise NotImplementedError

    def invalidate(self, *_: object) -> None:
        self._stale = not self.isVisible()
        if not self._stale:
            self.say(lacking := self.lacking())
            if not lacking:
                results = self.document.results if self.marks_hand_edits else None
                self.marks.present(
                    self.document.study.outdated, results.hand_edits if results else []
                )
                self.refresh()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.invalidate()


class Choice(QComboBox):
    """A drop-down list that shrinks to fit a narrow dock. Follow its `activated` signal."""

    def __init__(self, explanation: str, texts: Iterable[str] = (), letters: int = 6) -> None:
        super().__init__(maxVisibleItems=24)
        self.currentIndexChanged.connect(self.updateGeometry)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMinimumWidth(self.fontMetrics().averageCharWidth() * letters + 30)
        self.setToolTip(tip(explanation))
        self.setAccessibleName(explanation)
        self._offered: object = None
        self.offer(texts)

    def sizeHint(self) -> QSize:
        """Room for what is chosen, and not for the longest name in the list."""
        size, width = super().sizeHint(), self.fontMetrics().horizontalAdvance
        icon = 0 if self.itemIcon(self.currentIndex()).isNull() else self.iconSize().width() + 4
        wanted = max(width(self.currentText()) + icon + 32, self.minimumWidth())
        return QSize(min(size.width(), wanted), size.height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        option = QStyleOptionComboBox()
        self.initStyleOption(option)
        room = (
            self.width() - 26 - (0 if option.currentIcon.isNull() else self.iconSize().width() + 4)
        )
        option.currentText = self.fontMetrics().elidedText(
            option.currentText, Qt.TextElideMode.ElideRight, room
        )
        painter = QStylePainter(self)
        painter.drawComplexControl(QStyle.ComplexControl.CC_ComboBox, option)
        painter.drawControl(QStyle.ControlElement.CE_ComboBoxLabel, option)
        painter.end()

    def offer(self, texts: Iterable[str], colours: Iterable[str] = ()) -> None:
        """List these, keeping the choice if it is among them. An empty colour has no swatch."""
        offered = texts, colours = list(texts), list(colours)
        if offered == self._offered:
            return
        self._offered, chosen = offered, self.currentText()
        with QSignalBlocker(self):
            self.clear()
            self.addItems(texts)
            for k, colour in enumerate(colours):
                if colour:
                    self.setItemIcon(k, swatch(colour))
            exact = Qt.MatchFlag.MatchExactly | Qt.MatchFlag.MatchCaseSensitive
            self.setCurrentIndex(max(self.findText(chosen, exact), 0))
        self.view().setMinimumWidth(self.view().sizeHintForColumn(0) + 16)
