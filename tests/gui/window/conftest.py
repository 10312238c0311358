import pytest
from PySide6.QtCore import QEvent, QPoint, Qt, QThread
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QMenu, QMessageBox

from faciesqc.gui.main_window import MainWindow

LEFT = Qt.MouseButton.LeftButton


class User:
    """Works one window with the mouse and the keys."""

    def __init__(self, qtbot):
        self.qtbot = qtbot
        self.window = MainWindow()
        self.document = self.window.document
        self.window.resize(1366, 740)
        self.window.show()
        self.window.activateWindow()

    @property
    def study(self):
        return self.document.study

    @property
    def preparation(self):
        return self.study.recipe.preparation

    def wait(self):
        # Panels and docks catch up on timers, which may start more jobs.
        for _ in range(2):
            QTest.qWait(3)
            self.qtbot.waitUntil(lambda: not self.document.busy, timeout=120_000)
        QTest.qWait(1)

    def start_with(self, study):
        self.window.project.adopt(study, "Field")
        self.wait()
        return self

    def panel(self, title):
        view = self.window.workbench.bring(title)
        self.wait()
        return view

    def menu(self, name, wait=True):
        action = self.window.menus.actions[name]
        menu = next(owner for owner in action.associatedObjects() if isinstance(owner, QMenu))
        assert action.isEnabled()
        menu.popup(QPoint(0, 0))
        QTest.mouseClick(menu, LEFT, pos=menu.actionGeometry(action).center())
        if wait:
            self.wait()

    def press(self, keys):
        self.window.activateWindow()
        self.qtbot.waitUntil(self.window.isActiveWindow)
        QTest.keySequence(self.window, keys)
        self.wait()

    def click(self, widget):
        assert widget.isVisible() and widget.isEnabled()
        QTest.mouseClick(widget, LEFT, pos=QPoint(8, widget.height() // 2))
        self.wait()

    def click_row(self, tree, key, column=0, at=60, wait=True):
        tree.scrollToItem(tree.rows[key])
        cell = tree.visualRect(tree.indexFromItem(tree.rows[key], column))
        QTest.mouseClick(tree.viewport(), LEFT, pos=QPoint(cell.left() + at, cell.center().y()))
        if wait:
            self.wait()

    def tick(self, tree, key, column=0, wait=True):
        self.click_row(tree, key, column, at=10, wait=wait)

    def pick(self, box, text):
        row = box.findText(text, Qt.MatchFlag.MatchStartsWith)
        assert row >= 0
        box.showPopup()
        box.view().setCurrentIndex(box.model().index(row, 0))
        QTest.keyClick(box.view(), Qt.Key.Key_Return)
        self.wait()

    def type(self, field, text, key=Qt.Key.Key_Tab):
        field.activateWindow()
        field.setFocus()
        self.qtbot.waitUntil(field.hasFocus)
        field.selectAll()
        QTest.keyClicks(field, text)
        if key:
            QTest.keyClick(field, key)
        self.wait()

    @property
    def dialog(self):
        (shown,) = self.dialogs
        return shown

    @property
    def dialogs(self):
        return [dialog for dialog in self.window.findChildren(QDialog) if dialog.isVisible()]

    def read_message(self):
        box = self.dialog
        text = box.text()
        self.click(box.button(QMessageBox.StandardButton.Ok))
        return text

    def crash(self):
        """Leave as a killed process would, with nothing tidied."""
        self.window.stop_work()
        self.window.autosave._lock.unlock()
        for dialog in self.dialogs:
            dialog.reject()
        self.window.workbench.hide()
        self.window.hide()


@pytest.fixture
def new_user(qtbot):
    users = []

    def make():
        users.append(User(qtbot))
        return users[-1]

    yield make
    for user in users:
        left_open = [dialog.text() for dialog in user.dialogs if isinstance(dialog, QMessageBox)]
        user.crash()
        assert not any(thread.isRunning() for thread in user.window.findChildren(QThread))
        user.window.deleteLater()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        assert not left_open


@pytest.fixture
def user(new_user):
    return new_user()


@pytest.fixture
def answer(monkeypatch):
    """`answer("Save")` clicks that button of the next question. An unforeseen question fails."""
    answers, asked = [], []

    def click(box):
        asked.append(box.text())
        wanted = answers.pop(0)
        next(button for button in box.buttons() if button.text() == wanted).click()

    monkeypatch.setattr(QMessageBox, "exec", click)

    def give(*texts):
        answers.extend(texts)
        return asked

    yield give
    assert not answers


@pytest.fixture(autouse=True)
def never_blocked(answer, choose):
    pass
