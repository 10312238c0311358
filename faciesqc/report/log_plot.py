"""A well's log plot on a page: headers, depths, zones and legend around the window's tracks."""

import math

import numpy as np

from faciesqc.base.errors import InputError
from faciesqc.display.column import Column
from faciesqc.display.ticks import depth_ticks
from faciesqc.report.drawing import ACCENT, INK, MUTED, RULE, Box, Drawing, rectangles
from faciesqc.report.lettering import text_width
from faciesqc.report.log_tracks import Window, draw_column, draw_rock
from faciesqc.study.well_log import WellLog
from faciesqc.wells.picks import Picks
from faciesqc.wells.units import depth_factor

WIDTH = 530.0
MOST_PAGES = 1000
POINTS_PER_METRE = 72 / 0.0254
SHORT_CORE = 0.45  # of a well: shorter core is drawn again, enlarged

_TITLE, _CAPTION, _CURVE, _DEPTHS, _ZONES, _KEY_ROW = 27, 15, 17, 32, 12, 11
_MARKS = (
    "Marks at the right of a facies track are beds too thin to print. Hatched core was left out. "
    "Confidence is the probability of the facies called."
)


def well_page(log: WellLog, about: str, height: float) -> Drawing:
    """The whole well on one page, and beneath it the cored part if that would be hard to read."""
    page = _Page(log, about, height)
    top, base = log.extent
    cored = _cored_parts(log.core)
    lengths = np.array([end - start for start, end in cored])
    if not cored or lengths.sum() > SHORT_CORE * (base - top):
        page.section("The whole well", top, base, page.room - _CAPTION)
        return page.drawing
    room = page.room - _CAPTION * (1 + len(cored))
    page.section("The whole well", top, base, 0.4 * room)
    # All at one scale, with enough around a short core for it to have some depth labels.
    spans = np.maximum(1.06 * lengths, 0.15 * lengths.sum())
    for ends, span in zip(cored, spans, strict=True):
        start = sum(ends) / 2 - span / 2
        page.section("Cored part", start, start + span, 0.6 * room * span / spans.sum())
    return page.drawing


def _cored_parts(core: Picks) -> list[tuple[float, float]]:
    """Three at most, parted where the gaps are long."""
    if not len(core):
        return []
    longest = np.sort(np.r_[0, 0, 0, core.top[1:] - core.base[:-1]])
    return core.cored_intervals(max(longest[-3], 0.2 * (core.base[-1] - core.top[0])))


def scaled_pages(log: WellLog, about: str, height: float, scale: float) -> list[Drawing]:
    """The well at 1:`scale`, over as many pages as that takes."""
    well, (top, base) = log.well, log.extent
    if well.depth_unit is None:
        raise InputError(
            f"{well.name} has no depth unit, so it has no true scale. Give the unit (--depth-unit)."
        )
    if not 0 < scale < math.inf:
        raise InputError("The scale must be a number above zero, such as 200 for 1:200.")
    points = POINTS_PER_METRE * depth_factor(well.depth_unit, "m") / scale
    span = (_Page(log, about, height).room - _CAPTION) / points
    if (base - top) / span > MOST_PAGES:
        raise InputError(
            f"At 1:{scale:g}, {well.name} would take over {MOST_PAGES:,} pages. "
            "Choose a smaller scale, such as 1:500."
        )
    drawings = []
    for start in top + span * np.arange(math.ceil((base - top) / span * (1 - 1e-9))):
        page, end = _Page(log, about, height), min(start + span, base)
        page.section("Print at actual size", start, end, (end - start) * points)
        drawings.append(page.drawing)
    return drawings


class _Page:
    def __init__(self, log: WellLog, about: str, height: float) -> None:
        self.log, self.drawing = log, Drawing(log.well.name, WIDTH, height)
        self.drawing.text(1, 7, log.well.name, 12, ACCENT, bold=True, room=WIDTH - 2)
        self.drawing.text(1, 20, about, 7, MUTED, room=WIDTH - 2)
        left = _DEPTHS + (_ZONES if len(log.tops) else 0)
        widths = np.array([column.track.width for column in log.columns])
        self._sides = left + (WIDTH - 1 - left) * np.r_[0, np.cumsum(widths) / widths.sum()]
        self._y = self._headers()
        self.room = height - self._y - self._key()

    def _boxes(self, top: float, height: float) -> list[tuple[Column, Box]]:
        sides = zip(self.log.columns, self._sides, np.diff(self._sides), strict=False)
        return [(column, Box(left, top, width, height)) for column, left, width in sides]

    def _headers(self) -> float:
        height = max([54, *(_CURVE * len(column.curves) + 3 for column in self.log.columns)])
        for column, box in self._boxes(_TITLE + 2, height):
            _header(self.drawing, box, column)
        unit, bottom = self.log.well.depth_unit, _TITLE + 2 + height
        self.drawing.text(_DEPTHS - 14, bottom - 2, f"Depth, {unit}" if unit else "Depth", angle=90)
        if len(self.log.tops):
            self.drawing.text(_DEPTHS + _ZONES / 2, bottom - 2, "Zone", angle=90)
        return bottom

    def _key(self) -> float:
        """Draw the legend at the foot, and give its height."""
        entries = [self.log.legend[place] for place in self.log.shown_facies]
        names = [entry.name or entry.code for entry in entries]
        most = WIDTH / max(3, math.ceil(len(names) / 8))
        width = min(max([0, *(text_width(name, 6.5) for name in names)]) + 30, most)
        across = int(WIDTH / width + 1e-6)
        height = _KEY_ROW * (math.ceil(len(names) / across) + 1)
        self.drawing.text(1, self.drawing.height - 5, _MARKS if names else "", 6, MUTED)
        for k, entry in enumerate(entries):
            x, y = 1 + k % across * width, self.drawing.height - height + k // across * _KEY_ROW
            draw_rock(self.drawing, rectangles(x, y, x + 16, y + 8), entry)
            self.drawing.rect(Box(x, y, 16, 8), "", MUTED, 0.3)
            self.drawing.text(x + 20, y + 4, names[k], room=width - 24)
        return height + 9

    def section(self, caption: str, top: float, base: float, height: float) -> None:
        """The next stretch of tracks down the page."""
        drawing, unit = self.drawing, self.log.well.depth_unit
        caption += f": {top:,.1f} to {base:,.1f}"
        if unit:
            scale = (base - top) * depth_factor(unit, "m") * POINTS_PER_METRE / height
            caption += f" {unit}, at 1:{scale:,.{0 if scale >= 10 else 1}f}"
        drawing.text(self._sides[0], self._y + _CAPTION / 2 + 1, caption, 6.5, MUTED)
        whole = Window(Box(_DEPTHS, self._y + _CAPTION, WIDTH - 1 - _DEPTHS, height), top, base)
        ticks = depth_ticks(top, base, 26 * (base - top) / height)
        for column, box in self._boxes(whole.box.top, height):
            draw_column(drawing, Window(box, top, base), column, ticks.major)
        drawing.lines(self._sides, whole.box.top, self._sides, whole.box.bottom, MUTED, 0.4)
        drawing.rect(whole.box, "", MUTED, 0.5)
        for depths, length in ((ticks.major, 3), (ticks.minor, 1.5)):
            y = whole.y(depths)
            drawing.lines(_DEPTHS - length, y, _DEPTHS, y, MUTED, 0.4)
        for y, label in zip(whole.y(ticks.major), ticks.labels, strict=True):
            drawing.text(_DEPTHS - 5, y, label, 6, anchor="end")
        self._zones(whole)
        self._y = whole.box.bottom

    def _zones(self, window: Window) -> None:
        zones = self.log.tops.between(window.top, window.base)
        tops, bases = window.y(zones.top), window.y(zones.base)
        self.drawing.lines(window.box.left, tops, window.box.right, tops, INK, 0.4, dashed=True)
        for top, base, name in zip(tops, bases, zones.label, strict=True):
            if (room := base - top - 2) >= min(16, text_width(name, 5.5)):
                x, y = _DEPTHS + _ZONES / 2, (top + base) / 2
                self.drawing.text(x, y, name, 5.5, anchor="middle", room=room, angle=90)


def _header(drawing: Drawing, box: Box, column: Column) -> None:
    drawing.rect(box, "", RULE)
    if column.track.kind != "curves":
        bottom = box.bottom - (10 if column.curves else 3)
        if text_width(column.title, 6.5) < box.width - 3:
            drawing.text(box.centre, bottom - 4, column.title, anchor="middle")
        else:
            room = bottom - box.top - 1
            drawing.text(box.centre, bottom, column.title, 6.5, room=room, angle=90)
    for k, (scale, trace) in enumerate(column.curves):
        y, colour = box.bottom - _CURVE * k - 8, scale.colour if trace else RULE
        if column.track.kind == "curves":
            unit = trace.unit if trace else "absent"
            name = trace.name if trace else scale.curve
            label = f"{name} ({unit})" if unit else name
            label = label if text_width(label, 6) <= box.width - 3 else name
            drawing.text(box.centre, y - 4.5, label, 6, colour, "middle", room=box.width - 3)
        drawing.lines(box.left + 1.5, y, box.right - 1.5, y, colour, 0.7)
        drawing.text(box.left + 2, y + 4, f"{scale.left:g}", 5.5, colour, room=box.width / 2)
        drawing.text(
            box.right - 2, y + 4, f"{scale.right:g}", 5.5, colour, "end", room=box.width / 2
        )
