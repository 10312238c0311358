import numpy as np
from PySide6.QtWidgets import QToolButton

from faciesqc.gui import places
from faciesqc.study.project import open_project, save_project


def edit(user, seed=5):
    user.document.edit("Seed", lambda study: study.configure(seed=seed))
    user.wait()


def autosave(user):
    assert user.window.autosave.timer.isActive()
    user.window.autosave.timer.start(0)
    user.wait()
    user.qtbot.waitUntil(lambda: not user.window.autosave.lane.busy)


def copies():
    return list(places.folder("autosave").glob("*/*.fqc"))


def test_save_close_and_reopen_from_the_start_page(user, choose, study, tmp_path):
    user.start_with(study)
    choose(tmp_path / "R&D.fqc")
    user.press("Ctrl+S")
    user.press("Ctrl+W")
    assert user.window.start_page.isVisible()
    (link,) = user.window.start_page.recent.findChildren(QToolButton)
    assert link.text() == "R&&D"
    user.click(link)
    reopened = user.document.results.after.prediction.probabilities
    np.testing.assert_array_equal(reopened, study.results.after.prediction.probabilities)
    assert not user.window.isWindowModified() and not user.study.outdated


def test_quitting_asks_and_can_be_cancelled(user, answer, untrained):
    edit(user.start_with(untrained))
    asked = answer("Cancel", "Save", "Discard")
    user.press("Ctrl+Q")
    user.press("Ctrl+Q")  # and then no file is chosen
    assert user.window.isVisible() and "Field" in asked[0]
    user.press("Ctrl+Q")
    assert not user.window.isVisible()


def test_quitting_saves_first(user, answer, choose, untrained, tmp_path):
    edit(user.start_with(untrained))
    answer("Save")
    choose(tmp_path / "kept.fqc")
    user.press("Ctrl+Q")
    assert not user.window.isVisible()
    assert open_project(tmp_path / "kept.fqc").recipe.seed == 5


def test_quitting_waits_for_a_save_that_is_under_way(user, choose, untrained, tmp_path):
    edit(user.start_with(untrained))
    choose(tmp_path / "kept.fqc")
    user.menu("Save Project", wait=False)
    user.window.close()
    user.wait()
    assert not user.window.isVisible()
    assert open_project(tmp_path / "kept.fqc").recipe.seed == 5


def test_a_failed_save_keeps_the_window_open(user, answer, choose, untrained, tmp_path):
    edit(user.start_with(untrained))
    (tmp_path / "file").touch()
    answer("Save")
    choose(tmp_path / "file" / "kept.fqc")
    user.press("Ctrl+Q")
    assert "could not be written" in user.read_message()
    assert user.window.isVisible() and user.window.isWindowModified()


def test_one_project_in_two_windows_loses_neither(new_user, answer, choose, untrained, tmp_path):
    save_project(untrained, path := tmp_path / "shared.fqc")
    first, second = new_user(), new_user()
    for seed, user in enumerate((first, second), 1):
        choose(path)
        user.menu("Open Files")
        edit(user, seed)
        autosave(user)
    assert sorted(open_project(copy).recipe.seed for copy in copies()) == [1, 2]
    assert not new_user().window.autosave.offer_recovery()

    first.menu("Save Project")
    asked = answer("Save As…")
    choose(tmp_path / "other.fqc")
    second.menu("Save Project")
    assert "has changed since" in asked[0]
    assert open_project(path).recipe.seed == 1
    assert open_project(tmp_path / "other.fqc").recipe.seed == 2
    second.qtbot.waitUntil(lambda: not copies())


def test_work_is_recovered_after_a_crash_and_after_a_second(new_user, answer, untrained):
    user = new_user().start_with(untrained)
    edit(user)
    autosave(user)
    for _ in range(2):
        user.crash()
        user = new_user()
        answer("Later", "Recover")
        assert not user.window.autosave.offer_recovery()
        assert user.window.autosave.offer_recovery()
        user.wait()
        assert user.study.recipe.seed == 5 and user.window.isWindowModified()
        assert user.window.project.name == "Field"
    answer("Discard")
    user.press("Ctrl+Q")
    assert not list(places.folder("autosave").iterdir())
