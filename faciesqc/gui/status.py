"""The status bar: what the study holds, what is running, and Cancel."""

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QProgressBar, QStatusBar, QToolButton

from faciesqc.gui import theme
from faciesqc.gui.document import Document
from faciesqc.gui.widgets import button, label

_MESSAGE_MS = 12_000


class StatusBar(QStatusBar):
    def __init__(self, document: Document) -> None:
        super().__init__(sizeGripEnabled=False)
        self._document = document
        self.contents, self.doing = label(muted=True), label()
        self.contents.setIndent(6)
        self.bar = QProgressBar(textVisible=False)
        self.bar.setMaximumWidth(160)
        self.cancel = button("Cancel", self._cancel)
        self.cancel.setStyleSheet("padding: 1px 10px")
        self.warnings = QToolButton()
        self.warnings.setIcon(theme.icon("alert", "fair"))
        self.warnings.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        self.warnings.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.warnings.setToolTip("Show the findings of the audit")
        self.addWidget(self.contents)
        for widget in (self.doing, self.bar, self.cancel, self.warnings):
            self.addPermanentWidget(widget)
            widget.hide()
        self.setFixedHeight(self.cancel.sizeHint().height() + 6)
        # Polled, so that a job over in a blink is never shown, and a talkative one costs nothing.
        self._polling = QTimer(self, interval=120)
        self._polling.timeout.connect(self._show_progress)
        document.busy_changed.connect(self._wake)
        document.study_changed.connect(self._count)
        document.checked.connect(self._count_warnings)
        document.announced.connect(self._announce)

    def _announce(self, text: str) -> None:
        self.showMessage(text, _MESSAGE_MS)

    def _cancel(self) -> None:
        self._document.cancel()
        self._announce("Cancelled.")

    def _wake(self) -> None:
        if not self._polling.isActive():
            self._polling.start()

    def _show_progress(self) -> None:
        lane = next((lane for lane in self._document.cancellable if lane.busy), None)
        for widget in (self.doing, self.bar, self.cancel):
            widget.setVisible(lane is not None)
        if lane is None:
            self._polling.stop()
            return
        doing, fraction = lane.progress
        self.doing.setText(f"{doing[:70]}…")
        self.bar.setMaximum(1000 if fraction else 0)
        self.bar.setValue(round(1000 * fraction))

    def _count_warnings(self) -> None:
        count = sum(finding.level == "warning" for finding in self._document.findings)
        self.warnings.setText(f"{count} warning{'' if count == 1 else 's'}")
        self.warnings.setVisible(count > 0)

    def _count(self) -> None:
        samples = self._document.study.prepared.samples
        counts = (
            (len(samples.wells), "well", "wells"),
            (len(samples), "sample", "samples"),
            (int(samples.scored.sum()), "with core", "with core"),
            (len(samples.curves), "input", "inputs"),
            (len(samples.facies), "facies", "facies"),
        )
        text = "  ·  ".join(f"{n:,} {one if n == 1 else many}" for n, one, many in counts)
        self.contents.setText(text if samples.wells else "")
