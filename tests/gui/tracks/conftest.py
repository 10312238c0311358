import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtWidgets import QApplication, QMenu

from faciesqc.gui.tracks.dock import TracksView


class Hand:
    """Points at the tracks by kind and depth, as a user would."""

    def __init__(self, view, qtbot):
        self.view, self.qtbot = view, qtbot

    def slot(self, kind, panel=None):
        panel = panel or self.view.sheet.lead
        return next(slot for slot in panel.slots if slot.column.track.kind == kind)

    def point(self, kind, depth):
        slot, depths = self.slot(kind), self.view.depths
        return QPoint(slot.left + slot.width // 3, int((depth - depths.top) / depths.per_pixel))

    def colours(self, kind, depth):
        """The commonest colour across a track, on the screen."""
        slot, y = self.slot(kind), self.point(kind, depth).y()
        image = self.view.canvas.grab().toImage()
        found = [
            image.pixelColor(x, y + k).name() for x in range(slot.left, slot.right) for k in (0, 1)
        ]
        return max(found, key=found.count)

    def drag(self, widget, start, end, modifier=Qt.KeyboardModifier.NoModifier, release=True):
        self.qtbot.mousePress(widget, Qt.MouseButton.LeftButton, modifier, start)
        for point in ((start + end) / 2, end):
            self.qtbot.mouseMove(widget, point)
        if release:
            self.qtbot.mouseRelease(widget, Qt.MouseButton.LeftButton, modifier, end)

    def click(self, button):
        self.qtbot.mouseClick(button, Qt.MouseButton.LeftButton)

    def right_click(self, widget, point):
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, widget.mapToGlobal(point))
        QApplication.sendEvent(widget, event)

    def pick(self, *texts, menu=None):
        """Choose an entry, through submenus, of that menu or of the one that is open."""
        if menu:
            menu.popup(QPoint())
        first = menu = menu or next(m for m in self.view.findChildren(QMenu) if m.isVisible())
        for text in texts:
            entry = next(action for action in menu.actions() if action.text() == text)
            assert entry.isEnabled()
            menu = next((m for m in menu.findChildren(QMenu) if m.menuAction() is entry), None)
        first.close()
        entry.trigger()


@pytest.fixture
def view(document, qtbot):
    view = TracksView(document)
    qtbot.addWidget(view)
    view.resize(700, 560)
    with qtbot.waitExposed(view):
        view.show()
    failures = []
    document.failed.connect(lambda *failure: failures.append(failure))
    yield view
    assert not failures


@pytest.fixture
def hand(view, qtbot):
    return Hand(view, qtbot)


@pytest.fixture
def bed(view):
    """The top, base and facies of the thickest bed of core that has neighbours, close up."""
    top, base, code = max(list(view.sheet.lead.log.core)[1:-1], key=lambda bed: bed[1] - bed[0])
    view.depths.fit(top - 10, base + 10)
    return top, base, code
