"""Small parts that every view uses. In all of them a user's text stays text, never markup."""

import html
import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from pathlib import Path

from PySide6.QtCore import QSettings, QSize, Qt
from PySide6.QtGui import QAction, QColor, QFont, QIcon, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QFileDialog,
    QHBoxLayout,
    QLabel,
    QMenu,
    QPushButton,
    QSizePolicy,
    QStackedWidget,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from faciesqc.gui import theme

GRADE_ICONS = {
    "pass": ("check-circle", "good"),
    "caution": ("alert", "fair"),
    "fail": ("close-octagon", "poor"),
}
"""The icon and the theme's colour of each grade. Their shapes differ, as red and green may not."""


def scaled(font: QFont, scale: float) -> QFont:
    made = QFont(font)
    made.setPointSizeF(font.pointSizeF() * scale)
    return made


def label(
    text: str = "", muted: bool = False, wrap: bool = False, bold: bool = False, scale: float = 1.0
) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("muted", muted)
    if bold or scale != 1:
        font = scaled(made.font(), scale)
        font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
        made.setFont(font)
    return made


def tip(text: str) -> str:
    """Text for a tooltip, where Qt would otherwise guess at markup. Long lines wrap."""
    return "<qt>" + html.escape(text).replace("\n", "<br>") + "</qt>" if text else ""


def menu_text(text: str) -> str:
    """Text for a menu, tab, button or check box, where & would mark a shortcut."""
    return text.replace("&", "&&")


def action(
    parent: QWidget, text: str, run: Callable[[], object], icon: str = "", shortcut: str = ""
) -> QAction:
    made = QAction(text, parent)
    made.setShortcut(shortcut)
    if icon:
        made.setIcon(theme.icon(icon))
    made.triggered.connect(lambda: run())
    return made


def button(text: str, run: Callable[[], object], primary: bool = False) -> QPushButton:
    made = QPushButton(text, autoDefault=False)
    made.setProperty("primary", primary)
    made.clicked.connect(lambda: run())
    return made


def tool_button(icon: str, explanation: str, run: Callable[[], object]) -> QToolButton:
    made = QToolButton()
    made.setIcon(theme.icon(icon))
    made.setIconSize(QSize(18, 18))
    made.setToolTip(tip(explanation))
    made.setAccessibleName(explanation)
    made.clicked.connect(lambda: run())
    return made


def icon_label(icon: str, role: str, size: int) -> QToolButton:
    """An icon to look at. On a QLabel it would keep the colour of the first theme."""
    made = QToolButton()
    made.setIconSize(QSize(size, size))
    made.setIcon(theme.icon(icon, role))
    made.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    made.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
    return made


def row_of(*widgets: QWidget | None, spacing: int = 4) -> QHBoxLayout:
    """Widgets side by side, with no margin. None is a gap that takes the spare room."""
    row = QHBoxLayout()
    row.setSpacing(spacing)
    row.setContentsMargins(0, 0, 0, 0)
    for widget in widgets:
        if widget is None:
            row.addStretch()
        else:
            row.addWidget(widget)
    return row


@lru_cache(maxsize=256)
def swatch(colour: str) -> QIcon:
    """A facies' colour, for a list or a table. An empty colour only takes the room."""
    image = QPixmap(48, 48)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QColor(128, 128, 128, 160))
        if colour:
            painter.setBrush(QColor(colour))
            painter.drawRoundedRect(7, 7, 34, 34, 6, 6)
    made = QIcon(image)
    made.addPixmap(image, QIcon.Mode.Selected)
    return made


class Marks(QLabel):
    """A badge for results that are outdated, or that follow edits by hand. Hidden otherwise."""

    def __init__(self) -> None:
        super().__init__(margin=1)
        self.setFont(scaled(self.font(), 0.9))
        self.setObjectName("banner")
        self.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.hide()

    def present(self, outdated: bool, hand_edits: Sequence[str]) -> None:
        reasons = []
        if outdated:
            reasons.append("These results are older than the latest edit. Press Train.")
        if hand_edits:
            reasons.append(
                f"Edited by hand: {' and '.join(hand_edits)}. Edits made with the scores in view "
                "can flatter them, so they are no longer strictly blind."
            )
        self.setText(" Outdated " if outdated else " Hand-edited " if hand_edits else "")
        self.setToolTip(tip("\n".join(reasons)))
        self.setVisible(bool(reasons) and self.parent() is not None)


class Paragraph(QWidget):
    """Small wrapped text that never pushes its neighbours: it is cut, and whole in its tooltip."""

    def __init__(self, lines: int, role: str = "muted", bold: bool = False) -> None:
        super().__init__()
        self.text, self._lines, self._role = "", lines, role
        font = scaled(self.font(), 1 if bold else 0.9)
        font.setBold(bold)
        self.setFont(font)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.setMinimumHeight(self.fontMetrics().height())

    def say(self, text: str, role: str = "") -> None:
        if text != self.text:
            self.text, self._role = text, role or self._role
            self.setToolTip(tip(text))
            self.setAccessibleName(text)
            self.update()

    def sizeHint(self) -> QSize:
        return QSize(200, self._lines * self.fontMetrics().height())

    def paintEvent(self, event: QPaintEvent) -> None:
        metrics, words = self.fontMetrics(), self.text.split()
        lines = [""]
        for word in words:
            longer = f"{lines[-1]} {word}".lstrip()
            last = (len(lines) + 1) * metrics.height() > self.height() + metrics.descent() - 1
            if last or not lines[-1] or metrics.horizontalAdvance(longer) < self.width():
                lines[-1] = longer
            else:
                lines.append(word)
        with QPainter(self) as painter:
            painter.setPen(getattr(theme.colours(), self._role))
            for k, line in enumerate(lines):
                shown = metrics.elidedText(line, Qt.TextElideMode.ElideRight, self.width())
                painter.drawText(0, k * metrics.height() + metrics.ascent(), shown)


def menu_button(explanation: str, actions: Sequence[QAction]) -> QToolButton:
    made = tool_button("dots-vertical", explanation, lambda: None)
    menu = QMenu(made)
    menu.addActions(actions)
    made.setMenu(menu)
    made.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
    return made


class Placeholder(QStackedWidget):
    """Shows its content or, while there is nothing to show, what to do next."""

    def __init__(self, content: QWidget, icon: str = "information-outline") -> None:
        super().__init__()
        self.message = label(muted=True, wrap=True)
        self.message.setAlignment(Qt.AlignmentFlag.AlignCenter)
        picture = icon_label(icon, "faint", 32)
        empty = QWidget()
        column = QVBoxLayout(empty)
        column.setContentsMargins(12, 0, 12, 0)
        column.setSpacing(2)
        column.addStretch()
        column.addWidget(picture, alignment=Qt.AlignmentFlag.AlignCenter)
        column.addWidget(self.message)
        column.addStretch()
        self.addWidget(content)
        self.addWidget(empty)

    def say(self, message: str | None) -> None:
        """Show this in place of the content; with None, show the content."""
        self.message.setText(message or "")
        self.setCurrentIndex(1 if message else 0)

    def hasHeightForWidth(self) -> bool:
        return False


def save_path(parent: QWidget, title: str, name: str, kinds: str) -> Path | None:
    """Ask where to write. `kinds` is like "PNG image (*.png);;SVG drawing (*.svg)"."""
    dialog = _file_dialog(parent, title, kinds)
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.selectFile(re.sub(r'[\\/:*?"<>|]', "_", name))

    def follow(kind: str) -> None:
        dialog.setDefaultSuffix("".join(re.findall(r"\*\.(\w+)", kind)[:1]))

    follow(kinds)
    dialog.filterSelected.connect(follow)
    return next(iter(_chosen(dialog)), None)


def open_paths(parent: QWidget, title: str, kinds: str, several: bool = False) -> list[Path]:
    dialog = _file_dialog(parent, title, kinds)
    modes = QFileDialog.FileMode
    dialog.setFileMode(modes.ExistingFiles if several else modes.ExistingFile)
    return _chosen(dialog)


def folder_path(parent: QWidget, title: str) -> Path | None:
    dialog = _file_dialog(parent, title, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    return next(iter(_chosen(dialog)), None)


def _file_dialog(parent: QWidget, title: str, kinds: str) -> QFileDialog:
    return QFileDialog(parent, title, str(QSettings().value("folder", str(Path.home()))), kinds)


def _chosen(dialog: QFileDialog) -> list[Path]:
    paths = [Path(name) for name in dialog.selectedFiles()] if dialog.exec() else []
    dialog.deleteLater()
    if paths:
        QSettings().setValue("folder", str(paths[0].parent))
    return paths
