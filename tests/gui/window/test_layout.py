from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTextBrowser

from faciesqc.base import VERSION
from faciesqc.gui import theme

IN_FRONT = {"Wells", "Model", "Verdict", "Tracks", "Fairness", "Transition matrix"}


def in_front(user):
    workbench = user.window.workbench
    user.wait()
    user.qtbot.waitUntil(lambda: workbench.ready)
    return {title for title, dock in workbench.docks.items() if dock.in_front}


def test_every_view_fits_a_small_screen_in_both_themes(user, study):
    user.start_with(study)
    assert in_front(user) == IN_FRONT
    user.menu("Dark")
    for title in user.window.workbench.docks:
        user.menu(title)
        assert title in in_front(user)
    assert (user.window.width(), user.window.height()) == (1366, 740)
    assert user.window.grab().toImage().pixelColor(900, 5).name() == theme.DARK.window
    user.menu("Light")
    assert user.window.grab().toImage().pixelColor(900, 5).name() == theme.LIGHT.window


def test_the_layout_is_kept_between_runs_and_can_be_reset(new_user, untrained):
    user = new_user().start_with(untrained)
    docks = user.window.workbench.docks
    in_front(user)
    tabs = docks["Model"].tabs
    QTest.mouseClick(tabs, Qt.MouseButton.LeftButton, pos=tabs.tabRect(2).center())
    docks["Verdict"].close()
    docks["Wells"].setFloating(True)
    changed = in_front(user)
    assert changed == IN_FRONT - {"Verdict", "Model"} | {"Facies"}
    user.window.close()

    user = new_user().start_with(untrained)
    assert in_front(user) == changed and user.window.workbench.docks["Wells"].isFloating()
    user.menu("Reset Layout")
    assert in_front(user) == IN_FRONT
    assert not user.window.workbench.docks["Wells"].isFloating()


def test_the_count_of_warnings_leads_to_the_findings(user, untrained):
    user.start_with(untrained.prepare(ignore_facies=["Granite"]))
    user.click(user.window.status.warnings)
    assert "Findings" in in_front(user)


def test_help(user):
    user.menu("About faciesqc")
    assert VERSION in user.read_message()
    user.press("F1")
    assert "Fairness" in user.dialog.findChild(QTextBrowser).toPlainText()


def test_a_view_fills_the_window_and_the_layout_comes_back(user, study):
    workbench = user.start_with(study).window.workbench
    matrix, tracks = workbench.docks["Transition matrix"], workbench.docks["Tracks"]
    before = matrix.geometry()
    user.click(matrix.enlarge)
    assert matrix.size() == workbench.size() and not tracks.isVisible()
    user.press("F11")
    assert matrix.geometry() == before and tracks.in_front
    QTest.mouseDClick(matrix.tabs, Qt.MouseButton.LeftButton)
    user.wait()
    assert matrix.size() == workbench.size() and not matrix.isFloating()
    user.menu("Tracks")
    assert matrix.geometry() == before and tracks.in_front


def test_a_view_is_dragged_out_by_its_tab(user, study):
    dock = user.start_with(study).window.workbench.docks["Fairness"]
    user.qtbot.waitUntil(lambda: user.window.workbench.ready)
    grip = dock.tabs.tabRect(0).center()
    QTest.mousePress(dock.tabs, Qt.MouseButton.LeftButton, pos=grip)
    QTest.mouseMove(dock.tabs, grip + QPoint(-60, 60))
    assert dock.isFloating()
    QTest.mouseRelease(dock.tabs, Qt.MouseButton.LeftButton)
    user.menu("Reset Layout")
    assert not dock.isFloating()
