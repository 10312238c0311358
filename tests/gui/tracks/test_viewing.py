import threading

import numpy as np
import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QImage, QWheelEvent
from PySide6.QtWidgets import QApplication

from faciesqc.display.readings import number
from faciesqc.gui import theme
from faciesqc.gui.document import Selection
from faciesqc.gui.tracks import overlays, tiles
from faciesqc.study import smoothing
from faciesqc.study.study import Study
from faciesqc.wells.field import Field
from faciesqc.wells.legend import entries_for
from faciesqc.wells.well import Curve, Well


def turn(widget, notches, modifier=Qt.KeyboardModifier.NoModifier):
    at, phase = QPointF(100, 100), Qt.ScrollPhase.NoScrollPhase
    wheel = QPoint(), QPoint(0, 120 * notches), Qt.MouseButton.NoButton, modifier, phase, False
    QApplication.sendEvent(widget, QWheelEvent(at, at, *wheel))


def kinds(panel):
    return [slot.column.track.kind for slot in panel.slots if slot.column.track.kind != "curves"]


def test_it_shows_what_there_is_at_each_stage(view, document, untrained, settle):
    assert kinds(view.sheet.lead)[:4] == ["core", "before", "after", "probabilities"]
    assert view.sheet.page.width() <= view.sheet.scroller.viewport().width()
    document.reset(untrained)
    assert kinds(view.sheet.lead) == ["core"]
    document.reset(Study())
    assert "Open logs" in view.message.text()


@pytest.mark.parametrize("mode", ["light", "dark"])
def test_core_and_calls_are_drawn_at_their_depths(view, hand, study, bed, mode):
    theme.set_mode(mode)
    results, middle = study.results, (bed[0] + bed[1]) / 2
    rows = results.samples.rows(0)
    row = np.abs(results.samples.depth[rows] - middle).argmin()
    depth, call = results.samples.depth[row], results.after.prediction.calls[row]
    assert hand.colours("core", depth) == entries_for([bed[2]], study.legend)[0].colour
    assert hand.colours("core", bed[1] + 0.3) != hand.colours("core", bed[1] - 0.3)
    assert hand.colours("after", depth) == results.legend[call].colour
    assert hand.colours("out_of_range", depth) == theme.colours().surface
    assert view.sheet.key.legend == study.legend


def test_wheel_keys_and_drag_scroll_and_zoom(view, hand, qtbot):
    depths, under = view.depths, view.depths.depth_at(100)
    scale = depths.per_pixel
    turn(view.canvas, 6, Qt.KeyboardModifier.ControlModifier)
    assert (depths.depth_at(100), depths.per_pixel) == pytest.approx((under, scale / 1.25**6))
    turn(view.canvas, -1)
    assert depths.depth_at(52) == pytest.approx(under)
    hand.drag(view.canvas, QPoint(100, 52), QPoint(100, 20))
    assert depths.depth_at(20) == pytest.approx(under)
    qtbot.keyClick(view.canvas, Qt.Key.Key_End)
    assert depths.base == pytest.approx(depths.extent[1], abs=depths.span / 40)
    qtbot.keyClick(view.canvas, Qt.Key.Key_Home)
    assert depths.top == pytest.approx(depths.extent[0], abs=depths.span / 40)


def test_a_scrolled_view_is_the_same_as_one_drawn_afresh(view, bed):
    view.canvas.grab()
    turn(view.canvas, -2)
    scrolled = view.canvas.grab().toImage()
    for slot in view.sheet.lead.slots:
        slot.tiles.clear()
    assert view.canvas.grab().toImage() == scrolled


def test_the_overview_goes_to_a_depth(view, qtbot):
    view.depths.zoom(10)
    strip, (top, base) = view.sheet.overview, view.depths.extent
    qtbot.mouseClick(strip, Qt.MouseButton.LeftButton, pos=QPoint(5, strip.height() // 4))
    assert view.depths.middle == pytest.approx(top + (base - top) / 4, abs=0.5)


@pytest.mark.parametrize("typed", ["{0}.5", "{0},5 ft", "{1}-{2}", "{1} to {2}"])
def test_go_to_depth(view, qtbot, typed):
    depth = round(view.depths.middle) + 20
    qtbot.keyClicks(view.navigation.go_to, typed.format(depth, depth - 5, depth + 6) + "\r")
    assert view.depths.middle == pytest.approx(depth + 0.5)


def test_go_to_a_top_and_to_nowhere(view, qtbot):
    top, _, name = list(view.sheet.lead.log.tops)[1]
    for typed in (name.lower(), "99999", "1.2.3"):
        view.navigation.go_to.clear()
        qtbot.keyClicks(view.navigation.go_to, typed + "\r")
        assert view.depths.middle == pytest.approx(top)


def test_a_fixed_scale_is_true_on_the_screen_and_holds_in_the_next_well(view, document, qtbot):
    view.navigation.scale.lineEdit().selectAll()
    qtbot.keyClicks(view.navigation.scale.lineEdit(), "1:200\r")
    qtbot.keyClick(view.well, Qt.Key.Key_Down)
    assert document.well == view.sheet.lead.log.well.name == "Synthetic-2"
    inches_of_rock = 12 * view.depths.per_pixel * view.screen().physicalDotsPerInchY()
    assert inches_of_rock == pytest.approx(200)
    assert view.navigation.scale.currentText() == "1:200"


def test_the_cursor_reads_every_value(view, hand, qtbot, bed, monkeypatch):
    well, tags = view.sheet.lead.log.well, []
    row = well.depth.searchsorted((bed[0] + bed[1]) / 2)
    monkeypatch.setattr(overlays, "tag", lambda _, box, text, *style: tags.append(text))
    hand.drag(view.canvas, *[hand.point("core", well.depth[row])] * 2)
    view.canvas.grab()
    assert {number(well.curve(name).values[row]) for name in ("GR", "THOR", "URAN")} <= set(tags)
    assert all(part in view.status.text for part in (f"Core: {bed[2]}", "Predicted", "%", "Dakota"))


def test_a_selection_lights_up_and_is_stepped_through(view, hand, document, qtbot):
    samples = document.results.samples
    rows, far = np.zeros(len(samples), bool), samples.bounds[2] + 50
    rows[100:110] = rows[far] = True
    plain = hand.colours("curves", samples.depth[105]), hand.colours("curves", samples.depth[150])
    document.select(Selection("A bin", samples, rows))
    assert hand.colours("curves", samples.depth[105]) != plain[0]
    assert hand.colours("curves", samples.depth[150]) == plain[1]
    assert view.status.text == "A bin\nSamples: 11, 10 of them in this well"
    for well, depth in (
        ("Synthetic-1", samples.depth[100:110].mean()),
        ("Synthetic-3", samples.depth[far]),
    ):
        hand.click(view.selection_buttons[1])
        assert (document.well, view.depths.middle) == (well, pytest.approx(depth))
    qtbot.keyClick(view.canvas, Qt.Key.Key_Escape)
    assert document.selection is None


def test_stepping_through_the_confident_mistakes(view, hand, document):
    samples, prediction = document.results.samples, document.results.after.prediction
    seen = []
    for button in (view.next_mistake, view.next_mistake, view.previous_mistake):
        hand.click(button)
        rows = np.flatnonzero(document.selection.rows)
        assert (samples.core[rows] != prediction.calls[rows]).all()
        assert document.well == samples.wells[samples.well_of[rows[0]]]
        assert (
            view.depths.top < samples.depth[rows[0]] <= samples.depth[rows[-1]] < view.depths.base
        )
        seen.append(rows[0])
    assert seen[0] == seen[2] != seen[1]
    assert view.status.text.startswith("Mistake 1 of")


def test_a_place_revealed_behind_a_tab_is_shown_on_return(view, document, study):
    view.hide()
    depth = study.prepared.wells[3].depth[200]
    document.reveal("Synthetic-4", depth - 1, depth + 1)
    view.show()
    assert view.sheet.lead.log.well.name == "Synthetic-4"
    assert view.depths.middle == pytest.approx(depth)


def test_wells_side_by_side_hang_on_a_top(view, hand, study):
    hand.pick("Synthetic-3", menu=view.neighbours)
    hand.pick("Hang On", "Middle Dakota", menu=view.neighbours)
    frames = [overlays.Frame.of(panel, view.depths) for panel in view.sheet.panels]
    tops = [study.prepared.tops[name].top[1] for name in ("Synthetic-1", "Synthetic-3")]
    assert abs(tops[0] - tops[1]) > 5
    assert abs(frames[0].y_of(tops[0]) - frames[1].y_of(tops[1])) <= 1
    assert kinds(view.sheet.panels[1]) == ["core", "after"]
    hand.pick("Show All Tracks", menu=view.neighbours)
    assert "probabilities" in kinds(view.sheet.panels[1])
    hand.pick("One Well Only", menu=view.neighbours)
    assert len(view.sheet.panels) == 1


def test_a_kept_model_has_a_track_beside_the_prediction(view, hand, document, settle):
    document.edit("Keep", lambda study: study.smooth("none").keep("<b>raw").smooth("fair"))
    settle(document)
    kept = hand.slot("kept")
    assert (kept.column.title, kept.left) == ("<b>raw", hand.slot("after").right)
    assert list(kept.column.facies) == list(hand.slot("before").column.facies)


def test_a_matrix_edit_redraws_the_prediction_at_once_and_nothing_else(
    view, hand, document, monkeypatch
):
    view.canvas.grab()
    checked, beds, drawn, tile = (
        document.results,
        len(hand.slot("after").column.facies),
        set(),
        tiles._tile,
    )
    monkeypatch.setattr(tiles, "_tile", lambda c, *more: drawn.add(c.track.kind) or tile(c, *more))
    codes = checked.samples.facies
    forgetful = [(below, [(above, 1) for above in codes]) for below in codes]
    document.edit("Matrix", lambda study: study.smooth(rows=forgetful))
    view.canvas.grab()
    assert document.results is checked
    assert len(hand.slot("after").column.facies) > beds
    assert drawn == {"after", "probabilities", "confidence", "mismatch"}


def test_a_new_smoother_is_never_calibrated_on_the_windows_thread(
    view, document, untrained, settle, monkeypatch
):
    document.reset(untrained.smooth("upward").configure(seed=5).train("bayes"))
    settle(document)
    threads, calibrate = [], smoothing.calibrate
    monkeypatch.setattr(
        smoothing,
        "calibrate",
        lambda *given: (threads.append(threading.current_thread()), calibrate(*given))[1],
    )
    document.edit("Smoother", lambda study: study.smooth("fair"))
    settle(document)
    assert threads and threading.main_thread() not in threads


def test_the_plot_saves_as_a_sharp_image(view, hand, choose, tmp_path):
    choose(tmp_path / "plot.png")
    hand.click(view.save)
    image = QImage(str(tmp_path / "plot.png"))
    assert image.size() == view.sheet.page.size() * 3
    y = (view.sheet.header.height() + 50) * 3
    found = {image.pixelColor(x, y).name() for x in range(image.width())}
    assert found & {entry.colour for entry in view.sheet.key.legend}


def test_a_well_in_feet_stands_at_the_scale_of_one_in_metres(view, hand, document):
    gamma = (Curve("GR", np.linspace(20, 120, 101)),)
    wells = (
        Well("M", np.linspace(1000, 1030.48, 101), "m", gamma),
        Well("F", np.linspace(50, 150, 101), "ft", gamma),
    )
    document.reset(Study().with_field(Field(wells)))
    hand.pick("F", menu=view.neighbours)
    metres, feet = (overlays.Frame.of(panel, view.depths) for panel in view.sheet.panels)
    assert [feet.y_of(50), feet.y_of(150)] == pytest.approx(
        [metres.y_of(1000), metres.y_of(1030.48)], abs=1
    )
