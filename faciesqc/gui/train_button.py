"""The Train button, which also says whether training is due, under way or done."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QPushButton

from faciesqc.gui import theme
from faciesqc.gui.document import Document


class TrainButton(QPushButton):
    def __init__(self, document: Document) -> None:
        super().__init__(theme.icon("play", "on_accent"), "Train")
        self._document = document
        self.setProperty("primary", True)
        # Even on macOS: only as the focus leaves it is a number that was just typed taken.
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setToolTip("Train, test on blind wells, and predict every well (F5)")
        self.setMinimumWidth(self.fontMetrics().horizontalAdvance("Train Again") + 48)
        self.clicked.connect(lambda: document.train())
        document.study_changed.connect(self._follow)
        document.training.busy_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        study = self._document.study
        done = "Train Again" if study.outdated else "Trained" if study.model else "Train"
        self.setText("Training…" if self._document.training.busy else done)
        self.setEnabled(study.model is None or study.outdated)
