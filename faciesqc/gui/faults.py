"""An unexpected exception is logged and shown, and the window carries on."""

import logging
import re
import sys
from collections.abc import Callable
from functools import wraps
from inspect import isfunction
from logging.handlers import RotatingFileHandler
from types import TracebackType
from typing import Any

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget

from faciesqc.base import VERSION
from faciesqc.gui import messages, places

log = logging.getLogger(__name__)

_HANDLER = re.compile(r"\w+Event|event|eventFilter|paint|data|headerData")


def report_faults(window: QWidget) -> logging.Handler:
    handler = RotatingFileHandler(
        places.log_file(), maxBytes=1 << 20, backupCount=1, encoding="utf-8", delay=True
    )
    handler.setFormatter(logging.Formatter(f"%(asctime)s {VERSION} %(name)s: %(message)s"))
    logging.getLogger("faciesqc").addHandler(handler)
    told: set[str] = set()

    def report(kind: type[BaseException], error: BaseException, _: TracebackType | None) -> None:
        # Once: a fault in painting recurs as its message closes, and would bar the way to Save.
        if repr(error) not in told:
            told.add(repr(error))
            log.error("Unexpected %s", kind.__name__, exc_info=error)
            # Later, since the fault may have come in the middle of painting, or on another thread.
            QTimer.singleShot(
                0, window, lambda: messages.show_error(window, "The last step", error)
            )

    sys.excepthook = report
    return handler


def shield_event_handlers() -> None:
    """Catch what escapes from the handlers of our widgets, those yet to be imported too.

    Under Python 3.11, PySide 6.12 crashes on an exception that leaves a handler, such as
    `paintEvent`, if it was raised in C, as an `IndexError` is.
    """
    QObject.__init_subclass__ = classmethod(_shield)  # type: ignore[assignment]
    kinds = QObject.__subclasses__()
    for kind in kinds:
        kinds += kind.__subclasses__()
        _shield(kind)


def _shield(kind: type) -> None:
    if kind.__module__.startswith("faciesqc."):
        for name, handler in list(vars(kind).items()):
            if _HANDLER.fullmatch(name) and isfunction(handler):
                setattr(kind, name, _catching(handler))


def _catching(handler: Callable[..., Any]) -> Callable[..., Any]:
    @wraps(handler)
    def handle(*arguments: Any) -> Any:
        try:
            return handler(*arguments)
        except Exception as error:
            sys.excepthook(type(error), error, error.__traceback__)
            return False

    return handle
