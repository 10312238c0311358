import csv
from threading import Event

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMessageBox

from faciesqc.gui.docks.fairness import FairnessView
from faciesqc.gui.docks.matrix import MatrixView
from faciesqc.gui.jobs import Job

LEFT, Key = Qt.MouseButton.LeftButton, Qt.Key


@pytest.fixture
def view(show):
    return show(MatrixView)


@pytest.fixture
def matrix(document):
    return lambda: document.study.results.matrix


@pytest.fixture
def press(view, click, qtbot):
    """`press(row, column, key)` clicks a cell and presses a key."""

    def pressed(row, column, key):
        click(view.grid, view.grid.cell_rect(row, column).center())
        qtbot.keyClick(view.grid, key)

    return pressed


@pytest.fixture
def enter(view, press, qtbot):
    def entered(row, column, text, last=Key.Key_Return):
        press(row, column, text[0])
        if view.grid.editor.isVisible():
            qtbot.keyClicks(view.grid.editor, text[1:])
            qtbot.keyClick(view.grid.editor, last)
        assert not view.grid.editor.isVisible()

    return entered


@pytest.fixture
def drag(view, qtbot):
    """`for _ in drag(row, column, pixels, ...)` stops at each height with the button held."""

    def dragged(row, column, *heights):
        start = view.grid.cell_rect(row, column).center()
        qtbot.mousePress(view.grid, LEFT, pos=start)
        for height in heights:
            qtbot.mouseMove(view.grid, start - QPoint(0, height))
            yield
        qtbot.mouseRelease(view.grid, LEFT, pos=start - QPoint(0, heights[-1]))

    return dragged


@pytest.mark.parametrize("text", ["0.25", ".25", "0,25", "25%", "25"])
def test_a_typed_probability_renormalises_its_row_alone(text, enter, matrix, document):
    before, model = matrix().probabilities, document.study.model
    enter(1, 2, text)
    expected = before.copy()
    expected[1] *= 0.75 / (1 - before[1, 2])
    expected[1, 2] = 0.25
    assert matrix().probabilities == pytest.approx(expected)
    assert document.study.model is model and not document.study.outdated


@pytest.mark.parametrize("text", ["1x", "250", "1e999"])
def test_a_bad_number_is_refused_by_name(text, enter, document, failures):
    enter(1, 2, text)
    assert text in failures[0] and not document.history.count()


def test_escape_and_an_untouched_editor_change_nothing(view, enter, press, qtbot, document):
    enter(1, 2, "0.4", Key.Key_Escape)
    press(1, 1, Key.Key_F2)
    assert view.grid.editor.isVisible()
    qtbot.keyClick(view.grid.editor, Key.Key_Return)
    assert not view.grid.editor.isVisible() and not document.history.count()


def test_a_drag_moves_the_fairness_plot_and_is_one_undo_step(show, drag, matrix, document, settle):
    fairness = show(FairnessView)
    before, values, sums = matrix().probabilities, [], set()
    for _ in drag(0, 0, -40, -90, -160):
        settle(document)
        values.append(matrix().probabilities[0, 0])
        sums.add(fairness.plot.lines[0].bins.sums.tobytes())
    assert before[0, 0] > values[0] > values[1] > values[2] and len(sums) == 3
    assert "Hand-edited" in fairness.marks.text() and document.history.count() == 1
    list(drag(0, 0, 20, 30))
    assert document.history.count() == 2
    document.history.setIndex(0)
    assert np.array_equal(matrix().probabilities, before)


def test_a_drag_does_not_wait_for_the_scores(view, drag, document):
    release, results = Event(), document.results
    document.checking.queue(Job("Slow", lambda: release.wait(20), lambda _: None))
    shown = {view.grid.cells[2][2].texts for _ in drag(2, 2, -30, -60, -90)}
    assert len(shown) == 3 and document.results is results
    release.set()


def test_beds_are_edited_as_thickness_and_contact_shares(view, pick, enter, drag, matrix):
    pick(view.mode, "Beds (ft)")
    shares = matrix().contact_shares
    enter(0, 0, "10")
    assert matrix().probabilities[0, 0] == pytest.approx(1 - 0.5 / 10)
    assert matrix().contact_shares == pytest.approx(shares)
    enter(0, 3, "40")
    assert matrix().probabilities[0, [0, 3]] == pytest.approx([0.95, 0.4 * 0.05])
    assert (view.grid.cells[0][0].texts[0], view.grid.cells[0][3].texts[0]) == ("10.0 ft", "40%")
    list(drag(0, 0, 30))
    assert matrix().probabilities[0, 0] > 0.96
    assert matrix().contact_shares[0, 3] == pytest.approx(0.4)


def test_a_forbidden_contact_leaves_the_calls_and_can_be_allowed(press, matrix, document, settle):
    def contacts():
        settle(document)
        calls, joined = document.results.after.prediction.calls, document.results.samples.joined
        found = np.zeros(before.shape, int)
        np.add.at(found, (calls[1:], calls[:-1]), joined[1:] & (calls[1:] != calls[:-1]))
        return found

    before = matrix().probabilities
    place = np.unravel_index(contacts().argmax(), before.shape)
    press(*place, Key.Key_Delete)
    assert matrix().probabilities[place] == 0 and contacts()[place] == 0
    press(*place, Key.Key_Delete)
    assert matrix().probabilities == pytest.approx(before)


def test_a_locked_cell_holds_until_the_reset(view, press, enter, drag, matrix, document):
    before = matrix().probabilities
    press(1, 0, Key.Key_L)
    enter(1, 2, "0.3")
    enter(1, 0, "0.2")
    list(drag(1, 0, 50))
    enter(3, 3, "0.5")
    assert matrix().probabilities[1, [0, 2]] == pytest.approx([before[1, 0], 0.3])
    assert view.grid.cells[1][0].icon == "lock"
    view.reset_row.trigger()
    assert np.flatnonzero((matrix().probabilities != before).any(axis=1)).tolist() == [1]
    view.reset.trigger()
    assert np.array_equal(matrix().probabilities, before) and not view.reset.isEnabled()


def test_the_counts_are_the_cores_and_cannot_be_edited(view, pick, enter, hover, document):
    samples = document.results.samples
    pick(view.mode, "Core counts")
    pairs = samples.joined[1:] & (samples.core[1:] == 2) & (samples.core[:-1] == 2)
    assert view.grid.cells[2][2].texts[0] == str(pairs.sum())
    assert f"core: {pairs.sum()}." in hover(view.grid, view.grid.cell_rect(2, 2).center())
    enter(2, 2, "5")
    assert not document.history.count()


def test_the_effect_of_an_edit_is_against_the_cores_matrix(view, show, enter, document, settle):
    before, implied = document.results.after.checks, view.grid.cells[0][-2]
    enter(0, 0, "0.3")
    settle(document)
    # A view that never saw the core's matrix has to score it.
    fresh = show(MatrixView)
    settle(document)
    after = document.results.after.checks
    assert view.effect.against == "core matrix" and view.effect.figures == fresh.effect.figures
    accuracy, _, _, beds = view.effect.figures
    assert float(accuracy[2]) == pytest.approx(
        after.scores.accuracy - before.scores.accuracy, abs=6e-4
    )
    assert int(beds[2]) == after.beds.called - before.beds.called != 0
    assert view.grid.cells[0][-2] != implied


def test_the_smoother_and_its_strength_are_chosen_here(view, pick, qtbot, document):
    view.strength.selectAll()
    qtbot.keyClicks(view.strength, "0.4\r")
    assert document.study.recipe.smoothing.strength == 0.4
    pick(view.method, "Upward smoother")
    assert document.study.recipe.smoothing.method == "upward" and not view.strength.isEnabled()
    document.history.setIndex(0)
    assert view.method.currentText() == "Fair smoother" and view.strength.text().startswith("Auto")


def test_a_saved_matrix_loads_again(view, enter, matrix, choose, trigger, tmp_path):
    enter(1, 2, "0.25")
    edited, path = matrix().probabilities, tmp_path / "matrix.csv"
    choose(path)
    trigger(view.files.actions, "Save Matrix…")
    rows = list(csv.reader(path.read_text("utf-8-sig").splitlines()))
    assert tuple(rows[0][1:]) == matrix().facies and float(rows[2][3]) == pytest.approx(0.25)
    view.reset.trigger()
    choose(path)
    trigger(view.files.actions, "Load Matrix…")
    assert matrix().probabilities == pytest.approx(edited, abs=1e-6)


def square(path, facies, values):
    lines = [["", *facies], *([name, *row] for name, row in zip(facies, values, strict=True))]
    path.write_text("\n".join(",".join(map(str, line)) for line in lines))
    return path


def test_rescaled_rows_and_unknown_facies_are_reported(
    view, matrix, choose, trigger, tmp_path, failures
):
    facies, ones = matrix().facies, np.ones_like(matrix().counts)
    choose(square(tmp_path / "odd.csv", ["Granite", *facies[1:]], ones))
    trigger(view.files.actions, "Load Matrix…")
    assert "odd.csv" in failures[0] and "Granite" in failures[0]
    choose(square(tmp_path / "ones.csv", facies, ones))
    trigger(view.files.actions, "Load Matrix…")
    assert matrix().probabilities == pytest.approx(ones / len(facies))
    box = view.findChild(QMessageBox)
    assert f"summed to {len(facies)}" in box.text()
    box.close()


def test_a_cost_matrix_steers_the_calls(view, matrix, choose, trigger, tmp_path, document, settle):
    def called():
        settle(document)
        return (document.results.after.prediction.calls == 0).sum()

    before, costs = called(), 1 - np.eye(len(matrix().facies))
    costs[0] *= 50
    choose(square(tmp_path / "costs.csv", matrix().facies, costs))
    trigger(view.files.actions, "Load Cost Matrix…")
    assert called() > before
    trigger(view.files.actions, "Remove Cost Matrix")
    assert called() == before
