"""Slow first uses, made while the user is still choosing files."""

from importlib import import_module

from PySide6.QtCore import QObject, QTimer

from faciesqc.base.progress import checkpoint
from faciesqc.gui.workbench import VIEWS
from faciesqc.study import smoothing


def import_views(owner: QObject) -> None:
    """One at a time, between events: Qt's classes are not safe to import on another thread."""
    waiting = ["pyqtgraph", *(view.path.partition(":")[0] for view in VIEWS)]

    def import_next() -> None:
        import_module(waiting.pop(0))
        if waiting:
            QTimer.singleShot(5, owner, import_next)

    import_next()


def warm_up() -> None:
    """For a thread: import the readers, and load or compile the kernels."""
    import_module("faciesqc.study.load")
    checkpoint()
    smoothing.warm_up()
