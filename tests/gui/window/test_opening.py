import shutil
import subprocess
import sys

import lasio
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QApplication

import faciesqc
from faciesqc.gui.app import has_display
from faciesqc.gui.application import FinderFiles


def drop(user, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    details = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier(0)
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(user.window, event := kind(QPointF(300, 300), *details))
        assert event.isAccepted()
    user.wait()


def assert_repeats(study, path):
    ours, again = (s.prepared.samples for s in (study, faciesqc.load([path], recipe=study.recipe)))
    assert (again.depth_units, again.curves) == (ours.depth_units, ours.curves)
    assert again.core.tolist() == ours.core.tolist()


def test_a_file_handed_over_by_the_finder_opens(user, qapp, field_folder):
    FinderFiles(user.window).eventFilter(qapp, QFileOpenEvent(str(field_folder)))
    user.wait()
    assert len(user.study.field.wells) == 5


def test_a_newcomer_gets_from_a_folder_to_a_verdict(user, choose, field_folder):
    assert user.window.windowTitle().startswith("faciesqc")
    choose(field_folder)
    user.click(user.window.start_page.cards["Open a folder"])
    assert len(user.study.field.wells) == 5
    assert user.window.workbench.isVisible() and not user.window.banner.isVisible()
    assert field_folder.name in user.window.windowTitle()
    assert "5 wells" in user.window.status.contents.text()
    assert not user.window.menus.actions["Workbook"].isEnabled()

    user.click(user.window.menus.train)
    assert user.document.results.scores.accuracy > 0.5
    assert user.window.isWindowModified()
    assert user.window.menus.actions["Workbook"].isEnabled()


def test_the_demo_opens_trained_and_dropped_files_replace_it(user, field_folder):
    user.click(user.window.start_page.cards["Try the demo"])
    assert user.document.results and "Synthetic" in user.window.windowTitle()
    drop(user, field_folder / "Synthetic-1.las")
    assert len(user.study.field.wells) == 1 and user.study.model is None


def test_logs_then_picks_then_tops_then_a_legend(user, choose, field_folder):
    drop(user, *sorted(field_folder.glob("*.las"))[:3])
    assert user.window.banner.isVisible()
    choose(field_folder / "synthetic_core.csv")
    user.click(user.window.banner.picks)
    assert len(user.study.field.core) == 3 and not user.window.banner.isVisible()
    choose(field_folder / "synthetic_tops.csv")
    user.menu("Add Tops")
    assert len(user.study.field.tops) == 3
    choose(field_folder / "synthetic_legend.csv")
    user.menu("Add a Legend")
    assert {entry.code: entry.colour for entry in user.study.legend}["Splay"] == "#e69f00"
    drop(user, field_folder / "Synthetic-5.las")
    assert len(user.study.field.wells) == 4

    for _ in range(4):
        user.press("Ctrl+Z")
    assert not user.study.field.core and not user.window.isWindowModified()
    user.press("Ctrl+Y")
    assert len(user.study.field.core) == 3


def test_a_facies_curve_becomes_the_core(user, choose, field_folder, tmp_path):
    las = lasio.read(field_folder / "Synthetic-1.las")
    las.append_curve("XYZ", (las["GR"] > las["GR"].mean()) + 1.0)
    las.write(str(tmp_path / "well.las"))
    choose(tmp_path / "well.las")
    user.press("Ctrl+O")
    user.click(user.window.banner.curve)
    user.pick(user.dialog.curve, "XYZ")
    assert "1, 2" in user.dialog.values.text()
    user.click(user.dialog.ok)
    samples = user.study.prepared.samples
    assert samples.facies == ("1", "2") and "XYZ" not in samples.curves
    assert_repeats(user.study, tmp_path / "well.las")


def test_an_ambiguous_table_is_previewed_and_its_columns_assigned(
    user, choose, field_folder, tmp_path
):
    drop(user, field_folder / "Synthetic-1.las")
    picks = tmp_path / "picks.csv"
    picks.write_text("aa,bb,cc,dd\nSynthetic-1,70,75,Sand\nSynthetic-1,75,80,Shale\n")
    choose(picks)
    user.menu("Add Core Picks")
    dialog = user.dialog
    assert dialog.preview.table.rows[1] == ("Synthetic-1", "75", "80", "Shale")
    for key, text in zip(dialog.choices, ("aa", "bb", "cc", "dd", "Metres"), strict=True):
        user.pick(dialog.choices[key], text)
    user.click(dialog.ok)
    (core,) = user.study.field.core
    assert core.label.tolist() == ["Sand", "Shale"]
    assert core.top[0] == pytest.approx(70 / 0.3048)


def test_options_say_what_a_file_does_not(user, choose, tmp_path):
    rows = "".join(f"{100 + k},{40 + k * 7 % 30},{'AB'[k // 10]}\n" for k in range(20))
    (table := tmp_path / "table.csv").write_text(f"depth,GR,kind\n{rows}")
    user.menu("Open with Options")
    user.pick(user.dialog.unit, "Feet")
    user.type(user.dialog.texts["facies_curve"], "kind")
    choose(table)
    user.click(user.dialog.ok)
    samples = user.study.prepared.samples
    assert samples.depth_units == ("ft",) and samples.facies == ("A", "B")
    assert_repeats(user.study, table)


@pytest.mark.parametrize("name", ["broken.las", "broken.fqc"])
def test_a_bad_file_is_named_and_the_study_stays(user, choose, untrained, tmp_path, name):
    user.start_with(untrained)
    (tmp_path / name).write_bytes(b"\0\1\2 nothing")
    choose(tmp_path / name)
    user.menu("Open Files")
    message = user.read_message()
    assert name in message and "fault of its own" not in message
    assert user.study is untrained


def test_a_recipe_repeats_the_settings_in_one_step(user, choose, untrained, tmp_path):
    wanted = untrained.prepare(blind=["Synthetic-2"]).configure(seed=7).smooth("upward")
    user.start_with(wanted)
    choose(tmp_path / "recipe.json")
    user.menu("Save the Recipe")
    user.start_with(untrained)
    choose(tmp_path / "recipe.json")
    user.menu("Load a Recipe")
    assert user.study.recipe == wanted.recipe
    assert user.study.prepared.samples.blind.tolist() == [False, True, False, False, False]
    user.menu("Undo")
    assert user.study is untrained


def test_a_project_needs_no_input_file(user, choose, answer, field_folder, tmp_path):
    drop(user, shutil.copytree(field_folder, tmp_path / "field"))
    shutil.rmtree(tmp_path / "field")
    choose(tmp_path / "kept.fqc")
    user.press("Ctrl+S")
    user.menu("Close Project")
    drop(user, tmp_path / "kept.fqc")
    assert len(user.study.field.wells) == 5


def test_the_window_starts_without_the_slow_libraries():
    code = "import sys, faciesqc.gui.application; print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"pandas", "numba", "scipy", "matplotlib", "pyqtgraph"}.intersection(imported)


def test_the_way_in_does_not_import_qt():
    code = "import sys, faciesqc.gui.app; sys.exit('PySide6' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.parametrize(
    ("platform", "variables", "seen"),
    [
        ("linux", {}, False),
        ("linux", {"DISPLAY": ":0"}, True),
        ("linux", {"WAYLAND_DISPLAY": "wayland-0"}, True),
        ("linux", {"QT_QPA_PLATFORM": "xcb"}, False),
        ("linux", {"DISPLAY": ":0", "QT_QPA_PLATFORM": "offscreen"}, False),
        ("win32", {}, True),
    ],
)
def test_has_display(monkeypatch, platform, variables, seen):
    with monkeypatch.context() as patch:
        patch.setattr("os.environ", variables)
        patch.setattr("sys.platform", platform)
        found = has_display()
    assert found == seen
