"""The whole application, in a process of its own."""

import os
import subprocess
import sys

import pytest

from faciesqc.study.project import open_project, save_project

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds its folders through XDG")

SCRIPT = """
import os, sys
from pathlib import Path
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QMessageBox
from faciesqc.gui import app, autosave
from faciesqc.gui.main_window import MainWindow

def steps(window, document):
{steps}

def begin(window, *args, begin=MainWindow.begin):
    begin(window, *args)
    script, timer = steps(window, window.document), QTimer(window)
    timer.timeout.connect(lambda: next(script, None))
    timer.start(5)

autosave.DELAY_MS = 0
MainWindow.begin = begin
QMessageBox.exec = lambda box: box.defaultButton().click()
sys.exit(app.launch([Path(name) for name in sys.argv[1:]]))
"""

LOADED = """
    while not document.study.field.wells: yield
"""


@pytest.fixture
def run(tmp_path):
    def run(steps, *paths):
        home = {"XDG_CONFIG_HOME": str(tmp_path), "XDG_STATE_HOME": str(tmp_path)}
        command = [sys.executable, "-c", SCRIPT.format(steps=LOADED + steps), *paths]
        return subprocess.run(
            command, env=os.environ | home, capture_output=True, text=True, timeout=300
        )

    return run


def test_closing_in_the_middle_of_training_exits_cleanly(run, field_folder, tmp_path):
    steps = """
    document.train()
    while not document.training.busy: yield
    window.close()
    """
    ended = run(steps, field_folder)
    assert ended.returncode == 0 and "Traceback" not in ended.stderr
    assert not list(tmp_path.rglob("*.log"))


def test_work_outlives_a_kill_in_the_middle_of_an_autosave(run, field_folder, tmp_path):
    steps = """
    document.edit("Seed", lambda study: study.configure(seed=41))
    while not list(Path(os.environ["XDG_STATE_HOME"]).rglob("*.fqc")): yield
    from faciesqc.gui.jobs import _Worker
    document.edit("Seed", lambda study: study.configure(seed=42))
    _Worker._report = lambda _, doing, done: "Saving" in doing and done and os.kill(os.getpid(), 9)
    """
    assert run(steps, field_folder).returncode == -9
    steps = """
    QApplication.exit(document.study.recipe.seed)
    """
    assert run(steps).returncode == 41


def test_faults_are_logged_and_shown_and_work_can_be_saved(run, field_folder, tmp_path):
    steps = """
    from faciesqc.gui.jobs import Job
    from faciesqc.gui.tracks.header import Header
    def shown(): return [box for box in window.findChildren(QMessageBox) if box.isVisible()]
    while not window.findChild(Header): yield
    def in_painting():
        Header.height = lambda _: [][0]
        window.findChild(Header).update()
    for fault in (
        lambda: QTimer.singleShot(0, lambda: 1 / 0),
        lambda: document.editing.queue(Job("Edit", lambda: len(3), print)),
        in_painting,
    ):
        fault()
        while not shown(): yield
        print(shown()[0].text(), flush=True)
        shown()[0].accept()
    window.project.path = Path(os.environ["XDG_STATE_HOME"], "kept.fqc")
    window.project.save(window.close)
    """
    ended = run(steps, field_folder)
    assert ended.returncode == 0 and len(open_project(tmp_path / "kept.fqc").field.wells) == 5
    (log,) = tmp_path.rglob("*.log")
    for kind in ("ZeroDivisionError", "TypeError", "IndexError"):
        assert kind in ended.stdout and kind in log.read_text()


@pytest.mark.parametrize("name", ["kept.fqc", "predictions.csv"])
def test_a_kill_while_writing_leaves_the_earlier_file(run, study, tmp_path, name):
    save_project(study, tmp_path / "kept.fqc")
    (tmp_path / "predictions.csv").write_text("earlier")
    before = (tmp_path / name).read_bytes()
    steps = f"""
    from faciesqc.gui import exporting, jobs
    jobs._Worker._report = lambda _, doing, fraction: fraction > 0.5 and os.kill(os.getpid(), 9)
    exporting.save_path = lambda *_: Path({str(tmp_path / name)!r})
    window.menus.actions[{"Save Project" if name == "kept.fqc" else "Predictions, CSV"!r}].trigger()
    """
    assert run(steps, tmp_path / "kept.fqc").returncode == -9
    assert (tmp_path / name).read_bytes() == before
