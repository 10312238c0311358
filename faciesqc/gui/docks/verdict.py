"""The verdict: the three checks in the paper's order, and the blind scores behind them."""

import math

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLabel, QVBoxLayout, QWidget

from faciesqc.checks.intervals import LEVEL
from faciesqc.checks.verdict import Judgement, Verdict
from faciesqc.gui import theme
from faciesqc.gui.docks.table import copy_table
from faciesqc.gui.docks.view import DocumentView
from faciesqc.gui.document import Document
from faciesqc.gui.widgets import GRADE_ICONS, Paragraph, action, label, row_of, tip
from faciesqc.report.tables import SCORES, scores_table, verdict_table

_QUESTIONS = {
    "Proportions": "Does each facies get the share of the section that it should?",
    "Closeness": "Is the true facies given a high probability?",
    "Fairness": "Is a facies that is given 70% there 70% of the time?",
}
_STACKED_BELOW = 560  # pixels of width


class _Score(QWidget):
    """A score's name, its value and its interval, on one line."""

    def __init__(self, key: str, name: str) -> None:
        super().__init__()
        self._key = key
        self.value, self.interval = label(bold=True), label(muted=True, scale=0.9)
        self.setLayout(row_of(label(name, muted=True, scale=0.9), self.value, self.interval))
        self.setContentsMargins(8, 0, 0, 0)

    def present(self, verdict: Verdict, testing: str) -> None:
        column = SCORES[self._key]
        value = getattr(verdict.checks.scores, self._key)
        low, high = getattr(verdict.intervals, self._key)
        self.value.setText(column.text(value if math.isfinite(value) else None))
        self.interval.setText(f"({low:.2f}–{high:.2f})" if math.isfinite(low) else "")
        self.setToolTip(
            tip(
                f"{column.name}: {column.tip}\nOver {verdict.checks.scores.samples:,} cored "
                f"samples. {testing} In brackets, the "
                f"{LEVEL:.0%} interval from resampling {verdict.intervals.resampled}."
            )
        )


class _Check(QWidget):
    def __init__(self, score: _Score | None) -> None:
        super().__init__()
        self.icon, self.title, self.sentence = QLabel(), label(bold=True), Paragraph(3, "text")
        column = QVBoxLayout(self)
        column.setSpacing(0)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row_of(self.icon, self.title, score, None))
        column.addWidget(self.sentence, 1)

    def present(self, judgement: Judgement) -> None:
        name, role = GRADE_ICONS[judgement.grade]
        self.icon.setPixmap(theme.icon(name, role).pixmap(14, 14))
        self.title.setText(f"{judgement.check}: {judgement.grade}")
        self.title.setToolTip(tip(_QUESTIONS[judgement.check]))
        self.sentence.say(judgement.sentence)


class VerdictView(DocumentView):
    promise = "the verdict: how far the prediction can be trusted in a well without core"

    def __init__(self, document: Document) -> None:
        super().__init__(document, "gavel")
        names = {"accuracy": "Blind accuracy", "closeness": "", "fairness_error": "error"}
        self.scores = {key: _Score(key, names.get(key, SCORES[key].name)) for key in SCORES}
        self.headline = Paragraph(1, "text", bold=True)
        scores = self.scores
        bar = self.add_bar(self.headline, self.marks, scores["accuracy"])
        bar.setStretch(0, 1)
        self._optional = [scores["bed_ratio"], scores["log_loss"]]
        for score in self._optional:
            bar.addWidget(score)
        self.checks = [_Check(s) for s in (None, scores["closeness"], scores["fairness_error"])]
        self._row = row_of(*self.checks, spacing=14)
        self.body.addLayout(self._row, 1)
        self.body.setContentsMargins(8, 2, 8, 0)
        self.body.setSpacing(4)
        self.addAction(action(self, "Copy Verdict", self._copy_verdict, "content-copy"))
        self.addAction(action(self, "Copy Scores", self._copy_scores, "table"))
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def minimumSizeHint(self) -> QSize:
        return QSize(320, 4 * self.fontMetrics().height())

    def refresh(self) -> None:
        verdict = self.results.verdict
        self.headline.say(verdict.headline, GRADE_ICONS[verdict.grade][1])
        for score in self.scores.values():
            score.present(verdict, self.results.model.training.folds.description)
        for check, judgement in zip(self.checks, verdict.judgements, strict=True):
            check.present(judgement)
            # In coarse steps, so that the columns hold still while the numbers change.
            self._row.setStretchFactor(check, max(len(judgement.sentence) // 30, 2) + 1)
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()

    def _fit(self) -> None:
        """The lesser scores give way to the headline, and a narrow view stacks the checks."""
        room = self.width() - self.headline.fontMetrics().horizontalAdvance(self.headline.text)
        room -= self.scores["accuracy"].sizeHint().width() + 28
        room -= 0 if self.marks.isHidden() else self.marks.sizeHint().width()
        for score in self._optional:
            room -= score.sizeHint().width() + 4
            score.setVisible(room >= 0)
        stacked = self.width() < max(_STACKED_BELOW, 2 * self.height())
        ways = QBoxLayout.Direction
        self._row.setDirection(ways.TopToBottom if stacked else ways.LeftToRight)

    def _copy_verdict(self) -> None:
        if results := self.document.results:
            copy_table(verdict_table(results.verdict))

    def _copy_scores(self) -> None:
        if results := self.document.results:
            copy_table(scores_table(results.after, results.before))
