"""The study that the window shows, its undo history, and what the user has picked out in it.

Views read the document and ask it for edits. They never talk to each other.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QUndoCommand, QUndoStack

from faciesqc.base.arrays import Bools
from faciesqc.base.errors import InputError
from faciesqc.gui.jobs import Job, Lane
from faciesqc.gui.messages import without_flags
from faciesqc.study.model import Model, why_untrainable
from faciesqc.study.prepare import Prepared
from faciesqc.study.results import Results
from faciesqc.study.study import Study
from faciesqc.wells.findings import Finding
from faciesqc.wells.samples import Samples

Change = Callable[[Study], Study]

UNDO_STEPS = 200


@dataclass(frozen=True, eq=False)
class Selection:
    """Depths that light up in every view."""

    title: str
    samples: Samples
    rows: Bools

    def in_well(self, name: str) -> Bools | None:
        wells = self.samples.wells
        return self.rows[self.samples.rows(wells.index(name))] if name in wells else None


class _Edit(QUndoCommand):
    def __init__(self, document: "Document", text: str, after: Study, gesture: object) -> None:
        super().__init__(text.replace("&", "&&"))
        self._show = document._show
        self.before, self.after, self.gesture = document.study, after, gesture

    def redo(self) -> None:
        self._show(self.after)

    def undo(self) -> None:
        self._show(self.before)


class Document(QObject):
    study_changed = Signal()  # at once, on every edit, undo and redo
    checked = Signal()  # `results` and `findings` have caught up with an edit
    well_changed = Signal()
    selection_changed = Signal()
    revealed = Signal(str, float, float)  # the tracks are asked to show this well, top and base
    failed = Signal(str, object)  # what was tried, and the exception
    announced = Signal(str)  # a line for the status bar
    busy_changed = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.study = Study()
        # Computed on a thread, so reading them costs nothing. They trail `study` by a moment.
        self.results: Results | None = None
        self.findings: tuple[Finding, ...] = ()
        self.well: str | None = None
        self.selection: Selection | None = None
        self.history = QUndoStack(self, undoLimit=UNDO_STEPS)
        self._last_edit: _Edit | None = None
        self.lanes: list[Lane] = []
        self._lasting: list[Lane] = []
        self.editing, self.training, self.checking = (self.new_lane() for _ in range(3))

    def new_lane(self, lasting: bool = False) -> Lane:
        """A lane for other slow work, which the window shows, cancels and closes with the rest.

        The work of a lasting lane, such as an export, goes on when another study is opened.
        """
        lane = Lane(self)
        lane.failed.connect(self.failed)
        lane.busy_changed.connect(self.busy_changed)
        self.lanes.append(lane)
        if lasting:
            self._lasting.append(lane)
        return lane

    @property
    def cancellable(self) -> list[Lane]:
        """Checks always finish: otherwise the scores of an earlier study would stay in view."""
        return [lane for lane in self.lanes if lane is not self.checking]

    @property
    def obstacle(self) -> str | None:
        """Why there is nothing to train on."""
        return _obstacle(self.study.prepared)

    def cancel(self) -> None:
        for lane in self.cancellable:
            lane.cancel()

    @property
    def busy(self) -> bool:
        return any(lane.busy for lane in self.lanes)

    def edit(self, text: str, change: Change, gesture: object = None) -> None:
        """Make a quick edit now. Those with the same `gesture` object are one undo step."""
        try:
            after = change(self.study)
        except InputError as error:
            self.failed.emit(text, error)
            return
        if after is self.study:
            return
        last = self._last_edit
        # Not by the stack's own merging, after which PySide never frees the merged command.
        if last and gesture is not None and last.gesture is gesture and last.after is self.study:
            last.after = after
            self._show(after)
        else:
            self._last_edit = _Edit(self, text, after, gesture)
            self.history.push(self._last_edit)

    def edit_slowly(
        self,
        text: str,
        change: Change,
        failed: Callable[[Exception], object] | None = None,
        then: Change = lambda study: study,
    ) -> None:
        """Make an edit of the field or the preparation on a thread, after those asked before.

        `then` is a quick edit that belongs to the same undo step.
        """

        def work() -> tuple[Study, Study]:
            before = self.study
            return before, change(before)

        def done(studies: tuple[Study, Study]) -> None:
            before, after = studies
            if before.prepared is not self.study.prepared:
                # An undo came in between, and must not be undone in its turn.
                self.edit_slowly(text, change, failed, then)
            elif after.prepared is before.prepared:
                self.edit(text, then)
            else:
                # Quick edits made meanwhile are kept: only the prepared samples are taken over.
                self.edit(text, lambda study: then(study.with_prepared(after.prepared)))

        self.editing.queue(Job(text, work, done, failed))

    def train(self) -> None:
        """Train on the study as it stands once the edits asked for so far are made."""
        self.training.cancel()
        self.editing.queue(Job("Train", lambda: None, lambda _: self._train(self.study)))

    def _train(self, study: Study) -> None:
        def work() -> Model:
            return study.train().results.completed().model

        def done(model: Model) -> None:
            if model is not self.study.model:
                self.edit("Train", lambda now: now.with_model(model))

        self.training.supersede(Job("Train", work, done))

    def reset(self, study: Study) -> None:
        """Start afresh with another study, as after New or Open Project."""
        for lane in self.lanes:
            if lane not in self._lasting:
                lane.cancel()
        self.history.clear()
        self._last_edit = None
        self.results, self.findings = None, ()
        self._show(study)
        self.checked.emit()

    def close(self) -> None:
        for lane in self.lanes:
            lane.cancel()
        for lane in self.lanes:
            lane.close()

    def show_well(self, name: str | None) -> None:
        if name != self.well:
            self.well = name
            self.well_changed.emit()

    def reveal(self, well: str, top: float, base: float) -> None:
        self.show_well(well)
        self.revealed.emit(well, top, base)

    def select(self, selection: Selection | None) -> None:
        self.selection = selection
        self.selection_changed.emit()

    def _show(self, study: Study) -> None:
        before, self.study = self.study, study
        if self.selection and (study.model, study.field) != (before.model, before.field):
            self.select(None)
        samples = study.prepared.samples
        lost = self.well not in samples.wells
        if lost:
            cored = samples.well_of[samples.scored][:1]
            self.well = samples.wells[cored[0] if len(cored) else 0] if samples.wells else None
        self.study_changed.emit()
        if lost:
            self.well_changed.emit()
        self.checking.follow(
            Job("Check", lambda: _checked(study), self._take_checks, self._drop_checks)
        )

    def _drop_checks(self, error: Exception) -> None:
        self._take_checks((None, ()))
        self.failed.emit("Check", error)

    def _take_checks(self, checked: tuple[Results | None, tuple[Finding, ...]]) -> None:
        self.results, self.findings = checked
        self.checked.emit()


# Cached, as views ask on every frame of a drag.
@lru_cache(maxsize=1)
def _obstacle(prepared: Prepared) -> str | None:
    reason = why_untrainable(prepared)
    return reason and without_flags(reason)


def _checked(study: Study) -> tuple[Results | None, tuple[Finding, ...]]:
    return study.results.completed() if study.model else None, study.findings
