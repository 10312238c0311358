"""What a newcomer is shown: the start page, and a line that says what training lacks."""

from functools import partial
from importlib.resources import files
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QShowEvent
from PySide6.QtWidgets import (
    QFrame,
    QHBoxLayout,
    QLabel,
    QPushButton,
    QToolButton,
    QVBoxLayout,
    QWidget,
)

from faciesqc.gui import places, theme
from faciesqc.gui.document import Document
from faciesqc.gui.exporting import Exporting
from faciesqc.gui.opening import Opening
from faciesqc.gui.widgets import button, icon_label, label, menu_text, tip

_CHOICES_WIDTH = 430


class StartPage(QWidget):
    def __init__(self, opening: Opening, exporting: Exporting) -> None:
        super().__init__()
        self._opening = opening
        logo = QLabel()
        logo.setPixmap(QIcon(str(files("faciesqc.resources") / "icon.svg")).pixmap(60, 60))
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(label("faciesqc", bold=True, scale=2.4))
        words.addWidget(
            label("Predict facies from well logs, and learn how far to trust them.", muted=True)
        )
        heading = QHBoxLayout()
        heading.setSpacing(16)
        heading.addWidget(logo)
        heading.addLayout(words, 1)

        choices = QVBoxLayout()
        choices.setSpacing(8)
        self.cards = {}
        for icon, title, detail, run in (
            (
                "folder-open-outline",
                "Open a folder",
                "All its logs, with any core picks, tops and legend",
                opening.choose_folder,
            ),
            (
                "file-document-outline",
                "Open files",
                "LAS, DLIS, CSV or Excel files, or a saved project",
                opening.choose_files,
            ),
            (
                "play-circle-outline",
                "Try the demo",
                "A synthetic field, trained and checked in a moment",
                opening.open_demo,
            ),
            (
                "clipboard-check-outline",
                "Check another tool",
                "A table of its probabilities beside the core facies",
                exporting.check,
            ),
        ):
            self.cards[title] = card = _card(icon, title, detail)
            card.clicked.connect(lambda _=False, run=run: run())
            choices.addWidget(card)
        choices.addWidget(label("Or drop files and folders anywhere in this window.", muted=True))
        choices.addStretch()

        self.recent = QFrame()
        self.recent.setObjectName("card")
        self.recent.setMinimumWidth(270)
        self.recent.setMaximumWidth(270)
        self._recent = QVBoxLayout(self.recent)
        self._recent.setSpacing(2)
        self._recent.setContentsMargins(14, 12, 14, 12)
        body = QHBoxLayout()
        body.setSpacing(16)
        body.addLayout(choices)
        body.addWidget(self.recent)

        middle = QVBoxLayout()
        middle.setSpacing(28)
        middle.addStretch(2)
        middle.addLayout(heading)
        middle.addLayout(body)
        middle.addStretch(3)
        row = QHBoxLayout(self)
        row.addStretch()
        row.addLayout(middle)
        row.addStretch()

    def showEvent(self, event: QShowEvent) -> None:
        while item := self._recent.takeAt(0):
            if widget := item.widget():
                widget.deleteLater()
        self._recent.addWidget(label("Recent projects", bold=True))
        self._recent.addSpacing(6)
        for path in places.recent_projects():
            name = self.fontMetrics().elidedText(path.stem, Qt.TextElideMode.ElideMiddle, 200)
            link = QToolButton()
            link.setText(menu_text(name))
            link.setToolTip(tip(str(path)))
            link.setIcon(theme.icon("history"))
            link.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
            link.clicked.connect(partial(self._reopen, path))
            self._recent.addWidget(link)
        if not places.recent_projects():
            self._recent.addWidget(label("Projects that you save are listed here.", muted=True))
        self._recent.addStretch()

    def _reopen(self, path: Path, *_: object) -> None:
        self._opening.open([path])


def _card(icon: str, title: str, detail: str) -> QPushButton:
    card = QPushButton()
    card.setObjectName("card")
    card.setAccessibleName(title)
    card.setMinimumWidth(_CHOICES_WIDTH)
    card.setCursor(Qt.CursorShape.PointingHandCursor)
    picture = icon_label(icon, "accent", 30)
    words = QVBoxLayout()
    words.setSpacing(1)
    words.addWidget(label(title, bold=True, scale=1.15))
    words.addWidget(label(detail, muted=True))
    row = QHBoxLayout(card)
    row.setSpacing(14)
    row.setContentsMargins(16, 12, 16, 12)
    row.addWidget(picture)
    row.addLayout(words, 1)
    card.setFixedHeight(row.sizeHint().height() + 4)
    return card


class Banner(QFrame):
    """Says why there is nothing to train on."""

    def __init__(self, document: Document, opening: Opening) -> None:
        super().__init__()
        self.setObjectName("banner")
        self._document = document
        self.picks = button("Add Core Picks…", lambda: opening.choose_more("picks"), primary=True)
        self.curve = button("Choose the Facies Curve…", opening.choose_facies_curve)
        row = QHBoxLayout(self)
        row.setContentsMargins(10, 4, 6, 4)
        self.reason = label(wrap=True)
        row.addWidget(self.reason, 1)
        row.addWidget(self.picks)
        row.addWidget(self.curve)
        document.study_changed.connect(self._follow)

    def _follow(self) -> None:
        study = self._document.study
        reason = self._document.obstacle
        self.setVisible(reason is not None)
        self.reason.setText(reason or "")
        for offer in (self.picks, self.curve):
            offer.setVisible(bool(reason) and not any(study.prepared.core.values()))
