import pytest
from PySide6.QtCore import QEvent, QPoint, Qt
from PySide6.QtGui import QHelpEvent, QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QToolTip


@pytest.fixture
def show(qtbot, document):
    """`show(ViewClass)` is that view of the document, on the screen at a small dock's size."""

    def shown(kind, width=460, height=300):
        view = kind(document)
        qtbot.addWidget(view)
        view.resize(width, height)
        with qtbot.waitActive(view):
            view.show()
            view.activateWindow()
        QApplication.processEvents()
        return view

    return shown


@pytest.fixture
def pick(qtbot):
    """`pick(choice, text)` moves a drop-down list to an entry with the arrow keys."""

    def picked(choice, text):
        assert choice.isEnabled()
        steps = choice.findText(text) - choice.currentIndex()
        for _ in range(abs(steps)):
            qtbot.keyClick(choice, Qt.Key.Key_Down if steps > 0 else Qt.Key.Key_Up)
        assert choice.currentText() == text
        QApplication.processEvents()

    return picked


@pytest.fixture
def click(qtbot):
    return lambda widget, point=None: qtbot.mouseClick(
        widget, Qt.MouseButton.LeftButton, pos=point or widget.rect().center()
    )


@pytest.fixture
def hover():
    """`hover(widget, point)` is the tooltip there, as the user reads it."""

    def read(widget, point):
        event = QHelpEvent(QEvent.Type.ToolTip, point, widget.mapToGlobal(point))
        QApplication.sendEvent(widget, event)
        text = QTextDocumentFragment.fromHtml(QToolTip.text()).toPlainText()
        QToolTip.showText(QPoint(), "")
        return text

    return read


@pytest.fixture
def trigger():
    """`trigger(actions, text)` chooses the menu entry of that name."""
    return lambda actions, text: next(a for a in actions if a.text() == text).trigger()


@pytest.fixture
def failures(document):
    messages = []
    document.failed.connect(lambda _, error: messages.append(str(error)))
    return messages
