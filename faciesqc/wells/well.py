"""A well and its curves, as the files gave them."""

from dataclasses import dataclass

import numpy as np

from faciesqc.base.arrays import Array, Bools, Floats
from faciesqc.base.lazy import cached_property
from faciesqc.wells.units import DepthUnit

GAP_STEPS = 1.75
"""Samples further apart than this many local steps have a gap between them."""


@dataclass(frozen=True, eq=False)
class Curve:
    """One value per depth: float64 with NaN for missing, or objects (str, None for missing)."""

    name: str
    values: Array
    unit: str = ""
    description: str = ""

    @property
    def is_text(self) -> bool:
        return self.values.dtype == object


@dataclass(frozen=True)
class HeaderLine:
    """A line of a source's header, kept as text so that it is written out as it came."""

    section: str  # "Well", "Parameter" or "Other"
    mnemonic: str
    unit: str
    value: str
    description: str


@dataclass(frozen=True, eq=False)
class Well:
    """Curves on one strictly ascending depth grid. Its name is unique within a field."""

    name: str
    depth: Floats
    depth_unit: DepthUnit | None
    curves: tuple[Curve, ...]
    uwi: str = ""
    header: tuple[HeaderLine, ...] = ()
    sources: tuple[str, ...] = ()  # file names, for messages

    def curve(self, name: str) -> Curve | None:
        """The curve of that name, in any letter case."""
        wanted = name.casefold()
        return next((curve for curve in self.curves if curve.name.casefold() == wanted), None)

    @cached_property
    def step(self) -> float:
        """The usual distance between samples, in the well's unit."""
        return float(np.median(np.diff(self.depth))) if len(self.depth) > 1 else 1.0

    @cached_property
    def joined(self) -> Bools:
        """Whether each sample follows the one above it with no gap."""
        return joined(self.depth)

    @cached_property
    def edges(self) -> tuple[Floats, Floats]:
        """The top and base of the rock that each sample stands for."""
        return sample_edges(self.depth)


def joined(depth: Floats) -> Bools:
    """Whether each depth follows the one before it with no gap. The step may change on the way."""
    spacing = np.diff(depth)
    result = np.zeros(len(depth), bool)
    if len(spacing):
        usual = np.median(spacing)
        result[1:] = spacing <= GAP_STEPS * usual
        if not result[1:].all():
            # A stretch logged at a coarser step has that step four times running; gaps do not.
            same = np.isclose(spacing[1:], spacing[:-1], rtol=0.05)
            steady = np.flatnonzero(same[:-2] & same[1:-1] & same[2:])
            result[1 + steady[:, None] + np.arange(4)] = True
    return result


def sample_edges(depth: Floats) -> tuple[Floats, Floats]:
    """Halfway to each neighbour, or half a step where there is a gap or an end."""
    half = np.median(np.diff(depth)) / 2 if len(depth) > 1 else 0.5
    touching = joined(depth)[1:]
    middle = (depth[1:] + depth[:-1]) / 2
    top, base = depth - half, depth + half
    top[1:][touching] = base[:-1][touching] = middle[touching]
    return top, base
