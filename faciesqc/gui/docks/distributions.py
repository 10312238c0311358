"""Each curve's kernel density by facies, and one curve's histogram in every well."""

import math

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import Qt

from faciesqc.base.arrays import Floats
from faciesqc.classify.bayes import KernelBayes
from faciesqc.gui import theme
from faciesqc.gui.docks.pictures import KeyedPlot, PictureView, ink, reading
from faciesqc.gui.docks.plot import translucent
from faciesqc.gui.docks.view import Choice
from faciesqc.gui.document import Document
from faciesqc.gui.widgets import tool_button
from faciesqc.study.pictures import Axis, Histograms, facies_densities
from faciesqc.study.prepare import Prepared
from faciesqc.wells.legend import Legend

BY_FACIES, CORED, WHOLE = "By facies", "By well, over the core", "By well, all depths"
ALL = "All inputs"
MOST_PANELS = 12
_NODES = 200

Densities = list[tuple[Axis, Floats, dict[int, Floats]]]


class DistributionsPlot(KeyedPlot):
    def __init__(self) -> None:
        super().__init__("Distributions")
        self.densities: Densities = []
        self.histograms: Histograms | None = None
        self._legend: Legend = ()

    def present_densities(self, densities: Densities, legend: Legend) -> None:
        self.clear_panels()
        self.densities, self.histograms, self._legend = densities, None, legend
        columns = 1 if len(densities) < 3 else 2 if len(densities) < 9 else 3
        for place, (axis, at, curves) in enumerate(densities):
            panel = self.panel(*divmod(place, columns))
            panel.hideAxis("left")
            self.dress_axis(panel, "bottom", axis, at)
            # The title must lie nearer to its own axis than to the panel below.
            panel.getAxis("bottom").setHeight(2 * self.fontMetrics().height())
            panel.layout.setContentsMargins(8, 0, 8, 12)
            peaks = [curve.max() for curve in curves.values()] or [1.0]
            # One narrow facies would flatten all the others.
            panel.setYRange(0, 1.05 * min(max(peaks), 2 * np.median(peaks)), padding=0)
            for k, curve in curves.items():
                colour, seen = legend[k].colour, np.flatnonzero(curve >= curve.max() / 200)
                # Flat tails only blur the axis, and a wide pen is slow to draw with.
                body = slice(seen.min(initial=len(at)), seen.max(initial=0) + 1)
                pen = pg.mkPen(ink(colour), width=1.6 if len(curves) <= 12 else 1)
                line = pg.PlotCurveItem(at[body], curve[body], pen=pen, antialias=True)
                if len(curves) <= 6:
                    line.setFillLevel(0)
                    line.setBrush(translucent(colour, 0.14))
                panel.addItem(line)
        self.add_key(legend, columns, math.ceil(len(densities) / columns))

    def present_histograms(self, histograms: Histograms, lit: str | None) -> None:
        """A row for each well, each as high as its own fullest bin."""
        self.clear_panels()
        self.densities, self.histograms = [], histograms
        colours, panel, edges = theme.colours(), self.panel(), histograms.edges
        self.dress_axis(panel, "bottom", histograms.axis, edges)
        names, rows = histograms.wells, np.arange(len(histograms.wells))
        panel.invertY(True)
        panel.setYRange(-0.6, len(names) - 0.45, padding=0)
        short = (self.fontMetrics().elidedText(n, Qt.TextElideMode.ElideMiddle, 130) for n in names)
        panel.getAxis("left").setTicks([[*enumerate(short)][:: 1 + len(names) // 30]])
        heights = 0.88 * histograms.shares / histograms.shares.max(axis=1, initial=1e-9)[:, None]
        is_lit = np.array([name == lit for name in names], bool)
        for chosen, colour in (
            (~is_lit, translucent(colours.muted, 0.5)),
            (is_lit, colours.accent),
        ):
            well, bins = np.nonzero(heights * chosen[:, None])
            if len(well):
                ends = {"y0": well + 0.45 - heights[well, bins], "y1": well + 0.45}
                panel.addItem(
                    pg.BarGraphItem(
                        x0=edges[bins], x1=edges[bins + 1], **ends, pen=pg.mkPen(None), brush=colour
                    )
                )
        if names:
            dashed = pg.mkPen(colours.text, style=Qt.PenStyle.DashLine)
            panel.addItem(pg.InfiniteLine(np.median(histograms.medians), pen=dashed))
            marks = histograms.medians.repeat(2), np.add.outer(rows, [-0.1, 0.45]).ravel()
            panel.addItem(
                pg.PlotCurveItem(*marks, connect="pairs", pen=pg.mkPen(colours.text, width=2))
            )

    def explain(self, panel: pg.PlotItem, x: float, y: float) -> str:
        if self.histograms:
            axis, well = self.histograms.axis, round(y)
            if not 0 <= well < len(self.histograms.wells):
                return ""
            median = reading(axis, self.histograms.medians[well])
            return f"{self.histograms.wells[well]}\nMedian: {median}"
        axis, at, curves = self.densities[self.panels.index(panel)]
        heights = {k: np.interp(x, at, curve) for k, curve in curves.items()}
        shares = sorted(((h / sum(heights.values()), k) for k, h in heights.items()), reverse=True)
        lines = [f"{self._legend[k].name}: {share:.0%}" for share, k in shares if share >= 0.05]
        return "\n".join([f"At {reading(axis, x)}, with equal priors", *lines])


class DistributionsView(PictureView):
    def __init__(self, document: Document) -> None:
        super().__init__(document, "chart-bell-curve")
        self.kind = Choice("How the readings are grouped", letters=12)
        self.curve = Choice("The curve that is shown", letters=8)
        self.plot = DistributionsPlot()
        self._drawn: object = None
        save = tool_button("image-outline", "Save the plot as an image", self.plot.save)
        self.add_bar(self.kind, self.curve, None, save)
        self.body.addWidget(self.plot, 1)
        self.body.addWidget(self.note)
        self.follow(self.kind.activated, self.curve.activated, document.well_changed)

    def refresh(self) -> None:
        prepared = self.document.study.prepared
        inputs = prepared.samples.curves
        self.kind.offer([BY_FACIES, CORED, WHOLE] if prepared.measured.taught.any() else [WHOLE])
        by_facies = self.kind.currentText() == BY_FACIES
        self.curve.offer([ALL] * (by_facies and bool(inputs)) + self.curves())
        name = self.curve.currentText()
        if by_facies:
            names = inputs[:MOST_PANELS] if name == ALL else (name,)
            made = self.made(_densities, prepared, names, self.classifier("bayes"))
        else:
            made = self.made(Histograms.of, prepared, name, self.kind.currentText() == CORED)
        key = self.facies() if by_facies else self.document.well
        if made is None or (drawn := (id(made), key, theme.colours())) == self._drawn:
            return
        self._drawn = drawn
        if by_facies:
            self.plot.present_densities(made, self.facies())
            note = (
                "The kernel densities that naive Bayes multiplies. Where they overlap, the curve "
                "cannot tell those facies apart."
            )
            if name == ALL and len(inputs) > MOST_PANELS:
                note += f" These are the first {MOST_PANELS} of {len(inputs)} inputs."
        else:
            self.plot.present_histograms(made, self.document.well)
            note = (
                "Bars mark each well's median, and the dashed line the usual one. A well "
                "that stands apart in the same rock needs normalising."
                if made.wells
                else f"No well has readings of {name} there."
            )
        self.note.setText(note)


def _densities(prepared: Prepared, names: tuple[str, ...], bayes: KernelBayes) -> Densities:
    samples = prepared.measured
    densities: Densities = []
    for axis in (Axis.of(prepared, name) for name in names):
        at = np.linspace(*axis.span(samples.taught, samples.core), _NODES)
        densities.append((axis, at, facies_densities(samples, axis, at, bayes)))
    return densities
