import numpy as np
import pytest
from PySide6.QtCore import QPoint, Qt

from faciesqc.gui.tracks.track_dialog import TrackDialog


def core_at(document, *depths):
    core = document.study.prepared.core[document.well]
    return [core.label[k] if k >= 0 else None for k in core.index_at(np.array(depths))]


def titles(view):
    return [slot.column.title for slot in view.sheet.lead.slots]


def head(slot):
    return QPoint(slot.left + slot.width // 2, 40)


def test_dragging_the_core_shifts_it_in_one_step_and_outdates_the_results(
    view, hand, document, bed, settle
):
    before, colour = view.sheet.lead.log.core, hand.colours("core", bed[1] - 1)
    hand.click(view.tools["shift"])
    end = hand.point("core", bed[0] + 3)
    hand.drag(view.canvas, hand.point("core", bed[0]), end, release=False)
    assert view.status.text.startswith("Shift the core by +")
    assert hand.colours("core", bed[1] + 2) == colour
    hand.qtbot.mouseRelease(view.canvas, Qt.MouseButton.LeftButton, pos=end)
    settle(document)
    np.testing.assert_allclose(view.sheet.lead.log.core.top, before.top + 3, atol=0.25)
    assert document.history.count() == 1
    assert view.canvas.drag is None
    assert hand.slot("after").column.outdated and "Outdated" in view.marks.text()
    document.history.undo()
    assert view.sheet.lead.log.core is before
    assert not hand.slot("after").column.outdated


def test_one_coring_run_shifts_alone(view, hand, document, bed, settle):
    document.edit("Gap", lambda study: study.correct_core(document.well, bed[0], bed[1], None))
    before = view.sheet.lead.log.core
    hand.click(view.tools["shift"])
    ends = hand.point("core", bed[1] + 2), hand.point("core", bed[1] + 4)
    hand.drag(view.canvas, *ends, Qt.KeyboardModifier.ShiftModifier)
    settle(document)
    moved = view.sheet.lead.log.core.top - before.top
    np.testing.assert_allclose(moved, 2 * (before.top > bed[0]), atol=0.25)


def test_a_click_or_escape_changes_nothing(view, hand, document, bed, qtbot, settle):
    hand.click(view.tools["shift"])
    start = hand.point("core", bed[0])
    hand.drag(view.canvas, start, start)
    hand.drag(view.canvas, start, start + QPoint(0, 40), release=False)
    qtbot.keyClick(view.canvas, Qt.Key.Key_Escape)
    qtbot.mouseRelease(view.canvas, Qt.MouseButton.LeftButton)
    settle(document)
    assert document.history.count() == 0


@pytest.mark.parametrize(("edge", "move"), [(0, 2), (1, -2)])
def test_dragging_a_boundary_moves_it(view, hand, document, bed, settle, edge, move):
    depth = bed[edge]
    (neighbour,) = core_at(document, depth - move / 100)
    hand.click(view.tools["pick"])
    hand.drag(view.canvas, hand.point("core", depth), hand.point("core", depth + move))
    settle(document)
    assert core_at(document, depth + 0.8 * move, depth + 1.2 * move) == [neighbour, bed[2]]


def test_correcting_a_pick_and_lumping_from_the_menu(view, hand, document, bed, settle):
    top, base, code = bed
    other, third = [entry.code for entry in document.study.legend if entry.code != code][:2]
    hand.right_click(view.canvas, hand.point("core", top + 1))
    hand.pick("Set Core Facies", other)
    settle(document)
    assert core_at(document, top + 0.1, base - 0.1) == [other, other]
    hand.right_click(view.canvas, hand.point("core", top + 1))
    hand.pick(f"Lump All {other} With", third)
    settle(document)
    assert other not in document.study.prepared.samples.facies


def test_excluding_an_interval_and_using_it_again(view, hand, document, bed, settle):
    scored = document.study.prepared.samples.scored
    hand.click(view.tools["pick"])
    hand.drag(view.canvas, hand.point("curves", bed[0] + 5), hand.point("curves", bed[0]))
    hand.pick("Exclude from Training and Scores")
    settle(document)
    samples = document.study.prepared.samples
    lost = samples.depth[scored & ~samples.scored]
    assert (lost.min(), lost.max()) == pytest.approx((bed[0], bed[0] + 5), abs=0.6)
    assert len(hand.slot("core").column.unused) == 1
    hand.right_click(view.canvas, hand.point("core", bed[0] + 2))
    hand.pick("Use This Interval Again")
    settle(document)
    assert (document.study.prepared.samples.scored == scored).all()


def test_tracks_are_added_removed_and_moved_and_each_is_undone(view, hand, document):
    header, states = view.sheet.header, [titles(view)]
    hand.pick("Add Curve Track", "RHOB", menu=view.tracks_menu)
    states.append(titles(view))
    assert states[1][states[1].index("Core") - 1] == "RHOB"
    hand.right_click(header, head(hand.slot("confidence")))
    hand.pick("Remove Track")
    states.append(titles(view))
    assert "Confidence" not in states[2]
    hand.drag(header, head(hand.slot("core")), head(hand.slot("curves")))
    assert titles(view)[:2] == ["Core", "GR"]
    assert not document.study.outdated
    for state in reversed(states):
        document.history.undo()
        assert titles(view) == state


def test_a_removed_track_comes_back_and_reset_restores_all(view, hand):
    before = titles(view)
    hand.right_click(view.sheet.header, head(hand.slot("core")))
    hand.pick("Remove Track")
    hand.pick("Add Core Track", menu=view.tracks_menu)
    assert titles(view)[-1] == "Core"
    hand.pick("Reset Tracks", menu=view.tracks_menu)
    assert titles(view) == before


def test_widening_a_track_is_one_step(view, hand, document):
    slot = hand.slot("curves")
    width, edge = slot.width, QPoint(slot.right, 40)
    hand.drag(view.sheet.header, edge, edge + QPoint(40, 0))
    assert hand.slot("curves").width > width + 20
    assert document.history.count() == 1


def test_rescaling_a_track(view, hand, document, qtbot):
    qtbot.mouseDClick(view.sheet.header, Qt.MouseButton.LeftButton, pos=head(hand.slot("curves")))
    dialog = view.findChild(TrackDialog)
    first, second = dialog.rows[:2]
    first.logarithmic.click()
    qtbot.keyClick(first.left, Qt.Key.Key_Return)
    assert dialog.isVisible() and dialog.fault.text().startswith("Both ends")
    first.left.selectAll()
    qtbot.keyClicks(first.left, "1,5")
    qtbot.keyClicks(second.curve, "RHOB")
    qtbot.keyClick(first.left, Qt.Key.Key_Return)
    scales = document.study.layout.tracks[0].scales
    assert [(s.curve, s.left, s.logarithmic) for s in scales] == [
        ("GR", 1.5, True),
        ("RHOB", 1.95, False),
    ]
    assert titles(view)[0] == "GR, RHOB"
