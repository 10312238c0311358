"""Questions and errors, in plain text."""

import re
import traceback
from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMessageBox, QWidget

from faciesqc.base.errors import InputError
from faciesqc.gui import places

_Icon, _Role = QMessageBox.Icon, QMessageBox.ButtonRole


def without_flags(message: str) -> str:
    """A message without its hints for the command line."""
    return re.sub(r" \(--[a-z][^()]*\)| with --[a-z-]+( and --[a-z-]+)?", "", message)


def ask(parent: QWidget, question: str, detail: str, answers: Sequence[str]) -> str:
    """The answer chosen among three: one that goes on, one that loses work, one that backs out."""
    box = _box(parent, _Icon.Question, question, detail)
    roles = (_Role.AcceptRole, _Role.DestructiveRole, _Role.RejectRole)
    buttons = [box.addButton(answer, role) for answer, role in zip(answers, roles, strict=True)]
    box.setDefaultButton(buttons[0])
    box.exec()
    box.deleteLater()
    return dict(zip(buttons, answers, strict=True)).get(box.clickedButton(), answers[-1])  # type: ignore[call-overload]


def tell(parent: QWidget, heading: str, detail: str) -> None:
    _show(_box(parent, _Icon.Information, heading, detail))


def show_error(parent: QWidget, tried: str, error: BaseException) -> None:
    """Say what went wrong, once, however often it recurs while the message is up."""
    refused = isinstance(error, InputError)
    detail = (
        without_flags(str(error))
        if refused
        else f"faciesqc met a fault of its own ({type(error).__name__}: {error}).\n\n"
        f"Your study is as it was, and can be saved. The details are in {places.log_file()}."
    )
    box = _box(parent, _Icon.Warning if refused else _Icon.Critical, f"{tried}: not done", detail)
    if any(other.isVisible() and other.text() == box.text() for other in _boxes(parent)):
        box.deleteLater()
        return
    if not refused:
        box.setDetailedText("".join(traceback.format_exception(error)))
    _show(box)


def _boxes(parent: QWidget) -> list[QMessageBox]:
    return list(parent.findChildren(QMessageBox))


def _box(parent: QWidget, icon: QMessageBox.Icon, heading: str, detail: str) -> QMessageBox:
    box = QMessageBox(icon, "faciesqc", f"{heading}\n\n{detail}", parent=parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return box


def _show(box: QMessageBox) -> None:
    box.setStandardButtons(QMessageBox.StandardButton.Ok)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    box.open()
