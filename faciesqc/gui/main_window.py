"""The window: the start page or the docks, with the menus and the status bar around them."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QMargins, QSettings, QSize, QTimer
from PySide6.QtGui import QCloseEvent, QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QMainWindow, QStackedWidget, QVBoxLayout, QWidget

from faciesqc.gui import messages
from faciesqc.gui.autosave import Autosave
from faciesqc.gui.document import Document
from faciesqc.gui.exporting import Exporting
from faciesqc.gui.jobs import Job, Lane
from faciesqc.gui.menus import Menus
from faciesqc.gui.opening import Opening
from faciesqc.gui.project import Project
from faciesqc.gui.start_page import Banner, StartPage
from faciesqc.gui.status import StatusBar
from faciesqc.gui.warming import import_views, warm_up
from faciesqc.gui.workbench import Workbench

_ROOMY = QSize(1700, 1000)
_FRAME = QMargins(1, 32, 1, 0)  # the title bar, which must fit on the screen too


class MainWindow(QMainWindow):
    def __init__(self) -> None:
        super().__init__()
        self.setAcceptDrops(True)
        self.document = document = Document(self)
        self.project = Project(self, document)
        self.autosave = Autosave(self, self.project)
        self.opening = Opening(self, self.project)
        self.exporting = Exporting(self, self.project)
        self.workbench = Workbench(document)
        self.start_page = StartPage(self.opening, self.exporting)
        self.banner = Banner(document, self.opening)
        self.status = StatusBar(document)
        self.menus = Menus(self)
        self._warming = Lane(self)
        self._may_close = False

        desk = QWidget()
        column = QVBoxLayout(desk)
        column.setSpacing(0)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.banner)
        column.addWidget(self.workbench, 1)
        self.pages = QStackedWidget()
        self.pages.setObjectName("desk")
        self.pages.addWidget(self.start_page)
        self.pages.addWidget(desk)
        self.setCentralWidget(self.pages)
        self.setStatusBar(self.status)

        self.status.warnings.clicked.connect(lambda: self.workbench.bring("Findings"))
        document.failed.connect(self._show_error)
        document.study_changed.connect(self._follow)
        self.project.changed.connect(self._follow)
        self._follow()
        room = self.screen().availableSize()
        self.resize(room.shrunkBy(_FRAME).boundedTo(_ROOMY))
        self.restoreGeometry(cast(QByteArray, QSettings().value("window", QByteArray())))

    def begin(self, paths: Sequence[Path], demo: bool) -> None:
        """Once the window is up: offer what a crash left, or else open what was asked for."""

        def open_up() -> None:
            import_views(self)
            self._warming.queue(Job("Warm up", warm_up, lambda _: None))
            if self.autosave.offer_recovery():
                return
            if demo:
                self.opening.open_demo()
            elif paths:
                self.opening.open(paths)

        QTimer.singleShot(30, self, open_up)

    def stop_work(self) -> None:
        """Cancel every job and wait for it: Qt aborts if a thread outlives the application."""
        self._warming.cancel()
        self.document.close()
        self.autosave.stop()
        self._warming.close()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self._may_close:
            event.ignore()
            self.project.when_safe(self._close_now)
            if not self._may_close:
                return
        event.accept()
        QSettings().setValue("window", self.saveGeometry())
        self.workbench.save_layout()
        self.workbench.hide()
        self.hide()
        QApplication.sendPostedEvents()
        self.stop_work()
        self.autosave.discard()

    def _close_now(self) -> None:
        self._may_close = True
        self.close()  # Qt ignores this inside closeEvent, which then carries on

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        event.acceptProposedAction()
        # A question asked inside the drop would hold up the program that the files came from.
        QTimer.singleShot(0, self, lambda: self.opening.take(paths))

    def _show_error(self, tried: str, error: Exception) -> None:
        messages.show_error(self, tried, error)

    def _follow(self) -> None:
        working = bool(self.document.study.field.wells)
        # The toolbar takes its room first, or the docks would shift a little in every run.
        self.menus.follow()
        if working != self.pages.currentIndex() and (layout := self.layout()):
            layout.activate()
        self.pages.setCurrentIndex(working)
        name = self.project.name.replace("[*]", "[*][*]")
        self.setWindowTitle(f"{name}[*] – faciesqc" if working else "faciesqc[*]")
        self.setWindowModified(self.project.modified)
