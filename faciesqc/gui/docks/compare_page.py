"""A page of the comparison: a button starts slow work, whose outcome lasts until an edit."""

from collections.abc import Callable
from typing import Any

from faciesqc.gui.docks.table import TableView
from faciesqc.gui.docks.view import DocumentView
from faciesqc.gui.document import Document
from faciesqc.gui.jobs import Job
from faciesqc.gui.widgets import button, label, tip, tool_button
from faciesqc.study.study import Study


class Page(DocumentView):
    def __init__(self, document: Document, title: str, explanation: str) -> None:
        super().__init__(document, "scale-balance")
        self.title, self.explanation = title, explanation
        self.start = button(title, self._start_or_stop, primary=True)
        self.start.setToolTip(tip(explanation))
        self.table = TableView()
        self.copy = tool_button("content-copy", "Copy the table for a spreadsheet", self.table.copy)
        self.note = label(wrap=True)
        self._outcome: tuple[object, Any] = (None, None)
        self._lane = document.new_lane()
        self._lane.busy_changed.connect(self._name_button)

    def work(self) -> Callable[[Study], object]:
        """What the button runs on a thread."""
        raise NotImplementedError

    @property
    def outcome(self) -> Any:
        """None until the work is done, and once an edit has changed the samples."""
        grounds, outcome = self._outcome
        return outcome if grounds == _grounds(self.document.study) else None

    def lacking(self) -> str | None:
        return self.document.obstacle if self.document.study.field.wells else super().lacking()

    def _start_or_stop(self) -> None:
        study, work = self.document.study, self.work()

        def done(outcome: object) -> None:
            self._outcome = _grounds(study), outcome
            self.invalidate()

        if self._lane.busy:
            self._lane.cancel()
        else:
            self._lane.queue(Job(self.title, lambda: work(study), done))

    def _name_button(self) -> None:
        self.start.setText("Stop" if self._lane.busy else self.title)


def _grounds(study: Study) -> object:
    return study.field, study.recipe.preparation, study.recipe.seed, study.recipe.target
