import numpy as np
import pytest
from PySide6.QtWidgets import QApplication

from faciesqc.gui.docks.fairness import FairnessView
from faciesqc.gui.docks.findings import FindingsView
from faciesqc.gui.docks.scores import ScoresView
from faciesqc.gui.docks.verdict import VerdictView


def column(view, name):
    table = view.table.table
    return [row[[c.name for c in table.columns].index(name)] for row in table.rows]


def click_row(click, table, row):
    click(table.viewport(), table.visualRect(table.model().index(row, 0)).center())


def accuracy(samples, prediction, rows=True):
    rows = samples.scored & rows
    return np.mean(prediction.calls[rows] == samples.core[rows])


def test_the_verdict_gives_each_check_and_the_blind_scores(show, document, settle):
    view = show(VerdictView, 1080, 70)
    for method in ("none", "upward"):
        document.edit("Smooth", lambda study, method=method: study.smooth(method))
        settle(document)
        results = document.results
        for check, judged in zip(view.checks, results.verdict.judgements, strict=True):
            assert check.title.text() == f"{judged.check}: {judged.grade}"
            assert check.sentence.text == judged.sentence
        score, right = view.scores["accuracy"], accuracy(results.samples, results.after.prediction)
        assert score.value.text() == f"{right:.3f}"
        low, high = map(float, score.interval.text().strip("()").split("–"))
        assert low < right < high
    assert view.height() == 70


def test_a_click_on_a_fairness_bin_lights_its_depths(show, document, pick, click, hover):
    view, results = show(FairnessView), document.results
    samples, well = results.samples, 1
    pick(view.facies, "Channel")
    pick(view.wells, samples.wells[well])
    pick(view.stage, "Before smoothing")
    p = results.before.prediction.probabilities[:, samples.facies.index("Channel")]
    expected = samples.scored & (samples.well_of == well) & (p >= 0.9)
    point = view.plot.pixel_of(view.plot.main, 0.95, 0.5)
    click(view.plot.viewport(), point)
    assert expected.any() and np.array_equal(document.selection.rows, expected)
    assert document.selection.samples is samples and document.well == samples.wells[well]
    assert view.plot.chosen == 9
    assert f"of {expected.sum()})" in hover(view.plot.viewport(), point)
    click(view.plot.viewport(), point)
    assert document.selection is None and view.plot.chosen is None


def test_an_empty_bin_says_so_and_lights_nothing(show, document, pick, click, hover):
    view = show(FairnessView)
    well, k, bin = next(
        (well, *empty[0])
        for well, verdict in document.results.after.wells.items()
        if len(empty := np.argwhere(verdict.checks.fairness.empty))
    )
    pick(view.wells, well)
    pick(view.facies, document.results.legend[k].name)
    point = view.plot.pixel_of(view.plot.main, (bin + 0.5) / 10, 0.5)
    assert "no samples" in hover(view.plot.viewport(), point)
    click(view.plot.viewport(), point)
    assert document.selection is None


def test_closeness_follows_the_well_and_the_stage(show, document, pick):
    view, samples = show(ScoresView), document.results.samples
    pick(view.wells, samples.wells[2])
    pick(view.stage, "Before smoothing")
    p = document.results.before.prediction.probabilities
    for k, shown in enumerate(column(view, "Closeness")):
        rows = (samples.well_of == 2) & (samples.core == k)
        assert shown == (pytest.approx(p[rows, k].mean(), abs=1e-5) if rows.any() else None)


def test_every_table_shows_for_the_field_and_for_a_well(show, document, pick, trigger):
    view, titles = show(ScoresView), set()
    for well in ("All wells", document.well):
        pick(view.page, "Closeness")
        pick(view.wells, well)
        for page in map(view.page.itemText, range(view.page.count())):
            pick(view.page, page)
            assert view.table.table.rows and view.note.text
            titles.add(view.table.table.title)
    assert len(titles) == view.page.count()
    assert set(column(view, "Well")) == {document.well}


def test_a_click_on_a_confusion_cell_lights_its_depths(show, document, pick, click):
    view, results = show(ScoresView), document.results
    pick(view.page, "Confusion")
    wrong = results.after.checks.confusion.counts * (1 - np.eye(len(results.legend)))
    core, called = np.unravel_index(wrong.argmax(), wrong.shape)
    click(view.confusion, view.confusion.cell_rect(core, called).center())
    rows = document.selection.rows
    assert set(results.samples.core[rows]) == {core}
    assert set(results.after.prediction.calls[rows]) == {called}
    assert view.confusion.cells[core][called].texts[0] == str(rows.sum())
    found = accuracy(results.samples, results.after.prediction, results.samples.core == core)
    assert view.confusion.cells[core][-1].texts == (f"{found:.0%}",)


def test_the_training_fit_is_labelled_and_flatters(show, document, pick, settle):
    view = show(ScoresView)
    pick(view.page, "All scores")
    pick(view.stage, "Before smoothing")
    blind = view.table.table.rows[0][1]
    assert "Not blind" not in view.note.text
    pick(view.stage, "Training fit")
    settle(document)
    assert view.note.text.startswith("Not blind")
    assert view.table.isVisible() and view.table.table.rows[0][1] > blind


def test_a_click_on_a_well_shows_it(show, document, pick, click):
    view = show(ScoresView)
    pick(view.page, "By well")
    click_row(click, view.table, 2)
    assert document.well == "Synthetic-3"


def test_two_confused_facies_are_lumped_in_one_undo_step(show, document, pick, click, settle):
    view, facies = show(ScoresView), set(document.results.samples.facies)
    pick(view.page, "Lumping")
    assert not view.lump.isEnabled()
    pair = set(view.table.table.rows[1][:2])
    click_row(click, view.table, 1)
    click(view.lump)
    settle(document)
    (gone,) = facies - set(document.study.prepared.samples.facies)
    assert gone in pair and document.history.count() == 1
    assert "Outdated" in view.marks.text() and not view.lump.isEnabled()


def test_a_suggested_shift_leads_to_its_well_and_can_be_accepted(
    show, document, untrained, click, settle, qtbot
):
    document.reset(untrained.shift_core("Synthetic-2", 6).train("bayes"))
    settle(document)
    view = show(FindingsView)
    (row,) = [k for k, f in enumerate(document.findings) if f.shift and f.well == "Synthetic-2"]
    assert not view.accept.isVisible()
    view.lines.scrollToItem(item := view.lines.item(row))
    with qtbot.waitSignal(document.revealed) as revealed:
        click(view.lines.viewport(), view.lines.visualItemRect(item).center())
    finding = document.findings[row]
    assert revealed.args == ["Synthetic-2", finding.top, finding.base]
    QApplication.processEvents()
    click(view.accept)
    settle(document)
    shifts = document.study.recipe.preparation.core_edits
    assert len(shifts) == 2 and sum(shift.amount for shift in shifts) == pytest.approx(0, abs=1)
    assert not view.accept.isVisible()


def test_coverage_lists_each_well_and_input(show, document, pick, click):
    view, samples = show(FindingsView), document.study.prepared.samples
    pick(view.page, "Coverage")
    assert view.table.isVisible() and column(view, "Well") == list(samples.wells)
    assert [c.name for c in view.table.table.columns[1:]] == list(samples.curves)
    click_row(click, view.table, 4)
    assert document.well == "Synthetic-5"
    pick(view.page, "Coverage of the core")
    assert column(view, "Well") == list(samples.wells[:4])


def test_cancelling_the_training_fit_goes_back_to_the_blind_scores(show, document, pick, settle):
    view = show(ScoresView)
    view.stage.setCurrentText("Training fit")
    view.invalidate()
    assert not view.table.isVisible()
    for lane in document.lanes:
        lane.cancel()
    settle(document)
    assert view.table.isVisible() and view.stage.currentText() == "After smoothing"


def test_every_suggested_shift_is_applied_in_one_step(show, document, untrained, settle):
    planted = {"Synthetic-1": -4, "Synthetic-2": 6}
    for well, amount in planted.items():
        untrained = untrained.shift_core(well, amount)
    document.reset(untrained.train("bayes"))
    settle(document)
    view = show(FindingsView)
    view.accept_all.trigger()
    settle(document)
    applied = {s.well: -s.amount for s in document.study.recipe.preparation.core_edits[2:]}
    assert applied == pytest.approx(planted, abs=1)
    assert document.history.count() == 1 and not view.accept_all.isEnabled()
