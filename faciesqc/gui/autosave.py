"""A copy of unsaved work, kept up to date, and offered back after a crash."""

import secrets
import shutil
from datetime import datetime
from pathlib import Path

from PySide6.QtCore import QLockFile, QObject, QTimer
from PySide6.QtWidgets import QWidget

from faciesqc.gui import messages, places
from faciesqc.gui.jobs import Job, Lane
from faciesqc.gui.project import SUFFIX, Project
from faciesqc.study.study import Study

DELAY_MS = 20_000


class Autosave(QObject):
    """Each window has a folder of its own, which is locked for as long as its process lives."""

    def __init__(self, window: QWidget, project: Project) -> None:
        super().__init__(window)
        self._window, self._project, self._document = window, project, project.document
        self._folder = places.HOME / "autosave" / secrets.token_hex(6)
        self._lock = _lock_of(self._folder)
        self._recovering = self._document.new_lane()
        self.lane = Lane(self)
        self.timer = QTimer(self, singleShot=True, interval=DELAY_MS)
        self.timer.timeout.connect(self._save)
        self._document.study_changed.connect(self._follow)
        project.changed.connect(self._follow)

    def offer_recovery(self) -> bool:
        """Offer what windows that are gone left unsaved. True if the user took one."""
        for folder in places.folder("autosave").glob("*/"):
            lock = _lock_of(folder)
            if folder == self._folder or not lock.tryLock(0):
                continue
            answer = "Discard"
            if copy := max(folder.glob(f"*{SUFFIX}"), key=_written, default=None):
                answer = messages.ask(
                    self._window,
                    f"Recover the unsaved work on {copy.stem}?",
                    f"faciesqc did not close properly. It kept a copy on {_written(copy):%c}.",
                    ("Recover", "Discard", "Later"),
                )
            if copy and answer == "Recover":
                self._recover(copy, lock)
                return True
            if answer == "Discard":
                _remove(folder)
            lock.unlock()
        return False

    def stop(self) -> None:
        self.timer.stop()
        self.lane.close()

    def discard(self) -> None:
        _remove(self._folder)
        self._lock.unlock()

    def _recover(self, copy: Path, lock: QLockFile) -> None:
        def work() -> Study:
            from faciesqc.study.project import open_project

            return open_project(copy)

        def done(study: Study) -> None:
            # The copy becomes this window's own, so a second crash loses nothing either.
            self.discard()
            self._folder, self._lock = copy.parent, lock
            self._project.adopt_unsaved(study, copy.stem)

        self._recovering.queue(Job("Recover", work, done))

    def _follow(self) -> None:
        if not self._project.modified:
            # Asked later: a recovered study is marked as unsaved just after it is shown.
            QTimer.singleShot(0, self, self._drop_if_saved)
        elif not self.timer.isActive():
            self.timer.start()

    def _drop_if_saved(self) -> None:
        folder = self._folder
        if not self._project.modified and self._lock.isLocked():
            self.timer.stop()
            self.lane.supersede(Job("Autosave", lambda: _remove(folder), lambda _: None))

    def _save(self) -> None:
        study, name, folder = self._document.study, self._project.name, self._folder

        def work() -> None:
            from faciesqc.formats.file_names import file_stems
            from faciesqc.study.project import save_project

            save_project(study, folder / (file_stems([name])[0] + SUFFIX))

        def failed(error: Exception) -> None:
            self._document.announced.emit(f"Autosave failed, so save your work. {error}")
            self.timer.start()

        if self._project.modified:
            places.folder("autosave")
            self._lock.tryLock(0)
            self.lane.follow(Job("Autosave", work, lambda _: None, failed))


def _lock_of(folder: Path) -> QLockFile:
    lock = QLockFile(str(folder.with_suffix(".lock")))
    lock.setStaleLockTime(0)  # stale only when its process is gone, however old it is
    return lock


def _written(path: Path) -> datetime:
    return datetime.fromtimestamp(path.stat().st_mtime)


def _remove(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
