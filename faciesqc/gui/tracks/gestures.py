"""What a drag in the tracks does. Each gesture is made on the press, and ends on the release."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from faciesqc.base.arrays import Floats
from faciesqc.display.ticks import round_step
from faciesqc.gui.tracks.overlays import Frame
from faciesqc.wells.picks import TOLERANCE, Picks
from faciesqc.wells.units import depth_factor

Tool = Literal["pan", "shift", "pick"]

_GRAB_PIXELS = 4
_RUN_BREAK = 1.0  # metres without core that part one coring run from the next


@dataclass(frozen=True)
class Drag:
    """From `start` to `end`, in the well's depths."""

    frame: Frame
    start: float
    end: float

    @property
    def well(self) -> str:
        return self.frame.panel.log.well.name

    @property
    def interval(self) -> tuple[float, float]:
        return min(self.start, self.end), max(self.start, self.end)

    @property
    def core(self) -> Picks | None:
        """The core as this drag would leave it, if it changes it."""
        return None

    def to(self, depth: float) -> "Drag":
        return replace(self, end=_rounded(depth, self.frame))

    def __str__(self) -> str:
        return " to ".join(map(self.frame.spelt, self.interval))


@dataclass(frozen=True)
class CoreShift(Drag):
    run: tuple[float, float] | tuple[()] = ()  # the part that moves; all of it if empty

    @property
    def amount(self) -> float:
        return _rounded(self.end - self.start, self.frame)

    @property
    def core(self) -> Picks:
        return self.frame.panel.log.core.shifted(self.amount, *self.run)

    def __str__(self) -> str:
        return f"Shift the core by {self.amount:+g} {self.frame.panel.log.well.depth_unit or ''}"


@dataclass(frozen=True)
class BoundaryMove(Drag):
    @property
    def facies(self) -> str | None:
        """That of the bed that grows, or None where it is a gap in the core that grows."""
        core = self.frame.panel.log.core
        behind = self.start - np.sign(self.end - self.start) * 10 * TOLERANCE
        index = core.index_at(np.array([behind]))[0]
        return str(core.label[index]) if index >= 0 else None

    @property
    def core(self) -> Picks | None:
        moved = self.end != self.start
        return self.frame.panel.log.core.painted(*self.interval, self.facies) if moved else None

    def to(self, depth: float) -> Drag:
        """No further than the next boundary, so that a slip swallows one bed at most."""
        others = _boundaries(self.frame.panel.log.core)
        above = others[others < self.start - TOLERANCE].max(initial=-np.inf)
        below = others[others > self.start + TOLERANCE].min(initial=np.inf)
        return replace(self, end=float(np.clip(_rounded(depth, self.frame), above, below)))

    def __str__(self) -> str:
        spelt = self.frame.spelt
        return f"Move the boundary from {spelt(self.start)} to {spelt(self.end)}"


def drag_from(frame: Frame, x: float, y: float, tool: Tool, one_run: bool) -> Drag | None:
    """The drag that a press at that pixel begins. None scrolls."""
    log, slot = frame.panel.log, frame.panel.slot_at(x)
    depth = _rounded(frame.depth_at(y), frame)
    on_core = slot is not None and slot.column.track.kind == "core" and len(log.core) > 0
    if tool == "shift" and on_core:
        if not one_run:
            return CoreShift(frame, depth, depth)
        runs = log.core.cored_intervals(_RUN_BREAK * depth_factor("m", log.well.depth_unit))
        return CoreShift(
            frame, depth, depth, min(runs, key=lambda r: max(r[0] - depth, depth - r[1]))
        )
    if tool != "pick":
        return None
    if on_core:
        boundaries = _boundaries(log.core)
        nearest = float(boundaries[np.abs(boundaries - depth).argmin()])
        if abs(nearest - depth) <= _GRAB_PIXELS * frame.per_pixel:
            return BoundaryMove(frame, nearest, nearest)
    return Drag(frame, depth, depth)


def _boundaries(core: Picks) -> Floats:
    return np.concatenate([core.top, core.base])


def _rounded(depth: float, frame: Frame) -> float:
    """To a round number about a pixel fine, which is how the edit is listed and reported."""
    step = round_step(frame.per_pixel / 2)
    return round(round(depth / step) * step, 9)
