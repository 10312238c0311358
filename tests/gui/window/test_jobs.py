import threading

import pytest
from PySide6.QtCore import QThread

from faciesqc.base import progress
from faciesqc.gui.jobs import Job
from faciesqc.study.project import open_project


@pytest.fixture
def stuck(monkeypatch):
    """`stuck()` holds each job at its first report of progress, until it is cancelled."""
    reached = threading.Event()

    def hold(worker, doing, fraction):
        worker.progress = doing, fraction
        reached.set()
        assert worker.cancelled.wait(30)
        progress.checkpoint()

    def start():
        monkeypatch.setattr("faciesqc.gui.jobs._Worker._report", hold)
        return reached

    return start


JOBS = {
    "Open Folder": ["field"],
    "Open the Demo": [],
    "Add a Folder": ["field"],
    "Train": [],
    "Everything, to a Folder": ["out"],
    "Report, A4": ["file"],
    "LAS Files": ["out"],
    "Apply to a Folder": ["field"],
}


@pytest.mark.parametrize("command", JOBS)
def test_a_job_is_cancelled_and_then_closed_on(
    user, choose, stuck, study, untrained, field_folder, tmp_path, command
):
    before = user.start_with(untrained if command == "Train" else study).study
    paths = {"field": field_folder, "out": tmp_path, "file": tmp_path / "file.pdf"}
    reached, status = stuck(), user.window.status
    for end in ("cancel", "close"):
        reached.clear()
        for name in JOBS[command]:
            choose(paths[name])
        user.menu(command, wait=False)
        for form in user.dialogs:
            form.out.setText(str(tmp_path))
            form.accept()
        user.qtbot.waitUntil(lambda: reached.is_set() and status.cancel.isVisible(), timeout=30_000)
        assert status.doing.text()
        if end == "cancel":
            user.click(status.cancel)
            user.qtbot.waitUntil(lambda: not status.bar.isVisible())
        else:
            assert user.window.close()
        assert not any(thread.isRunning() for thread in user.window.findChildren(QThread))
        user.wait()
        assert user.study is before
        assert not [path for path in tmp_path.rglob("*") if path.is_file()]


def test_a_newer_training_supersedes_the_older(user, untrained):
    user.start_with(untrained.configure(classifier={"kind": "knn"}))
    for seed in range(1, 6):
        user.document.edit("Seed", lambda study, seed=seed: study.configure(seed=seed))
        user.menu("Train", wait=False)
    user.wait()
    assert user.study.model.seed == 5 and not user.study.outdated
    assert user.document.results.model is user.study.model


def test_an_undo_during_a_slow_edit_stays_undone(user, untrained):
    document = user.start_with(untrained).document
    document.edit_slowly("Blind", lambda study: study.prepare(blind=["Synthetic-1"]))
    user.wait()
    started, go_on = threading.Event(), threading.Event()

    def ignore(study):
        started.set()
        go_on.wait(30)
        return study.prepare(ignore_facies=["Splay"])

    document.edit_slowly("Ignore", ignore)
    started.wait(30)
    document.history.undo()
    go_on.set()
    user.wait()
    assert (user.preparation.blind, user.preparation.ignore_facies) == ((), ("Splay",))


def test_a_fault_on_a_thread_is_shown_and_work_can_be_saved(user, choose, untrained, tmp_path):
    user.start_with(untrained).document.editing.queue(Job("Edit", lambda: 1 / 0, print))
    user.wait()
    assert "ZeroDivisionError" in user.read_message()
    choose(tmp_path / "kept.fqc")
    user.menu("Save Project")
    assert len(open_project(tmp_path / "kept.fqc").field.wells) == 5
