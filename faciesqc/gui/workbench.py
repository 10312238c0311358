"""The docks: which there are, where they start, and how their layout is kept between runs."""

from dataclasses import dataclass
from pkgutil import resolve_name
from typing import cast

from PySide6.QtCore import QByteArray, QSettings, QSize, Qt, QTimer
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import (
    QDockWidget,
    QFrame,
    QHBoxLayout,
    QMainWindow,
    QTabBar,
    QVBoxLayout,
    QWidget,
)

from faciesqc.gui import theme
from faciesqc.gui.document import Document
from faciesqc.gui.widgets import tool_button


@dataclass(frozen=True)
class View:
    title: str
    group: str  # views of one group start as tabs of one another
    path: str  # named, not imported, so that the start page does not wait for it


VIEWS = (
    View("Wells", "wells", "faciesqc.gui.panels.wells:WellsPanel"),
    View("Model", "settings", "faciesqc.gui.panels.model:ModelPanel"),
    View("Curves", "settings", "faciesqc.gui.panels.curves:CurvesPanel"),
    View("Facies", "settings", "faciesqc.gui.panels.facies:FaciesPanel"),
    View("Prepare", "settings", "faciesqc.gui.panels.preparation:PreparationPanel"),
    View("Verdict", "verdict", "faciesqc.gui.docks.verdict:VerdictView"),
    View("Tracks", "logs", "faciesqc.gui.tracks.dock:TracksView"),
    View("Crossplot", "logs", "faciesqc.gui.docks.crossplot:CrossplotView"),
    View("Distributions", "logs", "faciesqc.gui.docks.distributions:DistributionsView"),
    View("Compare", "logs", "faciesqc.gui.docks.compare:CompareView"),
    View("Fairness", "checks", "faciesqc.gui.docks.fairness:FairnessView"),
    View("Scores", "checks", "faciesqc.gui.docks.scores:ScoresView"),
    View("Findings", "checks", "faciesqc.gui.docks.findings:FindingsView"),
    View("Transition matrix", "matrix", "faciesqc.gui.docks.matrix:MatrixView"),
)

_ACROSS, _DOWN = Qt.Orientation.Horizontal, Qt.Orientation.Vertical


class _Tabs(QTabBar):
    """A press on the tab in front goes to the dock, which can then be dragged by it."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.tabAt(event.position().toPoint()) == self.currentIndex():
            event.ignore()
        else:
            super().mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        event.ignore()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        event.ignore()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # Not passed on, or the dock would float as well.
        self.tabBarDoubleClicked.emit(self.currentIndex())


class Dock(QDockWidget):
    """Its title bar holds the tabs of its group, which saves a row on a small screen."""

    def __init__(self, view: View, workbench: "Workbench") -> None:
        super().__init__(view.title, workbench)
        self.setObjectName(view.title)
        self.view = view
        self.content: QWidget | None = None
        self.in_front = False
        self.tabs = _Tabs(expanding=False, elideMode=Qt.TextElideMode.ElideRight)
        self.tabs.setUsesScrollButtons(False)
        self.tabs.currentChanged.connect(self._switch)
        self._group: list[Dock] = []
        bar = QFrame()
        bar.setObjectName("sheet")
        row = QHBoxLayout(bar)
        row.setSpacing(0)
        row.setContentsMargins(2, 0, 2, 0)
        row.addWidget(self.tabs)
        row.addStretch()
        self.enlarge = tool_button(
            "arrow-expand",
            "Let this view fill the window, or go back (F11, or double-click its tab)",
            lambda: workbench.enlarge(self),
        )
        self.tabs.tabBarDoubleClicked.connect(self.enlarge.click)
        for button in (
            self.enlarge,
            tool_button("dock-window", "Float this view, or dock it again", self._toggle_floating),
            tool_button("close", "Close this view. The View menu brings it back.", self.close),
        ):
            button.setIconSize(QSize(13, 13))
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            row.addWidget(button)
        self.enlarge.setHidden(view.group in ("wells", "settings", "verdict"))
        self.setTitleBarWidget(bar)
        sheet = QFrame()
        sheet.setObjectName("sheet")
        self._body = QVBoxLayout(sheet)
        self._body.setContentsMargins(0, 0, 0, 0)
        self.setWidget(sheet)
        self.visibilityChanged.connect(self._come_or_go)

    def build(self, document: Document) -> QWidget:
        if self.content is None:
            self.content = resolve_name(self.view.path)(document)
            self._body.addWidget(self.content)
        return self.content

    def show_group(self, group: list["Dock"]) -> None:
        self.tabs.blockSignals(True)
        if group != self._group:
            self._group = group
            while self.tabs.count():
                self.tabs.removeTab(0)
            for dock in group:
                self.tabs.addTab(dock.view.title)
        self.tabs.setCurrentIndex(group.index(self))
        self.tabs.blockSignals(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isFloating():  # shows round the edge, as its frame
            with QPainter(self) as painter:
                painter.fillRect(self.rect(), theme.colours().faint)

    def _switch(self, index: int) -> None:
        self._group[index].raise_()

    def _toggle_floating(self) -> None:
        self.setFloating(not self.isFloating())

    def _come_or_go(self, in_front: bool) -> None:
        self.in_front = in_front
        # Qt only moves a dock behind a tab off the screen. Hidden, its view does no work.
        if self.content:
            self.content.setVisible(in_front)


class Workbench(QMainWindow):
    """Every view is a dock, built when it first comes to the front."""

    def __init__(self, document: Document) -> None:
        super().__init__(dockNestingEnabled=True, animated=False)
        self.setObjectName("workbench")
        self.setWindowFlags(Qt.WindowType.Widget)
        self._document = document
        self._arranged = False
        self._to_restore: QByteArray | None = None  # the layout, while one group fills the window
        self._tidying = QTimer(self, singleShot=True, interval=1)
        self._tidying.timeout.connect(self._tidy)
        self.docks = {view.title: Dock(view, self) for view in VIEWS}
        for dock in self.docks.values():
            dock.hide()
            for moved in (dock.visibilityChanged, dock.dockLocationChanged, dock.topLevelChanged):
                moved.connect(self._tidy_soon)

    @property
    def ready(self) -> bool:
        """Whether every view in front has been built."""
        return self._arranged and not self._tidying.isActive()

    def bring(self, title: str) -> QWidget:
        """Bring a view to the front."""
        dock = self.docks[title]
        if dock.isHidden():
            self._restore()
        dock.show()
        dock.raise_()
        return dock.build(self._document)

    def enlarge(self, dock: Dock | None = None) -> None:
        """Let a view, by default the one with the focus, fill the window; or undo that."""
        if self._to_restore:
            return self._restore()
        docks, focus = self.docks.values(), self.focusWidget() or self
        dock = dock or next((d for d in docks if d.isAncestorOf(focus)), self.docks["Tracks"])
        self._to_restore, group = self.saveState(), [dock, *self.tabifiedDockWidgets(dock)]
        dock.setFocus()
        for other in docks:
            other.enlarge.setIcon(theme.icon("arrow-collapse"))
            if other not in group and not other.isFloating():
                other.hide()
        dock.show()

    def _restore(self) -> None:
        if layout := self._to_restore:
            self._to_restore = None
            in_front = [dock for dock in self.docks.values() if dock.in_front]
            self.restoreState(layout)
            for dock in self.docks.values():
                dock.enlarge.setIcon(theme.icon("arrow-expand"))
            for dock in in_front:
                dock.raise_()
                dock.setFocus()

    def reset_layout(self) -> None:
        self._restore()
        for dock in self.docks.values():
            dock.setFloating(False)
            self.removeDockWidget(dock)
        heads = {view.group: self.docks[view.title] for view in reversed(VIEWS)}
        self.addDockWidget(Qt.DockWidgetArea.LeftDockWidgetArea, heads["wells"])
        for first, second, direction in (
            ("wells", "verdict", _ACROSS),
            ("wells", "settings", _DOWN),
            ("verdict", "logs", _DOWN),
            ("logs", "checks", _ACROSS),
            ("checks", "matrix", _DOWN),
        ):
            heads[first].show()
            self.splitDockWidget(heads[first], heads[second], direction)
        for dock in self.docks.values():
            dock.show()
            if dock is not heads[dock.view.group]:
                self.tabifyDockWidget(heads[dock.view.group], dock)
        for dock in heads.values():
            dock.raise_()
        width, height = self.width(), self.height()
        side, verdict = max(280, width // 6), 98 if height < 720 else 108
        rest, half = width - side, (height - verdict) // 2
        for direction, sizes in (
            (_ACROSS, {"wells": side, "logs": rest * 57 // 100, "checks": rest * 43 // 100}),
            (_DOWN, {"wells": height * 40 // 100, "settings": height * 60 // 100}),
            (_DOWN, {"verdict": verdict, "logs": 2 * half, "checks": half, "matrix": half}),
        ):
            self.resizeDocks([heads[group] for group in sizes], [*sizes.values()], direction)

    def save_layout(self) -> None:
        if self._arranged:
            QSettings().setValue("docks", self._to_restore or self.saveState())

    def showEvent(self, event: QShowEvent) -> None:
        if not self._arranged:
            self._arranged = True
            self.reset_layout()
            self.restoreState(cast(QByteArray, QSettings().value("docks", QByteArray())))

    def _tidy_soon(self) -> None:
        self._tidying.start()

    def _tidy(self) -> None:
        docks = self.docks.values()
        for dock in docks:
            group = [dock, *self.tabifiedDockWidgets(dock)]
            dock.show_group([d for d in docks if d is dock or (d in group and not d.isHidden())])
        # One view at a time, so that the window answers in between.
        if unbuilt := next((d for d in docks if d.in_front and d.content is None), None):
            unbuilt.build(self._document)
            self._tidy_soon()
