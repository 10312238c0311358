import csv
import io

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication

from faciesqc.gui import theme
from faciesqc.gui.docks.fairness import FairnessView
from faciesqc.gui.docks.findings import FindingsView
from faciesqc.gui.docks.matrix import MatrixView
from faciesqc.gui.docks.scores import ScoresView
from faciesqc.gui.docks.table import TableView
from faciesqc.gui.docks.verdict import VerdictView
from faciesqc.report.table import Column, Table
from faciesqc.study.study import Study

CHECKS = [VerdictView, FairnessView, ScoresView, MatrixView]
ODD = Table.of(
    "Odd",
    "",
    [Column("Facies"), Column("Share", ".1%", "Of the <core>.")],
    [("=SUM(A1)", 0.12345), ("<b>sand</b>\tfine", -0.5), ("Ø & co", None)],
    colours=["#ff0000"] * 3,
)


@pytest.fixture
def table(show):
    view = show(lambda _: TableView())
    view.present(ODD)
    return view


def test_a_table_copies_as_a_spreadsheet_reads_it(table, qtbot):
    table.setFocus()
    qtbot.keyClick(table, Qt.Key.Key_C, Qt.KeyboardModifier.ControlModifier)
    assert list(csv.reader(io.StringIO(QApplication.clipboard().text()), "excel-tab")) == [
        ["Facies", "Share"],
        ["'=SUM(A1)", "0.12345"],
        ["<b>sand</b>\tfine", "-0.5"],
        ["Ø & co", ""],
    ]


def test_a_table_formats_numbers_and_keeps_markup_as_text(table, hover):
    model = table.model()
    assert [model.index(row, 1).data() for row in range(3)] == ["12.3%", "-50.0%", "–"]
    assert "<b>sand</b>" in hover(table.viewport(), table.visualRect(model.index(1, 0)).center())
    assert hover(table.viewport(), table.visualRect(model.index(0, 1)).center()) == "Of the <core>."


def test_long_names_give_way_to_the_numbers(table):
    table.present(Table.of("", "", ODD.columns, [("very long " * 30, 0.5)]))
    assert table.horizontalHeader().length() == table.viewport().width()


@pytest.mark.parametrize("kind", [*CHECKS, FindingsView])
def test_an_empty_view_says_what_to_do_next(kind, show, document, untrained, settle):
    view = show(kind)
    assert not view.message.isVisible()
    document.reset(Study())
    settle(document)
    assert view.message.isVisible() and "Open logs" in view.message.text()
    document.reset(untrained)
    settle(document)
    assert ("Press Train" in view.message.text()) == (kind in CHECKS)


@pytest.mark.parametrize("kind", CHECKS)
def test_outdated_results_are_marked_until_the_edit_is_undone(kind, show, document, settle):
    view = show(kind)
    assert not view.marks.isVisible()
    document.edit("Seed", lambda study: study.configure(seed=1))
    settle(document)
    assert view.marks.isVisible() and "Outdated" in view.marks.text()
    document.history.undo()
    settle(document)
    assert not view.marks.isVisible()


def test_a_hidden_view_waits_until_it_is_shown(show, document, settle):
    view = show(FairnessView)
    lines = view.plot.lines
    view.hide()
    document.edit("Smooth", lambda study: study.smooth("upward"))
    settle(document)
    assert view.plot.lines is lines
    view.show()
    assert f"{document.results.scores.fairness_error:.3f}" in view.plot.lines[0].name


def test_a_plot_saves_as_an_image_in_the_theme(show, choose, trigger, tmp_path):
    plot = show(FairnessView).plot
    theme.set_mode("dark")
    choose(tmp_path / "fair.png")
    trigger(plot.actions(), "Save Image…")
    image = QImage(str(tmp_path / "fair.png"))
    assert image.size() == plot.size() * 3
    assert image.pixelColor(1, 1).name() == theme.DARK.surface
    point = (
        plot.pixel_of(
            plot.main, *(a[0] for a in (plot.lines[0].bins.predicted, plot.lines[0].bins.actual))
        )
        * 3
    )
    near = {image.pixelColor(point.x() + d, point.y()).name() for d in range(-4, 5)}
    assert theme.DARK.accent in near


def test_views_follow_a_change_in_the_facies_and_its_undo(show, document, settle, pick, click):
    fairness, scores, matrix = map(show, (FairnessView, ScoresView, MatrixView))
    facies = document.results.samples.facies
    pick(fairness.facies, facies[-1])
    pick(scores.page, "Confusion")
    click(matrix.grid, matrix.grid.cell_rect(len(facies) - 1, 2).center())
    lumps = [(code, facies[0]) for code in facies[2:]]
    document.edit("Lump", lambda study: study.prepare(lumps=lumps).train())
    for count in (2, len(facies)):
        settle(document)
        assert len(matrix.grid.cells) == len(scores.confusion.cells) == count
        assert fairness.facies.count() == count + 1 and not matrix.forbid.isEnabled()
        document.history.undo()
