"""Work on QThreads, with progress and Cancel. Results and errors come back on the GUI thread."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, QThread, QTimer, Signal

from faciesqc.base.errors import Cancelled, InputError
from faciesqc.base.progress import watching

log = logging.getLogger(__name__)

# OpenBLAS overflows the small stack that macOS gives a thread.
_STACK_BYTES = 8 << 20


@dataclass(frozen=True, eq=False)
class Job:
    """`work` runs on a thread; then `done` gets its result, or `failed` its error."""

    title: str
    work: Callable[[], Any]
    done: Callable[[Any], object]
    failed: Callable[[Exception], object] | None = None


class _Worker(QThread):
    def __init__(self, job: Job, parent: QObject) -> None:
        super().__init__(parent)
        self.setStackSize(_STACK_BYTES)
        self.job = job
        self.cancelled = Event()
        self.progress = job.title, 0.0
        self.result: Any = None
        self.error: Exception | None = None

    def run(self) -> None:
        try:
            with watching(self._report, self._checkpoint):
                self.result = self.job.work()
        except Exception as error:
            if not isinstance(error, InputError | Cancelled):
                log.exception("%s failed", self.job.title)
            self.error = error

    def _report(self, doing: str, fraction: float) -> None:
        self.progress = doing, fraction

    def _checkpoint(self) -> None:
        if self.cancelled.is_set():
            raise Cancelled


class Lane(QObject):
    """Runs one job at a time. A cancelled or superseded job never delivers."""

    busy_changed = Signal()
    failed = Signal(str, object)  # the title and error of a job that has no handler of its own

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker: _Worker | None = None
        self._waiting: list[Job] = []
        self._closed = False
        # A thread that starts first takes turns with the painting, and trebles its time.
        self._after_painting = QTimer(self, singleShot=True, interval=0)
        self._after_painting.timeout.connect(self._start_next)

    @property
    def busy(self) -> bool:
        return self._worker is not None or bool(self._waiting)

    @property
    def progress(self) -> tuple[str, float]:
        """What is being done, and the fraction done."""
        return self._worker.progress if self._worker else ("", 0.0)

    def supersede(self, job: Job) -> None:
        """Cancel whatever is running or waiting, and run this."""
        self.cancel()
        self.queue(job)

    def follow(self, job: Job) -> None:
        """Run this next, in place of whatever was waiting. A stream of requests still delivers."""
        if not self._closed:
            self._waiting[:] = [job]
            self._after_painting.start()

    def queue(self, job: Job) -> None:
        """Run this after all that was asked for before."""
        if not self._closed:
            self._waiting.append(job)
            self._start_next()

    def cancel(self) -> None:
        self._waiting.clear()
        if self._worker:
            self._worker.cancelled.set()

    def close(self) -> None:
        """Cancel and wait: Qt aborts if a thread outlives the application."""
        self._closed = True
        self.cancel()
        if self._worker:
            self._worker.wait()

    def _start_next(self) -> None:
        if self._worker is None and self._waiting:
            self._worker = _Worker(self._waiting.pop(0), self)
            self._worker.finished.connect(self._deliver)
            self._worker.start()
        self.busy_changed.emit()

    def _deliver(self) -> None:
        worker = self._worker
        assert worker
        worker.wait()
        job, result, error = worker.job, worker.result, worker.error
        wanted = not worker.cancelled.is_set() and not isinstance(error, Cancelled)
        try:
            # The result lands before the next job starts, so that job can build on it.
            if wanted and error is None:
                job.done(result)
        finally:
            self._worker = None
            worker.deleteLater()
            if self._waiting:
                self._after_painting.start()
            else:
                self.busy_changed.emit()
        if wanted and error is not None:
            if job.failed:
                job.failed(error)
            else:
                self.failed.emit(job.title, error)
