"""Hong and Deutsch's fairness plots."""

import numpy as np

from faciesqc.checks.intervals import fairness_band
from faciesqc.checks.scores import BIN_EDGES, Fairness
from faciesqc.report.charts import WIDTH
from faciesqc.report.drawing import (
    ACCENT,
    INK,
    MUTED,
    RULE,
    Box,
    Drawing,
    rectangles,
    through,
    tint,
)
from faciesqc.report.tables import names_of
from faciesqc.study.assessment import Assessment

_ACROSS, _PANELS, _PANEL_HEIGHT = 4, 16, 146


def pooled_fairness_chart(assessment: Assessment, width: float, height: float) -> Drawing:
    drawing = Drawing("Fairness of all facies", width, height)
    plot = Box(36, 5, width - 47, height - 29)
    _reliability(drawing, plot, assessment, None)
    _percent_axes(drawing, plot, plot.bottom)
    drawing.text(plot.centre, height - 5, "Predicted probability", 6.5, MUTED, "middle")
    drawing.text(5, plot.middle, "Actual fraction", 6.5, MUTED, "middle", angle=90)
    return drawing


def fairness_charts(assessment: Assessment) -> list[Drawing]:
    """A panel for all facies pooled, then one for each, with as many on a figure as fit a page."""
    panels: list[int | None] = [None, *range(len(assessment.legend))]
    drawings: list[Drawing] = []
    for first in range(0, len(panels), _PANELS):
        shown = panels[first : first + _PANELS]
        title = f"Fairness {len(drawings) + 1}" if first else "Fairness"
        drawing = Drawing(title, WIDTH, _PANEL_HEIGHT * np.ceil(len(shown) / _ACROSS) + 8)
        for place, facies in enumerate(shown):
            row, column = divmod(place, _ACROSS)
            plot = Box(34 + column * 120, 24 + row * _PANEL_HEIGHT, 90, 84)
            _panel(drawing, plot, assessment, facies)
            if not column:
                drawing.text(4, plot.middle, "Actual fraction", 6.5, MUTED, "middle", angle=90)
            if place + _ACROSS >= len(shown):
                label = "Predicted probability"
                drawing.text(plot.centre, plot.bottom + 38, label, 6.5, MUTED, "middle")
        drawings.append(drawing)
    return drawings


def _panel(drawing: Drawing, plot: Box, assessment: Assessment, k: int | None) -> None:
    fairness = assessment.checks.fairness
    bins = fairness.of(k)
    name = "All facies" if k is None else names_of(assessment.legend)[k]
    error = fairness.errors.sum() if k is None else fairness.errors[k]
    drawing.text(plot.left, plot.top - 16, name, 7, bold=True, room=plot.width + 10)
    drawing.text(
        plot.left, plot.top - 7, f"{bins.hits.sum():,} cored · error {error:.3f}", 6, MUTED
    )
    _reliability(drawing, plot, assessment, k)
    below = Box(plot.left, plot.bottom + 4, plot.width, 19)
    _histograms(drawing, below, bins, _colour(assessment, k))
    _percent_axes(drawing, plot, below.bottom)


def _colour(assessment: Assessment, facies: int | None) -> str:
    return ACCENT if facies is None else assessment.legend[facies].colour


def _reliability(drawing: Drawing, plot: Box, assessment: Assessment, facies: int | None) -> None:
    bins, colour = assessment.checks.fairness.of(facies), _colour(assessment, facies)
    x, y = plot.left + plot.width * bins.predicted, plot.bottom - plot.height * bins.actual
    low, high = (plot.bottom - plot.height * end for end in fairness_band(assessment.tally, facies))
    banded = np.isfinite(low)
    drawing.lines(x[banded], low[banded], x[banded], high[banded], tint(colour, 0.4), 4)
    drawing.rect(plot, stroke=RULE)
    drawing.lines(plot.left, plot.bottom, plot.right, plot.top, MUTED, dashed=True)
    drawing.path(through(x, y), "", INK, 0.7)
    radii = 1 + 1.8 * np.log1p(bins.counts) / np.log1p(max(bins.counts.max(), 1))
    for k in np.flatnonzero(~bins.empty):
        drawing.dot(x[k], y[k], radii[k], colour)
    crosses = plot.left + plot.width * (BIN_EDGES[:-1] + BIN_EDGES[1] / 2)[bins.empty]
    for slant in (-1.3, 1.3):
        middle = plot.bottom - 4
        drawing.lines(crosses - 1.3, middle - slant, crosses + 1.3, middle + slant, MUTED)


def _histograms(drawing: Drawing, box: Box, bins: Fairness, colour: str) -> None:
    """Where the core is the facies and where it is not, each scaled to its own highest bar."""
    left, half = box.left + box.width * BIN_EDGES[:-1], box.width * BIN_EDGES[1] / 2
    for counts, x, fill in ((bins.misses, left + 0.6, RULE), (bins.hits, left + half, colour)):
        top = box.bottom - box.height * counts / max(counts.max(), 1)
        drawing.path(rectangles(x, top, x + half - 0.6, box.bottom), fill)
    drawing.lines(box.left, box.bottom, box.right, box.bottom, RULE)


def _percent_axes(drawing: Drawing, plot: Box, bottom: float) -> None:
    for tick in (0, 0.5, 1):
        label = f"{tick:.0%}"
        drawing.text(plot.left + tick * plot.width, bottom + 6, label, 5.5, MUTED, "middle")
        drawing.text(plot.left - 4, plot.bottom - tick * plot.height, label, 5.5, MUTED, "end")
