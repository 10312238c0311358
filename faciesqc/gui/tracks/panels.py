"""Where each well and each of its tracks lies on the sheet."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from PySide6.QtGui import QPixmap

from faciesqc.display.beds import Beds
from faciesqc.display.column import Column
from faciesqc.study.well_log import WellLog
from faciesqc.wells.units import depth_factor

WELL_GAP = 22
_UNIT_WIDTHS = 54, 240  # the least and most pixels for a track of width 1
_NARROWEST = 14

MEASURED_DEPTH, TOP_OF_LOGS, TOP_OF_CORE = DATUMS = "Measured Depth", "Top of Logs", "Top of Core"


@dataclass(eq=False)
class Slot:
    """A column's place across the sheet, and the tiles that have been drawn of it."""

    column: Column
    left: int = 0
    width: int = 0
    tiles: dict[object, QPixmap] = field(default_factory=dict)

    @property
    def right(self) -> int:
        return self.left + self.width


@dataclass(eq=False)
class Panel:
    """One well: its depth axis, then its tracks."""

    log: WellLog
    slots: list[Slot]
    factor: float = 1.0  # from the leading well's unit to this one's
    offset: float = 0.0
    hung: bool = True  # False where the well lacks the datum
    selected: Beds | None = None
    left: int = 0
    axis_width: int = 0
    right: int = 0

    def own(self, depth: float) -> float:
        """This well's depth beside one of the leading well's."""
        return depth * self.factor + self.offset

    def leading(self, depth: float) -> float:
        return (depth - self.offset) / self.factor

    def slot_at(self, x: float) -> Slot | None:
        return next((slot for slot in self.slots if slot.left <= x < slot.right), None)


def panel_at(panels: Sequence[Panel], x: float) -> Panel | None:
    return next((panel for panel in panels if panel.left <= x < panel.right), None)


def panels_of(
    logs: Sequence[WellLog], lead: WellLog, datum: str, old: Sequence[Panel]
) -> list[Panel]:
    """The wells hung on a datum. A column that has not changed keeps its tiles."""
    drawn = {panel.log.well.name: panel.slots for panel in old}
    panels, level = [], _datum_depth(lead, datum)
    for log in logs:
        before = drawn.get(log.well.name, [])
        slots = [next((s for s in before if s.column == c), Slot(c)) for c in log.columns]
        factor, own = (
            depth_factor(lead.well.depth_unit, log.well.depth_unit),
            _datum_depth(log, datum),
        )
        offset = 0.0 if own is None or level is None else own - level * factor
        panels.append(Panel(log, slots, factor, offset, own is not None and level is not None))
    return panels


def _datum_depth(log: WellLog, datum: str) -> float | None:
    tops = {name: top for top, _, name in reversed(list(log.tops))}
    core = float(log.core.top[0]) if log.core else None
    return {**tops, MEASURED_DEPTH: 0.0, TOP_OF_LOGS: log.extent[0], TOP_OF_CORE: core}.get(datum)


def compact(log: WellLog) -> WellLog:
    """With only the first curve track, the core and the predictions, to correlate wells."""
    first = next((column for column in log.columns if column.track.kind == "curves"), None)
    kinds = ("core", "after", "kept")
    return replace(
        log, columns=tuple(c for c in log.columns if c is first or c.track.kind in kinds)
    )


def arrange(panels: Sequence[Panel], room: int, axis_width: int) -> int:
    """Share out the room. Returns the width that is needed, which may be more."""
    weights = [slot.column.track.width for panel in panels for slot in panel.slots]
    spare = room - 1 - len(panels) * (axis_width + WELL_GAP) + WELL_GAP
    unit = spare / (sum(weights) or 1)
    if wide := [weight for weight in weights if weight * unit >= _NARROWEST]:
        unit = (spare - _NARROWEST * (len(weights) - len(wide))) / sum(wide)
    unit, x = min(max(unit, _UNIT_WIDTHS[0]), _UNIT_WIDTHS[1]), 0.0
    for panel in panels:
        panel.left, panel.axis_width = round(x), axis_width
        x += axis_width
        for slot in panel.slots:
            slot.left = round(x)
            x += max(slot.column.track.width * unit, _NARROWEST)
            slot.width = round(x) - slot.left
        panel.right = round(x)
        x += WELL_GAP
    return panels[-1].right + 1 if panels else 0
