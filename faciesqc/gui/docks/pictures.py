"""What the crossplot and the distributions share: numbers made on a thread, a key, curve axes."""

import math
from collections.abc import Callable, Iterable
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, qGray

from faciesqc.classify.registry import AnyClassifier
from faciesqc.gui import theme
from faciesqc.gui.docks.plot import Drawing, Placing, Plot
from faciesqc.gui.docks.view import DocumentView
from faciesqc.gui.document import Document
from faciesqc.gui.jobs import Job
from faciesqc.gui.widgets import label
from faciesqc.study.curve_choice import available_curves
from faciesqc.study.pictures import Axis
from faciesqc.wells.families import family_of
from faciesqc.wells.legend import Legend, entries_for

_KEY_WIDTH = 135


class PictureView(DocumentView):
    """Needs no trained model. Its numbers are redone only when what they depend on changes."""

    def __init__(self, document: Document, icon: str) -> None:
        super().__init__(document, icon)
        self.note = label(muted=True, wrap=True, scale=0.9)
        self._lane = document.new_lane()
        self._asked: object = None
        self._made: tuple[object, Any] = (None, None)

    def lacking(self) -> str | None:
        if self.document.study.field.wells:
            return None if self.curves() else "No curve has numbers to plot."
        return super().lacking()

    def curves(self) -> list[str]:
        """The inputs, then the other curves."""
        prepared = self.document.study.prepared
        inputs, aliases = prepared.samples.curves, prepared.inputs.aliases
        taken = {family_of(name, aliases) for name in inputs} - {None}
        others = available_curves(prepared.field, aliases)
        return [
            *inputs,
            *(n for n in others if n not in inputs and family_of(n, aliases) not in taken),
        ]

    def facies(self) -> Legend:
        study = self.document.study
        return entries_for(study.prepared.measured.facies, study.legend)

    def classifier(self, kind: str) -> AnyClassifier:
        return self.document.study.recipe.classifier_of(kind)

    def made(self, work: Callable[..., Any], *arguments: object) -> Any:
        """`work(*arguments)`; or None while a thread makes it, after which the view refreshes."""
        key = (work, *arguments)

        def done(result: object) -> None:
            self._made = key, result
            self.invalidate()

        if key == self._made[0]:
            return self._made[1]
        if key != self._asked or not self._lane.busy:
            self._asked = key
            self._lane.supersede(Job("Plot", lambda: work(*arguments), done))
        return None


class KeyedPlot(Plot):
    """Its key is a part of the plot, and so of the saved image."""

    def add_key(self, legend: Legend, column: int, rows: int = 1) -> None:
        def draw(painter: QPainter, box: QRectF, _: Placing) -> None:
            metrics = painter.fontMetrics()
            height = min(metrics.height() + 3, box.height() / len(legend))
            for k, entry in enumerate(legend):
                line = QRectF(box.x() + 21, box.y() + k * height, box.width() - 21, height)
                painter.fillRect(
                    QRectF(box.x() + 6, line.center().y() - 5, 10, 10), QColor(entry.colour)
                )
                painter.setPen(QColor(theme.colours().text))
                name = metrics.elidedText(
                    entry.name, Qt.TextElideMode.ElideMiddle, int(line.width())
                )
                painter.drawText(line, Qt.AlignmentFlag.AlignVCenter, name)

        if legend:
            key = self.ci.addViewBox(0, column, rows, enableMouse=False, enableMenu=False)
            widest = max(self.fontMetrics().horizontalAdvance(entry.name) for entry in legend)
            key.setFixedWidth(min(widest + 24, _KEY_WIDTH))
            key.addItem(Drawing(draw), ignoreBounds=True)

    def dress_axis(self, panel: pg.PlotItem, side: str, axis: Axis, span: Iterable[float]) -> None:
        """Title and range. A curve in log10 is labelled in its own unit."""
        low, *_, high = span
        self.title_axis(panel, side, axis.title)
        (panel.setXRange if side == "bottom" else panel.setYRange)(low, high, padding=0)
        if axis.logarithmic and high - low > 0.7:
            leads = (1, 2, 5) if high - low < 2.2 else (1,)
            powers = range(math.floor(low), math.ceil(high))
            readings = [lead * 10.0**power for power in powers for lead in leads]
            panel.getAxis(side).setTicks([[(math.log10(r), f"{r:g}") for r in readings]])
        elif axis.logarithmic:
            places = [low + (high - low) * share for share in (0.1, 0.5, 0.9)]
            panel.getAxis(side).setTicks([[(place, f"{10**place:.3g}") for place in places]])


def reading(axis: Axis, value: float) -> str:
    return f"{axis.name} {10**value if axis.logarithmic else value:.4g} {axis.unit}".strip()


def ink(colour: str) -> QColor:
    """A facies' colour for a thin line, which pale yellow on white or coal on black would lose."""
    made = QColor(colour)
    grey = qGray(made.rgb())
    if theme.colours().dark:
        return made.lighter(170) if grey < 70 else made
    return made.darker(125) if grey > 190 else made
