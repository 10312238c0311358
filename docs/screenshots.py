"""Takes the pictures of the README and the tutorial, on the synthetic field.

Run `python docs/screenshots.py [FOLDER]`, on a display or with `QT_QPA_PLATFORM=offscreen`.
"""

import sys
import tempfile
from pathlib import Path

from PIL import Image
from PySide6.QtCore import QEventLoop, QPoint, QRect, QSettings, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from faciesqc.gui import places, theme
from faciesqc.gui.application import start
from faciesqc.gui.main_window import MainWindow


def settle(window: MainWindow) -> None:
    """Wait until no job has run, and no view been built, for a few beats."""
    quiet = 0
    while quiet < 4:
        loop = QEventLoop()
        QTimer.singleShot(60, loop.quit)
        loop.exec()
        building = window.workbench.isVisible() and not window.workbench.ready
        quiet = 0 if window.document.busy or building else quiet + 1


def take_pictures(window: MainWindow, folder: Path) -> None:
    document, workbench = window.document, window.workbench

    def take(name: str, *parts: QWidget) -> None:
        """The part of the window that holds those widgets."""
        settle(window)
        box = QRect()
        for part in parts:
            box |= QRect(part.mapTo(window, QPoint()), part.size())
        window.grab(box).save(str(path := folder / f"{name}.png"))
        # A palette makes the file a third of the size.
        Image.open(path).convert("RGB").quantize(dither=Image.Dither.NONE).save(path, optimize=True)

    docks = workbench.docks
    theme.set_mode("light")
    window.setGeometry(0, 0, 1440, 860)
    window.opening.open_demo()
    take("window", window)

    workbench.bring("Facies")
    take("facies", docks["Facies"])

    scores = workbench.bring("Scores")
    scores.page.setCurrentText("Confusion")
    scores.page.activated.emit(scores.page.currentIndex())
    settle(window)
    confusion = scores.confusion
    cell = confusion.cell_rect(4, 0).center()
    QTest.mouseClick(confusion, Qt.MouseButton.LeftButton, pos=cell)
    take("mistakes", docks["Tracks"], docks["Scores"])

    document.select(None)
    grid = workbench.bring("Transition matrix").grid
    QTest.mouseClick(grid, Qt.MouseButton.LeftButton, pos=grid.cell_rect(0, 3).center())
    QTest.keyClicks(grid, "0")
    QTest.keyClick(grid.editor, Qt.Key.Key_Return)
    take("matrix", docks["Transition matrix"])

    workbench.bring("Crossplot")
    take("crossplot", docks["Crossplot"])


def main(folder: Path) -> None:
    with tempfile.TemporaryDirectory() as home:
        places.HOME = Path(home)
        QSettings.setDefaultFormat(QSettings.Format.IniFormat)
        QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, home)
        _, window = start()
        try:
            take_pictures(window, folder)
        finally:
            window.stop_work()


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else Path(__file__).with_name("images"))
