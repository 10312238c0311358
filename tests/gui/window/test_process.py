"""The whole application, in a process of its own."""

import os
import subprocess
import sys

import pytest

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds its folders through XDG")

SCRIPT = """
import os, signal, sys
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


def test_work_outlives_a_killed_process(run, field_folder, tmp_path):
    steps = """
    document.edit("Seed", lambda study: study.configure(seed=41))
    while not list(Path(os.environ["XDG_STATE_HOME"]).rglob("*.fqc")): yield
    os.kill(os.getpid(), signal.SIGKILL)
    """
    assert run(steps, field_folder).returncode == -9
    steps = """
    QApplication.exit(document.study.recipe.seed)
    """
    assert run(steps).returncode == 41
