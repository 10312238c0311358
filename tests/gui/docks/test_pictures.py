from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage

from faciesqc.gui.docks.compare import CompareView
from faciesqc.gui.docks.crossplot import DENSITIES, MAPS, NO_MAP, CrossplotView
from faciesqc.gui.docks.distributions import CORED, WHOLE, DistributionsView
from faciesqc.study.compare import compare
from faciesqc.study.study import Study

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def shown(show, document, settle, failures):
    views = []

    def settled(kind):
        views.append(show(kind, 620, 560))
        settle(document)
        return views[-1]

    yield settled
    assert not failures


@pytest.fixture
def pick(pick, document, settle):
    return lambda choice, text: (pick(choice, text), settle(document))


@pytest.fixture
def press(click, document, settle):
    return lambda button: (click(button), settle(document))


def test_a_lasso_selects_the_depths_inside_and_a_click_clears_them(qtbot, document, shown):
    canvas = shown(CrossplotView).canvas
    plot, viewport = canvas.shown.crossplot, canvas.viewport()
    assert (plot.x.name, plot.y.name, len(plot.minerals)) == ("UMAA", "RHOMAA", 3)
    corners = [
        canvas.pixel_of(canvas.panels[0], *at)
        for at in [(5.5, 2.66), (8, 2.66), (8, 2.8), (5.5, 2.8)]
    ]
    qtbot.mousePress(viewport, LEFT, pos=corners[0])
    for corner in corners[1:]:
        qtbot.mouseMove(viewport, corner)
    qtbot.mouseRelease(viewport, LEFT, pos=corners[-1])
    x, y, rows = plot.x.values, plot.y.values, document.selection.rows
    expected = plot.samples.scored & (x > 5.5) & (x < 8) & (y > 2.66) & (y < 2.8)
    assert (rows != expected).sum() < 0.05 * expected.sum()
    assert len(canvas.lit.data) == rows.sum()
    qtbot.mouseClick(viewport, LEFT, pos=QPoint(200, 200))
    assert document.selection is None and not len(canvas.lit.data)


def test_every_map_is_drawn_and_the_plot_saves(shown, pick, press, choose, tmp_path):
    view = shown(CrossplotView)
    pick(view.across, "GR")
    pick(view.subject, "Channel")
    for ground in (*MAPS, DENSITIES, NO_MAP):
        pick(view.map, ground)
        scene = view.canvas.shown
        assert (scene.probabilities is not None, bool(scene.contours)) == (
            ground in MAPS,
            ground != NO_MAP,
        )
    press(view.triangle)
    assert view.canvas.shown.crossplot.minerals
    choose(tmp_path / "plot.png")
    view.canvas.save()
    assert QImage(str(tmp_path / "plot.png")).width() > 1500


def test_the_map_is_refitted_after_a_lump_but_not_after_smoothing(document, shown, settle):
    canvas = shown(CrossplotView).canvas
    before = canvas.shown
    document.edit("Smooth", lambda study: study.smooth("none"))
    settle(document)
    assert canvas.shown is before
    document.edit_slowly("Lump", lambda study: study.lump("Splay", "Channel"))
    settle(document)
    assert canvas.shown.probabilities.shape[2] == before.probabilities.shape[2] - 1


def test_distributions_by_facies_and_by_well(document, shown, pick):
    view = shown(DistributionsView)
    plot, samples = view.plot, document.study.prepared.samples
    assert tuple(axis.name for axis, _, _ in plot.densities) == samples.curves
    pick(view.curve, "THOR")
    assert plot.explain(plot.panels[0], 4, 0).splitlines()[1].startswith("Channel")
    pick(view.kind, CORED)
    assert plot.histograms.wells == samples.wells[:4]
    pick(view.kind, WHOLE)
    median = np.median(samples.x[samples.rows(4), 0])
    assert (
        plot.explain(plot.panels[0], 0, 4) == f"{samples.wells[4]}\nMedian: THOR {median:.4g} ppm"
    )


def test_the_views_outlive_a_study_with_no_core_and_one_with_no_wells(document, shown, settle):
    crossplot, distributions, comparison = map(
        shown, (CrossplotView, DistributionsView, CompareView)
    )
    document.reset(Study().with_field(replace(document.study.field, core=())))
    settle(document)
    assert crossplot.note.text().startswith("2,000 samples")
    assert len(distributions.plot.histograms.wells) == 5
    assert "no core facies" in comparison.models.message.text()
    document.reset(Study())
    settle(document)
    assert all(
        "Open logs" in v.message.text() for v in (crossplot, distributions, comparison.models)
    )


def names(page):
    return [row[0] for row in page.table.table.rows]


def test_keep_compare_return_to_and_discard_a_model(document, shown, press, settle):
    page, first = shown(CompareView).models, document.study.model
    press(page.keep)
    document.edit("Train", lambda study: study.train("knn"))
    settle(document)
    assert names(page) == ["Kernel naive Bayes, fair (kept)", "Nearest neighbours, fair (in use)"]
    assert sorted(line.name for line in page.plot.lines) == names(page)
    page.table.selectRow(0)
    press(page.adopt)
    assert document.study.model is first and not document.study.outdated
    press(page.discard)
    assert not document.study.kept
    document.history.undo()
    settle(document)
    assert names(page) == ["Kernel naive Bayes, fair (in use, kept)"]


def test_run_all_and_adopt_the_recommended(document, untrained, shown, press, settle, monkeypatch):
    monkeypatch.setattr(
        "faciesqc.gui.docks.compare_models.compare", lambda s: compare(s, ["knn", "bayes"])
    )
    document.reset(untrained)
    page = shown(CompareView).models
    press(page.start)
    best = page.outcome.recommended
    assert len(names(page)) == 6 and page.note.text().startswith(f"Recommended: {best.name}.")
    press(page.adopt)
    assert document.results.scores == best.verdict.checks.scores
    document.edit_slowly("Lump", lambda study: study.lump("Splay", "Channel"))
    settle(document)
    assert names(page) == [f"{best.name} (in use)"] and page.marks.isVisible()


def test_search_and_adopt_the_best(document, shown, pick, press):
    view = shown(CompareView)
    view.setCurrentWidget(page := view.search)
    pick(page.classifier, "Nearest neighbours")
    press(page.start)
    press(page.adopt)
    assert names(page)[0] == f"k {document.study.model.classifier.k}"
    assert not document.study.outdated and not page.adopt.isEnabled()


def test_weighing_the_curves_can_be_stopped_and_run_again(qtbot, document, shown, press):
    view = shown(CompareView)
    view.setCurrentWidget(page := view.worth)
    qtbot.mouseClick(page.start, LEFT)
    assert page.start.text() == "Stop"
    press(page.start)
    assert page.outcome is None
    press(page.start)
    assert sorted(names(page)) == sorted(document.study.prepared.samples.curves)
