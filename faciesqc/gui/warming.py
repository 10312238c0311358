"""Slow first uses, made while the user is still choosing files."""

from importlib import import_module

import numpy as np
from PySide6.QtCore import QObject, QTimer

from faciesqc.base.progress import checkpoint
from faciesqc.gui.workbench import VIEWS


def import_views(owner: QObject) -> None:
    """One at a time, between events: Qt's classes are not safe to import on another thread."""
    waiting = ["pyqtgraph", *(view.path.partition(":")[0] for view in VIEWS)]

    def import_next() -> None:
        import_module(waiting.pop(0))
        if waiting:
            QTimer.singleShot(5, owner, import_next)

    import_next()


def warm_up() -> None:
    """Import the readers, and load or compile the kernels that a matrix edit runs."""
    for module in ("study.load", "report.tables", "sequence.passes"):
        import_module(f"faciesqc.{module}")
        checkpoint()
    from faciesqc.sequence.passes import best_path, two_pass, upward

    even, joined = np.full((2, 2), 0.5), np.array([False, True])
    two_pass(even, joined, even, even[0])
    for kernel in (best_path, upward):
        checkpoint()
        kernel(even, joined, even)
