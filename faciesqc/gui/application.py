"""What belongs to the whole process: Qt's application, the log, and the collection of garbage."""

import gc
import logging
import signal
import sys
from importlib.resources import files
from logging.handlers import RotatingFileHandler
from types import TracebackType

from PySide6.QtCore import QTimer
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication
from threadpoolctl import threadpool_limits

from faciesqc.base import VERSION
from faciesqc.gui import messages, places, theme
from faciesqc.gui.main_window import MainWindow

log = logging.getLogger(__name__)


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
    app.setWindowIcon(QIcon(str(files("faciesqc.resources") / "icon.svg")))
    theme.apply()
    app.styleHints().colorSchemeChanged.connect(theme.apply)
    window = MainWindow()
    report_faults(window)
    signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, window.close))
    window.show()
    gc.freeze()
    collecting = QTimer(app)
    collecting.timeout.connect(collect_garbage)
    collecting.start(500)
    return app, window


def report_faults(window: MainWindow) -> logging.Handler:
    """From now on an unexpected exception is logged and shown, and the window carries on."""
    handler = RotatingFileHandler(
        places.log_file(), maxBytes=1 << 20, backupCount=1, encoding="utf-8", delay=True
    )
    handler.setFormatter(logging.Formatter(f"%(asctime)s {VERSION} %(name)s: %(message)s"))
    logging.getLogger("faciesqc").addHandler(handler)

    def report(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        log.error("Unexpected %s", kind.__name__, exc_info=error)
        # Later, since the fault may have come in the middle of painting, or on another thread.
        QTimer.singleShot(0, window, lambda: messages.show_error(window, "The last step", error))

    sys.excepthook = report
    return handler


def collect_garbage() -> None:
    """Python's own collector may run on a worker, where destroying a widget would crash Qt."""
    young, middle, old = gc.get_count()
    if young > 700:
        gc.collect(2 if old > 20 else 1 if middle > 5 else 0)
