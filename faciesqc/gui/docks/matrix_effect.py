"""What the smoothing, or an edit of the matrix, does to the blind scores."""

from dataclasses import replace

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from faciesqc.checks.scores import Checks
from faciesqc.gui import theme
from faciesqc.gui.docks.later import Later
from faciesqc.gui.document import Document
from faciesqc.gui.widgets import scaled, tip
from faciesqc.report.tables import SCORES
from faciesqc.sequence import edits
from faciesqc.study.results import Results

_BETTER = {"accuracy": 1, "closeness": 1, "fairness_error": -1}


class Effect(QWidget):
    """The change is from the core's own matrix once that is edited, and else from no smoothing."""

    def __init__(self, document: Document) -> None:
        super().__init__()
        self.against = ""
        self.figures: list[tuple[str, str, str, str]] = []  # name, value, change and its colour
        self.unedited: Later[Checks] = Later(document, "Check")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setFont(scaled(self.font(), 0.9))

    def sizeHint(self) -> QSize:
        return QSize(300, 2 * self.fontMetrics().height() + 2)

    def present(self, results: Results) -> None:
        now = results.after.checks
        edited = results.smoothing.hand_edited
        unedited = self._with_core_matrix(results)
        then = unedited if edited else results.before.checks
        self.against = "core matrix" if edited else "no smoothing"
        self.figures = []
        for key, sign in _BETTER.items():
            value = getattr(now.scores, key)
            change = round(value - getattr(then.scores, key), 3) if then else None
            self._add(SCORES[key].name, value, change, ".3f", sign * (change or 0))
        beds, before = now.beds, (then or now).beds.called
        nearer = abs(before - beds.core) - abs(beds.called - beds.core)
        change = beds.called - before if then else None
        self._add(f"Beds (core {beds.core:,})", beds.called, change, ",d", nearer)
        what = "with the matrix as the core gives it" if edited else "before smoothing"
        meanings = "\n".join(f"{SCORES[key].name}: {SCORES[key].tip}" for key in _BETTER)
        meanings += "\nBeds: each gap in the core starts one too, which the bed ratio leaves out."
        self.setToolTip(tip(f"The blind scores, and their change from those {what}.\n{meanings}"))
        self.update()

    def _add(self, name: str, value: float, change: float | None, style: str, gain: float) -> None:
        text = "…" if change is None else f"{change:+{style}}" if change else "±0"
        role = "good" if gain > 0 else "poor" if gain < 0 else "muted"
        self.figures.append((name, format(value, style), text, role))

    def _with_core_matrix(self, results: Results) -> Checks | None:
        """Kept from before the edit or, as in a project saved with edits, scored on a thread."""
        smoothing = edits.reset(results.smoothing)
        key = results.model, smoothing
        if not results.smoothing.hand_edited:
            self.unedited.keep(key, results.after.checks)
        return self.unedited.get(key, lambda: replace(results, smoothing=smoothing).after.checks)

    def paintEvent(self, event: QPaintEvent) -> None:
        colours, metrics, left = theme.colours(), self.fontMetrics(), Qt.AlignmentFlag.AlignLeft
        above, below = f"vs {self.against}".rsplit(maxsplit=1)
        columns = [*self.figures, (above, "", below, "muted")]
        width, line = metrics.horizontalAdvance, metrics.height()
        needs = [max(width(name), width(f"{value} {change}")) for name, value, change, _ in columns]
        if sum(needs) + 6 * len(needs) > self.width():
            del columns[-1], needs[-1]
        gap, x = min((self.width() - sum(needs)) // max(len(needs) - 1, 1), 3 * line), 0
        with QPainter(self) as painter:
            for (name, value, change, role), need in zip(columns, needs, strict=True):
                shift = width(f"{value} ") if value else 0
                for text, ink, box in (
                    (name, "muted", QRect(x, 0, need + 2, line)),
                    (value, "text", QRect(x, line + 1, need + 2, line)),
                    (change, role, QRect(x + shift, line + 1, need + 2, line)),
                ):
                    painter.setPen(getattr(colours, ink))
                    painter.drawText(box, left, text)
                x += need + max(gap, 2)
