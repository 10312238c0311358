import gc
import threading

import pytest
from PySide6.QtCore import QEvent, QSettings, QThread
from PySide6.QtWidgets import QApplication, QFileDialog, QMenu

from faciesqc.gui import theme


@pytest.fixture(scope="session")
def field_folder(tmp_path_factory):
    """A small synthetic field: four cored wells and an uncored one, with tops and a legend."""
    from faciesqc.study.demo import write_field

    folder = tmp_path_factory.mktemp("field")
    write_field(folder, cored=4, samples=400)
    return folder


@pytest.fixture(scope="session")
def untrained(field_folder):
    from faciesqc.study.demo import INPUTS
    from faciesqc.study.load import load
    from faciesqc.study.study import Study

    return Study().with_field(load([field_folder])).prepare(curves=INPUTS)


@pytest.fixture(scope="session")
def study(untrained):
    trained = untrained.train("bayes")
    trained.results.completed()
    return trained


@pytest.fixture
def settle(qtbot):
    """`settle(document)` waits until its jobs have run and delivered."""

    def wait(document):
        QApplication.processEvents()
        qtbot.waitUntil(lambda: not document.busy, timeout=120_000)
        QApplication.processEvents()

    return wait


@pytest.fixture
def document(study, settle):
    """A document that holds the trained study, with its results checked."""
    from faciesqc.gui.document import Document

    document = Document()
    document.reset(study)
    settle(document)
    yield document
    document.close()
    assert not any(thread.isRunning() for thread in document.findChildren(QThread))
    document.deleteLater()


@pytest.fixture
def choose(monkeypatch):
    """`choose(path, ...)` is the answer to the next file dialog."""
    answers = []
    monkeypatch.setattr(QFileDialog, "exec", lambda _: bool(answers))
    monkeypatch.setattr(QFileDialog, "selectedFiles", lambda _: answers.pop(0))
    return lambda *paths: answers.append([str(path) for path in paths])


@pytest.fixture(scope="session")
def themed(qapp, tmp_path_factory):
    qapp.setOrganizationName("faciesqc")
    QSettings.setDefaultFormat(QSettings.Format.IniFormat)
    folder = str(tmp_path_factory.mktemp("settings"))
    QSettings.setPath(QSettings.Format.IniFormat, QSettings.Scope.UserScope, folder)
    theme.apply()


@pytest.fixture(autouse=True)
def isolated(themed, monkeypatch, tmp_path_factory):
    """Keeps a test out of the user's settings and folders, and fails it for what it leaks."""
    monkeypatch.setattr("faciesqc.gui.places.HOME", tmp_path_factory.mktemp("home"))
    threads, widgets = set(threading.enumerate()), set(QApplication.topLevelWidgets())
    # As in the application, garbage is collected on this thread only.
    gc.disable()
    yield
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect(1)
    gc.enable()
    QSettings().clear()
    if theme.colours().dark:
        theme.apply()
    assert not [t for t in threading.enumerate() if t not in threads and not t.daemon]
    shown = [w for w in QApplication.topLevelWidgets() if w.isVisible() and w not in widgets]
    assert not [w for w in shown if not isinstance(w, QMenu) and not w.inherits("QTipLabel")]
