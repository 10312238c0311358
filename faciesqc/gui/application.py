"""What belongs to the whole process: Qt's application, and the collection of garbage."""

import gc
import signal
import sys
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtGui import QFileOpenEvent, QIcon
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from faciesqc.base import VERSION
from faciesqc.gui import theme
from faciesqc.gui.faults import report_faults, shield_event_handlers
from faciesqc.gui.main_window import MainWindow


def start() -> tuple[QApplication, MainWindow]:
    """The application, with its window shown."""
    gc.disable()
    # A busy worker keeps the interpreter for this long each time that the window asks for it.
    sys.setswitchinterval(0.0005)
    # Work is spread by well. BLAS's own threads would only spin, on the cores that a drag needs.
    threadpool_limits(1)
    app = QApplication(["faciesqc"])
    app.setOrganizationName("faciesqc")
    app.setApplicationName("faciesqc")
    app.setApplicationVersion(VERSION)
    app.setDesktopFileName("faciesqc")
    app.setWindowIcon(QIcon(str(files("faciesqc.resources") / "icon.svg")))
    theme.apply()
    app.styleHints().colorSchemeChanged.connect(theme.apply)
    shield_event_handlers()
    window = MainWindow()
    report_faults(window)
    if sys.platform == "darwin":
        app.installEventFilter(FinderFiles(window))
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    window.show()
    gc.freeze()
    collecting = QTimer(app)
    collecting.timeout.connect(collect_garbage)
    collecting.start(500)
    return app, window


class FinderFiles(QObject):
    """macOS hands over a double-clicked file as an event, and not as an argument."""

    def __init__(self, window: MainWindow) -> None:
        super().__init__(window)
        self._opening = window.opening

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent):
            self._opening.take([Path(event.file())])
        return isinstance(event, QFileOpenEvent)


def collect_garbage() -> None:
    """Python's own collector may run on a worker, where destroying a widget would crash Qt."""
    young, middle, old = gc.get_count()
    if young > 700:
        gc.collect(2 if old > 20 else 1 if middle > 5 else 0)
