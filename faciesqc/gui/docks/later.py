"""A value that a view wants, and that takes too long to make on the window's thread."""

from collections.abc import Callable
from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from faciesqc.gui.document import Document
from faciesqc.gui.jobs import Job

T = TypeVar("T")


class Later(QObject, Generic[T]):
    """Keeps the latest value, with a key that says what it was made from."""

    made = Signal()
    stopped = Signal()  # it was cancelled, or failed

    def __init__(self, document: Document, title: str) -> None:
        super().__init__()
        self._title, self._lane = title, document.new_lane()
        self._kept: tuple[object, T] | None = None
        self._asked: object = None
        self._lane.busy_changed.connect(self._rest)

    def keep(self, key: object, value: T) -> None:
        self._kept = key, value

    def get(self, key: object, work: Callable[[], T]) -> T | None:
        """The value, or None while `work` is making it."""
        if self._kept and self._kept[0] == key:
            return self._kept[1]

        def done(value: T) -> None:
            self.keep(key, value)
            if key == self._asked:
                self._asked = None
            self.made.emit()

        if key != self._asked:
            self._asked = key
            self._lane.follow(Job(self._title, work, done))
        return None

    def _rest(self) -> None:
        if not self._lane.busy and self._asked is not None:
            self._asked = None
            self.stopped.emit()
