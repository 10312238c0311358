"""The study as a file: its name, whether it has unsaved changes, and saving it."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from faciesqc.gui import messages, places
from faciesqc.gui.document import Document
from faciesqc.gui.jobs import Job
from faciesqc.gui.widgets import save_path
from faciesqc.study.study import Study

SUFFIX = ".fqc"
KIND = f"faciesqc project (*{SUFFIX})"

Stamp = tuple[int, int] | None


def stamp_of(path: Path) -> Stamp:
    """Changes whenever the file is written."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size


class Project(QObject):
    changed = Signal()  # its name, or whether it is saved

    def __init__(self, window: QWidget, document: Document) -> None:
        super().__init__(window)
        self._window, self.document = window, document
        self._saving = document.new_lane(lasting=True)
        self._saved: Study | None = document.study
        self._stamp: Stamp = None
        self.path: Path | None = None
        self.name = ""

    @property
    def modified(self) -> bool:
        return self.document.study is not self._saved

    def adopt(self, study: Study, name: str, path: Path | None = None, stamp: Stamp = None) -> None:
        """Show another study in place of the present one."""
        self._saved, self.name, self.path, self._stamp = study, name, path, stamp
        if path:
            places.remember_project(path)
        self.document.reset(study)

    def adopt_unsaved(self, study: Study, name: str) -> None:
        self.adopt(study, name)
        self._saved = None
        self.changed.emit()

    def close(self) -> None:
        self.when_safe(lambda: self.adopt(Study(), ""))

    def when_safe(self, then: Callable[[], object]) -> None:
        """Go on with something that drops the study, once it is saved or given up."""
        if self._saving.busy:
            self._saving.queue(Job("Save", lambda: None, lambda _: self._ask(then)))
        else:
            self._ask(then)

    def _ask(self, then: Callable[[], object]) -> None:
        answer = "Discard"
        if self.modified:
            answer = messages.ask(
                self._window,
                f"Save the changes to {self.name}?",
                "They are lost unless you save them.",
                ("Save", "Discard", "Cancel"),
            )
        if answer == "Save":
            self.save(lambda: self._ask(then))
        elif answer == "Discard":
            then()

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        if self.path is None:
            return self.save_as(then)
        answer = "Overwrite"
        if not self._saving.busy and stamp_of(self.path) not in (None, self._stamp):
            answer = messages.ask(
                self._window,
                f"{self.path.name} has changed since you opened it.",
                "It may be open in another window. Overwriting it loses what was saved there.",
                ("Save As…", "Overwrite", "Cancel"),
            )
        if answer == "Overwrite":
            self._write(self.path, then)
        elif answer == "Save As…":
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        if path := save_path(self._window, "Save the project", self.name + SUFFIX, KIND):
            self._write(path, then)

    def _write(self, path: Path, then: Callable[[], object]) -> None:
        study = self.document.study

        def work() -> Stamp:
            from faciesqc.study.project import save_project

            save_project(study, path)
            return stamp_of(path)

        def done(stamp: Stamp) -> None:
            self._saved, self.name, self.path, self._stamp = study, path.stem, path, stamp
            places.remember_project(path)
            self.changed.emit()
            self.document.announced.emit(f"Saved {path}")
            then()

        self._saving.queue(Job("Save", work, done))
