"""How long the window makes its user wait: to start, while it works, and after a matrix edit.

Run `python benchmarks/latency.py --data FOLDER`. Without the public wells, a synthetic field of
the same size stands in for FORCE. It needs a display, or `QT_QPA_PLATFORM=offscreen`.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import pairwise
from pathlib import Path
from statistics import median
from unittest.mock import patch

from fields import FIELDS
from PySide6.QtCore import QEventLoop, QPoint, QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from faciesqc.gui.application import start
from faciesqc.gui.main_window import MainWindow
from faciesqc.study.demo import write_field
from faciesqc.study.load import load
from faciesqc.study.study import Study

# The event loop is cut short once it has painted.
_PAINT_ONCE = (
    "import os; from PySide6.QtWidgets import QApplication as A; "
    "A.exec = lambda *_: (A.processEvents(), os._exit(0)); "
)
_STARTS = {
    "faciesqc": "from faciesqc.gui.app import launch; launch([])",
    "pyqtgraph": "import pyqtgraph as pg; pg.mkQApp(); w = pg.PlotWidget(); w.show(); A.exec()",
}
_MOVES = 60
QUIET = 100


def start_up(runs: int = 9) -> dict[str, float]:
    """From a new process to its painted window."""
    seconds: dict[str, list[float]] = {name: [] for name in _STARTS}
    for _ in range(runs):
        for name, code in _STARTS.items():
            began = time.perf_counter()
            subprocess.run([sys.executable, "-c", _PAINT_ONCE + code], check=True)
            seconds[name].append(time.perf_counter() - began)
    ours, theirs = (median(times) for times in seconds.values())
    return {"Start-up, ms": 1000 * ours, "Start-up over an empty pyqtgraph window": ours / theirs}


def longest_stall(window: MainWindow, act: Callable[[], object] = lambda: None) -> float:
    """The longest time without an event, in ms, until the window has done all that `act` asks."""
    return 1000 * max(after - before for before, after in pairwise(heartbeats(window, act)))


def heartbeats(window: MainWindow, act: Callable[[], object]) -> list[float]:
    """The times of a quick timer, from `act` until the window has been idle for `QUIET` of them."""
    loop, timer, beats, quiet = QEventLoop(), QTimer(), [time.perf_counter()], 0

    def beat() -> None:
        nonlocal quiet
        beats.append(time.perf_counter())
        building = window.workbench.isVisible() and not window.workbench.ready
        quiet = 0 if window.document.busy or building else quiet + 1
        if quiet > QUIET:
            loop.quit()

    timer.timeout.connect(beat)
    timer.start(2)
    act()
    loop.exec()
    return beats


def drag_matrix(window: MainWindow, wait_for_scores: bool) -> tuple[float, float]:
    """The median ms from a move of the mouse to its painted frame, and to all the scores."""
    grid, document = window.workbench.bring("Transition matrix").grid, window.document
    grip, frames, scores = grid.cell_rect(0, 1).center(), [], []
    QTest.mousePress(grid, Qt.MouseButton.LeftButton, pos=grip)
    for move in range(_MOVES):
        began = time.perf_counter()
        QTest.mouseMove(grid, grip + QPoint(0, -6 - move))
        QApplication.sendPostedEvents()
        frames.append(time.perf_counter() - began)
        while wait_for_scores and document.checking.busy:
            QApplication.processEvents(QEventLoop.ProcessEventsFlag.WaitForMoreEvents)
        QApplication.processEvents()
        scores.append(time.perf_counter() - began)
    QTest.mouseRelease(grid, Qt.MouseButton.LeftButton)
    longest_stall(window)
    assert document.results.smoothing.rows, "the drag missed the matrix"
    document.history.undo()
    return 1000 * median(frames), 1000 * median(scores)


@contextmanager
def real_window() -> Iterator[tuple[MainWindow, Path]]:
    """The application, with a scratch folder for its own files. A process can have only one."""
    with tempfile.TemporaryDirectory() as name, patch("faciesqc.gui.places.HOME", Path(name)):
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, name)
        _, window = start()
        window.setGeometry(0, 0, 1366, 740)
        try:
            yield window, Path(name)
        finally:
            window.stop_work()


def measure(data: Path | None = None) -> dict[str, float]:
    """Each figure by its name. It makes the process's QApplication, so it can be called once."""
    figures = start_up()
    with real_window() as (window, folder):
        write_field(folder / "long", cored=2, samples=20_000)
        if data is None:
            write_field(folder / "many", cored=15, samples=12_000)
        many = FIELDS["FORCE"].paths(data) if data else [folder / "many"]
        for doing, act in {
            "warming up": lambda: window.begin([], demo=False),
            "loading 16 wells": lambda: window.opening.open(many),
            "training on them": window.document.train,
        }.items():
            figures[f"Longest stall while {doing}, ms"] = longest_stall(window, act)
        figures["Matrix edit to all scores of 16 wells, ms"] = drag_matrix(window, True)[1]
        figures["Frame of a drag over 16 wells, ms"] = drag_matrix(window, False)[0]
        window.project.adopt(Study().with_field(load([folder / "long"])).train(), "Long")
        longest_stall(window)
        figures["Matrix edit to frame at 20,000 samples, ms"] = drag_matrix(window, True)[0]
    return figures


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--data", type=Path, help="holds the force folder")
    for title, figure in measure(parser.parse_args().data).items():
        print(f"{title:<48}{figure:8.2f}")
