"""Proportions, closeness and the tables of facies by facies, as figures."""

from collections.abc import Collection, Sequence

import numpy as np

from faciesqc.base.arrays import Floats
from faciesqc.checks.tally import ratio
from faciesqc.report.drawing import ACCENT, ALERT, GRID, INK, MUTED, RULE, WHITE, Box, Drawing, tint
from faciesqc.report.lettering import text_width
from faciesqc.report.table import Table
from faciesqc.report.tables import confusion_table, names_of
from faciesqc.study.assessment import Assessment
from faciesqc.wells.legend import Legend

WIDTH = 495.0  # of the text on a page
_SLANT = 50  # degrees, of column names that do not fit upright


def proportions_chart(assessment: Assessment, width: float = WIDTH, row: float = 12) -> Drawing:
    shares = assessment.checks.proportions
    drawing = _bars("Proportions", assessment.legend, shares.predicted, shares.target, width, row)
    _bar_key(drawing, "Predicted", "Core" if assessment.target.source == "core" else "Target")
    return drawing


def closeness_chart(assessment: Assessment) -> Drawing:
    found = assessment.checks.closeness
    drawing = _bars("Closeness", assessment.legend, found.per_facies, found.baselines, WIDTH, 12)
    _bar_key(drawing, "Probability given to the true facies", "With no skill")
    return drawing


def _bars(
    title: str, legend: Legend, bars: Floats, marks: Floats, width: float, row: float
) -> Drawing:
    """A bar for each facies, and across it a mark for what it is compared with."""
    names, size = names_of(legend), min(7, 0.8 * row)
    margin = _label_room(names, size, 0.38 * width)
    plot = Box(margin + 6, 14, width - margin - 18, row * len(names))
    drawing = Drawing(title, width, plot.bottom + 13)
    most = np.nanmax(np.r_[bars, marks, 0.05])
    step = 0.05 if most <= 0.25 else 0.1 if most <= 0.6 else 0.2
    ticks = np.arange(np.ceil(most / step - 1e-6) + 1) * step
    scale = plot.width / ticks[-1]
    drawing.lines(plot.left + ticks * scale, plot.top, plot.left + ticks * scale, plot.bottom)
    for tick in ticks:
        drawing.text(plot.left + tick * scale, plot.bottom + 7, f"{tick:.0%}", 6.5, MUTED, "middle")
    for k, entry in enumerate(legend):
        top = plot.top + k * row
        drawing.text(margin + 1, top + row / 2, names[k], size, anchor="end", room=margin)
        if np.isfinite(bars[k]):
            bar = Box(plot.left, top + 0.2 * row, bars[k] * scale, 0.6 * row)
            drawing.rect(bar, entry.colour, MUTED, 0.3)
        x = plot.left + np.nan_to_num(marks[k]) * scale
        drawing.lines(x, top + 0.06 * row, x, top + 0.94 * row, INK, 1.4)
    return drawing


def _bar_key(drawing: Drawing, bar: str, mark: str) -> None:
    x = drawing.width - 12 - text_width(mark, 6.5)
    drawing.text(x, 5, mark, colour=MUTED)
    drawing.lines(x - 5, 1, x - 5, 9, INK, 1.4)
    x -= 16 + text_width(bar, 6.5)
    drawing.text(x, 5, bar, colour=MUTED)
    drawing.rect(Box(x - 16, 2, 12, 6), RULE, MUTED, 0.3)


def _label_room(names: Sequence[str], size: float, most: float) -> float:
    return min(max(text_width(name, size) for name in names), most)


def confusion_chart(assessment: Assessment) -> Drawing:
    return heatmap(confusion_table(assessment), "Core", "Called")


def heatmap(table: Table, rows: str, columns: str, marked: Collection[int] = ()) -> Drawing:
    """A table of facies by facies, shaded by each cell's share of its row.

    The `marked` rows are outlined.
    """
    count, names = len(table.rows), [str(row[0]) for row in table.rows]
    height = min(17.0, 440 / count)
    size = min(7, 0.85 * height)
    margin = _label_room(names, size, 110)
    width = min(62.0, (WIDTH - margin - 46) / count)
    upright = margin < width - 2
    header = 12 if upright else np.sin(np.radians(_SLANT)) * min(margin, 85) + 8
    grid = Box(margin + 24, header + 18, width * count, height * count)
    drawing = Drawing(table.title, WIDTH, grid.bottom + 2)
    drawing.text(grid.centre, 5, columns, 7, MUTED, "middle")
    drawing.text(5, grid.middle, rows, 7, MUTED, "middle", angle=90)
    for k, (name, colour) in enumerate(zip(names, table.colours, strict=True)):
        x, y = grid.left + k * width, grid.top + k * height
        drawing.text(grid.left - 9, y + height / 2, name, size, anchor="end", room=margin)
        drawing.rect(Box(grid.left - 6, y, 4, height), colour, WHITE)
        drawing.rect(Box(x, grid.top - 6, width, 4), colour, WHITE)
        if upright:
            drawing.text(x + width / 2, grid.top - 13, name, size, anchor="middle")
        else:
            room = min(85, (WIDTH - x - width / 2 - 3) / np.cos(np.radians(_SLANT)))
            drawing.text(x + width / 2, grid.top - 11, name, size, room=room, angle=_SLANT)
    _cells(drawing, grid, table)
    for row in marked:
        drawing.rect(Box(grid.left, grid.top + row * height, grid.width, height), "", ALERT, 1.2)
    return drawing


def _cells(drawing: Drawing, grid: Box, table: Table) -> None:
    count = len(table.rows)
    texts = [row[1 : 1 + count] for row in table.texts()]
    values = np.array([row[1 : 1 + count] for row in table.rows], float)
    shares = np.nan_to_num(ratio(values, values.sum(axis=1, keepdims=True)))
    width, height = grid.width / count, grid.height / count
    size = min(7, (width - 4) / max(text_width(text, 1) for row in texts for text in row))
    for (row, column), share in np.ndenumerate(shares):
        box = Box(grid.left + column * width, grid.top + row * height, width, height)
        shade = float(share) ** 0.6
        drawing.rect(box, tint(ACCENT, shade), GRID)
        if size >= 4:
            text = texts[row][column] if share else "0"
            ink = WHITE if shade > 0.65 else INK if text.strip("0.") else RULE
            drawing.text(box.centre, box.middle, text, size, ink, "middle")
