"""Set FACIESQC_ACTIONS to some thousands for a long run."""

import gc
import os
import random

from PySide6.QtCore import QEvent, QPoint, Qt, QThread
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from faciesqc.study.study import Study

ACTIONS = int(os.environ.get("FACIESQC_ACTIONS", 60))
LEFT = Qt.MouseButton.LeftButton


def actions(user, chance):
    bring, document = user.window.workbench.bring, user.document

    def shown(title):
        view = bring(title)
        QTest.qWait(2)
        return view

    def tick(title, columns, name="list"):
        tree = getattr(shown(title), name)
        user.tick(tree, chance.choice(list(tree.rows)), chance.choice(columns), wait=False)

    def step(box):
        QTest.keyClick(box, chance.choice([Qt.Key.Key_Up, Qt.Key.Key_Down]))

    def somewhere(change):
        well = chance.choice(user.study.field.wells)
        top = chance.choice(well.depth.tolist())
        base = top + chance.uniform(1, 40)
        document.edit_slowly("Edit", lambda study: change(study, well.name, top, base))

    def drag(widget):
        start, end = (
            QPoint(chance.randrange(widget.width()), chance.randrange(widget.height()))
            for _ in range(2)
        )
        QTest.mousePress(widget, LEFT, pos=start)
        QTest.mouseMove(widget, (start + end) / 2)
        QTest.mouseMove(widget, end)
        QTest.mouseRelease(widget, LEFT, pos=end)

    def train():
        kind = chance.choice(["knn", "bayes"])
        document.edit("Classifier", lambda study: study.configure(classifier={"kind": kind}))
        user.menu("Train", wait=False)

    def remove_step():
        panel = shown("Prepare")
        panel.steps.setCurrentRow(chance.randrange(panel.steps.count() + 1))
        panel.remove.click()

    def in_tracks():
        tracks = shown("Tracks")
        chance.choice([*tracks.tools.values(), tracks.next_mistake]).click()
        drag(chance.choice([tracks.canvas, tracks.sheet.header, tracks.sheet.overview]))
        if menu := QApplication.activePopupWidget():
            chance.choice(menu.actions()).trigger()
            menu.close()

    def in_comparison():
        models = shown("Compare").models
        chance.choice([models.keep, models.discard, models.adopt]).click()

    return [
        in_tracks,
        in_tracks,
        in_comparison,
        lambda: step(shown("Scores").page),
        lambda: step(shown("Transition matrix").mode),
        lambda: step(shown("Transition matrix").method),
        lambda: shown("Transition matrix").forbid.trigger(),
        lambda: drag(shown("Crossplot").canvas.viewport()),
        user.window.workbench.enlarge,
        lambda: tick("Wells", [0, 1, 2]),
        lambda: tick("Curves", [0, 2]),
        lambda: tick("Facies", [0, 1]),
        lambda: tick("Prepare", [0], "zones"),
        lambda: step(shown("Facies").lump),
        lambda: step(shown("Facies").pattern),
        lambda: step(shown("Model").classifier),
        lambda: step(shown("Model").seed),
        lambda: somewhere(Study.exclude),
        lambda: somewhere(lambda study, *depths: study.correct_core(*depths, "Marine")),
        lambda: somewhere(lambda study, well, *span: study.shift_core(well, 1.5, *span)),
        lambda: bring(chance.choice(list(user.window.workbench.docks))),
        lambda: drag(shown("Transition matrix").grid),
        lambda: drag(shown("Fairness").plot.viewport()),
        document.cancel,
        document.history.redo,
        user.wait,
        *[train, remove_step, document.history.undo] * 2,
    ]


def dismiss(user):
    for dialog in user.dialogs:
        if isinstance(dialog, QMessageBox):
            assert "fault of its own" not in dialog.text(), dialog.detailedText()
        dialog.reject()


def alive(user):
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    gc.collect()
    studies = sum(type(thing) is Study for thing in gc.get_objects())
    return len(QApplication.allWidgets()), studies


def test_random_actions_are_undone_and_leak_nothing(user, study):
    chance, counts = random.Random(0), []
    user.start_with(study)
    for title in user.window.workbench.docks:
        user.panel(title)
    moves, history = actions(user, chance), user.document.history
    counts.append(alive(user))
    for _ in range(0, ACTIONS, 60):
        for _ in range(60):
            chance.choice(moves)()
            QTest.qWait(chance.choice([0, 1, 10]))
            dismiss(user)
        user.wait()
        dismiss(user)
        assert user.document.results.model is user.study.model
        assert user.document.results.smoothing == user.study.recipe.smoothing
        history.setIndex(0)
        user.wait()
        assert user.study is study and not user.window.isWindowModified()
        history.clear()
        counts.append(alive(user))
        assert not user.window.findChildren(QThread)
    (widgets, studies), (widgets_then, studies_then) = counts[-1], counts[0]
    assert widgets <= widgets_then + 20 and studies <= studies_then + 6, counts
